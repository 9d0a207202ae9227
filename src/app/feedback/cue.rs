//! What has just happened that is worth hearing, or celebrating.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>();
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Mark,
    Drawing,
    Win,
    Loss,
    Stars(u8),
    /// The title of one that has been finished.
    Chapter(&'static str),
}
