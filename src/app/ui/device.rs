//! The size of the screen and whether it is touched, which the layout goes by.

use bevy::{input::touch::TouchPhase, prelude::*};
use bevy_egui::egui;

use super::gui::Gui;
use crate::{app::Phase, platform::page};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, measure.in_set(Phase::Present));
}

/// The least that a finger can be sure to hit, in the window's logical pixels.
pub const FINGER: f32 = 44.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Device {
    /// In egui's points.
    pub size: egui::Vec2,
    /// Once it has been, it stays so, or the layout would shift at each change of hand.
    pub is_touched: bool,
    /// [`FINGER`] in egui's points. Large text does not make a finger larger.
    finger: f32,
}

impl Device {
    pub fn of(gui: &egui::Context) -> Self {
        gui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    /// As a phone is, upright.
    pub fn is_narrow(self) -> bool {
        self.size.x < 600.0 && !self.is_short()
    }

    /// As a phone is, on its side. An upright one stays narrow when its keyboard takes most of the height.
    pub fn is_short(self) -> bool {
        self.size.y < 440.0 && self.size.x >= 440.0
    }

    /// Whether it is as small as a phone, either way up.
    pub fn is_small(self) -> bool {
        self.is_narrow() || self.is_short()
    }

    /// Whether panels come up from the foot, because at the side they would leave too little.
    pub fn has_sheets(self) -> bool {
        self.is_narrow() || (self.size.x < 900.0 && self.size.x < self.size.y)
    }

    /// `usual`, or else what a finger needs.
    pub fn target(self, usual: f32) -> f32 {
        if self.is_touched { usual.max(self.finger) } else { usual }
    }

    /// Words that were written for a mouse, as they apply here.
    pub fn adapt(self, words: &str) -> String {
        if self.is_touched { words.replace("Click", "Tap").replace("click", "tap") } else { words.to_owned() }
    }
}

fn measure(gui: Res<Gui>, window: Single<&Window>, mut touches: MessageReader<TouchInput>) {
    let before = Device::of(&gui);
    let is_first = before == Device::default();
    // Controls must not move under a finger that is still down.
    let is_lifted = touches.read().filter(|touch| touch.phase == TouchPhase::Ended).count() > 0;
    let device = Device {
        size: egui::Vec2::from(window.size().to_array()) / gui.zoom_factor(),
        is_touched: before.is_touched || is_lifted || (is_first && page::has_touch_screen()),
        finger: FINGER / gui.zoom_factor(),
    };
    if device.is_touched && device != before {
        gui.all_styles_mut(|style| style.spacing.interact_size.y = device.finger);
    }
    gui.data_mut(|data| data.insert_temp(egui::Id::NULL, device));
}
