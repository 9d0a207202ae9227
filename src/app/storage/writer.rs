//! Writing one stored file in the background, one write at a time.

use crate::app::{
    job::{Job, Jobs},
    ui::Notices,
};

#[derive(Default)]
pub struct Writer {
    job: Option<Job<Result<(), String>>>,
    has_failed: bool,
}

impl Writer {
    /// Tells whether another write can start. A run of failures is reported once.
    pub fn is_free(&mut self, notices: &mut Notices) -> bool {
        if let Some(result) = Job::collect(&mut self.job)
            && let (false, Err(message)) = (std::mem::replace(&mut self.has_failed, result.is_err()), result)
        {
            notices.warn(&message);
        }
        self.job.is_none()
    }

    /// The error is a sentence.
    pub fn start(&mut self, jobs: &Jobs, write: impl FnOnce() -> Result<(), String> + Send + 'static) {
        self.job = Some(jobs.start(async move |_| write()));
    }

    /// Waits for any write, and tells whether the last one worked.
    pub fn finish(&mut self) -> bool {
        self.job.take().and_then(Job::wait).map_or(!self.has_failed, |result| result.is_ok())
    }
}
