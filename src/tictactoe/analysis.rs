//! What each move is worth: proved where that is possible in the time, and estimated elsewhere.

use super::{
    Position,
    budget::Budget,
    rating::{Rating, Ratings},
    search::{self, Effort},
    solver::Solver,
};

/// With more empty squares than this, the solver seldom finishes within a turn.
const WORTH_SOLVING: usize = 36;

/// Empty only if the game is over.
pub(crate) fn analyse(position: &Position, budget: &Budget) -> Ratings {
    let solution = solver_for(position, budget).and_then(|mut solver| solver.solution().ok());
    let Some(solution) = solution else {
        return search::rate(position, Effort::Survey, budget, 0);
    };
    let mut moves = solution.moves().to_vec();
    moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
    moves.into_iter().map(|(square, value)| (square, Rating::Exact(value))).collect()
}

/// A solver that leaves half of `budget` for a search in case it fails, unless it is bound to fail.
pub(super) fn solver_for(position: &Position, budget: &Budget) -> Option<Solver> {
    match position.legal_moves().count() {
        0..=9 => Solver::new(position, budget.without_deadline()).ok(),
        10..=WORTH_SOLVING => Solver::new(position, budget.half()).ok(),
        _ => None,
    }
}
