//! The scale of speeds.

use crate::wording;

/// A place on the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Default for Speed {
    fn default() -> Self {
        Self(4)
    }
}

impl Speed {
    /// Generations a second. Even the last has an end, or HashLife would take a glider to the
    /// coordinate limit in a second; at this rate it takes months.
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
        if self == Self::FASTEST {
            "Fastest".to_owned()
        } else {
            format!("{}/s", wording::roughly(Self::RATES[self.0] as f64))
        }
    }
}
