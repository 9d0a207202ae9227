//! Rates every move: by the solver where it can finish in time, and otherwise by a heuristic search.

use super::{
    Position,
    budget::Budget,
    rating::{Rating, Ratings},
    search::{self, Effort},
    solver::Solver,
};

/// With more empty squares than this, the solver is not tried. It is an estimate of where the solver stops
/// finishing within a second; a higher limit would waste more of the search's time.
const MAX_SQUARES_TO_SOLVE: usize = 36;

/// Rates the moves in `position`, best first. The list is empty only if the game is over.
///
/// On a board that is too large to solve, the search runs until `budget` ends, so give it a deadline.
///
/// ```
/// use std::time::Duration;
///
/// use ninefold::tictactoe::{Budget, Rating, Square, Value, analyse};
///
/// let ratings = analyse(&"XX./OO./...".parse()?, &Budget::of(Duration::from_secs(1)));
/// assert_eq!(ratings[0], (Square::new(0, 2), Rating::Exact(Value::Win(1))));
/// # Ok::<(), ninefold::tictactoe::PositionError>(())
/// ```
pub fn analyse(position: &Position, budget: &Budget) -> Ratings {
    let solution = solver_for(position, budget).and_then(|mut solver| solver.solution().ok());
    let Some(solution) = solution else {
        return search::rate(position, Effort::RateAll, budget, 0);
    };
    let mut moves = solution.moves().to_vec();
    moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
    moves.into_iter().map(|(square, value)| (square, Rating::Exact(value))).collect()
}

/// Returns a solver for `position`, unless solving it is hopeless. The solver gets half of `budget`, which
/// leaves time for a search if it fails. With at most nine empty squares it always finishes promptly, so it
/// ignores the deadline.
pub(super) fn solver_for(position: &Position, budget: &Budget) -> Option<Solver> {
    match position.setup.empty_squares().count() {
        0..=9 => Solver::new(position, budget.without_deadline()).ok(),
        10..=MAX_SQUARES_TO_SOLVE => Solver::new(position, budget.half()).ok(),
        _ => None,
    }
}
