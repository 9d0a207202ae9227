//! Below the canvas: the timeline and the status line.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use crate::{
    app::{
        screens::life::{
            analysis::AnalysisCommand,
            document::{DocumentCommand, Editor, Viewpoint, rule_name},
            editing::CanvasPointer,
            simulation::{Clock, LiveCells, TimeCommand},
            view::{Following, ViewCommand},
        },
        ui::{
            glossary,
            widgets::{self, Button, ButtonStyle, bold, icon},
        },
    },
    count,
    wording::{counted, grouped, roughly},
};

#[derive(SystemParam)]
pub struct StatusBar<'w> {
    cells: Res<'w, LiveCells>,
    clock: Res<'w, Clock>,
    editor: Res<'w, Editor>,
    pub following: Res<'w, Following>,
    pointer: Res<'w, CanvasPointer>,
    viewpoint: Res<'w, Viewpoint>,
}

/// Shows the slider that runs from the last edit to the latest generation seen.
pub fn timeline(ui: &mut Ui, bar: &StatusBar, commands: &mut Commands) {
    const MAX_NOTCHES: u128 = 2000;
    let (first, last) = bar.editor.history().span().into_inner();
    let (length, now) =
        (last - first, bar.clock.replay_goal().unwrap_or(bar.cells.generation).clamp(first, last));
    let notches = length.clamp(1, MAX_NOTCHES);
    let mut notch = ((now - first) as f64 / length.max(1) as f64 * notches as f64).round() as u32;
    ui.add_enabled_ui(length > 0, |ui| {
        let slider = widgets::slider(ui, "Timeline", &mut notch, 0..=notches as u32, ui.available_width());
        let tooltip = format!("Drag to any generation from {} to {}", grouped(first), grouped(last));
        if slider.on_hover_text(tooltip).changed() {
            commands
                .write_message(DocumentCommand::GoTo(first + count::share(length, notch.into(), notches)));
        }
    });
}

pub fn figures(bar: &StatusBar) -> [(&'static str, String); 2] {
    let text =
        |value: u128| if value < 10_u128.pow(13) { grouped(value) } else { format!("{:.4e}", value as f64) };
    [("Generation", text(bar.cells.generation)), ("Population", text(bar.cells.population()))]
}

pub fn step_size(bar: &StatusBar) -> String {
    match bar.clock.step_size() {
        size @ 10_000.. if size.is_power_of_two() => format!("Step 2^{}", size.ilog2()),
        size => format!("Step {}", grouped(size)),
    }
}

pub fn line(ui: &mut Ui, bar: &StatusBar, commands: &mut Commands) {
    let view = bar.viewpoint.view;
    let figure = |ui: &mut Ui, name: &str, text: String| {
        // The width depends only on the number of digits, so that the labels after it do not shake.
        let size = vec2(86.0 + 10.0 * text.len().max(5) as f32, ui.available_height());
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(size.x);
            glossary::term(ui, name, RichText::new(name).small().weak());
            ui.label(RichText::new(text).font(bold(15.0)));
        });
    };
    let go_to = Button::icon_only(icon::FLAG_CHECKERED, "Go to generation");
    go_to.show_and_send(ui, commands, DocumentCommand::AskGeneration);
    egui::Sides::new().height(widgets::control_height(ui)).shrink_left().truncate().show(
        ui,
        |ui| {
            for (name, text) in figures(bar) {
                figure(ui, name, text);
            }
            if let Some(cell) = bar.pointer.pointed(&view) {
                let position = format!("x {}   y {}", grouped(cell.x), grouped(cell.y));
                ui.label(RichText::new(position).small().weak());
            }
        },
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let rule = rule_name(bar.cells.rule());
            let rule = if rule.len() > 20 { format!("{rule:.18}…") } else { rule };
            let grid = bar.cells.rule().grid.map(|grid| format!(", {}", grid.kind())).unwrap_or_default();
            let short = format!("Rule: {rule}{grid}");
            let button = Button::new(icon::SLIDERS_HORIZONTAL, &short).look(ButtonStyle::Quiet).show(ui);
            if button.on_hover_text("Change the rule").clicked() {
                commands.write_message(DocumentCommand::AskRule);
            }
            if bar.clock.step_size() > 1 {
                let name = step_size(bar);
                let button = Button::new(icon::FOOTPRINTS, &name).look(ButtonStyle::Quiet);
                button.show_and_send(ui, commands, TimeCommand::AskStepSize);
            }
            let follow = Button::icon_only(icon::CROSSHAIR, "Follow").chosen(bar.following.is_on());
            follow.show_and_send(ui, commands, AnalysisCommand::ToggleFollowing);
            Button::icon_only(icon::CORNERS_OUT, "Fit").show_and_send(ui, commands, ViewCommand::Fit);
            let zoom_in = Button::icon_only(icon::MAGNIFYING_GLASS_PLUS, "Zoom in");
            zoom_in.show_and_send(ui, commands, ViewCommand::ZOOM_IN);
            let zoom_out = Button::icon_only(icon::MAGNIFYING_GLASS_MINUS, "Zoom out");
            zoom_out.show_and_send(ui, commands, ViewCommand::ZOOM_OUT);
            let zoom = if view.scale() >= 0.95 {
                counted(view.scale().round() as u64, "pixel") + " a cell"
            } else {
                format!("{} cells a pixel", roughly(view.scale().recip()))
            };
            ui.add_space(4.0);
            ui.label(RichText::new(zoom).small().weak()).on_hover_text("How far the view is zoomed in");
        },
    );
}
