//! The slim panel beside a board or a lesson's canvas.
//!
//! In a small window the panel is *folded*: only a heading and a row of shortcut buttons stay in view, and
//! a More button opens the rest as a sheet. In portrait, the heading is above the stage and the row is
//! below it. In landscape, they share one column with the screen's text, so that the stage has the full
//! height.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align, FontId, Layout, Panel, Ui, UiBuilder};

use super::{help, shell::ShellCommand};
use crate::app::{
    Screen,
    input::link::LinkCommand,
    ui::{
        Device, Palette, TextPlacement,
        keys::HasShortcuts,
        widgets::{self, Button, control_height, icon, panel_frame},
    },
};

/// The gap between the controls in the heading and in the row of shortcuts.
const GAP: f32 = 4.0;

/// Returns whether the panel's contents are hidden behind the More button.
pub fn is_folded(ui: &Ui) -> bool {
    let device = Device::of(ui);
    device.has_sheets() || device.is_short()
}

/// Shows the panel with its `contents`, and returns where the screen can put its own text. `status` is one
/// short line, and `shortcuts` fills one row with buttons. Both are shown only if the panel [`is_folded`].
pub fn show(
    ui: &mut Ui,
    commands: &mut Commands,
    (screen, status): (Screen, &str),
    shortcuts: impl FnOnce(&mut Ui, &mut Commands),
    contents: impl FnOnce(&mut Ui, &mut Commands),
) -> TextPlacement {
    // Give each screen's panels their own ids, so that a press on one screen cannot end as a click on the
    // next.
    let id = |part: &str| egui::Id::new((screen, part));
    let scrolling = |ui: &mut Ui, commands: &mut Commands| {
        if ui.available_height() < 640.0 {
            ui.spacing_mut().item_spacing.y = 4.0;
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| contents(ui, commands));
    };
    let (device, is_open) = (Device::of(ui), is_sheet_open(ui, screen));
    if device.is_short() {
        let width = (device.size.x - device.size.y).clamp(216.0, 340.0);
        let column = Panel::right(id("column")).resizable(false).exact_size(width);
        let column = column.frame(panel_frame(ui, 6, 4)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            heading(ui, commands, screen, None);
            if is_open {
                scrolling(ui, commands);
                return TextPlacement::Hidden;
            }
            ui.vertical_centered(|ui| status_line(ui, status));
            let rest = ui.available_rect_before_wrap();
            let (words, row) = rest.split_top_bottom_at_y(rest.bottom() - control_height(ui));
            row_in(ui, row, |ui| shortcuts(ui, commands));
            let words = UiBuilder::new().id_salt("words").max_rect(words.with_max_y(words.bottom() - GAP));
            TextPlacement::InColumn(Box::new(ui.new_child(words)))
        });
        return column.inner;
    }
    if !device.has_sheets() {
        widgets::side_panel(ui, Panel::left(id("side")), 256.0, panel_frame(ui, 14, 9)).show(ui, |ui| {
            heading(ui, commands, screen, None);
            scrolling(ui, commands);
        });
        return TextPlacement::AroundStage;
    }
    let top = Panel::top(id("heading")).frame(panel_frame(ui, 6, 4));
    top.show(ui, |ui| heading(ui, commands, screen, Some(status)));
    Panel::bottom(id("bar")).frame(panel_frame(ui, 8, 6)).show(ui, |ui| {
        let (bar, _) = ui
            .allocate_exact_size(egui::vec2(ui.available_width(), control_height(ui)), egui::Sense::hover());
        let (row, more) = bar.split_left_right_at_fraction(if is_open { 0.0 } else { 0.77 });
        if !is_open {
            row_in(ui, row.with_max_x(row.right() - GAP), |ui| shortcuts(ui, commands));
        }
        let more_ui = &mut ui.new_child(UiBuilder::new().id_salt("more").max_rect(more));
        toggle_sheet(more_ui, screen, |button| button.width(more.width()));
    });
    if !is_open {
        return TextPlacement::AroundStage;
    }
    widgets::side_panel(ui, Panel::left(id("side")), 0.0, panel_frame(ui, 14, 9))
        .show(ui, |ui| scrolling(ui, commands));
    TextPlacement::OverSheet
}

