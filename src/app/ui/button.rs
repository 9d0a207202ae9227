//! The button widget that all screens use, which adapts its contents to the space that it has.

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

/// The side of a colour swatch.
const SWATCH: f32 = 16.0;
const GAP: f32 = 7.0;
const TEXT_SIZE: f32 = 15.5;
/// The smallest size that a name shrinks to. If it still does not fit, only the icon is shown.
const SMALL_TEXT_SIZE: f32 = 13.0;
const MIN_PADDING: f32 = 10.0;

/// A builder for a button with an icon, a name or both. Pass `""` to leave either out. When only the icon
/// is shown, [`Self::show_and_send`] puts the name in a tooltip.
#[must_use]
#[derive(Clone, Copy)]
pub struct Button<'a> {
    icon: &'a str,
    name: &'a str,
    shows_name: bool,
    look: ButtonStyle,
    width: f32,
    text_size: f32,
    is_enabled: bool,
    swatch: Option<Color32>,
}

/// How prominent a button is.
#[derive(Clone, Copy, PartialEq)]
pub enum ButtonStyle {
    /// No background until the pointer is over it.
    Quiet,
    /// Like `Quiet` but with dimmer text, for a button that is repeated on every row of a list.
    Faint,
    Plain,
    /// Outlined, for use over the canvas, where a plain button would not stand out.
    Floating,
    /// Highlighted, for a toggle that is on or the selected one of several options.
    Chosen,
    /// The primary action: the one thing to do next.
    Main,
}

impl<'a> Button<'a> {
    pub fn new(icon: &'a str, name: &'a str) -> Self {
        Self {
            icon,
            name,
            shows_name: true,
            look: ButtonStyle::Plain,
            width: 0.0,
            text_size: TEXT_SIZE,
            is_enabled: true,
            swatch: None,
        }
    }

    pub fn icon_only(icon: &'a str, name: &'a str) -> Self {
        Self::new(icon, name).look(ButtonStyle::Quiet).hide_name()
    }

    /// Shows only the icon. The name is still used for the tooltip and by screen readers.
    pub fn hide_name(self) -> Self {
        Self { shows_name: false, ..self }
    }

    pub fn look(self, look: ButtonStyle) -> Self {
        Self { look, ..self }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        if is_chosen { self.look(ButtonStyle::Chosen) } else { self }
    }

    /// Marks a button whose panel is open. This is subtler than [`Self::chosen`], so that it does not
    /// compete with the primary button.
    pub fn pressed(self, is_pressed: bool) -> Self {
        if is_pressed { self.look(ButtonStyle::Plain) } else { self }
    }

    /// Sets the width. Contents that do not fit are reduced, as described at [`Self::fitted`].
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Shows a small square of this colour before the name.
    pub fn swatch(self, colour: Color32) -> Self {
        Self { swatch: Some(colour), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        ui.add_enabled(self.is_enabled, |ui: &mut Ui| self.fitted(ui).paint(ui))
    }

    /// Shows the button, and writes `command` when it is clicked. The tooltip names the command's shortcut.
    pub fn show_and_send<C: HasShortcuts>(
        self,
        ui: &mut Ui,
        commands: &mut Commands,
        command: C,
    ) -> Response {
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

    /// Returns the smallest width at which the button can still show its name.
    pub fn min_width(self, ui: &Ui) -> f32 {
        Self { icon: "", text_size: SMALL_TEXT_SIZE, ..self }.contents(ui).1.ceil() + MIN_PADDING
    }

    /// Returns the first of these forms that fits the button's width, or its panel's if it has none:
    /// unchanged, without the icon, with smaller text, and the icon alone. If no form fits, the button
    /// overflows.
    fn fitted(self, ui: &Ui) -> Self {
        if !self.shows_name {
            return self;
        }
        let room = if self.width > 0.0 { self.width } else { ui.max_rect().width() - 14.0 };
        let smallest = Self { icon: "", text_size: SMALL_TEXT_SIZE, ..self };
        [self, Self { icon: "", ..self }, Self { text_size: 14.0, ..smallest }, smallest]
            .into_iter()
            .find(|button| button.contents(ui).1 + MIN_PADDING <= room)
            .unwrap_or(if self.icon.is_empty() || self.width == 0.0 { smallest } else { self.hide_name() })
    }

    /// Lays out the icon and the name. Returns them with their total width, including the swatch.
    fn contents(&self, ui: &Ui) -> (Vec<Arc<Galley>>, f32) {
        let is_strong = matches!(self.look, ButtonStyle::Main | ButtonStyle::Chosen);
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
            // With `Some(false)`, a screen reader would announce every button as a toggle.
            selected: (self.look == ButtonStyle::Chosen).then_some(true),
            ..WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), self.name)
        });

        scroll_to_focus(&response);
        double_tap::name_button(&response, self.name);

        let (fill, text_colour) = match (self.look, response.hovered()) {
            (ButtonStyle::Main, false) => (palette.accent, palette.on_accent),
            (ButtonStyle::Main, true) => {
                (palette.accent.lerp_to_gamma(palette.text, 0.25), palette.on_accent)
            }
            (ButtonStyle::Chosen, _) => (palette.chosen(), palette.accent),
            (_, true) => (palette.hovered, palette.text),
            (ButtonStyle::Plain, false) => (palette.raised, palette.text),
            (ButtonStyle::Floating, false) => (palette.square, palette.text),
            (ButtonStyle::Quiet, false) => (Color32::TRANSPARENT, palette.text),
            (ButtonStyle::Faint, false) => (Color32::TRANSPARENT, palette.faint_text),
        };
        let fade = |colour: Color32| {
            if ui.is_enabled() || colour.a() == 0 {
                colour
            } else {
                colour.lerp_to_gamma(palette.panel, 0.65)
            }
        };
        let (fill, text_colour) = (fade(fill), fade(text_colour));
        let border = match self.look {
            ButtonStyle::Chosen => Stroke::new(1.0, palette.accent),
            ButtonStyle::Floating => Stroke::new(1.0, palette.outline),
            _ => Stroke::NONE,
        };
        // A focused button shrinks, to leave a gap that makes the focus ring visible against any fill.
        let inset = if response.has_focus() { 3.5 } else { 0.0 };
        ui.painter().rect(rect.shrink(inset), RADIUS, fill, border, StrokeKind::Inside);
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
            ui.painter().galley(pos2(x, rect.center().y - size.y / 2.0), part, text_colour);
            x += size.x + GAP;
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

/// Shows the name of a key, drawn as a key on a keyboard.
pub fn key_cap(ui: &mut Ui, key: &str) {
    let palette = Palette::of(ui);
    let text = ui.painter().layout_no_wrap(key.to_owned(), bold(13.0), palette.faint_text);
    let (rect, response) =
        ui.allocate_exact_size(vec2((text.size().x + 12.0).max(22.0), 22.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, key));
    ui.painter().rect(rect, 5, palette.raised, Stroke::new(1.0, palette.outline), StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, palette.faint_text);
}
