//! The File menu's commands.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    export::ExportDialog,
    purpose::{Picked, Purpose},
    recent::RecentFiles,
    source::PatternSource,
    stamp::StampDialog,
    unsaved_list::UnsavedList,
};
use crate::{
    app::{
        Screen,
        input::commands,
        runtime::Notices,
        screens::life::{
            document::{DeferringReader, Document},
            editing::{InHand, from_the_origin},
        },
        ui::{
            dialog,
            keys::{Binding, Chord, HasShortcuts},
        },
    },
    platform::HAS_FILE_SYSTEM,
};

pub fn plugin(app: &mut App) {
    commands::register::<FileCommand, _>(app, &[Screen::Life], apply_commands);
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    Open,
    OpenRecent(usize),
    /// Opens the Unsaved work dialog, which lists the drafts.
    OpenUnsaved,
    Save,
    SaveAs,
    Export,
    ChooseFolder,
    SaveStamp,
}

impl HasShortcuts for FileCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("open", &[Chord::Ctrl(Key::O)], Self::Open, "Open…"),
        Binding::new("save", &[Chord::Ctrl(Key::S)], Self::Save, "Save"),
        Binding::new("save-as", &[Chord::CtrlShift(Key::S)], Self::SaveAs, "Save as…"),
        Binding::new("export-a-picture", &[Chord::Ctrl(Key::E)], Self::Export, "Export a picture…"),
        Binding::new("unsaved-work", &[], Self::OpenUnsaved, "Unsaved work…"),
        Binding::new("choose-a-folder", &[Chord::CtrlShift(Key::O)], Self::ChooseFolder, "Choose a folder…")
            .only_if(HAS_FILE_SYSTEM),
        Binding::new("save-as-a-stamp", &[Chord::Shift(Key::K)], Self::SaveStamp, "Save as a stamp…")
            .only_if(HAS_FILE_SYSTEM),
    ];
}

fn apply_commands(
    mut queue: DeferringReader<FileCommand>,
    mut document: Document,
    mut commands: Commands,
    mut notices: ResMut<Notices>,
    recent: Res<RecentFiles>,
    in_hand: Res<InHand>,
) {
    while let Some(command) = queue.next(&mut document.editor) {
        let save = || Purpose::Save(document.pattern(), document.save_point());
        match command {
            FileCommand::Open => _ = commands.write_message(Purpose::Open),
            FileCommand::OpenUnsaved => dialog::open(&mut commands, UnsavedList::default()),
            FileCommand::OpenRecent(place) => {
                if let Some(path) = recent.files.get(place) {
                    commands.write_message(PatternSource::File(path.clone()));
                }
            }
            FileCommand::Save if let Some(path) = document.file_to_overwrite() => {
                commands.write_message(Picked { purpose: save(), path: path.to_owned() });
            }
            FileCommand::Save | FileCommand::SaveAs => _ = commands.write_message(save()),
            FileCommand::ChooseFolder => _ = commands.write_message(Purpose::Folder),
            FileCommand::SaveStamp => match in_hand.selected(document.live()) {
                Ok(Some(selected)) if !selected.is_blank() => dialog::open(
                    &mut commands,
                    StampDialog { pattern: from_the_origin(selected), name: String::new() },
                ),
                Ok(_) => notices.report("Select some cells first."),
                Err(error) => notices.report(&format!("Could not take the selection: {error}.")),
            },
            FileCommand::Export => dialog::open(&mut commands, ExportDialog::default()),
        }
    }
}
