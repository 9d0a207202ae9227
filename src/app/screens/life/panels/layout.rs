//! Lays out the panels round the canvas, and records the space that is left as the [`Stage`].

use bevy::prelude::*;
use bevy_egui::egui::{self, Panel};

use super::{
    advice, compact, edit_bar, inspector, lessons_offer, library, overlay, side_panels::SidePanels, states,
    status, tabs, toolbar,
};
use crate::app::{
    Screen,
    ui::{
        Device, Gui, Palette, Settings, Stage, add_panels,
        widgets::{panel_frame, side_panel},
    },
};

pub fn plugin(app: &mut App) {
    add_panels(app, Screen::Life, show_panels);
}

/// The resources that this system changes are passed on to the panels as arguments. A panel's own parameter
/// must not ask for them too, since Bevy panics if one system has both `Res` and `ResMut` of a resource.
#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn show_panels(
    gui: Res<Gui>,
    mut panels: ResMut<SidePanels>,
    mut stage: ResMut<Stage>,
    mut settings: ResMut<Settings>,
    toolbar: toolbar::Toolbar,
    status: status::StatusBar,
    tabs: tabs::TabBar,
    states: states::StateBar,
    mut offer: lessons_offer::LessonsOffer,
    mut library: library::Library,
    inspector: inspector::Inspector,
    overlay: overlay::Overlay,
    edit_bar: edit_bar::EditBar,
    advice: advice::Advice,
    mut commands: Commands,
) {
    let (ui, commands) = (&mut gui.root(), &mut commands);
    if tabs.script.is_running() {
        ui.disable();
    }
    panels.fit_to_width(ui.available_width());
    let (device, scrolling) = (Device::of(ui), || egui::ScrollArea::vertical().auto_shrink(false));
    if panels.library && device.is_small() {
        // The library covers the canvas. Keep the old stage, so that a pattern opened from it can be fitted.
        if !stage.is_laid_out() {
            *stage = Stage::new(&gui, ui.max_rect(), Screen::Life);
        }
        return fill_window(ui, |ui| library::show(ui, &mut library, &mut panels, &settings, commands));
    }
    if device.is_small() || (device.is_touched && device.size.x < toolbar::min_width(ui) + 20.0) {
        let frame = compact::frame(ui);
        Panel::top("top").frame(frame).show(ui, |ui| compact::top(ui, &toolbar, &status, &panels, commands));
        Panel::bottom("bottom")
            .frame(frame)
            .show(ui, |ui| compact::bottom(ui, &toolbar, &status, &panels, commands));
        if panels.more {
            side_panel(ui, Panel::right("more"), 300.0, panel_frame(ui, 14, 8)).show(ui, |ui| {
                scrolling().show(ui, |ui| compact::sheet(ui, &toolbar, &status, commands));
            });
        }
    } else {
        Panel::top("toolbar")
            .frame(panel_frame(ui, 10, 9))
            .show(ui, |ui| toolbar::show(ui, &toolbar, &panels, commands));
        Panel::bottom("status").frame(panel_frame(ui, 10, 2)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(4.0);
            status::timeline(ui, &status, commands);
            ui.horizontal(|ui| status::line(ui, &status, commands));
        });
    }
    // On a phone, a sheet leaves too little of the canvas for anything else.
    let is_crowded = device.is_small() && (panels.more || panels.inspector);
    if !is_crowded {
        tabs::show(ui, &tabs, commands);
        states::show(ui, &states, commands);
        if !(device.is_small() && edit_bar.in_hand.outline().is_some()) {
            offer.show(ui, commands);
        }
    }
    if panels.library {
        side_panel(ui, Panel::left("library"), 280.0, panel_frame(ui, 8, 8))
            .show(ui, |ui| library::show(ui, &mut library, &mut panels, &settings, commands));
    }
    if panels.inspector {
        side_panel(ui, Panel::right("inspector"), 256.0, panel_frame(ui, 14, 12)).show(ui, |ui| {
            let mut edited = *settings;
            scrolling().show(ui, |ui| inspector::show(ui, &inspector, &mut edited, commands));
            settings.set_if_neq(edited);
        });
    }

    let canvas = ui.available_rect_before_wrap();
    stage.set_if_neq(Stage::new(&gui, canvas, Screen::Life));
    overlay::show(ui, canvas, &overlay);
    if !is_crowded && ui.is_enabled() && !edit_bar::show(ui, canvas, &edit_bar, settings.look_ahead, commands)
    {
        advice::show(ui, canvas, &advice);
    }
}

/// Shows a panel over the whole window. It has a layer of its own, so that the canvas under it does not get
/// the pointer.
fn fill_window(ui: &egui::Ui, contents: impl FnOnce(&mut egui::Ui)) {
    let window = ui.max_rect();
    let area = egui::Area::new("whole window".into()).fixed_pos(window.min).fade_in(false).constrain(false);
    area.show(ui.ctx(), |ui| {
        ui.allocate_rect(window, egui::Sense::hover());
        ui.painter().rect_filled(window, 0, Palette::of(ui).panel);
        contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(window.shrink2(egui::vec2(8.0, 4.0)))));
    });
}
