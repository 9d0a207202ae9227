//! Responsive layout: the window's size and whether the player uses touch, from which panels choose their
//! form.

use bevy::{input::touch::TouchPhase, prelude::*};
use bevy_egui::egui;

use super::gui::Gui;
use crate::{app::Phase, platform::page};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, measure.in_set(Phase::Present));
}

/// The smallest size that a finger can reliably hit, in the window's logical pixels.
pub const MIN_TOUCH_SIZE: f32 = 44.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Device {
    /// The window's size, in egui's points.
    pub size: egui::Vec2,
    /// Whether the player uses a touch screen. Once set it stays set, or the layout would shift at each
    /// change between mouse and finger.
    pub is_touched: bool,
    /// [`MIN_TOUCH_SIZE`] in egui's points. It is divided by the zoom factor, since large text does not
    /// enlarge a finger.
    finger: f32,
}

impl Device {
    pub fn of(gui: &egui::Context) -> Self {
        gui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    /// Returns whether the window is shaped like a phone in portrait.
    pub fn is_narrow(self) -> bool {
        self.size.x < 600.0 && !self.is_short()
    }

    /// Returns whether the window is shaped like a phone in landscape. A phone in portrait does not count
    /// as short when its on-screen keyboard takes most of the height.
    pub fn is_short(self) -> bool {
        self.size.y < 440.0 && self.size.x >= 440.0
    }

    /// Returns whether the window is as small as a phone, in either orientation.
    pub fn is_small(self) -> bool {
        self.is_narrow() || self.is_short()
    }

    /// Returns whether side panels become bottom sheets, because at the side they would leave too little
    /// width.
    pub fn has_sheets(self) -> bool {
        self.is_narrow() || (self.size.x < 900.0 && self.size.x < self.size.y)
    }

    /// Returns the size for a control: `usual`, enlarged on a touch screen to what a finger can hit.
    pub fn target(self, usual: f32) -> f32 {
        if self.is_touched { usual.max(self.finger) } else { usual }
    }

    /// Rewords instructions for this device: on a touch screen, "click" becomes "tap".
    pub fn adapt(self, words: &str) -> String {
        if self.is_touched { words.replace("Click", "Tap").replace("click", "tap") } else { words.to_owned() }
    }
}

fn measure(gui: Res<Gui>, window: Single<&Window>, mut touches: MessageReader<TouchInput>) {
    let before = Device::of(&gui);
    let is_first = before == Device::default();
    // Switch to the touch layout only when the finger lifts, so that controls do not move under it.
    let is_lifted = touches.read().filter(|touch| touch.phase == TouchPhase::Ended).count() > 0;
    let device = Device {
        size: egui::Vec2::from(window.size().to_array()) / gui.zoom_factor(),
        is_touched: before.is_touched || is_lifted || (is_first && page::has_touch_screen()),
        finger: MIN_TOUCH_SIZE / gui.zoom_factor(),
    };
    if device.is_touched && device != before {
        gui.all_styles_mut(|style| style.spacing.interact_size.y = device.finger);
    }
    gui.data_mut(|data| data.insert_temp(egui::Id::NULL, device));
}
