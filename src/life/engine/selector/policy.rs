//! Which engine should run, as pure functions: nothing here reads a clock or touches an engine.
//!
//! # Where the numbers come from
//!
//! The costs of the two sizes of tile were tuned on Zen 3, and scaled by estimate for AVX-512. The other
//! numbers are estimates that have not been measured one by one. Their joint effect has been: on patterns
//! where the tiles are the better choice, [`Engine::Auto`] takes 1.03 times as long as the tiles alone on
//! average, and 1.2 times at worst. `docs/performance.md` gives the method.

use std::{mem, time::Duration};

use crate::{
    life::{
        Pattern, Rule,
        engine::{
            Activity, Engine, dense,
            hashlife::HashLife,
            small_tiles::{self, SmallTiles},
            tiles::{self, Tiles},
        },
    },
    platform::STARTS_AT_FULL_SPEED,
};

/// An implementation of `Stepper`. Users choose among the fewer variants of [`Engine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Backend {
    SmallTiles,
    LargeTiles,
    ByteTiles,
    Dense,
    HashLife,
    Plain,
}

// Which engine starts

/// Up to this many 64x64 blocks, stepping the whole of a grid costs less than keeping track of tiles.
const SMALL_GRID_BLOCKS: u128 = 16;
/// The flat array cannot stop within a generation, so with more blocks than this it would miss deadlines.
const MAX_DENSE_BLOCKS: u128 = 1 << 14;

/// Returns the engine to start with, and another to try if the pattern does not fit in the first.
pub(super) fn first_choice(engine: Engine, pattern: &Pattern) -> (Backend, Option<Backend>) {
    match engine {
        Engine::Auto if HashLife::can_run(pattern.rule) => {
            // Tiles of bytes are far slower than tiles of bits, so HashLife is a better first guess than they
            // are.
            if is_regular(pattern) || !Tiles::can_run(pattern) {
                (Backend::HashLife, None)
            } else {
                (tiles_for(pattern), Some(Backend::HashLife))
            }
        }
        Engine::Auto if is_small_or_full_grid(pattern) => (Backend::Dense, Some(tiles_for(pattern))),
        Engine::Auto | Engine::Tiles => (tiles_for(pattern), None),
        Engine::HashLife => (Backend::HashLife, None),
        Engine::Reference
            if pattern.rule.family.has_marks() && pattern.unmarked().rule == Rule::default() =>
        {
            (Backend::ByteTiles, None)
        }
        Engine::Reference => (Backend::Plain, None),
    }
}

/// Returns the kind of tile that suits `pattern` before anything is known about which parts of it change.
pub(super) fn tiles_for(pattern: &Pattern) -> Backend {
    // At first every occupied tile is awake. A block has room for sixteen leaves, which are 16x16.
    if SmallTiles::can_run(pattern.rule)
        && pattern.cells.sum_over_leaves(|_| 1) <= 6 * pattern.cells.block_count()
    {
        Backend::SmallTiles
    } else if Tiles::can_run(pattern) {
        Backend::LargeTiles
    } else {
        Backend::ByteTiles
    }
}

/// Only a pattern that repeats itself, or is very sparse, has a quadtree much smaller than its tiles.
fn is_regular(pattern: &Pattern) -> bool {
    let blocks = pattern.cells.block_count() as f64;
    blocks > 1000.0 && (pattern.cells.nodes().bytes() as f64) < 100.0 * blocks
}

/// Tiles skip what is empty, so a large grid suits the flat array only if half of its blocks are occupied.
fn is_small_or_full_grid(pattern: &Pattern) -> bool {
    pattern.rule.grid.filter(|_| pattern.rule.family.is_binary()).is_some_and(|grid| {
        let max_blocks = SMALL_GRID_BLOCKS.max(2 * pattern.cells.block_count()).min(MAX_DENSE_BLOCKS);
        dense::blocks_to_cover(grid.bounds()) <= max_blocks
    })
}

// Small tiles or large

