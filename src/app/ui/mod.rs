//! The parts that every screen's panels are built from, on top of egui.
//!
//! A screen draws itself with a system given to [`add_panels`]. That system lays out panels in [`Gui::root`],
//! and records the rectangle that they leave free as the [`Stage`]. Bevy draws the board or the cells
//! there.
//!
//! ```text
//! ┌───────────────────────────────┐
//! │ panel (egui)                  │
//! ├────────┬──────────────────────┤
//! │ panel  │ stage (Bevy)         │   Dialogs and notices float over both,
//! │ (egui) │                      │   in UiLayer::Overlay.
//! └────────┴──────────────────────┘
//! ```
//!
//! [`Device`] says which layout suits the window, [`Palette`] has the colours, and [`widgets`], [`lists`]
//! and [`dialog`] have the controls. [`keys`] and [`keymap`] describe shortcuts. They are here, below
//! `input`, because a button's tooltip names its key.
//!
//! There are two units of length. Bevy uses *logical pixels*, and egui uses *points*. A point is
//! `zoom_factor` logical pixels, which is more than 1 with large text or in a very large window.
//!
//! Widgets cannot reach Bevy's resources. What they need, such as the [`Device`], is kept in egui's memory
//! under `Id::NULL`, where each type has one slot.

mod button;
mod cell_layout;
mod device;
pub mod dialog;
mod double_tap;
pub mod drawings;
mod fallback_fonts;
mod focus;
pub mod glossary;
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
    cell_layout::CellLayout,
    device::{Device, MIN_TOUCH_SIZE},
    gui::{Gui, UiLayer, add_panels},
    keymap::{Keymap, key_for},
    palette::Palette,
    settings::Settings,
    stage::{Stage, TextPlacement},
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
    app.configure_sets(EguiPrimaryContextPass, (UiLayer::Panels, UiLayer::Overlay).chain());
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;

    // An egui context stays attached to one camera, so all screens share this one.
    let mut context = EguiContext::default();
    let gui = Gui(context.get_mut().clone());
    style::install(&gui);
    app.insert_resource(gui);
    app.add_systems(Startup, move |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, context.clone(), PrimaryEguiContext));
    });
}
