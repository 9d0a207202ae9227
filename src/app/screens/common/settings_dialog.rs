//! The Settings dialog, and the question that it asks before resetting the player's progress.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::opponents::FriendRequest;
use crate::app::{
    feedback::achievements::Achievements,
    input::command_list::CommandListDialog,
    ui::{
        Gui, Settings, UiLayer, dialog,
        keys::{Binding, HasShortcuts},
        widgets::{self, Button},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            show_dialog.run_if(any_with_component::<SettingsDialog>),
            ask_to_reset.run_if(any_with_component::<ResetDialog>),
        )
            .in_set(UiLayer::Overlay),
    );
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

fn show_dialog(gui: Res<Gui>, mut settings: ResMut<Settings>, mut commands: Commands) {
    let (mut edited, mut wants_keys, mut wants_reset) = (*settings, false, false);
    let (mut backup, mut wants_server) = (None, false);
    dialog::show(&gui, &mut commands, "Settings", 340.0, |ui| {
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
        wants_keys = Button::new("", "Commands and keys…").width(ui.available_width()).show(ui).clicked();
        wants_server =
            Button::new("", "Server for live games…").width(ui.available_width()).show(ui).clicked();
        for (name, command) in
            [("Export everything…", BackupCommand::Export), ("Import a backup…", BackupCommand::Import)]
        {
            if Button::new("", name).width(ui.available_width()).show(ui).clicked() {
                backup = Some(command);
            }
        }
        wants_reset = Button::new("", "Reset progress…").width(ui.available_width()).show(ui).clicked();
    });
    settings.set_if_neq(edited);
    if wants_keys {
        dialog::open(&mut commands, CommandListDialog::default());
    }
    if let Some(command) = backup {
        dialog::close(&mut commands);
        commands.write_message(command);
    }
    if wants_server {
        commands.write_message(FriendRequest::ChooseServer);
    }
    if wants_reset {
        dialog::open(&mut commands, ResetDialog);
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
