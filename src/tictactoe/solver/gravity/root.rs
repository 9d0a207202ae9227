//! The root of the four in a row solver, which decides what to ask the search about each move.

use std::{
    cmp::{Ordering, Reverse},
    ops::RangeInclusive,
};

use super::{
    bitboard::{Bitboard, mirror, square_of},
    book,
    search::Search,
    table::{Bounds, Table},
};
use crate::{
    bits::set_bits,
    tictactoe::{
        Position, Square, Value,
        budget::{Budget, OutOfBudget},
    },
};

/// Once the result is known, this many more nodes are spent on winning sooner or losing later. An estimate:
/// it sees about a dozen plies ahead in the opening, and takes a few hundredths of a second.
pub(super) const NODES_TO_REFINE: u64 = 100_000;

pub struct GravitySolver {
    root: Bitboard,
    /// Each legal move as a bit, the most promising first, with what is proved about its score.
    moves: Vec<(u64, Bounds)>,
    pub(super) search: Search,
    has_book: bool,
    /// Whether `root` is the mirror image of the position, which is how the book has it.
    is_mirrored: bool,
}

impl GravitySolver {
    /// Returns `None` if the game is over, or is not one that the solver plays.
    pub fn new(position: &Position, budget: Budget) -> Option<Self> {
        let (board, has_book) = (Bitboard::of(position)?, position.rules().has_opening_book());
        let is_mirrored = has_book && !book::is_canonical(&board);
        let root = if is_mirrored { board.mirrored() } else { board };
        let search = Search::new(position.rules(), Table::for_search_of(&root), budget);
        Some(Self { has_book, is_mirrored, ..Self::without_book(root, search) })
    }

    pub(super) fn without_book(root: Bitboard, search: Search) -> Self {
        let bounds = Bounds { lower: 1 - root.empty_count, upper: root.empty_count };
        let mut moves: Vec<_> = set_bits(root.playable()).map(|index| (1 << index, bounds)).collect();
        moves.sort_by_key(|&(bit, _)| {
            (Reverse(bit & root.own_threats != 0), Reverse(search.priority(&root, bit, &root.play(bit))))
        });
        Self { root, moves, search, has_book: false, is_mirrored: false }
    }

    /// Returns the value of each legal move in reading order, looking `horizon` plies ahead.
    pub fn root_values(&mut self, horizon: u16) -> Result<Vec<(Square, Value)>, OutOfBudget> {
        // Scores no further than this from 0 belong to games that end beyond the horizon.
        let distant = (self.root.empty_count - i32::from(horizon)).max(0);
        self.consult_book();
        let mut values = Vec::new();
        for index in 0..self.moves.len() {
            while self.narrow(index, distant)? {}
            let (bit, Bounds { lower, upper }) = self.moves[index];
            let is_seen = lower == upper && lower.abs() > distant;
            values.push((self.square_of(bit), self.value_of(if is_seen { lower } else { 0 })));
        }
        values.sort_unstable();
        Ok(values)
    }

    /// Returns a move that keeps the best result. It is the quickest win or the slowest loss, if that is cheap
    /// to find.
    pub fn best_move(&mut self) -> Result<Square, OutOfBudget> {
        // The rest of the book is not consulted, since the book was made for the choices that are made without it.
        let bit = if let Some(entry) = self.has_book.then(|| book::look_up(&self.root)).flatten() {
            entry.bit
        } else {
            self.prove_result()?;
            self.refine(NODES_TO_REFINE)
        };
        Ok(self.square_of(bit))
    }

    /// Proves what it can before the budget ends, and returns the worst and best value that each move may have.
    pub fn value_ranges(&mut self) -> Vec<(Square, RangeInclusive<Value>)> {
        self.consult_book();
        self.narrow_all().ok();
        let range = |bounds: Bounds| self.value_of(bounds.lower)..=self.value_of(bounds.upper);
        self.moves.iter().map(|&(bit, bounds)| (self.square_of(bit), range(bounds))).collect()
    }

    /// Starts each move's bounds from what the book says about this position, or about the one after the move.
    fn consult_book(&mut self) {
        if !self.has_book {
            return;
        }
        let (root, entry) = (self.root, book::look_up(&self.root));
        // The mover's last turn comes with an odd or an even number of squares empty, as this one does.
        let (latest_win, latest_loss) = if root.empty_count % 2 == 1 { (1, -2) } else { (2, -1) };
        let bounds_of = |result| match result {
            Ordering::Greater => Bounds { lower: latest_win, upper: root.empty_count },
            Ordering::Equal => Bounds { lower: 0, upper: 0 },
            Ordering::Less => Bounds { lower: 1 - root.empty_count, upper: latest_loss },
        };
        for (bit, bounds) in &mut self.moves {
            let of_reply = book::look_up(&root.play(*bit)).map(|reply| reply.result.reverse());
            match (of_reply, entry) {
                (Some(result), _) => *bounds = bounds_of(result),
                (None, Some(entry)) if entry.bit == *bit => *bounds = bounds_of(entry.result),
                (None, Some(entry)) => bounds.upper = bounds_of(entry.result).upper,
                (None, None) => {}
            }
        }
    }

