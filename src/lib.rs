//! Conway's Game of Life and tic-tac-toe: the games behind the `ninefold` program, as a library.
//!
//! - [`life`] reads, edits, runs, identifies and writes patterns, and searches random soups.
//! - [`tictactoe`] knows the rules, solves positions and plays.
//! - [`duel`] is a game for two players on a Life board.
//!
//! None of them needs a window. Turn off the default feature `gui` to build them without Bevy:
//!
//! ```toml
//! ninefold = { path = "../ninefold", default-features = false }
//! ```
//!
//! Every call is synchronous. Slow work can be watched and cancelled through a [`Progress`].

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

pub use progress::Progress;

#[doc(hidden)]
pub use cli::main;

/// Runs the guide's code as documentation tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
