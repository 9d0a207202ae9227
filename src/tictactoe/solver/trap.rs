//! Chooses among equally good moves by how likely a fallible opponent is to go wrong after them. This is an
//! expectimax search, in which the solver keeps to perfect moves and the opponent moves at random.

use hashbrown::HashMap;

use super::{
    Solver, Value,
    bitboard::{BitState, CanonicalKey},
    proof::{BitboardSolver, SHORT_WIN},
};
use crate::{
    bits::set_bits,
    tictactoe::{Square, budget::OutOfBudget},
};

/// With at most this many squares empty, which covers all of a 3x3 game, traps are scored over the whole
/// rest of the game. With more, only the opponent's next reply is considered, to keep the cost down.
const FEW_SQUARES: u32 = 9;

impl BitboardSolver {
    /// Returns those of `moves` that have the best expected score against a random opponent.
    pub fn best_traps(&mut self, moves: &[Square]) -> Result<Vec<Square>, OutOfBudget> {
        let (root, mut memo) = (self.root, HashMap::new());
        let mut scored = Vec::new();
        for (bit, square) in self.layout.squares.clone().into_iter().enumerate() {
            if moves.contains(&square) {
                scored.push((square, self.score_of_move(&root, bit, &mut memo)?));
            }
        }
        let best = scored.iter().map(|&(_, score)| score).fold(0.0, f64::max);
        Ok(scored.into_iter().filter(|&(_, score)| score > best - 1e-9).map(|(square, _)| square).collect())
    }

    /// Returns the expected score of playing `bit`, counting 1 for a win and a half for a draw.
    fn score_of_move(
        &mut self,
        state: &BitState,
        bit: usize,
        memo: &mut HashMap<CanonicalKey, f64>,
    ) -> Result<f64, OutOfBudget> {
        if let Some(points) = self.points_if_last(state, bit) {
            return Ok(points);
        }
        let after = self.layout.play(state, bit);
        let mut total = 0.0;
        for reply in set_bits(after.empty) {
            let next = self.layout.play(&after, reply);
            total += if let Some(points) = self.points_if_last(&after, reply) {
                1.0 - points
            } else if self.root.empty.count_ones() <= FEW_SQUARES {
                self.score_of_turn(&next, memo)?
            } else if self.wins(next.turn, &next, SHORT_WIN)? {
                1.0
            } else {
                0.5
            };
        }
        Ok(total / f64::from(after.empty.count_ones()))
    }

    /// Returns the best expected score among the perfect moves in `state`.
    fn score_of_turn(
        &mut self,
        state: &BitState,
        memo: &mut HashMap<CanonicalKey, f64>,
    ) -> Result<f64, OutOfBudget> {
        if let Some(&score) = memo.get(&state.key()) {
            return Ok(score);
        }
        let values = self.values(state, Solver::TO_THE_END)?;
        let best = values.iter().map(|&(_, value)| value).max().unwrap_or(Value::Draw);
        let mut score = 0.0_f64;
        for (bit, _) in values.into_iter().filter(|&(_, value)| value == best) {
            score = score.max(self.score_of_move(state, bit, memo)?);
        }
        memo.insert(state.key(), score);
        Ok(score)
    }

    /// Returns the mover's score if playing `bit` ends the game.
    fn points_if_last(&self, state: &BitState, bit: usize) -> Option<f64> {
        if self.layout.completes_line(state, bit) {
            Some(if self.layout.line_loses { 0.0 } else { 1.0 })
        } else {
            (state.empty == 1 << bit).then_some(0.5)
        }
    }
}
