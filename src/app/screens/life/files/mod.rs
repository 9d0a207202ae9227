//! Open, Save, Export, recent files, the user's folder, links, backups, and what is kept between runs.

mod autosave;
mod backup;
mod browser;
mod collection;
mod command;
mod export;
mod link;
mod loading;
mod naming;
mod picking;
mod purpose;
mod recent;
mod restore;
mod shared_view;
mod source;
mod stamp;
mod stored;
mod thumbnail;
mod unsaved;
mod unsaved_list;
mod user_folder;
mod writing;

use bevy::prelude::*;

#[cfg(test)]
pub use self::browser::BrowserDialog;
pub use self::{
    command::FileCommand,
    loading::Loading,
    picking::SystemDialog,
    recent::RecentFiles,
    restore::{FirstSource, Restoring, SourcesToOpen},
    source::Source,
    unsaved::DraftFile,
    unsaved_list::{ListedDraft, UnsavedList},
    user_folder::{ShowFolder, ThumbnailsWanted, UserFolder},
    writing::ExportPicture,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        recent::plugin,
        autosave::plugin,
        unsaved::plugin,
        unsaved_list::plugin,
        restore::plugin,
    ));
    app.add_plugins((
        command::plugin,
        loading::plugin,
        writing::plugin,
        backup::plugin,
        picking::plugin,
        browser::plugin,
        link::plugin,
        export::plugin,
        user_folder::plugin,
        stamp::plugin,
    ));
}
