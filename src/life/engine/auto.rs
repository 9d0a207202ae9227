//! Runs whichever of the tiles and HashLife is measured to be cheaper, and changes as the pattern does.
//!
//! The tiles' cost is steady and known at once. HashLife's can fall a millionfold as it warms up, so
//! it cannot be foreseen and must be tried. Trials that fail are held to a small share of the work.

use std::time::Duration;

use super::{Engine, Stepper, forward_to_inner, has_passed, hashlife::HashLife, load_tiles, tiles::Tiles};
use crate::{
    life::{Bounds, Cell, LimitError, Pattern, Rule, cell_set::CellSet, limit::Memory},
    platform::{Instant, STARTS_AT_FULL_SPEED, thread_time},
};

/// In seconds, how long an engine runs between reviews.
const SLICE: f64 = 0.004;

/// The share of the tiles' time, spent and still to come, that may go to trials of HashLife.
const TRIAL_SHARE: f64 = 0.12;
/// In seconds, the least that shows much of a large pattern, and the least that shows a gun or a breeder for what it is.
const FULL_TRIAL: f64 = 0.06;
const SHORT_TRIAL: f64 = 0.002;

/// In seconds. A browser runs code ten times slower until it has been in use for a while, so the tiles'
/// cost is not known before this.
const WARMING_UP: f64 = if STARTS_AT_FULL_SPEED { 0.0 } else { 0.5 };

/// Rough costs in seconds, for deciding what is worth measuring.
const STEP_PER_BLOCK: f64 = 15e-9;
const STEP_PER_CELL_IN_BYTES: f64 = 40e-9;
const CONVERT_PER_KILOBYTE: f64 = 3e-6;

enum Current {
    Tiles(Box<dyn Stepper>),
    HashLife(Box<HashLife>),
}

/// How HashLife has done since it took over, in seconds.
#[derive(Default)]
struct HashLifeTimes {
    /// How long it may go on while it is slower than the tiles.
    trial: f64,
    time: f64,
    time_on_step: f64,
    /// What a generation cost in the last few steps that were finished. One step alone varies too much.
    recent_cost: Option<f64>,
}

impl HashLifeTimes {
    fn with_trial(trial: f64) -> Self {
        Self { trial, ..Self::default() }
    }
}

pub(super) struct Auto {
    current: Current,
    rule: Rule,
    memory: Memory,
    threads: Option<usize>,
    max_step: Option<Duration>,
    /// In seconds, as are the rest.
    time_on_tiles: f64,
    /// Of that, what has gone to a generation that is not finished.
    time_on_generation: f64,
    time_on_trials: f64,
    /// The value of `time_on_tiles` before which there is no new trial. `None` once the pattern has
    /// outgrown HashLife.
    next_trial_at: Option<f64>,
    /// When a trial was last held or put off, or else at the start.
    earlier_population: f64,
    times: HashLifeTimes,
    /// What a generation costs the tiles for each live cell. `None` once the pattern has outgrown them.
    tiles_cost_per_cell: Option<f64>,
}

