//! The owner of the running engine. It moves the cells to another engine when that one is likely to be
//! faster: the problem known as online algorithm selection.
//!
//! [`Selector`] only counts and acts. Every decision is a pure function:
//!
//! | Question | Asked | Answered by |
//! |---|---|---|
//! | Which engine starts? | Once, on loading | [`policy::first_choice`] |
//! | Small tiles or large? | At *reviews*, a growing number of generations apart | [`policy::should_change_tile_size`] |
//! | Tiles or HashLife? | At each review, and after each step of HashLife, under [`Engine::Auto`] | [`Trials`] |
//!
//! The cost of either size of tile can be calculated from how many tiles are changing. HashLife's cannot, so
//! it is given *trials*, in which it may fall behind the tiles by a share of their time, both spent and expected.
//!
//! # Layout
//!
//! The engine can change at any review, and between any two steps of HashLife.
//!
//! ```text
//!   tiles      |-|-|--|     |--|---|----|-----|
//!   HashLife          |-|--|                  |-|--|----|-------- ...
//!                     a trial that loses      one that wins, and so goes on
//! ```
//!
//! # Invariants
//!
//! - All engines compute the same cells, so these choices affect only speed and memory.
//! - No choice reads a clock. Work is counted in tiles and nodes, so a run takes the same path each time. The
//!   exception is a run that a person watches, in which the length of HashLife's steps follows the clock.
//! - The old engine is dropped only once the new one has loaded, so a switch that fails loses nothing.
//!
//! # Example
//!
//! A soup has run on tiles for 0.1 s, with 0.9 s to come. That earns a trial in which HashLife may lose about 0.15 s
//! against them. Its steps are slower than the tiles' and get no cheaper, so the trial ends, and the next waits
//! until the tiles have run several times as long. If the soup has by then settled into still lifes and gliders,
//! HashLife's steps get cheaper as its cache fills, and it keeps the cells for as long as it is ahead.

mod policy;
#[cfg(test)]
mod tests;
mod trials;

use std::time::Duration;

use self::{
    policy::{Backend, TileLoad},
    trials::{HashLifeStep, Request, TileReview, Trials},
};
use super::{
    Engine, Stepper, byte_tiles::ByteTiles, cores, dense::Dense, has_passed, hashlife::HashLife,
    plain::Plain, small_tiles::SmallTiles, tiles::Tiles, vectors::InstructionSet,
};
use crate::{
    life::{Bounds, Cell, LimitError, Pattern, Rule, cell_set::CellSet, limit::Memory},
    platform::Instant,
};

/// HashLife's steps are powers of two, and the short ones are dear. So a trial waits until the generations that are left
/// are a multiple of this.
const TRIAL_ALIGNMENT: u128 = 32;

