//! The strengths of the computer.

use serde::{Deserialize, Serialize};

/// How well the computer plays. Every level takes a win that is open and blocks one that threatens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Level {
    /// Looks no further than that.
    Easy,
    /// Makes forks, and often misses the opponent's.
    #[default]
    Medium,
    /// Stops forks, but can be led into one that takes two moves to set.
    Hard,
    /// Plays perfectly where it can solve the position in the time, and else as well as it can.
    Best,
}

impl Level {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Best];
}
