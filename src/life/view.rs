//! The camera of the window and of the viewer. It pans, zooms, and converts between cells and positions on the
//! *stage*, which is the rectangle that the cells are drawn in.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{
    Bounds, COORDINATE_LIMIT, Cell, Label, Pattern,
    raster::Frame,
    tiling::{PictureArea, Tiling},
};

/// A position and a magnification. The centre is a whole cell plus a fraction, because an `f64` alone would
/// lose precision far from the origin.
///
/// An *offset* in these methods is in logical pixels from the centre of the stage, with y downward.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredView", into = "StoredView")]
pub(crate) struct View {
    centre: Cell,
    /// The position within the centre cell, from 0 up to 1 on each axis.
    fraction: DVec2,
    /// Logical pixels per cell.
    scale: f64,
    /// The shape of the cells. It follows from the rule, and so is not stored.
    pub tiling: Tiling,
}

#[derive(Serialize, Deserialize)]
struct StoredView {
    centre: [i64; 2],
    fraction: [f64; 2],
    scale: f64,
}

impl From<View> for StoredView {
    fn from(View { centre, fraction, scale, .. }: View) -> Self {
        Self { centre: [centre.x, centre.y], fraction: fraction.into(), scale }
    }
}

/// Clamps values that are out of range, since a stored view may have been edited or damaged.
impl From<StoredView> for View {
    fn from(StoredView { centre: [x, y], fraction, scale }: StoredView) -> Self {
        Self::centred(Cell::new(x, y), fraction.into(), Tiling::default(), scale)
    }
}

impl View {
    pub const MAX_SCALE: f64 = 96.0;
    /// At this scale, the whole range of coordinates fits in a small window.
    const MIN_SCALE: f64 = 1.0 / (1_u64 << 55) as f64;

    pub fn at_origin(scale: f64) -> Self {
        Self { centre: Cell::default(), fraction: DVec2::ZERO, scale, tiling: Tiling::default() }
    }

    /// Returns the view whose middle is at `point`, which is measured from the top left corner of `cell`.
    pub fn centred(cell: Cell, point: DVec2, tiling: Tiling, scale: f64) -> Self {
        Self { centre: cell, tiling, ..Self::at_origin(1.0) }.moved(point).with_scale(scale)
    }

    /// Returns the view that shows all of `bounds`, with a margin, on a stage of `size`. Its scale is at
    /// most `largest_scale`.
    pub fn fitting(bounds: Bounds, tiling: Tiling, size: Vec2, largest_scale: f64) -> Self {
        Self::framing(tiling.frame(bounds), tiling, size, largest_scale)
    }

