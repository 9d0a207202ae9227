//! The time limit and cancellation of a search.

use std::{sync::Arc, time::Duration};

use crate::{platform::Instant, progress::Progress};

/// How long a search may run: an optional deadline, and a flag that cancels it.
///
/// The default budget is unlimited. Clones share the flag, so one thread can cancel another's search. A
/// search that runs out returns the best answer that it has, or an error if only a proof would do.
///
/// ```
/// use std::time::Duration;
///
/// use ninefold::tictactoe::{Budget, Position, Rules, analyse};
///
/// let budget = Budget::of(Duration::from_secs(60));
/// let handle = budget.clone();
/// std::thread::spawn(move || handle.cancel());
/// assert!(!analyse(&Position::new(Rules::ULTIMATE), &budget).is_empty());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    deadline: Option<Instant>,
    progress: Arc<Progress>,
}

/// The error with which a search unwinds when its [`Budget`] expires or is cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfBudget;

impl Budget {
    /// Returns a budget that expires `time` from now.
    pub fn of(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..Self::default() }
    }

    /// Returns a budget with no deadline, which ends when a background job's `progress` is cancelled.
    #[cfg(feature = "gui")]
    pub(crate) fn until_cancelled(progress: Arc<Progress>) -> Self {
        Self { deadline: None, progress }
    }

    /// Stops every search that uses this budget, a clone of it, or a budget derived from it.
    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// Returns a budget that ends only when this one is cancelled.
    pub(super) fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// Returns a budget that ends `time` from now, or with this one if that is sooner.
    #[must_use]
    pub fn at_most(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.into_iter().chain(Self::of(time).deadline).min(), ..self.clone() }
    }

    /// Returns a budget for the first half of the time that is left.
    #[must_use]
    pub fn half(&self) -> Self {
        self.share(2)
    }

    /// Returns a budget for the first of `parts` equal parts of the time that is left.
    pub(super) fn share(&self, parts: u32) -> Self {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        self.at_most(left.map_or(Duration::MAX, |left| left / parts))
    }

    pub(super) fn check(&self) -> Result<(), OutOfBudget> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.progress.is_cancelled() { Err(OutOfBudget) } else { Ok(()) }
    }
}
