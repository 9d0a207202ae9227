//! The tools, the selection, floating cells, the clipboard and Random fill.

mod apply;
mod cell_cursor;
mod clip;
mod clipboard;
mod command;
mod copy_as;
mod drag;
mod fill;
mod in_hand;
mod pending;
mod phase;
mod place;
mod pointer;
mod selection;
mod tools;

use bevy::prelude::*;

#[cfg(test)]
pub use self::pending::PendingEdit;
pub use self::{
    clipboard::ClipboardCommand,
    command::{EditCommand, Float},
    copy_as::from_the_origin,
    in_hand::InHand,
    pointer::Pointer,
    tools::{Situation, TOOLS},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((pointer::plugin, apply::plugin, clipboard::plugin, fill::plugin, place::plugin));
}
