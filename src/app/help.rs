//! How to play the screen that is showing, and its shortcuts.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Screen,
    life::{ClipboardCommand, FileCommand, LifeCommand},
    screen::{Dialog, ShellCommand},
    tictactoe::BoardCommand,
    ui::{
        Gui, Layer, dialog,
        keys::{Binding, Bound, Chord},
        widgets,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_help.in_set(Layer::Overlay).run_if(resource_equals(Dialog::Help)),
    );
}

const LIFE: &str = "Draw some cells and press Play. A live cell survives with two or three live neighbours, \
    and a dead one is born with three. The left button draws, the right or middle button pans, and the \
    wheel zooms.";

const TIC_TAC_TOE: &str = "Take turns to click an empty square. The first to fill a row, a column or a \
    diagonal wins. X always starts. A fork is two threats at once, which cannot both be blocked.";

/// What a line of the help says, and the keys beside it.
type Row = (&'static str, Vec<String>);

fn rows<C: Bound>() -> Vec<Row> {
    let row = |group: &[Binding<C>]| {
        let chords: Vec<Chord> = group.iter().flat_map(|binding| binding.chords).copied().collect();
        let caps = match chords[..] {
            [first @ Chord::Pad(_), .., Chord::Pad(last)] => vec![format!("{first} to {last}")],
            _ => chords.iter().map(Chord::to_string).collect(),
        };
        (group[0].does, caps)
    };
    C::BINDINGS.chunk_by(|a, b| a.does == b.does).map(row).collect()
}

fn show_help(gui: Res<Gui>, screen: Res<State<Screen>>, mut open: ResMut<Dialog>) {
    dialog::show(&gui, &mut open, "Help", 680.0, |ui| {
        if *screen != Screen::TicTacToe {
            section(
                ui,
                "Life",
                Some(LIFE),
                &[rows::<LifeCommand>(), rows::<ClipboardCommand>(), rows::<FileCommand>()].concat(),
            );
        }
        if *screen != Screen::Life {
            section(ui, "Tic-tac-toe", Some(TIC_TAC_TOE), &rows::<BoardCommand>());
        }
        section(ui, "Everywhere", None, &rows::<ShellCommand>());
    });
}

fn section(ui: &mut egui::Ui, title: &str, introduction: Option<&str>, rows: &[Row]) {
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
