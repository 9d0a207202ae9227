//! The exact value of every move.

mod bitboard;
mod proof;
mod trap;

use std::{cmp::Ordering, time::Duration};

use serde::{Deserialize, Serialize};

use self::{
    bitboard::{Layout, State},
    proof::Prover,
};
use super::{
    Position, Square,
    budget::{Budget, Spent},
};
use crate::bits::set_bits;

/// What perfect play brings the player to move. The numbers count the moves to the end, the next
/// one included, with the winner hurrying and the loser delaying. A greater value is better.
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
    /// The number of moves to the end, unless it is a draw.
    pub const fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The value of the move that leaves the opponent with this value.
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

/// The value of each legal move in a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<(Square, Value)>,
}

impl Solution {
    /// Every legal move in reading order, with what it brings the player who makes it.
    pub fn moves(&self) -> &[(Square, Value)] {
        &self.moves
    }

    /// The value of the best move, unless the game is over.
    pub fn value(&self) -> Option<Value> {
        self.moves.iter().map(|&(_, value)| value).max()
    }

    /// The moves that have the best value, in reading order.
    pub fn best_moves(&self) -> Vec<Square> {
        let best = self.value();
        self.moves.iter().filter(|(_, value)| Some(*value) == best).map(|&(square, _)| square).collect()
    }
}

/// Why a position was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// More than 64 squares are empty.
    #[error("the board is too large to solve: the limit is 64 empty squares")]
    TooLarge,
    /// The time limit passed first.
    #[error("the board is too large to solve within the time limit")]
    OutOfTime,
    /// The solver knows only boards on which any empty square may be played.
    #[error("Ultimate cannot be solved")]
    Ultimate,
}

impl From<Spent> for SolveError {
    fn from(_: Spent) -> Self {
        Self::OutOfTime
    }
}

/// Finds the value of every move, within `time_limit` and 512 MB.
pub fn solve(position: &Position, time_limit: Duration) -> Result<Solution, SolveError> {
    if position.outcome().is_some() {
        return Ok(Solution::default());
    }
    Ok(Solver::new(position, Budget::of(time_limit))?.solution()?)
}

/// Answers questions about one unfinished position, and remembers what it proved on the way.
pub(super) struct Solver {
    prover: Prover,
    root: State,
}

impl Solver {
    /// A horizon that no game passes.
    pub const TO_THE_END: u16 = 64;

    /// Wins within this many plies are looked for one depth at a time, because finding a short win
    /// is far cheaper than finding whether there is any.
    const SHORT_WIN: u16 = 9;

    pub fn new(position: &Position, budget: Budget) -> Result<Self, SolveError> {
        if position.rules().is_ultimate() {
            return Err(SolveError::Ultimate);
        }
        let (layout, root) = Layout::of(position).ok_or(SolveError::TooLarge)?;
        Ok(Self { prover: Prover::new(layout, budget), root })
    }

    pub fn solution(&mut self) -> Result<Solution, Spent> {
        self.solution_within(Self::TO_THE_END)
    }

    /// A move that leads to no win or loss within `horizon` plies counts as a draw.
    pub fn solution_within(&mut self, horizon: u16) -> Result<Solution, Spent> {
        let root = self.root;
        let values = self.values(&root, horizon)?;
        let squares = &self.prover.layout().squares;
        Ok(Solution { moves: values.into_iter().map(|(bit, value)| (squares[bit], value)).collect() })
    }

    fn values(&mut self, state: &State, horizon: u16) -> Result<Vec<(usize, Value)>, Spent> {
        set_bits(state.empty).map(|bit| Ok((bit, self.value_of(state, bit, horizon)?))).collect()
    }

    fn value_of(&mut self, state: &State, bit: usize, horizon: u16) -> Result<Value, Spent> {
        let layout = self.prover.layout();
        let (mover, misere) = (state.turn, layout.misere);
        let after = layout.play(state, bit);
        // A game ends on the winner's move, or in misère on the loser's.
        let winner_at = |plies: u16| if (plies % 2 == 1) == misere { mover.other() } else { mover };
        let ending = |plies| if winner_at(plies) == mover { Value::Win(plies) } else { Value::Loss(plies) };
        if layout.completes_line(state, bit) {
            return Ok(ending(1));
        }

        let horizon = horizon.min(state.empty.count_ones() as u16);
        for plies in 2..=horizon.min(Self::SHORT_WIN) {
            if self.prover.wins(winner_at(plies), &after, plies - 1)? {
                return Ok(ending(plies));
            }
        }
        for first in (Self::SHORT_WIN + 1..=horizon).take(2) {
            if self.prover.wins(winner_at(first), &after, horizon - 1)? {
                for plies in (first..=horizon).step_by(2) {
                    if self.prover.wins(winner_at(plies), &after, plies - 1)? {
                        return Ok(ending(plies));
                    }
                }
            }
        }
        Ok(Value::Draw)
    }
}
