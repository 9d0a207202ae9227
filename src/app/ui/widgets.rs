//! The widgets that panels are built from. It also re-exports the button, the icons and the text styles.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::Commands;
use bevy_egui::egui::{
    self, Align2, AtomExt, FontId, Galley, Response, RichText, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    WidgetType,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{Device, Palette, keys::HasShortcuts, workarounds};
pub use super::{
    button::{Button, ButtonStyle, key_cap},
    focus::{focus_ring, scroll_to_focus},
    icons::phosphor::regular as icon,
    style::{DETAIL_SIZE, RADIUS, bold, control_height, detail, icons},
};
use crate::progress::Progress;

/// Returns the width that makes `count` equal controls fill the row.
pub fn equal_width(ui: &Ui, count: usize) -> f32 {
    (ui.available_width() - ui.spacing().item_spacing.x * (count - 1) as f32) / count as f32
}

/// Shows a segmented control: a row of buttons, of which one is selected.
pub fn choice<T: Clone + PartialEq>(ui: &mut Ui, current: &mut T, options: &[(T, &str)]) {
    if let Some(picked) = pick(ui, current, options) {
        *current = picked;
    }
}

/// Shows the same control as [`choice`], and returns the option that was just clicked, even if it is `current`.
pub fn pick<T: Clone + PartialEq>(ui: &mut Ui, current: &T, options: &[(T, impl AsRef<str>)]) -> Option<T> {
    let (width, mut picked) = (equal_width(ui, options.len()).floor(), None);
    ui.horizontal(|ui| {
        for (value, name) in options {
            if Button::new("", name.as_ref()).width(width).chosen(current == value).show(ui).clicked() {
                picked = Some(value.clone());
            }
        }
    });
    picked
}

/// Shows a row of equally wide buttons, each with the command that it writes.
pub fn equal_row<C: HasShortcuts>(ui: &mut Ui, commands: &mut Commands, buttons: &[(Button, C)]) {
    let width = equal_width(ui, buttons.len());
    ui.horizontal(|ui| {
        for &(button, command) in buttons {
            button.width(width).show_and_send(ui, commands, command);
        }
    });
}

/// Shows a slider for a whole number, without its value. `name` labels it for screen readers.
pub fn slider<N: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    width: f32,
) -> Response {
    let ends = range.start().to_f64()..=range.end().to_f64();
    let slider = ui.scope(|ui| {
        let (height, spacing) = (Device::of(ui).target(20.0), ui.spacing_mut());
        (spacing.slider_width, spacing.interact_size.y) = (width, height);
        // Keep the handle small when the slider is made taller for touch.
        let widgets = &mut ui.visuals_mut().widgets;
        for state in
            [&mut widgets.noninteractive, &mut widgets.inactive, &mut widgets.hovered, &mut widgets.active]
        {
            state.expansion = (20.0 - height) / 4.0;
        }
        // Dim a very wide slider, which would otherwise be brighter than the cells.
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

/// Shows a labelled on/off switch.
pub fn switch(ui: &mut Ui, name: &str, is_on: &mut bool) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), Device::of(ui).target(24.0)), Sense::click());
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
    let text = fitted_line(ui, name, FontId::proportional(DETAIL_SIZE), palette.text, rect.width() - 42.0);
    painter.galley(Align2::LEFT_CENTER.anchor_size(rect.left_center(), text.size()).min, text, palette.text);
    response.on_hover_cursor(egui::CursorIcon::PointingHand);
}

/// Shows a clickable, full-width row of a list, with an icon unless `symbol` is empty.
pub fn list_row(ui: &mut Ui, symbol: &str, name: &str, is_marked: bool) -> Response {
    let parts = (RichText::new(symbol).font(icons(18.0)), name.atom_shrink(true), egui::Atom::grow());
    let button = egui::Button::new(parts).frame_when_inactive(is_marked).truncate();
    let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    scroll_to_focus(&response);
    response
}

/// Shows `contents` in a row that scrolls sideways if it is too long.
pub fn scrolling_row<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    // Let the wheel scroll the row, since most mice cannot scroll sideways.
    ui.style_mut().always_scroll_the_only_direction = true;
    let row = egui::ScrollArea::horizontal().auto_shrink([false, true]);
    ui.vertical(|ui| row.show(ui, |ui| ui.horizontal(contents).inner).inner).inner
}

