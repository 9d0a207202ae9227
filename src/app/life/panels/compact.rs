//! The toolbar and the status line on a small screen: files and edits above the canvas, tools and time below
//! it, and the rest on a sheet.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, RichText, Ui};

use super::{
    shown::Shown,
    side_panels::{PanelCommand, SidePanels},
    status, toolbar,
};
use crate::app::{
    life::{
        analysis::AnalysisCommand, document::DocumentCommand, simulation::TimeCommand, view::ViewCommand,
    },
    ui::widgets::{self, Button, icon},
};

/// From this width the two rows below the canvas fit in one.
const ONE_ROW: f32 = 700.0;

/// Spreads `count` buttons evenly over a narrow row.
fn spread(ui: &mut Ui, count: f32) {
    let spare = ui.available_width() - count * widgets::control_height(ui);
    ui.spacing_mut().item_spacing.x = (spare / (count - 1.0)).floor().clamp(0.0, 12.0);
}

pub fn top(ui: &mut Ui, shown: &Shown, panels: &SidePanels, commands: &mut Commands) {
    spread(ui, 8.0);
    ui.horizontal_wrapped(|ui| {
        toolbar::files(ui, shown, panels, commands);
        toolbar::edits(ui, shown, commands);
        toolbar::inspector(ui, panels, commands);
    });
}

pub fn bottom(ui: &mut Ui, shown: &Shown, panels: &SidePanels, commands: &mut Commands) {
    let tools = |ui: &mut Ui, commands: &mut Commands| {
        toolbar::play(ui, shown, commands);
        Button::icon_only(icon::CARET_RIGHT, "Step").sends(ui, commands, TimeCommand::Step);
        toolbar::tools(ui, shown, commands);
    };
    let figures = |ui: &mut Ui, commands: &mut Commands| {
        egui::Sides::new().height(widgets::control_height(ui)).shrink_left().truncate().show(
            ui,
            |ui| {
                for (name, value) in status::figures(shown) {
                    ui.allocate_ui(egui::vec2(100.0, 36.0), |ui| {
                        ui.vertical(|ui| {
                            ui.set_min_width(100.0);
                            ui.spacing_mut().item_spacing.y = 0.0;
                            ui.label(RichText::new(name).small().weak());
                            ui.label(RichText::new(value).font(widgets::bold(15.0)));
                        });
                    });
                }
            },
            |ui| {
                let symbol = if panels.more { icon::CARET_DOWN } else { icon::CARET_UP };
                Button::new(symbol, "More").sends(ui, commands, PanelCommand::ToggleMore);
                Button::icon_only(icon::CORNERS_OUT, "Fit").sends(ui, commands, ViewCommand::Fit);
            },
        );
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    spread(ui, 8.0);
    if ui.available_width() >= ONE_ROW {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(|ui| {
            tools(ui, commands);
            ui.add_space(10.0);
            figures(ui, commands);
        });
    } else {
        figures(ui, commands);
        ui.horizontal_wrapped(|ui| tools(ui, commands));
    }
}

pub fn sheet(ui: &mut Ui, shown: &Shown, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let row = ui.available_width() - 130.0;
    ui.horizontal(|ui| {
        ui.label(widgets::detail("Speed"));
        toolbar::speed_slider(ui, shown.clock.speed(), row, commands);
    });
    ui.horizontal(|ui| {
        ui.label(widgets::detail("Time"));
        status::timeline(ui, shown, commands);
    });
    let half = widgets::share_of_row(ui, 2).floor();
    let button = |symbol, name| Button::new(symbol, name).width(half);
    ui.horizontal_wrapped(|ui| {
        button(icon::SKIP_BACK, "Reset").sends(ui, commands, DocumentCommand::Reset);
        let back = button(icon::CARET_LEFT, "Step back").enabled(toolbar::can_step_back(shown));
        back.sends(ui, commands, DocumentCommand::StepBack);
        button(icon::FLAG_CHECKERED, "Go to…").sends(ui, commands, DocumentCommand::AskGeneration);
        let follow = button(icon::CROSSHAIR, "Follow").chosen(shown.following.is_on());
        follow.sends(ui, commands, AnalysisCommand::ToggleFollowing);
        button(icon::MAGNIFYING_GLASS_MINUS, "Zoom out").sends(ui, commands, ViewCommand::ZOOM_OUT);
        button(icon::MAGNIFYING_GLASS_PLUS, "Zoom in").sends(ui, commands, ViewCommand::ZOOM_IN);
        Button::new(icon::FOOTPRINTS, &status::step_size(shown)).width(half).sends(
            ui,
            commands,
            TimeCommand::AskStepSize,
        );
    });
}
