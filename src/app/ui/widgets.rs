//! The controls that panels are built from.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    self, Align2, FontId, Response, RichText, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
pub use egui_phosphor::regular as icon;

use super::Palette;
pub use super::button::{Button, Look};
pub use super::style::{CONTROL_HEIGHT, DETAIL_SIZE, RADIUS, bold, detail, icons};
use crate::app::workarounds;

/// The width of each of `count` equal controls that fill a row.
pub fn share_of_row(ui: &Ui, count: usize) -> f32 {
    (ui.available_width() - ui.spacing().item_spacing.x * (count - 1) as f32) / count as f32
}

/// A row of buttons, of which one is chosen.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, options: &[(T, &str)]) {
    let width = share_of_row(ui, options.len());
    ui.horizontal(|ui| {
        for &(value, name) in options {
            if Button::new("", name).width(width).chosen(*current == value).show(ui).clicked() {
                *current = value;
            }
        }
    });
}

/// A slider for a whole number, which it does not show. `name` is for screen readers.
pub fn slider<N: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    width: f32,
) -> Response {
    let ends = range.start().to_f64()..=range.end().to_f64();
    let slider = ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        (spacing.slider_width, spacing.interact_size.y) = (width, 20.0);
        // One that spans the window would outshine the cells.
        let palette = Palette::of(ui);
        ui.visuals_mut().selection.bg_fill =
            palette.accent.lerp_to_gamma(palette.panel, if width > 500.0 { 0.6 } else { 0.0 });
        ui.add(egui::Slider::new(value, range).show_value(false).trailing_fill(true).smart_aim(false))
    });
    let mut slider = slider.inner;
    if let Some(tap) =
        workarounds::tap_within_frame(ui).filter(|_| slider.enabled() && slider.contains_pointer())
    {
        let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
        let share = f64::from(((tap.x - rail.min) / rail.span().max(1.0)).clamp(0.0, 1.0));
        *value = N::from_f64(egui::lerp(ends, share).round());
        slider.mark_changed();
    }
    focus_ring(ui, &slider, slider.rect.expand(3.0));
    slider.widget_info(|| WidgetInfo::slider(true, value.to_f64(), name));
    slider
}

/// Something that is on or off, with its name.
pub fn switch(ui: &mut Ui, name: &str, is_on: &mut bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
    *is_on ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *is_on, name));
    let (palette, painter) = (Palette::of(ui), ui.painter());
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(36.0, 20.0), rect);
    let (fill, knob, side) = if *is_on {
        (palette.accent, palette.on_accent, 8.0)
    } else {
        (palette.hovered, palette.faint_text, -8.0)
    };
    let border = if response.has_focus() { Stroke::new(2.0, palette.text) } else { Stroke::NONE };
    painter.rect(track, 10, fill, border, StrokeKind::Inside);
    painter.circle_filled(track.center() + vec2(side, 0.0), 6.5, knob);
    painter.text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(DETAIL_SIZE),
        palette.text,
    );
    response.on_hover_cursor(egui::CursorIcon::PointingHand);
}

/// Brings `control` into view as the keyboard reaches it.
pub fn scroll_to_focus(control: &Response) {
    if control.gained_focus() {
        control.scroll_to_me(None);
    }
}

/// Shows that `control` has the keyboard, if it does.
pub fn focus_ring(ui: &Ui, control: &Response, rect: egui::Rect) {
    if control.has_focus() {
        ui.painter().rect_stroke(rect, RADIUS, (2.0, Palette::of(ui).text), StrokeKind::Inside);
    }
}

/// The small heading over a control or a group of them.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).font(bold(13.5)).weak());
}

pub fn key_cap(ui: &mut Ui, key: &str) {
    let palette = Palette::of(ui);
    let text = ui.painter().layout_no_wrap(key.to_owned(), bold(13.0), palette.faint_text);
    let (rect, response) =
        ui.allocate_exact_size(vec2((text.size().x + 12.0).max(22.0), 22.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, key));
    ui.painter().rect(rect, 5, palette.raised, Stroke::new(1.0, palette.outline), StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, palette.faint_text);
}

pub fn panel_frame(ui: &Ui, margin_x: i8, margin_y: i8) -> egui::Frame {
    egui::Frame::new().fill(Palette::of(ui).panel).inner_margin(egui::Margin::symmetric(margin_x, margin_y))
}

/// A panel of one width at the left or the right.
pub fn side_panel(panel: egui::Panel, width: f32, frame: egui::Frame) -> egui::Panel {
    panel.resizable(false).exact_size(width).frame(frame)
}

/// A card near the bottom of the window. Tells whether its Cancel was clicked.
pub fn progress(ctx: &egui::Context, id: egui::Id, doing: &str, share: f32) -> bool {
    let mut is_cancelled = false;
    egui::Area::new(id).anchor(Align2::CENTER_BOTTOM, [0.0, -60.0]).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(14).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(340.0);
                    ui.add(egui::Label::new(doing).truncate());
                    ui.add(egui::ProgressBar::new(share).desired_height(8.0).fill(Palette::of(ui).accent));
                });
                is_cancelled = Button::new("", "Cancel").show(ui).clicked();
            });
        });
    });
    is_cancelled
}
