//! What every screen's panels are made of.

mod button;
mod device;
pub mod dialog;
mod double_tap;
pub mod drawings;
mod fallback_fonts;
mod focus;
mod gui;
mod icons;
pub mod keymap;
pub mod keys;
pub mod lists;
pub mod number_dialog;
pub mod palette;
pub mod screen_reader;
mod settings;
mod stage;
mod style;
pub mod why;
pub mod widgets;
pub mod workarounds;

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext};

#[cfg(test)]
pub use self::double_tap::Taps;
pub use self::{
    device::{Device, FINGER},
    gui::{Gui, Layer},
    keymap::{Keymap, key_for},
    palette::Palette,
    settings::Settings,
    stage::{Stage, Words},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        keymap::plugin,
        double_tap::plugin,
        device::plugin,
        screen_reader::plugin,
        fallback_fonts::plugin,
        dialog::plugin,
        stage::plugin,
        workarounds::plugin,
        settings::plugin,
    ));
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
