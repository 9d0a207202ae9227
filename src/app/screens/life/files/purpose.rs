//! The messages that ask for a file to be picked, and that report which one was.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::Sender,
};

use bevy::prelude::*;

use super::{collection::has_extension, naming::with_slashes_in_name};
use crate::{
    app::screens::life::document::SavePoint,
    life::{
        Format, Pattern,
        picture::{Picture, PictureFormat},
    },
    platform::FileDialogOptions,
    tictactoe::record::Record,
    wording,
};

/// A backup is a zip archive, but Safari would unpack a download that ended in `.zip`.
pub const BACKUP_EXTENSION: &str = "ninefold";

fn is_backup(path: &Path) -> bool {
    has_extension(&wording::file_name(path), &[BACKUP_EXTENSION])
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
    /// The record of a board game, which the tic-tac-toe screen reads or writes.
    OpenGame,
    SaveGame {
        extension: &'static str,
        text: String,
    },
    OpenHaul,
    RunScript,
    /// A path that a running script has asked for. The script learns of a cancelled dialog when the last copy of
    /// the sender is dropped.
    ForScript(FileDialogOptions, Sender<String>),
}

impl Purpose {
    /// Returns what to do with a file that was opened or dropped, if its name says that it is no pattern.
    pub fn of_other_file(path: &Path) -> Option<Self> {
        let kinds = [
            (Record::EXTENSIONS, Self::OpenGame),
            (&[BACKUP_EXTENSION], Self::ImportBackup),
            (&["haul"], Self::OpenHaul),
        ];
        let name = wording::file_name(path);
        kinds
            .into_iter()
            .find_map(|(extensions, purpose)| has_extension(&name, extensions).then_some(purpose))
    }

    pub fn is_for_writing(&self) -> bool {
        self.extension().is_some() || matches!(self, Self::ForScript(options, _) if options.name.is_some())
    }

    /// Returns the default extension of a file that the program is to write.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open
            | Self::Folder
            | Self::ImportBackup
            | Self::OpenGame
            | Self::OpenHaul
            | Self::RunScript
            | Self::ForScript(..) => None,
            Self::SaveGame { extension, .. } => Some(extension),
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
            Self::SaveGame { .. } => has_extension(&wording::file_name(&path), &[extension]),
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
