//! Runs each library pattern, to check that it behaves as the catalogue says.

use std::collections::HashSet;

use super::*;
use crate::{
    life::{
        Bounds, Cell, Engine, Universe,
        analysis::{self, PatternKind, Question},
        limit::Memory,
        motion::Motion,
        reference,
    },
    progress::Progress,
};

fn entry(name: &str) -> &'static Entry {
    entries().find(|entry| entry.name() == name).unwrap()
}

fn identify(pattern: &Pattern) -> analysis::Findings {
    let question = Question { generations: analysis::DEFAULT_GENERATIONS, wants_census: false };
    analysis::study(pattern, question, Memory::default(), &Progress::default()).unwrap()
}

fn search(text: &str) -> Vec<&'static str> {
    let matching =
        |shelf: &'static Shelf| shelf.entries.iter().filter(move |entry| entry.matches(shelf, text));
    SHELVES.iter().flat_map(matching).map(Entry::name).collect()
}

#[test]
fn there_are_at_least_250_and_each_has_its_own_name_and_a_note() {
    let names: HashSet<String> = entries().map(|entry| entry.name().to_lowercase()).collect();
    assert!(names.len() >= 250 && names.len() == entries().count());
    assert!(entries().all(|entry| !entry.name().is_empty() && entry.pattern.comments.len() == 1));
    assert!(SHELVES.iter().all(|shelf| shelf.about.ends_with('.')));
}

#[test]
fn captions_are_plain_and_fit_a_row() {
    for (name, caption) in [
        ("Glider", "Moves 1 cell in 4 steps"),
        ("Sir Robin", "Moves 2 by 1 cells in 6 steps"),
        ("Puffer train", "70 cells in 140 steps"),
        ("Acorn", "Settles after 5,206 steps"),
        ("Rectifier", "Sends a glider back"),
        ("Syringe", "Turns a glider into a Herschel"),
    ] {
        assert_eq!(entry(name).summary(), caption);
    }
    for entry in entries() {
        assert!(entry.claim.summary().len() <= 34, "{}", entry.name());
    }
}

#[test]
fn in_mid_sentence_only_proper_nouns_and_initials_keep_their_capitals() {
    for name in ["Snark", "Gosper glider gun", "French kiss", "Kok's galaxy", "R-pentomino", "Fx77", "$rats"]
    {
        assert_eq!(entry(name).common_name(), name);
    }
    assert_eq!(entry("Period-22 gun").common_name(), "period-22 gun");
    // A name that starts with its discoverer's is sure to need the catalogue's mark.
    for entry in entries() {
        let word = entry.name().split(' ').next().unwrap();
        if entry.pattern.author().unwrap_or_default().split([' ', ',']).any(|part| part == word) {
            assert_eq!(entry.common_name(), entry.name());
        }
    }
}

#[test]
fn a_search_finds_names_kinds_and_discoverers() {
    assert_eq!(search("snark"), ["Snark"]);
    assert_eq!(search("stable REFLECTOR"), ["Snark", "Boojum reflector", "Rectifier"]);
    assert_eq!(search("playle"), ["AK94 gun", "Snark"]);
    assert!(search("reflector").contains(&"Buckaroo") && search("methuselah").contains(&"Acorn"));
    assert_eq!(search(" ").len(), entries().count());
    for entry in entries() {
        assert!(search(entry.name()).contains(&entry.name()), "{}", entry.name());
    }
}

#[test]
fn a_search_for_a_period_or_a_speed_takes_the_whole_number() {
    for text in ["p30", "period 30", "Period-30"] {
        assert_eq!(search(text), ["Gosper glider gun", "Queen bee shuttle", "Eureka", "Buckaroo"], "{text}");
    }
    assert!(search("p3").contains(&"Pulsar") && !search("p3").contains(&"Eureka"));
    assert!(!search("period 2").contains(&"Lightweight spaceship"));
    assert_eq!(search("c/7"), ["Loafer", "Weekender", "Lobster"]);
    assert_eq!([search("c/7 EPPSTEIN"), search("2c/7")], [["Weekender"]; 2]);
    assert!(search("c/1").is_empty());
    for text in ["c/4", "c/", "period", "diagonal"] {
        assert!(search(text).contains(&"Glider"), "{text}");
    }
}

