//! The duel's board, and what a move does to it.
//!
//! Each player's marks are a bitboard, in which square (row, col) is bit `row * SIDE + col`. Every cell
//! beyond the edges is dead.

use std::fmt;

use crate::tictactoe::{Mark, Outcome, Square};

/// The number of rows, and of columns.
pub const SIDE: u8 = 10;
/// The number of moves that each player has in a full game.
pub const TURNS: u8 = 20;

const ALL: u128 = (1 << (SIDE * SIDE)) - 1;
const LEFT_COLUMN: u128 = ALL / ((1 << SIDE) - 1);

pub(super) fn is_on_board(square: Square) -> bool {
    square.row.max(square.col) < SIDE
}

pub(super) fn bit(square: Square) -> u128 {
    1 << (square.row * SIDE + square.col)
}

/// The error of [`Board::parse_opening`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an opening is 10 rows of 10 squares joined by /, in which O's marks are X's turned half round")]
#[non_exhaustive]
pub struct ParseOpeningError;

/// A position in a duel. It displays as its rows joined by `/`.
///
/// ```
/// use ninefold::{
///     duel::{self, Board},
///     tictactoe::{Mark, Square},
/// };
///
/// let board = duel::opening(1);
/// assert_eq!(board.count(Mark::X), board.count(Mark::O));
/// assert_eq!(Board::parse_opening(&board.to_string()), Ok(board));
/// assert_eq!(board.play(Square::new(4, 4)).to_move(), Some(Mark::O));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) marks: [u128; 2],
    /// How many moves have been made.
    plies: u8,
}

impl Board {
    /// Returns an opening in which X has `crosses`, and O has the same squares rotated by a half turn.
    pub(super) fn mirrored(crosses: u128) -> Self {
        Self { marks: [crosses, crosses.reverse_bits() >> ALL.leading_zeros()], plies: 0 }
    }

    /// Returns every square, in reading order.
    pub fn squares() -> impl Iterator<Item = Square> {
        (0..SIDE * SIDE).map(|index| Square::new(index / SIDE, index % SIDE))
    }

    /// Reads a board on which no move has been made, in the form in which it is displayed.
    pub fn parse_opening(text: &str) -> Result<Self, ParseOpeningError> {
        let symbols = text.chars().filter(|&symbol| symbol != '/');
        let crosses = Self::squares().zip(symbols).filter(|&(_, symbol)| symbol == 'X');
        let board = Self::with_crosses(&crosses.map(|(square, _)| square).collect::<Vec<_>>());
        board.filter(|board| board.to_string() == text).ok_or(ParseOpeningError)
    }

    /// Returns the opening in which X has the squares `crosses`, and O has them turned half round. Returns `None`
    /// if a square is off the board, or would have both marks.
    pub fn with_crosses(crosses: &[Square]) -> Option<Self> {
        let bits =
            crosses.iter().try_fold(0, |bits, &square| is_on_board(square).then(|| bits | bit(square)));
        bits.map(Self::mirrored).filter(|board| board.is_disjoint())
    }

    /// Returns whether no square has both marks.
    pub(super) fn is_disjoint(self) -> bool {
        self.marks[0] & self.marks[1] == 0
    }

    /// Returns the mark on `square`, or `None` if the square is empty or off the board.
    pub fn mark_at(self, square: Square) -> Option<Mark> {
        Mark::BOTH
            .into_iter()
            .find(|&mark| is_on_board(square) && self.marks[mark as usize] & bit(square) != 0)
    }

    /// Returns the number of marks that `mark` has.
    pub fn count(self, mark: Mark) -> u32 {
        self.marks[mark as usize].count_ones()
    }

    /// Returns how many more marks `mark` has than the opponent.
    pub fn lead(self, mark: Mark) -> i32 {
        self.count(mark) as i32 - self.count(mark.other()) as i32
    }

    /// Returns the number of turns left, including the one being played. A turn is a move by each player.
    pub fn turns_left(self) -> u8 {
        TURNS - self.plies / 2
    }

    /// Returns whose turn it is, or would be if the game went on.
    pub(super) fn turn(self) -> Mark {
        Mark::BOTH[usize::from(self.plies % 2)]
    }

    /// Returns whose turn it is, or `None` if the game is over. X moves first.
    pub fn to_move(self) -> Option<Mark> {
        self.outcome().is_none().then(|| self.turn())
    }

    /// Returns how the game ended, if it has.
    pub fn outcome(self) -> Option<Outcome> {
        (self.turns_left() == 0 || self.marks.contains(&0)).then(|| {
            Mark::BOTH.into_iter().find(|&mark| self.lead(mark) > 0).map_or(Outcome::Draw, Outcome::Win)
        })
    }

    /// Returns whether `square` is a legal move, as every square is until the game ends.
    pub fn may_play(self, square: Square) -> bool {
        self.outcome().is_none() && is_on_board(square)
    }

    /// Removes the mark on `square`, whoever owns it, or else places one. Then a generation passes.
    ///
    /// # Panics
    ///
    /// Panics unless [`Self::may_play`] allows the move.
    #[must_use]
    pub fn play(self, square: Square) -> Self {
        assert!(self.may_play(square), "{square} is off the board, or the duel is over");
        self.play_unchecked(square)
    }

    pub(super) fn play_unchecked(self, square: Square) -> Self {
        let mut marks = self.marks.map(|marks| marks & !bit(square));
        if marks == self.marks {
            marks[self.turn() as usize] |= bit(square);
        }
        Self { marks, plies: self.plies + 1 }.next_generation()
    }

    pub(super) fn next_generation(self) -> Self {
        let [crosses, noughts] = self.marks;
        let live = crosses | noughts;
        let [_, two, three, four] = with_neighbours(live);
        let (survive, born) = (two & !four, three & !four & !live);
        // A newborn has three parents, so it is X's if at least two of them are.
        let [_, of_crosses, ..] = with_neighbours(crosses);
        Self {
            marks: [crosses & survive | born & of_crosses, noughts & survive | born & !of_crosses],
            ..self
        }
    }
}

/// Returns the squares that have at least one, two, three and four neighbours among `cells`.
fn with_neighbours(cells: u128) -> [u128; 4] {
    let (east, west) = ((cells << 1) & !LEFT_COLUMN & ALL, (cells & !LEFT_COLUMN) >> 1);
    let shifted =
        [east, west, cells << SIDE, cells >> SIDE, east << SIDE, east >> SIDE, west << SIDE, west >> SIDE];
    let count = |[one, two, three, four]: [u128; 4], more: u128| {
        [one | more & ALL, two | one & more, three | two & more, four | three & more]
    };
    shifted.into_iter().fold([0; 4], count)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in Self::squares() {
            f.write_str(if square.col == 0 && square.row > 0 { "/" } else { "" })?;
            match self.mark_at(square) {
                Some(mark) => write!(f, "{mark}")?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}
