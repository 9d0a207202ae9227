//! What the Monte Carlo search needs of a game, and a slow implementation that suits any variant.

use rand::{Rng, seq::IteratorRandom};

use crate::tictactoe::{Mark, Outcome, Position, Square};

/// A move, in an encoding of the implementation's choice.
pub(super) type Move = u16;

/// An unfinished game that can be advanced in place.
pub(super) trait Playout: Clone {
    fn square_of(played: Move) -> Square;

    fn turn(&self) -> Mark;

    fn moves(&self) -> impl Iterator<Item = Move>;

    /// Plays one of [`Self::moves`], and returns the outcome if that ends the game.
    fn play(&mut self, played: Move) -> Option<Outcome>;

    /// Plays randomly to the end of the game.
    fn play_out(self, rng: &mut impl Rng) -> Outcome;
}

impl Playout for Position {
    fn square_of(played: Move) -> Square {
        let [row, col] = played.to_be_bytes();
        Square::new(row, col)
    }

    fn turn(&self) -> Mark {
        self.setup.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.legal_moves().map(|Square { row, col }| Move::from_be_bytes([row, col]))
    }

    fn play(&mut self, played: Move) -> Option<Outcome> {
        *self = Position::play(self, Self::square_of(played)).expect("the move is one of the legal moves");
        self.outcome()
    }

    fn play_out(mut self, rng: &mut impl Rng) -> Outcome {
        while let Some(played) = self.moves().choose(rng) {
            Playout::play(&mut self, played);
        }
        self.outcome().expect("a game with no legal move is over")
    }
}
