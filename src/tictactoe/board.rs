//! Marks, squares and lines: the words that the rules are written in.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A player, and what that player writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Mark {
    /// Moves first, unless it is agreed that O does.
    X,
    /// The other.
    O,
}

impl Mark {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The opponent.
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
    /// Who won, unless it is a draw.
    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::Win(mark) => Some(mark),
            Self::Draw => None,
        }
    }
}

/// A place on the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square {
    /// How far down.
    pub row: u8,
    /// How far to the right.
    pub col: u8,
}

impl Square {
    /// The square in `row` and `col`.
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// The square `count` steps away, unless that is above or left of the board.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Direction {
    Right,
    Down,
    DownRight,
    DownLeft,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::DownRight, Self::DownLeft];

    const fn offset(self) -> (i8, i8) {
        match self {
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::DownRight => (1, 1),
            Self::DownLeft => (1, -1),
        }
    }
}

/// Squares in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Line {
    pub start: Square,
    pub direction: Direction,
    pub length: u8,
}

impl Line {
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.length as i8).filter_map(move |count| self.start.step(self.direction, count))
    }

    pub fn end(self) -> Square {
        self.squares().last().unwrap_or(self.start)
    }

    /// The mark that `mark_at` gives for every square of the line, if there is one.
    pub fn owner(self, mark_at: impl Fn(Square) -> Option<Mark>) -> Option<Mark> {
        let mark = mark_at(self.start)?;
        self.squares().all(|square| mark_at(square) == Some(mark)).then_some(mark)
    }

    pub fn contains(self, square: Square) -> bool {
        self.squares().any(|on_line| on_line == square)
    }
}
