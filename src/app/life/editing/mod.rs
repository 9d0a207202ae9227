//! The tools, the selection, floating cells, the clipboard and Random fill.

mod apply;
mod cell_cursor;
mod clip;
mod clipboard;
mod command;
mod drag;
mod fill;
mod in_hand;
mod pending;
mod pointer;
mod selection;
mod tool;

use bevy::prelude::*;

#[cfg(test)]
pub use self::pending::PendingEdit;
pub use self::{
    clipboard::ClipboardCommand,
    command::{EditCommand, Float},
    in_hand::InHand,
    pointer::Pointer,
    tool::Tool,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((pointer::plugin, apply::plugin, clipboard::plugin, fill::plugin));
}
