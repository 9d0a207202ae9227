//! The board that a duel starts from.
//!
//! It holds only still lifes and blinkers, so that whatever else changes is the doing of a move.

use rand::{Rng, RngExt};

use super::board::{Board, SIDE, bit};
use crate::tictactoe::{Mark, Square};

/// With fewer, most games end in a few turns.
const MIN_MARKS: u32 = 16;

/// Block, tub, boat, beehive and blinker, as rows and columns.
const SHAPES: [&[(u8, u8)]; 5] = [
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 1), (1, 0), (1, 2), (2, 1)],
    &[(0, 0), (0, 1), (1, 0), (1, 2), (2, 1)],
    &[(0, 1), (0, 2), (1, 0), (1, 3), (2, 1), (2, 2)],
    &[(1, 0), (1, 1), (1, 2)],
];

pub fn opening(rng: &mut impl Rng) -> Board {
    // The first shapes may leave no room for enough others.
    loop {
        let mut board = Board::mirrored(0);
        for _ in 0..60 {
            let larger = shape(rng).map(|shape| Board::mirrored(board.marks[0] | shape));
            let is_calm =
                |board: &Board| board.is_apart() && board.next_generation().next_generation() == *board;
            board = larger.filter(is_calm).unwrap_or(board);
            if board.count(Mark::X) >= MIN_MARKS {
                return board;
            }
        }
    }
}

/// Any shape in any place, unless it sticks out.
fn shape(rng: &mut impl Rng) -> Option<u128> {
    let (down, right) = (rng.random_range(0..SIDE), rng.random_range(0..SIDE));
    let squares = SHAPES[rng.random_range(0..SHAPES.len())].iter();
    let squares = squares.map(|&(row, col)| Square::new(row + down, col + right));
    squares.map(|square| (square.row.max(square.col) < SIDE).then(|| bit(square))).sum()
}
