//! The egui context as a Bevy resource, and the order of the systems that draw with it.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::app::Screen;

/// The system sets that draw with egui, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiLayer {
    /// A screen's own panels. What they leave free becomes the stage.
    Panels,
    /// Dialogs, notices and anything else that floats over the panels.
    Overlay,
}

/// Adds the system that draws the panels of `screen`, to run while that screen is showing.
pub fn add_panels<M>(app: &mut App, screen: Screen, show: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiLayer::Panels).run_if(in_state(screen)));
}

/// The window's egui context.
#[derive(Resource, Deref)]
pub struct Gui(pub(super) egui::Context);

impl Gui {
    /// Returns a `Ui` that covers the whole window, for a screen to put its panels in.
    pub fn root(&self) -> egui::Ui {
        let whole =
            egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.viewport_rect());
        egui::Ui::new(self.0.clone(), "root".into(), whole)
    }

    /// Returns whether a menu or list is open, or a widget has keyboard focus.
    pub fn has_popup_or_focus(&self) -> bool {
        self.has_popup() || self.egui_wants_keyboard_input()
    }

    pub fn has_popup(&self) -> bool {
        egui::Popup::is_any_open(self)
    }

    pub fn has_dialog(&self) -> bool {
        self.memory(|memory| memory.top_modal_layer().is_some())
    }
}
