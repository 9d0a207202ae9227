//! Limits on Life's work: those that a caller sets, and the errors that take the place of an overflow or of
//! running out of memory.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{
    platform::{self, Instant},
    progress::Progress,
    wording::grouped,
};

/// Bounds on slow work: threads, memory, a deadline, and a way to cancel it.
///
/// By default there is a thread for each core, a quarter of the machine's memory, and no deadline. Results
/// are the same for any number of threads.
///
/// ```
/// use std::time::{Duration, Instant};
/// use ninefold::life::{Engine, LimitError, Limits, Pattern, Universe};
///
/// let deadline = Instant::now() + Duration::from_millis(20);
/// let limits = Limits::new().with_threads(1).with_megabytes(100).with_deadline(deadline);
/// let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
/// let mut universe = Universe::with_limits(&acorn, Engine::Tiles, &limits)?;
/// assert_eq!(universe.advance(1 << 50), Err(LimitError::Deadline));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    /// `None` means one for each core.
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Memory,
    pub(crate) deadline: Option<Instant>,
    pub(crate) progress: Progress,
}

impl Limits {
    /// Creates the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads, counting the caller's. Zero is taken as one.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Caps the memory of each piece of work, in millions of bytes. Up to 12 of them are set aside for
    /// the program itself.
    pub fn with_megabytes(self, megabytes: usize) -> Self {
        Self { memory: Memory::megabytes(megabytes), ..self }
    }

    /// Stops the work soon after `deadline`.
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Reports to `progress`, and stops the work soon after that is cancelled.
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Returns a handle that counts as cancelled once the work should stop, for either reason.
    pub(crate) fn stop_signal(&self) -> Progress {
        self.progress.with_deadline(self.deadline)
    }
}

/// A limit was reached, so a pattern could not be held, changed or run any further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LimitError {
    /// A live cell would be too far from the origin.
    #[error("the pattern reaches past the coordinate limit of ±2^62")]
    Coordinates,
    /// The cells need more memory than this many megabytes.
    #[error("the pattern is too large for the memory limit of {} MB", grouped(.0))]
    Memory(usize),
    /// The generation count would overflow.
    #[error("the generation count would pass its limit of 2^128 - 1")]
    Generation,
    /// A live cell would be outside a bounded grid.
    #[error("the cell is outside the grid")]
    OutsideGrid,
    /// The engine that was asked for cannot run the rule.
    #[error("that engine cannot run this rule on this grid")]
    Engine,
    /// A cell would be in a state that the rule does not have.
    #[error("the rule has no such state")]
    State,
    /// The deadline in the [`Limits`] has passed.
    #[error("the deadline has passed")]
    Deadline,
    /// The [`Progress`] in the [`Limits`] was cancelled.
    #[error("it was cancelled")]
    Cancelled,
}

impl LimitError {
    /// Fails with the reason why the work that `signal` belongs to should stop, if it should.
    pub(crate) fn check(signal: &Progress) -> Result<(), Self> {
        if !signal.is_cancelled() {
            return Ok(());
        }
        Err(if signal.is_overdue() { Self::Deadline } else { Self::Cancelled })
    }
}

/// A memory budget: a cap, and the bytes of it that are still free. Nothing tracks allocations. Each piece of
/// work subtracts what it holds, passes the remainder on, and checks that before it allocates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    cap_megabytes: usize,
    free: usize,
}

impl Memory {
    /// The bytes that are set aside for the program itself and its buffers. This is an estimate.
    const OVERHEAD: usize = 12_000_000;

    pub fn megabytes(cap_megabytes: usize) -> Self {
        let cap = cap_megabytes.saturating_mul(1_000_000);
        Self { cap_megabytes, free: cap - Self::OVERHEAD.min(cap / 2) }
    }

    /// Returns the whole cap in bytes.
    pub fn cap(self) -> usize {
        self.cap_megabytes.saturating_mul(1_000_000)
    }

    pub fn free(self) -> usize {
        self.free
    }

    /// Returns the budget that remains once `bytes` are in use.
    pub fn less(self, bytes: usize) -> Self {
        Self { free: self.free.saturating_sub(bytes), ..self }
    }

    /// Returns one of `parts` equal shares of the free bytes.
    pub fn divided_by(self, parts: usize) -> Self {
        Self { free: self.free / parts, ..self }
    }

    /// Checks that there is room for `count` items of `size` bytes each.
    pub fn fits(self, count: impl TryInto<usize>, size: usize) -> Result<(), LimitError> {
        // Callers index their items with 32 bits, and one item can take about sixteen indices.
        let max_count = (self.free / size).min(1 << 27);
        if count.try_into().is_ok_and(|count| count <= max_count) { Ok(()) } else { Err(self.exceeded()) }
    }

    pub fn exceeded(self) -> LimitError {
        LimitError::Memory(self.cap_megabytes)
    }
}

/// The default cap is a quarter of the memory of the machine, or of the container if that has less.
impl Default for Memory {
    fn default() -> Self {
        static TOTAL: LazyLock<u64> =
            LazyLock::new(|| platform::total_memory().filter(|&total| total > 0).unwrap_or(8_000_000_000));
        // A fuzzer needs to reach the cap quickly, and to notice when it is passed.
        Self::megabytes(if cfg!(fuzzing) { 16 } else { (*TOTAL / 4_000_000) as usize })
    }
}
