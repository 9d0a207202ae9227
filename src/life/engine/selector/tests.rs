//! The policies, on made-up measurements, and the path that a real run takes.

use std::convert::identity;

use super::{
    Selector,
    policy::{
        Backend::{ByteTiles, Dense, HashLife, LargeTiles, Plain, SmallTiles},
        TileLoad, first_choice, should_change_tile_size,
    },
    trials::{HashLifeStep, Request, TileReview, Trials},
};
use crate::{
    life::{
        Cell, Pattern,
        engine::{Activity, Engine, Stepper},
        library,
        limit::Memory,
    },
    platform::Instant,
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
    has_circuit: false,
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

const REVIEW: TileReview = TileReview { generations: 32, cost: 1e-5, population: 100, bytes: 0 };
const LONG: Request = Request { remaining: 1 << 40, is_watched: false };

fn trials() -> Trials {
    Trials::new(Engine::Auto, &dots(10, 2, "Life"), SmallTiles).unwrap()
}

/// Reviews the tiles each time that their age doubles, and returns the numbers of the reviews that ask for a trial.
fn trial_starts(mut trials: Trials, request: Request, review: impl Fn(u32) -> TileReview) -> Vec<u32> {
    let mut starts = Vec::new();
    for number in 0..7 {
        trials = trials.after_review(TileReview { generations: 32 << number, ..review(number) }, request);
        if trials.is_due() {
            starts.push(number);
            trials = trials.begun();
        }
    }
    starts
}

#[test]
fn trials_back_off_and_there_is_none_for_a_short_request_a_dying_pattern_or_one_that_has_outgrown_hashlife() {
    let starts = trial_starts(trials(), LONG, |_| REVIEW);
    assert!(starts[0] == 0 && (2..=3).contains(&starts.len()), "{starts:?}");
    assert!(trial_starts(trials(), Request { remaining: 10, ..LONG }, |_| REVIEW).is_empty());
    assert!(
        trial_starts(trials(), LONG, |number| TileReview { population: 64 >> number, ..REVIEW }).is_empty()
    );
    assert!(trial_starts(trials().outgrown(HashLife), LONG, |_| REVIEW).is_empty());
}

/// Returns the number of the step at which a trial ends, if it does. The tiles would take 1 s for the whole request.
fn steps_until_lost(change: impl Fn(Trials) -> Trials, step: impl Fn(u128) -> HashLifeStep) -> Option<u128> {
    let request = |steps: u128| Request { remaining: 100_000 - 1000 * steps, ..LONG };
    let mut trials = change(trials().after_review(REVIEW, request(0)).begun());
    (1..100).find(|&number| {
        let (next, has_lost) = trials.after_step(step(number), request(number));
        trials = next;
        has_lost
    })
}

/// A step that loses about 0.04 s against the tiles, of an allowance of about 0.24.
const SLOW: HashLifeStep = HashLifeStep { nodes: 500_000, generations: 1000, next: 1000, population: 100 };

#[test]
fn hashlife_is_left_when_its_allowance_is_spent_and_kept_if_it_is_fast_or_the_tiles_are_outgrown() {
    assert_eq!(steps_until_lost(identity, |_| SLOW), Some(5));
    assert_eq!(steps_until_lost(identity, |_| HashLifeStep { generations: 0, ..SLOW }), Some(1));
    assert_eq!(steps_until_lost(identity, |_| HashLifeStep { nodes: 50_000, ..SLOW }), None);
    assert_eq!(steps_until_lost(|trials| trials.outgrown(LargeTiles), |_| SLOW), None);
}

#[test]
fn a_run_without_end_that_a_person_watches_leaves_hashlife_if_that_stays_slower() {
    let request = Request { is_watched: true, ..LONG };
    let mut trials = trials().after_review(REVIEW, request).begun();
    let twice_as_slow = HashLifeStep { nodes: 200_000, ..SLOW };
    assert!((0..100).any(|_| {
        let has_lost;
        (trials, has_lost) = trials.after_step(twice_as_slow, request);
        has_lost
    }));
}

#[test]
fn a_pattern_that_grows_during_a_trial_earns_it_more_time() {
    // HashLife is behind for the first twenty steps, and loses twice the first allowance in them.
    assert_eq!(
        steps_until_lost(identity, |number| HashLifeStep {
            nodes: 700_000,
            population: 100 * number,
            ..SLOW
        }),
        None
    );
}

#[test]
fn a_run_takes_the_same_path_however_often_it_is_interrupted() {
    for (name, generations) in [("Gosper glider gun", 1_000_000), ("Acorn", 20_000), ("Noah's ark", 100_000)]
    {
        let [whole, interrupted] = [None, Some(Instant::now())].map(|deadline| {
            let mut selector = Selector::load(Engine::Auto, library::named(name), Memory::default()).unwrap();
            let mut remaining = generations;
            while remaining > 0 {
                selector.advance(&mut remaining, deadline).unwrap();
            }
            (selector.backend, selector.age, selector.running.nodes_made(), selector.population())
        });
        assert_eq!(whole, interrupted, "{name}");
        assert!(name == "Acorn" || whole.0 == HashLife, "{name}");
    }
}
