//! What a file is wanted for.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::naming::with_slashes_in_name;
use crate::{
    app::screens::life::document::SavePoint,
    life::{
        Format, Pattern,
        picture::{Medium, Picture},
    },
};

/// A backup is a zip archive, but Safari would unpack a download that was called one.
pub const BACKUP_EXTENSION: &str = "ninefold";

pub fn is_backup(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(BACKUP_EXTENSION))
}

/// As a message, it asks for the file. It holds what is to be written, since Life runs on meanwhile.
#[derive(Message, Clone)]
pub enum Purpose {
    Open,
    /// For the library to show.
    Folder,
    Save(Pattern, SavePoint),
    Export(Pattern, Picture),
    ExportBackup,
    ImportBackup,
}

impl Purpose {
    /// The usual extension, if the file is to be written.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Folder | Self::ImportBackup => None,
            Self::Save(..) => Some("rle"),
            Self::Export(_, picture) => Some(picture.medium().extension()),
            Self::ExportBackup => Some(BACKUP_EXTENSION),
        }
    }

    /// The file that is meant by `typed`. One to be written gets the usual extension, unless it has one that
    /// names a format.
    pub fn completed(&self, typed: &Path) -> PathBuf {
        let Some(extension) = self.extension() else { return typed.to_owned() };
        let path = with_slashes_in_name(typed);
        let names_format = match self {
            Self::Export(..) => Medium::of_path(&path).is_some(),
            Self::ExportBackup => is_backup(&path),
            _ => Format::of_path(&path).is_ok(),
        };
        if names_format { path } else { path.with_added_extension(extension) }
    }
}

#[derive(Message, Clone)]
pub struct Picked {
    pub purpose: Purpose,
    pub path: PathBuf,
}
