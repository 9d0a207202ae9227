//! A game's moves, with a place in them that can go back and forth.

use serde::{Deserialize, Serialize};

use super::{IllegalMove, Mark, Outcome, Position, Rules, Square, stored_rules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Record", try_from = "Record")]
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

/// A game as it is written down.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(with = "stored_rules")]
    pub rules: Rules,
    pub first: Mark,
    /// Unless that is the empty board. It implies who is first.
    pub start: Option<String>,
    pub moves: Vec<[u8; 2]>,
    pub played: usize,
}

impl From<Game> for Record {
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

impl TryFrom<Record> for Game {
    type Error = Box<dyn std::error::Error>;

    fn try_from(Record { rules, first, start, moves, played }: Record) -> Result<Self, Self::Error> {
        let start = start
            .map_or_else(|| Ok(Position::opening(rules, first)), |text| Position::parse(&text, rules))?;
        start.to_move().ok_or(IllegalMove::GameOver)?;
        let mut game = Self::starting_at(start);
        moves.into_iter().try_for_each(|[row, col]| game.play(Square::new(row, col)))?;
        game.go_to(played);
        Ok(game)
    }
}
