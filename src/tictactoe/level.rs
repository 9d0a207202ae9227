//! The computer's levels of skill.

use serde::{Deserialize, Serialize};

/// How well the computer plays. Every level takes an immediate win, and blocks an immediate loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Level {
    /// Looks no further than immediate wins and losses.
    Easy,
    /// Makes forks (two threats at once), and often misses the opponent's.
    #[default]
    Medium,
    /// Stops forks, but can be led into one that takes two moves to set.
    Hard,
    /// Plays perfectly if it can solve the position in time, and otherwise as well as it can.
    Best,
}

impl Level {
    /// Every level, from the weakest to the strongest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Best];
}
