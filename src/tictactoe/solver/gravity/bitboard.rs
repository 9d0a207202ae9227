//! A position of four in a row as bitboards, and what can be read from it without a search.
//!
//! Each column is one byte, with its top square in bit 6. Bit 7 stays clear, so that no line wraps into the
//! next column. A board of fewer than seven rows stands on a floor of bits that belong to nobody.
//!
//! ```text
//!   .  .  .  .  .  .  .       A step up is a shift by 1, a step right by 8, and a diagonal step
//!   6 14 22 30 38 46 54       by 7 or 9.
//!   5 13 21 29 37 45 53
//!   4 12 20 28 36 44 52
//!   3 11 19 27 35 43 51
//!   2 10 18 26 34 42 50
//!   1  9 17 25 33 41 49
//!   #  #  #  #  #  #  #       the floor of a board with six rows
//! ```

use crate::tictactoe::{Position, Square};

const MAX_ROWS: u8 = 7;
const MAX_COLUMNS: u8 = 8;
const STEPS: [u32; 4] = [1, 7, 8, 9];

/// Multiplying a byte by this repeats it in every column.
const EACH_COLUMN: u64 = 0x0101_0101_0101_0101;
/// The top row, and every second row below it. On the usual six rows these are the even ones.
const EVEN_ROWS: u64 = 0b101_0101 * EACH_COLUMN;
const SPARE_BITS: u64 = 0x80 * EACH_COLUMN;

/// A *threat* is an empty square that would complete a line, whether or not a mark could land there yet.
#[derive(Clone, Copy, Default)]
pub(super) struct Bitboard {
    /// The marks of the player to move.
    own: u64,
    opposing: u64,
    pub empty: u64,
    pub own_threats: u64,
    pub opposing_threats: u64,
    pub empty_count: i32,
}

impl Bitboard {
    /// Returns `None` if the game is over, its lines are not of four, or its board is larger than 8x7.
    pub fn of(position: &Position) -> Option<Self> {
        let (rules, mover) = (position.rules(), position.to_move()?);
        if rules.k() != 4 || rules.rows() > MAX_ROWS || rules.columns() > MAX_COLUMNS {
            return None;
        }
        let squares_with =
            |mark| rules.squares().filter(|&square| position.mark_at(square) == mark).map(bit_of).sum();
        let [own, opposing, empty]: [u64; 3] = [Some(mover), Some(mover.other()), None].map(squares_with);
        let [own_threats, opposing_threats] = [own, opposing].map(|marks| completing(marks) & empty);
        Some(Self {
            own,
            opposing,
            empty,
            own_threats,
            opposing_threats,
            empty_count: empty.count_ones() as i32,
        })
    }

    /// Returns the lowest empty square of each column.
    #[inline]
    pub fn playable(&self) -> u64 {
        self.empty & !(self.empty << 1)
    }

    /// Returns the lowest empty square of `column`, or 0 if that is full.
    pub fn foot_of(&self, column: u8) -> u64 {
        self.playable() & 0xff << (8 * column)
    }

    /// Returns the moves after which the opponent cannot win at once.
    #[inline]
    pub fn safe_moves(&self) -> u64 {
        let must_block = self.playable() & self.opposing_threats;
        let moves = match must_block {
            0 => self.playable(),
            _ if must_block.is_power_of_two() => must_block,
            _ => 0,
        };
        moves & !(self.opposing_threats >> 1)
    }

    #[inline]
    pub fn play(&self, bit: u64) -> Self {
        let empty = self.empty & !bit;
        Self {
            own: self.opposing,
            opposing: self.own | bit,
            empty,
            own_threats: self.opposing_threats & empty,
            opposing_threats: completing(self.own | bit) & empty,
            empty_count: self.empty_count - 1,
        }
    }

    /// Returns the mirror image of a board of seven columns.
    pub fn mirrored(&self) -> Self {
        let [own, opposing, empty, own_threats, opposing_threats] =
            [self.own, self.opposing, self.empty, self.own_threats, self.opposing_threats].map(mirror);
        Self { own, opposing, empty, own_threats, opposing_threats, ..*self }
    }

