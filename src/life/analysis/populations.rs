//! The population of each generation of a run, and the periods and growth that this record suggests.

use serde::{Deserialize, Serialize};

/// The population at each time so far.
pub(super) struct Populations(pub Vec<i64>);

impl Populations {
    pub fn time(&self) -> u64 {
        self.0.len() as u64 - 1
    }

    pub fn at(&self, time: u64) -> i64 {
        self.0[time as usize]
    }

    /// Returns the change in population over the `period` that starts at `time`.
    pub fn gain(&self, time: u64, period: u64) -> i64 {
        self.at(time + period) - self.at(time)
    }

    /// Returns whether the two periods that start at `time` gain the same amount. The gain may still differ
    /// from one phase to the next, as it does when ever more spaceships swell and shrink in step.
    pub fn gains_evenly(&self, time: u64, period: u64) -> bool {
        self.gain(time, period) == self.gain(time + period, period)
    }

    /// Returns the shortest period for which gains have been even throughout the last `span` generations. The
    /// period must fit into the span `times` times, which has to be more than 2.
    pub fn period(&self, span: u64, times: f64) -> Option<u64> {
        let (first, mut uneven) = (self.time() - span, self.time());
        (1..=(span as f64 / times) as u64).find(|&period| {
            // The time that refuted one period will probably refute the next too, so it is tried first.
            let last = self.time() - 2 * period;
            let suspects = [0, period, 2 * period].map(|back| uneven.saturating_sub(back).clamp(first, last));
            let broken =
                suspects.into_iter().chain(first..=last).find(|&time| !self.gains_evenly(time, period));
            broken.map(|time| uneven = time + 2 * period).is_none()
        })
    }

    /// Classifies the growth by how the gain has scaled over the last three doublings of time.
    pub fn pace(&self) -> GrowthRate {
        if self.time() < 256 {
            return GrowthRate::Unclear;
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
        let mut paces = [(1.0, GrowthRate::Linear), (2.0, GrowthRate::Quadratic)].into_iter();
        paces.find_map(|(power, pace)| is_power(power).then_some(pace)).unwrap_or(GrowthRate::Unclear)
    }
}

/// Returns the earliest time from which `holds` is true all the way to `end`.
pub(super) fn onset(end: u64, holds: impl Fn(u64) -> bool) -> u64 {
    (0..end).rev().find(|&time| !holds(time)).map_or(0, |time| time + 1)
}

/// How the population of an unrecognised pattern was seen to grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GrowthRate {
    /// It did not grow, or not in either of the other ways.
    Unclear,
    /// In proportion to time.
    Linear,
    /// As the square of time.
    Quadratic,
}

impl GrowthRate {
    /// Returns the words that go before the reason in an [`Unknown`](super::Unknown).
    pub(super) fn preface(self) -> &'static str {
        match self {
            Self::Unclear => "",
            Self::Linear => "it grows in proportion to time, but ",
            Self::Quadratic => "it grows as the square of time, but ",
        }
    }
}
