//! The screens, one folder each. `lessons` serves both Learn and Challenges.

pub mod common;
pub mod duel;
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
    ));
}
