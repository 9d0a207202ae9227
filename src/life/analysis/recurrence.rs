//! Detecting that a saved generation has come back, perhaps translated.

use super::{
    Motion,
    state_cell::{self, StateCell},
};
use crate::life::{Bounds, LimitError, Universe, cell_set::CellSet, rule::Grid};

/// One generation, or a part of one, kept to see whether it comes again.
#[derive(Default)]
pub(super) struct SavedGeneration {
    time: u64,
    cells: Vec<StateCell>,
    bounds: Option<Bounds>,
}

impl SavedGeneration {
    pub fn new(set: &CellSet, time: u64) -> Result<Self, LimitError> {
        Ok(Self { time, cells: state_cell::list(set), bounds: set.bounds()? })
    }

    pub fn population(&self) -> usize {
        self.cells.len()
    }

    /// Returns the motion since this generation, if `universe` is the same pattern at the later `time`. On a
    /// grid, a pattern can move only along an unbounded side.
    pub fn recurs_in(&mut self, universe: &Universe, time: u64) -> Option<Motion> {
        if time == self.time || universe.len() != self.cells.len() as u128 {
            return None;
        }
        let (from, to) = self.bounds.zip(universe.bounds())?;
        let motion =
            Motion { period: time - self.time, dx: to.x.checked_sub(from.x)?, dy: to.y.checked_sub(from.y)? };
        let (width, height) = universe.rule().grid.map_or((0, 0), Grid::size);
        let could_be = from.moved(motion.dx, motion.dy) == to
            && (width == 0 || motion.dx == 0)
            && (height == 0 || motion.dy == 0);
        (could_be && self.is_in(universe, motion.dx, motion.dy)).then_some(motion)
    }

    /// Returns the time that has passed, if the saved cells are all there again at `time`, perhaps among
    /// others.
    pub fn is_back_in(&mut self, universe: &Universe, time: u64) -> Option<u64> {
        (time > self.time && !self.cells.is_empty() && self.is_in(universe, 0, 0)).then(|| time - self.time)
    }

    fn is_in(&mut self, universe: &Universe, right: i64, down: i64) -> bool {
        let missing = self.cells.iter().position(|entry| !universe.contains(entry.cell.moved(right, down)));
        // Move-to-front: the cell that was missing will probably be missing next time too, so it is tried
        // first.
        missing.map(|missing| self.cells[..=missing].rotate_right(1)).is_none()
            && state_cell::have_states_in(universe, self.cells.iter().map(|entry| entry.moved(right, down)))
    }
}
