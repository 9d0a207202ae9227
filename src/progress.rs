//! How slow work on one thread is watched, and called off, from another.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The units are the worker's own.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn set(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn add(&self, more: u64) {
        self.done.fetch_add(more, Relaxed);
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
}
