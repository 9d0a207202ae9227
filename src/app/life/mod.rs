//! The Life mode.

mod canvas;
mod clock;
mod command;
mod document;
mod files;
mod go_to;
mod guest;
mod inspector;
mod library_panel;
mod loading;
mod overlay;
mod panels;
mod pointer;
mod recent;
mod rule_picker;
mod speed;
mod toolbar;

use bevy::prelude::*;

pub use self::{command::LifeCommand, files::FileCommand, guest::Guest, loading::Source};
use crate::life::Universe;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        document::plugin,
        clock::plugin,
        canvas::plugin,
        pointer::plugin,
        command::plugin,
        loading::plugin,
        recent::plugin,
        files::plugin,
        rule_picker::plugin,
        guest::plugin,
        go_to::plugin,
        panels::plugin,
    ));
}

/// The live-cell set that the fixed tick advances.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct LiveCells(Universe);

#[cfg(test)]
pub use self::{canvas::Viewpoint, clock::Clock};
