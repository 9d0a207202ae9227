//! The geometry of a board: its squares and its straight lines, whatever the variant.

use super::{Direction, Line, Square};

/// The dimensions of a board, and the number of marks that make a line on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BoardShape {
    pub rows: u8,
    pub columns: u8,
    pub k: u8,
}

impl BoardShape {
    pub const CLASSIC: Self = Self::new(3, 3, 3);
    pub const GOMOKU: Self = Self::new(15, 15, 5);
    pub const FOUR_IN_A_ROW: Self = Self::new(6, 7, 4);

    pub const fn new(rows: u8, columns: u8, k: u8) -> Self {
        Self { rows, columns, k }
    }

    pub fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    pub fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.col < self.columns
    }

    /// Returns the index of `square` in [`Self::squares`].
    pub fn index(self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.columns) + usize::from(square.col)
    }

    /// Returns every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |col| Square::new(row, col)))
    }

    /// Returns every horizontal, vertical or diagonal run of `k` squares.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        self.squares().flat_map(move |start| {
            Direction::ALL.into_iter().filter_map(move |direction| self.line_from(start, direction))
        })
    }

    pub fn lines_through(self, square: Square) -> impl Iterator<Item = Line> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            (0..self.k as i8)
                .filter_map(move |back| self.line_from(square.step(direction, -back)?, direction))
        })
    }

    fn line_from(self, start: Square, direction: Direction) -> Option<Line> {
        let end = start.step(direction, self.k as i8 - 1)?;
        (self.contains(start) && self.contains(end)).then_some(Line { start, direction, length: self.k })
    }
}
