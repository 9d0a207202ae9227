//! The controls that panels are built from.

use std::ops::RangeInclusive;

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{
    self, Align, Align2, Color32, FontId, Layout, Response, RichText, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};
pub use egui_phosphor::regular as icon;

pub use super::style::{CONTROL_HEIGHT, RADIUS, bold, icons};
use super::{Palette, keys::Bound};

/// A button with an icon, a name or both. When only the icon shows, the tooltip gives the name.
#[must_use]
pub struct Button<'a> {
    icon: &'a str,
    name: &'a str,
    shows_name: bool,
    look: Look,
    width: f32,
    is_enabled: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// No background until it is pointed at.
    Quiet,
    Plain,
    /// Switched on, or the current one of several.
    Chosen,
    /// The one thing to do next.
    Main,
}

impl<'a> Button<'a> {
    pub fn new(icon: &'a str, name: &'a str) -> Self {
        Self { icon, name, shows_name: true, look: Look::Plain, width: 0.0, is_enabled: true }
    }

    pub fn icon_only(icon: &'a str, name: &'a str) -> Self {
        Self { shows_name: false, look: Look::Quiet, ..Self::new(icon, name) }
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

    /// It is wider if its contents need that.
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        ui.add_enabled(self.is_enabled, |ui: &mut Ui| self.paint(ui))
    }

    /// Shows the button, with a tooltip that names the shortcut, and writes `command` on a click.
    pub fn sends<C: Bound>(self, ui: &mut Ui, commands: &mut MessageWriter<C>, command: C) {
        let (name, shows_name) = (self.name, self.shows_name);
        let mut response = self.show(ui);
        let binding = command.binding();
        if binding.is_some() || !shows_name {
            response = response.on_hover_ui(|ui| {
                ui.horizontal(|ui| {
                    ui.label(name);
                    if let Some(binding) = binding {
                        key_cap(ui, &binding.chords[0].to_string());
                    }
                });
            });
        }
        if response.clicked() {
            commands.write(command);
        }
    }

    fn paint(&self, ui: &mut Ui) -> Response {
        let palette = Palette::of(ui);
        let is_strong = matches!(self.look, Look::Main | Look::Chosen);
        let font = if is_strong { bold(15.5) } else { FontId::proportional(15.5) };
        let parts: Vec<_> = [(self.icon, icons(20.0)), (if self.shows_name { self.name } else { "" }, font)]
            .into_iter()
            .filter(|(text, _)| !text.is_empty())
            .map(|(text, font)| ui.painter().layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER))
            .collect();
        let gap = 7.0;
        let contents = parts.iter().map(|part| part.size().x + gap).sum::<f32>() - gap;
        let padding = if self.shows_name && self.width == 0.0 { 24.0 } else { 12.0 };
        let size = vec2((contents + padding).max(self.width).max(CONTROL_HEIGHT), CONTROL_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), self.look == Look::Chosen, self.name)
        });

        let (fill, ink) = match (self.look, response.hovered()) {
            (Look::Main, false) => (palette.accent, palette.on_accent),
            (Look::Main, true) => (palette.accent.lerp_to_gamma(palette.text, 0.25), palette.on_accent),
            (Look::Chosen, _) => (palette.chosen(), palette.accent),
            (_, true) => (palette.hovered, palette.text),
            (Look::Plain, false) => (palette.raised, palette.text),
            (Look::Quiet, false) => (Color32::TRANSPARENT, palette.text),
        };
        let fade = |colour: Color32| {
            if ui.is_enabled() || colour.a() == 0 {
                colour
            } else {
                colour.lerp_to_gamma(palette.panel, 0.65)
            }
        };
        let (fill, ink) = (fade(fill), fade(ink));
        let border = match (response.has_focus(), self.look) {
            (true, _) => Stroke::new(2.0, palette.text),
            (false, Look::Chosen) => Stroke::new(1.0, palette.accent),
            _ => Stroke::NONE,
        };
        ui.painter().rect(rect, RADIUS, fill, border, StrokeKind::Inside);
        let mut x = rect.center().x - contents / 2.0;
        for part in parts {
            let size = part.size();
            ui.painter().galley(pos2(x, rect.center().y - size.y / 2.0), part, ink);
            x += size.x + gap;
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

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

/// A list as wide as its panel. `name` is for screen readers, and `current` is what it shows closed.
pub fn drop_down(ui: &mut Ui, name: &str, current: &str, items: impl FnOnce(&mut Ui)) {
    let list =
        egui::ComboBox::from_id_salt(name).width(ui.available_width()).truncate().selected_text(current);
    list.show_ui(ui, items).response.widget_info(|| WidgetInfo {
        current_text_value: Some(current.to_owned()),
        ..WidgetInfo::labeled(WidgetType::ComboBox, true, name)
    });
}

/// A slider that does not show its value. `name` is for screen readers.
pub fn slider<N: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    width: f32,
) -> Response {
    let slider = ui.scope(|ui| {
        let (accent, spacing) = (Palette::of(ui).accent, ui.spacing_mut());
        (spacing.slider_width, spacing.interact_size.y) = (width, 20.0);
        ui.visuals_mut().selection.bg_fill = accent;
        ui.add(egui::Slider::new(value, range).show_value(false).trailing_fill(true).smart_aim(false))
    });
    slider.inner.widget_info(|| WidgetInfo::slider(true, value.to_f64(), name));
    slider.inner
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

/// Shows `contents` over everything else, and tells whether it should stay open.
pub fn dialog(ctx: &egui::Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let room = ctx.content_rect().size() - vec2(88.0, 130.0);
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(24);
    let modal = egui::Modal::new(title.to_owned().into()).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(room.x).max(1.0));
        let close = ui.horizontal(|ui| {
            ui.set_height(CONTROL_HEIGHT);
            ui.heading(title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Button::icon_only(icon::X, "Close").show(ui)
            })
        });
        egui::ScrollArea::vertical()
            .max_height(room.y.max(1.0))
            .min_scrolled_height(room.y)
            .show(ui, contents);
        close.inner.inner.clicked()
    });
    !modal.inner && !modal.backdrop_response.clicked()
}

/// A text field, which has the keyboard at first, and a button beside it. Gives what `read` makes of
/// the text when either is used. `name` is for screen readers.
pub fn entry<T>(
    ui: &mut Ui,
    name: &str,
    action: &str,
    text: &mut String,
    read: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    let row = ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(text).margin(vec2(10.0, 9.0)).char_limit(200);
        let field = ui.add(field.desired_width(ui.available_width() - 108.0));
        field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if !ui.ctx().egui_wants_keyboard_input() {
            field.request_focus();
        }
        let value = read(text);
        let button = Button::new("", action).look(Look::Main).width(100.0).enabled(value.is_some()).show(ui);
        value.filter(|_| button.clicked() || is_entered)
    });
    row.inner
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
