//! Heuristic search, for positions that are too large to solve.
//!
//! There are two methods, and each opens with an overview. [`alpha_beta`] plays k in a row, where counting
//! threats gives a good evaluation. [`monte_carlo`] needs no evaluation, and plays Ultimate and any other
//! variant. Both report a win or a loss only when they have proved it. [`forced_wins`] adds deeper proofs for
//! k in a row.

mod alpha_beta;
mod candidates;
mod forced_wins;
mod monte_carlo;
mod playout;
mod threat_board;
mod ultimate_board;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::{forced_wins::ForcedWins, threat_board::ThreatBoard, ultimate_board::UltimateBoard};
use super::{Budget, Level, Position, Ratings, Square, Value, budget::OutOfBudget, variant::Algorithms};

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Find the move that this level would play. The ratings of the others may be missing or rough.
    Play(Level),
    /// Rate every move that is worth considering.
    RateAll,
}

/// Rates moves, best first. Unless the game is over it returns at least one, however little time there is.
pub(super) fn rate(position: &Position, effort: Effort, budget: &Budget, seed: u64) -> Ratings {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    match (position.rules().algorithms(), UltimateBoard::of(position)) {
        _ if position.outcome().is_some() => Ratings::new(),
        (Algorithms::KInARow | Algorithms::ExactlyK, _) => alpha_beta::rate(position, effort, budget, rng),
        (Algorithms::SmallBoards, Some(board)) => monte_carlo::rate(&board, effort, budget, rng),
        _ => monte_carlo::rate(position, effort, budget, rng),
    }
}

/// Returns the exact value of every move in a game of gomoku, counting as a draw whatever ends after `horizon` plies.
pub(super) fn values_within(
    position: &Position,
    horizon: u16,
    budget: &Budget,
) -> Result<Vec<(Square, Value)>, OutOfBudget> {
    let mut board = ThreatBoard::of(position);
    let mut search = ForcedWins::new(&mut board, budget.clone(), true);
    let mut value_of = |square| {
        let index = position.rules().shape.index(square);
        (1..=horizon).find_map(|plies| search.test_move(index, plies).transpose()).unwrap_or(Ok(Value::Draw))
    };
    position.legal_moves().map(|square| Ok((square, value_of(square)?))).collect()
}
