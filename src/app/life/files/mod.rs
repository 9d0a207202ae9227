//! Open, Save, Export, recent files, and what is kept between runs.

mod autosave;
mod browser;
mod command;
mod export;
mod loading;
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
    recent::RecentFiles,
    restore::{FirstSource, Restoring},
    unsaved::UnsavedWork,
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
        browser::plugin,
        export::plugin,
    ));
}