pub(super) struct Selector {
    running: Box<dyn Stepper>,
    backend: Backend,
    /// `None` if the choice between tiles and HashLife is fixed.
    trials: Option<Trials>,
    /// Generations run on tiles since the cells were loaded or came back from HashLife.
    age: u128,
    /// The age at which the tiles were last reviewed.
    last_review: u128,
    /// HashLife's count of nodes when its step in progress began.
    nodes_before_step: u64,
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
            last_review: 0,
            nodes_before_step: 0,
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
        (self.running, self.backend, self.nodes_before_step) = (running, backend, 0);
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
        (self.age, self.last_review) = (0, 0);
        self.switch(policy::tiles_for)
    }

    fn request(&self, remaining: u128) -> Request {
        Request { remaining, is_watched: self.max_step.is_some() }
    }

    /// Advances the tiles as far as their next review or a trial, and then makes that.
    fn run_tiles(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        let is_trial_due = self.trials.is_some_and(Trials::is_due);
        let until = if is_trial_due {
            *remaining % TRIAL_ALIGNMENT
        } else {
            policy::next_review(self.last_review).saturating_sub(self.age)
        };
        let asked = until.min(*remaining);
        let mut left = asked;
        let result = self.running.advance(&mut left, deadline);
        (*remaining, self.age) = (*remaining - (asked - left), self.age + (asked - left));
        result?;
        if left > 0 || *remaining == 0 {
            return Ok(());
        }
        if is_trial_due {
            self.switch_algorithm();
            self.trials = self.trials.map(Trials::begun);
            return Ok(());
        }
        self.review(remaining)
    }

    fn review(&mut self, remaining: &mut u128) -> Result<(), LimitError> {
        let before = *remaining;
        let activity = self.running.measure_activity(remaining);
        self.age += before - *remaining;
        let generations = self.age - std::mem::replace(&mut self.last_review, self.age);
        let (population, bytes, age, remaining) = (self.population(), self.bytes(), self.age, *remaining);
        let load = activity?.map(|activity| TileLoad {
            is_small: self.backend == Backend::SmallTiles,
            activity,
            has_circuit: self.rule.table() != Rule::default().table(),
            has_wide_vectors: InstructionSet::best().has_wide_vectors(),
            cores: self.threads.unwrap_or_else(cores),
            population,
            bytes,
            age,
            remaining,
        });
        let cost = match load {
            Some(load) => Some(policy::seconds_per_generation(load, self.rule)),
            None => (self.backend == Backend::ByteTiles).then(|| policy::seconds_on_byte_tiles(population)),
        };
        if let (Some(trials), Some(cost)) = (self.trials, cost) {
            let review = TileReview { generations, cost, population, bytes };
            self.trials = Some(trials.after_review(review, self.request(remaining)));
        }
        if SmallTiles::can_run(self.rule)
            && !self.trials.is_some_and(Trials::is_due)
            && load.is_some_and(policy::should_change_tile_size)
        {
            self.switch_tile_size();
        }
        Ok(())
    }

    /// Advances HashLife by one step or until its budget is spent, and then returns to the tiles if `trials` says so.
    fn run_hashlife(
        &mut self,
        trials: Trials,
        remaining: &mut u128,
        deadline: Option<Instant>,
    ) -> Result<(), LimitError> {
        let (before, budget) =
            (*remaining, trials.node_budget(self.running.next_step(*remaining), self.population()));
        self.running.pause_at(self.nodes_before_step.saturating_add(budget));
        self.running.advance(remaining, deadline)?;
        let (nodes, generations) = (self.running.nodes_made() - self.nodes_before_step, before - *remaining);
        if generations == 0 && nodes <= budget {
            return Ok(());
        }
        self.nodes_before_step += nodes;
        let next = if *remaining == 0 { 0 } else { self.running.next_step(*remaining) };
        let step = HashLifeStep { nodes, generations, next, population: self.population() };
        let (trials, has_lost) = trials.after_step(step, self.request(*remaining));
        let is_stuck = has_lost && !self.switch_algorithm();
        self.trials = Some(if is_stuck { trials.outgrown(Backend::LargeTiles) } else { trials });
        Ok(())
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
        let has_two_sizes = matches!(self.backend, Backend::SmallTiles | Backend::LargeTiles)
            && SmallTiles::can_run(self.rule);
        if self.trials.is_none() && !has_two_sizes {
            return self.running.advance(remaining, deadline);
        }
        while *remaining > 0 {
            let backend = self.backend;
            let result = match self.trials {
                Some(trials) if backend == Backend::HashLife => {
                    self.run_hashlife(trials, remaining, deadline)
                }
                _ => self.run_tiles(remaining, deadline),
            };
            match (result, self.trials) {
                // What has outgrown one algorithm may fit the other: chaos in tiles, and regularity in HashLife.
                (Err(LimitError::Memory(_)), Some(trials))
                    if trials.can_leave(backend) && self.switch_algorithm() =>
                {
                    self.trials = Some(trials.outgrown(backend));
                }
                (result, _) => result?,
            }
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
