//! How threads share a step: one that has many squares to compute offers half to any that is idle.
//!
//! Nothing is handed back, since results go in the store. A thread that waits for its half is idle too, so the work is
//! halved again wherever there is most of it left. Two threads may now and then compute the same square.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

use crate::life::quadtree::NodeId;

/// Why a try at a step has ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Finished,
    Deadline,
    Room,
}

#[derive(Default)]
pub(super) struct Sharing {
    has_idle_thread: AtomicBool,
    /// Of the squares on offer, or 0. It changes only while they are locked.
    level: AtomicU32,
    squares: Mutex<Vec<NodeId>>,
    pub stop: OnceLock<Stop>,
}

impl Sharing {
    /// Tells whether the `squares` are now on offer. If no other thread takes them, this one must.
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

    /// For an idle thread. Taking nothing above the level that it waits at keeps its stack short.
    pub fn take(&self, highest: u32) -> Option<(Vec<NodeId>, u32)> {
        let is_offered = || (1..=highest).contains(&self.level.load(Relaxed));
        if !is_offered() {
            // A write would take the cache line from the threads that are at work.
            if !self.has_idle_thread.load(Relaxed) {
                self.has_idle_thread.store(true, Relaxed);
            }
            return None;
        }
        let mut offered = self.squares.lock().unwrap_or_else(PoisonError::into_inner);
        self.end_wait();
        is_offered().then(|| (std::mem::take(&mut *offered), self.level.swap(0, Relaxed)))
    }

    /// Any other thread that is idle will say so again.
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
