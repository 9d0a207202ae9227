//! Edits whose time grows with the pattern. Each runs as a job, and the document keeps a change open, which
//! holds time still, until the job is over.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{in_hand::InHand, pointer::CanvasPointer};
use crate::{
    app::{
        feedback::cue::Cue,
        runtime::{
            Notices,
            job::{Job, Jobs},
        },
        screens::life::{
            document::{AskLabel, Document, EditKind},
            view::Following,
        },
    },
    life::{LimitError, cell_set::CellSet},
    progress::Progress,
};

pub(super) type EditResult = Result<(), LimitError>;

/// The job of the edit in progress, if there is one.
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

/// The result of an edit's job.
#[derive(Default)]
pub(super) struct Edited {
    /// The new set of live cells, or `None` if they have not changed.
    pub cells: Option<CellSet>,
    pub in_hand: InHand,
    pub edit: EditKind,
    /// Why nothing was done, as a sentence for the player.
    pub refusal: Option<String>,
}

/// The resources that editing works on. Other files in this folder add its methods, by topic.
#[derive(SystemParam)]
pub(super) struct Editing<'w> {
    pub cues: MessageWriter<'w, Cue>,
    pub labels: MessageWriter<'w, AskLabel>,
    pub document: Document<'w>,
    pub in_hand: ResMut<'w, InHand>,
    pub pointer: ResMut<'w, CanvasPointer>,
    pub pending: ResMut<'w, PendingEdit>,
    pub following: ResMut<'w, Following>,
    pub notices: ResMut<'w, Notices>,
    pub jobs: Res<'w, Jobs>,
}

impl Editing<'_> {
    /// Runs `work` as a job, labelled `doing` if it is slow. What is in hand stays as it is until the job
    /// succeeds.
    pub fn start(
        &mut self,
        doing: &str,
        work: impl AsyncFnOnce(&Progress) -> Result<Edited, LimitError> + Send + 'static,
    ) -> EditResult {
        self.document.begin_change();
        let job = self.jobs.start(async move |progress| work(progress).await);
        self.jobs.show_if_slow(&job, doing);
        self.pending.0 = Some(job);
        self.collect()
    }

    /// Applies the pending edit if its job has finished.
    pub fn collect(&mut self) -> EditResult {
        if !self.pending.0.as_ref().is_some_and(Job::is_over_or_cancelled) {
            return Ok(());
        }
        let Some(Edited { cells, in_hand, edit, refusal }) = Job::collect(&mut self.pending.0).transpose()?
        else {
            self.document.cancel_change();
            if self.in_hand.is_dragging() {
                *self.in_hand = InHand::Nothing;
            }
            return Ok(());
        };
        if let Some(cells) = cells {
            self.notices.explain(&self.document.set_cells(cells)?);
        }
        if let Some(refusal) = refusal {
            self.notices.report(&refusal);
        }
        if !in_hand.is_dragging() {
            self.document.end_change(edit);
        }
        *self.in_hand = in_hand;
        Ok(())
    }

    /// Blocks until any pending edit has been applied.
    pub fn finish(&mut self) -> EditResult {
        while let Some(job) = &self.pending.0 {
            job.wait_for(Duration::from_secs(1));
            self.collect()?;
        }
        Ok(())
    }

    /// Cancels a drag or a pending edit, and drops what is in hand.
    pub fn let_go(&mut self) {
        (self.pending.0, *self.in_hand) = (None, InHand::Nothing);
        self.document.cancel_change();
    }
}
