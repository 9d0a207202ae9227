//! The speeds that the slider and the Faster and Slower commands choose from.

use crate::wording;

/// Steps per second. A pattern's script can ask for a speed between two notches of the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(u64);

impl Default for Speed {
    fn default() -> Self {
        Self(20)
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
    pub const GENTLE: Self = Self(2);
    pub const FASTEST: Self = Self(Self::RATES[Self::RATES.len() - 1]);

    pub fn new(steps_per_second: u64) -> Self {
        Self(steps_per_second.clamp(1, Self::FASTEST.0))
    }

    pub fn at_notch(notch: usize) -> Self {
        Self::RATES.get(notch).map_or(Self::FASTEST, |&rate| Self(rate))
    }

    /// Returns the first notch that is at least this fast.
    pub fn notch(self) -> usize {
        Self::RATES.partition_point(|&rate| rate < self.0)
    }

    pub fn faster(self) -> Self {
        Self::at_notch(Self(self.0 + 1).notch())
    }

    pub fn slower(self) -> Self {
        Self::at_notch(self.notch().saturating_sub(1))
    }

    pub fn generations_per_second(self) -> u128 {
        self.0.into()
    }

    pub fn label(self) -> String {
        if self == Self::FASTEST {
            "Fastest".to_owned()
        } else {
            format!("{}/s", wording::roughly(self.0 as f64))
        }
    }
}
