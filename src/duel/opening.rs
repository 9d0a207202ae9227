//! Random openings for the duel. They hold only still lifes and blinkers, so that any other change on the
//! board is the result of a move.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::board::{Board, SIDE, bit, is_on_board};
use crate::tictactoe::{Mark, Square};

/// The fewest marks that each player starts with. With fewer, most games end in a few turns.
const MIN_MARKS: u32 = 16;

/// The block, tub, boat, beehive and blinker, as lists of (row, column).
const SHAPES: [&[(u8, u8)]; 5] = [
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 1), (1, 0), (1, 2), (2, 1)],
    &[(0, 0), (0, 1), (1, 0), (1, 2), (2, 1)],
    &[(0, 1), (0, 2), (1, 0), (1, 3), (2, 1), (2, 2)],
    &[(1, 0), (1, 1), (1, 2)],
];

/// Returns a random opening, which depends only on `seed`. The players' marks are mirror images through the
/// centre, so that neither starts better placed.
pub fn opening(seed: u64) -> Board {
    random_opening(&mut Xoshiro256PlusPlus::seed_from_u64(seed))
}

pub(super) fn random_opening(rng: &mut impl Rng) -> Board {
    // Start again if the first shapes leave no room for enough others.
    loop {
        let mut board = Board::mirrored(0);
        for _ in 0..60 {
            let larger = random_shape(rng).map(|shape| Board::mirrored(board.marks[0] | shape));
            let is_periodic =
                |board: &Board| board.is_disjoint() && board.next_generation().next_generation() == *board;
            board = larger.filter(is_periodic).unwrap_or(board);
            if board.count(Mark::X) >= MIN_MARKS {
                return board;
            }
        }
    }
}

/// Returns a random shape in a random place, or `None` if it would cross the edge.
fn random_shape(rng: &mut impl Rng) -> Option<u128> {
    let (down, right) = (rng.random_range(0..SIDE), rng.random_range(0..SIDE));
    let squares = SHAPES[rng.random_range(0..SHAPES.len())].iter();
    let squares = squares.map(|&(row, col)| Square::new(row + down, col + right));
    squares.map(|square| is_on_board(square).then(|| bit(square))).sum()
}
