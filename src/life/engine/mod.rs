//! The engines: the ways to hold live cells and advance them. All compute the same cells, at different
//! speeds.
//!
//! A [`Universe`](super::Universe) holds a [`Stepper`]. That is always the [`selector`], which owns one of
//! the engines below and replaces it when another would be faster. Cells move between engines as a
//! [`CellSet`].
//!
//! | Engine | Layout | Suits | Can run |
//! |---|---|---|---|
//! | [`small_tiles`] | 16x16 bits | Scattered activity | Two states, unbounded |
//! | [`tiles`] | 64x64 bits | Large soups | Two states, Generations, most History patterns |
//! | [`dense`] | One array of bits | Small or full grids | Two states, bounded |
//! | [`byte_tiles`] | A byte per cell | What bits cannot run | Larger than Life, rule files, History |
//! | [`hashlife`] | A quadtree | Repetition | Range 1, unbounded, no birth on 0 neighbours (B0) |
//! | [`plain`] | A set of cells | Checking the others | Conway's rule, unbounded |
//!
//! They are built from these parts:
//!
//! | Part | Job | Used by |
//! |---|---|---|
//! | [`vectors`], [`gates`] | SIMD instructions, chosen at run time | The engines on bits |
//! | [`conway`] | Conway's rule as bit-sliced adders | The engines on bits |
//! | [`circuit`] | Any other two-state rule as logic gates | The engines on bits |
//! | [`lookup`] | Rules with more states, a cell at a time | `byte_tiles`, `hashlife` |
//! | [`arena`] | Storage for tiles, with links to neighbours | `tiles`, `small_tiles` |
//! | [`pool`] | A fork-join thread pool | All but `dense` and `plain` |
//!
//! A good order to read them in is `plain`, `conway`, `dense`, `tiles`, and then any other.
//!
//! Each tuned constant says how it was measured, or else that it is an estimate. `docs/performance.md` has
//! the figures, and describes the machines that they name.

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

/// The algorithm that a [`Universe`](super::Universe) uses. All engines compute the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Runs [`Tiles`](Self::Tiles) or [`HashLife`](Self::HashLife), whichever is measured to be faster, and
    /// switches as the pattern changes. A bounded grid that is small or well filled gets a flat array
    /// instead.
    #[default]
    Auto,
    /// Tiles that sleep when nothing changes. They are bit-packed and stepped with vector instructions where
    /// the rule allows, and otherwise have a byte for each cell.
    Tiles,
    /// Gosper's HashLife, which memoises the future of each square and so leaps through regular patterns. It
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

/// How many tiles of each size would be awake in one generation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Activity {
    large: usize,
    small: usize,
}

/// The interface of an engine.
///
/// Cells passed in must be within the coordinate limit. Except for `snapshot`, the methods see only the cells
/// that count in the population, which leaves out the marks of a History rule.
pub(crate) trait Stepper: Send + Sync {
    /// Returns the kind of engine that is running, which is never `Auto`. To users, the flat array and every
    /// kind of tile are all `Tiles`.
    fn engine(&self) -> Engine {
        Engine::Tiles
    }
    /// Returns an estimate of the memory in use.
    fn bytes(&self) -> usize;
    /// Changes the memory cap. An engine that is loaded beside another gets more once the other is dropped.
    fn set_memory(&mut self, _memory: Memory) {}
    /// Limits the number of threads. `None` means one for each core.
    fn set_threads(&mut self, _threads: Option<usize>) {}
    /// Asks for a finished generation about this often. With `None`, HashLife's steps grow without bound.
    fn set_max_step(&mut self, _time: Option<Duration>) {}
    fn contains(&self, cell: Cell) -> bool;
    /// Sets `cell` to state 1 unless it is alive, and returns whether it was dead.
    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError>;
    /// Sets `cell` to state 0 if it is alive, and returns whether it was.
    fn remove(&mut self, cell: Cell) -> bool;
    fn population(&self) -> u128;
    fn bounds(&self) -> Option<Bounds>;
    /// Returns the last complete generation, with every state.
    fn snapshot(&self) -> CellSet;

    /// Returns the generations in the step that [`Self::advance`] would take next, or is in the middle of.
    fn next_step(&self, _remaining: u128) -> u128 {
        1
    }

    /// For HashLife, returns how many nodes its steps have made, which measures their work without a clock.
    fn nodes_made(&self) -> u64 {
        0
    }

    /// For HashLife, makes [`Self::advance`] return after each step, and within one when [`Self::nodes_made`] passes
    /// `limit`.
    fn pause_at(&mut self, _limit: u64) {}

    /// For tiles of bits, returns how busy each size would be. Finding out may use some `remaining`
    /// generations.
    fn measure_activity(&mut self, _remaining: &mut u128) -> Result<Option<Activity>, LimitError> {
        Ok(None)
    }

    /// Counts `remaining` down as generations are completed, until it is zero or the deadline has passed.
    /// Each call makes some progress even if the deadline has already passed, so repeated calls always
    /// finish.
    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError>;
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
