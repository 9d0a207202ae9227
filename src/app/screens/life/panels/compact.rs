//! The toolbar and the status line on a small screen: files and edits above the canvas, tools and time below
//! it, and the rest on a sheet.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align, FontId, Layout, Ui, vec2};

use super::{
    side_panels::{PanelCommand, SidePanels},
    status::{self, StatusBar},
    toolbar::{self, Toolbar},
};
use crate::app::{
    screens::life::{
        analysis::AnalysisCommand, document::DocumentCommand, simulation::TimeCommand, view::ViewCommand,
    },
    ui::{
        Palette, glossary,
        widgets::{self, Button, icon},
    },
};

/// The buttons in the row above the canvas, and in the row of tools below it.
const BUTTONS_PER_ROW: f32 = 8.0;
/// The minimum width that the generation and the population need, to join the row above the canvas.
const MIN_FIGURES_WIDTH: f32 = 140.0;

/// Returns the frame of either bar. Its margins shrink before a row of buttons has to wrap.
pub fn frame(ui: &Ui) -> egui::Frame {
    let spare = ui.available_width() - BUTTONS_PER_ROW * widgets::control_height(ui);
    widgets::panel_frame(ui, (spare / 2.0).clamp(0.0, 8.0) as i8, 4)
}

/// Whether the figures fit above the canvas, and Fit and More beside the tools, which saves a row.
fn is_wide(ui: &Ui) -> bool {
    ui.max_rect().width() >= BUTTONS_PER_ROW * widgets::control_height(ui) + MIN_FIGURES_WIDTH
}

/// Sets the spacing that spreads the buttons evenly over their row, leaving `reserved` width free.
fn spread(ui: &mut Ui, reserved: f32) {
    let spare = ui.available_width() - reserved - BUTTONS_PER_ROW * widgets::control_height(ui);
    ui.spacing_mut().item_spacing.x = (spare / BUTTONS_PER_ROW).floor().clamp(0.0, 12.0);
}

pub fn top(ui: &mut Ui, bar: &Toolbar, status: &StatusBar, panels: &SidePanels, commands: &mut Commands) {
    let is_wide = is_wide(ui);
    spread(ui, if is_wide { 220.0 } else { 0.0 });
    ui.horizontal_wrapped(|ui| {
        toolbar::files(ui, bar, panels, commands);
        toolbar::edits(ui, bar, commands);
        toolbar::inspector(ui, panels, commands);
        if is_wide {
            ui.add_space(6.0);
            figures(ui, status, ui.available_size_before_wrap().x);
        }
    });
}

pub fn bottom(ui: &mut Ui, bar: &Toolbar, status: &StatusBar, panels: &SidePanels, commands: &mut Commands) {
    const MORE_WIDTH: f32 = 80.0;
    let (is_wide, height) = (is_wide(ui), widgets::control_height(ui));
    let fit_and_more = |ui: &mut Ui, commands: &mut Commands| {
        let size = vec2(ui.available_size_before_wrap().x, height);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(4.0);
            let symbol = if panels.more { icon::CARET_DOWN } else { icon::CARET_UP };
            let more = Button::new(symbol, "More").width(MORE_WIDTH);
            more.show_and_send(ui, commands, PanelCommand::ToggleMore);
            Button::icon_only(icon::CORNERS_OUT, "Fit").show_and_send(ui, commands, ViewCommand::Fit);
        });
    };
    let reserved = MORE_WIDTH + height + 12.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    if !is_wide {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(6.0);
            figures(ui, status, ui.available_width() - reserved);
            fit_and_more(ui, commands);
        });
    }
    spread(ui, if is_wide { reserved } else { 0.0 });
    ui.horizontal_wrapped(|ui| {
        toolbar::play(ui, bar, commands);
        Button::icon_only(icon::CARET_RIGHT, "Step").show_and_send(ui, commands, TimeCommand::Step);
        toolbar::tools(ui, bar, commands);
        if is_wide {
            fit_and_more(ui, commands);
        }
    });
}

/// Shows the generation and the population side by side, within `width`.
fn figures(ui: &mut Ui, status: &StatusBar, width: f32) {
    let (palette, gap) = (Palette::of(ui), ui.spacing().item_spacing.x);
    let size = vec2((width / 2.0 - gap).floor().clamp(1.0, 120.0), 36.0);
    for (name, value) in status::figures(status) {
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
            ui.set_min_width(size.x);
            ui.spacing_mut().item_spacing.y = 0.0;
            let font = FontId::proportional(13.5);
            glossary::term(ui, name, widgets::fitted_line(ui, name, font, palette.faint_text, size.x - 4.0));
            ui.label(widgets::fitted_line(ui, &value, widgets::bold(15.0), palette.text, size.x - 4.0));
        });
    }
}

/// Shows the controls that the More button reveals.
pub fn sheet(ui: &mut Ui, bar: &Toolbar, status: &StatusBar, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let row = ui.available_width() - 130.0;
    ui.horizontal(|ui| {
        ui.label(widgets::detail("Speed"));
        toolbar::speed_slider(ui, bar.clock.speed(), row, commands);
    });
    ui.horizontal(|ui| {
        ui.label(widgets::detail("Time"));
        status::timeline(ui, status, commands);
    });
    let (half, step_size) = (widgets::equal_width(ui, 2).floor(), status::step_size(status));
    let button = |symbol, name| Button::new(symbol, name).width(half);
    ui.horizontal_wrapped(|ui| {
        button(icon::SKIP_BACK, "Reset").show_and_send(ui, commands, DocumentCommand::Reset);
        let back = button(icon::CARET_LEFT, "Step back").enabled(toolbar::can_step_back(bar));
        back.show_and_send(ui, commands, DocumentCommand::StepBack);
        button(icon::FLAG_CHECKERED, "Go to…").show_and_send(ui, commands, DocumentCommand::AskGeneration);
        let follow = button(icon::CROSSHAIR, "Follow").chosen(status.following.is_on());
        follow.show_and_send(ui, commands, AnalysisCommand::ToggleFollowing);
        button(icon::MAGNIFYING_GLASS_MINUS, "Zoom out").show_and_send(ui, commands, ViewCommand::ZOOM_OUT);
        button(icon::MAGNIFYING_GLASS_PLUS, "Zoom in").show_and_send(ui, commands, ViewCommand::ZOOM_IN);
        button(icon::FOOTPRINTS, &step_size).show_and_send(ui, commands, TimeCommand::AskStepSize);
    });
}