    /// Returns the view that shows all of `area`, as [`Self::fitting`] does.
    pub fn framing(area: PictureArea, tiling: Tiling, size: Vec2, largest_scale: f64) -> Self {
        let scale = (size.as_dvec2() * 0.88 / DVec2::from(area.size)).min_element();
        Self::centred(area.anchor, area.centre.into(), tiling, scale.min(largest_scale))
    }

    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale: scale.clamp(Self::MIN_SCALE, Self::MAX_SCALE), ..self }
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Converts an offset to cells of the plane.
    fn in_cells(&self, offset: Vec2) -> DVec2 {
        self.tiling.to_plane((offset.as_dvec2() / self.scale).into()).into()
    }

    pub fn cell_at(&self, offset: Vec2) -> Cell {
        let Self { centre, fraction, .. } = self.moved(self.in_cells(offset));
        let Cell { x, y } = self.tiling.locate(centre, fraction.into()).0;
        Cell::new(x.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT), y.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT))
    }

    /// Returns a rectangle of cells that includes all those that are visible on a stage of `size`.
    pub fn area(&self, size: Vec2) -> Bounds {
        Bounds::spanning(self.cell_at(-size / 2.0), self.cell_at(size / 2.0))
    }

    /// Returns the part of the picture that is visible on a stage of `size`.
    pub fn picture_area(&self, size: Vec2) -> PictureArea {
        let size = (size.as_dvec2() / self.scale).into();
        PictureArea { anchor: self.centre, centre: self.fraction.into(), size }
    }

    /// Returns whether all of `area` is visible on a stage of `size`.
    pub fn shows(&self, area: Bounds, size: Vec2) -> bool {
        let (first, last) = (area.top_left(), area.bottom_right());
        [first, Cell::new(last.x, first.y), Cell::new(first.x, last.y), last]
            .iter()
            .all(|&cell| self.centre_of(cell).abs().cmple((size + self.scale as f32) / 2.0).all())
    }

    /// Moves `share` of the way towards the centre of `goal`, or further if that would leave the view more
    /// than `slack` pixels behind. Returns whether it has arrived.
    pub fn approach(&mut self, goal: &Self, share: f64, slack: f64) -> bool {
        let whole = DVec2::from(self.centre.offset_from(goal.centre));
        let off =
            ((whole + self.fraction - goal.fraction) * (1.0 - share)).clamp_length_max(slack / self.scale);
        *self = Self { scale: self.scale, ..goal.moved(off) };
        off.length() * self.scale < 0.1
    }

    /// Returns the offset of a point of the plane, which is measured from the top left corner of `cell`. A
    /// very distant point is clamped to one far off the stage.
    pub fn offset_of(&self, cell: Cell, point: DVec2) -> Vec2 {
        let cells = DVec2::from(cell.offset_from(self.centre)) + point - self.fraction;
        let pixels = (cells * self.scale).clamp(DVec2::splat(-1e5), DVec2::splat(1e5));
        DVec2::from(self.tiling.to_picture(pixels.into())).as_vec2()
    }

    /// Returns the offset of the middle of `label` after `time` generations, unless it is hidden.
    pub fn offset_of_label(&self, label: &Label, time: u128) -> Option<Vec2> {
        Some(self.offset_of(label.cell, label.place_at(time, self.scale)?.into()))
    }

    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        self.offset_of(cell, DVec2::splat(0.5))
    }

    /// Pans so that the picture follows a pointer that moved by `drag`.
    pub fn pan(&mut self, drag: Vec2) {
        *self = self.moved(self.in_cells(-drag));
    }

    /// Magnifies by `factor`, keeping the point at `offset` in place.
    pub fn zoom(&mut self, factor: f64, offset: Vec2) {
        let zoomed = self.with_scale(self.scale * factor);
        *self = zoomed.moved(self.in_cells(offset) - zoomed.in_cells(offset));
    }

    pub fn moved(&self, cells: DVec2) -> Self {
        let target = self.fraction + cells;
        let whole = target.floor();
        let add =
            |from: i64, by: f64| from.saturating_add(by as i64).clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        let centre = Cell::new(add(self.centre.x, whole.x), add(self.centre.y, whole.y));
        Self { centre, fraction: target - whole, ..*self }
    }

    /// Returns the raster frame that covers a stage of `size` with texels at least `finest` logical pixels
    /// wide. Also returns the position of the stage's centre in that frame, in texels.
    pub fn frame(&self, size: Vec2, finest: f64) -> (Frame, DVec2) {
        // More texels would take too long to fill, and not every driver allows longer sides.
        const MAX_TEXELS: f64 = 2.5e6;
        const MAX_SIDE: f64 = 4000.0;
        let size = self.in_cells(size) * self.scale;
        let finest =
            finest.max((size.element_product() / MAX_TEXELS).sqrt()).max(size.max_element() / MAX_SIDE);
        let shrink = (finest / self.scale).log2().ceil().clamp(0.0, 62.0) as u32;
        let side = (1_i64 << shrink) as f64;
        let within = |whole: i64| (whole & ((1 << shrink) - 1)) as f64;
        let middle = (DVec2::new(within(self.centre.x), within(self.centre.y)) + self.fraction) / side;
        // Add a texel on each side, for the filtering at the edges to read.
        let reach = (size / 2.0 / (self.scale * side)).ceil() + 1.0;
        let frame = Frame {
            shrink,
            left: (self.centre.x >> shrink) - reach.x as i64,
            top: (self.centre.y >> shrink) - reach.y as i64,
            width: 2 * reach.x as usize + 1,
            height: 2 * reach.y as usize + 1,
        };
        (frame, reach + middle)
    }
}

impl Pattern {
    /// Returns what a fitted view shows: the whole of a small grid, or else the cells, if there are any.
    pub(crate) fn area_to_fit(&self) -> Option<PictureArea> {
        let tiling = self.rule.tiling();
        self.rule.small_grid().map(|grid| tiling.frame(grid)).or_else(|| tiling.frame_of(&self.cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_cell_under_the_cursor_even_far_from_the_origin() {
        let far = Bounds { x: (1 << 61) + 1, y: -(1 << 60) - 3, width: 9, height: 4 };
        let mut view = View::fitting(far, Tiling::default(), Vec2::new(800.0, 600.0), 20.0);
        assert_eq!(view.cell_at(Vec2::new(-85.0, -35.0)), far.top_left());
        let cursor = Vec2::new(313.0, -207.0);
        let cell = view.cell_at(cursor);
        for factor in [0.5; 25].into_iter().chain([2.0; 30]) {
            view.zoom(factor, cursor);
            assert_eq!(view.cell_at(cursor), cell);
        }
    }

    #[test]
    fn the_raster_stays_near_the_size_of_the_stage_at_any_scale() {
        let mut view = View::at_origin(1.0);
        for _ in 0..200 {
            view.zoom(0.8, Vec2::new(300.0, 200.0));
            let (frame, _) = view.frame(Vec2::new(800.0, 600.0), 1.0);
            assert!((400..=804).contains(&frame.width) && (300..=604).contains(&frame.height), "{frame:?}");
        }
    }
}