/// The fewest generations between two reviews of the size.
const MIN_REVIEW_INTERVAL: u128 = 32;
/// The other size must promise to be this many times as fast. The hysteresis stops a switch back and forth.
const SWITCH_MARGIN: f64 = 1.2;
const SWITCH_NANOSECONDS_PER_BYTE: f64 = 3.0;
/// From this population on, it matters that small tiles take three times the memory where cells are dense.
const LARGE_POPULATION: u128 = 100_000;

/// What a review of the size of the tiles knows.
#[derive(Clone, Copy)]
pub(super) struct TileLoad {
    /// Whether the small tiles are running.
    pub is_small: bool,
    pub activity: Activity,
    /// The cost of the rule's circuit. `None` for Conway's rule, which has its own kernel.
    pub gates: Option<usize>,
    pub has_wide_vectors: bool,
    pub cores: usize,
    pub population: u128,
    pub bytes: usize,
    /// Generations run on tiles so far, and generations still to run in this request.
    pub age: u128,
    pub remaining: u128,
}

/// Returns the age of the next review. The intervals grow with the age, so reviews cost ever less of the
/// time.
pub(super) fn next_review(age: u128) -> u128 {
    age.saturating_add((age / 4).max(MIN_REVIEW_INTERVAL))
}

pub(super) fn should_change_tile_size(load: TileLoad) -> bool {
    let [small, large] = nanoseconds_per_generation(load);
    let (own, other, dense_bytes_per_cell) =
        if load.is_small { (small, large, 6) } else { (large, small, 3) };
    if load.population > LARGE_POPULATION.max(load.bytes as u128 / dense_bytes_per_cell) {
        return load.is_small;
    }
    // Estimate the saving by assuming that the pattern stays this active for the rest of the request, but for
    // no less than it has already run, and no more than four times that.
    let generations = (load.remaining as f64).clamp(load.age as f64, 4.0 * load.age as f64);
    (own - SWITCH_MARGIN * other) * generations > SWITCH_NANOSECONDS_PER_BYTE * load.bytes as f64
}

/// The cost model: the time of a generation with the small tiles, and with the large.
fn nanoseconds_per_generation(load: TileLoad) -> [f64; 2] {
    let (Activity { small, large }, has_circuit) = (load.activity, load.gates.is_some());
    let (per_small, per_large) =
        load.gates.map_or((10.0, 55.0), |gates| (12.0 + 0.1 * gates as f64, 55.0 + 1.4 * gates as f64));
    let per_large = per_large * if load.has_wide_vectors { 0.45 } else { 1.0 };
    let speedup = |max_threads: usize, scaling: f64| (max_threads.clamp(1, load.cores) as f64).powf(scaling);
    [
        small as f64 * per_small / speedup(small_tiles::max_threads(small, has_circuit), 0.6),
        60.0 + large as f64 * per_large / speedup(large / tiles::tiles_per_thread(has_circuit), 0.8),
    ]
}

// Tiles or HashLife. All times from here on are in seconds.

/// The usual time between two reviews. A shorter one notices a change sooner, but interrupts more often.
const SLICE: f64 = 0.004;
/// The share of the tiles' time, spent and still to come, that may go to trials of HashLife.
const TRIAL_SHARE: f64 = 0.12;
/// The shortest trial that says much about a large pattern.
const FULL_TRIAL: f64 = 0.06;
/// The shortest trial in which a gun or a breeder shows its regularity.
const SHORT_TRIAL: f64 = 0.002;
/// A browser runs new code unoptimised at first, so the tiles' true cost is unknown before this time.
const WARM_UP: f64 = if STARTS_AT_FULL_SPEED { 0.0 } else { 0.5 };

/// Guesses at the cost of a generation on tiles of bits and of bytes, for use until it has been timed.
const SECONDS_PER_BLOCK: f64 = 15e-9;
const SECONDS_PER_BYTE_CELL: f64 = 40e-9;
/// The cost of moving the cells from tiles to HashLife.
const SWITCH_SECONDS_PER_KILOBYTE: f64 = 3e-6;

