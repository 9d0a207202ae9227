//! How the screen is shared out round the canvas.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Panel},
};

use super::{
    compact, edit_bar, inspector,
    lessons_offer::LessonsOffer,
    library, overlay,
    shown::Shown,
    side_panels::{Section, SidePanels},
    states, status, tabs, toolbar,
};
use crate::app::{
    Screen,
    screens::life::hunt::HuntCommand,
    ui::{
        Device, Gui, Layer, Palette, Settings, Stage,
        widgets::{panel_frame, side_panel},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_panels.in_set(Layer::Panels).run_if(in_state(Screen::Life)));
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn show_panels(
    gui: Res<Gui>,
    shown: Shown,
    mut panels: ResMut<SidePanels>,
    mut stage: ResMut<Stage>,
    mut settings: ResMut<Settings>,
    mut browsing: Local<library::Browsing>,
    mut offer: LessonsOffer,
    mut commands: Commands,
) {
    let ui = &mut gui.root();
    panels.has_room_for_both = ui.available_width() >= 1000.0;
    panels.library &= panels.has_room_for_both || !panels.inspector;
    let device = Device::of(ui);
    // Nothing keeps the cores busy out of sight.
    if shown.hunt.is_running() && !(panels.library && panels.section == Section::Hunt) {
        commands.write_message(HuntCommand::Stop);
    }
    if panels.library && device.is_small() {
        // The stage stays as it was, for a pattern that is opened to be fitted to.
        if !stage.is_set() {
            *stage = Stage::new(&gui, ui.max_rect(), Screen::Life);
        }
        return fill_window(ui, |ui| {
            library::show(ui, &mut browsing, &mut panels, &shown, &settings, &mut commands)
        });
    }
    if device.is_small() || (device.is_touched && device.size.x < toolbar::min_width(ui) + 20.0) {
        let frame = compact::frame(ui);
        Panel::top("top").frame(frame).show(ui, |ui| compact::top(ui, &shown, &panels, &mut commands));
        Panel::bottom("bottom")
            .frame(frame)
            .show(ui, |ui| compact::bottom(ui, &shown, &panels, &mut commands));
        if panels.more {
            side_panel(ui, Panel::right("more"), 300.0, panel_frame(ui, 14, 8)).show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| compact::sheet(ui, &shown, &mut commands));
            });
        }
    } else {
        Panel::top("toolbar")
            .frame(panel_frame(ui, 10, 9))
            .show(ui, |ui| toolbar::show(ui, &shown, &panels, &mut commands));
        Panel::bottom("status").frame(panel_frame(ui, 10, 2)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(4.0);
            status::timeline(ui, &shown, &mut commands);
            ui.horizontal(|ui| status::line(ui, &shown, &mut commands));
        });
    }
    // On a phone, a sheet leaves too little of the canvas for anything else.
    let is_crowded = device.is_small() && (panels.more || panels.inspector);
    if !is_crowded {
        tabs::show(ui, &shown, &mut commands);
        states::show(ui, &shown, &mut commands);
        if !(device.is_small() && shown.in_hand.outline().is_some()) {
            offer.show(ui, &mut commands);
        }
    }
    if panels.library {
        side_panel(ui, Panel::left("library"), 280.0, panel_frame(ui, 8, 8))
            .show(ui, |ui| library::show(ui, &mut browsing, &mut panels, &shown, &settings, &mut commands));
    }
    if panels.inspector {
        side_panel(ui, Panel::right("inspector"), 256.0, panel_frame(ui, 14, 12)).show(ui, |ui| {
            let mut edited = *settings;
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| inspector::show(ui, &shown, &mut edited, &mut commands));
            settings.set_if_neq(edited);
        });
    }

    let canvas = ui.available_rect_before_wrap();
    stage.set_if_neq(Stage::new(&gui, canvas, Screen::Life));
    overlay::grid_edge(ui, canvas, &shown);
    overlay::ghost(ui, canvas, &shown);
    overlay::find(ui, canvas, &shown);
    overlay::selection(ui, canvas, &shown);
    overlay::cursor(ui, &shown);
    overlay::why(ui, canvas, &shown);
    if !is_crowded && !edit_bar::show(ui, canvas, &shown, settings.look_ahead, &mut commands) {
        overlay::advise(ui, canvas, &shown);
    }
}

/// A panel over the whole window. It is on a layer of its own, so that the canvas under it does not get the pointer.
fn fill_window(ui: &egui::Ui, contents: impl FnOnce(&mut egui::Ui)) {
    let window = ui.max_rect();
    egui::Area::new("whole window".into()).fixed_pos(window.min).fade_in(false).constrain(false).show(
        ui.ctx(),
        |ui| {
            ui.allocate_rect(window, egui::Sense::hover());
            ui.painter().rect_filled(window, 0, Palette::of(ui).panel);
            contents(
                &mut ui.new_child(egui::UiBuilder::new().max_rect(window.shrink2(egui::vec2(8.0, 4.0)))),
            );
        },
    );
}
