//! What Bevy draws under the panels: the sprite board and the texture of cells.

pub mod art;
pub mod board;
pub mod cells;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((art::plugin, cells::plugin, board::plugin));
}
