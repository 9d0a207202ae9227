//! Tests of identification, census and statistics, against published results and against running the
//! patterns.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{populations::Populations, run::Run, *};
use crate::{
    life::{Cell, Engine, Pattern, Universe, library, limit::Memory},
    progress::Progress,
};

fn studied(pattern: &Pattern) -> Result<Findings, Unknown> {
    study(
        pattern,
        Question { generations: 20_000, wants_census: true },
        Memory::default(),
        &Progress::default(),
    )
}

fn sentence(text: &str) -> String {
    studied(&text.parse().unwrap()).unwrap().sentence(0)
}

fn census(pattern: &Pattern) -> (u128, String) {
    let findings = studied(pattern).unwrap();
    let tallies = findings.census.unwrap().into_iter();
    let entries: Vec<_> =
        tallies.map(|tally| format!("{} {}", tally.count, tally.name.unwrap_or(tally.apgcode))).collect();
    (findings.generation, entries.join(", "))
}

/// Combines library patterns, each moved by the given offset.
fn scene(parts: &[(&str, i64, i64)]) -> Pattern {
    let cells =
        parts.iter().flat_map(|&(name, x, y)| library::named(name).cells().map(move |cell| cell.moved(x, y)));
    Pattern::from_cells(cells).unwrap()
}

#[test]
fn the_published_censuses_are_found() {
    assert_eq!(
        census(library::named("R-pentomino")),
        (1103, "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf".to_owned())
    );
    assert_eq!(
        census(library::named("Acorn")),
        (
            5206,
            "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango"
                .to_owned()
        )
    );
}

#[test]
fn what_would_evolve_the_same_apart_is_split_and_nothing_else() {
    for (text, expected) in [
        ("3o$bo!", (9, "4 blinker")),
        ("2ob2o$2ob2o!", (0, "2 block")),
        ("2o$o2bo$2b2o!", (0, "1 aircraft carrier")),
        ("xs12_330f96", (0, "1 xs12_330f96")),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", (0, "1 pulsar")),
        ("10o!", (2, "1 pentadecathlon")),
    ] {
        assert_eq!(census(&text.parse().unwrap()), (expected.0, expected.1.to_owned()), "{text}");
    }
}

#[test]
fn a_glider_that_will_hit_something_has_not_escaped() {
    let far = |offset: i64| studied(&scene(&[("Glider", 0, 0), ("Block", 1000 + offset, 1000)])).unwrap();
    assert!((3980..4400).contains(&far(0).generation));
    assert_eq!((far(9).kind, far(9).generation), (PatternKind::Settles, 0));
}

#[test]
fn of_many_gliders_in_one_lane_the_hindmost_may_be_the_one_to_hit() {
    let gliders = (0..20).map(|number| ("Glider", 400 * number, 400 * number));
    let with_block = |at: i64| scene(&gliders.clone().chain([("Block", at, at)]).collect::<Vec<_>>());
    assert_eq!(census(&with_block(-200)), (0, "20 glider, 1 block".to_owned()));
    assert!(census(&with_block(200)).0 > 780);
}

#[test]
fn objects_that_are_said_never_to_meet_never_do() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let names = ["Glider", "Lightweight spaceship", "Loafer", "Block", "Pentadecathlon", "Figure eight"];
    for _ in 0..40 {
        let cells = (0..6).flat_map(|slot| {
            let pattern = library::named(names[random.random_range(0..names.len())]);
            let way = crate::life::Orientation::all().nth(random.random_range(0..8)).unwrap();
            let (x, y) =
                (slot % 3 * 60 + random.random_range(0..20), slot / 3 * 60 + random.random_range(0..20));
            pattern.cells().map(move |cell| way.of(cell).moved(x, y))
        });
        let pattern = Pattern::from_cells(cells).unwrap();
        let mut universe = Universe::from_pattern(&pattern, Engine::Auto).unwrap();
        universe.advance(100_000).unwrap();
        assert_eq!(census(&pattern).1, census(&universe.to_pattern()).1);
    }
}