/// Shows a single-line text field. `name` is its egui id, and labels it for screen readers.
pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text)
        .id(egui::Id::new(name))
        .margin(vec2(10.0, control_height(ui) / 2.0 - 9.0))
        .char_limit(1000);
    let field = ui.add(field.desired_width(width));
    field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
    if field.gained_focus() && ui.input(|input| input.key_pressed(egui::Key::Tab)) {
        select_in_field(ui, name, text.chars().count());
    }
    field
}

/// Shows a field that narrows down a list, with `hint` in it while it is empty. `name` labels it for screen readers.
pub fn search_field(ui: &mut Ui, name: &str, hint: &str, text: &mut String, width: f32) -> Response {
    // A fixed id keeps the focus in the field when the on-screen keyboard changes the layout.
    let field = egui::TextEdit::singleline(text)
        .id(egui::Id::new(("search field", name)))
        .margin(vec2(10.0, Device::of(ui).target(32.0) / 2.0 - 9.0))
        .char_limit(60);
    let field = ui.add(field.hint_text(hint).desired_width(width));
    field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
    field
}

/// Focuses the [`text_field`] called `name`, and selects its first `letters` characters so that typing
/// replaces them.
pub fn select_in_field(ui: &Ui, name: &str, letters: usize) {
    let mut state = egui::text_edit::TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(letters))));
    state.store(ui, egui::Id::new(name));
    ui.memory_mut(|memory| memory.request_focus(egui::Id::new(name)));
}

/// Lays out one line of `text`, shrinking the font if that is necessary to fit `width`.
pub fn fitted_line(ui: &Ui, text: &str, font: FontId, colour: egui::Color32, width: f32) -> Arc<Galley> {
    let lay_out = |font| ui.painter().layout_no_wrap(text.to_owned(), font, colour);
    let whole = lay_out(font.clone());
    if whole.size().x <= width {
        return whole;
    }
    // Round to a whole size, to limit the number of glyphs in egui's atlas.
    lay_out(FontId { size: (font.size * width / whole.size().x).floor().max(6.0), ..font })
}

/// Shows one line of `text`, shrinking the font if that is necessary to fit the available width.
pub fn fitted_label(ui: &mut Ui, text: &str, font: FontId, colour: egui::Color32) {
    ui.label(fitted_line(ui, text, font, colour, ui.available_width()));
}

/// Returns a vertical scroll area of at most `height`, which may be well below egui's usual minimum.
pub fn short_scroll_area(height: f32) -> egui::ScrollArea {
    let height = height.max(workarounds::MIN_SCROLL_BAR_LENGTH);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true])
}

/// Shows a small heading over a control or a group of controls.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).font(bold(13.5)).weak());
}

/// Shows three numbers side by side, each with its name and colour, such as wins, draws and losses.
pub fn tallies(ui: &mut Ui, tallies: [(&str, u32, egui::Color32); 3]) {
    let palette = Palette::of(ui);
    panel_frame(ui, 4, 10).fill(palette.canvas).corner_radius(RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        ui.columns(3, |columns| {
            for (ui, (name, count, colour)) in columns.iter_mut().zip(tallies) {
                ui.vertical_centered(|ui| {
                    ui.label(RichText::new(count.to_string()).font(bold(26.0)).color(colour));
                    fitted_label(ui, name, FontId::proportional(13.5), palette.faint_text);
                });
            }
        });
    });
}

pub fn panel_frame(ui: &Ui, margin_x: i8, margin_y: i8) -> egui::Frame {
    egui::Frame::new().fill(Palette::of(ui).panel).inner_margin(egui::Margin::symmetric(margin_x, margin_y))
}

/// Gives a left or right `panel` a fixed width. If the window is too narrow, returns a bottom sheet
/// instead.
pub fn side_panel(ui: &Ui, panel: egui::Panel, width: f32, frame: egui::Frame) -> egui::Panel {
    if Device::of(ui).has_sheets() {
        let height = (0.5 * ui.available_height()).min(340.0);
        return egui::Panel::bottom("sheet").resizable(false).exact_size(height).frame(frame);
    }
    panel.resizable(false).exact_size(width.min(0.65 * Device::of(ui).size.x)).frame(frame)
}

/// Shows how far a job has got.
pub fn progress_bar(ui: &mut Ui, progress: &Progress) {
    ui.add(egui::ProgressBar::new(progress.share()).desired_height(8.0).fill(Palette::of(ui).accent));
}
