//! Writing one stored file a while after it changes, in the background.
//!
//! The write that is waiting is held outside the ECS. A page that is hidden, Cmd+Q and Windows shutting down
//! all give the program a moment to save, but no frame to do it in.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::runtime::{
        Notices,
        job::{Job, Jobs, lock},
        pace::Pace,
    },
    wording,
};

/// The error is a sentence.
type Write = Box<dyn Fn() -> Result<(), String> + Send>;

#[derive(Default)]
pub(super) struct Pending {
    write: Mutex<Option<Write>>,
    /// Held while writing, so that an earlier write cannot land after a later one.
    turn: Mutex<()>,
}

impl Pending {
    /// A write that fails is kept, to be tried again at the end.
    pub fn flush(&self) -> Result<(), String> {
        let _turn = lock(&self.turn);
        let Some(write) = lock(&self.write).take() else { return Ok(()) };
        write().inspect_err(|_| _ = lock(&self.write).get_or_insert(write))
    }
}

#[derive(SystemParam)]
pub struct Writing<'w> {
    pub time: Res<'w, Time<Real>>,
    pub pace: ResMut<'w, Pace>,
    notices: ResMut<'w, Notices>,
    jobs: Res<'w, Jobs>,
}

#[derive(Default)]
pub struct Writer {
    pub(super) pending: Arc<Pending>,
    due: Option<Duration>,
    job: Option<Job<Result<(), String>>>,
    has_failed: bool,
}

impl Writer {
    /// Takes the place of any write that is waiting. It is made by the time that is `due`, or else at the end.
    pub fn defer(&mut self, due: Option<Duration>, write: impl Fn() -> Result<(), String> + Send + 'static) {
        *lock(&self.pending.write) = Some(Box::new(write));
        self.due = self.due.into_iter().chain(due).min();
    }

    /// To be called on every frame. A run of failures is reported once.
    pub fn write_if_due(&mut self, Writing { time, pace, notices, jobs }: &mut Writing) {
        if let Some(result) = Job::collect(&mut self.job)
            && let (false, Err(message)) = (std::mem::replace(&mut self.has_failed, result.is_err()), result)
        {
            notices.warn(&message);
        }
        if self.due.take_if(|due| time.elapsed() >= *due && self.job.is_none()).is_some() {
            let pending = Arc::clone(&self.pending);
            self.job = Some(jobs.start(async move |_| pending.flush()));
        } else if self.due.is_some() {
            pace.request_slow_frames();
        }
    }

    /// Blocks until all is written.
    pub fn finish(&mut self) {
        self.pending.flush().unwrap_or_else(wording::warn);
        *lock(&self.pending.write) = None;
    }
}

/// Cmd+Q runs no more systems, but Bevy does drop its resources.
impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
    }
}
