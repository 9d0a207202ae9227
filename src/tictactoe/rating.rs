//! Ratings of moves, which say how much of a verdict is proved.

use serde::{Deserialize, Serialize};

use super::{Mark, Outcome, Square, Value};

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

    /// Returns the expected score: 1 for a proved win, a half for a draw and 0 for a loss.
    pub fn score(self) -> f32 {
        match self {
            Self::Estimate(score) => score,
            _ if self.is_proved_win() => 1.0,
            _ if self.is_proved_loss() => 0.0,
            _ => 0.5,
        }
    }

    /// Rates the move with which `mover` ends the game.
    pub(super) fn of_last_move(outcome: Outcome, mover: Mark) -> Self {
        Self::Exact(match outcome.winner() {
            Some(winner) if winner == mover => Value::Win(1),
            Some(_) => Value::Loss(1),
            None => Value::Draw,
        })
    }

    /// Returns the rating of the move that leaves the opponent with this as their best.
    pub(super) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Exact(value) => Self::Exact(value.one_ply_earlier()),
            Self::Within(value) => Self::Within(value.one_ply_earlier()),
            Self::Estimate(score) => Self::Estimate(1.0 - score),
        }
    }

    /// Rates a result that a heuristic search has proved. Such a search may miss a quicker win, except
    /// within three plies, where it sees everything.
    pub(super) fn found(value: Value) -> Self {
        if value.plies().is_none_or(|plies| plies <= 3) { Self::Exact(value) } else { Self::Within(value) }
    }
}

/// Moves with their ratings, best first. On a large board, unpromising moves are left out.
pub type Ratings = Vec<(Square, Rating)>;

/// Sorts by expected score. Where that is equal, a proof of a win or a draw comes before an estimate, and a proof
/// of a loss after one. Moves that are rated alike keep their order.
pub(super) fn sort_best_first(ratings: &mut Ratings) {
    let tie_break = |rating: Rating| rating.proved().unwrap_or(Value::Loss(u16::MAX));
    ratings.sort_by(|&(_, a), &(_, b)| b.score().total_cmp(&a.score()).then(tie_break(b).cmp(&tie_break(a))));
}
