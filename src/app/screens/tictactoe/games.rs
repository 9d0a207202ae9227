//! Choosing which game to play: a list of presets, and a dialog for any other board.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{BoardCommand, command::StudyCommand, session::TicTacToeSession};
use crate::{
    app::{
        Phase,
        screens::common::help::WinningRule,
        ui::{Gui, UiLayer, dialog, lists, widgets},
    },
    tictactoe::{Rules, Variant},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_custom_board.in_set(UiLayer::Overlay));
    app.add_systems(Update, update_help.in_set(Phase::Present).run_if(resource_changed::<TicTacToeSession>));
}

fn update_help(session: Res<TicTacToeSession>, mut winning_rule: ResMut<WinningRule>) {
    winning_rule.set_if_neq(WinningRule(session.rules().how_to_win()));
}

#[derive(PartialEq)]
enum Choice {
    Preset(Rules),
    AnotherBoard,
    Study(StudyCommand),
}

pub fn picker(ui: &mut egui::Ui, current: Rules, commands: &mut Commands) {
    let presets = Rules::presets().map(|rules| (Choice::Preset(rules), rules.title()));
    let others = [
        (Choice::AnotherBoard, "Another board…"),
        (Choice::Study(StudyCommand::SetUp), "Set up a position"),
        (Choice::Study(StudyCommand::ListPastGames), "Past games…"),
    ];
    let options = presets.chain(others.map(|(choice, name)| (choice, name.to_owned())));
    let is_preset = Rules::presets().any(|rules| rules == current);
    let shown = if is_preset { Choice::Preset(current) } else { Choice::AnotherBoard };
    match lists::drop_down(ui, "Choose the game", &current.title(), &shown, options) {
        Some(Choice::Preset(rules)) => _ = commands.write_message(BoardCommand::SetRules(rules)),
        Some(Choice::AnotherBoard) => dialog::open(
            commands,
            CustomBoardDialog(if current.variant().has_fixed_board() { Rules::CLASSIC } else { current }),
        ),
        Some(Choice::Study(command)) => _ = commands.write_message(command),
        None => {}
    }
}

#[derive(Component)]
struct CustomBoardDialog(Rules);

fn show_custom_board(gui: Res<Gui>, mut open: Single<&mut CustomBoardDialog>, mut commands: Commands) {
    let rules = &mut open.0;
    let chosen = dialog::ask(&gui, &mut commands, "Another board", 360.0, |ui| {
        let (mut rows, mut columns, mut k, mut variant) =
            (rules.rows(), rules.columns(), rules.k(), rules.variant());
        let number = |ui: &mut egui::Ui, name: &str, value: &mut u8| {
            widgets::caption(ui, &format!("{name}: {value}"));
            widgets::slider(ui, name, value, Rules::SIDES, ui.available_width());
        };
        number(ui, "Columns", &mut columns);
        number(ui, "Rows", &mut rows);
        number(ui, "In a row", &mut k);
        k = k.min(rows.max(columns));
        widgets::caption(ui, "Making a line");
        let variants: Vec<_> = Variant::ALL
            .iter()
            .filter_map(|&variant| Some((variant, variant.custom_board_label()?)))
            .collect();
        for pair in variants.chunks(2) {
            widgets::choice(ui, &mut variant, pair);
        }
        *rules = Rules::new(rows, columns, k).unwrap_or_default().with_variant(variant);
        ui.add_space(10.0);
        dialog::confirm(ui, "Start").then_some(*rules)
    });
    if let Some(rules) = chosen {
        commands.write_message(BoardCommand::SetRules(rules));
    }
}
