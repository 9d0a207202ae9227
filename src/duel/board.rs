//! The marks, whose turn it is, and what a turn does.
//!
//! A side's marks are a bitboard, in which square (row, col) is bit `row * SIDE + col`. Beyond the edges
//! every cell is dead.

use std::fmt;

use crate::tictactoe::{Mark, Outcome, Square};

pub const SIDE: u8 = 10;
/// For each player.
pub const TURNS: u8 = 20;

const ALL: u128 = (1 << (SIDE * SIDE)) - 1;
const LEFT_COLUMN: u128 = ALL / ((1 << SIDE) - 1);

/// In reading order.
pub fn squares() -> impl Iterator<Item = Square> {
    (0..SIDE * SIDE).map(|index| Square::new(index / SIDE, index % SIDE))
}

pub(super) fn bit(square: Square) -> u128 {
    1 << (square.row * SIDE + square.col)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) marks: [u128; 2],
    /// How many moves have been made.
    plies: u8,
}

impl Board {
    /// `crosses` for X, who moves first, and the same turned half round for O.
    pub(super) fn mirrored(crosses: u128) -> Self {
        Self { marks: [crosses, crosses.reverse_bits() >> ALL.leading_zeros()], plies: 0 }
    }

    /// The opening that is written as `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let symbols = text.chars().filter(|&symbol| symbol != '/');
        let crosses =
            squares().zip(symbols).filter(|&(_, symbol)| symbol == 'X').map(|(square, _)| bit(square));
        Some(Self::mirrored(crosses.sum())).filter(|board| board.to_string() == text && board.is_apart())
    }

    /// Whether no square has both marks.
    pub(super) fn is_apart(self) -> bool {
        self.marks[0] & self.marks[1] == 0
    }

    pub fn mark_at(self, square: Square) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark as usize] & bit(square) != 0)
    }

    pub fn count(self, mark: Mark) -> u32 {
        self.marks[mark as usize].count_ones()
    }

    /// How many more marks `mark` has than the other side.
    pub fn lead(self, mark: Mark) -> i32 {
        self.count(mark) as i32 - self.count(mark.other()) as i32
    }

    /// For each player, counting the turn that is being played.
    pub fn turns_left(self) -> u8 {
        TURNS - self.plies / 2
    }

    /// Whose turn it is, or would be if the game went on.
    pub(super) fn turn(self) -> Mark {
        Mark::BOTH[usize::from(self.plies % 2)]
    }

    pub fn to_move(self) -> Option<Mark> {
        self.outcome().is_none().then(|| self.turn())
    }

    pub fn outcome(self) -> Option<Outcome> {
        (self.turns_left() == 0 || self.marks.contains(&0)).then(|| {
            Mark::BOTH.into_iter().find(|&mark| self.lead(mark) > 0).map_or(Outcome::Draw, Outcome::Win)
        })
    }

    pub fn may_play(self, square: Square) -> bool {
        self.outcome().is_none() && square.row.max(square.col) < SIDE
    }

    /// Removes the mark on `square`, whoever's it is, or else places one. Then a generation passes.
    #[must_use]
    pub fn play(self, square: Square) -> Self {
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
        // Two of three parents are most of them.
        let [_, of_crosses, ..] = with_neighbours(crosses);
        Self {
            marks: [crosses & survive | born & of_crosses, noughts & survive | born & !of_crosses],
            ..self
        }
    }
}

/// The squares that have at least one, two, three and four neighbours among `cells`.
fn with_neighbours(cells: u128) -> [u128; 4] {
    let (east, west) = ((cells << 1) & !LEFT_COLUMN & ALL, (cells & !LEFT_COLUMN) >> 1);
    let shifted =
        [east, west, cells << SIDE, cells >> SIDE, east << SIDE, east >> SIDE, west << SIDE, west >> SIDE];
    let count = |[one, two, three, four]: [u128; 4], more: u128| {
        [one | more & ALL, two | one & more, three | two & more, four | three & more]
    };
    shifted.into_iter().fold([0; 4], count)
}

/// The rows, joined by `/`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in squares() {
            f.write_str(if square.col == 0 && square.row > 0 { "/" } else { "" })?;
            match self.mark_at(square) {
                Some(mark) => write!(f, "{mark}")?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}
