//! The screens, one folder each. `lessons` serves both Learn and Challenges, and `common` has what they
//! share.
//!
//! A screen keeps its state in resources, which outlast a visit to another screen. It has an enum of
//! commands with a system that applies them, and a system that lays out its panels and sets the stage.
//!
//! The order of the plugins below matters: commands are applied in the order in which they were registered.

pub mod common;
pub mod duel;
pub mod friends;
pub mod lessons;
pub mod life;
pub mod menu;
pub mod puzzles;
pub mod tictactoe;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        common::plugin,
        menu::plugin,
        life::plugin,
        tictactoe::plugin,
        lessons::plugin,
        puzzles::plugin,
        duel::plugin,
        friends::plugin,
    ));
}
