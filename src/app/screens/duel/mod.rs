//! The duel's screen.

mod panels;
mod play;
mod scene;
mod session;
pub mod words;

use bevy::prelude::*;

#[cfg(test)]
pub use self::session::DuelSession;

pub fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, play::plugin, scene::plugin, panels::plugin));
}
