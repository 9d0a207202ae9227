//! Which moves are worth a look on a large board, the most promising first.

use super::windows::{Index, Windows};
use crate::tictactoe::Value;

/// Depth is spent in halves of a ply, so that a move under threat can cost less than a free one.
pub(super) const PLY: i32 = 2;

/// What the player to move can do.
pub(super) enum Options {
    /// This move is as good as any, and the game ends after this many plies.
    Decided(Index, Value),
    Moves {
        squares: Vec<Index>,
        /// Whether every move that is not among them is known to lose.
        is_complete: bool,
        cost: i32,
    },
}

impl Windows {
    /// At least one square must be empty.
    pub fn options(&self, breadth: usize, sees_forks: bool) -> Options {
        let mover = self.turn;
        let finishing = self.finishing_squares(mover).next();
        if self.is_misere {
            let is_safe = |square| self.tally(mover, square).need_one == 0;
            return match finishing {
                Some(square) if !self.empty_squares(mover).any(|(square, _)| is_safe(square)) => {
                    Options::Decided(square, Value::Loss(1))
                }
                _ => self.quiet_moves(breadth, is_safe),
            };
        }
        if let Some(square) = finishing {
            return Options::Decided(square, Value::Win(1));
        }
        let mut threats = self.finishing_squares(mover.other());
        match (threats.next(), threats.next()) {
            (Some(square), Some(_)) => return Options::Decided(square, Value::Loss(2)),
            (Some(square), None) => {
                return Options::Moves { squares: vec![square], is_complete: true, cost: 0 };
            }
            _ => {}
        }
        if sees_forks && let Some(square) = self.fork(mover) {
            return Options::Decided(square, Value::Win(3));
        }
        if sees_forks
            && breadth > 0
            && let Some(fork) = self.fork(mover.other())
        {
            // Only spoiling the fork, or making a threat of one's own, puts it off.
            let spoilers: Vec<Index> = self.threats_from(mover.other(), fork).chain([fork]).collect();
            let helps = |square| spoilers.contains(&square) || self.tally(mover, square).need_two > 0;
            return Options::Moves {
                squares: self.most_promising(usize::MAX, helps).0,
                is_complete: true,
                cost: PLY / 2,
            };
        }
        self.quiet_moves(breadth, |_| true)
    }

    fn quiet_moves(&self, breadth: usize, is_allowed: impl Fn(Index) -> bool) -> Options {
        let (squares, is_complete) =
            if breadth == 0 { (Vec::new(), false) } else { self.most_promising(breadth, is_allowed) };
        Options::Moves { squares, is_complete, cost: PLY }
    }

    /// The best `breadth` of the allowed empty squares, and whether that is all of them.
    pub fn most_promising(&self, breadth: usize, is_allowed: impl Fn(Index) -> bool) -> (Vec<Index>, bool) {
        let mut ranked: Vec<(i32, Index)> = Vec::with_capacity(self.empties);
        let allowed = self.empty_squares(self.turn).filter(|&(square, _)| is_allowed(square));
        ranked.extend(allowed.map(|(square, _)| (-self.promise(square), square)));
        let is_all = ranked.len() <= breadth;
        if !is_all {
            ranked.select_nth_unstable(breadth);
            ranked.truncate(breadth);
        }
        ranked.sort_unstable();
        (ranked.into_iter().map(|(_, square)| square).collect(), is_all)
    }

    pub fn promise(&self, square: Index) -> i32 {
        let [own, opposing] = [self.turn, self.turn.other()].map(|mark| self.tally(mark, square).worth);
        // In misère a square that the opponent dare not take will keep, so it is best left for later.
        if self.is_misere { -2 * own - opposing } else { 5 * own + 4 * opposing }
    }
}
