//! Input from the player and from other programs: keys, the pointer, the clipboard and links.
//!
//! # How a key becomes a command
//!
//! 1. `keyboard` combines a key event with the modifiers that are held, and writes a [`KeyPress`].
//! 2. Each feature has an enum of commands with a table of default keys (`ui::keys::HasShortcuts`), and
//!    passes it to [`commands::register`]. That adds a system in `Phase::Input`, which looks up each press
//!    in the table and in the player's changes to it (`ui::Keymap`), and writes the command as a message.
//! 3. The feature's own system reads the message in `Phase::Apply`, and changes its resources.
//!
//! A button writes the same message, and so does the searchable [`command_list`]. The list and the help
//! both read [`shortcuts::Shortcuts`], which has the commands of every registered table.
//!
//! # The pointer
//!
//! `gestures` merges the mouse, the trackpad and fingers into one stream of [`Gesture`] messages. A screen
//! that reads them checks `ui::Stage` to see whether the pointer is over its canvas, and writes commands of
//! its own.

pub mod clipboard;
pub mod command_list;
pub mod commands;
mod gestures;
pub mod golly_keys;
mod keyboard;
pub mod link;
pub mod shortcuts;
pub mod system_events;

use bevy::prelude::*;

pub use self::{
    gestures::{Contact, Gesture},
    keyboard::{KeyPress, KeysOnHold, ReadKeyboard},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        keyboard::plugin,
        gestures::plugin,
        clipboard::plugin,
        link::plugin,
        command_list::plugin,
    ));
}
