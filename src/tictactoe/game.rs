//! A game: a starting position and its moves, with undo and redo.

use serde::{Deserialize, Serialize};

use super::{IllegalMove, Mark, Outcome, Position, Square};

/// A list of moves, and a current position among them that can go back and forth.
///
/// ```
/// use ninefold::tictactoe::{Game, Position, Square};
///
/// let mut game = Game::starting_at(Position::default());
/// game.play(Square::new(1, 1))?;
/// game.play(Square::new(0, 0))?;
/// game.go_to(1);
/// assert_eq!(game.position().to_string(), ".../.X./...");
/// assert_eq!(game.moves().len(), 2);
/// # Ok::<(), ninefold::tictactoe::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredGame", try_from = "StoredGame")]
pub struct Game {
    /// The start, and then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Square>,
    /// The index of the current position. Later moves have been undone, and can be redone.
    played: usize,
}

impl Game {
    /// Returns a game with no moves yet.
    pub fn starting_at(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new(), played: 0 }
    }

    /// Returns the current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.played]
    }

    /// Returns the position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// Returns the start and the position after each move, including moves that were undone.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Returns who was to move in the starting position.
    pub fn first_mover(&self) -> Mark {
        self.start().setup.turn
    }

    /// Returns every move, including those that were undone.
    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// Returns how many moves lead to the current position.
    pub fn played(&self) -> usize {
        self.played
    }

    /// Returns the move that led to the current position.
    pub fn last_move(&self) -> Option<Square> {
        self.moves[..self.played].last().copied()
    }

    /// Returns the outcome after the last move, whichever position is current.
    pub fn final_outcome(&self) -> Option<Outcome> {
        self.positions.last()?.outcome()
    }

    /// Plays from the current position, discarding any moves that were undone.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let next = self.position().play(square)?;
        self.discard_undone();
        self.moves.push(square);
        self.positions.push(next);
        self.played += 1;
        Ok(())
    }

    /// Discards the moves that follow the current position.
    pub fn discard_undone(&mut self) {
        self.moves.truncate(self.played);
        self.positions.truncate(self.played + 1);
    }

    /// Returns whether the current position is the one after the last move.
    pub fn is_at_end(&self) -> bool {
        self.played == self.moves.len()
    }

    /// Makes current the position after `played` moves, or the final one if there are fewer.
    pub fn go_to(&mut self, played: usize) {
        self.played = played.min(self.moves.len());
    }
}

/// A [`Game`] as it is serialised. Converting it back replays the moves, and so validates them.
#[derive(Serialize, Deserialize)]
struct StoredGame {
    start: Position,
    moves: Vec<Square>,
    played: usize,
}

impl From<Game> for StoredGame {
    fn from(game: Game) -> Self {
        Self { start: game.start().clone(), moves: game.moves, played: game.played }
    }
}

impl TryFrom<StoredGame> for Game {
    type Error = IllegalMove;

    fn try_from(StoredGame { start, moves, played }: StoredGame) -> Result<Self, IllegalMove> {
        let mut game = Self::starting_at(start);
        moves.into_iter().try_for_each(|square| game.play(square))?;
        game.go_to(played);
        Ok(game)
    }
}
