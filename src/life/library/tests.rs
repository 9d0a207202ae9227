//! Runs each pattern to see that it does what is claimed.

use std::collections::HashSet;

use super::*;
use crate::{
    life::{
        Bounds, Cell,
        analysis::{self, Question},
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
    for entry in entries() {
        let claimed = match entry.claim {
            Claim::StillLife => (1, 0, 0),
            Claim::Oscillator(period) => (period, 0, 0),
            Claim::Spaceship(period, longer, shorter) => (period, longer, shorter),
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
    for entry in entries() {
        let question = Question { generations: analysis::USUAL_GENERATIONS, wants_census: false };
        let found =
            analysis::study(&entry.pattern, question, Memory::default(), &Progress::default()).unwrap();
        let Motion { period, dx, dy } = found.motion.unwrap_or(Motion { period: 0, dx: 0, dy: 0 });
        let (longer, shorter) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let seen = match found.kind {
            Kind::StillLife => Claim::StillLife,
            Kind::Oscillator => Claim::Oscillator(period),
            Kind::Spaceship => Claim::Spaceship(period, longer, shorter),
            Kind::Gun => Claim::Gun(period),
            Kind::Puffer => Claim::Puffer(period, longer, shorter),
            Kind::Settles => Claim::Settles(found.generation as u64),
            Kind::Dies => Claim::Dies(found.generation as u64),
        };
        if (seen, &found.name) != (entry.claim, &Some(entry.common_name())) {
            wrong.push((entry.name(), seen, found.name));
        }
    }
    assert_eq!(wrong, []);
}
