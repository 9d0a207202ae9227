//! The list of classic patterns, on the left.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, CursorIcon, FontId, Sense, Ui, vec2};

use super::LifeCommand;
use crate::{
    app::ui::{
        Palette,
        widgets::{self, bold},
    },
    life::{Pattern, library},
};

pub fn show(ui: &mut Ui, current: &str, commands: &mut MessageWriter<LifeCommand>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for shelf in library::SHELVES.iter() {
        egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(6, 4))
            .show(ui, |ui| widgets::caption(ui, shelf.title));
        for pattern in &shelf.patterns {
            let name = pattern.name().unwrap_or_default();
            if entry(ui, pattern, name, name == current).clicked() {
                commands.write(LifeCommand::OpenFromLibrary(name));
            }
        }
    }
}

fn entry(ui: &mut Ui, pattern: &Pattern, name: &str, is_current: bool) -> egui::Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_current, name));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, widgets::RADIUS, palette.hovered);
    } else if is_current {
        ui.painter().rect_filled(rect, widgets::RADIUS, palette.chosen());
    }
    let picture = egui::Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(44.0, 36.0));
    ui.painter().rect_filled(picture, 6, palette.canvas);
    widgets::paint_pattern(ui, pattern, picture.shrink(4.0), 6.0);
    let font = if is_current { bold(14.5) } else { FontId::proportional(14.5) };
    ui.painter().text(picture.right_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, name, font, palette.text);
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(pattern.comments.join(" "))
}
