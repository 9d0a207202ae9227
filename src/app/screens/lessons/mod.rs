//! The screens of the lessons and of the challenges. They have cells of their own, apart from Life's.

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
