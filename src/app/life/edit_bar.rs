//! What can be done with the selection, or with the cells in hand, at the foot of the canvas.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::{ClipboardCommand, LifeCommand, bench::Edit, panels::Shown};
use crate::{
    app::{
        screen::Dialog,
        ui::widgets::{self, Button, CONTROL_HEIGHT, icon},
    },
    wording::grouped,
};

/// Tells whether there was anything to show.
pub fn show(
    ui: &Ui,
    canvas: egui::Rect,
    shown: &Shown,
    life: &mut MessageWriter<LifeCommand>,
    clipboard: &mut MessageWriter<ClipboardCommand>,
) -> bool {
    let (held, selected) = (shown.bench.held(), shown.selected_area());
    if held.is_none() && selected.is_none() {
        return false;
    }
    let area = egui::Area::new(egui::Id::new(("edit bar", held.is_some()))).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(canvas.center_bottom() - vec2(0.0, 14.0)).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(5).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.horizontal(|ui| {
                let size = selected.map(|area| format!("{} × {}", grouped(area.width), grouped(area.height)));
                ui.add_space(8.0);
                ui.label(widgets::detail(size.as_deref().unwrap_or("Click or press Enter")));
                ui.add_space(8.0);
                Button::icon_only(icon::ARROW_CLOCKWISE, "Turn").sends(ui, life, LifeCommand::TURN);
                Button::icon_only(icon::FLIP_HORIZONTAL, "Flip left to right").sends(
                    ui,
                    life,
                    LifeCommand::FLIP_ACROSS,
                );
                Button::icon_only(icon::FLIP_VERTICAL, "Flip top to bottom").sends(
                    ui,
                    life,
                    LifeCommand::FLIP_DOWN,
                );
                ui.add_space(8.0);
                if held.is_some() {
                    Button::icon_only(icon::FILE_PLUS, "Open by itself").sends(
                        ui,
                        life,
                        LifeCommand::OpenHeld,
                    );
                } else {
                    Button::icon_only(icon::SCISSORS, "Cut").sends(ui, clipboard, ClipboardCommand::Cut);
                    Button::icon_only(icon::COPY, "Copy").sends(ui, clipboard, ClipboardCommand::Copy);
                    Button::icon_only(icon::BACKSPACE, "Delete").sends(
                        ui,
                        life,
                        LifeCommand::Edit(Edit::Delete),
                    );
                    Button::icon_only(icon::DICE_THREE, "Random fill").sends(
                        ui,
                        life,
                        LifeCommand::Ask(Dialog::Fill),
                    );
                    Button::icon_only(icon::MAGNIFYING_GLASS, "Identify it").sends(
                        ui,
                        life,
                        LifeCommand::IDENTIFY,
                    );
                }
                ui.add_space(8.0);
                Button::icon_only(icon::X, "Let go").sends(ui, life, LifeCommand::LetGo);
            });
        });
    });
    true
}
