//! What can be done with the selection, or with the cells in hand, at the foot of the canvas.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::shown::Shown;
use crate::{
    app::{
        life::{
            analysis::AnalysisCommand,
            editing::{ClipboardCommand, EditCommand},
        },
        ui::{
            Device,
            widgets::{self, Button, icon},
        },
    },
    wording::grouped,
};

/// Tells whether there was anything to show.
pub fn show(ui: &Ui, canvas: egui::Rect, shown: &Shown, commands: &mut Commands) -> bool {
    let (is_floating, selected) = (shown.in_hand.is_floating(), shown.in_hand.selected_area());
    if !is_floating && selected.is_none() {
        return false;
    }
    let area = egui::Area::new(egui::Id::new(("edit bar", is_floating))).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(canvas.center_bottom() - vec2(0.0, 14.0)).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(5).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = widgets::control_height(ui);
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.set_max_width((canvas.width() - 24.0).max(100.0));
            ui.horizontal_wrapped(|ui| {
                let size = selected.map(|area| format!("{} × {}", grouped(area.width), grouped(area.height)));
                ui.add_space(8.0);
                let advice = if Device::of(ui).is_touched { "Drag or tap" } else { "Click or press Enter" };
                ui.label(widgets::detail(size.as_deref().unwrap_or(advice)));
                ui.add_space(8.0);
                Button::icon_only(icon::ARROW_CLOCKWISE, "Turn").sends(ui, commands, EditCommand::TURN);
                Button::icon_only(icon::FLIP_HORIZONTAL, "Flip left to right").sends(
                    ui,
                    commands,
                    EditCommand::FLIP_ACROSS,
                );
                Button::icon_only(icon::FLIP_VERTICAL, "Flip top to bottom").sends(
                    ui,
                    commands,
                    EditCommand::FLIP_DOWN,
                );
                ui.add_space(8.0);
                if is_floating {
                    Button::icon_only(icon::FILE_PLUS, "Open by itself").sends(
                        ui,
                        commands,
                        EditCommand::OpenFloating,
                    );
                } else {
                    Button::icon_only(icon::SCISSORS, "Cut").sends(ui, commands, ClipboardCommand::Cut);
                    Button::icon_only(icon::COPY, "Copy").sends(ui, commands, ClipboardCommand::Copy);
                    Button::icon_only(icon::BACKSPACE, "Delete").sends(ui, commands, EditCommand::Delete);
                    Button::icon_only(icon::DICE_THREE, "Random fill").sends(
                        ui,
                        commands,
                        EditCommand::AskFill,
                    );
                    Button::icon_only(icon::MAGNIFYING_GLASS, "Identify it").sends(
                        ui,
                        commands,
                        AnalysisCommand::IDENTIFY,
                    );
                }
                ui.add_space(8.0);
                Button::icon_only(icon::X, "Let go").sends(ui, commands, EditCommand::LetGo);
            });
        });
    });
    true
}
