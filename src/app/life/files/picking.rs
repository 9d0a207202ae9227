//! Asking for a file to open, or a name to write under.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::NonSendMarker, prelude::*, winit::WINIT_WINDOWS};

use super::{
    browser::BrowserDialog,
    purpose::{Picked, Purpose},
    recent::RecentFiles,
};
use crate::{
    app::{
        Phase,
        inbox::Inbox,
        life::document::Editor,
        ui::{Notices, dialog},
    },
    life::Format,
    platform::{FileAnswer, FileQuestion, dialogs, files},
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Purpose>().add_message::<Picked>();
    app.add_systems(Update, ask.in_set(Phase::Present));
}

/// Only the real window has it. Without it, files are picked in the program's own dialog.
#[derive(Resource, Default)]
pub struct SystemDialog {
    is_open: bool,
}

fn ask(
    mut purposes: MessageReader<Purpose>,
    mut system: Option<ResMut<SystemDialog>>,
    editor: Res<Editor>,
    recent: Res<RecentFiles>,
    inbox: Res<Inbox>,
    _main_thread: NonSendMarker,
) {
    let Some(purpose) = purposes.read().last().cloned() else { return };
    let (question, inbox) = (question(&purpose, &editor, &recent), inbox.clone());
    let asked = question.clone();
    let answer = move |answer| inbox.run(move |world| take_answer(answer, purpose, asked, world));
    match &mut system {
        None => answer(FileAnswer::Unavailable),
        Some(system) if system.is_open => {}
        Some(system) => WINIT_WINDOWS.with_borrow(|windows| {
            system.is_open = true;
            dialogs::ask_for_file(question, windows.windows.values().next().map(|window| &**window), answer);
        }),
    }
}

fn question(purpose: &Purpose, editor: &Editor, recent: &RecentFiles) -> FileQuestion {
    let name = match (purpose, editor.file_saved_to()) {
        (Purpose::Save(..), Some(path)) => Some(wording::file_name(path)),
        _ => purpose
            .extension()
            .map(|extension| format!("{}.{extension}", wording::file_stem_for(editor.name()))),
    };
    let title = match purpose {
        Purpose::Open => "Open a pattern",
        Purpose::Folder => "Choose a folder",
        Purpose::Save(..) => "Save a pattern",
        Purpose::Export(..) => "Export a picture",
    };
    let last = recent.files.first().and_then(|file| file.parent()).map(Path::to_owned);
    let folder: PathBuf = last.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    FileQuestion {
        title,
        folder,
        name,
        extensions: Format::EXTENSIONS,
        is_for_folder: matches!(purpose, Purpose::Folder),
    }
}

fn take_answer(answer: FileAnswer, purpose: Purpose, question: FileQuestion, world: &mut World) {
    if let Some(mut system) = world.get_resource_mut::<SystemDialog>() {
        system.is_open = false;
    }
    match answer {
        FileAnswer::Cancelled => {}
        FileAnswer::Unavailable => {
            dialog::open(&mut world.commands(), BrowserDialog::new(purpose, question));
            world.flush();
        }
        FileAnswer::Picked(typed) => {
            let path = purpose.completed(&typed);
            // The dialog has asked about overwriting only the name that was typed.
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
