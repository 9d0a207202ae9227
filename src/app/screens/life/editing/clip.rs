//! A group of cells that is moved, turned or advanced as one: a selection or a paste.

use crate::{
    life::{Bounds, COORDINATE_LIMIT, Cell, Lattice, LimitError, Orientation, cell_set::CellSet},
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
    pub fn centred_on(&self, centre: Cell) -> Self {
        let (now, first, last) = (self.area.centre(), self.area.top_left(), self.area.bottom_right());
        let shift = |to: i64, from: i64, first: i64, last: i64| {
            let [to, from, first, last, limit] = [to, from, first, last, COORDINATE_LIMIT].map(i128::from);
            (to - from).min(limit - last).max(-limit - first)
        };
        let (right, down) =
            (shift(centre.x, now.x, first.x, last.x), shift(centre.y, now.y, first.y, last.y));
        let (x, y) = ((i128::from(first.x) + right) as i64, (i128::from(first.y) + down) as i64);
        let past = self.past.as_ref().map(|(cells, age)| (cells.moved(right, down), *age));
        Self { cells: self.cells.moved(right, down), area: Bounds { x, y, ..self.area }, past }
    }

    pub fn nudged(&self, right: i64, down: i64) -> Self {
        let Cell { x, y } = self.area.centre();
        self.centred_on(Cell::new(x.saturating_add(right), y.saturating_add(down)))
    }

    /// Returns the clip turned or flipped about its centre. Hexagonal cells turn by 60°, which takes a shear
    /// and does not preserve a rectangle, so the area then becomes the cells' bounding box.
    pub async fn reoriented(
        &self,
        way: Orientation,
        lattice: Lattice,
        progress: &Progress,
    ) -> Result<Self, LimitError> {
        let is_sheared = lattice.needs_shear_after(way);
        let turn = async |cells: &CellSet| {
            let turned = cells.reoriented(way, progress).await?;
            if is_sheared { turned.sheared(progress).await } else { Ok(turned) }
        };
        // Near the origin, a shear cannot pass the coordinate limit.
        let start = self.centred_on(Cell::default());
        let cells = turn(&start.cells).await?;
        let area = if is_sheared { cells.bounds()?.unwrap_or(start.area) } else { way.of_bounds(start.area) };
        let mut turned = Self::new(cells, area);
        if let Some((cells, age)) = &start.past {
            turned.past = Some((turn(cells).await?, *age));
        }
        Ok(turned.centred_on(self.area.centre()))
    }
}
