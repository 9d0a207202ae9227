//! The policies, on made-up measurements. No engine runs and no clock is read.

use std::iter;

use super::policy::{
    Backend::{ByteTiles, Dense, HashLife, LargeTiles, Plain, SmallTiles},
    TileLoad, TimeSlice, Trials, first_choice, should_change_tile_size,
};
use crate::life::{
    Cell, Pattern,
    engine::{Activity, Engine},
};

/// A square of single cells, `count` along each side and `spacing` apart.
fn dots(count: i64, spacing: i64, rule: &str) -> Pattern {
    let cells = (0..count * count).map(|index| Cell::new(index % count * spacing, index / count * spacing));
    Pattern::from_cells(cells).unwrap().with_rule(rule.parse().unwrap()).unwrap()
}

/// 64x64 copies of one block, in a tree that has a single node at each level.
fn repeated_block() -> Pattern {
    let copies = "7 4 4 4 4\n8 5 5 5 5\n9 6 6 6 6\n10 7 7 7 7\n11 8 8 8 8\n12 9 9 9 9\n";
    format!("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n{copies}").parse().unwrap()
}

#[test]
fn the_first_choice_follows_the_rule_and_the_shape_of_the_pattern() {
    for (engine, pattern, expected) in [
        (Engine::Auto, dots(2, 1, "Life"), (SmallTiles, Some(HashLife))),
        (Engine::Auto, dots(32, 8, "Life"), (LargeTiles, Some(HashLife))),
        (Engine::Auto, repeated_block(), (HashLife, None)),
        (Engine::Auto, dots(2, 1, "345/2/4"), (LargeTiles, Some(HashLife))),
        (Engine::Auto, dots(2, 1, "WireWorld"), (HashLife, None)),
        (Engine::Auto, dots(2, 1, "B017/S01"), (SmallTiles, None)),
        (Engine::Auto, dots(2, 1, "B3/S23:T256,256"), (Dense, Some(LargeTiles))),
        (Engine::Auto, dots(2, 1, "B3/S23:T257,256"), (LargeTiles, None)),
        (Engine::Auto, dots(2, 1, "R3,C3,S14-24,B15-21"), (ByteTiles, None)),
        (Engine::Tiles, dots(2, 1, "B3/S23:T256,256"), (LargeTiles, None)),
        (Engine::Tiles, dots(2, 1, "WireWorld"), (ByteTiles, None)),
        (Engine::Reference, dots(2, 1, "Life"), (Plain, None)),
        (Engine::Reference, dots(2, 1, "LifeHistory"), (ByteTiles, None)),
    ] {
        assert_eq!(first_choice(engine, &pattern), expected, "{engine:?}, {}", pattern.rule);
    }
}

/// Scattered gliders on large tiles: each wakes about one tile of either size.
const GLIDERS: TileLoad = TileLoad {
    is_small: false,
    activity: Activity { small: 150, large: 100 },
    gates: None,
    has_wide_vectors: false,
    cores: 1,
    population: 500,
    bytes: 500_000,
    age: 1000,
    remaining: 1000,
};

#[test]
fn sparse_activity_goes_to_small_tiles_and_crowded_activity_to_large() {
    let crowded = TileLoad { activity: Activity { small: 1600, large: 100 }, ..GLIDERS };
    assert!(should_change_tile_size(GLIDERS) && !should_change_tile_size(crowded));
    assert!(!should_change_tile_size(TileLoad { is_small: true, ..GLIDERS }));
    assert!(should_change_tile_size(TileLoad { is_small: true, ..crowded }));
}

#[test]
fn the_size_of_tile_stays_if_the_gain_is_slight_or_would_not_repay_the_switch() {
    for is_small in [false, true] {
        let close = TileLoad { is_small, activity: Activity { small: 600, large: 100 }, bytes: 0, ..GLIDERS };
        assert!(!should_change_tile_size(close));
    }
    assert!(!should_change_tile_size(TileLoad { age: 32, remaining: u128::MAX, ..GLIDERS }));
}

#[test]
fn a_large_dense_pattern_keeps_to_large_tiles_to_save_memory() {
    let dense = TileLoad { population: 200_000, ..GLIDERS };
    assert!(!should_change_tile_size(dense) && should_change_tile_size(TileLoad { is_small: true, ..dense }));
}

const SLICE: TimeSlice = TimeSlice {
    seconds: 0.004,
    step: 64,
    done: 4000,
    remaining: 1 << 40,
    population: 100,
    bytes: 0,
    is_watched: false,
};

fn trials() -> Trials {
    Trials::new(Engine::Auto, &dots(10, 2, "Life"), SmallTiles).unwrap()
}

/// The numbers of the `slices` after which a trial is asked for, if the tiles are never actually left.
fn trial_starts(mut trials: Trials, slices: impl Iterator<Item = TimeSlice>) -> Vec<usize> {
    let mut starts = Vec::new();
    for (number, slice) in (1..).zip(slices) {
        let (next, allowance) = trials.after_tiles(slice);
        trials = next;
        starts.extend(allowance.map(|_| number));
    }
    starts
}

#[test]
fn trials_back_off_exponentially() {
    let starts = trial_starts(trials(), iter::repeat_n(SLICE, 1000));
    assert!(starts.len() >= 4 && starts.windows(2).all(|pair| pair[1] >= 4 * pair[0]), "{starts:?}");
}

#[test]
fn there_is_no_trial_for_a_short_request_a_dying_pattern_or_one_that_has_outgrown_hashlife() {
    assert!(trial_starts(trials(), iter::repeat_n(TimeSlice { remaining: 10, ..SLICE }, 50)).is_empty());
    assert!(
        trial_starts(trials(), (1..7).map(|halvings| TimeSlice { population: 100 >> halvings, ..SLICE }))
            .is_empty()
    );
    assert!(trial_starts(trials().outgrown(HashLife), iter::repeat_n(SLICE, 1000)).is_empty());
}

#[test]
fn hashlife_is_left_early_if_it_stays_slow_and_kept_if_it_is_fast_or_the_tiles_are_outgrown() {
    let on_trial = trials().after_tiles(SLICE).0.switched(0.06);
    let slices_until_lost = |mut trials: Trials, slice| {
        (1..100).find(|_| {
            let (next, has_lost) = trials.after_hashlife(slice);
            trials = next;
            has_lost
        })
    };
    let slow = TimeSlice { done: 64, ..SLICE };
    assert_eq!(slices_until_lost(on_trial, slow), Some(3));
    assert_eq!(slices_until_lost(on_trial, TimeSlice { done: 1 << 20, ..SLICE }), None);
    assert_eq!(slices_until_lost(on_trial.outgrown(LargeTiles), slow), None);
}
