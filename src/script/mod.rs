//! Runs Golly's Python scripts, for both the window and the command line.
//!
//! A script runs in the user's own Python, as a separate process, with the module `assets/python/golly.py`. That
//! module only forwards each call. The commands are carried out here, on copies of the patterns, so whatever
//! becomes of the script, the caller still has what it started with.
//!
//! ```text
//!   script.py --> golly.py ==pipes==> python --> session --> commands/* --> layer --> cells
//!                                                   |
//!                                                   +--> Host: the window or the terminal
//! ```
//!
//! To add a command, add a row to the table in one of the files in `commands`. Python learns the names from
//! those tables. This module uses only the public API of `life`.

mod arguments;
mod cell_list;
mod cells;
mod commands;
mod error;
mod host;
mod layer;
mod python;
mod session;

pub use self::{
    host::{Camera, Changes, Host, Question, Scene, Tab},
    python::{Console, Ending, Script, StartError},
};
