//! What a move is worth.

use serde::{Deserialize, Serialize};

use super::{Square, Value};

/// What a move brings the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rating {
    Exact(Value),
    /// The result is proved, but it may come sooner.
    Within(Value),
    /// The points to expect, from 0 for a loss to 1 for a win.
    Estimate(f32),
}

impl Rating {
    pub fn proved(self) -> Option<Value> {
        match self {
            Self::Exact(value) | Self::Within(value) => Some(value),
            Self::Estimate(_) => None,
        }
    }

    pub fn is_proved_win(self) -> bool {
        matches!(self.proved(), Some(Value::Win(_)))
    }

    pub fn is_proved_loss(self) -> bool {
        matches!(self.proved(), Some(Value::Loss(_)))
    }

    /// For a result that a search has proved. One that is a move or two away cannot come sooner.
    pub(super) fn found(value: Value) -> Self {
        if value.plies().is_none_or(|plies| plies <= 3) { Self::Exact(value) } else { Self::Within(value) }
    }
}

/// The moves that were looked at, the best first. On a large board that is not all of them.
pub(crate) type Ratings = Vec<(Square, Rating)>;
