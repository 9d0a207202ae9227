//! Below the canvas: the timeline and the status line.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use super::shown::Shown;
use crate::{
    app::{
        screens::life::{
            analysis::AnalysisCommand, document::DocumentCommand, simulation::TimeCommand, view::ViewCommand,
        },
        ui::widgets::{self, Button, Look, bold, icon},
    },
    count,
    wording::grouped,
};

/// From the last edit to the latest generation seen.
pub fn timeline(ui: &mut Ui, shown: &Shown, commands: &mut Commands) {
    const MAX_NOTCHES: u128 = 2000;
    let (first, last) = shown.editor.history().span().into_inner();
    let (length, now) =
        (last - first, shown.clock.replay_goal().unwrap_or(shown.cells.generation).clamp(first, last));
    let notches = length.clamp(1, MAX_NOTCHES);
    let mut notch = ((now - first) as f64 / length.max(1) as f64 * notches as f64).round() as u32;
    ui.add_enabled_ui(length > 0, |ui| {
        let slider = widgets::slider(ui, "Timeline", &mut notch, 0..=notches as u32, ui.available_width());
        let slider = slider.on_hover_text(format!(
            "Drag to any generation from {} to {}",
            grouped(first),
            grouped(last)
        ));
        if slider.changed() {
            commands
                .write_message(DocumentCommand::GoTo(first + count::share(length, notch.into(), notches)));
        }
    });
}

pub fn figures(shown: &Shown) -> [(&'static str, String); 2] {
    let text =
        |value: u128| if value < 10_u128.pow(13) { grouped(value) } else { format!("{:.4e}", value as f64) };
    [("Generation", text(shown.cells.generation)), ("Population", text(shown.cells.population()))]
}

pub fn step_size(shown: &Shown) -> String {
    match shown.clock.step_size() {
        size @ 10_000.. if size.is_power_of_two() => format!("Step 2^{}", size.ilog2()),
        size => format!("Step {}", grouped(size)),
    }
}

pub fn line(ui: &mut Ui, shown: &Shown, commands: &mut Commands) {
    let view = shown.viewpoint.view;
    let figure = |ui: &mut Ui, name: &str, text: String| {
        // A width that changes only with the number of digits keeps what follows from shaking.
        let size = vec2(86.0 + 10.0 * text.len().max(5) as f32, ui.available_height());
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(size.x);
            ui.label(RichText::new(name).small().weak());
            ui.label(RichText::new(text).font(bold(15.0)));
        });
    };
    Button::icon_only(icon::FLAG_CHECKERED, "Go to generation").sends(
        ui,
        commands,
        DocumentCommand::AskGeneration,
    );
    egui::Sides::new().height(widgets::control_height(ui)).shrink_left().truncate().show(
        ui,
        |ui| {
            for (name, text) in figures(shown) {
                figure(ui, name, text);
            }
            if let Some(cell) = shown.pointer.pointed(&view) {
                ui.label(
                    RichText::new(format!("x {}   y {}", grouped(cell.x), grouped(cell.y))).small().weak(),
                );
            }
        },
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let rule = shown.cells.rule().to_string();
            let short = if rule.len() > 18 { format!("{rule:.16}…") } else { rule };
            let button = Button::new(icon::SLIDERS_HORIZONTAL, &short).look(Look::Quiet).show(ui);
            if button.on_hover_text("Change the rule").clicked() {
                commands.write_message(DocumentCommand::AskRule);
            }
            if shown.clock.step_size() > 1 {
                Button::new(icon::FOOTPRINTS, &step_size(shown)).look(Look::Quiet).sends(
                    ui,
                    commands,
                    TimeCommand::AskStepSize,
                );
            }
            Button::icon_only(icon::CROSSHAIR, "Follow").chosen(shown.following.is_on()).sends(
                ui,
                commands,
                AnalysisCommand::ToggleFollowing,
            );
            Button::icon_only(icon::CORNERS_OUT, "Fit").sends(ui, commands, ViewCommand::Fit);
            Button::icon_only(icon::MAGNIFYING_GLASS_PLUS, "Zoom in").sends(
                ui,
                commands,
                ViewCommand::ZOOM_IN,
            );
            Button::icon_only(icon::MAGNIFYING_GLASS_MINUS, "Zoom out").sends(
                ui,
                commands,
                ViewCommand::ZOOM_OUT,
            );
            let zoom = if view.scale() >= 0.95 {
                format!("Zoom {:.0}:1", view.scale())
            } else {
                format!("Zoom 1:{}", grouped(view.scale().recip().round() as u64))
            };
            ui.add_space(4.0);
            ui.label(RichText::new(zoom).small().weak()).on_hover_text("Pixels to cells");
        },
    );
}
