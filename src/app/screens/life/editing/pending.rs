//! An edit that takes as long as the pattern is large. It is a job, and a change is open until it is over.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{in_hand::InHand, pointer::Pointer};
use crate::{
    app::{
        feedback::cue::Cue,
        runtime::{
            Notices,
            job::{Job, Jobs},
        },
        screens::life::{
            document::{Document, Edit},
            view::Following,
        },
    },
    life::{LimitError, cell_set::CellSet},
    progress::Progress,
};

pub(super) type Outcome = Result<(), LimitError>;

#[derive(Resource, Default)]
pub struct PendingEdit(Option<Job<Result<Edited, LimitError>>>);

impl PendingEdit {
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(Job::is_cancelled)
    }
}

#[derive(Default)]
pub(super) struct Edited {
    /// All that are to be alive, if they have changed.
    pub cells: Option<CellSet>,
    pub in_hand: InHand,
    pub edit: Edit,
}

/// All that the tools work on.
#[derive(SystemParam)]
pub(super) struct Editing<'w> {
    pub cues: MessageWriter<'w, Cue>,
    pub document: Document<'w>,
    pub in_hand: ResMut<'w, InHand>,
    pub pointer: ResMut<'w, Pointer>,
    pub pending: ResMut<'w, PendingEdit>,
    pub following: ResMut<'w, Following>,
    pub notices: ResMut<'w, Notices>,
    pub jobs: Res<'w, Jobs>,
}

impl Editing<'_> {
    /// What is in hand stays as it is meanwhile, and if the job is cancelled.
    pub fn start(
        &mut self,
        doing: &str,
        work: impl AsyncFnOnce(&Progress) -> Result<Edited, LimitError> + Send + 'static,
    ) -> Outcome {
        self.document.begin_change();
        let job = self.jobs.start(async move |progress| work(progress).await);
        self.jobs.show_if_slow(&job, doing);
        self.pending.0 = Some(job);
        self.collect()
    }

    /// Makes the pending edit if it is ready.
    pub fn collect(&mut self) -> Outcome {
        if !self.pending.0.as_ref().is_some_and(Job::is_over_or_cancelled) {
            return Ok(());
        }
        let Some(Edited { cells, in_hand, edit }) = Job::collect(&mut self.pending.0).transpose()? else {
            self.document.cancel_change();
            if self.in_hand.is_dragging() {
                *self.in_hand = InHand::Nothing;
            }
            return Ok(());
        };
        if let Some(cells) = cells {
            self.notices.explain(&self.document.set_cells(cells)?);
        }
        if !in_hand.is_dragging() {
            self.document.end_change(edit);
        }
        *self.in_hand = in_hand;
        Ok(())
    }

    /// Blocks until any pending edit is made.
    pub fn finish(&mut self) -> Outcome {
        while let Some(job) = &self.pending.0 {
            job.wait_for(Duration::from_secs(1));
            self.collect()?;
        }
        Ok(())
    }

    /// Takes back a drag or a pending edit, and drops what is in hand.
    pub fn let_go(&mut self) {
        (self.pending.0, *self.in_hand) = (None, InHand::Nothing);
        self.document.cancel_change();
    }
}
