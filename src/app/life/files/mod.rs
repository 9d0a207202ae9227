//! Open, Save, Export, recent files, links, and what is kept between runs.

mod autosave;
mod browser;
mod command;
mod export;
mod link;
mod loading;
mod picking;
mod purpose;
mod recent;
mod restore;
mod stored;
mod unsaved;
mod writing;

use bevy::prelude::*;

#[cfg(test)]
pub use self::browser::BrowserDialog;
pub use self::{
    command::FileCommand,
    loading::{Loading, Source},
    picking::SystemDialog,
    recent::RecentFiles,
    restore::{FirstSource, Restoring},
    unsaved::UnsavedWork,
    writing::ExportPicture,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        recent::plugin,
        unsaved::plugin,
        autosave::plugin,
        restore::plugin,
        command::plugin,
        loading::plugin,
        writing::plugin,
        picking::plugin,
        browser::plugin,
        link::plugin,
        export::plugin,
    ));
}
