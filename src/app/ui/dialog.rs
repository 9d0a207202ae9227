//! A card over the screen, and the controls that end it.

use bevy::prelude::ResMut;
use bevy_egui::egui::{self, Align, Layout, Ui, WidgetInfo, WidgetType, vec2};

use super::widgets::{Button, CONTROL_HEIGHT, Look, icon};
use crate::app::{screen::Dialog, workarounds::LEAST_SCROLL_HEIGHT};

/// Shows `contents` over everything else, until they give an answer or the player closes it.
pub fn ask<T>(
    ctx: &egui::Context,
    open: &mut ResMut<Dialog>,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let mut answer = None;
    let room = (ctx.content_rect().size() - vec2(88.0, 130.0)).max(vec2(1.0, LEAST_SCROLL_HEIGHT));
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(24);
    let modal = egui::Modal::new(title.to_owned().into()).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(room.x));
        let close = ui.horizontal(|ui| {
            ui.set_height(CONTROL_HEIGHT);
            ui.heading(title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Button::icon_only(icon::X, "Close").show(ui)
            })
        });
        egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            let pages = ui.input(|input| {
                i8::from(input.key_pressed(egui::Key::PageUp))
                    - i8::from(input.key_pressed(egui::Key::PageDown))
            });
            if pages != 0 {
                ui.scroll_with_delta(vec2(0.0, f32::from(pages) * room.y * 0.8));
            }
            answer = contents(ui);
        });
        close.inner.inner.clicked()
    });
    if answer.is_some() || modal.inner || modal.backdrop_response.clicked() {
        **open = Dialog::None;
    }
    answer
}

/// Like [`ask`], for a dialog that has no answer.
pub fn show(
    ctx: &egui::Context,
    open: &mut ResMut<Dialog>,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) {
    ask(ctx, open, title, width, |ui| {
        contents(ui);
        None::<()>
    });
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

/// The button that ends a dialog. `Enter` presses it too, unless another control has the keyboard.
pub fn confirm(ui: &mut Ui, action: &str) -> bool {
    let is_entered =
        ui.input(|input| input.key_pressed(egui::Key::Enter)) && !ui.ctx().egui_wants_keyboard_input();
    Button::new("", action).look(Look::Main).width(ui.available_width()).show(ui).clicked() || is_entered
}
