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

pub(crate) mod analysis;
mod board;
pub(crate) mod budget;
pub(crate) mod coach;
pub(crate) mod game;
mod level;
mod notation;
pub(crate) mod players;
mod position;
pub(crate) mod puzzle;
pub(crate) mod rating;
mod rules;
mod search;
mod solver;
pub(crate) mod stored_rules;
pub(crate) mod ultimate;

pub(crate) use board::{Direction, Line};
pub use board::{Mark, Outcome, Square};
pub use level::Level;
pub use notation::PositionError;
pub use players::choose_move;
pub use position::{IllegalMove, Position};
pub use rules::{Rules, RulesError};
pub use solver::{Solution, SolveError, Value, solve};
