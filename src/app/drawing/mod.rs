//! What Bevy itself draws on the stage, under egui's panels.
//!
//! [`board`] is the sprite board of tic-tac-toe, the puzzles and the duel. [`cells`] is the canvas of Life,
//! the lessons and the menu's background. In both, a screen describes what should be visible, and the
//! module updates its entities to match.

pub mod art;
pub mod board;
pub mod cells;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((art::plugin, cells::plugin, board::plugin));
}
