//! The null-window search of four in a row. The parent module explains the method and the scores.

use super::{
    bitboard::{Bitboard, above, bit_of},
    table::{Bounds, Table},
};
use crate::{
    bits::set_bits,
    tictactoe::{
        Rules,
        budget::{Budget, OutOfBudget},
    },
};

/// How often the clock and the node limit are checked. An estimate: about twice a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 4096;

/// With this many empty squares or more, the table is asked about every move before any is searched (an
/// *enhanced transposition cutoff*). That saves a tenth of the nodes. Nearer the end, a search is cheaper.
const MIN_SQUARES_TO_LOOK_AHEAD: i32 = 14;

// The weights that order the moves, against 1 for each line through a square. They were tuned one at a time, to
// minimise the nodes searched in 180 seeded random positions of 13 to 30 marks.
const PER_THREAT: i32 = 16;
const PER_SAFE_REPLY: i32 = -4;
const UNDER_OWN_THREAT: i32 = -32;
const PER_COLUMN_FROM_CENTRE: i32 = -3;

pub(super) struct Search {
    table: Table,
    /// For each bit, the part of a move's priority that depends only on its square.
    placement: [i32; 64],
    pub budget: Budget,
    pub nodes: u64,
    /// The search stops at about this count of nodes. Unlike a deadline, that is the same on every machine.
    pub node_limit: u64,
}

/// A move that is waiting to be searched.
#[derive(Clone, Copy, Default)]
struct Child {
    board: Bitboard,
    hash: Option<u64>,
}

impl Search {
    pub fn new(rules: Rules, table: Table, budget: Budget) -> Self {
        let mut placement = [0; 64];
        for square in rules.squares() {
            let from_centre = i32::from((2 * square.col + 1).abs_diff(rules.columns()) / 2);
            placement[bit_of(square).trailing_zeros() as usize] =
                rules.shape.lines_through(square).count() as i32 + PER_COLUMN_FROM_CENTRE * from_centre;
        }
        Self { table, placement, budget, nodes: 0, node_limit: u64::MAX }
    }

    /// Finds out whether playing `bit` scores more than `threshold`. A result above the threshold is a lower
    /// bound of the score, and any other is an upper bound.
    pub fn test_move(&mut self, board: &Bitboard, bit: u64, threshold: i32) -> Result<i32, OutOfBudget> {
        let after = board.play(bit);
        if board.own_threats & bit != 0 {
            Ok(board.empty_count)
        } else if after.own_threats & after.playable() != 0 {
            Ok(-after.empty_count)
        } else {
            Ok(-self.test(&after, None, -threshold - 1)?)
        }
    }

    /// Returns how promising it is to play `bit`, which leads to `after`.
    #[inline]
    pub fn priority(&self, board: &Bitboard, bit: u64, after: &Bitboard) -> i32 {
        // A threat is worthless above a square where the opponent could answer it by winning.
        let threats = after.opposing_threats & !above(after.own_threats & after.opposing_threats >> 1);
        self.placement[bit.trailing_zeros() as usize % 64]
            + PER_THREAT * threats.count_ones() as i32
            + PER_SAFE_REPLY * after.safe_moves().count_ones() as i32
            + UNDER_OWN_THREAT * i32::from(bit << 1 & board.own_threats != 0)
    }

    /// Tests a position as [`Self::test_move`] does a move. The player to move must not be able to win at once.
    /// `hash` is given if the caller has computed it, and has also tried the follow-up bound.
    fn test(&mut self, board: &Bitboard, hash: Option<u64>, threshold: i32) -> Result<i32, OutOfBudget> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.budget.check()?;
            if self.nodes >= self.node_limit {
                return Err(OutOfBudget);
            }
        }
        let (moves, empty_count) = (board.safe_moves(), board.empty_count);
        let (quickest_win, quickest_loss) = (empty_count - 2, -(empty_count - 3).max(0));
        if empty_count <= 1 {
            return Ok(0);
        } else if moves == 0 {
            return Ok(1 - empty_count);
        } else if quickest_win <= threshold {
            return Ok(quickest_win);
        } else if quickest_loss > threshold {
            return Ok(quickest_loss);
        } else if moves.is_power_of_two() {
            return Ok(-self.test(&board.play(moves), None, -threshold - 1)?);
        } else if hash.is_none()
            && let Some(bound) = follow_up_cutoff(board, threshold)
        {
            return Ok(bound);
        }

        let hash = hash.unwrap_or_else(|| board.hash());
        let mut bounds = self.table.get(hash);
        if bounds.lower > threshold {
            return Ok(bounds.lower);
        } else if bounds.upper <= threshold {
            return Ok(bounds.upper);
        }
        let nodes_before = self.nodes;
        let score = self.test_each(board, moves, threshold)?;
        *if score > threshold { &mut bounds.lower } else { &mut bounds.upper } = score;
        self.table.insert(hash, bounds, self.nodes - nodes_before);
        Ok(score)
    }

    /// Tests the safe `moves` until one passes `threshold`: first in the ways that need no search.
    #[inline]
    fn test_each(&mut self, board: &Bitboard, moves: u64, threshold: i32) -> Result<i32, OutOfBudget> {
        let (mut children, mut count) = ([Child::default(); 8], 0);
        // Each entry is a child's priority, with its index in the low three bits.
        let mut order = [0; 8];
        for bit in set_bits(moves).map(|index| 1 << index) {
            let after = board.play(bit);
            if after.safe_moves() == 0 && after.empty_count > 1 {
                return Ok(after.empty_count - 1);
            } else if let Some(bound) = follow_up_cutoff(&after, -threshold - 1) {
                return Ok(-bound);
            }
            children[count].board = after;
            order[count] = self.priority(board, bit, &after) << 3 | count as i32;
            count += 1;
        }
        if board.empty_count >= MIN_SQUARES_TO_LOOK_AHEAD {
            // Hashing them all first lets the processor fetch their buckets from memory side by side.
            for child in &mut children[..count] {
                child.hash = Some(child.board.hash());
            }
            let mut known =
                children[..count].iter().filter_map(|child| Some(-self.table.get(child.hash?).upper));
            if let Some(score) = known.find(|&score| score > threshold) {
                return Ok(score);
            }
        }

        let mut best = Bounds::UNKNOWN.lower;
        for tried in 0..count {
            // A selection sort does least work, because the first move usually ends the loop.
            let next = (tried..count).max_by_key(|&place| order[place]).unwrap_or(tried);
            order.swap(tried, next);
            let Child { board, hash } = &children[order[tried] as usize % 8];
            best = best.max(-self.test(board, *hash, -threshold - 1)?);
            if best > threshold {
                break;
            }
        }
        Ok(best)
    }
}

/// Returns the follow-up bound of `board`, if that shows its score to be at most `threshold`.
#[inline]
fn follow_up_cutoff(board: &Bitboard, threshold: i32) -> Option<i32> {
    // No such bound is below -2.
    if threshold < -2 { None } else { board.follow_up_bound().filter(|&bound| bound <= threshold) }
}
