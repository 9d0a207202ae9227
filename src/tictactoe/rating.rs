//! Ratings of moves, which say how much of a verdict is proved.

use serde::{Deserialize, Serialize};

use super::{Square, Value};

/// How good a move is for the player who makes it. [`analyse`](super::analyse) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rating {
    /// The result and the number of plies to it are both proved.
    Exact(Value),
    /// The result is proved, but the number of plies is only an upper bound.
    Within(Value),
    /// Nothing is proved. The number is the expected score, from 0 for a loss to 1 for a win.
    Estimate(f32),
}

impl Rating {
    /// Returns the proved result, or `None` for an estimate.
    pub fn proved(self) -> Option<Value> {
        match self {
            Self::Exact(value) | Self::Within(value) => Some(value),
            Self::Estimate(_) => None,
        }
    }

    /// Returns whether the move is proved to win.
    pub fn is_proved_win(self) -> bool {
        matches!(self.proved(), Some(Value::Win(_)))
    }

    /// Returns whether the move is proved to lose.
    pub fn is_proved_loss(self) -> bool {
        matches!(self.proved(), Some(Value::Loss(_)))
    }

    /// Rates a result that a heuristic search has proved. Such a search may miss a quicker win, except
    /// within three plies, where it sees everything.
    pub(super) fn found(value: Value) -> Self {
        if value.plies().is_none_or(|plies| plies <= 3) { Self::Exact(value) } else { Self::Within(value) }
    }
}

/// Moves with their ratings, best first. On a large board, unpromising moves are left out.
pub type Ratings = Vec<(Square, Rating)>;
