//! Watching and cancelling slow work.
//!
//! Inside the crate, work that can be done in slices is an `async` function that yields now and then
//! (cooperative multitasking, with no runtime). The window can draw a frame between two slices, and cancels
//! the work by not polling it again. The public API runs the same functions to completion.

use std::{
    io,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

pub(crate) use futures_lite::future::yield_now;
use futures_lite::future::{block_on, poll_once};
use web_time::Instant;

/// Runs `work` to completion on this thread, with a [`Progress`] that nobody reads or cancels.
pub(crate) fn unwatched<T>(work: impl AsyncFnOnce(&Progress) -> T) -> T {
    block_on(work(&Progress::new()))
}

/// A handle for watching slow work and cancelling it from another thread (a cancellation token).
///
/// Clones share their state, so keep one and give another to the work.
///
/// ```
/// use ninefold::Progress;
/// use ninefold::life::{Limits, hunt::Recipe};
///
/// let progress = Progress::new();
/// let limits = Limits::new().with_progress(&progress);
/// let hunt = std::thread::spawn(move || Recipe::new("a seed").run(0..1_000_000_000, &limits));
/// progress.cancel();
/// assert!(hunt.join().unwrap()?.soups < 1_000_000_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress {
    shared: Arc<SharedState>,
    /// After this moment, this handle counts as cancelled. The handle that it was made from does not.
    deadline: Option<Instant>,
    /// Called with each new share, for a watcher that shares no memory with the work.
    report: Option<fn(f32)>,
}

#[derive(Debug, Default)]
struct SharedState {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Creates a handle with no work done, which has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the fraction of the latest piece of work that is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        (self.shared.done.load(Relaxed) as f32 / self.shared.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Asks the work to stop soon. This cannot be undone, so later work needs a new handle.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    /// Returns whether the work has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Relaxed) || self.is_overdue()
    }

    /// Creates a handle for a web worker, which posts each new share to its page by calling `report`.
    #[cfg(all(feature = "gui", target_family = "wasm"))]
    pub(crate) fn reporting_to(report: fn(f32)) -> Self {
        Self { report: Some(report), ..Self::default() }
    }

    /// Returns a clone that also counts as cancelled after `deadline`, so that work needs only one check.
    pub(crate) fn with_deadline(&self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self.clone() }
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Returns `time`, or the deadline if that is sooner.
    pub(crate) fn clamp_to_deadline(&self, time: Instant) -> Instant {
        self.deadline.map_or(time, |deadline| deadline.min(time))
    }

    /// Records that `done` of `total` units are finished. The work chooses the unit.
    pub(crate) fn set(&self, done: u64, total: u64) {
        self.shared.done.store(done, Relaxed);
        self.shared.total.store(total, Relaxed);
        self.report.inspect(|report| report(self.share()));
    }

    pub(crate) fn add(&self, units: u64) {
        self.shared.done.fetch_add(units, Relaxed);
        self.report.inspect(|report| report(self.share()));
    }

    /// Turns cancellation into an I/O error, for work on files.
    pub(crate) fn check(&self) -> io::Result<()> {
        if !self.is_cancelled() {
            return Ok(());
        }
        Err(io::Error::other(if self.is_overdue() { "the deadline has passed" } else { "it was cancelled" }))
    }

    /// Runs `work` to completion on this thread, checking for cancellation each time that it yields.
    pub(crate) fn finish<T>(&self, work: impl Future<Output = T>) -> io::Result<T> {
        let mut work = pin!(work);
        loop {
            self.check()?;
            if let Some(result) = block_on(poll_once(&mut work)) {
                return Ok(result);
            }
        }
    }
}
