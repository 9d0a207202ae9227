//! The puzzles screen, with the ladder of built-in puzzles and the puzzle of the day.

mod attempt;
mod panels;

use bevy::prelude::*;

#[cfg(test)]
pub use self::attempt::{PuzzleAttempt, today};

pub fn plugin(app: &mut App) {
    app.add_plugins((attempt::plugin, panels::plugin));
}
