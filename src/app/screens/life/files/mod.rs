//! Everything on the Life screen that reads or writes a file.
//!
//! | Job | Path through the files |
//! |---|---|
//! | Choosing a file | `Purpose` opens a dialog (`picking`, `browser`), which answers with `Picked`. |
//! | Opening | A [`PatternSource`] message starts a job (`loading`), whose pattern is opened or floated. `post` handles several. |
//! | Saving and exporting | `Picked` starts a job (`writing`, `backup`). |
//! | Tabs between runs | `autosave` writes `life.gz` (`stored`), and `restore` reads it. |
//! | Unsaved work | `unsaved` writes the document's drafts, and `unsaved_list` lists them. |
//! | The user's folder | `user_folder` lists it (`collection`, `thumbnail`), and `stamp` adds to it. |
//! | Links | `link` packs the pattern and its `shared_view`. |

mod autosave;
mod backup;
mod browser;
mod collection;
mod command;
mod export;
mod link;
mod loading;
mod naming;
mod pattern_choice;
mod picking;
mod post;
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
pub use self::browser::FileBrowserDialog;
pub use self::{
    command::FileCommand,
    link::SharePattern,
    loading::Loading,
    pattern_choice::PatternChoice,
    picking::SystemDialog,
    post::PostDialog,
    purpose::{Picked, Purpose},
    recent::RecentFiles,
    restore::{FirstSource, Restoring, SourcesToOpen},
    source::PatternSource,
    unsaved::DraftFile,
    unsaved_list::{ListedDraft, UnsavedList},
    user_folder::{RequestThumbnails, ShowFolder, UserFolder},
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
        pattern_choice::plugin,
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
