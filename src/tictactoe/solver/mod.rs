//! The exact solver, which proves the value of every move.
//!
//! # Idea
//!
//! The solver never computes a score. It asks a yes-or-no question, "can this player force a win within n
//! plies?", and answers it by a depth-limited AND/OR search (the same as a null-window alpha-beta search)
//! with a transposition table. Asking for n = 1, 2, 3... finds the quickest win (iterative deepening), and a
//! move after which neither player can force a win is a draw.
//!
//! A yes-or-no question lets most of the tree be cut off without playing it:
//!
//! - A line that needs more marks than its player has moves left is ignored.
//! - A line that lacks m marks weighs 2^-m. If the lines of the player who is trying to win weigh under 1 in
//!   all, or under 1/2 on their own turn, the other can block every one (the Erdős–Selfridge theorem).
//! - A threat must be blocked, so there is only one move to try. Two threats cannot be, so there is none.
//! - A square is skipped if another lies on all of its open lines (move domination).
//! - Positions that are reflections or rotations of each other share an entry in the table.
//!
//! The cuts by weight, threat and domination assume that a line wins, so misère, where it loses, is slower to
//! solve. Four in a row has its own solver, [`gravity`]. Any other variant gets [`general`], which asks the same
//! question with none of these cuts.
//!
//! # Layout
//!
//! Each square that is empty at the root gets one bit of a `u64`, in reading order. A line is the mask of
//! the squares that a player still needs in it; a line that the opponent has entered is dropped.
//!
//! ```text
//!  root      bits      X's lines       O's lines
//!  X . .     - 0 1     {0,1} {1,3}     {2,3} {0,5}
//!  . O .     2 - 3     {2,4} {4,5}     {1,4}
//!  . . X     4 5 -
//! ```
//!
//! [`bitboard`] holds this layout, [`proof`] searches it, and [`trap`] chooses among equally good moves.
//!
//! # Invariants
//!
//! - The bitboard search is never entered on a finished game: it sees a win one ply before the line is made.
//! - The table holds only proofs, so clearing it, as happens when it is full, costs time but never accuracy.
//! - A win within n plies is also a win within more, and no win within n is no win within fewer. One entry
//!   therefore answers the question for many values of n.
//!
//! # Example
//!
//! In the position above, what is the value of O playing bit 1, the top right corner? Plies are counted from
//! after that move.
//!
//! 1. Does X win within 1 ply? No: all of X's lines need two marks. Does O within 2? No: X blocks bit 4.
//! 2. Does X win within 3 plies? O threatens bit 4, so that is X's only move.
//! 3. X now needs only bit 2 or bit 5. O cannot block both, so the answer is yes, with no more search.
//!
//! Counting O's own move, the value is `Loss(4)`.

mod bitboard;
mod general;
mod gravity;
mod proof;
mod trap;
mod value;

use std::{ops::RangeInclusive, time::Duration};

use self::{general::GeneralSolver, gravity::GravitySolver, proof::BitboardSolver};
pub use self::{
    gravity::make_opening_book,
    value::{Solution, Value},
};
use super::{
    Position, Square,
    budget::{Budget, OutOfBudget},
    variant::Algorithms,
};

/// Why a position was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// More than 64 squares are empty.
    #[error("the board is too large to solve: the limit is 64 empty squares")]
    TooLarge,
    /// The time limit passed, or the [`Budget`] was cancelled.
    #[error("the board is too large to solve within the time limit")]
    OutOfTime,
    /// The position is from Ultimate, which the solver does not support.
    #[error("Ultimate cannot be solved")]
    Ultimate,
}

impl From<OutOfBudget> for SolveError {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfTime
    }
}

/// Finds the value of every move, within `time_limit` and 512 MB. The [module](super) has an example.
pub fn solve(position: &Position, time_limit: Duration) -> Result<Solution, SolveError> {
    solve_within(position, &Budget::of(time_limit))
}

/// Solves as [`solve`] does, within a [`Budget`] that another thread may cancel.
pub fn solve_within(position: &Position, budget: &Budget) -> Result<Solution, SolveError> {
    if position.outcome().is_some() {
        return Ok(Solution::default());
    } else if !position.rules().variant().is_solvable() {
        return Err(SolveError::Ultimate);
    }
    Ok(Solver::new(position, budget.clone())?.solution()?)
}

/// Answers questions about one unfinished position, and reuses what it proved for earlier questions.
pub(super) enum Solver {
    Bitboard(Box<BitboardSolver>),
    Gravity(Box<GravitySolver>),
    General(GeneralSolver),
}

impl Solver {
    /// A horizon that no game reaches past, since at most this many squares are empty.
    pub const TO_THE_END: u16 = 64;

    pub fn new(position: &Position, budget: Budget) -> Result<Self, SolveError> {
        let general = |budget| GeneralSolver::new(position, budget).map(Self::General);
        let solver = match position.rules().algorithms() {
            Algorithms::KInARow => BitboardSolver::new(position, budget).map(Box::new).map(Self::Bitboard),
            Algorithms::Gravity => GravitySolver::new(position, budget.clone())
                .map(Box::new)
                .map(Self::Gravity)
                .or_else(|| general(budget)),
            Algorithms::General | Algorithms::ExactlyK | Algorithms::SmallBoards => general(budget),
        };
        solver.ok_or(SolveError::TooLarge)
    }

    pub fn solution(&mut self) -> Result<Solution, OutOfBudget> {
        self.solution_within(Self::TO_THE_END)
    }

    /// Looks only `horizon` plies ahead, and counts a move that wins or loses later than that as a draw.
    pub fn solution_within(&mut self, horizon: u16) -> Result<Solution, OutOfBudget> {
        let moves = match self {
            Self::Bitboard(solver) => solver.root_values(horizon)?,
            Self::Gravity(solver) => solver.root_values(horizon)?,
            Self::General(solver) => solver.root_values(horizon)?,
        };
        Ok(Solution { moves })
    }

    /// Returns the worst and the best value that each move may have. Only the solver for four in a row can tell
    /// part of the truth: any other returns exact values or, if the budget ends, nothing.
    pub fn value_ranges(&mut self) -> Vec<(Square, RangeInclusive<Value>)> {
        if let Self::Gravity(solver) = self {
            return solver.value_ranges();
        }
        let moves = self.solution().unwrap_or_default().moves;
        moves.into_iter().map(|(square, value)| (square, value..=value)).collect()
    }

    /// Returns one or more moves that are perfect play.
    pub fn perfect_moves(&mut self) -> Result<Vec<Square>, OutOfBudget> {
        if let Self::Gravity(solver) = self {
            return Ok(vec![solver.best_move()?]);
        }
        let moves = self.solution()?.best_moves();
        Ok(self.trickiest_of(moves))
    }

    /// Narrows equally good `moves` to those that set the best traps, if there is time.
    pub fn trickiest_of(&mut self, moves: Vec<Square>) -> Vec<Square> {
        match self {
            Self::Bitboard(solver) => solver.best_traps(&moves).unwrap_or(moves),
            Self::Gravity(_) | Self::General(_) => moves,
        }
    }
}
