//! The record of a run's population, and what it shows.

use serde::{Deserialize, Serialize};

/// At each time so far.
pub(super) struct Populations(pub Vec<i64>);

impl Populations {
    pub fn time(&self) -> u64 {
        self.0.len() as u64 - 1
    }

    pub fn at(&self, time: u64) -> i64 {
        self.0[time as usize]
    }

    /// What is gained in the `period` after `time`.
    pub fn gain(&self, time: u64, period: u64) -> i64 {
        self.at(time + period) - self.at(time)
    }

    /// Whether as much is gained in the period after that. The gain may differ from one phase to the next,
    /// as it does when ever more ships swell and shrink in step.
    pub fn gains_evenly(&self, time: u64, period: u64) -> bool {
        self.gain(time, period) == self.gain(time + period, period)
    }

    /// The shortest period in which gains have been even for the last `span`, which must hold it so many
    /// `times`, and over two.
    pub fn period(&self, span: u64, times: f64) -> Option<u64> {
        let (first, mut uneven) = (self.time() - span, self.time());
        (1..=(span as f64 / times) as u64).find(|&period| {
            // Whatever broke one period will most likely break the next, and at once.
            let last = self.time() - 2 * period;
            let suspects = [0, period, 2 * period].map(|back| uneven.saturating_sub(back).clamp(first, last));
            let broken =
                suspects.into_iter().chain(first..=last).find(|&time| !self.gains_evenly(time, period));
            broken.map(|time| uneven = time + 2 * period).is_none()
        })
    }

    /// By how the gain has grown over the last three doublings of time.
    pub fn pace(&self) -> Pace {
        if self.time() < 256 {
            return Pace::Unclear;
        }
        let means = [8, 4, 2, 1].map(|part| {
            let last_eighth = &self.0[self.0.len() / part * 7 / 8..self.0.len() / part];
            last_eighth.iter().sum::<i64>() as f64 / last_eighth.len() as f64
        });
        let [first, second, third] = [0, 1, 2].map(|at| means[at + 1] - means[at]);
        let is_power = |power: f64| {
            first > 0.0
                && [second / first, third / second].iter().all(|ratio| (ratio.log2() - power).abs() < 0.2)
        };
        let mut paces = [(1.0, Pace::Linear), (2.0, Pace::Quadratic)].into_iter();
        paces.find_map(|(power, pace)| is_power(power).then_some(pace)).unwrap_or(Pace::Unclear)
    }
}

/// The time after the last one before `end` at which `holds` fails.
pub(super) fn onset(end: u64, holds: impl Fn(u64) -> bool) -> u64 {
    (0..end).rev().find(|&time| !holds(time)).map_or(0, |time| time + 1)
}

/// How the population was seen to grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pace {
    Unclear,
    Linear,
    Quadratic,
}

impl Pace {
    pub(super) fn preface(self) -> &'static str {
        match self {
            Self::Unclear => "",
            Self::Linear => "it grows in proportion to time, but ",
            Self::Quadratic => "it grows as the square of time, but ",
        }
    }
}
