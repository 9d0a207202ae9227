//! Checks the built-in lessons and challenges: their solutions, par scores and failure messages.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{CHALLENGES, Cells, Exercise, Goal, LESSONS, ScoreUnit, goal::Quiz};
use crate::life::Cell;

fn stars(exercise: &Exercise, marks: &Cells) -> u8 {
    exercise.stars(marks, &exercise.judge(marks))
}

#[test]
fn each_solution_earns_every_star_and_doing_nothing_fails() {
    for (course, max_stars) in [(&LESSONS, 1), (&CHALLENGES, 3)] {
        for (name, exercise) in course.named() {
            let solution = &exercise.scene.solution;
            assert_eq!(stars(exercise, solution), max_stars, "{name}: {:?}", exercise.judge(solution));
            assert!(exercise.budget.is_none_or(|budget| solution.len() <= budget), "{name}");
            assert_eq!(stars(exercise, &Cells::new()), 0, "{name}");
            let mut shown = exercise.start(solution).into_iter().chain(exercise.target.0.iter().copied());
            assert!(shown.all(|cell| exercise.scene.bounds.contains(cell)), "{name}");
        }
    }
}

#[test]
fn each_exercise_has_its_texts_and_a_place_in_a_chapter() {
    for course in [&LESSONS, &CHALLENGES] {
        for (index, Exercise { title, task, hint, moral, .. }) in course.items.iter().enumerate() {
            let mut texts = [title, task, hint].into_iter().chain(moral);
            assert!(texts.all(|text| !text.is_empty()), "{}", course.outline.place_of(index));
            assert!(course.outline.chapter_of(index).items.contains(&index));
        }
    }
}

#[test]
fn there_are_enough_challenges_of_enough_kinds() {
    let kinds: HashSet<_> = CHALLENGES.items.iter().map(|item| std::mem::discriminant(&item.goal)).collect();
    assert!(CHALLENGES.items.len() >= 30);
    assert!(kinds.len() >= 6);
}

/// Returns every subset of `area` with up to `max_marks` cells, or `None` if there are more than `limit`.
pub(super) fn choices(area: &Cells, max_marks: usize, limit: usize) -> Option<Vec<Cells>> {
    let mut all = vec![Cells::new()];
    for &cell in area {
        let larger: Vec<Cells> =
            all.iter().filter(|marks| marks.len() < max_marks).map(|marks| marks | &[cell].into()).collect();
        all.extend(larger);
        if all.len() > limit {
            return None;
        }
    }
    Some(all)
}

#[test]
fn par_is_the_true_best_wherever_the_area_can_be_searched() {
    let mut too_large = Vec::new();
    for (name, exercise) in CHALLENGES.named() {
        let par = exercise.par.unwrap();
        let max_marks = if par.counts == ScoreUnit::Marks {
            par.three_stars as usize - 1
        } else {
            exercise.budget.unwrap()
        };
        let Some(choices) = choices(&exercise.scene.area, max_marks, 8000) else {
            too_large.push(name);
            continue;
        };
        for marks in choices {
            let trial = exercise.judge(&marks);
            let is_beaten =
                trial.failure.is_none() && !exercise.matches(par.three_stars, exercise.score(&marks, &trial));
            assert!(!is_beaten, "{name}: {marks:?}");
        }
    }
    assert_eq!(too_large, ["acorn"]);
}

#[test]
fn random_clicking_seldom_wins() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for (name, exercise) in CHALLENGES.named() {
        let wins = (0..100).filter(|_| {
            let count = rng.random_range(1..=exercise.budget.unwrap());
            stars(exercise, &exercise.scene.area.iter().copied().sample(rng, count).into_iter().collect()) > 0
        });
        let wins = wins.count();
        assert!(wins <= 15, "{name} was won {wins} times in 100");
    }
}

fn cells(rle: &str) -> Cells {
    rle.parse::<crate::life::Pattern>().unwrap().cells().collect()
}

#[test]
fn a_failure_says_what_happened_and_where() {
    let (blinker, block, glider, none) = (cells("3o!"), cells("2o$2o!"), cells("bo$2bo$3o!"), Cells::new());
    let ahead: Cells = [Cell::new(5, 5)].into();
    for (goal, start, target, words, cell) in [
        (Goal::Repeats { period: 1 }, &blinker, &none, "This cell dies", Some((0, 0))),
        (Goal::Repeats { period: 1 }, &none, &none, "some live cells", None),
        (Goal::Repeats { period: 2 }, &block, &none, "does not change", None),
        (Goal::Repeats { period: 4 }, &blinker, &none, "every 2 generations", None),
        (Goal::Repeats { period: 4 }, &glider, &none, "does not stay", None),
        (Goal::Flies { period: 2 }, &blinker, &none, "stays where it is", None),
        (Goal::Becomes { after: 1 }, &cells("2o$o!"), &cells("2o$o!"), "A cell is born here", Some((1, 1))),
        (Goal::Becomes { after: 2 }, &blinker, &block, "in 3 cells", None),
        (Goal::Vanishes { within: 9 }, &blinker, &none, "never die", None),
        (Goal::Rests { within: 9 }, &glider, &none, "still on the move", None),
        (Goal::Hits { within: 9 }, &glider, &ahead, "nothing has reached", None),
        (Goal::Avoids { until: 20 }, &glider, &ahead, "hit in generation 12", None),
        (Goal::Eats { gliders: 1, within: 9 }, &block, &none, "a crash", None),
        (Goal::Fires { period: 2 }, &blinker, &none, "does not go on firing", None),
        (Goal::Lasts { until: 2000 }, &cells("b2o$2o$bo!"), &none, "lasted 1,103 generations", None),
        (Goal::Answer { question: Quiz::Births }, &blinker, &none, "born here too", Some((1, -1))),
    ] {
        let failure = goal.judge(start, target, &none).failure.unwrap();
        assert!(failure.words.contains(words), "{goal:?}: {}", failure.words);
        assert_eq!(failure.cell, cell.map(Cell::from), "{goal:?}");
    }
}