/// What happened in one slice of time.
#[derive(Clone, Copy)]
pub(super) struct TimeSlice {
    pub seconds: f64,
    /// The generations in the step that HashLife was working on.
    pub step: u128,
    /// The generations that were completed, which may be none, and those left in the request.
    pub done: u128,
    pub remaining: u128,
    pub population: u128,
    pub bytes: usize,
    /// Whether a person is watching the run, and so may stop it at any moment.
    pub is_watched: bool,
}

/// The record from which to choose between tiles and HashLife. Each method returns the next record.
///
/// The tiles' cost is steady, and known after a few generations. HashLife's can fall a millionfold as its
/// cache warms up, so it cannot be predicted and has to be tried: the explore-or-exploit problem. Trials have
/// a budget of [`TRIAL_SHARE`] of the tiles' time, and back off exponentially. A trial that wins simply goes
/// on.
#[derive(Clone, Copy)]
pub(super) struct Trials {
    time_on_tiles: f64,
    /// The part of `time_on_tiles` that has gone to a generation that is not finished.
    time_on_generation: f64,
    /// The time spent on trials that failed, and on switching to them.
    time_wasted: f64,
    /// The `time_on_tiles` before which no trial starts. `None` once the pattern has outgrown HashLife.
    next_trial_at: Option<f64>,
    /// The population when a trial was last started or postponed, or else on loading.
    earlier_population: f64,
    /// The tiles' time for a generation, per live cell. `None` once the pattern has outgrown them.
    tiles_cost_per_cell: Option<f64>,
    hashlife: HashLifeTimes,
}

/// How HashLife has done since it last took over.
#[derive(Clone, Copy, Default)]
struct HashLifeTimes {
    /// How long it may go on while it is slower than the tiles.
    allowance: f64,
    total: f64,
    on_step: f64,
    /// A moving geometric mean of its time for a generation, since a single step varies too much.
    recent_cost: Option<f64>,
}

impl Trials {
    /// Returns `None` if there is no choice to make. `first` is the engine that starts.
    pub fn new(engine: Engine, pattern: &Pattern, first: Backend) -> Option<Self> {
        (engine == Engine::Auto && HashLife::can_run(pattern.rule)).then(|| Self {
            time_on_tiles: 0.0,
            time_on_generation: 0.0,
            time_wasted: 0.0,
            next_trial_at: Some(WARM_UP),
            earlier_population: pattern.population() as f64,
            tiles_cost_per_cell: Some(if Tiles::can_run(pattern) {
                pattern.cells.block_count() as f64 * SECONDS_PER_BLOCK / pattern.population().max(1) as f64
            } else {
                SECONDS_PER_BYTE_CELL
            }),
            hashlife: HashLifeTimes {
                allowance: if first == Backend::HashLife { FULL_TRIAL } else { 0.0 },
                ..HashLifeTimes::default()
            },
        })
    }

    /// Records a switch. HashLife, if it has taken over, may be slower than the tiles for `allowance`.
    pub fn switched(self, allowance: f64) -> Self {
        Self { hashlife: HashLifeTimes { allowance, ..HashLifeTimes::default() }, ..self }
    }

    /// Records that the pattern is too large for `backend`, so that it never goes back there. All tiles count
    /// as one.
    pub fn outgrown(self, backend: Backend) -> Self {
        match backend {
            Backend::HashLife => Self { next_trial_at: None, ..self },
            _ => Self { tiles_cost_per_cell: None, ..self },
        }
    }

    /// Returns whether a switch away from `backend` is possible: the other algorithm must not be outgrown.
    pub fn can_leave(self, backend: Backend) -> bool {
        if backend == Backend::HashLife { self.tiles_cost_per_cell } else { self.next_trial_at }.is_some()
    }