#[test]
fn a_census_of_many_objects_keeps_to_the_cap_or_says_so() {
    let row = (0..2000).flat_map(|number| [("Glider", 20 * number, 10), ("Block", 20 * number, 0)]);
    let (row, question) =
        (scene(&row.collect::<Vec<_>>()), Question { generations: 1000, wants_census: true });
    assert_eq!(census(&row), (0, "2000 glider, 2000 block".to_owned()));
    let refusal = study(&row, question, Memory::megabytes(6), &Progress::default()).unwrap_err();
    assert_eq!(refusal, Unknown::Limit(LimitError::Memory(6)));
}

#[test]
fn an_engine_has_the_period_of_all_of_it_and_of_nothing_else() {
    let engine = |parts: &[(&str, i64, i64)]| {
        let findings = studied(&scene(parts)).unwrap();
        (findings.kind, findings.motion.unwrap().period)
    };
    // The population repeats in 120 generations, but the oscillator plays no part.
    assert_eq!(engine(&[("Gosper glider gun", 0, 0), ("Figure eight", 0, -30)]), (PatternKind::Gun, 30));
    assert_eq!(
        engine(&[("Gosper glider gun", 0, 0), ("Simkin glider gun", 200, 0)]),
        (PatternKind::Gun, 120)
    );
    // Its front is back in 20 generations, and only its trail needs 140.
    assert_eq!(engine(&[("Puffer train", 0, 0)]), (PatternKind::Puffer, 140));
    // A trail that stays where it is must not pass for a gun.
    assert_eq!(engine(&[("Blinker puffer", 0, 0), ("Pulsar", 0, 200)]), (PatternKind::Puffer, 8));
}

#[test]
fn a_gun_is_found_by_the_return_of_its_own_cells() {
    let mut run = Run::new(library::named("Gosper glider gun"), 1000, &Limits::new()).unwrap();
    (0..500).for_each(|_| run.step().unwrap());
    let found = |period: u64| growth::engine(&run, period).unwrap().map(|motion| motion.period);
    assert_eq!([15, 30, 31, 210].map(found), [None, Some(30), None, Some(30)]);
    assert_eq!(growth::onset_of_gun(&run, Motion { period: 30, dx: 0, dy: 0 }), Ok(0));
}

#[test]
fn ships_that_swell_in_step_do_not_hide_the_period() {
    // A ship every 30 generations, with 9 and 12 cells in turn.
    let populations = Populations((0..600).map(|time| 50 + time / 30 * (9 + time % 2 * 3)).collect());
    assert_eq!(populations.period(300, 3.0), Some(30));
    assert_eq!(populations.period(80, 3.0), None);
}

#[test]
fn growth_without_a_known_engine_is_put_in_words() {
    // A single cell fills a square under this rule.
    let pattern = "x = 1, y = 1, rule = B12345678/S012345678\no!".parse().unwrap();
    let question = Question { generations: 300, wants_census: false };
    let reason = study(&pattern, question, Memory::default(), &Progress::default()).unwrap_err();
    assert!(reason.to_string().starts_with("it grows as the square of time, but nothing"));
    let pace = |population: fn(i64) -> i64| Populations((0..1000).map(population).collect()).pace();
    assert_eq!(pace(|time| 100 + time / 6), GrowthRate::Linear);
    assert_eq!(pace(|time| 100 + time.isqrt()), GrowthRate::Unclear);
    assert_eq!(pace(|time| 100 + time % 7), GrowthRate::Unclear);
}

#[test]
fn leaps_find_the_least_power_of_two_that_is_a_period() {
    let period = |name: &str| {
        let run = Run::new(library::named(name), 1, &Limits::new()).unwrap();
        leaps::period(&run).unwrap().map(|motion| motion.period)
    };
    assert_eq!(["Glider", "Figure eight", "Pulsar", "Acorn"].map(period), [Some(4), Some(8), None, None]);
}

