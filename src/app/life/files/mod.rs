//! Open, Save, Export, recent files, the user's folder, links, and what is kept between runs.

mod autosave;
mod browser;
mod collection;
mod command;
mod export;
mod link;
mod loading;
mod picking;
mod purpose;
mod recent;
mod restore;
mod stamp;
mod stored;
mod thumbnail;
mod unsaved;
mod user_folder;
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
    user_folder::{ShowFolder, ThumbnailsWanted, UserFolder},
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
        user_folder::plugin,
        stamp::plugin,
    ));
}
