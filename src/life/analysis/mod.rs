//! Finding out what a pattern is and what it leaves, by running it.
//!
//! ```
//! use ninefold::life::{Pattern, analysis::PatternKind};
//!
//! let glider = "bo$2bo$3o!".parse::<Pattern>()?.identify()?;
//! assert_eq!((glider.kind, glider.apgcode.as_deref()), (PatternKind::Spaceship, Some("xq4_153")));
//! assert_eq!(glider.to_string(), "A spaceship of period 4, moving south-east at c/4.");
//!
//! let census = "3o$bo!".parse::<Pattern>()?.census()?;
//! assert_eq!((census.generation, census.to_string().as_str()), (9, "four blinkers"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # How it works
//!
//! What a pattern does in the end is undecidable, so this module looks for a few common endings, and
//! otherwise answers [`Unknown`]. The idea is to watch something cheap, the population, for a hint, and only
//! then to pay for a check on the cells. `survey` runs the pattern one generation at a time and watches for
//! three signs:
//!
//! | Sign | Check | Answer |
//! |---|---|---|
//! | A saved generation is back | None is needed | Periodic, perhaps after a start |
//! | The population repeats | `separate`, then `collisions` | It has settled into objects |
//! | The population grows evenly | `growth` | A gun or a puffer |
//!
//! 1. Generations are saved at powers of two, and each new one is compared with them, allowing for a
//!    translation (*Brent's cycle detection*, in `recurrence`). This finds still lifes, oscillators and
//!    spaceships.
//! 2. A pattern that has emitted a glider never repeats as a whole, but its population does. `separate`
//!    splits the cells into groups that do not interact (*union-find* over cause and effect), and runs each
//!    group alone to find its period. `collisions` then shows that no two groups will ever meet (*sweep and
//!    prune* over their paths).
//! 3. If the population gains the same amount in every period, `growth` looks for the *engine*: a part that
//!    repeats while everything that differs recedes from it.
//! 4. `conclude` goes back to find the first generation from which the answer holds. `naming` gives each
//!    object its *apgcode*, the canonical name that apgsearch and Catagolue use, and `census` counts them.
//!
//! For a very wide pattern, `leaps` also tries periods that are powers of two, with HashLife. These steps are
//! for two-state and Generations rules with at most eight neighbours. History and Super rules are reduced to
//! two states, and other rules get only cycle detection, in `cycle`.
//!
//! # Invariants
//!
//! - A *time* counts generations from the start of the study. Only a result is converted to a generation
//!   number.
//! - Populations only suggest an answer, and cells confirm it. A cycle and a census are exact. A gun or a
//!   puffer is inferred from a long trial, which is evidence but not proof.
//! - Work is limited by counting generations and cells, so that an answer does not depend on the machine's
//!   speed. The exceptions are `leaps`, and a deadline that the caller sets.
//!
//! # A worked example
//!
//! The R-pentomino never repeats as a whole, because six gliders fly away from it. From generation 1,103 its
//! population stays at 116. The populations are reviewed each time that the run has grown by a quarter, and a
//! review some time later finds them periodic. `separate` splits the cells into 25 groups, each of which
//! repeats alone within four generations, and `collisions` finds that the gliders' paths are clear.
//! `conclude` then runs the objects backwards along their courses, and finds that they first match the
//! pattern at generation 1,103. The census is 8 blocks, 6 gliders, 4 blinkers, 4 beehives, a boat, a ship and
//! a loaf.

mod census;
mod collisions;
mod conclude;
mod cycle;
mod fate;
mod growth;
pub mod hunt;
mod leaps;
mod naming;
mod object;
mod pick;
mod populations;
mod recurrence;
mod run;
mod separate;
mod squares;
mod state_cell;
mod statistics;
mod survey;
#[cfg(test)]
mod tests;
mod words;

use serde::{Deserialize, Serialize};

pub(crate) use self::pick::apgcode_of;
#[cfg(any(feature = "gui", feature = "viewer", test))]
pub(crate) use self::pick::motion_of;
#[cfg(any(feature = "gui", test))]
pub(crate) use self::pick::object_at;
#[cfg(feature = "gui")]
pub(crate) use self::pick::{has_objects, search_motion};
pub use self::{
    census::{Census, Tally},
    fate::{Fate, FateReason},
    populations::GrowthRate,
    statistics::{CellsOfPeriod, Statistics},
};
#[cfg(any(feature = "gui", test))]
pub(crate) use super::format::apgcode::readable as readable_apgcode;
pub use super::motion::{Motion, PatternKind};
use super::{LimitError, Limits, Pattern, motion::least_common_multiple};
use crate::wording::grouped;

/// How many generations [`Pattern::identify`] and [`Pattern::census`] run before they give up.
pub const DEFAULT_GENERATIONS: u64 = 100_000;

/// The most generations that it is wise to ask for, since a study records the population of each.
pub const MAX_GENERATIONS: u64 = 100_000_000;
/// A study gives up at this population. It is an estimate, which bounds the time of a step and of a snapshot.
const MAX_CELLS: u128 = 5_000_000;
/// A study gives up when the sum of its populations passes this times its limit on generations, so that a
/// large pattern is run for fewer generations. It is an estimate, which trades waiting against answers.
const CELLS_PER_GENERATION: u128 = 100_000;

