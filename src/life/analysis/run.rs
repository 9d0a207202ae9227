//! [`Run`]: the pattern under study, advanced one generation at a time, with its record and its limits.

use super::{
    CELLS_PER_GENERATION, GrowthRate, MAX_CELLS, Unknown, populations::Populations, squares::PhasedRule,
    state_cell::StateCell,
};
use crate::{
    life::{Bounds, Cell, Engine, LimitError, Limits, Pattern, Universe, limit::Memory},
    progress::Progress,
};

/// The estimated cost of a step under a rule with more states or neighbours, relative to one under a
/// two-state rule with eight neighbours.
const COST_OF_OTHER_STEP: u128 = 10;

pub(super) struct Run {
    /// The pattern at time 0, moved to the origin unless it is on a grid.
    pub start: Pattern,
    /// The bounds of `start`.
    pub bounds: Bounds,
    pub rule: PhasedRule,
    pub universe: Universe,
    pub populations: Populations,
    /// Counts as cancelled after the deadline too.
    pub progress: Progress,
    threads: Option<usize>,
    /// The limit on the number of generations.
    generations: u64,
    /// The work so far, measured as the sum of the populations.
    effort: u128,
    /// The number of cells in the generations that the caller has saved, which count against the memory
    /// limit.
    pub saved_cells: usize,
    memory: Memory,
}

impl Run {
    pub fn new(pattern: &Pattern, generations: u64, limits: &Limits) -> Result<Self, Unknown> {
        let Limits { threads, memory, .. } = *limits;
        if pattern.population() > MAX_CELLS {
            return Err(Unknown::Population(GrowthRate::Unclear));
        }
        let mut start = pattern.clone();
        // Near the origin, coordinates are exact as floating-point numbers, which `collisions` relies on.
        if let (None, Some(middle)) = (start.rule.grid, start.cells.bounds()?.map(Bounds::centre)) {
            start.move_to_origin(middle);
        }
        let run = Self {
            bounds: start.cells.bounds()?.unwrap_or(Bounds::spanning(Cell::default(), Cell::default())),
            saved_cells: start.population() as usize,
            rule: PhasedRule::of(&start),
            universe: Universe::within(&start, stepping_engine(&start), memory)?.with_threads(threads),
            populations: Populations(vec![start.population() as i64]),
            start,
            progress: limits.stop_signal(),
            threads,
            generations,
            effort: 0,
            memory,
        };
        run.spare().fits(1, 1)?;
        Ok(run)
    }

    /// Returns the memory that is left beside what the run holds.
    pub fn spare(&self) -> Memory {
        let cells = self.start.cells.nodes().bytes() + self.universe.engine_and_bytes().1;
        // While the vector of populations grows, its old and new buffers both exist.
        let record = 2 * self.populations.0.capacity() * size_of::<i64>();
        self.memory.less(cells + self.saved_cells * size_of::<StateCell>() + record)
    }

    /// Returns the current generation, if there is room for it and for a list of its cells.
    pub fn snapshot(&self) -> Result<Pattern, LimitError> {
        let tree = self.universe.engine_and_bytes().1 / 2;
        self.spare().less(tree).fits(self.universe.len(), size_of::<StateCell>())?;
        Ok(self.universe.to_pattern())
    }

    pub fn time(&self) -> u64 {
        self.populations.time()
    }

    /// Returns the limit that forbids another step, if any.
    pub fn limit(&self) -> Option<Unknown> {
        if self.universe.len() > MAX_CELLS {
            Some(Unknown::Population(self.populations.pace()))
        } else if self.time() >= self.generations {
            Some(Unknown::Generations(self.generations, self.populations.pace()))
        } else {
            (self.effort > u128::from(self.generations) * CELLS_PER_GENERATION)
                .then(|| Unknown::Work(self.time(), self.populations.pace()))
        }
    }

    /// Counts other work towards the limit, as that many `steps` of the current generation.
    pub fn charge(&mut self, steps: u128) {
        self.effort += steps * self.universe.len();
    }

    pub fn step(&mut self) -> Result<(), Unknown> {
        if self.progress.is_cancelled() {
            return Err(Unknown::Cancelled);
        }
        self.universe.advance(1)?;
        self.charge(if self.start.rule.family.is_binary() { 1 } else { COST_OF_OTHER_STEP });
        self.populations.0.push(self.universe.len() as i64);
        self.progress.set(self.time().max((self.effort / CELLS_PER_GENERATION) as u64), self.generations);
        Ok(self.spare().fits(1, 1)?)
    }

    /// Ends the run and frees its memory, then returns a new universe at each of the earlier `times`.
    pub fn rewind<const N: usize>(&mut self, times: [u64; N]) -> Result<[Universe; N], Unknown> {
        (self.universe, self.saved_cells) = (Universe::new(), 0);
        // One share is for a snapshot, and a list of its cells.
        let memory = self.spare().divided_by(N + 1);
        let mut universes = times.map(|_| Universe::new());
        for (universe, time) in universes.iter_mut().zip(times) {
            *universe = self.load(&self.start, stepping_engine(&self.start), memory)?;
            self.advance(universe, time.into())?;
        }
        Ok(universes)
    }

    /// Creates another universe that keeps to the run's limit on threads.
    pub fn load(&self, pattern: &Pattern, engine: Engine, memory: Memory) -> Result<Universe, LimitError> {
        Ok(Universe::within(pattern, engine, memory)?.with_threads(self.threads))
    }

    pub fn advance(&self, universe: &mut Universe, generations: u128) -> Result<(), Unknown> {
        universe.advance_watched(generations, &self.progress)?.then_some(()).ok_or(Unknown::Cancelled)
    }
}

/// Chooses an engine for single steps, at which HashLife is slow. On a grid, `Auto` never chooses HashLife.
fn stepping_engine(pattern: &Pattern) -> Engine {
    if pattern.rule.grid.is_some() { Engine::Auto } else { Engine::Tiles }
}
