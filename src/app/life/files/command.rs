//! The File menu's commands.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    browser::BrowserDialog,
    export::ExportDialog,
    loading::Source,
    purpose::{Picked, Purpose},
    recent::RecentFiles,
    unsaved::UnsavedWork,
};
use crate::app::{
    Screen,
    life::document::{Document, Queue},
    ui::{
        commands, dialog,
        keys::{Binding, Bound, Chord},
    },
};

pub fn plugin(app: &mut App) {
    commands::register::<FileCommand, _>(app, &[Screen::Life], apply_commands);
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    Open,
    OpenRecent(usize),
    /// From the folder of patterns that would otherwise have been lost.
    OpenUnsaved,
    Save,
    SaveAs,
    Export,
}

impl Bound for FileCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Ctrl(Key::O)], Self::Open, "Open…"),
        Binding::new(&[Chord::Ctrl(Key::S)], Self::Save, "Save"),
        Binding::new(&[Chord::CtrlShift(Key::S)], Self::SaveAs, "Save as…"),
        Binding::new(&[Chord::Ctrl(Key::E)], Self::Export, "Export a picture…"),
    ];
}

fn apply_commands(
    mut queue: Queue<FileCommand>,
    mut document: Document,
    mut commands: Commands,
    unsaved: Res<UnsavedWork>,
    recent: Res<RecentFiles>,
) {
    while let Some(command) = queue.next(&mut document.editor) {
        let save = || Purpose::Save(document.pattern(), document.editor.edition());
        match command {
            FileCommand::Open => _ = commands.write_message(Purpose::Open),
            FileCommand::OpenUnsaved => dialog::open(
                &mut commands,
                BrowserDialog::of_unsaved_work(unsaved.folder.clone().unwrap_or_default()),
            ),
            FileCommand::OpenRecent(place) => {
                if let Some(path) = recent.files.get(place) {
                    commands.write_message(Source::File(path.clone()));
                }
            }
            FileCommand::Save if let Some(path) = document.file_to_overwrite() => {
                commands.write_message(Picked { purpose: save(), path: path.to_owned() });
            }
            FileCommand::Save | FileCommand::SaveAs => _ = commands.write_message(save()),
            FileCommand::Export => dialog::open(&mut commands, ExportDialog::default()),
        }
    }
}
