//! Tic-tac-toe: a [`Position`] knows the rules, [`solve`] knows the truth, and [`choose_move`] plays.
//!
//! ```
//! use std::time::Duration;
//!
//! use ninefold::tictactoe::{Position, Square, Value, solve};
//!
//! let position: Position = "X../.../...".parse()?;
//! let solution = solve(&position, Duration::from_secs(1))?;
//! assert_eq!(solution.value(), Some(Value::Draw));
//! assert_eq!(solution.best_moves(), [Square::new(1, 1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub(crate) mod budget;
pub(crate) mod game;
mod notation;
pub(crate) mod players;
mod position;
mod rules;
mod solver;

pub(crate) use board::Line;
pub use board::{Mark, Square};
pub use notation::PositionError;
pub use players::{Level, choose_move};
pub use position::{IllegalMove, Outcome, Position};
pub use rules::{Rules, RulesError};
pub use solver::{Solution, SolveError, Value, solve};
