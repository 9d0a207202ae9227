//! The Life mode. Each folder uses only those before it here, and its commands are applied after theirs.

mod analysis;
mod document;
mod editing;
mod files;
mod hunt;
mod panels;
mod simulation;
mod view;

use bevy::prelude::*;

#[cfg(test)]
pub use self::{
    analysis::Forecast,
    document::{DocumentCommand, Editor, Tabs, Viewpoint},
    editing::{InHand, PendingEdit},
    files::{BrowserDialog, Restoring},
    hunt::{Collection, Hunt, Marker},
    simulation::{Clock, LiveCells, Runner},
};
pub use self::{
    analysis::StudyPattern,
    document::Preview,
    files::{ExportPicture, FirstSource, Source, SourcesToOpen, SystemDialog},
    hunt::{HuntSoups, OpenSoup},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        simulation::plugin,
        document::plugin,
        view::plugin,
        editing::plugin,
        analysis::plugin,
        files::plugin,
        hunt::plugin,
        panels::plugin,
    ));
}
