//! Searches are checked against trying every pattern, and against known results.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{collisions::PlacementError, *};
use crate::{
    Progress,
    life::{Rule, library},
};

fn pattern(rle: &str) -> Pattern {
    rle.parse().unwrap()
}

/// Returns each pattern that has the cells of `given`, and others only in `area`.
fn every_filling(given: &Pattern, area: Bounds) -> impl Iterator<Item = Pattern> {
    let cell = move |index: u64| {
        Cell::new(area.x + (index % area.width) as i64, area.y + (index / area.width) as i64)
    };
    let size = area.width * area.height;
    (0..1_u64 << size).map(move |bits| {
        given
            .with_states((0..size).filter(|index| bits >> index & 1 == 1).map(|index| (cell(index), 1)))
            .unwrap()
    })
}

fn fewest(mut search: Search) -> Option<u128> {
    let verdict = search.find(&Limits::new()).unwrap();
    search.minimise(&Limits::new()).unwrap();
    assert_eq!(
        (verdict == Verdict::Found, search.has_fewest()),
        (search.best().is_some(), search.best().is_some())
    );
    search.best().map(Pattern::population)
}

#[test]
fn a_predecessor_exists_just_if_some_pattern_is_one_and_has_the_fewest_cells() {
    let (rng, mut found) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for (rule, generations) in
        [("B3/S23", 1), ("B3/S23", 2), ("B36/S125", 1), ("B2-a3/S12k4", 1), ("B2/S34H", 1), ("B2/S013V", 2)]
    {
        let (empty, area) =
            (Pattern::new(rule.parse().unwrap()), Bounds { x: -3, y: 0, width: 4, height: 3 });
        let futures: Vec<_> = every_filling(&empty, area)
            .map(|start| (start.after(generations).unwrap(), start.population()))
            .collect();
        for _ in 0..150 {
            let target = every_filling(&empty, area)
                .nth(rng.random_range(0..64) * 64 + rng.random_range(0..4))
                .unwrap();
            let target =
                if rng.random() { futures[rng.random_range(0..futures.len())].0.clone() } else { target };
            if target.bounds() == Some(area) {
                let expected =
                    futures.iter().filter(|(future, _)| *future == target).map(|&(_, cells)| cells).min();
                assert_eq!(
                    fewest(Search::predecessor(&target, generations as u32, 0).unwrap()),
                    expected,
                    "{target}"
                );
                found += u32::from(expected.is_some());
            }
        }
    }
    assert!(found > 20, "{found}");
}

#[test]
fn a_word_has_a_predecessor_within_its_margin() {
    let word = lettering::write("Hi 2u!").unwrap();
    let mut search = Search::predecessor(&word, 1, 2).unwrap();
    assert_eq!(search.find(&Limits::new()), Ok(Verdict::Found));
    let (before, area) = (search.best().unwrap(), word.bounds().unwrap().grown(2));
    assert!(before.after(1).unwrap() == word && before.cropped(area).unwrap() == *before);
    assert!(
        lettering::write("ж").unwrap_err().contains("no “Ж”") && lettering::write(&"a".repeat(41)).is_err()
    );
    assert_eq!(lettering::write("Zoë Núñez Zoe\u{308}"), lettering::write("Zoe Nunez Zoe"));
    assert_eq!(lettering::write("a long line of it").unwrap().bounds().unwrap().height, 14);
}

#[test]
fn a_search_that_is_stopped_or_too_large_says_so() {
    let (soup, progress) =
        (Pattern::soup(60, 60, 0.3, &mut Xoshiro256PlusPlus::seed_from_u64(1)), Progress::new());
    progress.cancel();
    let mut search = Search::predecessor(&soup, 1, 2).unwrap();
    assert_eq!(search.find(&Limits::new().with_progress(&progress)), Ok(Verdict::OutOfTime));
    assert_eq!(search.find(&Limits::new().with_megabytes(2)), Err(LimitError::Memory(2).into()));
    let under = |rule: &str| {
        Search::predecessor(&soup.clone().with_rule(rule.parse::<Rule>().unwrap()).unwrap(), 1, 1).err()
    };
    assert!(
        ["B03/S23", "/2/3", "B3/S23:T99,99"].map(under) == [Some(SearchError::Rule); 3]
            && under("LifeHistory").is_none()
    );
    assert_eq!(Search::predecessor(&soup, 1, u32::MAX).err(), Some(SearchError::TooLarge));
    assert_eq!(Search::predecessor(&soup, 0, 1).err(), Some(SearchError::Generations));
}

#[test]
fn a_completion_keeps_what_was_drawn_and_adds_the_fewest_cells() {
    let area = Bounds { x: 0, y: 0, width: 4, height: 3 };
    for drawn in ["o!", "3o!", "2o$o!", "o2bo!", "bo$o!", "4o!", "4b2o$4bo!"].map(pattern) {
        let is_still = |filled: &Pattern| filled.after(1).unwrap() == *filled;
        let expected = every_filling(&drawn, area).filter(is_still).map(|still| still.population()).min();
        // A distant glider is no part of the question.
        let whole = drawn.union(&pattern("30$bo$2bo$3o!")).unwrap();
        assert_eq!(fewest(Search::completion(&whole, area, 1).unwrap()), expected, "{drawn}");
    }
    let mut search =
        Search::completion(&pattern("2o$2o!"), Bounds { x: 0, y: 0, width: 7, height: 7 }, 2).unwrap();
    search.find(&Limits::new()).unwrap();
    search.minimise(&Limits::new()).unwrap();
    assert_eq!(search.best().unwrap().identify().unwrap().name.as_deref(), Some("beacon"));
}

