//! The Settings dialog, and the question that it asks before resetting the player's progress.

use bevy::prelude::*;
use bevy_egui::egui;

use super::opponents::FriendRequest;
use crate::app::{
    feedback::achievements::Achievements,
    input::command_list::CommandListDialog,
    ui::{
        Gui, Settings, dialog,
        keys::{Binding, HasShortcuts},
        widgets::{self, Button},
    },
};

pub fn plugin(app: &mut App) {
    dialog::register::<SettingsDialog, _>(app, show_dialog);
    dialog::register::<ResetDialog, _>(app, ask_to_reset);
}

/// Exports or imports a backup. The Life screen's backup code applies these commands, because it has the
/// patterns and the file dialogs.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum BackupCommand {
    Export,
    Import,
}

impl HasShortcuts for BackupCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("export-everything", &[], Self::Export, "Export everything…"),
        Binding::new("import-a-backup", &[], Self::Import, "Import a backup…"),
    ];
}

#[derive(Component)]
pub struct SettingsDialog;

/// The buttons at the foot of the dialog, each with what it does once the dialog has closed.
const BUTTONS: [(&str, fn(&mut Commands)); 5] = [
    ("Commands and keys…", |commands| dialog::open(commands, CommandListDialog::default())),
    ("Server for live games…", |commands| _ = commands.write_message(FriendRequest::ChooseServer)),
    ("Export everything…", |commands| _ = commands.write_message(BackupCommand::Export)),
    ("Import a backup…", |commands| _ = commands.write_message(BackupCommand::Import)),
    ("Reset progress…", |commands| dialog::open(commands, ResetDialog)),
];

fn show_dialog(gui: Res<Gui>, mut settings: ResMut<Settings>, mut commands: Commands) {
    let mut edited = *settings;
    let pressed = dialog::ask(&gui, &mut commands, "Settings", 400.0, |ui| {
        widgets::caption(ui, "Theme");
        widgets::choice(ui, &mut edited.theme, &[(egui::Theme::Dark, "Dark"), (egui::Theme::Light, "Light")]);
        widgets::caption(ui, "Text size");
        widgets::choice(ui, &mut edited.large_text, &[(false, "Normal"), (true, "Large")]);
        widgets::caption(ui, "Grid lines in Life");
        widgets::choice(ui, &mut edited.grid_lines, &[(true, "Shown"), (false, "Hidden")]);
        widgets::caption(ui, "Sound");
        widgets::choice(ui, &mut edited.muted, &[(false, "On"), (true, "Muted")]);
        widgets::caption(ui, "Motion");
        widgets::choice(ui, &mut edited.reduced_motion, &[(false, "Full"), (true, "Reduced")]);
        ui.small("Reduced motion stills the animations, and makes flashing rules fade softly.");
        ui.add_space(6.0);
        let columns = if ui.available_width() < 340.0 { 1 } else { 2 };
        let (width, mut pressed) = (widgets::equal_width(ui, columns).floor(), None);
        for row in BUTTONS.chunks(columns) {
            ui.horizontal(|ui| {
                for &(name, action) in row {
                    if Button::new("", name).width(width).show(ui).clicked() {
                        pressed = Some(action);
                    }
                }
            });
        }
        pressed
    });
    settings.set_if_neq(edited);
    if let Some(action) = pressed {
        action(&mut commands);
    }
}

#[derive(Component)]
struct ResetDialog;

fn ask_to_reset(gui: Res<Gui>, mut achievements: ResMut<Achievements>, mut commands: Commands) {
    let is_sure = dialog::ask(&gui, &mut commands, "Reset progress?", 340.0, |ui| {
        ui.label(
            "This forgets the lessons, stars, puzzles, streak and duels that you have won, and your marks in \
             them. It cannot be undone. Your patterns and your tic-tac-toe scores stay.",
        );
        dialog::no_or_yes(ui, "Keep it", "Reset")
    });
    if is_sure == Some(true) {
        *achievements = Achievements::default();
    }
}
