//! Rates every move: by the solver where it can finish in time, and otherwise by a heuristic search.

use std::ops::RangeInclusive;

use super::{
    Level, Position, Value,
    budget::Budget,
    rating::{Rating, Ratings, sort_best_first},
    search::{self, Effort},
    solver::Solver,
};

/// With more empty squares than this, only the solver for four in a row is tried. It is an estimate of where the solver stops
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
    let ranges = solver_for(position, budget).map(|mut solver| solver.value_ranges()).unwrap_or_default();
    let mut ratings: Ratings =
        ranges.iter().filter_map(|(square, range)| Some((*square, proved_by(range)?))).collect();
    if ratings.len() < position.legal_moves().count() {
        for (square, rating) in search::rate(position, Effort::RateAll, budget, 0) {
            match (ranges.iter().find(|known| known.0 == square), rating) {
                (Some((_, range)), _) if proved_by(range).is_some() => {}
                // An estimate must not contradict a partial proof, such as that the move does not win.
                (Some((_, range)), Rating::Estimate(score)) => {
                    let [worst, best] =
                        [range.start(), range.end()].map(|&value| Rating::Exact(value).score());
                    ratings.push((square, Rating::Estimate(score.clamp(worst, best))));
                }
                _ => ratings.push((square, rating)),
            }
        }
    }
    sort_best_first(&mut ratings);
    ratings
}

/// Returns the rating of a move whose value is in `range`, if all of that range has the same result.
fn proved_by(range: &RangeInclusive<Value>) -> Option<Rating> {
    match (*range.start(), *range.end()) {
        (worst, best) if worst == best => Some(Rating::Exact(worst)),
        (value @ Value::Win(_), _) | (_, value @ Value::Loss(_)) => Some(Rating::Within(value)),
        _ => None,
    }
}

/// Rates every move, best first, with a proof of each win or loss that comes within `horizon` plies. If the
/// position is too large to solve, the other moves get an estimate of a half, and the most promising comes first.
/// The list is empty if the game is over or `budget` ends.
pub(super) fn rate_within(position: &Position, horizon: u16, budget: &Budget) -> Ratings {
    let solver = solver_for(position, budget).filter(|solver| !matches!(solver, Solver::General(_)));
    if solver.is_some() {
        return analyse(position, budget);
    }
    let values = if position.rules().is_gomoku() {
        search::values_within(position, horizon, budget).ok()
    } else {
        let solver = Solver::new(position, budget.clone()).ok();
        solver.and_then(|mut solver| Some(solver.solution_within(horizon).ok()?.moves().to_vec()))
    };
    let rating = |value| if value == Value::Draw { Rating::Estimate(0.5) } else { Rating::Exact(value) };
    let mut ratings: Ratings =
        values.into_iter().flatten().map(|(square, value)| (square, rating(value))).collect();
    let favourite = search::rate(position, Effort::Play(Level::Hard), budget, 0).first().map(|rated| rated.0);
    ratings.sort_by_key(|&(square, _)| Some(square) != favourite);
    sort_best_first(&mut ratings);
    ratings
}

/// Returns a solver for `position`, unless solving it is hopeless. The solver gets half of `budget`, which
/// leaves time for a search if it fails. With at most nine empty squares it always finishes promptly, so it
/// ignores the deadline.
pub(super) fn solver_for(position: &Position, budget: &Budget) -> Option<Solver> {
    let solver =
        |budget| Solver::new(position, budget).ok().filter(|_| position.rules().variant().is_solvable());
    match position.setup.empty_squares().count() {
        0..=9 => solver(budget.without_deadline()),
        10..=MAX_SQUARES_TO_SOLVE => solver(budget.half()),
        _ if position.rules().has_gravity() => {
            solver(budget.half()).filter(|solver| matches!(solver, Solver::Gravity(_)))
        }
        _ => None,
    }
}
