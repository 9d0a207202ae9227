//! The pattern with its name, undo and rewind: the only way to change cells.

mod changes;
mod command;
mod editor;
mod go_to;
mod preview;
mod queue;
mod rewind;
mod rule_files;
mod rule_picker;
mod storing;
mod undo;
mod viewpoint;

use bevy::prelude::*;

pub use self::{
    changes::Document,
    command::DocumentCommand,
    editor::{Edition, Editor, name_of},
    preview::Preview,
    queue::Queue,
    rule_files::{install_rule, rule_sources},
    rule_picker::{grid_in_words, rule_name},
    storing::{Metadata, Playback, StoredLife},
    viewpoint::Viewpoint,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>().init_resource::<Viewpoint>();
    app.add_plugins((command::plugin, rewind::plugin, go_to::plugin, rule_picker::plugin, preview::plugin));
}
