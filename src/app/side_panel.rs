//! The slim panel beside a board. Where there is no room for it, it is a sheet that opens from a bar.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align, Layout, Panel, Ui};

use super::{
    Screen, help,
    link::LinkCommand,
    shell::ShellCommand,
    ui::{
        Device,
        widgets::{self, Button, icon, panel_frame},
    },
};

/// `shortcuts` are the few buttons that stay in view while the sheet is closed.
pub fn show(
    ui: &mut Ui,
    commands: &mut Commands,
    screen: Screen,
    shortcuts: impl FnOnce(&mut Ui, &mut Commands),
    contents: impl FnOnce(&mut Ui, &mut Commands),
) {
    let (title, _) = help::summary(screen);
    let scrolling = |ui: &mut Ui, commands: &mut Commands| {
        if ui.available_height() < 640.0 {
            ui.spacing_mut().item_spacing.y = 4.0;
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| contents(ui, commands));
    };
    if !Device::of(ui).has_sheets() {
        widgets::side_panel(ui, Panel::left(title), 256.0, panel_frame(ui, 14, 9)).show(ui, |ui| {
            heading(ui, commands, screen, "");
            scrolling(ui, commands);
        });
        return;
    }
    Panel::top("heading").frame(panel_frame(ui, 8, 4)).show(ui, |ui| heading(ui, commands, screen, title));
    let is_open = ui.data(|data| data.get_temp::<OpenSheet>(egui::Id::NULL)) == Some(OpenSheet(screen));
    Panel::bottom("bar").frame(panel_frame(ui, 8, 6)).show(ui, |ui| {
        ui.horizontal(|ui| {
            if !is_open {
                shortcuts(ui, commands);
            }
            let (symbol, name) = if is_open { (icon::CARET_DOWN, "Less") } else { (icon::CARET_UP, "More") };
            if Button::new(symbol, name).width(ui.available_width()).show(ui).clicked() {
                close_sheet(ui);
                if !is_open {
                    ui.data_mut(|data| data.insert_temp(egui::Id::NULL, OpenSheet(screen)));
                }
            }
        });
    });
    if is_open {
        widgets::side_panel(ui, Panel::left(title), 0.0, panel_frame(ui, 14, 9))
            .show(ui, |ui| scrolling(ui, commands));
    }
}

#[derive(Clone, PartialEq)]
struct OpenSheet(Screen);

pub fn close_sheet(ui: &Ui) {
    ui.data_mut(|data| data.remove::<OpenSheet>(egui::Id::NULL));
}

fn heading(ui: &mut Ui, commands: &mut Commands, screen: Screen, title: &str) {
    ui.horizontal(|ui| {
        Button::new(icon::HOUSE, "Menu").sends(ui, commands, ShellCommand::Show(Screen::Menu));
        if !title.is_empty() {
            ui.label(egui::RichText::new(title).font(widgets::bold(17.0)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            Button::icon_only(icon::QUESTION, "Help").sends(ui, commands, ShellCommand::Help);
            // Tic-tac-toe has it with its moves, so that its first view stays plain.
            if screen != Screen::TicTacToe {
                Button::icon_only(icon::LINK, "Copy link").sends(ui, commands, LinkCommand::Copy);
            }
        });
    });
}
