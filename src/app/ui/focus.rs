//! The control that has the keyboard.

use bevy_egui::egui::{self, Response, StrokeKind, Ui};

use super::{Palette, style::RADIUS};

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
