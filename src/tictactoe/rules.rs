//! Which game is being played.

use std::ops::RangeInclusive;

use super::{Direction, Line, Square};

/// The size of the board and what wins on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    rows: u8,
    columns: u8,
    k: u8,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Normal,
    Misere,
    Ultimate,
}

/// Why there is no such game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is shorter than 3 or longer than 19.
    #[error("a board has from 3 to 19 rows and columns")]
    Size,
    /// The line is shorter than 3 or does not fit on the board.
    #[error("the number in a row must be from 3 to the board's longer side")]
    LineLength,
}

impl Rules {
    pub(crate) const SIDES: RangeInclusive<u8> = 3..=19;

    /// Three in a row on three by three.
    pub const CLASSIC: Self = Self { rows: 3, columns: 3, k: 3, kind: Kind::Normal };

    /// Nine boards of three by three, seen as one of nine by nine. A move's place in its board names
    /// the board that the opponent must play in, and three boards in a line win.
    pub const ULTIMATE: Self = Self { rows: 9, columns: 9, k: 3, kind: Kind::Ultimate };

    /// A board on which `k` or more marks in a row, column or diagonal win.
    pub fn new(rows: u8, columns: u8, k: u8) -> Result<Self, RulesError> {
        if !Self::SIDES.contains(&rows) || !Self::SIDES.contains(&columns) {
            Err(RulesError::Size)
        } else if !(3..=rows.max(columns)).contains(&k) {
            Err(RulesError::LineLength)
        } else {
            Ok(Self { rows, columns, k, kind: Kind::Normal })
        }
    }

    /// The same board, on which a line loses if `misere` is set. Ultimate has no such form, and
    /// stays as it is.
    #[must_use]
    pub const fn with_misere(self, misere: bool) -> Self {
        match (self.kind, misere) {
            (Kind::Ultimate, _) => self,
            (_, true) => Self { kind: Kind::Misere, ..self },
            (_, false) => Self { kind: Kind::Normal, ..self },
        }
    }

    /// The height of the board.
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// The width of the board.
    pub const fn columns(self) -> u8 {
        self.columns
    }

    /// How many marks make a line.
    pub const fn k(self) -> u8 {
        self.k
    }

    /// Whether making a line loses.
    pub const fn is_misere(self) -> bool {
        matches!(self.kind, Kind::Misere)
    }

    pub(crate) fn is_ultimate(self) -> bool {
        self.kind == Kind::Ultimate
    }

    pub(crate) fn is_three_by_three(self) -> bool {
        (self.rows, self.columns) == (3, 3)
    }

    /// Whether the solver settles every position of this game in a moment.
    pub(crate) fn is_small(self) -> bool {
        self.area() <= if self.is_misere() { 16 } else { 25 }
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    pub(crate) fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.col < self.columns
    }

    /// The square's place in [`Self::squares`].
    pub(crate) fn index(self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.columns) + usize::from(square.col)
    }

    /// In reading order.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |col| Square::new(row, col)))
    }

    /// Every way to win, or in Ultimate to win a small board:
    /// `k` squares from some square in one of four directions.
    pub(crate) fn lines(self) -> impl Iterator<Item = Line> {
        self.squares().flat_map(move |start| {
            Direction::ALL.into_iter().filter_map(move |direction| self.line_from(start, direction))
        })
    }

    pub(crate) fn lines_through(self, square: Square) -> impl Iterator<Item = Line> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            (0..self.k as i8)
                .filter_map(move |back| self.line_from(square.step(direction, -back)?, direction))
        })
    }

    fn line_from(self, start: Square, direction: Direction) -> Option<Line> {
        let end = start.step(direction, self.k as i8 - 1)?;
        let crosses_boards =
            self.is_ultimate() && (start.row / 3, start.col / 3) != (end.row / 3, end.col / 3);
        (self.contains(start) && self.contains(end) && !crosses_boards).then_some(Line {
            start,
            direction,
            length: self.k,
        })
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}
