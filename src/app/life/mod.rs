//! The Life mode.

mod bench;
mod browser;
mod canvas;
mod cell_cursor;
mod clip;
mod clipboard;
mod clock;
mod command;
mod document;
mod edit_bar;
mod export;
mod file_menu;
mod files;
mod fill;
mod findings;
mod following;
mod go_to;
mod guest;
mod inspector;
mod keeping;
mod library_panel;
mod loading;
mod mode;
mod overlay;
mod panels;
mod plot;
mod pointer;
mod recent;
mod rule_picker;
mod speed;
mod status;
mod stored;
mod study;
mod tick;
mod toolbar;
mod unsaved;
mod vigil;
mod why;

use bevy::prelude::*;

pub use self::{
    clipboard::ClipboardCommand, command::LifeCommand, files::FileCommand, guest::Guest, loading::Source,
};
use crate::life::Universe;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        document::plugin,
        tick::plugin,
        canvas::plugin,
        pointer::plugin,
        cell_cursor::plugin,
        mode::plugin,
        loading::plugin,
        recent::plugin,
        files::plugin,
        clipboard::plugin,
        rule_picker::plugin,
        guest::plugin,
    ));
    app.add_plugins((
        go_to::plugin,
        browser::plugin,
        export::plugin,
        fill::plugin,
        study::plugin,
        vigil::plugin,
        plot::plugin,
        keeping::plugin,
        unsaved::plugin,
        panels::plugin,
    ));
}

/// The live-cell set that the fixed tick advances.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct LiveCells(Universe);

#[cfg(test)]
pub use self::{canvas::Viewpoint, clock::Clock, document::Editor};
