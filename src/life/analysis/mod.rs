//! What a pattern is and what it leaves, found by running it.
//!
//! `survey` runs the pattern and watches for three signs. An exact return makes it periodic. A
//! population that repeats suggests that it has come apart into objects, which `separate` then
//! checks. A population that grows evenly suggests a gun or a puffer, which `growth` looks for.
//! For a very wide pattern, `leaps` also looks far beyond the limit. All of that is for two states and eight
//! neighbours, which History and Super are reduced to. For other rules there is only `cycle`.

mod census;
mod collisions;
mod conclude;
mod cycle;
mod fate;
mod growth;
pub(crate) mod hunt;
mod leaps;
mod naming;
mod object;
mod pick;
mod populations;
mod recurrence;
mod run;
mod separate;
mod squares;
mod statistics;
mod survey;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use self::{
    census::Tally,
    fate::{Fate, Verdict},
    pick::{apgcode_of, motion_of, object_at},
    populations::Pace,
    statistics::Statistics,
    survey::study,
};
pub(crate) use super::motion::{Kind, Motion};
use serde::{Deserialize, Serialize};

use super::{LimitError, motion::least_common_multiple};
use crate::wording::grouped;

/// How far a pattern is run, unless more is asked for.
pub(crate) const USUAL_GENERATIONS: u64 = 100_000;
const MAX_CELLS: u128 = 5_000_000;
/// For each generation that is allowed, this many cells may be run, which bounds the time taken.
const CELLS_PER_GENERATION: u128 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    /// How many to run before giving up.
    pub generations: u64,
    pub wants_census: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub kind: Kind,
    /// When it becomes that.
    pub generation: u128,
    pub motion: Option<Motion>,
    pub apgcode: Option<String>,
    pub name: Option<String>,
    /// Of what is periodic and not too large, unless it was a census that was asked for.
    pub statistics: Option<Statistics>,
    /// The commonest first.
    pub census: Result<Vec<Tally>, Unknown>,
}

impl Findings {
    fn new(kind: Kind, time: u64, motion: Option<Motion>, census: Result<Vec<Tally>, Unknown>) -> Self {
        Self { kind, generation: time.into(), motion, apgcode: None, name: None, statistics: None, census }
    }
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum Unknown {
    #[error("{}nothing was recognised within the limit of {} generations", .1.preface(), grouped(.0))]
    Generations(u64, Pace),
    #[error("{}nothing was recognised within the {} generations that a pattern this large is run for", .1.preface(), grouped(.0))]
    Work(u64, Pace),
    #[error("{}the population passes the limit of {} cells", .0.preface(), grouped(MAX_CELLS))]
    Population(Pace),
    #[error("it grows for ever, so it never settles")]
    Grows,
    #[error("it repeats, but could not be taken apart into objects")]
    Inseparable,
    #[error("a census is only for rules with two states and eight neighbours, whose marks kill no cells")]
    NoCensus,
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error("it was cancelled")]
    Cancelled,
}
