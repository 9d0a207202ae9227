//! Numbers that are never used twice, for telling tabs and versions of a pattern apart.

use std::sync::atomic::{AtomicU64, Ordering};

/// Returns a number that no counter of any tab has had before.
pub(super) fn next_count() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

/// Tells a tab from every other, wherever it moves and whatever it holds. The default is a new one.
#[derive(Clone, Copy, PartialEq)]
pub struct TabId(u64);

impl Default for TabId {
    fn default() -> Self {
        Self(next_count())
    }
}