#[test]
fn under_the_reference_periodic_patterns_first_return_as_claimed() {
    for entry in entries().filter(|entry| entry.pattern.rule == Rule::default()) {
        let claimed = match entry.claim {
            KnownBehaviour::StillLife => (1, 0, 0),
            KnownBehaviour::Oscillator(period) => (period, 0, 0),
            KnownBehaviour::Spaceship(period, longer, shorter) => (period, longer, shorter),
            _ => continue,
        };
        let start: HashSet<Cell> = entry.pattern.cells().collect();
        let corner = |cells: &HashSet<Cell>| Bounds::around(cells.iter().copied()).unwrap().top_left();
        let mut cells = start.clone();
        let found = (1..=claimed.0).find_map(|period| {
            cells = reference::next_generation(&cells);
            let (dx, dy) = (corner(&cells).x - corner(&start).x, corner(&cells).y - corner(&start).y);
            let moved: HashSet<Cell> = start.iter().map(|cell| cell.moved(dx, dy)).collect();
            (moved == cells).then_some((period, dx.abs().max(dy.abs()), dx.abs().min(dy.abs())))
        });
        assert_eq!(found, Some(claimed), "{}", entry.name());
    }
}

#[test]
fn under_any_rule_each_is_identified_as_claimed_and_under_conways_by_name() {
    use KnownBehaviour::{Dies, Gun, Oscillator, Puffer, Settles, Spaceship, StillLife};
    let mut wrong = Vec::new();
    for entry in entries() {
        if !entry.claim.is_periodic() && !matches!(entry.claim, Gun(_) | Puffer(..) | Settles(_) | Dies(_)) {
            continue;
        }
        let found = identify(&entry.pattern);
        let Motion { period, dx, dy } = found.motion.unwrap_or(Motion { period: 0, dx: 0, dy: 0 });
        let (longer, shorter) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let seen = match found.kind {
            PatternKind::StillLife => StillLife,
            PatternKind::Oscillator => Oscillator(period),
            PatternKind::Spaceship => Spaceship(period, longer, shorter),
            PatternKind::Gun => Gun(period),
            PatternKind::Puffer => Puffer(period, longer, shorter),
            PatternKind::Settles => Settles(found.generation as u64),
            PatternKind::Dies => Dies(found.generation as u64),
        };
        let is_named = entry.pattern.rule != Rule::default() || found.name == Some(entry.common_name());
        if seen != entry.claim || !is_named {
            wrong.push((entry.name(), seen, found.name));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn under_any_rule_what_is_said_to_grow_does() {
    for Entry { pattern, .. } in entries().filter(|entry| entry.claim == KnownBehaviour::Grows) {
        let mut universe = Universe::from_pattern(pattern, Engine::Auto).unwrap();
        universe.advance(1000).unwrap();
        assert!(universe.len() > 10 * pattern.population(), "{:?}", pattern.name());
    }
}

#[test]
fn a_part_is_identified_by_its_own_name_and_a_synthesis_by_its_products() {
    use KnownBehaviour::{Conduit, Converter, Eater, Reflector, Synthesis};
    for part in entries() {
        let namesake = match part.claim {
            Eater(..)
                if ["Fishhook", "Lightweight catcher", "Middleweight catcher"].contains(&part.name()) =>
            {
                entry("Eater")
            }
            // These two syntheses end as four separate objects, so only their first generation is recognised.
            Synthesis(_, "Traffic light" | "Honey farm")
            | Eater(..)
            | Reflector(..)
            | Conduit(_)
            | Converter(..) => part,
            Synthesis(_, product) => entry(product),
            _ => continue,
        };
        assert_eq!(identify(&part.pattern).name, Some(namesake.common_name()));
        if let Eater(_, generation) = part.claim {
            let mut universe = Universe::from_pattern(&part.pattern, Engine::Auto).unwrap();
            universe.advance(generation.into()).unwrap();
            assert_eq!(identify(&universe.to_pattern()).name, Some(namesake.common_name()));
        }
    }
}

#[test]
fn the_less_common_finds_of_a_hunt_have_names() {
    // Each of these turned up more than 15 times in a hunt of 150,000 soups.
    for code in ["xs16_g88m996z1221", "xs9_178ko", "xs11_g8o652z11", "xs8_178k8", "xs10_35ako", "xs12_raar"] {
        assert!(identify(&code.parse().unwrap()).name.is_some(), "{code}");
    }
}

#[test]
fn each_named_rule_with_more_states_or_neighbours_has_an_example() {
    let rules = crate::life::rule::NAMED_RULES.iter().map(|named| named.notation.parse::<Rule>().unwrap());
    for rule in rules.filter(|rule| !rule.family.is_binary()) {
        assert!(example_of(rule).is_some(), "{rule} has no example");
    }
}
