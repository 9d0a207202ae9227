//! What each move is worth: proved where that is possible in the time, and estimated elsewhere.

use super::{
    Position, Square, Value,
    budget::Budget,
    search::{self, Effort},
    solver::Solver,
};

/// With more empty squares than this, the solver seldom finishes within a turn.
const WORTH_SOLVING: usize = 36;

/// What a move brings the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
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