    /// Returns how long to run before the next review.
    pub fn slice_length(self, backend: Backend) -> Duration {
        let HashLifeTimes { allowance, total, .. } = self.hashlife;
        let shortest = match backend {
            Backend::HashLife if total < allowance => SLICE.min(allowance / 6.0),
            Backend::HashLife => SLICE,
            _ => self.time_on_tiles.clamp(SLICE / 4.0, SLICE),
        };
        // HashLife retraces its recursion after each stop, so the longer it has lasted, the less it is
        // stopped.
        Duration::from_secs_f64((total / 8.0).clamp(shortest, 50.0 * SLICE))
    }

    /// Records a slice on the tiles. If HashLife should be tried now, also returns the trial's allowance.
    pub fn after_tiles(mut self, slice: TimeSlice) -> (Self, Option<f64>) {
        let earlier_cost = self.tiles_cost_per_cell.filter(|_| self.time_on_tiles > self.time_on_generation);
        self.time_on_tiles += slice.seconds;
        self.time_on_generation += slice.seconds;
        if slice.done == 0 {
            return (self, None);
        }
        let cost = mem::take(&mut self.time_on_generation) / slice.done as f64;
        let population = slice.population.max(1) as f64;
        // A slice can be slow for reasons outside the pattern, so one slice can at most double the estimate.
        self.tiles_cost_per_cell = Some((cost / population).min(2.0 * earlier_cost.unwrap_or(f64::INFINITY)));

        // The work to come is believed only up to a multiple of the work done, and less so if it may be
        // stopped.
        let foresight = if slice.is_watched { 48.0 } else { 200.0 };
        let to_come = (cost * slice.remaining as f64).min(foresight * self.time_on_tiles);
        let budget = TRIAL_SHARE * (self.time_on_tiles + to_come) - self.time_wasted;
        let switch_cost = SWITCH_SECONDS_PER_KILOBYTE * slice.bytes as f64 / 1000.0;
        // A short trial is for a growing pattern, and can pay only if many generations are still to come.
        let is_promising = population > self.earlier_population && TRIAL_SHARE * to_come >= SHORT_TRIAL;
        let shortest = if is_promising { SHORT_TRIAL } else { FULL_TRIAL };
        let is_due = self.next_trial_at.is_some_and(|time| self.time_on_tiles >= time);
        if !is_due || budget < shortest.max(4.0 * switch_cost) {
            return (self, None);
        }

        // A pattern that is burning out is chaos to HashLife, and will cost the tiles less than was
        // estimated.
        let has_shrunk = population < 0.8 * mem::replace(&mut self.earlier_population, population);
        if has_shrunk || earlier_cost.is_none_or(|earlier| cost / population < 0.8 * earlier) {
            self.next_trial_at = Some(2.0 * self.time_on_tiles);
            return (self, None);
        }
        self.next_trial_at = Some(4.0 * self.time_on_tiles);
        self.time_wasted += switch_cost;
        (self, Some(budget))
    }

    /// Records a slice on HashLife. Also returns whether the tiles should take over.
    pub fn after_hashlife(mut self, slice: TimeSlice) -> (Self, bool) {
        let tiles_cost = self.tiles_cost_per_cell.unwrap_or(f64::INFINITY) * slice.population as f64;
        let times = &mut self.hashlife;
        times.total += slice.seconds;
        times.on_step += slice.seconds;
        let generations = slice.step.max(slice.done) as f64;
        let cost = times.on_step / generations;
        // Loading the tiles costs about as much as a hundred of their generations.
        let is_losing = times.on_step > tiles_cost * (generations + 100.0);
        // A cache that is warming up makes steps cheaper. With chaos they stay expensive, so the trial ends
        // early.
        let is_hopeless = cost > 1.5 * tiles_cost
            && times.recent_cost.is_none_or(|recent| cost > 0.6 * recent)
            && times.total > (times.allowance / 6.0).max(1.5 * SHORT_TRIAL);
        if slice.done > 0 {
            times.on_step = 0.0;
            times.recent_cost = Some(times.recent_cost.map_or(cost, |recent| (recent * cost).sqrt()));
        }
        let has_lost = is_losing && (is_hopeless || times.total > times.allowance);
        if has_lost {
            self.time_wasted += times.total.min(times.allowance);
        }
        (self, has_lost)
    }
}
