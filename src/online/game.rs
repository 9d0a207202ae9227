//! A game that two people share: any board game, or a duel. X always moves first.
//!
//! Links, the protocol and stored files all hold it as the same short text:
//!
//! ```text
//! standard-3-3-3/b2a1c3     a variant with its rows, columns and line length; then the moves
//! duel-a1b1a2b2/e5          the duel, with X's opening marks, of which O's are the mirror image
//! ```
//!
//! A square is its column's letter and its row's number, counted from `a1` at the top left.

use std::{fmt, str::FromStr};

use crate::{
    duel,
    tictactoe::{Game, Mark, Outcome, Position, Rules, Square, Variant},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameKind {
    Board(Rules),
    Duel,
}

impl GameKind {
    pub fn title(self) -> String {
        match self {
            Self::Board(rules) => rules.title(),
            Self::Duel => "Duel".to_owned(),
        }
    }
}

/// A position in either kind of game.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyPosition {
    Board(Position),
    Duel(duel::Board),
}

impl AnyPosition {
    fn play(&self, square: Square) -> Option<Self> {
        match self {
            Self::Board(position) => position.play(square).ok().map(Self::Board),
            Self::Duel(board) => board.may_play(square).then(|| Self::Duel(board.play(square))),
        }
    }
}

/// A start and a list of legal moves. Unlike a [`Game`] it keeps no positions in between, because a server
/// holds thousands.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedGame {
    start: AnyPosition,
    now: AnyPosition,
    moves: Vec<Square>,
}

impl SharedGame {
    /// Returns a game with no moves. A duel gets a random opening.
    pub fn new(kind: GameKind) -> Self {
        Self::starting_at(match kind {
            GameKind::Board(rules) => AnyPosition::Board(Position::new(rules)),
            GameKind::Duel => AnyPosition::Duel(duel::opening(rand::random())),
        })
    }

    fn starting_at(start: AnyPosition) -> Self {
        Self { now: start.clone(), start, moves: Vec::new() }
    }

    pub fn kind(&self) -> GameKind {
        match &self.start {
            AnyPosition::Board(position) => GameKind::Board(position.rules()),
            AnyPosition::Duel(_) => GameKind::Duel,
        }
    }

    pub fn position(&self) -> &AnyPosition {
        &self.now
    }

    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// Returns who makes the move that follows `played` moves.
    pub fn mover_after(played: usize) -> Mark {
        Mark::BOTH[played % 2]
    }

    pub fn to_move(&self) -> Option<Mark> {
        self.outcome().is_none().then(|| Self::mover_after(self.moves.len()))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match &self.now {
            AnyPosition::Board(position) => position.outcome(),
            AnyPosition::Duel(board) => board.outcome(),
        }
    }

    pub fn may_play(&self, square: Square) -> bool {
        self.now.play(square).is_some()
    }

    /// Plays `square` for whoever is to move. Returns false, and changes nothing, if the move is illegal.
    pub fn play(&mut self, square: Square) -> bool {
        let Some(next) = self.now.play(square) else { return false };
        self.now = next;
        self.moves.push(square);
        true
    }

    /// Returns the game as it was after its first `played` moves.
    #[must_use]
    pub fn after(&self, played: usize) -> Self {
        let mut game = Self::starting_at(self.start.clone());
        for &square in self.moves.iter().take(played) {
            game.play(square);
        }
        game
    }

    /// Returns the game as it was before the latest move of `mark`, or `None` if `mark` has not moved.
    pub fn before_move_of(&self, mark: Mark) -> Option<Self> {
        (0..self.moves.len())
            .rfind(|&played| Self::mover_after(played) == mark)
            .map(|played| self.after(played))
    }

    /// Returns the game in the form that the coach takes, or `None` for a duel.
    pub fn to_board_game(&self) -> Option<Game> {
        let AnyPosition::Board(start) = &self.start else { return None };
        let mut game = Game::starting_at(start.clone());
        self.moves.iter().try_for_each(|&square| game.play(square)).ok()?;
        Some(game)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("this is no game that this version knows, or one of its moves is illegal")]
pub struct ParseGameError;

fn write_squares(f: &mut fmt::Formatter<'_>, mut squares: impl Iterator<Item = Square>) -> fmt::Result {
    squares.try_for_each(|Square { row, col }| write!(f, "{}{}", char::from(b'a' + col), row + 1))
}

fn parse_squares(text: &str) -> Option<Vec<Square>> {
    let mut rows = text.split(|letter: char| letter.is_ascii_lowercase());
    rows.next().filter(|before_first| before_first.is_empty())?;
    let square =
        |(col, row): (u8, &str)| Some(Square::new(row.parse::<u8>().ok()?.checked_sub(1)?, col - b'a'));
    text.bytes().filter(u8::is_ascii_lowercase).zip(rows).map(square).collect()
}

fn parse_start(text: &str) -> Option<AnyPosition> {
    // A variant's name may itself have a hyphen, so the parts are counted from the end.
    match text.rsplitn(4, '-').collect::<Vec<_>>()[..] {
        [crosses, "duel"] => duel::Board::with_crosses(&parse_squares(crosses)?).map(AnyPosition::Duel),
        [k, columns, rows, name] => {
            let &variant = Variant::ALL.iter().find(|variant| variant.name() == name)?;
            let rules = Rules::new(rows.parse().ok()?, columns.parse().ok()?, k.parse().ok()?).ok()?;
            Some(AnyPosition::Board(Position::new(rules.with_variant(variant))))
        }
        _ => None,
    }
}

impl FromStr for SharedGame {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        let (start, moves) = text.split_once('/').ok_or(ParseGameError)?;
        let mut game = Self::starting_at(parse_start(start).ok_or(ParseGameError)?);
        let is_legal =
            parse_squares(moves).ok_or(ParseGameError)?.into_iter().all(|square| game.play(square));
        is_legal.then_some(game).ok_or(ParseGameError)
    }
}

impl fmt::Display for SharedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.start {
            AnyPosition::Board(position) => {
                let rules = position.rules();
                write!(f, "{}-{}-{}-{}", rules.variant().name(), rules.rows(), rules.columns(), rules.k())?;
            }
            AnyPosition::Duel(board) => {
                f.write_str("duel-")?;
                write_squares(
                    f,
                    duel::Board::squares().filter(|&square| board.mark_at(square) == Some(Mark::X)),
                )?;
            }
        }
        f.write_str("/")?;
        write_squares(f, self.moves.iter().copied())
    }
}

serde_as_text!(SharedGame);

/// The random name of a game: 12 lower-case letters and digits, which is 62 bits. Whoever knows it can enter
/// the game's room. It is safe to use in a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId([u8; 12]);

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a game's id is 12 lower-case letters and digits")]
pub struct ParseIdError;

impl GameId {
    const ALPHABET: &[u8; 36] = b"abcdefghijklmnopqrstuvwxyz0123456789";

    pub fn random() -> Self {
        Self(std::array::from_fn(|_| Self::ALPHABET[rand::random_range(0..Self::ALPHABET.len())]))
    }
}

impl FromStr for GameId {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, ParseIdError> {
        let is_plain = text.bytes().all(|byte| Self::ALPHABET.contains(&byte));
        text.as_bytes().try_into().ok().filter(|_| is_plain).map(Self).ok_or(ParseIdError)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

serde_as_text!(GameId);
