//! The solver for four in a row, on boards of up to 8 columns and 7 rows.
//!
//! # Idea
//!
//! A null-window alpha-beta search answers one question: is this move's score above a threshold? Its answer is a
//! bound, and further questions close the bounds in on the score (MTD(f)). The first questions separate a win, a
//! draw and a loss. That is much cheaper than finding the length of the game, and is all that play needs, so
//! the solver can be stopped at any time and still report what it has proved.
//!
//! The search tries only moves that do not lose at once, those that make most threats first. Two things cut the
//! tree beyond that, and [`bitboard`] explains both: a strategy that settles many positions without a search,
//! and a hash that ignores the marks that no longer matter. The openings of the 7x6 board that would still take
//! too long are in the [`book`].
//!
//! # Scores
//!
//! A win scores the number of squares that are empty just before the winning move, a loss the negative of that,
//! and a draw 0. A score thus depends only on how the game ends, and passes up the tree by negation alone.
//!
//! # Invariants
//!
//! - The bounds on a move are proofs, barring a collision of hashes, and only ever tighten.
//! - Without a deadline, the moves that the solver chooses are the same on every machine. The book relies on it.
//!
//! # Example
//!
//! With 10 squares empty, a move makes two threats at once. The opponent has no safe move, so the mover wins
//! two plies later, when 8 squares are empty. The score is 8, and the value is `Win(10 - 8 + 1)`.

mod bitboard;
mod book;
mod book_maker;
mod root;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub use self::{book_maker::make_opening_book, root::GravitySolver};
