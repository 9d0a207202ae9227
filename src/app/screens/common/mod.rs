//! What several screens share: navigation, help, the Settings dialog, the side panel, the list of opponents,
//! courses, and the tasks that ask the computer about a board.

pub mod analyst;
pub mod course;
pub mod help;
pub mod opponents;
pub mod settings_dialog;
pub mod shell;
pub mod side_panel;
pub mod thinking;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_message::<opponents::FriendRequest>();
    app.add_plugins((shell::plugin, settings_dialog::plugin, help::plugin, course::plugin));
}
