//! Helpers that make the widget with keyboard focus visible.

use bevy_egui::egui::{self, Response, StrokeKind, Ui};

use super::{Palette, style::RADIUS};

/// Scrolls `control` into view when it gains keyboard focus.
pub fn scroll_to_focus(control: &Response) {
    if control.gained_focus() {
        control.scroll_to_me(None);
    }
}

/// Draws a ring inside `rect` if `control` has keyboard focus.
pub fn focus_ring(ui: &Ui, control: &Response, rect: egui::Rect) {
    if control.has_focus() {
        ui.painter().rect_stroke(rect, RADIUS, (2.0, Palette::of(ui).text), StrokeKind::Inside);
    }
}
