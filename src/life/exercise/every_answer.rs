//! Tests each small exercise against every possible answer. The expected verdict is computed here from the
//! wording of the task, using the reference implementation of Life, and independently of the exercise's goal.

use std::collections::HashSet;

use super::{CHALLENGES, Cells, Exercise, LESSONS, tests::choices};
use crate::life::{Cell, reference};

/// Exercises with more possible answers than this are skipped.
const MAX_ANSWERS: usize = 700;
/// A number of generations well beyond any time limit that a lesson enforces without stating it.
const EVENTUALLY: usize = 150;

type Live = HashSet<Cell>;

struct Answer {
    start: Live,
    target: Live,
    marks: Live,
}

impl Answer {
    /// Returns generations 0 to `last`, stopping early if the pattern reaches period 1 or 2.
    fn history(&self, last: usize) -> Vec<Live> {
        let mut history = vec![self.start.clone()];
        while history.len() <= last && !matches!(&history[..], [.., a, _, c] if a == c) {
            history.push(reference::next_generation(&history[history.len() - 1]));
        }
        history
    }

    fn at(&self, generation: usize) -> Live {
        (0..generation).fold(self.start.clone(), |live, _| reference::next_generation(&live))
    }

    fn reaches_target(&self, within: usize) -> bool {
        self.history(within).iter().any(|live| !live.is_disjoint(&self.target))
    }

    fn dies_out(&self, within: usize) -> bool {
        self.history(within).iter().any(Live::is_empty)
    }

    /// Returns the pattern's two phases, if it reaches period 1 or 2 within that many generations.
    fn at_rest(&self, within: usize) -> Option<[Live; 2]> {
        match &self.history(within + 2)[..] {
            [.., a, b, c] if a == c => Some([a.clone(), b.clone()]),
            _ => None,
        }
    }

    fn has_period(&self, period: usize) -> bool {
        let first_return = self.history(period).iter().skip(1).position(|live| *live == self.start);
        !self.start.is_empty() && first_return == Some(period - 1)
    }

    fn is_glider(&self) -> bool {
        let later = self.at(4);
        let is_moved = |(x, y)| self.start.iter().map(|cell| cell.moved(x, y)).collect::<Live>() == later;
        self.start.len() == 5 && [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(is_moved)
    }

    /// Returns the number of live neighbours of the target cell.
    fn neighbour_count(&self) -> usize {
        let near = self.target.iter().copied().flat_map(reference::neighbours);
        near.filter(|cell| self.start.contains(cell)).count()
    }

    /// Returns whether the marks are exactly the live cells whose neighbour count satisfies `is_wanted`.
    fn marks_those_with(&self, is_wanted: fn(usize) -> bool) -> bool {
        let count = |cell: Cell| {
            reference::neighbours(cell).into_iter().filter(|near| self.start.contains(near)).count()
        };
        self.marks == self.start.iter().copied().filter(|&cell| is_wanted(count(cell))).collect()
    }
}

fn drawn(rle: &str, x: i64, y: i64) -> Live {
    rle.parse::<crate::life::Pattern>().unwrap().cells().map(|cell| cell.moved(x, y)).collect()
}

/// Returns whether every cell that changes between the two phases belongs to a blinker.
fn only_blinks([first, second]: [Live; 2]) -> bool {
    (&first - &second).into_iter().all(|end| {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(|(x, y)| {
            let middle = end.moved(x, y);
            let is_turned =
                [middle, middle.moved(y, x), middle.moved(-y, -x)].iter().all(|cell| second.contains(cell));
            is_turned && first.contains(&middle.moved(x, y))
        })
    })
}

const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn does_the_task(name: &str, answer: &Answer) -> bool {
    let Answer { start, target, marks } = answer;
    match name {
        "eight-neighbours" => marks.len() == 8,
        "two-is-company" => matches!(answer.neighbour_count(), 2 | 3),
        "all-alone" => answer.neighbour_count() < 2,
        "four-is-a-crowd" => answer.neighbour_count() >= 4,
        "three-parents" => answer.neighbour_count() == 3,
        "who-is-lonely" => answer.marks_those_with(|count| count < 2),
        "who-is-crowded" => answer.marks_those_with(|count| count > 3),
        "the-block" => *start == drawn("2o$2o!", 2, 2),
        "the-beehive" => *start == drawn("b2o$o2bo$b2o!", 2, 2),
        "the-toad" => start.len() == 6 && answer.has_period(2),
        "it-moves" => answer.is_glider(),
        "aim-a-glider" | "and" => answer.reaches_target(EVENTUALLY),
        "knock-it-out" | "head-on" => answer.dies_out(EVENTUALLY),
        "feeding-time" => start.is_superset(target),
        "build-an-eater" => {
            let built: Live = start.iter().copied().filter(|cell| cell.y > 12).collect();
            // Check first that the construction is a still life, which avoids most of the long runs.
            reference::next_generation(&built) == built
                && answer.at(EVENTUALLY) == built
                && !answer.reaches_target(EVENTUALLY)
        }
        "open-fire" => *start == drawn(GOSPER_GUN, 1, 1),
        "hold-fire" => answer.has_period(30),
        "not" => !answer.reaches_target(EVENTUALLY) && answer.at_rest(90).is_some(),
        "before-the-y" => answer.at(1) == *target,
        "two-make-a-block" | "dig-a-pond" => answer.at(EVENTUALLY) == *target,
        "lifeboat" | "finish-the-snake" => answer.has_period(1),
        "snuff-it-out" | "unblock" => answer.dies_out(3),
        "shoot-it-down" => answer.dies_out(4),
        "thread-the-needle" => answer.reaches_target(70) && answer.at(40).len() == start.len(),
        "turn-it-round" => answer.is_glider() && answer.reaches_target(60),
        "build-your-own" => answer.reaches_target(60),
        "chain-reaction" => answer.reaches_target(12),
        "spanner-in-the-works" => answer.at_rest(57).is_some_and(only_blinks),
        "cease-fire" => answer.at_rest(109).is_some(),
        _ => panic!("{name} is small enough to need its task written out here"),
    }
}

fn is_judged_wrongly(name: &str, exercise: &Exercise, marks: &Cells) -> bool {
    let live = |cells: &Cells| cells.iter().copied().collect();
    let answer =
        Answer { start: live(&exercise.start(marks)), target: live(&exercise.target.0), marks: live(marks) };
    exercise.judge(marks).failure.is_none() != does_the_task(name, &answer)
}

#[test]
fn an_answer_passes_just_if_it_does_what_the_task_says() {
    let (mut checked, mut wrong) = (0, Vec::new());
    for (name, exercise) in LESSONS.named().chain(CHALLENGES.named()) {
        let area = &exercise.scene.area;
        let Some(answers) = choices(area, exercise.budget.unwrap_or(area.len()), MAX_ANSWERS) else {
            continue;
        };
        checked += 1;
        wrong.extend(
            answers
                .into_iter()
                .filter(|marks| is_judged_wrongly(name, exercise, marks))
                .map(|marks| (name, marks)),
        );
    }
    assert!(wrong.is_empty(), "{wrong:?}");
    assert!(checked >= 30);
}
