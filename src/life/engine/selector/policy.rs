//! Which engine starts, and which size of tile runs, as pure functions: nothing here reads a clock or touches an engine.
//!
//! The costs of the two sizes of tile were measured on Zen 3, and for wide vectors on EPYC. The other numbers are
//! estimates that have not been measured one by one.

use crate::life::{
    Pattern, Rule,
    engine::{
        Activity, Engine, dense,
        hashlife::HashLife,
        small_tiles::{self, SmallTiles},
        tiles::{self, Tiles},
    },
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
const SWITCH_NANOSECONDS_PER_BYTE: f64 = 1.5;
/// From this population on, it matters that small tiles take three times the memory where cells are dense.
const LARGE_POPULATION: u128 = 100_000;

/// What a review of the size of the tiles knows.
#[derive(Clone, Copy)]
pub(super) struct TileLoad {
    /// Whether the small tiles are running.
    pub is_small: bool,
    pub activity: Activity,
    /// False for Conway's rule, which has a faster kernel of its own.
    pub has_circuit: bool,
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
    let TileLoad { activity: Activity { small, large }, has_circuit, .. } = load;
    // Every circuit is taken to be of a typical size. The true one is known only once another thread has found it.
    let (per_small, per_large) = match (has_circuit, load.has_wide_vectors) {
        (false, false) => (10.0, 55.0),
        (false, true) => (10.0, 25.0),
        (true, false) => (18.0, 140.0),
        (true, true) => (11.0, 100.0),
    };
    let speedup = |max_threads: usize, scaling: f64| (max_threads.clamp(1, load.cores) as f64).powf(scaling);
    [
        small as f64 * per_small / speedup(small_tiles::max_threads(small, has_circuit), 0.6),
        60.0 + large as f64 * per_large / speedup(large / tiles::tiles_per_thread(has_circuit), 0.8),
    ]
}

// What the tiles cost, for comparing them with HashLife

/// Returns the time of a generation on the better size of tile that can run `rule`.
pub(super) fn seconds_per_generation(load: TileLoad, rule: Rule) -> f64 {
    let [small, large] = nanoseconds_per_generation(load);
    1e-9 * if SmallTiles::can_run(rule) { small.min(large) } else { 2.0 * large }
}

pub(super) fn seconds_on_byte_tiles(population: u128) -> f64 {
    40e-9 * population as f64
}

/// Guesses the time of a generation on tiles that have not been run.
pub(super) fn guess_seconds_per_generation(pattern: &Pattern) -> f64 {
    if Tiles::can_run(pattern) {
        15e-9 * pattern.cells.block_count() as f64
    } else {
        seconds_on_byte_tiles(pattern.population().max(1))
    }
}
