//! A pattern being run one generation at a time, within limits.

use super::{CELLS_PER_GENERATION, MAX_CELLS, Pace, Unknown, populations::Populations, squares::PhasedRule};
use crate::{
    life::{Bounds, Cell, Engine, LimitError, Pattern, Universe, limit::Memory},
    progress::Progress,
};

pub(super) struct Run<'a> {
    pub start: Pattern,
    /// Of the start.
    pub bounds: Bounds,
    pub rule: PhasedRule,
    pub universe: Universe,
    pub populations: Populations,
    pub progress: &'a Progress,
    generations: u64,
    /// The sum of the populations so far.
    effort: u128,
    /// How many cells are in the generations that are saved from the run.
    pub saved_cells: usize,
    memory: Memory,
}

impl<'a> Run<'a> {
    pub fn new(
        pattern: &Pattern,
        generations: u64,
        memory: Memory,
        progress: &'a Progress,
    ) -> Result<Self, Unknown> {
        if pattern.population() > MAX_CELLS {
            return Err(Unknown::Population(Pace::Unclear));
        }
        let mut start = pattern.clone();
        // Near the origin, places are exact as floating-point numbers.
        if let (None, Some(middle)) = (start.rule.grid, start.cells.bounds()?.map(Bounds::centre)) {
            start.move_to_origin(middle);
        }
        let run = Self {
            bounds: start.cells.bounds()?.unwrap_or(Bounds::spanning(Cell::default(), Cell::default())),
            saved_cells: start.population() as usize,
            rule: PhasedRule::of(&start),
            universe: load(&start, memory)?,
            populations: Populations(vec![start.population() as i64]),
            start,
            progress,
            generations,
            effort: 0,
            memory,
        };
        run.spare().fits(1, 1)?;
        Ok(run)
    }

    /// What the cap leaves beside the run.
    pub fn spare(&self) -> Memory {
        let cells = self.start.cells.nodes().bytes() + self.universe.engine_and_bytes().1;
        // While the record grows, it is there twice.
        let record = 2 * self.populations.0.capacity() * size_of::<i64>();
        self.memory.less(cells + self.saved_cells * size_of::<Cell>() + record)
    }

    /// The cells as they are now, if there is room for them and for a list of them.
    pub fn snapshot(&self) -> Result<Pattern, LimitError> {
        let tree = self.universe.engine_and_bytes().1 / 2;
        self.spare().less(tree).fits(self.universe.len(), size_of::<Cell>())?;
        Ok(self.universe.to_pattern())
    }

    pub fn time(&self) -> u64 {
        self.populations.time()
    }

    /// The limit that forbids another step, if any.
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

    /// Counts work that is worth so many steps of the present generation towards the limit.
    pub fn charge(&mut self, steps: u128) {
        self.effort += steps * self.universe.len();
    }

    pub fn step(&mut self) -> Result<(), Unknown> {
        if self.progress.is_cancelled() {
            return Err(Unknown::Cancelled);
        }
        self.universe.advance(1)?;
        self.effort += self.universe.len();
        self.populations.0.push(self.universe.len() as i64);
        self.progress.set(self.time().max((self.effort / CELLS_PER_GENERATION) as u64), self.generations);
        Ok(self.spare().fits(1, 1)?)
    }

    /// Ends the run, and frees its memory. Gives universes at the earlier `times`.
    pub fn rewind<const N: usize>(&mut self, times: [u64; N]) -> Result<[Universe; N], Unknown> {
        (self.universe, self.saved_cells) = (Universe::new(), 0);
        // One share is for a snapshot, and a list of its cells.
        let memory = self.spare().divided_by(N + 1);
        let mut universes = times.map(|_| Universe::new());
        for (universe, time) in universes.iter_mut().zip(times) {
            *universe = load(&self.start, memory)?;
            self.advance(universe, time.into())?;
        }
        Ok(universes)
    }

    pub fn advance(&self, universe: &mut Universe, generations: u128) -> Result<(), Unknown> {
        universe.advance_watched(generations, self.progress)?.then_some(()).ok_or(Unknown::Cancelled)
    }
}

/// HashLife is of no use for one generation at a time.
fn load(pattern: &Pattern, memory: Memory) -> Result<Universe, Unknown> {
    let engine = if pattern.rule.grid.is_some() { Engine::Auto } else { Engine::Tiles };
    Ok(Universe::within(pattern, engine, memory)?)
}

pub(super) fn sorted_cells(pattern: &Pattern, memory: Memory) -> Result<Vec<Cell>, LimitError> {
    memory.fits(pattern.population(), size_of::<Cell>())?;
    let mut cells = Vec::with_capacity(pattern.population() as usize);
    cells.extend(pattern.cells());
    cells.sort_unstable();
    Ok(cells)
}
