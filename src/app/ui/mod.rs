//! What every screen's panels are made of.

mod button;
pub mod dialog;
pub mod drawings;
pub mod keys;
pub mod lists;
mod notices;
pub mod palette;
mod stage;
mod style;
pub mod widgets;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

pub use self::{notices::Notices, palette::Palette, stage::Stage};

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), keys::plugin, stage::plugin, notices::plugin));
    app.configure_sets(EguiPrimaryContextPass, (Layer::Panels, Layer::Overlay).chain());
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;

    // egui attaches to one camera for good, so all screens share this one.
    let mut context = EguiContext::default();
    let gui = Gui(context.get_mut().clone());
    style::install(&gui);
    app.insert_resource(gui);
    app.add_systems(Startup, move |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, context.clone(), PrimaryEguiContext));
    });
}

/// The order in which egui is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Panels,
    Overlay,
}

/// The window's egui context.
#[derive(Resource, Deref)]
pub struct Gui(egui::Context);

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

    fn has_popup(&self) -> bool {
        egui::Popup::is_any_open(self)
    }

    fn has_dialog(&self) -> bool {
        self.memory(|memory| memory.top_modal_layer().is_some())
    }
}
