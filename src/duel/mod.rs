//! The duel: a game for two in which tic-tac-toe's marks live and die by the rules of Life.
//!
//! Each move places a mark on an empty square or removes any mark, and then one generation passes. A newborn
//! mark belongs to the player who has most of its three parents (the Immigration variant of Life). A player
//! wins by wiping out the other, or by having more marks after [`TURNS`] turns.
//!
//! ```
//! use ninefold::duel::{Strength, opening};
//!
//! let mut board = opening(7);
//! for seed in 0.. {
//!     if board.outcome().is_some() {
//!         break;
//!     }
//!     board = board.play(Strength::Medium.choose_move(board, seed));
//! }
//! println!("{board}: {:?}", board.outcome());
//! ```

mod board;
mod opening;
mod players;
#[cfg(test)]
mod tests;

pub use self::{
    board::{Board, ParseOpeningError, SIDE, TURNS},
    opening::opening,
    players::{Strength, best_move},
};
