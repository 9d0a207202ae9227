//! The duel's computer players: negamax with alpha-beta pruning, scored by the difference in marks.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::board::Board;
use crate::tictactoe::Square;

/// How well the computer plays the duel. The [module's example](super) plays a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strength {
    /// Takes the best of 3 random squares.
    Easy,
    /// Takes the best of 16 random squares.
    Medium,
    /// Tries 13 random squares, and every reply to each.
    Tricky,
    /// Tries 34 random squares, and every reply to each.
    Tough,
    /// Tries every square, and every reply to it.
    Hard,
}

impl Strength {
    /// Every strength, from the weakest to the strongest.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Tricky, Self::Tough, Self::Hard];

    /// Returns the name, such as `Easy`.
    pub fn name(self) -> &'static str {
        ["Easy", "Medium", "Tricky", "Tough", "Hard"][self as usize]
    }

    /// Returns the next stronger level, if there is one.
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// Returns the move that this level plays. `seed` picks the squares that it tries, and breaks ties.
    ///
    /// # Panics
    ///
    /// Panics if the game is over.
    pub fn choose_move(self, board: Board, seed: u64) -> Square {
        self.choose(board, &mut Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(super) fn choose(self, board: Board, rng: &mut impl Rng) -> Square {
        // The numbers make each level win 70 to 90% against the one below. `docs/duel.md` has the figures.
        let (tried, depth) = match self {
            Self::Easy => (3, 1),
            Self::Medium => (16, 1),
            Self::Tricky => (13, 2),
            Self::Tough => (34, 2),
            Self::Hard => (usize::MAX, 2),
        };
        let mut moves: Vec<Square> = Board::squares().collect();
        moves.shuffle(rng);
        best_of(moves.into_iter().take(tried), board, depth)
    }
}

/// Returns a move to give as a hint. It looks three plies ahead, one more than [`Strength::Hard`].
///
/// # Panics
///
/// Panics if the game is over.
pub fn best_move(board: Board) -> Square {
    best_of(Board::squares(), board, 3)
}

/// The score of a win, which outweighs any difference in marks.
const WIN: i32 = 1000;

fn best_of(moves: impl Iterator<Item = Square>, board: Board, depth: u8) -> Square {
    assert!(board.outcome().is_none(), "the duel is over");
    let mut best = (Square::new(0, 0), -i32::MAX);
    for square in moves {
        let score = -negamax(board.play_unchecked(square), depth - 1, -i32::MAX, -best.1);
        if score > best.1 {
            best = (square, score);
        }
    }
    best.0
}

/// Returns the score for the player to move. A win scores more the sooner it comes.
fn negamax(board: Board, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    let lead = board.lead(board.turn());
    if board.outcome().is_some() {
        return lead + lead.signum() * WIN * (1 + i32::from(depth));
    } else if depth == 0 {
        return lead;
    }
    for square in Board::squares() {
        alpha = alpha.max(-negamax(board.play_unchecked(square), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
