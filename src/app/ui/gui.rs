//! The egui context, and the order in which it is drawn.

use bevy::prelude::*;
use bevy_egui::egui;

/// The order in which egui is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Panels,
    Overlay,
}

/// The window's egui context.
#[derive(Resource, Deref)]
pub struct Gui(pub(super) egui::Context);

impl Gui {
    /// The whole window, for a screen to put its panels in.
    pub fn root(&self) -> egui::Ui {
        let whole =
            egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.viewport_rect());
        egui::Ui::new(self.0.clone(), "root".into(), whole)
    }

    /// Whether a list is dropped down or a control has the keyboard.
    pub fn holds_something(&self) -> bool {
        self.has_popup() || self.egui_wants_keyboard_input()
    }

    pub fn has_popup(&self) -> bool {
        egui::Popup::is_any_open(self)
    }

    pub fn has_dialog(&self) -> bool {
        self.memory(|memory| memory.top_modal_layer().is_some())
    }
}
