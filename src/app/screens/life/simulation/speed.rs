//! The speeds that the slider and the Faster and Slower commands choose from.

use crate::wording;

/// One notch on the scale of speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Default for Speed {
    fn default() -> Self {
        Self(4)
    }
}

impl Speed {
    /// Generations per second, at a step size of 1. Even the fastest is finite, or HashLife would take a
    /// glider to the coordinate limit in a second. At this rate that takes months.
    #[rustfmt::skip]
    const RATES: [u64; 16] = [
        1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, 10_000, 100_000,
        1_000_000, 100_000_000, 10_000_000_000, 1_000_000_000_000,
    ];
    /// Slow enough to follow a few cells by eye.
    pub const GENTLE: Self = Self(1);
    pub const FASTEST: Self = Self(Self::RATES.len() - 1);

    pub fn at_notch(notch: usize) -> Self {
        Self(notch.min(Self::FASTEST.0))
    }

    pub fn at_least(generations_per_second: u64) -> Self {
        Self::at_notch(Self::RATES.partition_point(|&rate| rate < generations_per_second))
    }

    pub fn notch(self) -> usize {
        self.0
    }

    pub fn generations_per_second(self) -> u128 {
        Self::RATES[self.0].into()
    }

    pub fn label(self) -> String {
        let rate = wording::roughly(Self::RATES[self.0] as f64);
        if self == Self::FASTEST { "Fastest".to_owned() } else { format!("{rate}/s") }
    }
}
