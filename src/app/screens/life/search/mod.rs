//! Asking for a pattern. The searches themselves are in `life::search`; this folder runs them in the background, each
//! behind a dialog, and brings the answer into the document.
//!
//! - `predecessor` and `completion` are the dialogs of the two SAT searches, which share `solver`.
//! - `placements` finds collisions and eaters, which `panels::placement_list` shows.
//! - `command` opens each dialog, and `answers` uses what was chosen in it.
//!
//! A dialog owns its job, so closing it cancels the search.

mod answers;
mod command;
mod completion;
mod placements;
mod predecessor;
mod solver;

use bevy::prelude::*;

pub use self::{
    answers::ChosenAnswer,
    command::SearchCommand,
    placements::{FindPlacements, PlacementDialog},
    solver::SolverStep,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((command::plugin, answers::plugin, predecessor::plugin, completion::plugin));
}
