//! Tic-tac-toe and its larger relatives: the rules, an exact solver, computer players and a coach.
//!
//! | To | Use |
//! |---|---|
//! | Choose a game | [`Rules`] and [`Variant`] |
//! | Read a board, and play on it | [`Position`], or [`Game`] to keep the moves |
//! | Prove the value of every move | [`solve`] |
//! | Get the computer's move | [`choose_move`] |
//! | Rate moves on a board of any size | [`analyse`] |
//! | Explain a move, or find the mistakes in a game | [`coach::hint`] and [`coach::review`] |
//! | Read or write a game as a list of moves, SGF or `.psq` | [`record::Record`] |
//! | Open a game of gomoku fairly | [`swap2`] |
//! | Limit or cancel a search | [`Budget`] |
//!
//! A *ply* is one move by one player. A *turn*, as the coach counts, is a move and its reply.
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

mod analysis;
mod board;
pub(crate) mod budget;
pub mod coach;
mod game;
mod level;
mod notation;
mod players;
mod position;
pub mod puzzle;
mod rating;
pub mod record;
mod rules;
mod search;
mod setup;
mod shape;
pub(crate) mod small_boards;
pub(crate) mod solver;
pub mod swap2;
mod variant;

pub use analysis::analyse;
pub use board::{Direction, IllegalMove, Line, Mark, Outcome, Square};
pub use budget::Budget;
pub use game::Game;
pub use level::Level;
pub use notation::PositionError;
pub use players::{choose_move, choose_move_within, unbeatable_sides};
pub use position::Position;
pub use rating::{Rating, Ratings};
pub use rules::{Rules, RulesError};
pub use solver::{Solution, SolveError, Value, solve, solve_within};
pub use variant::Variant;