    /// Returns a score that the player to move cannot exceed, if the opponent's *follow-up* strategy proves one.
    ///
    /// An opponent who always replies on top of the last move gets every second square of each column (Victor
    /// Allis's *claimeven*). Columns with an odd number of empty squares are paired, and a move at the foot of one
    /// is answered at the foot of the other (*baseinverse*). If one such column is left over, the opponent needs
    /// a threat on an odd row of it, which ends the game before the column fills. The mover cannot win if the
    /// remaining squares hold no line.
    #[inline]
    pub fn follow_up_bound(&self) -> Option<i32> {
        let odd_feet = self.playable() & EVEN_ROWS;
        let mut claimed = self.empty & EVEN_ROWS & !odd_feet;
        let is_one_left_over = self.empty_count % 2 == 1;
        if is_one_left_over {
            let odd_threats = self.opposing_threats & above(odd_feet) & !EVEN_ROWS;
            let column = 0xff_u64.checked_shl(odd_threats.trailing_zeros() & !7)?;
            claimed = claimed & !column | self.empty & column & !EVEN_ROWS;
        }
        let reachable = self.empty & !claimed & !above(self.opposing_threats & claimed);
        if has_line(self.own | reachable) {
            None
        } else if is_one_left_over {
            Some(-2)
        } else {
            Some(-i32::from(has_line(self.opposing | claimed)))
        }
    }

    /// Returns a hash for the transposition table. It leaves out the marks that can no longer be part of a line,
    /// so positions that differ only in those share an entry.
    #[inline]
    pub fn hash(&self) -> u64 {
        let [own, opposing] = [self.own, self.opposing].map(|marks| marks & on_lines(marks | self.empty));
        scramble(scramble(own | self.column_heights()) ^ opposing)
    }

    /// Returns a number that no other position on this board has.
    pub fn key(&self) -> u64 {
        self.own | self.column_heights()
    }

    /// Returns the bit just above the marks of each column. Being the highest, it can share a byte with them.
    #[inline]
    fn column_heights(&self) -> u64 {
        (self.empty | SPARE_BITS) & !(self.empty << 1)
    }
}

/// Returns the one-bit mask of `square`.
pub(super) fn bit_of(square: Square) -> u64 {
    1 << (8 * square.col + MAX_ROWS - 1 - square.row)
}

pub(super) fn square_of(bit: u64) -> Square {
    let index = bit.trailing_zeros() as u8;
    Square::new(MAX_ROWS - 1 - index % 8, index / 8)
}

/// Reverses the order of the first seven columns.
pub(super) fn mirror(squares: u64) -> u64 {
    (squares << 8).swap_bytes()
}

/// Returns the squares that lie higher than one of `squares` in its column.
#[inline]
pub(super) fn above(squares: u64) -> u64 {
    let stops = squares | SPARE_BITS;
    !(stops ^ (stops - EACH_COLUMN)) & !SPARE_BITS
}

/// Returns the squares that would make a line with three of `marks`. Some may be taken or off the board.
#[inline]
fn completing(marks: u64) -> u64 {
    let on_top = marks << 1 & marks << 2 & marks << 3;
    STEPS[1..].iter().fold(on_top, |squares, &step| {
        let (two_before, two_after) =
            (marks << step & marks << (2 * step), marks >> step & marks >> (2 * step));
        squares
            | two_before & (marks << (3 * step) | marks >> step)
            | two_after & (marks >> (3 * step) | marks << step)
    })
}

/// Returns the first square of each line that lies within `squares` and runs by `step`.
#[inline]
fn line_starts(squares: u64, step: u32) -> u64 {
    let pairs = squares & squares >> step;
    pairs & pairs >> (2 * step)
}

#[inline]
fn has_line(squares: u64) -> bool {
    STEPS.iter().fold(0, |starts, &step| starts | line_starts(squares, step)) != 0
}

/// Returns those of `squares` that are on a line within them.
#[inline]
fn on_lines(squares: u64) -> u64 {
    STEPS.iter().fold(0, |covered, &step| {
        let starts = line_starts(squares, step);
        let pairs = starts | starts << step;
        covered | pairs | pairs << (2 * step)
    })
}

/// Mixes the bits reversibly, by multiplying and shifting.
#[inline]
fn scramble(bits: u64) -> u64 {
    let product = (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
