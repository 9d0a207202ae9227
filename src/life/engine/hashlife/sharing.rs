//! How threads share a HashLife step: one that has many squares to compute offers half of them to any idle
//! thread.
//!
//! This is work sharing by lazy splitting. Nothing is handed back, since results go in the store. A thread
//! that waits for the half that it gave away counts as idle too, so the remaining work is split again. Two
//! threads may occasionally compute the same square, which is harmless.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

use crate::life::quadtree::NodeId;

/// Why an attempt at a step has ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Finished,
    Deadline,
    OutOfMemory,
}

#[derive(Default)]
pub(super) struct Sharing {
    has_idle_thread: AtomicBool,
    /// The level of the squares on offer, or 0 if there are none. It changes only while `squares` is locked.
    level: AtomicU32,
    squares: Mutex<Vec<NodeId>>,
    pub stop: OnceLock<Stop>,
}

impl Sharing {
    /// Offers `squares` if a thread is idle, and returns whether it did. If no other thread takes them, the
    /// caller must.
    #[inline]
    pub fn offer(&self, squares: &[NodeId], level: u32) -> bool {
        if !self.has_idle_thread.load(Relaxed) {
            return false;
        }
        let Ok(mut offered) = self.squares.try_lock() else { return false };
        let is_free = offered.is_empty();
        if is_free {
            offered.extend(squares);
            self.level.store(level, Relaxed);
            self.end_wait();
        }
        is_free
    }

    /// Takes the squares on offer, or else records that this thread is idle. Taking nothing above the level
    /// `highest`, at which the thread is waiting, bounds its stack.
    pub fn take(&self, highest: u32) -> Option<(Vec<NodeId>, u32)> {
        let is_offered = || (1..=highest).contains(&self.level.load(Relaxed));
        if !is_offered() {
            // Read first, since a needless write would take the cache line from the busy threads.
            if !self.has_idle_thread.load(Relaxed) {
                self.has_idle_thread.store(true, Relaxed);
            }
            return None;
        }
        let mut offered = self.squares.lock().unwrap_or_else(PoisonError::into_inner);
        self.end_wait();
        is_offered().then(|| (std::mem::take(&mut *offered), self.level.swap(0, Relaxed)))
    }

    /// Records that no thread is idle. Any that still is will say so again.
    pub fn end_wait(&self) {
        self.has_idle_thread.store(false, Relaxed);
    }
}

/// Ends the step when a thread leaves it, even by a panic. The other threads would otherwise wait for ever.
pub(super) struct StopOnDrop<'a>(pub &'a Sharing);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop.get_or_init(|| Stop::Finished);
    }
}
