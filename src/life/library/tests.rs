//! Runs each library pattern, to check that it behaves as the catalogue says.

use std::collections::HashSet;

use super::*;
use crate::{
    life::{
        Bounds, Cell, Engine, Universe,
        analysis::{self, PatternKind, Question},
        limit::Memory,
        reference,
    },
    progress::Progress,
};

#[test]
fn there_are_at_least_sixty_and_each_has_its_own_name_and_a_note() {
    let names: HashSet<&str> = entries().map(Entry::name).collect();
    assert!(names.len() >= 60 && names.len() == entries().count());
    assert!(entries().all(|entry| !entry.name().is_empty() && entry.pattern.comments.len() == 1));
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
fn each_is_identified_as_claimed_and_by_name() {
    let mut wrong = Vec::new();
    for entry in entries().filter(|entry| entry.pattern.rule == Rule::default()) {
        let question = Question { generations: analysis::DEFAULT_GENERATIONS, wants_census: false };
        let found =
            analysis::study(&entry.pattern, question, Memory::default(), &Progress::default()).unwrap();
        let Motion { period, dx, dy } = found.motion.unwrap_or(Motion { period: 0, dx: 0, dy: 0 });
        let (longer, shorter) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let seen = match found.kind {
            PatternKind::StillLife => KnownBehaviour::StillLife,
            PatternKind::Oscillator => KnownBehaviour::Oscillator(period),
            PatternKind::Spaceship => KnownBehaviour::Spaceship(period, longer, shorter),
            PatternKind::Gun => KnownBehaviour::Gun(period),
            PatternKind::Puffer => KnownBehaviour::Puffer(period, longer, shorter),
            PatternKind::Settles => KnownBehaviour::Settles(found.generation as u64),
            PatternKind::Dies => KnownBehaviour::Dies(found.generation as u64),
        };
        if (seen, &found.name) != (entry.claim, &Some(entry.common_name())) {
            wrong.push((entry.name(), seen, found.name));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn each_named_rule_with_more_states_or_neighbours_has_an_example_that_does_as_claimed() {
    let rules = crate::life::rule::NAMED_RULES.iter().map(|named| named.notation.parse::<Rule>().unwrap());
    for rule in rules.filter(|rule| !rule.family.is_binary()) {
        let Entry { pattern, claim } = example_of(rule).unwrap_or_else(|| panic!("{rule} has no example"));
        if let &KnownBehaviour::Oscillator(period) = claim {
            let question = Question { generations: 1000, wants_census: false };
            let found = analysis::study(pattern, question, Memory::default(), &Progress::default()).unwrap();
            assert_eq!(found.motion, Some(Motion { period, dx: 0, dy: 0 }), "{rule}");
        } else {
            let mut universe = Universe::from_pattern(pattern, Engine::Auto).unwrap();
            universe.advance(1000).unwrap();
            assert!(universe.len() > 10 * pattern.population(), "{rule}");
        }
    }
}
