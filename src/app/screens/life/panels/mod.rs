//! All that egui draws round the canvas and over it. It mirrors the other folders, and writes their commands.

mod advice;
mod compact;
mod edit_bar;
mod file_menu;
mod findings;
mod folder;
mod frame_log;
mod gallery;
mod inspector;
mod layout;
mod lessons_offer;
mod library;
mod overlay;
mod pattern_row;
mod period_map;
mod plot;
mod side_panels;
mod states;
mod status;
mod tabs;
mod toolbar;
mod unsaved_work;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((side_panels::plugin, layout::plugin, frame_log::plugin, unsaved_work::plugin));
}
