//! The live-cell set, and time passing in it.

use std::{fmt, time::Duration};

use super::{Bounds, Cell, Engine, LimitError, Pattern, Rule, engine::Stepper, limit::Memory, rule::Family};
use crate::{
    platform::Instant,
    progress::{Progress, yield_now},
};

/// The set of live cells, evolving under a [`Rule`].
///
/// ```
/// use ninefold::life::{Cell, Universe};
///
/// let mut universe = Universe::new();
/// for cell in [(0, 0), (1, 0), (0, 1)] {
///     universe.insert(cell.into())?;
/// }
/// universe.advance(1)?;
/// assert!(universe.contains(Cell::new(1, 1)));
/// assert_eq!(universe.len(), 4);
/// # Ok::<(), ninefold::life::LimitError>(())
/// ```
pub struct Universe {
    stepper: Box<dyn Stepper>,
    rule: Rule,
    generation: u128,
}

impl Universe {
    /// An empty plane at generation 0, under Conway's rule.
    pub fn new() -> Self {
        Self::from_pattern(&Pattern::default(), Engine::Auto).expect("no cells pass no limit")
    }

    /// A plane that starts as `pattern` and is advanced by `engine`.
    pub fn from_pattern(pattern: &Pattern, engine: Engine) -> Result<Self, LimitError> {
        Self::within(pattern, engine, Memory::default())
    }

    pub(crate) fn within(pattern: &Pattern, engine: Engine, memory: Memory) -> Result<Self, LimitError> {
        let rule_bytes = if let Family::File(file) = pattern.rule.family { file.bytes() } else { 0 };
        let stepper = engine.load(pattern, memory.less(pattern.cells.nodes().bytes() + rule_bytes))?;
        Ok(Self { stepper, rule: pattern.rule, generation: pattern.generation })
    }

    /// The rule and the grid.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The cells as they are now.
    pub fn to_pattern(&self) -> Pattern {
        Pattern {
            cells: self.stepper.snapshot(),
            rule: self.rule,
            generation: self.generation,
            ..Pattern::default()
        }
    }

    /// Whether `cell` is alive.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within_limit() && self.stepper.contains(cell)
    }

    /// Brings `cell` to life, and tells whether it was dead.
    pub fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        if !cell.is_within_limit() {
            return Err(LimitError::Coordinates);
        }
        if !self.rule.has_place_for(cell) {
            return Err(LimitError::OutsideGrid);
        }
        self.stepper.insert(cell)
    }

    /// Kills `cell`, and tells whether it was alive.
    pub fn remove(&mut self, cell: Cell) -> bool {
        cell.is_within_limit() && self.stepper.remove(cell)
    }

    /// The number of live cells.
    pub fn len(&self) -> u128 {
        self.stepper.population()
    }

    /// Whether every cell is dead.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.stepper.bounds()
    }

    /// The number of the current generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// Moves on by `generations`. After an error, the universe is at the last one it completed.
    pub fn advance(&mut self, generations: u128) -> Result<(), LimitError> {
        self.advance_until(generations, None).map(drop)
    }

    /// Moves on by at most `generations`, and tells how many were completed. At the deadline it
    /// stops, even within a generation: the next call goes on from there.
    pub(crate) fn advance_until(
        &mut self,
        generations: u128,
        deadline: Option<Instant>,
    ) -> Result<u128, LimitError> {
        self.generation.checked_add(generations).ok_or(LimitError::Generation)?;
        let mut remaining = generations;
        let result = self.stepper.advance(&mut remaining, deadline);
        self.generation += generations - remaining;
        result.map(|()| generations - remaining)
    }

    /// Moves on by `generations`, and tells whether it did so before it was cancelled.
    pub(crate) fn advance_watched(
        &mut self,
        mut generations: u128,
        progress: &Progress,
    ) -> Result<bool, LimitError> {
        while generations > 0 && !progress.is_cancelled() {
            generations -=
                self.advance_until(generations, Some(Instant::now() + Duration::from_millis(100)))?;
        }
        Ok(generations == 0)
    }

    pub(crate) fn set_threads(&mut self, threads: Option<usize>) {
        self.stepper.set_threads(threads);
    }

    /// HashLife has nothing to show until a step is over. This holds its steps to about `time`.
    pub(crate) fn set_max_step(&mut self, time: Option<Duration>) {
        self.stepper.set_max_step(time);
    }

    /// The engine at work, which is never `Auto`, and about how many bytes it is using.
    pub(crate) fn engine_and_bytes(&self) -> (Engine, usize) {
        (self.stepper.engine(), self.stepper.bytes())
    }
}

impl Pattern {
    /// What it becomes, computed in slices.
    pub(crate) async fn advanced(&self, mut generations: u128) -> Result<Self, LimitError> {
        let mut universe = Universe::from_pattern(self, Engine::Auto)?;
        while generations > 0 {
            generations -=
                universe.advance_until(generations, Some(Instant::now() + Duration::from_millis(8)))?;
            yield_now().await;
        }
        Ok(universe.to_pattern())
    }
}

impl Default for Universe {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("generation", &self.generation)
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
