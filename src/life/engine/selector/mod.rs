//! The owner of the running engine. It moves the cells to another engine when that one is likely to be
//! faster: the problem known as online algorithm selection.
//!
//! [`Selector`] only measures and acts. Every decision is a pure function in [`policy`]:
//!
//! | Question | Asked | Answered by |
//! |---|---|---|
//! | Which engine starts? | Once, on loading | [`policy::first_choice`] |
//! | Small tiles or large? | After a growing number of generations | [`policy::should_change_tile_size`] |
//! | Tiles or HashLife? | After each slice of time, under [`Engine::Auto`] | [`Trials`] |
//!
//! The cost of either size of tile can be calculated from how many tiles are changing. HashLife's cannot, so
//! it is given *trials*, on a budget of an eighth or so of the tiles' time, both spent and expected.
//!
//! # Layout
//!
//! A run is cut into slices of a few milliseconds, and the engine can change between any two.
//!
//! ```text
//!   tiles      |--|--|--|     |--|--|--|--|--|--|--|--|--|
//!   HashLife             |-|-|                            |-|--|----|-------- ...
//!                        a trial that loses               one that wins, and so goes on
//! ```
//!
//! # Invariants
//!
//! - All engines compute the same cells, so these choices affect only speed and memory.
//! - The old engine is dropped only once the new one has loaded, so a switch that fails loses nothing.
//!
//! # Example
//!
//! A soup has run on tiles for 0.1 s, with 0.9 s to come. That earns a trial of up to 0.12 s. HashLife's
//! steps are slower than the tiles' and get no cheaper, so the trial is cut short, and the next waits until
//! the tiles have run four times as long. If the soup has by then settled into still lifes and gliders,
//! HashLife's steps get cheaper as its cache fills, and it keeps the cells for as long as it is ahead.

mod policy;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::policy::{Backend, TileLoad, TimeSlice, Trials};
use super::{
    Engine, Stepper, byte_tiles::ByteTiles, circuit::Circuit, cores, dense::Dense, has_passed,
    hashlife::HashLife, plain::Plain, small_tiles::SmallTiles, tiles::Tiles, vectors::InstructionSet,
};
use crate::{
    life::{Bounds, Cell, LimitError, Pattern, Rule, cell_set::CellSet, limit::Memory},
    platform::{Instant, thread_time},
};

pub(super) struct Selector {
    running: Box<dyn Stepper>,
    backend: Backend,
    /// `None` if the choice between tiles and HashLife is fixed.
    trials: Option<Trials>,
    /// Generations run on tiles since the cells were loaded or came back from HashLife.
    age: u128,
    /// The age at which the size of the tiles is next reviewed.
    next_review: u128,
    /// With `age`, this gives the phase of a rule whose background flashes. HashLife runs no such rule.
    first_generation: u128,
    rule: Rule,
    memory: Memory,
    threads: Option<usize>,
    max_step: Option<Duration>,
}

fn load(backend: Backend, pattern: &Pattern, memory: Memory) -> Result<Box<dyn Stepper>, LimitError> {
    let instructions = InstructionSet::best();
    Ok(match backend {
        Backend::SmallTiles => Box::new(SmallTiles::load(pattern, memory)?),
        Backend::LargeTiles => Box::new(Tiles::load(pattern, memory, instructions)?),
        Backend::ByteTiles => Box::new(ByteTiles::load(pattern, memory, instructions)?),
        Backend::Dense => Box::new(Dense::load(pattern, memory, instructions)?),
        Backend::HashLife => Box::new(HashLife::load(pattern, memory, instructions)?),
        Backend::Plain => Box::new(Plain::load(pattern, memory)?),
    })
}

impl Selector {
    pub fn load(engine: Engine, pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        let (first, fallback) = policy::first_choice(engine, pattern);
        let try_load = |backend| load(backend, pattern, memory).map(|running| (backend, running));
        let (backend, running) = try_load(first).or_else(|error| fallback.map_or(Err(error), try_load))?;
        Ok(Self {
            running,
            backend,
            trials: Trials::new(engine, pattern, backend),
            age: 0,
            next_review: policy::next_review(0),
            first_generation: pattern.generation,
            rule: pattern.rule,
            memory,
            threads: None,
            max_step: None,
        })
    }

    /// Moves the cells to the engine that `choose` picks for them. Returns false if they do not fit there.
    fn switch(&mut self, choose: impl FnOnce(&Pattern) -> Backend) -> bool {
        let generation = self.first_generation.wrapping_add(self.age);
        let pattern = Pattern { cells: self.snapshot(), rule: self.rule, generation, ..Pattern::default() };
        let backend = choose(&pattern);
        // Both engines hold the cells for a moment. After that, the new one may use all the memory.
        let spare = self.memory.less(self.bytes() + pattern.cells.nodes().bytes());
        let Ok(running) = load(backend, &pattern, spare) else { return false };
        (self.running, self.backend) = (running, backend);
        self.running.set_memory(self.memory);
        self.running.set_threads(self.threads);
        self.running.set_max_step(self.max_step);
        true
    }