/// # Analysis
impl Pattern {
    /// Runs the pattern to find out what it is, or becomes. The [`analysis`](self) module has an example.
    ///
    /// # Errors
    ///
    /// Fails if nothing is recognised within [`DEFAULT_GENERATIONS`], or if the pattern grows too large.
    pub fn identify(&self) -> Result<Findings, Unknown> {
        self.identify_within(DEFAULT_GENERATIONS, &Limits::new())
    }

    /// Identifies the pattern as [`Self::identify`] does, giving up after `generations`.
    ///
    /// # Errors
    ///
    /// Also fails at any of the `limits`.
    pub fn identify_within(&self, generations: u64, limits: &Limits) -> Result<Findings, Unknown> {
        survey::answer(self, Question { generations, wants_census: false }, limits)
    }

    /// Runs the pattern until it has settled, and counts the objects that are left.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::identify`] does, if the pattern grows for ever or cannot be taken apart, or if its
    /// rule is not a two-state or Generations rule with at most eight neighbours.
    pub fn census(&self) -> Result<Census, Unknown> {
        self.census_within(DEFAULT_GENERATIONS, &Limits::new())
    }

    /// Takes a census as [`Self::census`] does, giving up after `generations`.
    ///
    /// # Errors
    ///
    /// Also fails at any of the `limits`.
    pub fn census_within(&self, generations: u64, limits: &Limits) -> Result<Census, Unknown> {
        let findings = survey::answer(self, Question { generations, wants_census: true }, limits)?;
        Ok(Census { generation: findings.generation, objects: findings.census? })
    }

    /// Returns the canonical apgcode of a still life, oscillator or spaceship, such as `xq4_153` for any
    /// glider. To go the other way, parse the code as a pattern. Under a Generations rule, put a slash and
    /// the rule after it, as in `xq1_03_3/g3b2s`.
    ///
    /// This is a quick test, for a pattern that repeats from its first generation and has at most 2,000
    /// cells. It tries periods up to 4,000, or fewer for over 300 cells. [`Self::identify`] goes further.
    pub fn apgcode(&self) -> Option<String> {
        apgcode_of(self)
    }
}

/// Answers `question` with a thread for each core and no deadline.
#[cfg(any(feature = "gui", test))]
pub(crate) fn study(
    pattern: &Pattern,
    question: Question,
    memory: super::limit::Memory,
    progress: &crate::Progress,
) -> Result<Findings, Unknown> {
    survey::answer(pattern, question, &Limits { memory, ..Limits::new().with_progress(progress) })
}

/// What a study is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    /// How many generations to run before giving up.
    pub generations: u64,
    pub wants_census: bool,
}

/// What [`Pattern::identify`] found. It is displayed as one sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Findings {
    /// What the pattern is, or becomes.
    pub kind: PatternKind,
    /// The first generation from which it is that.
    pub generation: u128,
    /// Its period and displacement, unless it dies or settles into several objects.
    pub motion: Option<Motion>,
    /// The apgcode of a still life, oscillator or spaceship. It begins `ov_` if the object is too large to
    /// spell.
    pub apgcode: Option<String>,
    /// Its common name, if it is one of the classic patterns that come with the crate.
    pub name: Option<String>,
    /// The statistics of a still life, oscillator or spaceship that is not too large.
    pub statistics: Option<Statistics>,
    /// The objects that are left, the commonest first. It may be an error just because it was not asked for.
    pub(crate) census: Result<Vec<Tally>, Unknown>,
    /// The generation at which the study began.
    start: u128,
    /// Whether the rule is hexagonal, which changes the words for a motion.
    #[serde(default)]
    is_hexagonal: bool,
}

impl Findings {
    /// Creates findings whose `generation` is still a time, counted from the start of the study.
    fn new(
        kind: PatternKind,
        time: u64,
        motion: Option<Motion>,
        census: Result<Vec<Tally>, Unknown>,
    ) -> Self {
        let generation = time.into();
        Self {
            kind,
            generation,
            motion,
            apgcode: None,
            name: None,
            statistics: None,
            census,
            start: 0,
            is_hexagonal: false,
        }
    }
}

/// Why a pattern could not be identified, or its census taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Unknown {
    /// Nothing was recognised within this many generations, which was the limit.
    #[error("{}nothing was recognised within the limit of {} generations", .1.preface(), grouped(.0))]
    Generations(u64, GrowthRate),
    /// The pattern is so large that it was run for only this many generations, and nothing was recognised.
    #[error("{}nothing was recognised within the {} generations that a pattern this large is run for", .1.preface(), grouped(.0))]
    Work(u64, GrowthRate),
    /// The population passed five million cells.
    #[error("{}the population passes the limit of {} cells", .0.preface(), grouped(MAX_CELLS))]
    Population(GrowthRate),
    /// The pattern is a gun or a puffer, so it has no census.
    #[error("it grows for ever, so it never settles")]
    Grows,
    /// The pattern repeats, but could not be split into objects for a census.
    #[error("it repeats, but could not be taken apart into objects")]
    Inseparable,
    /// The pattern's rule is not one under which a census can be taken.
    #[error(
        "a census is only for two-state and Generations rules with at most eight neighbours, whose marks kill no cells"
    )]
    NoCensus,
    /// The pattern reached the limit on memory or coordinates.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The deadline in the [`Limits`] has passed.
    #[error("the deadline has passed")]
    Deadline,
    /// The [`Progress`](crate::Progress) in the [`Limits`] was cancelled.
    #[error("it was cancelled")]
    Cancelled,
}
