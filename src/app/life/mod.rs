//! The Life mode.

mod canvas;
mod clock;
mod command;
mod document;
mod guest;
mod loading;
mod panels;
mod pointer;
mod toolbar;

use bevy::prelude::*;

pub use self::{command::LifeCommand, guest::Guest, loading::Source};
use crate::life::Universe;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        document::plugin,
        clock::plugin,
        canvas::plugin,
        pointer::plugin,
        command::plugin,
        loading::plugin,
        guest::plugin,
        panels::plugin,
    ));
}

/// The live-cell set that the fixed tick advances.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct LiveCells(Universe);

#[cfg(test)]
pub use self::{canvas::Viewpoint, clock::Clock};
