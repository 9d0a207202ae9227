//! A game: a starting position and its moves, with undo and redo.

use serde::{Deserialize, Serialize};

use super::{IllegalMove, Mark, Outcome, Position, Rules, Square};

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
#[serde(into = "GameRecord", try_from = "GameRecord")]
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

    /// Returns the start and the position after each move, including moves that were undone.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Returns who was to move in the starting position.
    pub fn first_mover(&self) -> Mark {
        self.positions[0].setup.turn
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
        self.moves.truncate(self.played);
        self.moves.push(square);
        self.played += 1;
        self.positions.truncate(self.played);
        self.positions.push(next);
        Ok(())
    }

    /// Makes current the position after `played` moves, or the final one if there are fewer.
    pub fn go_to(&mut self, played: usize) {
        self.played = played.min(self.moves.len());
    }
}

/// A [`Game`] as it is serialised. Converting it back replays the moves, and so validates them.
#[derive(Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub rules: Rules,
    pub first: Mark,
    /// The starting position, or `None` for the empty board. If present, it overrides `first`.
    pub start: Option<String>,
    pub moves: Vec<[u8; 2]>,
    pub played: usize,
}

impl From<Game> for GameRecord {
    fn from(game: Game) -> Self {
        let (start, first) = (&game.positions[0], game.first_mover());
        Self {
            rules: start.rules(),
            first,
            start: (*start != Position::opening(start.rules(), first)).then(|| start.to_string()),
            moves: game.moves.iter().map(|square| [square.row, square.col]).collect(),
            played: game.played,
        }
    }
}

impl TryFrom<GameRecord> for Game {
    type Error = Box<dyn std::error::Error>;

    fn try_from(GameRecord { rules, first, start, moves, played }: GameRecord) -> Result<Self, Self::Error> {
        let start = start
            .map_or_else(|| Ok(Position::opening(rules, first)), |text| Position::parse(&text, rules))?;
        start.to_move().ok_or(IllegalMove::GameOver)?;
        let mut game = Self::starting_at(start);
        moves.into_iter().try_for_each(|[row, col]| game.play(Square::new(row, col)))?;
        game.go_to(played);
        Ok(game)
    }
}
