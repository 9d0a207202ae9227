//! A group of cells that is moved, turned or advanced as one: a selection or a paste.

use crate::{
    life::{
        Bounds, COORDINATE_LIMIT, Cell, Lattice, LimitError, Orientation, cell_set::CellSet, tiling::Tiling,
    },
    progress::Progress,
};

/// Live cells, with the rectangle that they were cut out of.
#[derive(Clone)]
pub struct Clip {
    pub cells: CellSet,
    pub area: Bounds,
    /// If the clip has been advanced by itself: its original cells, and the number of generations since.
    /// Rewinding runs forward again from these.
    pub past: Option<(CellSet, u32)>,
}

impl Clip {
    pub fn new(cells: CellSet, area: Bounds) -> Self {
        Self { cells, area, past: None }
    }

    /// Returns the clip moved so that its centre is `centre`, or as near as the coordinate limit allows.
    /// Triangles may land a cell to one side, so that each still points the same way.
    pub fn centred_on(&self, centre: Cell, tiling: Tiling) -> Self {
        let (now, first, last) = (self.area.centre(), self.area.top_left(), self.area.bottom_right());
        let shift = |to: i64, from: i64, first: i64, last: i64| {
            let [to, from, first, last, limit] = [to, from, first, last, COORDINATE_LIMIT].map(i128::from);
            (to - from).min(limit - last).max(-limit - first)
        };
        let (mut right, down) =
            (shift(centre.x, now.x, first.x, last.x), shift(centre.y, now.y, first.y, last.y));
        if tiling.lattice == Lattice::Triangular && (right + down) % 2 != 0 {
            right += if centre.x > 0 { -1 } else { 1 };
        }
        let (x, y) = ((i128::from(first.x) + right) as i64, (i128::from(first.y) + down) as i64);
        let past = self.past.as_ref().map(|(cells, age)| (cells.moved(right, down), *age));
        Self { cells: self.cells.moved(right, down), area: Bounds { x, y, ..self.area }, past }
    }

    /// Returns the clip moved by an offset, which is lengthened by one if it would turn triangles over.
    pub fn nudged(&self, mut right: i64, mut down: i64, tiling: Tiling) -> Self {
        if tiling.lattice == Lattice::Triangular && (right ^ down) & 1 == 1 {
            let odd = if right & 1 == 1 { &mut right } else { &mut down };
            *odd = odd.saturating_add(odd.signum());
        }
        let Cell { x, y } = self.area.centre();
        self.centred_on(Cell::new(x.saturating_add(right), y.saturating_add(down)), tiling)
    }

    /// Returns the clip turned or flipped about its centre. Hexagons and triangles turn by 60°, which does not
    /// preserve a rectangle, so the area then becomes the cells' bounding box.
    pub async fn reoriented(
        &self,
        way: Orientation,
        tiling: Tiling,
        progress: &Progress,
    ) -> Result<Self, LimitError> {
        // Near the origin, a turn by 60° cannot pass the coordinate limit.
        let start = self.centred_on(Cell::default(), tiling);
        let cells = tiling.reoriented(&start.cells, way, progress).await?;
        let area = if tiling.is_square() {
            way.of_bounds(start.area)
        } else {
            cells.bounds()?.unwrap_or(start.area)
        };
        let mut turned = Self::new(cells, area);
        if let Some((cells, age)) = &start.past {
            turned.past = Some((tiling.reoriented(cells, way, progress).await?, *age));
        }
        Ok(turned.centred_on(self.area.centre(), tiling))
    }
}
