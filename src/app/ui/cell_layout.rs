//! Placing Life cells in egui's points, in their true shapes. Thumbnails and the marks over the canvas use it.

use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, Ui, epaint::RectShape, vec2};

use crate::life::{
    Bounds, COORDINATE_LIMIT, Cell,
    tiling::{PictureArea, Point, Tiling},
    view::View,
};

/// Shows `area` of the picture in the middle of `rect`.
#[derive(Clone, Copy)]
pub struct CellLayout {
    pub tiling: Tiling,
    pub area: PictureArea,
    pub rect: Rect,
    /// The points in one unit of the picture, which is about the width of a cell.
    pub pitch: f64,
}

impl CellLayout {
    /// Returns where `view` puts the cells, given that the stage is at `canvas`.
    pub fn of_view(view: &View, ui: &Ui, canvas: Rect) -> Self {
        let pitch = view.scale() / f64::from(ui.zoom_factor());
        let size = [canvas.width(), canvas.height()].map(|length| f64::from(length) / pitch);
        let area = PictureArea { size, ..view.picture_area(glam::Vec2::ZERO) };
        Self { tiling: view.tiling, area, rect: canvas, pitch }
    }

    /// Returns the layout in which `area` is as large as fits in `rect`, up to a `largest_pitch`.
    pub fn fitting(tiling: Tiling, area: PictureArea, rect: Rect, largest_pitch: f32) -> Self {
        let pitch = (rect.size() / vec2(area.size[0] as f32, area.size[1] as f32)).min_elem();
        Self { tiling, area, rect, pitch: pitch.min(largest_pitch).into() }
    }

    /// Returns the position of a point of the plane, which is measured from the top left corner of `cell`. A
    /// very distant point is clamped to one far outside the rectangle.
    pub fn position(&self, cell: Cell, point: Point) -> Pos2 {
        let centre = self.area.centre_from(cell);
        let offset = [0, 1].map(|axis| ((point[axis] - centre[axis]) * self.pitch).clamp(-1e5, 1e5));
        let [right, down] = self.tiling.to_picture(offset);
        self.rect.center() + vec2(right as f32, down as f32)
    }

    pub fn centre_of(&self, cell: Cell) -> Pos2 {
        self.position(cell, [0.5; 2])
    }

    /// Returns a rectangle of cells that includes all those in the layout's area.
    pub fn visible(&self) -> Bounds {
        let PictureArea { anchor, centre, size } = self.area;
        let [right, down] = self.tiling.to_plane(size).map(|length| length / 2.0 + 1.0 / self.pitch.min(1.0));
        let corner = |sign: f64| {
            let Cell { x, y } =
                self.tiling.locate(anchor, [centre[0] + sign * right, centre[1] + sign * down]).0;
            Cell::new(
                x.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT),
                y.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT),
            )
        };
        Bounds::spanning(corner(-1.0), corner(1.0))
    }

    /// Returns the corners of the parallelogram that holds all of `area`, clockwise from the top left.
    pub fn corners_of(&self, area: Bounds) -> [Pos2; 4] {
        let ([right, down], first, last) = (self.tiling.overhang(), area.top_left(), area.bottom_right());
        [
            self.position(first, [-right, -down]),
            self.position(Cell::new(last.x, first.y), [1.0 + right, -down]),
            self.position(last, [1.0 + right, 1.0 + down]),
            self.position(Cell::new(first.x, last.y), [-right, 1.0 + down]),
        ]
    }

    /// Returns the upright rectangle that holds all of `area`.
    pub fn rect_of(&self, area: Bounds) -> Rect {
        Rect::from_points(&self.corners_of(area))
    }

    /// Returns the corners of a cell's shape, clockwise.
    pub fn outline_of(&self, cell: Cell) -> Vec<Pos2> {
        let centre = self.centre_of(cell);
        let corners = self.tiling.corners(cell).iter();
        corners.map(|([x, y], _)| centre + vec2(*x as f32, *y as f32) * self.pitch as f32).collect()
    }

    /// Returns a cell's shape in `colour`, shrunk about its centroid to `share` of its size.
    pub fn tile(&self, cell: Cell, share: f32, colour: Color32) -> Shape {
        if self.tiling.is_square() {
            let side = self.pitch as f32 * share;
            let square = Rect::from_center_size(self.centre_of(cell), vec2(side, side));
            return RectShape::filled(square, side * 0.22, colour).with_round_to_pixels(false).into();
        }
        let centroid = self.centroid_of(cell);
        let corners = self.outline_of(cell).into_iter().map(|corner| centroid.lerp(corner, share));
        Shape::convex_polygon(corners.collect(), colour, Stroke::NONE)
    }

    /// Returns where a cell's shape would balance, which for a triangle is not half way up its row.
    pub fn centroid_of(&self, cell: Cell) -> Pos2 {
        let corners = self.tiling.corners(cell);
        let down = corners.iter().map(|([_, y], _)| y).sum::<f64>() / corners.len() as f64;
        self.centre_of(cell) + vec2(0.0, (down * self.pitch) as f32)
    }

    /// Returns the edges of `cells` that face a cell which `is_inside` rejects: the border of a region.
    pub fn border(
        &self,
        cells: &mut dyn Iterator<Item = Cell>,
        is_inside: &dyn Fn(Cell) -> bool,
        stroke: Stroke,
    ) -> Shape {
        let mut edges = Vec::new();
        for cell in cells {
            let corners = self.outline_of(cell);
            for (index, &(_, (right, down))) in self.tiling.corners(cell).iter().enumerate() {
                if !is_inside(cell.moved(right, down)) {
                    edges.push(Shape::line_segment(
                        [corners[index], corners[(index + 1) % corners.len()]],
                        stroke,
                    ));
                }
            }
        }
        Shape::Vec(edges)
    }
}
