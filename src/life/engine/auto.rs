//! Runs whichever of the tiles and HashLife is measured to be cheaper, and changes as the pattern does.
//!
//! The tiles' cost is steady and known at once. HashLife's can fall a millionfold as it warms up, so
//! it cannot be foreseen and must be tried. Trials that fail are held to a small share of the work.

use std::time::{Duration, Instant};

use super::{Engine, Stepper, has_passed, hashlife::HashLife, tiles::Tiles};
use crate::life::{
    Bounds, Cell, LimitError, Pattern, Rule, cell_set::CellSet, limit::Memory, raster::Raster,
};

/// How long an engine runs between reviews.
const SLICE: Duration = Duration::from_millis(4);

/// The share of the tiles' time, spent and still to come, that may go to trials of HashLife.
const TRIAL_SHARE: f64 = 0.08;
/// In seconds. A shorter trial shows nothing.
const SHORTEST_TRIAL: f64 = 0.06;

/// Rough costs in seconds, for deciding what is worth measuring.
const STEP_A_BLOCK: f64 = 15e-9;
const CONVERT_A_KILOBYTE: f64 = 3e-6;

enum Current {
    Tiles(Tiles),
    HashLife(HashLife),
}

pub(super) struct Auto {
    current: Current,
    rule: Rule,
    memory: Memory,
    threads: Option<usize>,
    /// In seconds, as are the rest.
    time_on_tiles: f64,
    time_on_trials: f64,
    /// The length of the latest trial, or infinity if there are to be no more, and how much of it is left.
    trial: f64,
    trial_left: f64,
    /// What a generation costs the tiles for each live cell, or infinity if the pattern does not fit.
    tiles_cost_a_cell: f64,
    /// How long HashLife has been at its current step.
    time_on_step: f64,
}

impl Auto {
    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        // Only a pattern that repeats itself, or is very sparse, has a tree smaller than its tiles.
        let blocks = pattern.cells.block_count() as f64;
        let is_regular = blocks > 1000.0 && (pattern.cells.nodes().bytes() as f64) < 100.0 * blocks;
        let tiles = (!is_regular).then(|| Tiles::load(pattern, memory).ok()).flatten();
        let trial = if tiles.is_some() { 0.0 } else { SHORTEST_TRIAL };
        Ok(Self {
            current: match tiles {
                Some(tiles) => Current::Tiles(tiles),
                None => Current::HashLife(HashLife::load(pattern, memory)?),
            },
            rule: pattern.rule,
            memory,
            threads: None,
            time_on_tiles: 0.0,
            time_on_trials: 0.0,
            trial,
            trial_left: trial,
            tiles_cost_a_cell: blocks * STEP_A_BLOCK / pattern.population().max(1) as f64,
            time_on_step: 0.0,
        })
    }

    fn inner(&self) -> &dyn Stepper {
        match &self.current {
            Current::Tiles(tiles) => tiles,
            Current::HashLife(hashlife) => hashlife,
        }
    }

    fn inner_mut(&mut self) -> &mut dyn Stepper {
        match &mut self.current {
            Current::Tiles(tiles) => tiles,
            Current::HashLife(hashlife) => hashlife,
        }
    }

    /// Moves the cells to the other engine, and tells whether they fitted there.
    pub fn switch(&mut self) -> bool {
        // The generation does not matter to a rule that HashLife can run.
        let pattern = Pattern { cells: self.snapshot(), rule: self.rule, ..Pattern::default() };
        // Both engines hold the cells for a moment, and the new one then has all the memory.
        let meanwhile = self.memory.less(self.bytes() + pattern.cells.nodes().bytes());
        let other = match self.current {
            Current::Tiles(_) => HashLife::load(&pattern, meanwhile).map(Current::HashLife),
            Current::HashLife(_) => Tiles::load(&pattern, meanwhile).map(Current::Tiles),
        };
        let Ok(other) = other else { return false };
        self.current = other;
        match &mut self.current {
            Current::Tiles(tiles) => tiles.set_memory(self.memory),
            Current::HashLife(hashlife) => hashlife.set_memory(self.memory),
        }
        self.set_threads(self.threads);
        self.time_on_step = 0.0;
        true
    }

    fn review_tiles(&mut self, seconds: f64, done: u128, remaining: u128) {
        self.time_on_tiles += seconds;
        if done == 0 {
            return;
        }
        let cost = seconds / done as f64;
        self.tiles_cost_a_cell = cost / self.population().max(1) as f64;
        // One slice can be slow for reasons that are not the pattern's, so it foretells only so much.
        let to_come = (cost * remaining as f64).min(200.0 * self.time_on_tiles);
        let credit = TRIAL_SHARE * (self.time_on_tiles + to_come) - self.time_on_trials;
        let conversion = CONVERT_A_KILOBYTE * self.bytes() as f64 / 1000.0;
        if credit >= SHORTEST_TRIAL.max(2.0 * self.trial).max(4.0 * conversion) {
            (self.trial, self.trial_left) = (credit, credit);
            self.time_on_trials += credit;
            self.switch();
        }
    }

    /// `step` is the length of the step that was worked on, and `done` is zero if it is unfinished.
    fn review_hashlife(&mut self, seconds: f64, step: u128, done: u128) {
        self.trial_left -= seconds;
        self.time_on_step += seconds;
        let on_tiles = self.tiles_cost_a_cell * self.population() as f64;
        // Loading the tiles costs them as much as some hundred generations.
        let is_losing = self.time_on_step > on_tiles * (step.max(done) as f64 + 100.0);
        if done > 0 {
            self.time_on_step = 0.0;
        }
        if is_losing && self.trial_left <= 0.0 && !self.switch() {
            self.tiles_cost_a_cell = f64::INFINITY;
        }
    }
}

