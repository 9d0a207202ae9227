//! How the player likes things to look and sound, and the dialog that changes it.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use serde::{Deserialize, Serialize};

use super::{
    Phase,
    achievements::Achievements,
    command_list::CommandListDialog,
    storage::{self, BackupCommand, Folders, Kept, Portable},
    ui::{
        Gui, Layer, Palette, dialog, palette,
        widgets::{self, Button},
    },
};

pub fn plugin(app: &mut App) {
    storage::keep_portable::<Settings>(app);
    app.add_systems(Update, (apply_theme, apply_text_size).in_set(Phase::Present));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            show_dialog.run_if(any_with_component::<SettingsDialog>),
            ask_to_reset.run_if(any_with_component::<ResetDialog>),
        )
            .in_set(Layer::Overlay),
    );
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Settings {
    #[serde(with = "StoredTheme")]
    pub theme: egui::Theme,
    pub large_text: bool,
    pub grid_lines: bool,
    pub reduced_motion: bool,
    pub colour_by_age: bool,
    pub pause_when_settled: bool,
    pub muted: bool,
    /// How many generations ahead the ghost of cells in hand is. With 0 there is none.
    pub look_ahead: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "egui::Theme", rename_all = "lowercase")]
enum StoredTheme {
    Dark,
    Light,
}

impl Kept for Settings {
    type Stored = Self;
    const VERSION: u32 = 1;
    const WHAT: &str = "the settings";

    fn path(folders: &Folders) -> PathBuf {
        folders.settings.join("settings.json")
    }

    fn store(&self) -> Self {
        *self
    }

    fn restore(stored: Self) -> Option<Self> {
        Some(stored)
    }
}

impl Portable for Settings {
    fn merge(&mut self, imported: Self) {
        if *self == Self::default() {
            *self = imported;
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: egui::Theme::Dark,
            large_text: false,
            grid_lines: true,
            reduced_motion: false,
            colour_by_age: false,
            pause_when_settled: false,
            muted: false,
            look_ahead: 100,
        }
    }
}

impl Settings {
    pub fn palette(self) -> &'static Palette {
        Palette::of_theme(self.theme)
    }
}

fn apply_theme(settings: Res<Settings>, gui: Res<Gui>, mut clear_colour: ResMut<ClearColor>) {
    if settings.is_changed() {
        gui.set_theme(settings.theme);
        let usual = egui::Style::default();
        gui.all_styles_mut(|style| {
            style.animation_time = if settings.reduced_motion { 0.0 } else { usual.animation_time };
            style.scroll_animation = if settings.reduced_motion {
                egui::style::ScrollAnimation::none()
            } else {
                usual.scroll_animation
            };
        });
        clear_colour.0 = palette::to_bevy(settings.palette().canvas);
    }
}

/// Panels grow with a very large window, such as a 4K screen that the desktop does not scale.
fn apply_text_size(settings: Res<Settings>, gui: Res<Gui>, window: Single<&Window>) {
    let roominess = (window.size() / Vec2::new(1600.0, 1000.0)).min_element();
    let for_window = (roominess * 4.0).floor().max(4.0) / 4.0;
    gui.set_zoom_factor(for_window * if settings.large_text { 1.25 } else { 1.0 });
}

#[derive(Component)]
pub struct SettingsDialog;

fn show_dialog(gui: Res<Gui>, mut settings: ResMut<Settings>, mut commands: Commands) {
    let (mut edited, mut wants_keys, mut wants_reset) = (*settings, false, false);
    let mut backup = None;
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
        let half = widgets::share_of_row(ui, 2);
        let answers = [("Keep it", false), ("Reset", true)];
        let clicked = |ui: &mut egui::Ui| {
            answers
                .map(|(name, answer)| Button::new("", name).width(half).show(ui).clicked().then_some(answer))
        };
        ui.horizontal(clicked).inner.into_iter().flatten().next()
    });
    if is_sure == Some(true) {
        *achievements = Achievements::default();
    }
}
