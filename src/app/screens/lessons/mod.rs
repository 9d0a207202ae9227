//! The Learn and Challenges screens, which both present *exercises* from `life::exercise`.
//!
//! The player places *marks* in the exercise's editable area, and presses Run. A background task judges the
//! marks, the run is animated, and then the verdict is shown. `attempt` holds that state, `command` and
//! `pointer` change it, and `canvas` and `panels` draw it. The cells are separate from the Life screen's,
//! so an exercise never touches the player's own pattern.

mod attempt;
mod canvas;
mod command;
mod panels;
mod pointer;

use bevy::prelude::*;

pub use self::attempt::JudgeMarks;
#[cfg(test)]
pub use self::{attempt::Attempt, canvas::view_of};

pub fn plugin(app: &mut App) {
    app.add_plugins((attempt::plugin, command::plugin, canvas::plugin, pointer::plugin, panels::plugin));
}