#[test]
fn each_kind_is_put_in_words() {
    assert_eq!(sentence("2o$o!"), "A still life, from generation 1.");
    assert_eq!(sentence("bo$2bo$3o!"), "A spaceship of period 4, moving south-east at c/4.");
    assert_eq!(sentence("xq7_3nw17862z6952"), "A spaceship of period 7, moving south at c/7.");
    assert_eq!(sentence("2o!"), "Dies out at generation 1.");
    assert_eq!(sentence("x = 0, y = 0\n!"), "There are no live cells.");
    assert_eq!(studied(library::named("Gosper glider gun")).unwrap().sentence(0), "A gun of period 30.");
    let speeds = [(7, 2, 0), (6, -1, 2), (12, 0, 6), (1, 1, 0)]
        .map(|(period, dx, dy)| Motion { period, dx, dy }.speed());
    assert_eq!(speeds, ["2c/7", "(2,1)c/6", "c/2", "c"]);
}

#[test]
fn place_and_generation_carry_through() {
    let far: Pattern = "#CXRLE Pos=4000000000000000000,-4000000000000000000 Gen=50\nx = 3, y = 3\nb2o$2o$bo!"
        .parse()
        .unwrap();
    assert_eq!(census(&far), (1153, census(library::named("R-pentomino")).1));
}

#[test]
fn on_a_torus_objects_are_counted_across_the_edge() {
    let torus =
        "#CXRLE Pos=-10,-10\nx = 20, y = 20, rule = B3/S23:T20,20\no18bo9$5b3o10$o18bo!".parse().unwrap();
    assert_eq!(census(&torus), (0, "1 blinker, 1 block".to_owned()));
    assert_eq!(
        sentence("x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!"),
        "A spaceship of period 4, moving south-east at c/4."
    );
    assert!(sentence("x = 3, y = 3, rule = B3/S23:T0,20\nbo$2bo$3o!").starts_with("A spaceship of period 4"));
    assert!(sentence("x = 3, y = 3, rule = B3/S23:P20,20\nbo$2bo$3o!").starts_with("A still life, from"));
}

#[test]
fn limits_and_cancelling_give_no_answer() {
    let (acorn, question) = (library::named("Acorn"), Question { generations: 500, wants_census: true });
    let progress = Progress::default();
    assert_eq!(
        study(acorn, question, Memory::default(), &progress).unwrap_err(),
        Unknown::Generations(500, GrowthRate::Unclear)
    );
    progress.cancel();
    assert_eq!(study(acorn, question, Memory::default(), &progress).unwrap_err(), Unknown::Cancelled);
    assert_eq!(studied(library::named("Gosper glider gun")).unwrap().census.unwrap_err(), Unknown::Grows);
}

