//! The File menu's commands.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    export::ExportDialog,
    purpose::{Picked, Purpose},
    recent::RecentFiles,
    source::Source,
    stamp::StampDialog,
    unsaved_list::UnsavedList,
};
use crate::{
    app::{
        Screen,
        input::commands,
        runtime::Notices,
        screens::life::{
            document::{Document, Queue},
            editing::{InHand, from_the_origin},
        },
        ui::{
            dialog,
            keys::{Binding, Chord, HasShortcuts},
        },
    },
    platform::IS_BROWSER,
};

pub fn plugin(app: &mut App) {
    commands::register::<FileCommand, _>(app, &[Screen::Life], apply_commands);
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    Open,
    OpenRecent(usize),
    /// Lists the drafts.
    OpenUnsaved,
    Save,
    SaveAs,
    Export,
    ChooseFolder,
    SaveStamp,
}

const BINDINGS: [Binding<FileCommand>; 7] = [
    Binding::new(&[Chord::Ctrl(Key::O)], FileCommand::Open, "Open…"),
    Binding::new(&[Chord::Ctrl(Key::S)], FileCommand::Save, "Save"),
    Binding::new(&[Chord::CtrlShift(Key::S)], FileCommand::SaveAs, "Save as…"),
    Binding::new(&[Chord::Ctrl(Key::E)], FileCommand::Export, "Export a picture…"),
    Binding::new(&[], FileCommand::OpenUnsaved, "Unsaved work…"),
    Binding::new(&[Chord::CtrlShift(Key::O)], FileCommand::ChooseFolder, "Choose a folder…"),
    Binding::new(&[Chord::Shift(Key::K)], FileCommand::SaveStamp, "Save as a stamp…"),
];

impl HasShortcuts for FileCommand {
    /// The last two need the user's folders.
    const BINDINGS: &'static [Binding<Self>] = BINDINGS.split_at(if IS_BROWSER { 5 } else { 7 }).0;
}

fn apply_commands(
    mut queue: Queue<FileCommand>,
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
                    commands.write_message(Source::File(path.clone()));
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
