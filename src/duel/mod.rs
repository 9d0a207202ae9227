//! The duel: tic-tac-toe's marks under Life's rules.

mod board;
mod opening;
mod players;
#[cfg(test)]
mod tests;

pub use self::{
    board::{Board, SIDE, TURNS},
    opening::opening,
    players::{Strength, best_move},
};
