//! Threat-space search for k in a row: proves wins in which the attacker never lets go of the initiative.
//!
//! The attacker plays only moves that threaten to win or to fork, and the defender tries every move that can meet
//! the threat. In gomoku that is a *victory by continuous threats* (VCT). There are few such moves, so this AND/OR
//! search sees far deeper than the alpha-beta search does, and what it finds is a proof.
//!
//! After the first few, each threat must also build on one of the attacker's last two marks, which keeps unrelated
//! threats from being tried in every order. That overlooks some wins, so for puzzles the search can be made exhaustive.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::{
    candidates::Candidates,
    threat_board::{SquareIndex, ThreatBoard, WINDOW_WEIGHTS},
};
use crate::tictactoe::{
    Value,
    budget::{Budget, OutOfBudget},
};

/// The length of the quickest win that begins with neither a line nor a fork.
const PREPARED_FORK_PLIES: u16 = 5;
/// How many of the attacker's first threats need not build on each other. An estimate: one is too few to bring two
/// groups of marks together, and three take twice as long.
const FREE_THREATS: usize = 2;
/// The table is cleared at this size. A memory bound: it then takes about 35 MB.
const MAX_ENTRIES: usize = 1_000_000;

pub(super) struct ForcedWins<'a> {
    board: &'a mut ThreatBoard,
    budget: Budget,
    /// Whether the attacker may also make unrelated and quiet moves.
    is_exhaustive: bool,
    /// For each position with the attacker to move: the fewest plies known to win, and the most known not to.
    table: HashMap<u64, (u16, u16)>,
    /// The moves that lead from the root to the current position.
    path: Vec<SquareIndex>,
    nodes: u32,
}

impl<'a> ForcedWins<'a> {
    /// Searches on `board`, whose lines must win. Every move is taken back, even when the budget ends.
    pub fn new(board: &'a mut ThreatBoard, budget: Budget, is_exhaustive: bool) -> Self {
        Self { board, budget, is_exhaustive, table: HashMap::new(), path: Vec::new(), nodes: 0 }
    }

    /// Returns the value of playing `square`, if that is found to end the game within `plies`. An odd number
    /// looks for a win, and an even number for a loss.
    pub fn test_move(&mut self, square: SquareIndex, plies: u16) -> Result<Option<Value>, OutOfBudget> {
        if self.board.tally(self.board.turn, square).need_one > 0 {
            return Ok(Some(Value::Win(1)));
        }
        let is_win = plies % 2 == 1;
        let ends = self.after(square, plies, if is_win { Self::loses } else { Self::wins })?;
        Ok(ends.then_some(if is_win { Value::Win(plies) } else { Value::Loss(plies) }))
    }

    /// Asks `question` about the position after `square`, where one ply fewer is left.
    fn after(
        &mut self,
        square: SquareIndex,
        plies: u16,
        question: fn(&mut Self, u16) -> Result<bool, OutOfBudget>,
    ) -> Result<bool, OutOfBudget> {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(128) {
            self.budget.check()?;
        }
        self.board.play(square);
        self.path.push(square);
        let answer =
            if plies <= 1 || self.board.empty_count == 0 { Ok(false) } else { question(self, plies - 1) };
        self.path.pop();
        self.board.take_back(square);
        answer
    }

    /// Returns whether the player to move, the attacker, wins within `plies`.
    fn wins(&mut self, plies: u16) -> Result<bool, OutOfBudget> {
        let hash = self.board.hash;
        let (mut wins_within, mut no_win_within) = self.table.get(&hash).copied().unwrap_or((u16::MAX, 0));
        if wins_within <= plies || plies <= no_win_within {
            return Ok(wins_within <= plies);
        }
        let moves = match self.board.candidates(0, true) {
            Candidates::Decided(_, value) => return Ok(value >= Value::Win(plies)),
            // A block can happen to make a fork, so it is worth trying with fewer plies left.
            Candidates::Moves { squares, .. } if !squares.is_empty() => squares,
            Candidates::Moves { .. } if plies < PREPARED_FORK_PLIES => return Ok(false),
            Candidates::Moves { .. } => self.attacking_moves(plies),
        };
        let mut wins = false;
        for square in moves {
            wins = wins || self.after(square, plies, Self::loses)?;
        }
        *if wins { &mut wins_within } else { &mut no_win_within } = plies;
        if self.table.len() >= MAX_ENTRIES {
            self.table.clear();
        }
        self.table.insert(hash, (wins_within, no_win_within));
        Ok(wins)
    }

    /// Returns whether the player to move, the defender, loses within `plies`.
    fn loses(&mut self, plies: u16) -> Result<bool, OutOfBudget> {
        let moves = match self.board.candidates(1, true) {
            Candidates::Decided(_, value) => return Ok(value <= Value::Loss(plies)),
            Candidates::Moves { squares, is_complete: true, .. } => squares,
            Candidates::Moves { .. } if self.is_exhaustive && plies > PREPARED_FORK_PLIES => {
                self.board.most_promising(usize::MAX, |_| true).0
            }
            Candidates::Moves { .. } => return Ok(false),
        };
        for square in moves {
            if !self.after(square, plies, Self::wins)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns the moves that may threaten a line or a fork, the strongest first.
    fn attacking_moves(&self, plies: u16) -> Vec<SquareIndex> {
        let (board, attacker) = (&*self.board, self.board.turn);
        // A fork needs two windows that lack two marks, and one of them may be there already.
        let windows_needed = if board.total(attacker).need_two > 0 { 1 } else { 2 };
        let tries_all = self.is_exhaustive && plies > PREPARED_FORK_PLIES;
        let is_threat = |&square: &SquareIndex| {
            let tally = board.tally(attacker, square);
            tally.need_two > 0
                || (tally.weight >= WINDOW_WEIGHTS[3] * windows_needed as i32
                    && board.open_windows(attacker, square, 3).count() >= windows_needed)
        };
        let mut squares: Vec<SquareIndex> = if self.is_exhaustive || self.path.len() < 2 * FREE_THREATS {
            board.empty_squares(attacker).map(|(square, _)| square).collect()
        } else {
            let last_marks = self.path.iter().rev().skip(1).step_by(2).take(2);
            let windows = last_marks
                .flat_map(|&mark| [2, 3].map(|need| board.open_windows(attacker, mark, need)))
                .flatten();
            windows.flat_map(|window| board.empty_squares_in(window)).collect()
        };
        squares.sort_unstable();
        squares.dedup();
        squares.retain(|square| tries_all || is_threat(square));
        squares.sort_by_key(|&square| Reverse(board.tally(attacker, square).weight));
        squares
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tictactoe::{Rules, Square, record::Record};

    #[test]
    fn a_quiet_move_is_proved_to_lose_to_a_long_run_of_threats() {
        let mut board =
            ThreatBoard::of(Record::parse("h8 i7 i8 j8 g10 j7", Rules::GOMOKU).unwrap().position());
        let mut search = ForcedWins::new(&mut board, Budget::default(), false);
        let [j10, j9] = [5, 6].map(|row| Rules::GOMOKU.shape.index(Square::new(row, 9)));
        assert_eq!(
            [j10, j9].map(|square| search.test_move(square, 14).unwrap()),
            [Some(Value::Loss(14)), None]
        );
    }
}
