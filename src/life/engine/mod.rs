//! The ways to hold live cells and advance them.

mod arena;
mod byte_tiles;
mod circuit;
mod conway;
mod dense;
mod gates;
mod hashlife;
mod lookup;
mod plain;
mod pool;
mod selector;
mod small_tiles;
#[cfg(test)]
mod tests;
mod tiles;
mod vectors;

use std::time::Duration;

pub(crate) use self::pool::cores;
pub(super) use self::small_tiles::SmallTiles;
use super::{Bounds, Cell, LimitError, Pattern, cell_set::CellSet, limit::Memory};
use crate::platform::Instant;

/// How a [`Universe`](super::Universe) computes. All engines give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the next two is measured to be faster, changing as the pattern does. A bounded
    /// grid that is small or well filled gets a flat array instead.
    #[default]
    Auto,
    /// Tiles that sleep when nothing changes. They are bit-packed and stepped with vector instructions where
    /// the rule allows, and otherwise have a byte for each cell.
    Tiles,
    /// Remembers the future of each square that it meets, and so leaps through regular patterns. It
    /// cannot run bounded grids, Larger than Life, or rules whose background flashes.
    HashLife,
    /// The functions in [`reference`](super::reference): slow, easy to check, and only for Conway's
    /// rule on the unbounded plane. With History or Super, the cells are looked up one at a time instead.
    Reference,
}

impl Engine {
    pub(super) fn load(self, pattern: &Pattern, memory: Memory) -> Result<Box<dyn Stepper>, LimitError> {
        Ok(Box::new(selector::Selector::load(self, pattern, memory)?))
    }
}

/// How many tiles of each size a generation would compute.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Activity {
    large: usize,
    small: usize,
}

/// What a universe needs of an engine. Cells passed in are within the coordinate limit. All but `snapshot`
/// are about the cells that count in the population, and a cell is inserted in state 1.
pub(crate) trait Stepper: Send + Sync {
    /// The engine at work, which is never `Auto`.
    fn engine(&self) -> Engine;
    /// About how much memory it is using.
    fn bytes(&self) -> usize;
    /// It can have more than it was loaded with.
    fn set_memory(&mut self, _memory: Memory) {}
    /// `None` is one for each core.
    fn set_threads(&mut self, _threads: Option<usize>) {}
    /// Asks for a finished generation about this often. With `None`, steps grow without bound.
    fn set_max_step(&mut self, _time: Option<Duration>) {}
    fn contains(&self, cell: Cell) -> bool;
    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError>;
    fn remove(&mut self, cell: Cell) -> bool;
    fn population(&self) -> u128;
    fn bounds(&self) -> Option<Bounds>;
    fn snapshot(&self) -> CellSet;

    /// Returns the generations in the step that [`Self::advance`] would take next, or is in the middle of.
    fn next_step(&self, _remaining: u128) -> u128 {
        1
    }

    /// For tiles of bits, returns how busy each size would be. Finding out may use some `remaining` generations.
    fn measure_activity(&mut self, _remaining: &mut u128) -> Result<Option<Activity>, LimitError> {
        Ok(None)
    }

    /// Counts `remaining` down as generations are completed, until it is zero or the deadline has
    /// passed. Some work is done even if it has passed already, so that calling again gets there.
    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError>;
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
