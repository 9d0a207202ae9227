//! Writes a stored file in the background, a short while after it changes (write-behind).
//!
//! The pending write is held outside the ECS. When a page is hidden, on Cmd+Q, and when Windows shuts down,
//! the program gets a moment to save, but no frame in which to run systems.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::runtime::{
        Notices,
        job::{Job, Jobs, lock},
        pace::FramePacer,
    },
    wording,
};

/// A function that writes the file. Its error is a sentence for the player.
type WriteFn = Box<dyn Fn() -> Result<(), String> + Send>;

#[derive(Default)]
pub(super) struct PendingWrite {
    write: Mutex<Option<WriteFn>>,
    /// Held while writing, so that an earlier write cannot finish after a later one.
    in_progress: Mutex<()>,
}

impl PendingWrite {
    /// Makes the pending write, if any. A write that fails stays pending, to be tried again on exit.
    pub fn flush(&self) -> Result<(), String> {
        let _guard = lock(&self.in_progress);
        let Some(write) = lock(&self.write).take() else { return Ok(()) };
        write().inspect_err(|_| _ = lock(&self.write).get_or_insert(write))
    }
}

/// The resources that [`DeferredWriter::write_if_due`] needs.
#[derive(SystemParam)]
pub struct WriteContext<'w> {
    pub time: Res<'w, Time<Real>>,
    pub pace: ResMut<'w, FramePacer>,
    notices: ResMut<'w, Notices>,
    jobs: Res<'w, Jobs>,
}

/// Holds at most one pending write, and starts it when it is due. Get one from `Storage::writer`.
#[derive(Default)]
pub struct DeferredWriter {
    pub(super) pending: Arc<PendingWrite>,
    due: Option<Duration>,
    job: Option<Job<Result<(), String>>>,
    has_failed: bool,
}

impl DeferredWriter {
    /// Replaces the pending write. It starts at the time `due`, or sooner if the write that it replaces was
    /// due sooner. With no due time it waits until the program exits.
    pub fn defer(&mut self, due: Option<Duration>, write: impl Fn() -> Result<(), String> + Send + 'static) {
        *lock(&self.pending.write) = Some(Box::new(write));
        self.due = self.due.into_iter().chain(due).min();
    }

    /// Starts the pending write if it is due. Call this on every frame. Only the first of several
    /// consecutive failures is reported.
    pub fn write_if_due(&mut self, WriteContext { time, pace, notices, jobs }: &mut WriteContext) {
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

    /// Makes the pending write now, and blocks until it is done.
    pub fn finish(&mut self) {
        self.pending.flush().unwrap_or_else(wording::warn);
        *lock(&self.pending.write) = None;
    }
}

/// Cmd+Q runs no more systems, but Bevy still drops its resources, so this is the last chance to write.
impl Drop for DeferredWriter {
    fn drop(&mut self) {
        self.finish();
    }
}
