//! Conway's Game of Life and tic-tac-toe: the two games behind the `ninefold` program.
//!
//! [`life`] runs patterns on an unbounded plane. [`tictactoe`] knows the rules, solves positions and
//! plays. Neither needs a window; leave out the default feature `gui` to build them without Bevy.

// Parts of the two games serve only the window. The default build is the one that finds dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "gui")]
mod app;
mod bits;
mod cli;
mod count;
mod course;
mod duel;
pub mod life;
mod platform;
mod progress;
pub mod tictactoe;
mod wording;

#[doc(hidden)]
pub use cli::main;
