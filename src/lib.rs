//! Conway's Game of Life and tic-tac-toe: the two games behind the `ninefold` program.
//!
//! [`life`] runs patterns on an unbounded plane. [`tictactoe`] knows the rules, solves positions and
//! plays. Neither needs a window; leave out the default feature `gui` to build them without Bevy.

#[cfg(feature = "gui")]
mod app;
mod bits;
mod cli;
mod count;
mod course;
pub mod duel;
pub mod life;
mod platform;
mod progress;
pub mod tictactoe;
mod wording;

#[doc(hidden)]
pub use cli::main;
