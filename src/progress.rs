//! How slow work is watched and called off.
//!
//! Work that can be done in slices is an `async` function that yields now and then. Whoever runs it may
//! draw a frame between two slices, or cancel it by not going on.

use std::{
    io,
    pin::pin,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

pub use futures_lite::future::yield_now;
use futures_lite::future::{block_on, poll_once};

/// Does all of `work` now, with nobody watching.
pub fn unwatched<T>(work: impl AsyncFnOnce(&Progress) -> T) -> T {
    block_on(work(&Progress::default()))
}

/// The units are the worker's own.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
    report: Option<fn(f32)>,
}

impl Progress {
    /// For a watcher that shares no memory with the work. `report` is given each new share.
    #[allow(dead_code, reason = "only a browser has such a watcher")]
    pub fn reporting_to(report: fn(f32)) -> Self {
        Self { report: Some(report), ..Self::default() }
    }

    pub fn set(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        self.report.inspect(|report| report(self.share()));
    }

    pub fn add(&self, more: u64) {
        self.done.fetch_add(more, Relaxed);
        self.report.inspect(|report| report(self.share()));
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// For work on files, whose error this then is.
    pub fn check(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(io::Error::other("it was cancelled")) } else { Ok(()) }
    }

    /// Does all of `work` now, unless it is cancelled first.
    pub fn finish<T>(&self, work: impl Future<Output = T>) -> io::Result<T> {
        let mut work = pin!(work);
        loop {
            self.check()?;
            if let Some(result) = block_on(poll_once(&mut work)) {
                return Ok(result);
            }
        }
    }
}
