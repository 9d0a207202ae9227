//! Cues: messages by which a screen announces an event, without knowing how it will be presented. The
//! `sound` and `celebration` modules react to them.

use bevy::prelude::*;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// A mark was placed on a board.
    Mark,
    /// A cell was drawn or erased.
    Drawing,
    /// A friend has done something in a game that the player is not looking at.
    Friend,
    Win,
    Loss,
    /// A challenge was solved, with 1 to 3 stars.
    Stars(u8),
    /// The chapter with this title was finished.
    Chapter(&'static str),
}
