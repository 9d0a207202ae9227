//! What drops down from the File button.

use bevy::prelude::Commands;
use bevy_egui::egui;

use super::shown::Shown;
use crate::{
    app::{
        input::link::LinkCommand,
        screens::{
            common::shell::ShellCommand,
            life::{
                document::{DocumentCommand, TabCommand},
                editing::{ClipboardCommand, EditCommand},
                files::FileCommand,
            },
        },
        ui::{
            lists::{self, item},
            widgets,
        },
    },
    wording,
};

pub fn show(ui: &mut egui::Ui, shown: &Shown, commands: &mut Commands) {
    for command in [
        FileCommand::Open,
        FileCommand::OpenUnsaved,
        FileCommand::Save,
        FileCommand::SaveAs,
        FileCommand::Export,
    ] {
        item(ui, commands, command);
    }
    item(ui, commands, TabCommand::New);
    item(ui, commands, TabCommand::Duplicate);
    ui.separator();
    for command in
        [ClipboardCommand::Cut, ClipboardCommand::COPY, ClipboardCommand::AskFormat, ClipboardCommand::Paste]
    {
        item(ui, commands, command);
    }
    item(ui, commands, LinkCommand::Copy);
    item(ui, commands, EditCommand::SelectAll);
    item(ui, commands, EditCommand::AskFill);
    ui.separator();
    item(ui, commands, DocumentCommand::AskRule);
    for command in [ShellCommand::ListCommands, ShellCommand::Settings, ShellCommand::Help] {
        item(ui, commands, command);
    }

    let recent = &shown.recent;
    if !recent.files.is_empty() {
        ui.separator();
        egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(10, 0))
            .show(ui, |ui| widgets::caption(ui, "Recent files"));
    }
    for (place, path) in recent.files.iter().enumerate() {
        let entry = egui::Button::new(wording::one_line(&wording::file_name(path))).truncate();
        let entry = ui.add(entry).on_hover_text(path.display().to_string());
        if lists::is_picked(ui, &entry) {
            commands.write_message(FileCommand::OpenRecent(place));
        }
    }
}
