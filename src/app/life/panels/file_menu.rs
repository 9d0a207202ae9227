//! What drops down from the File button.

use bevy::prelude::Commands;
use bevy_egui::egui;

use super::shown::Shown;
use crate::{
    app::{
        life::{
            document::DocumentCommand,
            editing::{ClipboardCommand, EditCommand},
            files::FileCommand,
        },
        link::LinkCommand,
        shell::ShellCommand,
        ui::{Device, keys::Bound, lists, widgets},
    },
    wording,
};

pub fn show(ui: &mut egui::Ui, shown: &Shown, commands: &mut Commands) {
    lists::hold_keyboard(ui);
    ui.set_width(260.0);
    ui.spacing_mut().button_padding = egui::vec2(10.0, 5.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    for binding in FileCommand::BINDINGS {
        item(ui, commands, binding.command);
    }
    ui.separator();
    for binding in ClipboardCommand::BINDINGS {
        item(ui, commands, binding.command);
    }
    item(ui, commands, LinkCommand::Copy);
    item(ui, commands, EditCommand::SelectAll);
    item(ui, commands, EditCommand::AskFill);
    ui.separator();
    if is_picked(ui, "Change the rule…") {
        commands.write_message(DocumentCommand::AskRule);
    }
    item(ui, commands, ShellCommand::Settings);
    item(ui, commands, ShellCommand::Help);
    if shown.unsaved.has_any() && is_picked(ui, "Unsaved work…") {
        commands.write_message(FileCommand::OpenUnsaved);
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

fn item<C: Bound>(ui: &mut egui::Ui, commands: &mut Commands, command: C) {
    let Some(binding) = command.binding() else { return };
    let keys = if Device::of(ui).is_touched { String::new() } else { binding.chords[0].to_string() };
    let response = ui.add(egui::Button::new(binding.does).shortcut_text(keys));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, binding.does));
    if lists::is_picked(ui, &response) {
        commands.write_message(command);
    }
}

fn is_picked(ui: &mut egui::Ui, name: &str) -> bool {
    let button = ui.button(name);
    lists::is_picked(ui, &button)
}
