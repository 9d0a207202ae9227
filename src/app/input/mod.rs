//! Input from the player and from other programs: keys and the commands that they give, pointer gestures, the
//! clipboard and links.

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