/// Fills a row with buttons, each with its command and its share of the free width. A button with a share
/// of 0 shows only its icon.
pub fn fill_row<C: HasShortcuts>(ui: &mut Ui, commands: &mut Commands, buttons: &[(Button, C, f32)]) {
    let icons = buttons.iter().filter(|&&(.., share)| share == 0.0).count() as f32;
    let gaps = ui.spacing().item_spacing.x * (buttons.len() - 1) as f32;
    let room = ui.available_width() - gaps - icons * control_height(ui);
    for &(button, command, share) in buttons {
        let button = if share == 0.0 { button.hide_name() } else { button.width((room * share).floor()) };
        button.show_and_send(ui, commands, command);
    }
}

fn row_in(ui: &mut Ui, rect: egui::Rect, contents: impl FnOnce(&mut Ui)) {
    let row =
        UiBuilder::new().id_salt("shortcuts").max_rect(rect).layout(Layout::left_to_right(Align::Center));
    let row = &mut ui.new_child(row);
    row.spacing_mut().item_spacing.x = GAP;
    contents(row);
}

#[derive(Clone, PartialEq)]
struct OpenSheet(Screen);

fn is_sheet_open(ui: &Ui, screen: Screen) -> bool {
    ui.data(|data| data.get_temp(egui::Id::NULL)) == Some(OpenSheet(screen))
}

pub fn open_sheet(ctx: &egui::Context, screen: Screen) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, OpenSheet(screen)));
}

pub fn close_sheet(ui: &Ui) {
    ui.data_mut(|data| data.remove::<OpenSheet>(egui::Id::NULL));
}

fn toggle_sheet(ui: &mut Ui, screen: Screen, size: impl FnOnce(Button<'static>) -> Button<'static>) {
    let is_open = is_sheet_open(ui, screen);
    let button =
        if is_open { Button::new(icon::CARET_DOWN, "Less") } else { Button::new(icon::CARET_UP, "More") };
    if size(button).show(ui).clicked() {
        close_sheet(ui);
        if !is_open {
            open_sheet(ui, screen);
        }
    }
}

/// Shows the row with the Menu, Copy link and Help buttons. Given a `status`, it also shows the screen's
/// title and that line between them.
fn heading(ui: &mut Ui, commands: &mut Commands, screen: Screen, status: Option<&str>) {
    let (is_folded, height) = (is_folded(ui), control_height(ui));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = if is_folded { 0.0 } else { 8.0 };
        let menu =
            if is_folded { Button::icon_only(icon::HOUSE, "Menu") } else { Button::new(icon::HOUSE, "Menu") };
        menu.show_and_send(ui, commands, ShellCommand::Show(Screen::Menu));
        if let Some(status) = status {
            let size = egui::vec2((ui.available_width() - 2.0 * height - 2.0 * GAP).max(1.0), height);
            ui.add_space(GAP);
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add_space((height - 36.0) / 2.0);
                let (title, colour) = (help::summary(screen).0, Palette::of(ui).text);
                ui.label(widgets::fitted_line(ui, title, widgets::bold(15.5), colour, size.x));
                status_line(ui, status);
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Device::of(ui).is_short() {
                toggle_sheet(ui, screen, |button| button.width(76.0));
            }
            Button::icon_only(icon::QUESTION, "Help").show_and_send(ui, commands, ShellCommand::Help);
            // In the unfolded panel, tic-tac-toe has this button in its list of moves, to keep its first
            // view plain.
            if is_folded || screen != Screen::TicTacToe {
                Button::icon_only(icon::LINK, "Copy link").show_and_send(ui, commands, LinkCommand::Copy);
            }
        });
    });
}

fn status_line(ui: &mut Ui, status: &str) {
    widgets::fitted_label(ui, status, FontId::proportional(13.5), Palette::of(ui).faint_text);
}
