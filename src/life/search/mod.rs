//! Searching for a pattern that has some property: a predecessor of another, or the rest of a still life or an
//! oscillator.
//!
//! ```
//! use ninefold::life::{Limits, Pattern, search::{Search, Verdict}};
//!
//! let block: Pattern = "2o$2o!".parse()?;
//! let mut search = Search::predecessor(&block, 1, 2)?;
//! assert_eq!(search.find(&Limits::new())?, Verdict::Found);
//! search.minimise(&Limits::new())?;
//! let best = search.best().unwrap();
//! assert_eq!((best.population(), best.after(1)?), (3, block));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # How it works
//!
//! Both questions ask for the cells in an *area*, given those around it and a goal some generations later. That is
//! put as a Boolean formula (`problem`, with the rule's clauses from `encoding`), and given to a SAT solver
//! (`formula`). The solver finds an answer or proves that there is none, and each answer is checked by running it.
//!
//! Asking the solver for fewer cells in the whole area is slow unless that is small. An answer tends to fill its area,
//! so [`Search::minimise`] first asks for any answer in smaller and smaller areas. Then it keeps the best, frees only a
//! small window of it, and asks for fewer cells there (*large neighbourhood search*).
//! The windows grow when they stop helping. If one that covers the whole area has no better answer, the best is
//! proved to have the fewest cells.
//!
//! The app also has two exhaustive searches: `collisions` and `eaters`.

#[cfg(any(feature = "gui", test))]
pub(crate) mod collisions;
#[cfg(any(feature = "gui", test))]
pub(crate) mod eaters;
mod encoding;
mod formula;
#[cfg(any(feature = "gui", test))]
pub(crate) mod lettering;
mod problem;
#[cfg(test)]
mod tests;

use std::mem;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use self::{
    encoding::RuleClauses,
    problem::{Answer, Goal, Problem},
};
use super::{Bounds, Cell, LimitError, Limits, Pattern, Rule, format::as_text};
use crate::wording::grouped;

/// The side of the first windows, and how much it grows at a time.
const FIRST_WINDOW: u64 = 6;
const WINDOW_GROWTH: u64 = 2;
/// The solver's steps for one of the first windows. Each larger size gets half as many again. These are estimates,
/// which trade the windows that are tried against those that are finished.
const FIRST_EFFORT: f64 = 3000.0;
/// The solver's steps for each smaller area, which come to a second or two for a word.
const SHRINKING_EFFORT: u64 = 300_000;

/// A search, with the best that it has found. [`Self::minimise`] goes on from where it was stopped, but
/// [`Self::find`] starts afresh.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    problem: Problem,
    best: Option<Best>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Best {
    #[serde(with = "as_text")]
    pattern: Pattern,
    is_fewest: bool,
    has_tried_smaller_areas: bool,
    /// How many windows have been tried, in all and since the last that helped or the last growth.
    windows: u64,
    failures: u64,
    /// How many times the windows have grown.
    growths: u32,
}

/// What a search has established.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// There is an answer, which is [`Search::best`].
    Found,
    /// It is proved that the area holds no answer.
    Impossible,
    /// The deadline passed, or the search was cancelled, before either was known.
    OutOfTime,
}

