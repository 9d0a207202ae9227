//! The goals that an exercise can set, and the checks that pass an attempt or explain why it fails.

use std::iter;

use serde::{Deserialize, Serialize};

use super::scene::{Cells, pattern_of};
use crate::{
    life::{Cell, Engine, Universe, analysis, limit::Memory, reference},
    progress::Progress,
    wording::counted,
};

const GLIDER_CELLS: usize = 5;

/// What an attempt must achieve. All times are in generations.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Goal {
    /// The marks answer a question about the pattern, and do not change it.
    Answer { question: Quiz },
    /// Every target cell is alive in the next generation.
    Lives,
    /// Every target cell is dead in the next generation.
    Dies,
    /// After this many generations, the live cells are exactly the target.
    Becomes { after: u64 },
    /// The pattern is an oscillator of exactly this period, or a still life if the period is 1.
    Repeats { period: u64 },
    /// The pattern is a spaceship of exactly this period.
    Flies { period: u64 },
    /// Every cell dies.
    Vanishes { within: u64 },
    /// Only still lifes and oscillators of period 2 remain, if anything does.
    Rests { within: u64 },
    /// Some target cell comes to life.
    Hits { within: u64 },
    /// No target cell comes to life.
    Avoids { until: u64 },
    /// This many gliders disappear, and everything else ends up as it began.
    Eats { gliders: usize, within: u64 },
    /// The pattern is a gun: after each period it is back as it began, with one more glider.
    Fires { period: u64 },
    /// The pattern does not settle before this generation, as judged by the analysis that identifies
    /// patterns.
    Lasts { until: u64 },
}

/// Which cells the player is asked to mark.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quiz {
    Neighbours,
    Deaths,
    Births,
    /// All the cells that are alive in the next generation.
    Next,
}

/// The verdict on an attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttemptResult {
    /// How many generations to play back, in order to show the player the outcome.
    pub generations: u64,
    pub failure: Option<AttemptFailure>,
}

/// Why an attempt failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttemptFailure {
    /// The explanation for the player.
    pub words: String,
    /// A cell whose fate in the first generation shows the mistake.
    pub cell: Option<Cell>,
}

impl AttemptResult {
    fn passed(generations: u64) -> Self {
        Self { generations, failure: None }
    }

    fn failed(generations: u64, words: impl Into<String>) -> Self {
        Self { generations, failure: Some(AttemptFailure { words: words.into(), cell: None }) }
    }

    fn failed_at(generations: u64, cell: Cell, words: &str) -> Self {
        Self { generations, failure: Some(AttemptFailure { words: words.to_owned(), cell: Some(cell) }) }
    }
}

/// Returns the successive generations of `start`, beginning with `start` itself.
fn generations(start: &Cells) -> impl Iterator<Item = Cells> + use<> {
    let mut universe = Universe::from_pattern(&pattern_of(start), Engine::Tiles).ok();
    iter::once(start.clone()).chain(iter::from_fn(move || {
        let universe = universe.as_mut()?;
        universe.advance(1).ok()?;
        Some(universe.to_pattern().cells().collect())
    }))
}

fn after(start: &Cells, count: u64) -> Cells {
    generations(start).nth(count as usize).unwrap_or_default()
}

/// Why [`watch`] stopped.
enum Ending {
    /// The condition was met in this generation.
    Found(u64),
    /// The pattern has period 1 or 2 from this generation on.
    AtRest(u64),
    OutOfTime,
}

/// Runs `start` until `is_sought` holds, the pattern comes to rest, or `limit` generations have passed.
fn watch(start: &Cells, limit: u64, is_sought: impl Fn(&Cells) -> bool) -> Ending {
    let mut last_two = [None, None];
    // Two extra generations are needed to see that the pattern was at rest at `limit`.
    for (generation, cells) in (0..=limit + 2).zip(generations(start)) {
        if generation <= limit && is_sought(&cells) {
            return Ending::Found(generation);
        }
        let earlier = &mut last_two[generation as usize % 2];
        if earlier.as_ref() == Some(&cells) {
            return Ending::AtRest(generation - 2);
        }
        *earlier = Some(cells);
    }
    Ending::OutOfTime
}