#[test]
fn a_soup_at_the_generation_found_is_its_census_and_a_generation_before_is_not_settled() {
    for seed in 0..24 {
        let rule = ["Life", "HighLife", "B37/S2-i34q"][seed as usize % 3].parse().unwrap();
        let soup =
            Pattern::soup(16, 16, 0.5, &mut Xoshiro256PlusPlus::seed_from_u64(seed)).with_rule(rule).unwrap();
        let (generation, objects) = census(&soup);
        for again in [generation - 1, generation, generation + 1001] {
            let mut universe = Universe::from_pattern(&soup, Engine::Auto).unwrap();
            universe.advance(again).unwrap();
            assert_eq!(
                census(&universe.to_pattern()),
                (generation.max(again), objects.clone()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn an_apgcode_reads_back_as_its_object() {
    for entry in library::entries()
        .filter(|entry| entry.claim.is_periodic() && entry.pattern.rule == Pattern::default().rule)
    {
        let code = studied(&entry.pattern).unwrap().apgcode.unwrap();
        assert_eq!(studied(&code.parse().unwrap()).unwrap().apgcode, Some(code));
    }
}

#[test]
fn the_fate_of_a_cell_is_what_then_happens() {
    for rule in ["Life", "LifeHistory", "B2/S34H:K20*,20", "B017/S01", "B2-a/S12:T20,20"] {
        let soup = Pattern::soup(20, 20, 0.4, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        let mut universe =
            Universe::from_pattern(&soup.with_rule(rule.parse().unwrap()).unwrap(), Engine::Auto).unwrap();
        for _ in 0..2 {
            let places = Cell::default().around(10).filter(|cell| cell.x < 10 && cell.y < 10);
            let fates: Vec<_> =
                places.map(|cell| (cell, Fate::of(&universe.to_pattern(), cell).unwrap())).collect();
            universe.advance(1).unwrap();
            for (cell, fate) in fates {
                assert_eq!(fate.lives(), universe.contains(cell), "{rule} at {cell:?}");
                let expected = match fate.live_neighbours() {
                    0 | 1 => FateReason::Underpopulation,
                    2 | 3 => FateReason::Survival,
                    _ => FateReason::Overpopulation,
                };
                assert!(rule != "Life" || fate.square[4] == Some(false) || fate.verdict == expected);
            }
        }
    }
}

#[test]
fn one_object_is_picked_whole_in_every_phase() {
    let mut universe =
        Universe::from_pattern(&scene(&[("Pentadecathlon", 0, 0), ("Block", 0, 20)]), Engine::Auto).unwrap();
    for _ in 0..15 {
        let cell = universe.to_pattern().cells().find(|cell| cell.y < 15).unwrap();
        assert_eq!(object_at(&universe.to_pattern(), cell).len() as u128, universe.len() - 4);
        universe.advance(1).unwrap();
    }
    assert!(object_at(&universe.to_pattern(), Cell::new(50, 50)).is_empty());
}

fn statistics(pattern: &Pattern) -> Statistics {
    let question = Question { generations: 1000, wants_census: false };
    study(pattern, question, Memory::default(), &Progress::default()).unwrap().statistics.unwrap()
}

#[test]
fn the_published_statistics_are_found() {
    for (name, expected) in [
        ("Pulsar", "48 to 72, mean 58.7; 15 × 15; 42.7; 0.73, strictly 0.73; 3"),
        ("Pentadecathlon", "12 to 40, mean 20.9; 16 × 9; 22.4; 1.00, strictly 1.00; 15"),
        ("Blinker", "3; 3 × 3; 4.0; 0.80, strictly 0.80; 1"),
        ("Beacon", "6 to 8, mean 7.0; 4 × 4; 2.0; 0.25, strictly 0.25; 2"),
        ("Glider", "5; 3 × 3; 4.0; 2"),
        ("Lightweight spaceship", "9 to 12, mean 10.5; 5 × 4; 11.0; 2"),
        ("Beehive", "6; 4 × 3"),
    ] {
        let rows = statistics(library::named(name)).rows();
        assert_eq!(rows.into_iter().map(|row| row.1).collect::<Vec<_>>().join("; "), expected, "{name}");
    }
}

#[test]
fn each_cell_of_oscillators_side_by_side_has_the_period_of_its_own() {
    let pattern = scene(&[("Blinker", 40, 0), ("Pulsar", 0, 0), ("Block", -20, 0)]);
    let groups = statistics(&pattern).cell_periods.unwrap();
    assert_eq!(
        groups.iter().map(|group| (group.period, group.cells.len())).collect::<Vec<_>>(),
        [(1, 29), (2, 4), (3, 64)]
    );
    assert!(groups[1].cells.iter().all(|&(x, _)| x >= 40));
}

#[test]
fn what_is_left_is_listed_in_words() {
    for (pattern, words) in [
        (scene(&[("Block", 0, 0), ("Block", 9, 0), ("Glider", 20, 20)]), "two blocks and a glider"),
        (
            scene(&[("Loaf", 0, 0), ("Loaf", 9, 0), ("Aircraft carrier", 20, 20)]),
            "two loaves and an aircraft carrier",
        ),
        (
            scene(&[("R-pentomino", 0, 0)]),
            "eight blocks, six gliders, four blinkers, four beehives and 3 more",
        ),
        (scene(&[("Diehard", 0, 0)]), "nothing"),
        (scene(&[("Gosper glider gun", 0, 0)]), "a gun of period 30"),
    ] {
        assert_eq!(studied(&pattern).unwrap().remains(), words);
    }
}