#[test]
fn a_glider_hits_a_block_in_its_six_known_ways_and_their_mirror_images() {
    let (block, glider) = (pattern("2o$2o!"), pattern("bo$2bo$3o!").moved(-30, -10).unwrap());
    let found = collisions::find(&block, &glider, &Progress::new()).unwrap();
    let titles: Vec<_> = found.iter().map(|collision| &collision.title[..]).collect();
    assert_eq!((titles.len(), &titles[..8]), (12, &[&["Both vanish"; 6][..], &["A block"; 2]].concat()[..]));
    assert_eq!(titles.iter().filter(|&&title| title == "Four beehives").count(), 2);
    assert!(block.union(&found[0].cells).unwrap().after(100).unwrap().is_empty());
    assert_eq!(
        collisions::find(&block, &block.moved(9, 0).unwrap(), &Progress::new()).err(),
        Some(PlacementError::SameVelocity)
    );
}

#[test]
fn two_gliders_make_the_objects_that_are_known_to_need_only_two() {
    let glider = pattern("bo$2bo$3o!");
    let [across, head_on] = [glider.flipped_left_right(), glider.rotated(2)].map(|other| {
        collisions::find(&glider, &other.unwrap().moved(20, 3).unwrap(), &Progress::new()).unwrap()
    });
    // Of the 38 known collisions at a right angle, all but two differ from their mirror images.
    assert_eq!(across.len(), 2 * 38 - 2);
    let titles: Vec<_> = across.iter().chain(&head_on).map(|collision| &collision.title[..]).collect();
    for object in ["block", "blinker", "beehive", "loaf", "boat", "pond", "glider"] {
        assert!(titles.contains(&&format!("A {object}")[..]), "no {object} in {titles:?}");
    }
    assert!(titles.contains(&"An eater") && !titles.contains(&"A tub") && !titles.contains(&"A ship"));
}

#[test]
fn an_eater_that_is_found_stops_a_guns_stream_for_good() {
    let gun = library::named("Gosper glider gun").after(150).unwrap();
    let stream = Bounds { y: gun.bounds().unwrap().y + 18, height: 12, ..gun.bounds().unwrap() };
    let found = eaters::find(&gun, stream, &Progress::new()).unwrap();
    assert!(found.len() >= 6 && found[0].title == "Fishhook", "{}", found.len());
    for eater in found {
        let rest = gun.difference(&eater.replaced).unwrap();
        assert!(eater.replaced.population() % 5 == 0 && eater.replaced.population() <= 15, "{}", eater.title);
        assert!(
            eater.cells.cells().flat_map(|cell| cell.around(2)).all(|cell| !rest.contains(cell)),
            "{}",
            eater.title
        );
        let plugged = rest.union(&eater.cells).unwrap();
        assert_eq!(
            plugged.after(1200).unwrap().population(),
            plugged.after(2400).unwrap().population(),
            "{}",
            eater.title
        );
    }
    assert_eq!(
        eaters::find(&gun, Bounds { x: 999, ..stream }, &Progress::new()).err(),
        Some(PlacementError::NoShip)
    );
}

#[test]
fn a_collision_keeps_the_states_of_its_target_and_is_not_placed_on_another_object() {
    let ship = pattern("x = 2, y = 2, rule = /2/3\n2A$2B!");
    let oncoming = ship.rotated(2).unwrap().moved(0, -20).unwrap();
    assert!(!collisions::find(&ship, &oncoming, &Progress::new()).unwrap().is_empty());

    let (block, glider) = (pattern("2o$2o!"), pattern("bo$2bo$3o!").moved(8, -4).unwrap());
    let blocks = block.union(&block.moved(-8, -8).unwrap()).unwrap();
    let found = collisions::find(&blocks, &glider, &Progress::new()).unwrap();
    assert!((1..12).contains(&found.len()), "{}", found.len());
    assert!(found.iter().all(|way| blocks.union(&way.cells).unwrap().after(1).unwrap().population() == 13));
}

#[test]
fn smaller_areas_give_a_word_a_predecessor_with_far_fewer_cells() {
    let (word, limits) = (lettering::write("HI").unwrap(), Limits::new());
    let mut search = Search::predecessor(&word, 2, 5).unwrap();
    search.find(&limits).unwrap();
    let Search { problem, best } = &mut search;
    let (best, clauses) = (best.as_mut().unwrap(), RuleClauses::of(Rule::default().table()));
    let first = best.pattern.population();
    best.try_smaller_areas(problem, &clauses, &limits).unwrap();
    assert!(2 * best.pattern.population() < first, "{first} cells became {}", best.pattern.population());
    assert_eq!(best.pattern.after(2).unwrap(), word);
}
