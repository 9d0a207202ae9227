//! Noticing that a whole pattern has come back.

use super::{Motion, run::cells_of};
use crate::life::{Bounds, Cell, Universe, rule::Grid};

/// One generation, kept to see whether it comes again.
pub(super) struct SavedGeneration {
    time: u64,
    cells: Vec<Cell>,
    bounds: Option<Bounds>,
}

impl SavedGeneration {
    pub fn new(universe: &Universe, time: u64) -> Self {
        Self { time, cells: cells_of(universe), bounds: universe.bounds() }
    }

    /// How it has moved, if `universe` is the same at the later `time`. On a grid it may move
    /// only along an endless side.
    pub fn recurs_in(&mut self, universe: &Universe, time: u64) -> Option<Motion> {
        if time == self.time || universe.len() != self.cells.len() as u128 {
            return None;
        }
        let (from, to) = self.bounds.zip(universe.bounds())?;
        let motion =
            Motion { period: time - self.time, dx: to.x.checked_sub(from.x)?, dy: to.y.checked_sub(from.y)? };
        let (width, height) = universe.rule().grid.map_or((0, 0), Grid::size);
        if from.moved(motion.dx, motion.dy) != to
            || (width > 0 && motion.dx != 0)
            || (height > 0 && motion.dy != 0)
        {
            return None;
        }
        match self.cells.iter().position(|cell| !universe.contains(cell.moved(motion.dx, motion.dy))) {
            // The cell that gave it away will most likely do so next time, and at once.
            Some(missing) => self.cells[..=missing].rotate_right(1),
            None => return Some(motion),
        }
        None
    }
}