    /// Finds a move that wins or else one that draws, and returns how the best score compares with 0.
    pub(super) fn prove_result(&mut self) -> Result<Ordering, OutOfBudget> {
        for (threshold, result) in [(0, Ordering::Greater), (-1, Ordering::Equal)] {
            if self.find_move_above(threshold)?.is_some() {
                return Ok(result);
            }
        }
        Ok(Ordering::Less)
    }

    /// Returns the best move that a further search of `nodes` can find. The result must have been proved.
    pub(super) fn refine(&mut self, nodes: u64) -> u64 {
        self.search.node_limit = self.search.nodes + nodes;
        // Questions about a quick end are the cheapest, so they come first.
        if self.best_proved().1 > 0 {
            let mut thresholds = (self.best_proved().1..self.root.empty_count).rev().step_by(2);
            thresholds.find(|&threshold| self.find_move_above(threshold) != Ok(None));
        } else {
            let mut threshold = -self.root.empty_count;
            while let Ok(Some(lower)) = self.find_move_above(threshold) {
                threshold = lower;
            }
        }
        self.search.node_limit = u64::MAX;
        self.best_proved().0
    }

    /// Returns the first of the moves with the highest lower bound, and that bound.
    fn best_proved(&self) -> (u64, i32) {
        let lower_bounds = self.moves.iter().map(|&(bit, bounds)| (bit, bounds.lower));
        lower_bounds.min_by_key(|&(_, lower)| Reverse(lower)).expect("an unfinished game has a move")
    }

    /// Looks for a move that scores more than `threshold`, and returns its lower bound.
    fn find_move_above(&mut self, threshold: i32) -> Result<Option<i32>, OutOfBudget> {
        for index in 0..self.moves.len() {
            if self.best_proved().1 <= threshold && self.moves[index].1.upper > threshold {
                self.test(index, threshold)?;
            }
        }
        Ok(Some(self.best_proved().1).filter(|&lower| lower > threshold))
    }

    /// Tightens the bounds of all the moves in turn, so that one hard move cannot use up the budget.
    fn narrow_all(&mut self) -> Result<(), OutOfBudget> {
        self.prove_result()?;
        let mut nodes_per_move = NODES_TO_REFINE;
        while self.moves.iter().any(|(_, bounds)| bounds.lower < bounds.upper) {
            // Results matter more than lengths, so a move whose result is known gets a smaller share.
            for index in 0..self.moves.len() {
                let Bounds { lower, upper } = self.moves[index].1;
                let share = if lower > 0 || upper < 0 { nodes_per_move / 4 } else { nodes_per_move };
                self.search.node_limit = self.search.nodes + share;
                while self.narrow(index, 0) == Ok(true) {}
                self.search.budget.check()?;
            }
            nodes_per_move *= 2;
        }
        Ok(())
    }

    /// Asks the next question about a move. Returns false if there is none, because its score is known exactly,
    /// or is known to be no further than `distant` from 0.
    fn narrow(&mut self, index: usize, distant: i32) -> Result<bool, OutOfBudget> {
        let threshold = match self.moves[index].1 {
            Bounds { lower, upper } if lower == upper => return Ok(false),
            Bounds { lower, upper } if upper > distant => lower.max(distant),
            Bounds { lower, upper } if lower < -distant => upper.min(-distant) - 1,
            _ => return Ok(false),
        };
        self.test(index, threshold).map(|()| true)
    }

    fn test(&mut self, index: usize, threshold: i32) -> Result<(), OutOfBudget> {
        let (bit, bounds) = &mut self.moves[index];
        let score = self.search.test_move(&self.root, *bit, threshold)?;
        *if score > threshold { &mut bounds.lower } else { &mut bounds.upper } = score;
        Ok(())
    }

    fn square_of(&self, bit: u64) -> Square {
        square_of(if self.is_mirrored { mirror(bit) } else { bit })
    }

    fn value_of(&self, score: i32) -> Value {
        let plies = (self.root.empty_count - score.abs() + 1) as u16;
        match score {
            1.. => Value::Win(plies),
            0 => Value::Draw,
            _ => Value::Loss(plies),
        }
    }
}
