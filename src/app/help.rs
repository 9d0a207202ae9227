//! How to play the screen that is showing, and its shortcuts.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Screen,
    ui::{
        Gui, Layer,
        commands::{HelpRow, Shortcuts},
        dialog, widgets,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_help.in_set(Layer::Overlay).run_if(any_with_component::<HelpDialog>),
    );
}

#[derive(Component)]
pub struct HelpDialog;

const LIFE: &str = "Draw some cells and press Play. A live cell survives with two or three live neighbours, \
    and a dead one is born with three. The left button draws, the right or middle button pans, and the \
    wheel zooms.";

const TIC_TAC_TOE: &str = "Take turns to click an empty square. The first to fill a row, a column or a \
    diagonal wins. A fork is two threats at once, which cannot both be blocked.";

fn show_help(gui: Res<Gui>, screen: Res<State<Screen>>, shortcuts: Res<Shortcuts>, mut commands: Commands) {
    dialog::show(&gui, &mut commands, "Help", 680.0, |ui| {
        for (mode, title, introduction) in
            [(Screen::Life, "Life", LIFE), (Screen::TicTacToe, "Tic-tac-toe", TIC_TAC_TOE)]
        {
            if [mode, Screen::Menu].contains(&screen) {
                section(ui, title, Some(introduction), &shortcuts.of(Some(mode)));
            }
        }
        section(ui, "Everywhere", None, &shortcuts.of(None));
    });
}

fn section(ui: &mut egui::Ui, title: &str, introduction: Option<&str>, rows: &[&HelpRow]) {
    widgets::caption(ui, title);
    if let Some(introduction) = introduction {
        ui.label(introduction);
    }
    let count = if ui.available_width() > 600.0 { 2 } else { 1 };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 32.0;
        ui.columns(count, |columns| {
            for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(count))) {
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
                for (does, caps) in rows {
                    egui::Sides::new().height(22.0).show(
                        ui,
                        |ui| ui.label(*does),
                        |ui| caps.iter().rev().for_each(|cap| widgets::key_cap(ui, cap)),
                    );
                }
            }
        });
    });
}
