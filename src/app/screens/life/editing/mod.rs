//! Editing the cells: the tools, the selection, floating cells, the clipboard and Random fill.
//!
//! The mouse and fingers (`pointer`), keys and buttons all write an [`EditCommand`], and one system (`apply`)
//! carries those out. It works through the `Editing` parameter, whose methods are grouped by topic in `drag`,
//! `selection`, `recolour`, `phase` and `cell_cursor`. An edit that may be slow runs as a job (`pending`).
//!
//! [`InHand`] is the state machine for whatever the player is holding: a drag, a selection, or *floating*
//! cells, which have been pasted or stamped and follow the pointer until they are put down. Each tool in
//! `tools` decides which drag a press begins.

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
mod recolour;
mod selection;
mod tools;

use bevy::prelude::*;

#[cfg(test)]
pub use self::pending::PendingEdit;
pub use self::{
    clipboard::{ClipboardCommand, CopyPattern},
    command::{EditCommand, FloatPattern},
    copy_as::from_the_origin,
    in_hand::InHand,
    pointer::{CanvasPointer, LeftButton},
    tools::{FloodFill, Label, Situation, TOOLS},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((pointer::plugin, apply::plugin, clipboard::plugin, fill::plugin, place::plugin));
}
