//! The computer's choice of move: negamax with alpha-beta pruning, on the difference in marks.

use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::board::{Board, squares};
use crate::tictactoe::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Easy,
    Medium,
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard"][self as usize]
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// The weaker levels play as a person does who points at a few squares and takes the best.
    pub fn choose(self, board: Board, rng: &mut impl Rng) -> Square {
        let (tried, depth) = match self {
            Self::Easy => (3, 1),
            Self::Medium => (24, 1),
            Self::Hard => (usize::MAX, 2),
        };
        let mut moves: Vec<Square> = squares().collect();
        moves.shuffle(rng);
        best_of(moves.into_iter().take(tried), board, depth)
    }
}

/// It sees one move further than the strongest level.
pub fn best_move(board: Board) -> Square {
    best_of(squares(), board, 3)
}

/// More than any difference in marks.
const WIN: i32 = 1000;

fn best_of(moves: impl Iterator<Item = Square>, board: Board, depth: u8) -> Square {
    let mut best = (Square::new(0, 0), -i32::MAX);
    for square in moves {
        let value = -value(board.play(square), depth - 1, -i32::MAX, -best.1);
        if value > best.1 {
            best = (square, value);
        }
    }
    best.0
}

/// For the player whose turn it is. A win is worth more the sooner it comes.
fn value(board: Board, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    let lead = board.lead(board.turn());
    if board.outcome().is_some() {
        return lead + lead.signum() * WIN * (1 + i32::from(depth));
    } else if depth == 0 {
        return lead;
    }
    for square in squares() {
        alpha = alpha.max(-value(board.play(square), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
