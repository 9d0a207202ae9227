//! How long a search may go on.

use std::{sync::Arc, time::Duration};

use crate::{platform::Instant, progress::Progress};

/// A deadline that can also be cut short from another thread, by cancelling its [`Progress`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    progress: Arc<Progress>,
}

/// A search ran out of its [`Budget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

impl Budget {
    pub fn of(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..Self::default() }
    }

    pub fn until_cancelled(progress: Arc<Progress>) -> Self {
        Self { deadline: None, progress }
    }

    /// Ends only when this budget is cancelled.
    pub fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// Ends after `time`, or with this budget if that is sooner.
    pub fn at_most(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.into_iter().chain(Self::of(time).deadline).min(), ..self.clone() }
    }

    /// The first half of the time that is left.
    pub fn half(&self) -> Self {
        let left = self
            .deadline
            .map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()) / 2);
        self.at_most(left)
    }

    pub fn check(&self) -> Result<(), Spent> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.progress.is_cancelled() { Err(Spent) } else { Ok(()) }
    }
}
