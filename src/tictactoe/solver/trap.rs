//! Among equally good moves, those that give a fallible opponent the most ways to go wrong.

use hashbrown::HashMap;

use super::{
    Solution, Solver, Value,
    bitboard::{Key, State},
};
use crate::{
    bits::set_bits,
    tictactoe::{Square, budget::Spent},
};

/// With at most this many squares empty, a trap is weighed over the whole rest of the game.
const FEW_SQUARES: u32 = 9;

impl Solver {
    /// The best moves, and of those the ones that score best against an opponent who plays at random,
    /// if there is time to tell.
    pub fn trickiest_moves(&mut self, solution: &Solution) -> Vec<Square> {
        let moves = solution.best_moves();
        self.best_traps(&moves).unwrap_or(moves)
    }

    fn best_traps(&mut self, moves: &[Square]) -> Result<Vec<Square>, Spent> {
        let (root, mut memo) = (self.root, HashMap::new());
        let mut scored = Vec::new();
        for (bit, square) in self.prover.layout().squares.clone().into_iter().enumerate() {
            if moves.contains(&square) {
                scored.push((square, self.score_of_move(&root, bit, &mut memo)?));
            }
        }
        let best = scored.iter().map(|&(_, score)| score).fold(0.0, f64::max);
        Ok(scored.into_iter().filter(|&(_, score)| score > best - 1e-9).map(|(square, _)| square).collect())
    }

    /// The points to expect from playing `bit`: 1 for a win and a half for a draw.
    fn score_of_move(
        &mut self,
        state: &State,
        bit: usize,
        memo: &mut HashMap<Key, f64>,
    ) -> Result<f64, Spent> {
        if let Some(points) = self.points_if_last(state, bit) {
            return Ok(points);
        }
        let after = self.prover.layout().play(state, bit);
        let mut total = 0.0;
        for reply in set_bits(after.empty) {
            let next = self.prover.layout().play(&after, reply);
            total += if let Some(points) = self.points_if_last(&after, reply) {
                1.0 - points
            } else if self.root.empty.count_ones() <= FEW_SQUARES {
                self.score_of_turn(&next, memo)?
            } else if self.prover.wins(next.turn, &next, Self::SHORT_WIN)? {
                1.0
            } else {
                0.5
            };
        }
        Ok(total / f64::from(after.empty.count_ones()))
    }

    fn score_of_turn(&mut self, state: &State, memo: &mut HashMap<Key, f64>) -> Result<f64, Spent> {
        if let Some(&score) = memo.get(&state.key()) {
            return Ok(score);
        }
        let values = self.values(state, Self::TO_THE_END)?;
        let best = values.iter().map(|&(_, value)| value).max().unwrap_or(Value::Draw);
        let mut score = 0.0_f64;
        for (bit, _) in values.into_iter().filter(|&(_, value)| value == best) {
            score = score.max(self.score_of_move(state, bit, memo)?);
        }
        memo.insert(state.key(), score);
        Ok(score)
    }

    /// The mover's points, if playing `bit` ends the game.
    fn points_if_last(&self, state: &State, bit: usize) -> Option<f64> {
        let layout = self.prover.layout();
        if layout.completes_line(state, bit) {
            Some(if layout.misere { 0.0 } else { 1.0 })
        } else {
            (state.empty == 1 << bit).then_some(0.5)
        }
    }
}
