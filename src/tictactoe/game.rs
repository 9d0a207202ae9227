//! A game's moves, with a place in them that can go back and forth.

use super::{IllegalMove, Mark, Outcome, Position, Square};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    /// One more than there are moves: the start, then the position after each.
    positions: Vec<Position>,
    moves: Vec<Square>,
    /// How many of the moves are on the board. The rest can be redone.
    played: usize,
}

impl Game {
    pub fn starting_at(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new(), played: 0 }
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.played]
    }

    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn first_mover(&self) -> Mark {
        self.positions[0].last_mover().other()
    }

    /// All of them, undone or not.
    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    pub fn played(&self) -> usize {
        self.played
    }

    pub fn last_move(&self) -> Option<Square> {
        self.moves[..self.played].last().copied()
    }

    /// How the game ends with all its moves, wherever the board is now.
    pub fn final_outcome(&self) -> Option<Outcome> {
        self.positions.last()?.outcome()
    }

    /// Plays from the position on the board, in place of any moves that were undone.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let next = self.position().play(square)?;
        self.moves.truncate(self.played);
        self.moves.push(square);
        self.played += 1;
        self.positions.truncate(self.played);
        self.positions.push(next);
        Ok(())
    }

    /// Shows the board after `played` moves, or after the last if there are fewer.
    pub fn go_to(&mut self, played: usize) {
        self.played = played.min(self.moves.len());
    }
}
