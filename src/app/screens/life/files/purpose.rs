//! The messages that ask for a file to be picked, and that report which one was.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::naming::with_slashes_in_name;
use crate::{
    app::screens::life::document::SavePoint,
    life::{
        Format, Pattern,
        picture::{Picture, PictureFormat},
    },
};

/// A backup is a zip archive, but Safari would unpack a download that ended in `.zip`.
pub const BACKUP_EXTENSION: &str = "ninefold";

pub fn is_backup(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(BACKUP_EXTENSION))
}

/// What a file is needed for. As a message, it opens a file dialog. It carries the pattern to write, since
/// Life keeps running while the dialog is open.
#[derive(Message, Clone)]
pub enum Purpose {
    Open,
    /// A folder for the library to show.
    Folder,
    Save(Pattern, SavePoint),
    Export(Pattern, Picture),
    ExportBackup,
    ImportBackup,
}

impl Purpose {
    /// Returns the default extension, or `None` if the file is to be read and not written.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Folder | Self::ImportBackup => None,
            Self::Save(..) => Some("rle"),
            Self::Export(_, picture) => Some(picture.medium().extension()),
            Self::ExportBackup => Some(BACKUP_EXTENSION),
        }
    }

    /// Returns the path that `typed` stands for. A file to be written gets the default extension, unless it
    /// already has one that names a format.
    pub fn completed(&self, typed: &Path) -> PathBuf {
        let Some(extension) = self.extension() else { return typed.to_owned() };
        let path = with_slashes_in_name(typed);
        let names_format = match self {
            Self::Export(..) => PictureFormat::of_path(&path).is_some(),
            Self::ExportBackup => is_backup(&path),
            _ => Format::of_path(&path).is_ok(),
        };
        if names_format { path } else { path.with_added_extension(extension) }
    }
}

/// Sent when a file has been chosen for a [`Purpose`].
#[derive(Message, Clone)]
pub struct Picked {
    pub purpose: Purpose,
    pub path: PathBuf,
}
