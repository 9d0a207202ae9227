//! The player's preferences for how things look and sound, stored in `settings.json`.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui;
use serde::{Deserialize, Serialize};

use super::{Gui, Palette, palette};
use crate::app::{
    Phase,
    runtime::storage::{self, Folders, Persistent, Portable},
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<Settings>(app);
    app.add_systems(Update, (apply_theme, apply_text_size).in_set(Phase::Present));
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
    /// How many generations ahead to preview cells that are being placed. 0 turns the preview off.
    pub look_ahead: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "egui::Theme", rename_all = "lowercase")]
enum StoredTheme {
    Dark,
    Light,
}

impl Persistent for Settings {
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

/// Sets egui's zoom factor from the text size setting. Panels also grow, in steps of a quarter, with a very
/// large window, such as a 4K screen that the desktop does not scale.
fn apply_text_size(settings: Res<Settings>, gui: Res<Gui>, window: Single<&Window>) {
    let roominess = (window.size() / Vec2::new(1600.0, 1000.0)).min_element();
    let for_window = (roominess * 4.0).floor().max(4.0) / 4.0;
    gui.set_zoom_factor(for_window * if settings.large_text { 1.25 } else { 1.0 });
}
