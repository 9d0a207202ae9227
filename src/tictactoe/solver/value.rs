//! The solver's results: the game-theoretic value of a move, and the values of all moves in a position.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::tictactoe::Square;

/// The result of perfect play for the player to move.
///
/// The numbers count the plies to the end, including the next one, if the winner hurries and the loser
/// delays. Values are ordered from worst to best.
///
/// ```
/// use ninefold::tictactoe::Value;
///
/// assert!(Value::Win(1) > Value::Win(3) && Value::Draw > Value::Loss(4) && Value::Loss(4) > Value::Loss(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    /// A win after this many plies.
    Win(u16),
    /// Neither player can force a win.
    Draw,
    /// A loss after this many plies.
    Loss(u16),
}

impl Value {
    /// Returns the number of plies to the end, or `None` for a draw.
    pub const fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// Returns the value of the move that leaves the opponent with this value.
    pub(crate) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match *value {
            Self::Win(plies) => (1, -i32::from(plies)),
            Self::Draw => (0, 0),
            Self::Loss(plies) => (-1, i32::from(plies)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The value of each legal move in a position, from [`solve`](super::solve).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    pub(super) moves: Vec<(Square, Value)>,
}

impl Solution {
    /// Returns every legal move in reading order, with its value for the player who makes it.
    pub fn moves(&self) -> &[(Square, Value)] {
        &self.moves
    }

    /// Returns the value of the best move, or `None` if the game is over.
    pub fn value(&self) -> Option<Value> {
        self.moves.iter().map(|&(_, value)| value).max()
    }

    /// Returns the moves that have the best value, in reading order.
    pub fn best_moves(&self) -> Vec<Square> {
        let best = self.value();
        self.moves.iter().filter(|(_, value)| Some(*value) == best).map(|&(square, _)| square).collect()
    }
}
