//! The one kind of button.

use std::sync::Arc;

use bevy::prelude::Commands;
use bevy_egui::egui::{
    self, Color32, FontId, Galley, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, pos2,
    vec2,
};

use super::{
    Palette, double_tap,
    focus::{focus_ring, scroll_to_focus},
    keymap::key_for,
    keys::HasShortcuts,
    style::{RADIUS, bold, control_height, icons},
};

const SWATCH: f32 = 16.0;
const GAP: f32 = 7.0;
const TEXT_SIZE: f32 = 15.5;
/// A name that does not fit shrinks to this before it gives way to the icon.
const SMALL_TEXT_SIZE: f32 = 13.0;
const MIN_PADDING: f32 = 10.0;

/// A button with an icon, a name or both. When only the icon shows, the tooltip gives the name.
#[must_use]
#[derive(Clone, Copy)]
pub struct Button<'a> {
    icon: &'a str,
    name: &'a str,
    shows_name: bool,
    look: Look,
    width: f32,
    text_size: f32,
    is_enabled: bool,
    swatch: Option<Color32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// No background until it is pointed at.
    Quiet,
    /// Quieter still, for one that is on every row of a list.
    Faint,
    Plain,
    /// On the canvas, where a plain one would not stand out.
    Floating,
    /// Switched on, or the current one of several.
    Chosen,
    /// The one thing to do next.
    Main,
}

impl<'a> Button<'a> {
    pub fn new(icon: &'a str, name: &'a str) -> Self {
        Self {
            icon,
            name,
            shows_name: true,
            look: Look::Plain,
            width: 0.0,
            text_size: TEXT_SIZE,
            is_enabled: true,
            swatch: None,
        }
    }

    pub fn icon_only(icon: &'a str, name: &'a str) -> Self {
        Self::new(icon, name).look(Look::Quiet).icon_alone()
    }

