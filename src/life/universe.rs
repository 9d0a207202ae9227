//! [`Universe`]: a pattern that is loaded into an engine, so that it can be advanced.

use std::{fmt, time::Duration};

use super::{
    Bounds, Cell, Engine, LimitError, Limits, Pattern, Rule, engine::Stepper, limit::Memory, rule::Family,
};
use crate::{platform::Instant, progress::Progress};

/// How long an engine runs between two checks for cancellation. It is an estimate, which trades the delay in
/// stopping against the cost of interrupting the engine.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(100);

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
    /// Present if the universe was given [`Limits`]. It is boxed to keep the other universes small.
    stop_signal: Option<Box<Progress>>,
}

impl Universe {
    /// Creates an empty plane at generation 0, under Conway's rule.
    pub fn new() -> Self {
        Self::from_pattern(&Pattern::default(), Engine::Auto).expect("an empty pattern is within every limit")
    }

    /// Creates a universe that starts as `pattern` and is advanced by `engine`, within the default
    /// [`Limits`].
    ///
    /// # Errors
    ///
    /// Fails if the engine cannot run the pattern's rule, or if the pattern needs too much memory.
    pub fn from_pattern(pattern: &Pattern, engine: Engine) -> Result<Self, LimitError> {
        Self::within(pattern, engine, Memory::default())
    }

    /// Creates a universe that keeps to `limits` whenever it is advanced. To go on after the deadline or a
    /// cancellation, create another from [`Self::to_pattern`].
    ///
    /// # Errors
    ///
    /// Fails as [`Self::from_pattern`] does.
    pub fn with_limits(pattern: &Pattern, engine: Engine, limits: &Limits) -> Result<Self, LimitError> {
        let universe = Self::within(pattern, engine, limits.memory)?.with_threads(limits.threads);
        Ok(Self { stop_signal: Some(limits.stop_signal().into()), ..universe })
    }

    /// Creates a universe whose engine gets what `memory` has left after the pattern itself and its rule
    /// file.
    pub(crate) fn within(pattern: &Pattern, engine: Engine, memory: Memory) -> Result<Self, LimitError> {
        let rule_bytes = if let Family::File(file) = pattern.rule.family { file.bytes() } else { 0 };
        let stepper = engine.load(pattern, memory.less(pattern.cells.nodes().bytes() + rule_bytes))?;
        Ok(Self { stepper, rule: pattern.rule, generation: pattern.generation, stop_signal: None })
    }

    /// Returns the rule, which includes the grid.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Returns a snapshot of the current generation. It has no name or notes: see [`Pattern::with_notes_of`].
    pub fn to_pattern(&self) -> Pattern {
        Pattern {
            cells: self.stepper.snapshot(),
            rule: self.rule,
            generation: self.generation,
            ..Pattern::default()
        }
    }

    /// Returns whether `cell` is alive.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within_limit() && self.stepper.contains(cell)
    }

    /// Brings `cell` to life, in state 1, and returns whether it was dead.
    ///
    /// # Errors
    ///
    /// Fails if the cell is outside the grid or past the coordinate limit, or if it needs too much memory.
    pub fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        if !cell.is_within_limit() {
            return Err(LimitError::Coordinates);
        }
        if !self.rule.is_on_grid(cell) {
            return Err(LimitError::OutsideGrid);
        }
        self.stepper.insert(cell)
    }

    /// Kills `cell`, and returns whether it was alive.
    pub fn remove(&mut self, cell: Cell) -> bool {
        cell.is_within_limit() && self.stepper.remove(cell)
    }

    /// Returns the number of live cells.
    pub fn len(&self) -> u128 {
        self.stepper.population()
    }

    /// Returns whether every cell is dead.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.stepper.bounds()
    }

    /// Returns the number of the current generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// Advances by `generations`.
    ///
    /// # Errors
    ///
    /// Fails at any of the [`Limits`], at the coordinate limit, or if the generation number would overflow.
    /// The universe is then at the last generation that it completed.
    pub fn advance(&mut self, generations: u128) -> Result<(), LimitError> {
        const STEPS: u64 = 1 << 20;
        let Some(progress) = self.stop_signal.clone() else {
            return self.advance_until(generations, None).map(drop);
        };
        let mut done = 0;
        while done < generations {
            done += self.advance_for(generations - done, CANCEL_CHECK_INTERVAL)?;
            progress.set((done as f64 / generations as f64 * STEPS as f64) as u64, STEPS);
        }
        Ok(())
    }

    /// Advances by at most `generations`, for about `time` at most, and returns how many were completed. Use
    /// it to show a long run as it goes: unfinished work is kept, so the next call goes on from the same
    /// point.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::advance`] does. Cancellation is noticed only when the call begins.
    pub fn advance_for(&mut self, generations: u128, time: Duration) -> Result<u128, LimitError> {
        let mut end = Instant::now() + time.min(Duration::from_secs(u32::MAX.into()));
        if let Some(signal) = &self.stop_signal {
            LimitError::check(signal)?;
            end = signal.clamp_to_deadline(end);
        }
        self.advance_until(generations, Some(end))
    }

    /// Advances by at most `generations`, and returns how many were completed. It stops at the deadline, even
    /// within a generation, and the next call goes on from there.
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

    /// Advances by `generations`, and returns whether it finished before `progress` was cancelled.
    pub(crate) fn advance_watched(
        &mut self,
        mut generations: u128,
        progress: &Progress,
    ) -> Result<bool, LimitError> {
        while generations > 0 && !progress.is_cancelled() {
            let end = progress.clamp_to_deadline(Instant::now() + CANCEL_CHECK_INTERVAL);
            generations -= self.advance_until(generations, Some(end))?;
        }
        Ok(generations == 0)
    }

    /// Sets the most threads that the engine may use. `None` means one for each core.
    pub(crate) fn with_threads(mut self, threads: Option<usize>) -> Self {
        self.stepper.set_threads(threads);
        self
    }

    /// Limits each step of HashLife to about `time`, because it has no cells to show until a step is over.
    #[cfg(feature = "gui")]
    pub(crate) fn set_max_step(&mut self, time: Option<Duration>) {
        self.stepper.set_max_step(time);
    }

    /// Returns the engine that is running, which is never `Auto`, and about how many bytes it is using.
    pub(crate) fn engine_and_bytes(&self) -> (Engine, usize) {
        (self.stepper.engine(), self.stepper.bytes())
    }
}

impl Pattern {
    /// Returns what the pattern becomes after `generations`, with the same name and notes. To take many
    /// steps, or to set [`Limits`], use a [`Universe`].
    ///
    /// # Errors
    ///
    /// Fails as [`Universe::advance`] does.
    pub fn after(&self, generations: u128) -> Result<Self, LimitError> {
        let mut universe = Universe::from_pattern(self, Engine::Auto)?;
        universe.advance(generations)?;
        Ok(universe.to_pattern().with_notes_of(self))
    }

    /// Returns what the pattern becomes after `generations`, yielding often enough for frames to be drawn.
    #[cfg(feature = "gui")]
    pub(crate) async fn advanced(&self, mut generations: u128) -> Result<Self, LimitError> {
        let mut universe = Universe::from_pattern(self, Engine::Auto)?;
        while generations > 0 {
            generations -= universe.advance_for(generations, Duration::from_millis(8))?;
            crate::progress::yield_now().await;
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