    /// Switches between the small tiles and the large. Returns false if the cells do not fit.
    pub fn switch_tile_size(&mut self) -> bool {
        let is_small = self.backend == Backend::SmallTiles;
        self.switch(|_| if is_small { Backend::LargeTiles } else { Backend::SmallTiles })
    }

    /// Switches between tiles and HashLife. Returns false if the cells do not fit.
    pub fn switch_algorithm(&mut self) -> bool {
        if self.backend != Backend::HashLife {
            return self.switch(|_| Backend::HashLife);
        }
        (self.age, self.next_review) = (0, policy::next_review(0));
        self.switch(policy::tiles_for)
    }

    /// Advances the running engine. If there are two sizes of tile for the rule, it pauses to review the
    /// size.
    fn run(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        if !matches!(self.backend, Backend::SmallTiles | Backend::LargeTiles)
            || !SmallTiles::can_run(self.rule)
        {
            return self.running.advance(remaining, deadline);
        }
        while *remaining > 0 {
            let asked = self.next_review.saturating_sub(self.age).min(*remaining);
            let mut left = asked;
            let result = self.running.advance(&mut left, deadline);
            (*remaining, self.age) = (*remaining - (asked - left), self.age + (asked - left));
            result?;
            if self.age >= self.next_review && *remaining > 0 {
                self.review_tile_size(remaining)?;
            }
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }

    fn review_tile_size(&mut self, remaining: &mut u128) -> Result<(), LimitError> {
        let before = *remaining;
        let activity = self.running.measure_activity(remaining);
        self.age += before - *remaining;
        self.next_review = policy::next_review(self.age);
        let Some(activity) = activity? else { return Ok(()) };
        if policy::should_change_tile_size(TileLoad {
            is_small: self.backend == Backend::SmallTiles,
            activity,
            gates: Circuit::unless_conway([self.rule.table()]).map(|[circuit]| circuit.cost()),
            has_wide_vectors: InstructionSet::best().has_wide_vectors(),
            cores: self.threads.unwrap_or_else(cores),
            population: self.population(),
            bytes: self.bytes(),
            age: self.age,
            remaining: *remaining,
        }) {
            self.switch_tile_size();
        }
        Ok(())
    }

    /// Runs for one slice of time, and then switches between tiles and HashLife if `trials` says so.
    fn run_slice(
        &mut self,
        trials: Trials,
        remaining: &mut u128,
        deadline: Option<Instant>,
    ) -> Result<Trials, LimitError> {
        let backend = self.backend;
        let (start, before, step) = (thread_time(), *remaining, self.running.next_step(*remaining));
        let end = Instant::now() + trials.slice_length(backend);
        match self.run(remaining, Some(deadline.map_or(end, |deadline| deadline.min(end)))) {
            Ok(()) => {}
            // What has outgrown one algorithm may fit the other: chaos in tiles, and regularity in HashLife.
            Err(LimitError::Memory(_)) if trials.can_leave(backend) && self.switch_algorithm() => {
                return Ok(trials.outgrown(backend).switched(0.0));
            }
            Err(error) => return Err(error),
        }
        let slice = TimeSlice {
            seconds: thread_time().saturating_sub(start).as_secs_f64(),
            step,
            done: before - *remaining,
            remaining: *remaining,
            population: self.population(),
            bytes: self.bytes(),
            is_watched: self.max_step.is_some(),
        };
        Ok(if backend == Backend::HashLife {
            match trials.after_hashlife(slice) {
                (trials, false) => trials,
                (trials, true) if self.switch_algorithm() => trials.switched(0.0),
                (trials, true) => trials.outgrown(Backend::LargeTiles),
            }
        } else {
            match trials.after_tiles(slice) {
                (trials, Some(allowance)) if self.switch_algorithm() => trials.switched(allowance),
                (trials, _) => trials,
            }
        })
    }
}

impl Stepper for Selector {
    fn engine(&self) -> Engine {
        self.running.engine()
    }

    fn bytes(&self) -> usize {
        self.running.bytes()
    }

    fn set_memory(&mut self, memory: Memory) {
        self.memory = memory;
        self.running.set_memory(memory);
    }

    fn set_threads(&mut self, threads: Option<usize>) {
        self.threads = threads;
        self.running.set_threads(threads);
    }

    fn set_max_step(&mut self, time: Option<Duration>) {
        self.max_step = time;
        self.running.set_max_step(time);
    }

    fn contains(&self, cell: Cell) -> bool {
        self.running.contains(cell)
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        self.running.insert(cell)
    }

    fn remove(&mut self, cell: Cell) -> bool {
        self.running.remove(cell)
    }

    fn population(&self) -> u128 {
        self.running.population()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.running.bounds()
    }

    fn snapshot(&self) -> CellSet {
        self.running.snapshot()
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        while *remaining > 0 {
            let Some(trials) = self.trials else { return self.run(remaining, deadline) };
            self.trials = Some(self.run_slice(trials, remaining, deadline)?);
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