    /// Leaves the name to the tooltip.
    pub fn icon_alone(self) -> Self {
        Self { shows_name: false, ..self }
    }

    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        if is_chosen { self.look(Look::Chosen) } else { self }
    }

    /// For a button that shows and hides a panel, which should not outshine the main one.
    pub fn pressed(self, is_pressed: bool) -> Self {
        if is_pressed { self.look(Look::Plain) } else { self }
    }

    /// Contents that are too wide are cut down: see [`Self::fitted`].
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Shows a cell of this colour before the name.
    pub fn swatch(self, colour: Color32) -> Self {
        Self { swatch: Some(colour), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        ui.add_enabled(self.is_enabled, |ui: &mut Ui| self.fitted(ui).paint(ui))
    }

    /// Shows the button, with a tooltip that names the shortcut, and writes `command` on a click.
    pub fn sends<C: HasShortcuts>(self, ui: &mut Ui, commands: &mut Commands, command: C) -> Response {
        let button = self.fitted(ui);
        let (name, shows_name) = (button.name, button.shows_name);
        let mut response = ui.add_enabled(button.is_enabled, |ui: &mut Ui| button.paint(ui));
        let key = key_for(ui, command);
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(name);
                if let Some(key) = &key {
                    key_cap(ui, key);
                }
            });
        };
        if response.has_focus() && !shows_name {
            response.show_tooltip_ui(tooltip);
        } else if key.is_some() || !shows_name {
            response = response.on_hover_ui(tooltip);
        }
        if response.clicked() {
            commands.write_message(command);
        }
        response
    }

    /// The narrowest that it can be and still show its name.
    pub fn min_width(self, ui: &Ui) -> f32 {
        Self { icon: "", text_size: SMALL_TEXT_SIZE, ..self }.contents(ui).1.ceil() + MIN_PADDING
    }

    /// The first of these that fits its width, or else its panel's: as it is, without the icon, with a smaller name,
    /// and the icon alone. If none does, it grows.
    fn fitted(self, ui: &Ui) -> Self {
        if !self.shows_name {
            return self;
        }
        let room = if self.width > 0.0 { self.width } else { ui.max_rect().width() - 14.0 };
        let smallest = Self { icon: "", text_size: SMALL_TEXT_SIZE, ..self };
        [self, Self { icon: "", ..self }, Self { text_size: 14.0, ..smallest }, smallest]
            .into_iter()
            .find(|button| button.contents(ui).1 + MIN_PADDING <= room)
            .unwrap_or(if self.icon.is_empty() || self.width == 0.0 { smallest } else { self.icon_alone() })
    }

    /// The icon and the name as they are drawn, and the width that they take with the swatch.
    fn contents(&self, ui: &Ui) -> (Vec<Arc<Galley>>, f32) {
        let is_strong = matches!(self.look, Look::Main | Look::Chosen);
        let font = if is_strong { bold(self.text_size) } else { FontId::proportional(self.text_size) };
        let parts: Vec<_> = [(self.icon, icons(20.0)), (if self.shows_name { self.name } else { "" }, font)]
            .into_iter()
            .filter(|(text, _)| !text.is_empty())
            .map(|(text, font)| ui.painter().layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER))
            .collect();
        let width = self.indent() + parts.iter().map(|part| part.size().x + GAP).sum::<f32>() - GAP;
        (parts, width)
    }

    fn indent(&self) -> f32 {
        self.swatch.map_or(0.0, |_| SWATCH + GAP)
    }

    fn paint(&self, ui: &mut Ui) -> Response {
        let (palette, height, (parts, contents)) = (Palette::of(ui), control_height(ui), self.contents(ui));
        let padding = if self.shows_name && self.width == 0.0 { 24.0 } else { MIN_PADDING };
        let size = vec2((contents + padding).max(self.width).max(height), height);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo {
            // With `Some(false)`, a screen reader would call every button a toggle.
            selected: (self.look == Look::Chosen).then_some(true),
            ..WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), self.name)
        });

        scroll_to_focus(&response);
        double_tap::name_button(&response, self.name);

        let (fill, ink) = match (self.look, response.hovered()) {
            (Look::Main, false) => (palette.accent, palette.on_accent),
            (Look::Main, true) => (palette.accent.lerp_to_gamma(palette.text, 0.25), palette.on_accent),
            (Look::Chosen, _) => (palette.chosen(), palette.accent),
            (_, true) => (palette.hovered, palette.text),
            (Look::Plain, false) => (palette.raised, palette.text),
            (Look::Floating, false) => (palette.square, palette.text),
            (Look::Quiet, false) => (Color32::TRANSPARENT, palette.text),
            (Look::Faint, false) => (Color32::TRANSPARENT, palette.faint_text),
        };
        let fade = |colour: Color32| {
            if ui.is_enabled() || colour.a() == 0 {
                colour
            } else {
                colour.lerp_to_gamma(palette.panel, 0.65)
            }
        };
        let (fill, ink) = (fade(fill), fade(ink));
        let border = match self.look {
            Look::Chosen => Stroke::new(1.0, palette.accent),
            Look::Floating => Stroke::new(1.0, palette.outline),
            _ => Stroke::NONE,
        };
        // The gap lets the ring be seen round a dark button too.
        ui.painter().rect(
            rect.shrink(if response.has_focus() { 3.5 } else { 0.0 }),
            RADIUS,
            fill,
            border,
            StrokeKind::Inside,
        );
        focus_ring(ui, &response, rect);
        let mut x = rect.center().x - contents / 2.0;
        if let Some(colour) = self.swatch {
            let cell =
                egui::Rect::from_min_size(pos2(x, rect.center().y - SWATCH / 2.0), vec2(SWATCH, SWATCH));
            ui.painter().rect_filled(cell, 4, colour);
        }
        x += self.indent();
        for part in parts {
            let size = part.size();
            ui.painter().galley(pos2(x, rect.center().y - size.y / 2.0), part, ink);
            x += size.x + GAP;
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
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