impl Auto {
    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        // Only a pattern that repeats itself, or is very sparse, has a tree smaller than its tiles.
        let blocks = pattern.cells.block_count() as f64;
        let is_regular = blocks > 1000.0 && (pattern.cells.nodes().bytes() as f64) < 100.0 * blocks;
        // Tiles of bytes are hundreds of times slower than those of bits, so HashLife is the better first guess.
        let needs_bytes = !Tiles::can_run(pattern);
        let tiles = (!is_regular && !needs_bytes).then(|| load_tiles(pattern, memory).ok()).flatten();
        let trial = if tiles.is_some() { 0.0 } else { FULL_TRIAL };
        Ok(Self {
            current: match tiles {
                Some(tiles) => Current::Tiles(tiles),
                None => Current::HashLife(HashLife::load(pattern, memory)?.into()),
            },
            rule: pattern.rule,
            memory,
            threads: None,
            max_step: None,
            time_on_tiles: 0.0,
            time_on_generation: 0.0,
            time_on_trials: 0.0,
            next_trial_at: Some(WARMING_UP),
            earlier_population: pattern.population() as f64,
            times: HashLifeTimes::with_trial(trial),
            tiles_cost_per_cell: Some(if needs_bytes {
                STEP_PER_CELL_IN_BYTES
            } else {
                blocks * STEP_PER_BLOCK / pattern.population().max(1) as f64
            }),
        })
    }

    fn inner(&self) -> &dyn Stepper {
        match &self.current {
            Current::Tiles(tiles) => &**tiles,
            Current::HashLife(hashlife) => &**hashlife,
        }
    }

    fn inner_mut(&mut self) -> &mut dyn Stepper {
        match &mut self.current {
            Current::Tiles(tiles) => &mut **tiles,
            Current::HashLife(hashlife) => &mut **hashlife,
        }
    }

    /// Moves the cells to the other engine, and tells whether they fitted there.
    pub fn switch(&mut self) -> bool {
        // The generation does not matter to a rule that HashLife can run.
        let pattern = Pattern { cells: self.snapshot(), rule: self.rule, ..Pattern::default() };
        // Both engines hold the cells for a moment, and the new one then has all the memory.
        let meanwhile = self.memory.less(self.bytes() + pattern.cells.nodes().bytes());
        let other = match self.current {
            Current::Tiles(_) => {
                HashLife::load(&pattern, meanwhile).map(|hashlife| Current::HashLife(hashlife.into()))
            }
            Current::HashLife(_) => load_tiles(&pattern, meanwhile).map(Current::Tiles),
        };
        let Ok(other) = other else { return false };
        self.current = other;
        let memory = self.memory;
        self.inner_mut().set_memory(memory);
        self.set_threads(self.threads);
        self.set_max_step(self.max_step);
        self.times = HashLifeTimes::default();
        true
    }

    /// How long to run until the next review.
    fn slice(&self) -> Duration {
        let HashLifeTimes { trial, time, .. } = self.times;
        let least = match self.current {
            Current::Tiles(_) => self.time_on_tiles.clamp(SLICE / 4.0, SLICE),
            Current::HashLife(_) if time < trial => SLICE.min(trial / 6.0),
            Current::HashLife(_) => SLICE,
        };
        // HashLife retraces its steps after each stop, so the longer it has lasted, the less it is stopped.
        Duration::from_secs_f64((time / 8.0).clamp(least, 50.0 * SLICE))
    }

    fn review_tiles(&mut self, seconds: f64, done: u128, remaining: u128) {
        let earlier_cost = self.tiles_cost_per_cell.filter(|_| self.time_on_tiles > self.time_on_generation);
        self.time_on_tiles += seconds;
        self.time_on_generation += seconds;
        if done == 0 {
            return;
        }
        let seconds = std::mem::take(&mut self.time_on_generation);
        let (cost, population) = (seconds / done as f64, self.population().max(1) as f64);
        // One slice can be slow for reasons that are not the pattern's, so it tells only so much.
        self.tiles_cost_per_cell = Some((cost / population).min(2.0 * earlier_cost.unwrap_or(f64::INFINITY)));
        // A run that is being watched foretells less: it may be stopped at any moment.
        let foresight = if self.max_step.is_some() { 48.0 } else { 200.0 };
        let to_come = (cost * remaining as f64).min(foresight * self.time_on_tiles);
        let credit = TRIAL_SHARE * (self.time_on_tiles + to_come) - self.time_on_trials;
        let conversion = CONVERT_PER_KILOBYTE * self.bytes() as f64 / 1000.0;
        let is_due = self.next_trial_at.is_some_and(|time| self.time_on_tiles >= time);
        // A short one is for what grows, and can pay only if much has been asked for at once.
        let is_promising = population > self.earlier_population && TRIAL_SHARE * to_come >= SHORT_TRIAL;
        let shortest = if is_promising { SHORT_TRIAL } else { FULL_TRIAL };
        if !is_due || credit < shortest.max(4.0 * conversion) {
            return;
        }
        // A pattern that is burning out is chaos to HashLife, and will cost the tiles less than foretold.
        let has_shrunk = population < 0.8 * std::mem::replace(&mut self.earlier_population, population);
        if has_shrunk || earlier_cost.is_none_or(|earlier| cost / population < 0.8 * earlier) {
            self.next_trial_at = Some(2.0 * self.time_on_tiles);
            return;
        }
        self.next_trial_at = Some(4.0 * self.time_on_tiles);
        self.time_on_trials += conversion;
        if self.switch() {
            self.times = HashLifeTimes::with_trial(credit);
        }
    }

    /// `step` is the length of the step that was worked on, and `done` is zero if it is unfinished.
    fn review_hashlife(&mut self, seconds: f64, step: u128, done: u128) {
        let on_tiles = self.tiles_cost_per_cell.unwrap_or(f64::INFINITY) * self.population() as f64;
        let times = &mut self.times;
        times.time += seconds;
        times.time_on_step += seconds;
        let generations = step.max(done) as f64;
        let cost = times.time_on_step / generations;
        // Loading the tiles costs them as much as some hundred generations.
        let is_losing = times.time_on_step > on_tiles * (generations + 100.0);
        // Warming up shows as steps getting cheaper. Chaos stays dear.
        let is_hopeless = cost > 1.5 * on_tiles
            && times.recent_cost.is_none_or(|recent| cost > 0.6 * recent)
            && times.time > (times.trial / 6.0).max(1.5 * SHORT_TRIAL);
        if done > 0 {
            times.time_on_step = 0.0;
            times.recent_cost = Some(times.recent_cost.map_or(cost, |recent| (recent * cost).sqrt()));
        }
        if is_losing && (is_hopeless || times.time > times.trial) {
            self.time_on_trials += times.time.min(times.trial);
            if !self.switch() {
                self.tiles_cost_per_cell = None;
            }
        }
    }
}

impl Stepper for Auto {
    forward_to_inner!();

    fn set_threads(&mut self, threads: Option<usize>) {
        self.threads = threads;
        self.inner_mut().set_threads(threads);
    }

    fn set_max_step(&mut self, time: Option<Duration>) {
        self.max_step = time;
        self.inner_mut().set_max_step(time);
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        while *remaining > 0 {
            let (start, before) = (thread_time(), *remaining);
            let seconds = || thread_time().saturating_sub(start).as_secs_f64();
            let review = Instant::now() + self.slice();
            let until = Some(deadline.map_or(review, |deadline| deadline.min(review)));
            match &mut self.current {
                Current::Tiles(tiles) => match tiles.advance(remaining, until) {
                    Ok(()) => self.review_tiles(seconds(), before - *remaining, *remaining),
                    Err(LimitError::Memory(_)) if self.next_trial_at.is_some() && self.switch() => {
                        self.tiles_cost_per_cell = None
                    }
                    Err(error) => return Err(error),
                },
                Current::HashLife(hashlife) => {
                    let step = hashlife.next_step(before);
                    match hashlife.advance(remaining, until) {
                        Ok(()) => self.review_hashlife(seconds(), step, before - *remaining),
                        // Chaos can fill HashLife's memory and still fit in tiles.
                        Err(LimitError::Memory(_)) if self.tiles_cost_per_cell.is_some() && self.switch() => {
                            self.next_trial_at = None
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
