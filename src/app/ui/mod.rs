//! What every screen's panels are made of.

mod button;
mod cards;
pub mod commands;
mod device;
pub mod dialog;
mod double_tap;
pub mod drawings;
mod fallback_fonts;
mod focus;
mod gestures;
mod gui;
mod icons;
mod keyboard;
mod keymap;
pub mod keys;
pub mod lists;
mod notices;
pub mod number_dialog;
pub mod palette;
pub mod screen_reader;
pub mod shortcuts;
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
    gestures::{Contact, Gesture},
    gui::{Gui, Layer},
    keyboard::{KeyPress, KeysOnHold, ReadKeyboard},
    keymap::{Keymap, key_for},
    notices::Notices,
    palette::Palette,
    stage::Stage,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        keyboard::plugin,
        keymap::plugin,
        gestures::plugin,
        double_tap::plugin,
        device::plugin,
        screen_reader::plugin,
        fallback_fonts::plugin,
        dialog::plugin,
        stage::plugin,
        notices::plugin,
        cards::plugin,
        workarounds::plugin,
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