impl Goal {
    pub(super) fn judge(self, start: &Cells, target: &Cells, marks: &Cells) -> AttemptResult {
        let touches = |cells: &Cells| !cells.is_disjoint(target);
        let late = |limit: u64, what: &str| {
            AttemptResult::failed(limit, format!("After {}, {what}.", counted(limit, "generation")))
        };
        match self {
            Self::Answer { question } => question.check(start, marks),
            Self::Lives | Self::Dies => {
                let (next, must_live) = (after(start, 1), self == Self::Lives);
                let fate = if must_live { "not alive" } else { "alive" };
                let words = format!("The cell in the orange frame is {fate} next.");
                let wrong = target.iter().find(|cell| next.contains(cell) != must_live);
                wrong.map_or(AttemptResult::passed(1), |&cell| AttemptResult::failed_at(1, cell, &words))
            }
            Self::Becomes { after: 1 } => becomes_at_once(start, target),
            Self::Becomes { after: count } => {
                let wrong = after(start, count).symmetric_difference(target).count() as u64;
                let what = format!("it differs from the orange shape in {}", counted(wrong, "cell"));
                if wrong == 0 { AttemptResult::passed(count) } else { late(count, &what) }
            }
            Self::Repeats { .. } | Self::Flies { .. } if start.is_empty() => {
                AttemptResult::failed(0, "There must be some live cells.")
            }
            Self::Repeats { period: 1 } => becomes_at_once(start, start),
            Self::Repeats { period } => repeats(start, period, false),
            Self::Flies { period } => repeats(start, period, true),
            Self::Vanishes { within } => match watch(start, within, Cells::is_empty) {
                Ending::Found(time) => AttemptResult::passed(time),
                Ending::AtRest(time) => {
                    AttemptResult::failed(time, "It has come to rest, and these cells will never die.")
                }
                Ending::OutOfTime => late(within, "some cells are still alive"),
            },
            Self::Rests { within } => match watch(start, within, Cells::is_empty) {
                Ending::Found(time) | Ending::AtRest(time) => AttemptResult::passed(time),
                Ending::OutOfTime => late(within, "something is still on the move"),
            },
            Self::Hits { within } => match watch(start, within, touches) {
                Ending::Found(time) => AttemptResult::passed(time),
                Ending::AtRest(time) => AttemptResult::failed(time, "It ended without reaching the target."),
                Ending::OutOfTime => late(within, "nothing has reached the target"),
            },
            Self::Avoids { until } => match watch(start, until, touches) {
                Ending::Found(time) => {
                    AttemptResult::failed(time, format!("The target was hit in generation {time}."))
                }
                Ending::AtRest(time) => AttemptResult::passed(time),
                Ending::OutOfTime => AttemptResult::passed(until),
            },
            Self::Eats { gliders, within } => eats(start, gliders, within),
            Self::Fires { period } => fires(start, period),
            Self::Lasts { until } => {
                let time = lifespan(start);
                let words = format!("It lasted {}, and must last {until}.", counted(time, "generation"));
                if time >= until { AttemptResult::passed(time) } else { AttemptResult::failed(time, words) }
            }
        }
    }
}

impl Quiz {
    fn check(self, start: &Cells, marks: &Cells) -> AttemptResult {
        let next = after(start, 1);
        let (answer, missed, wrong) = match self {
            Self::Neighbours => (
                start.iter().copied().flat_map(reference::neighbours).collect(),
                "A square that touches the cell is still unmarked. Corners count too.",
                "One of the marked squares does not touch the cell.",
            ),
            Self::Deaths => {
                (start - &next, "This cell dies too, and is not marked.", "This cell does not die.")
            }
            Self::Births => {
                (&next - start, "A cell is born here too, and is not marked.", "No cell is born here.")
            }
            Self::Next => (next, "This one is alive next, and is not marked.", "This one is not alive next."),
        };
        let wrong = marks.difference(&answer).next().map(|&cell| (cell, wrong));
        match wrong.or_else(|| answer.difference(marks).next().map(|&cell| (cell, missed))) {
            None => AttemptResult::passed((self != Self::Neighbours).into()),
            Some((_, words)) if self == Self::Neighbours => AttemptResult::failed(0, words),
            // Play back no generations, because that would reveal the answer.
            Some((cell, words)) => AttemptResult::failed_at(0, cell, words),
        }
    }
}

