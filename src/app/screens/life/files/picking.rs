//! Asks for a file to open or a name to write under, in the system's dialog if there is one.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::NonSendMarker, prelude::*, winit::WINIT_WINDOWS};

use super::{
    browser::FileBrowserDialog,
    naming::file_stem_for,
    purpose::{BACKUP_EXTENSION, Picked, Purpose},
    recent::RecentFiles,
};
use crate::{
    app::{
        Phase,
        runtime::{Notices, inbox::Inbox},
        screens::life::document::Document,
        ui::dialog,
    },
    life::Format,
    platform::{FileDialogOptions, FileDialogResult, dialogs, files},
    tictactoe::record::Record,
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Purpose>().add_message::<Picked>();
    app.add_systems(Update, ask.in_set(Phase::Present));
}

/// Present only with a real window. Without this resource, files are picked in the program's own dialog.
#[derive(Resource, Default)]
pub struct SystemDialog {
    is_open: bool,
}

fn ask(
    mut purposes: MessageReader<Purpose>,
    mut system: Option<ResMut<SystemDialog>>,
    document: Document,
    recent: Res<RecentFiles>,
    inbox: Res<Inbox>,
    _main_thread: NonSendMarker,
) {
    let Some(purpose) = purposes.read().last().cloned() else { return };
    let (question, inbox) = (question(&purpose, &document, &recent), inbox.clone());
    let asked = question.clone();
    let answer = move |answer| inbox.run(move |world| take_answer(answer, purpose, asked, world));
    match &mut system {
        None => answer(FileDialogResult::Unavailable),
        Some(system) if system.is_open => {}
        Some(system) => WINIT_WINDOWS.with_borrow(|windows| {
            system.is_open = true;
            dialogs::ask_for_file(question, windows.windows.values().next().map(|window| &**window), answer);
        }),
    }
}

fn question(purpose: &Purpose, document: &Document, recent: &RecentFiles) -> FileDialogOptions {
    let stem = file_stem_for(document.editor.name());
    let name = purpose.extension().map(|extension| match purpose {
        Purpose::Save(..) if let Some(path) = document.file_to_overwrite() => wording::file_name(path),
        Purpose::Save(pattern, _) if document.differs_from_protected_file() => {
            format!("{stem}, generation {}.{extension}", pattern.generation)
        }
        Purpose::ExportBackup => format!("Backup {}.{extension}", chrono::Local::now().date_naive()),
        Purpose::SaveGame { .. } => format!("Game {}.{extension}", chrono::Local::now().format("%F %H.%M")),
        _ => format!("{stem}.{extension}"),
    });
    let title = match purpose {
        Purpose::Open => "Open a pattern",
        Purpose::Folder => "Choose a folder",
        Purpose::Save(..) => "Save a pattern",
        Purpose::Export(..) => "Export a picture",
        Purpose::ExportBackup => "Export everything",
        Purpose::ImportBackup => "Import a backup",
        Purpose::OpenGame => "Open a game",
        Purpose::SaveGame { .. } => "Save the game",
        Purpose::OpenHaul => "Open a haul",
        Purpose::RunScript => "Run a script",
        Purpose::ForScript(options, _) => return options.clone(),
    };
    let last =
        recent.script.as_ref().filter(|_| matches!(purpose, Purpose::RunScript)).or(recent.files.first());
    let last = last.and_then(|file| file.parent()).map(Path::to_owned);
    let folder: PathBuf = last.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    let extensions = match purpose {
        Purpose::ImportBackup => &[BACKUP_EXTENSION],
        Purpose::OpenGame | Purpose::SaveGame { .. } => Record::EXTENSIONS,
        Purpose::OpenHaul => &["haul", "txt"],
        Purpose::RunScript => &["py"],
        _ => Format::EXTENSIONS,
    };
    FileDialogOptions {
        title: title.to_owned(),
        folder,
        name,
        extensions,
        is_for_folder: matches!(purpose, Purpose::Folder),
    }
}

fn take_answer(answer: FileDialogResult, purpose: Purpose, question: FileDialogOptions, world: &mut World) {
    if let Some(mut system) = world.get_resource_mut::<SystemDialog>() {
        system.is_open = false;
    }
    match answer {
        FileDialogResult::Cancelled => {}
        FileDialogResult::Unavailable => {
            dialog::open(&mut world.commands(), FileBrowserDialog::new(purpose, question));
            world.flush();
        }
        FileDialogResult::Picked(typed) => {
            let path = purpose.completed(&typed);
            // The system's dialog confirmed overwriting only the name as typed, and not with an extension
            // added.
            if path != typed && files::find(&path).is_ok() {
                let name = wording::file_name(&path);
                let words = format!("Nothing was written: {name} exists. Type its whole name to replace it.");
                world.resource_mut::<Notices>().report(&words);
            } else {
                world.write_message(Picked { purpose, path });
            }
        }
    }
}