impl Stepper for Auto {
    fn engine(&self) -> Engine {
        self.inner().engine()
    }

    fn bytes(&self) -> usize {
        self.inner().bytes()
    }

    fn set_threads(&mut self, threads: Option<usize>) {
        self.threads = threads;
        self.inner_mut().set_threads(threads);
    }

    fn contains(&self, cell: Cell) -> bool {
        self.inner().contains(cell)
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        self.inner_mut().insert(cell)
    }

    fn remove(&mut self, cell: Cell) -> bool {
        self.inner_mut().remove(cell)
    }

    fn population(&self) -> u128 {
        self.inner().population()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.inner().bounds()
    }

    fn snapshot(&self) -> CellSet {
        self.inner().snapshot()
    }

    fn draw(&self, raster: &mut Raster) {
        self.inner().draw(raster);
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        while *remaining > 0 {
            let (start, before) = (Instant::now(), *remaining);
            let until = Some(deadline.map_or(start + SLICE, |deadline| deadline.min(start + SLICE)));
            match &mut self.current {
                Current::Tiles(tiles) => match tiles.advance(remaining, until) {
                    Ok(()) => {
                        self.review_tiles(start.elapsed().as_secs_f64(), before - *remaining, *remaining)
                    }
                    Err(LimitError::Memory(_)) if self.trial.is_finite() && self.switch() => {
                        self.tiles_cost_a_cell = f64::INFINITY
                    }
                    Err(error) => return Err(error),
                },
                Current::HashLife(hashlife) => {
                    let step = hashlife.next_step(before);
                    match hashlife.advance(remaining, until) {
                        Ok(()) => {
                            self.review_hashlife(start.elapsed().as_secs_f64(), step, before - *remaining)
                        }
                        // Chaos can fill HashLife's memory and still fit in tiles.
                        Err(LimitError::Memory(_)) if self.tiles_cost_a_cell.is_finite() && self.switch() => {
                            self.trial = f64::INFINITY
                        }
                        Err(error) => return Err(error),
                    }
                }
            }
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
