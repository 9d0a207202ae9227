//! What Life refuses to do, rather than overflow or be killed for lack of memory.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{platform, wording::grouped};

/// A pattern has outgrown what can be held or done.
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
}

/// A cap on memory, and how much of it is still free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    cap_megabytes: usize,
    free: usize,
}

impl Memory {
    /// The program itself and its buffers.
    const OVERHEAD: usize = 12_000_000;

    pub fn megabytes(cap_megabytes: usize) -> Self {
        let cap = cap_megabytes.saturating_mul(1_000_000);
        Self { cap_megabytes, free: cap - Self::OVERHEAD.min(cap / 2) }
    }

    pub fn cap(self) -> usize {
        self.cap_megabytes.saturating_mul(1_000_000)
    }

    pub fn free(self) -> usize {
        self.free
    }

    /// What is left once `bytes` are taken.
    pub fn less(self, bytes: usize) -> Self {
        Self { free: self.free.saturating_sub(bytes), ..self }
    }

    pub fn divided_by(self, parts: usize) -> Self {
        Self { free: self.free / parts, ..self }
    }

    /// Checks that there is room for `count` things of `size` bytes.
    pub fn fits(self, count: impl TryInto<usize>, size: usize) -> Result<(), LimitError> {
        // Things are numbered in 32 bits, some sixteen numbers to each.
        let most = (self.free / size).min(1 << 27);
        if count.try_into().is_ok_and(|count| count <= most) { Ok(()) } else { Err(self.exceeded()) }
    }

    pub fn exceeded(self) -> LimitError {
        LimitError::Memory(self.cap_megabytes)
    }
}

/// A quarter of what the machine, or the container, has.
impl Default for Memory {
    fn default() -> Self {
        static TOTAL: LazyLock<u64> =
            LazyLock::new(|| platform::total_memory().filter(|&total| total > 0).unwrap_or(8_000_000_000));
        // A fuzzer needs to reach the cap quickly, and to notice when it is passed.
        Self::megabytes(if cfg!(fuzzing) { 16 } else { (*TOTAL / 4_000_000) as usize })
    }
}