/// Checks that the generation after `start` is `expected`, and otherwise points out the first wrong cell.
fn becomes_at_once(start: &Cells, expected: &Cells) -> AttemptResult {
    let Some(&cell) = after(start, 1).symmetric_difference(expected).next() else {
        return AttemptResult::passed(1);
    };
    let words = match (start.contains(&cell), expected.contains(&cell)) {
        (true, true) => "This cell dies, and it must live on.",
        (true, false) => "This cell lives on, and it must die.",
        (false, true) => "No cell is born here, and one must be.",
        (false, false) => "A cell is born here, and none must be.",
    };
    AttemptResult::failed_at(1, cell, words)
}

/// Checks that `start` is an oscillator, or a spaceship if `must_move`, with exactly this `period`.
fn repeats(start: &Cells, period: u64, must_move: bool) -> AttemptResult {
    // Play back long enough to show a few cycles.
    let watched = (3 * period).max(12);
    let shape = |cells: &Cells| -> Vec<(i64, i64)> {
        let first = cells.first().copied().unwrap_or_default();
        cells.iter().map(|cell| (cell.x - first.x, cell.y - first.y)).collect()
    };
    let mut later = (0..=period).zip(generations(start)).skip(1);
    let Some((time, cells)) = later.find(|(_, cells)| shape(cells) == shape(start)) else {
        let words = format!("After {period} generations it is not the shape that it began as.");
        return AttemptResult::failed(period, words);
    };
    let has_moved = cells != *start;
    let words: &str = match time {
        _ if must_move && !has_moved => "It stays where it is.",
        _ if has_moved && !must_move => "It does not stay in its place.",
        _ if time == period => return AttemptResult::passed(watched),
        1 => return AttemptResult::failed(1, "It does not change at all."),
        _ => &format!("It repeats every {time} generations, and not every {period}."),
    };
    AttemptResult::failed(watched, words)
}

fn eats(start: &Cells, gliders: usize, within: u64) -> AttemptResult {
    const CRASH: &str = "That was a crash. An eater mends itself, and leaves nothing else behind.";
    let Ending::AtRest(time) = watch(start, within, |_| false) else {
        return AttemptResult::failed(within, CRASH);
    };
    let left = after(start, time);
    let has_eaten = left.is_subset(start) && left.len() + gliders * GLIDER_CELLS == start.len();
    if has_eaten { AttemptResult::passed(time) } else { AttemptResult::failed(time, CRASH) }
}

fn fires(start: &Cells, period: u64) -> AttemptResult {
    const SHOTS: usize = 3;
    for (shots, cells) in generations(start).step_by(period as usize).enumerate().take(SHOTS + 1) {
        if !cells.is_superset(start) || cells.len() != start.len() + shots * GLIDER_CELLS {
            let words =
                format!("It does not go on firing. A gun is back as it began every {period} generations.");
            return AttemptResult::failed(SHOTS as u64 * period, words);
        }
    }
    AttemptResult::passed(SHOTS as u64 * period)
}

/// Returns the generation in which `start` settles, up to a limit.
fn lifespan(start: &Cells) -> u64 {
    const MAX_LIFESPAN: u64 = 20_000;
    let question = analysis::Question { generations: MAX_LIFESPAN, wants_census: false };
    let findings = analysis::study(&pattern_of(start), question, Memory::default(), &Progress::default());
    findings.map_or(MAX_LIFESPAN, |findings| findings.generation as u64)
}
