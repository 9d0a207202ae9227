//! The vocabulary of the rules: marks, squares, lines, outcomes and illegal moves.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A player, and the mark that they place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Mark {
    /// The player who moves first by default.
    X,
    /// The player who moves second by default.
    O,
}

impl Mark {
    /// X and then O.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// Returns the opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Win(Mark),
    /// No move is left and nobody won.
    Draw,
}

impl Outcome {
    /// Returns the winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::Win(mark) => Some(mark),
            Self::Draw => None,
        }
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// There is no such square.
    #[error("that square is off the board")]
    OffBoard,
    /// The square already has a mark.
    #[error("that square is taken")]
    Taken,
    /// In Ultimate, the square is not in a board that may be played.
    #[error("that square is not in a board that may be played")]
    WrongBoard,
    /// Another rule of the variant forbids the move, for the reason given.
    #[error("{0}")]
    Forbidden(&'static str),
}

/// A place on the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square {
    /// The row, from 0 at the top.
    pub row: u8,
    /// The column, from 0 at the left.
    pub col: u8,
}

impl Square {
    /// Returns the square in `row` and `col`.
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// Returns the name that players use on a board of this many `rows`, such as `H8`: the column's letter, and
    /// the row's number from 1 at the bottom.
    pub(crate) fn coordinates(self, rows: u8) -> String {
        format!("{}{}", char::from(b'A' + self.col), rows - self.row)
    }

    /// Returns the square `count` steps away, or `None` if that is above or left of the board.
    pub(crate) fn step(self, direction: Direction, count: i8) -> Option<Self> {
        let (down, right) = direction.offset();
        Some(Self::new(
            self.row.checked_add_signed(down * count)?,
            self.col.checked_add_signed(right * count)?,
        ))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}

/// The way that a [`Line`] runs from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    /// Along a row.
    Right,
    /// Along a column.
    Down,
    /// Along a diagonal that falls to the right.
    DownRight,
    /// Along a diagonal that falls to the left.
    DownLeft,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::DownRight, Self::DownLeft];

    /// Returns one step as (rows down, columns right).
    const fn offset(self) -> (i8, i8) {
        match self {
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::DownRight => (1, 1),
            Self::DownLeft => (1, -1),
        }
    }
}

/// Consecutive squares in a row, a column or a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    /// The topmost square, or for a row the leftmost.
    pub start: Square,
    /// The way that the other squares lie from `start`.
    pub direction: Direction,
    /// The number of squares.
    pub length: u8,
}

impl Line {
    /// Returns the squares, from the start to the end.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.length as i8).filter_map(move |count| self.start.step(self.direction, count))
    }

    /// Returns the last square.
    pub fn end(self) -> Square {
        self.squares().last().unwrap_or(self.start)
    }

    /// Returns the squares just beyond the two ends. They may be off the board.
    pub(super) fn flanks(self) -> impl Iterator<Item = Square> {
        [-1, self.length as i8].into_iter().filter_map(move |count| self.start.step(self.direction, count))
    }

    /// Returns the player who holds every square of the line according to `mark_at`, if one does.
    pub(super) fn owner(self, mark_at: impl Fn(Square) -> Option<Mark>) -> Option<Mark> {
        let mark = mark_at(self.start)?;
        self.squares().all(|square| mark_at(square) == Some(mark)).then_some(mark)
    }

    /// Returns whether `square` is on the line.
    pub fn contains(self, square: Square) -> bool {
        self.squares().any(|on_line| on_line == square)
    }
}
