//! Move generation for the alpha-beta search: which moves are worth trying, the most promising first.

use super::threat_board::{SquareIndex, ThreatBoard};
use crate::tictactoe::Value;

/// One ply of depth. Depth is counted in half plies, so that a move under threat can cost less than a free
/// one.
pub(super) const PLY: i32 = 2;

/// What the player to move can do.
pub(super) enum Candidates {
    /// The result is known without a search: this move is best, and has this value.
    Decided(SquareIndex, Value),
    Moves {
        squares: Vec<SquareIndex>,
        /// Whether every move that is not among them is known to lose.
        is_complete: bool,
        /// The depth that playing one of the moves uses up.
        cost: i32,
    },
}

impl ThreatBoard {
    /// Returns the moves to try, at most `breadth` of them if the position is quiet. A breadth of 0 asks
    /// only for forced moves. At least one square must be empty.
    pub fn candidates(&self, breadth: usize, sees_forks: bool) -> Candidates {
        let mover = self.turn;
        let finishing = self.finishing_squares(mover).next();
        if self.line_loses {
            let is_safe = |square| self.tally(mover, square).need_one == 0;
            return match finishing {
                Some(square) if !self.empty_squares(mover).any(|(square, _)| is_safe(square)) => {
                    Candidates::Decided(square, Value::Loss(1))
                }
                _ => self.quiet_moves(breadth, is_safe),
            };
        }
        if let Some(square) = finishing {
            return Candidates::Decided(square, Value::Win(1));
        }
        let mut threats = self.finishing_squares(mover.other());
        match (threats.next(), threats.next()) {
            (Some(square), Some(_)) => return Candidates::Decided(square, Value::Loss(2)),
            (Some(square), None) => {
                return Candidates::Moves { squares: vec![square], is_complete: true, cost: 0 };
            }
            _ => {}
        }
        if sees_forks && let Some(square) = self.fork(mover) {
            return Candidates::Decided(square, Value::Win(3));
        }
        if sees_forks
            && breadth > 0
            && let Some(fork) = self.fork(mover.other())
        {
            // The only defences are to spoil the fork, or to delay it with a threat.
            let spoilers: Vec<SquareIndex> = self.threats_from(mover.other(), fork).chain([fork]).collect();
            let helps = |square| spoilers.contains(&square) || self.tally(mover, square).need_two > 0;
            return Candidates::Moves {
                squares: self.most_promising(usize::MAX, helps).0,
                is_complete: true,
                cost: PLY / 2,
            };
        }
        self.quiet_moves(breadth, |_| true)
    }

    fn quiet_moves(&self, breadth: usize, is_allowed: impl Fn(SquareIndex) -> bool) -> Candidates {
        let (squares, is_complete) =
            if breadth == 0 { (Vec::new(), false) } else { self.most_promising(breadth, is_allowed) };
        Candidates::Moves { squares, is_complete, cost: PLY }
    }

    /// Returns the best `breadth` of the allowed empty squares, and whether no others were allowed.
    pub fn most_promising(
        &self,
        breadth: usize,
        is_allowed: impl Fn(SquareIndex) -> bool,
    ) -> (Vec<SquareIndex>, bool) {
        let mut ranked: Vec<(i32, SquareIndex)> = Vec::with_capacity(self.empty_count);
        let allowed = self.empty_squares(self.turn).filter(|&(square, _)| is_allowed(square));
        ranked.extend(allowed.map(|(square, _)| (-self.priority(square), square)));
        let is_all = ranked.len() <= breadth;
        if !is_all {
            ranked.select_nth_unstable(breadth);
            ranked.truncate(breadth);
        }
        ranked.sort_unstable();
        (ranked.into_iter().map(|(_, square)| square).collect(), is_all)
    }

    /// Returns how promising `square` is, for move ordering. Building a line counts for a little more than
    /// blocking one; the ratios are estimates.
    pub fn priority(&self, square: SquareIndex) -> i32 {
        let [own, opposing] = [self.turn, self.turn.other()].map(|mark| self.tally(mark, square).weight);
        // In misère, a square that the opponent must avoid will stay available, so it is best kept for later.
        if self.line_loses { -2 * own - opposing } else { 5 * own + 4 * opposing }
    }
}
