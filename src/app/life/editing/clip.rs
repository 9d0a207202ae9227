//! Cells that are being moved as one.

use crate::{
    life::{Bounds, COORDINATE_LIMIT, Cell, LimitError, Orientation, cell_set::CellSet},
    progress::Progress,
};

/// Live cells, with the rectangle that they were cut out by.
#[derive(Clone)]
pub struct Clip {
    pub cells: CellSet,
    pub area: Bounds,
}

impl Clip {
    pub fn around(cells: CellSet) -> Result<Option<Self>, LimitError> {
        Ok(cells.bounds()?.map(|area| Self { cells, area }))
    }

    /// It stops at the coordinate limit.
    pub fn centred_on(&self, centre: Cell) -> Self {
        let (now, first, last) = (self.area.centre(), self.area.top_left(), self.area.bottom_right());
        let shift = |to: i64, from: i64, first: i64, last: i64| {
            let [to, from, first, last, limit] = [to, from, first, last, COORDINATE_LIMIT].map(i128::from);
            (to - from).min(limit - last).max(-limit - first)
        };
        let (right, down) =
            (shift(centre.x, now.x, first.x, last.x), shift(centre.y, now.y, first.y, last.y));
        let area = Bounds {
            x: (i128::from(first.x) + right) as i64,
            y: (i128::from(first.y) + down) as i64,
            ..self.area
        };
        Self { cells: self.cells.moved(right, down), area }
    }

    pub fn nudged(&self, right: i64, down: i64) -> Self {
        self.centred_on(self.area.centre().moved(right, down))
    }

    pub async fn reoriented(&self, way: Orientation, progress: &Progress) -> Result<Self, LimitError> {
        let turned =
            Self { cells: self.cells.reoriented(way, progress).await?, area: way.of_bounds(self.area) };
        Ok(turned.centred_on(self.area.centre()))
    }
}
