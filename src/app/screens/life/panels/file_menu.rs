//! The menu that drops down from the File button.

use bevy::prelude::Commands;
use bevy_egui::egui;

use crate::{
    app::{
        input::link::LinkCommand,
        screens::{
            common::shell::ShellCommand,
            life::{
                document::{DocumentCommand, TabCommand},
                editing::{ClipboardCommand, EditCommand, FloodFill, Label},
                files::{FileCommand, RecentFiles},
                scripts::ScriptCommand,
            },
        },
        ui::{
            lists::{self, item},
            widgets,
        },
    },
    platform::CAN_START_PROGRAMS,
    wording,
};

pub fn show(ui: &mut egui::Ui, recent: &RecentFiles, commands: &mut Commands) {
    item(ui, commands, FileCommand::Open);
    item(ui, commands, FileCommand::OpenUnsaved);
    item(ui, commands, FileCommand::Save);
    item(ui, commands, FileCommand::SaveAs);
    item(ui, commands, FileCommand::Export);
    if CAN_START_PROGRAMS {
        item(ui, commands, ScriptCommand::Choose);
    }
    item(ui, commands, TabCommand::New);
    ui.separator();
    item(ui, commands, ClipboardCommand::Cut);
    item(ui, commands, ClipboardCommand::COPY);
    item(ui, commands, ClipboardCommand::AskFormat);
    item(ui, commands, ClipboardCommand::Paste);
    item(ui, commands, LinkCommand::Copy);
    item(ui, commands, ClipboardCommand::COPY_HTML);
    item(ui, commands, EditCommand::SelectAll);
    item(ui, commands, EditCommand::AskFill);
    item(ui, commands, EditCommand::ChooseTool(&FloodFill));
    item(ui, commands, EditCommand::ChooseTool(&Label));
    ui.separator();
    item(ui, commands, DocumentCommand::AskRule);
    item(ui, commands, ShellCommand::ListCommands);
    item(ui, commands, ShellCommand::Settings);
    item(ui, commands, ShellCommand::Help);

    if !recent.files.is_empty() {
        ui.separator();
        egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(10, 0))
            .show(ui, |ui| widgets::caption(ui, "Recent files"));
    }
    for (index, path) in recent.files.iter().enumerate() {
        let entry = egui::Button::new(wording::one_line(&wording::file_name(path))).truncate();
        let entry = ui.add(entry).on_hover_text(path.display().to_string());
        if lists::is_picked(ui, &entry) {
            commands.write_message(FileCommand::OpenRecent(index));
        }
    }
}