/// Why a search cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SearchError {
    /// The rule is not one that can be searched.
    #[error("a search needs a two-state rule with at most eight neighbours and no B0, on the endless plane")]
    Rule,
    /// There are no cells to start from.
    #[error("there are no live cells to start from")]
    Empty,
    /// The number of generations is 0, or over [`Search::MAX_GENERATIONS`].
    #[error("a search spans from 1 to {} generations", Search::MAX_GENERATIONS)]
    Generations,
    /// There would be more than [`Search::MAX_UNKNOWNS`] cells to decide.
    #[error(
        "the area is too large: a search decides at most {} cells, over all its generations",
        grouped(Search::MAX_UNKNOWNS)
    )]
    TooLarge,
    /// The solver's answer was wrong when it was run. That would be a fault in this crate.
    #[error("the answer that was found did not hold when it was run")]
    Unconfirmed,
    /// The limit on memory or on coordinates was reached.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl Search {
    /// The most generations to go back, and the longest period.
    pub const MAX_GENERATIONS: u32 = 8;
    /// The most cells that a search decides, counting each once in each generation.
    pub const MAX_UNKNOWNS: u64 = 40_000;

    pub(crate) fn suits(rule: Rule) -> bool {
        rule.family.is_binary() && !rule.table().has_b0() && !rule.is_bounded()
    }

    /// Prepares a search for a pattern that becomes exactly `target`, in place, after `generations`. It must lie
    /// within the bounds of `target` grown by `margin`.
    ///
    /// # Errors
    ///
    /// Fails if the rule is unsuitable, if `target` is empty, or if the search would be too large.
    pub fn predecessor(target: &Pattern, generations: u32, margin: u32) -> Result<Self, SearchError> {
        let target = target.unmarked().with_notes_of(&Pattern::default()).with_generation(0);
        let area = target.bounds().ok_or(SearchError::Empty)?.grown(margin.into());
        let problem = Problem::new(Pattern::new(target.rule), area, generations, Goal::Becomes(target))?;
        Ok(Self { problem, best: None })
    }

    /// Prepares a search for cells to add within `area`, which make the live cells of `pattern` there part of a
    /// still life if `period` is 1, and otherwise of an oscillator of exactly that period. Live cells outside the area
    /// count if they are joined to it, and the rest of `pattern` is ignored.
    ///
    /// # Errors
    ///
    /// Fails if the rule is unsuitable, if no live cell is in or beside `area`, or if the search would be too large.
    pub fn completion(pattern: &Pattern, area: Bounds, period: u32) -> Result<Self, SearchError> {
        let area = area.within_limit().ok_or(SearchError::Empty)?;
        let mut problem = Problem::new(Pattern::new(pattern.unmarked().rule), area, period, Goal::Repeats)?;
        problem.given = joined_to(pattern, area).ok_or(SearchError::TooLarge)?;
        if problem.given.is_empty() { Err(SearchError::Empty) } else { Ok(Self { problem, best: None }) }
    }

    /// Looks for any answer, unless there is one already.
    ///
    /// # Errors
    ///
    /// Fails at the memory limit. The deadline and cancellation give [`Verdict::OutOfTime`].
    pub fn find(&mut self, limits: &Limits) -> Result<Verdict, SearchError> {
        if self.best.is_none() {
            let Problem { given, area, .. } = &self.problem;
            let clauses = RuleClauses::of(given.rule.table());
            let pattern = match self.problem.solve(&clauses, given, *area, None, None, limits)? {
                Answer::Found(pattern) => pattern,
                Answer::Impossible => return Ok(Verdict::Impossible),
                Answer::Unknown => return Ok(Verdict::OutOfTime),
            };
            self.best = Some(Best { pattern, ..Best::default() });
        }
        Ok(Verdict::Found)
    }

    /// Looks for answers with fewer cells than the best, until that [has the fewest](Self::has_fewest), the deadline
    /// passes or the search is cancelled. For all but small areas, only the last two are likely.
    ///
    /// # Errors
    ///
    /// Fails at the memory limit, and then keeps the best so far.
    pub fn minimise(&mut self, limits: &Limits) -> Result<(), SearchError> {
        let (Some(best), problem) = (&mut self.best, &self.problem) else { return Ok(()) };
        let (clauses, stop) = (RuleClauses::of(problem.given.rule.table()), limits.stop_signal());
        if !mem::replace(&mut best.has_tried_smaller_areas, true) {
            best.try_smaller_areas(problem, &clauses, limits)?;
        }
        while !best.is_fewest && !stop.is_cancelled() {
            let added = best.pattern.difference(&problem.given)?;
            let Some(window) = best.next_window(&added, problem.area) else { break };
            let kept = best.pattern.difference(&added.cropped(window)?)?;
            let fewer = (best.pattern.population() - kept.population() - 1) as usize;
            let effort = (FIRST_EFFORT * 1.5_f64.powi(best.growths as i32)) as u64;
            match problem.solve(&clauses, &kept, window, Some(fewer), Some(effort), limits)? {
                Answer::Found(pattern) => (best.pattern, best.failures) = (pattern, 0),
                Answer::Impossible if window == problem.area => best.is_fewest = true,
                Answer::Impossible | Answer::Unknown => best.failures += 1,
            }
            // By then, about each part of the pattern has been in a window twice.
            let coverings = 2 * problem.area.width * problem.area.height / (window.width * window.height);
            if best.failures >= coverings.min(2 * added.population() as u64) {
                (best.growths, best.failures) = (best.growths + 1, 0);
            }
        }
        Ok(())
    }

    /// Returns the answer with the fewest cells so far. That of a completion includes the cells that were given.
    pub fn best(&self) -> Option<&Pattern> {
        self.best.as_ref().map(|best| &best.pattern)
    }

    /// Returns whether it is proved that no answer in the area has fewer cells than the best.
    pub fn has_fewest(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.is_fewest)
    }
}

impl Best {
    /// Takes one cell off each side of the area, for as long as an answer is found there.
    fn try_smaller_areas(
        &mut self,
        problem: &Problem,
        clauses: &RuleClauses,
        limits: &Limits,
    ) -> Result<(), SearchError> {
        let mut area = problem.area;
        while area.width.min(area.height) > 2 {
            area = area.grown(-1);
            let answer =
                problem.solve(clauses, &problem.given, area, None, Some(SHRINKING_EFFORT), limits)?;
            let Answer::Found(pattern) = answer else { break };
            if pattern.population() < self.pattern.population() {
                self.pattern = pattern;
            }
        }
        Ok(())
    }

    /// Returns a window within `area` around one of the `added` cells. With none of those, it notes that there
    /// cannot be fewer.
    fn next_window(&mut self, added: &Pattern, area: Bounds) -> Option<Bounds> {
        self.windows += 1;
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(self.windows);
        let mut cells: Vec<_> = added.cells().collect();
        cells.sort_unstable();
        self.is_fewest = cells.is_empty();
        let (cell, side) =
            (cells.into_iter().choose(rng)?, FIRST_WINDOW + WINDOW_GROWTH * u64::from(self.growths));
        let mut span = |at: i64, first: i64, length: u64| {
            let side = side.min(length);
            ((at - rng.random_range(0..side as i64)).clamp(first, first + (length - side) as i64), side)
        };
        let ((x, width), (y, height)) = (span(cell.x, area.x, area.width), span(cell.y, area.y, area.height));
        Some(Bounds { x, y, width, height })
    }
}

/// Returns the live cells that are in `area`, or joined to it by cells that share a neighbour, unless they are too
/// many.
fn joined_to(pattern: &Pattern, area: Bounds) -> Option<Pattern> {
    const REACH: i64 = 2;
    let near = pattern.cropped(area.grown(REACH)).ok()?;
    let most = Search::MAX_UNKNOWNS as usize;
    let joined: Vec<_> = Cell::connected(near.cells().collect(), REACH, |cell| pattern.contains(cell))
        .take(most + 1)
        .collect();
    (joined.len() <= most).then_some(())?;
    Some(Pattern { rule: pattern.unmarked().rule, ..Pattern::from_cells(joined).ok()? })
}
