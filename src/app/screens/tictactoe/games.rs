//! Choosing which game to play: a list of presets, and a dialog for any other board.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{BoardCommand, session::Session};
use crate::{
    app::{
        Phase,
        screens::common::help::WinningRule,
        ui::{Gui, Layer, dialog, lists, widgets},
    },
    tictactoe::Rules,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_custom_board.in_set(Layer::Overlay));
    app.add_systems(Update, tell_help.in_set(Phase::Present).run_if(resource_changed::<Session>));
}

fn tell_help(session: Res<Session>, mut winning_rule: ResMut<WinningRule>) {
    winning_rule.set_if_neq(WinningRule(rules_in_words(session.rules())));
}

fn presets() -> impl Iterator<Item = Rules> {
    let larger = [(4, 4), (5, 4), (15, 5)].into_iter().filter_map(|(side, k)| Rules::new(side, side, k).ok());
    [Rules::CLASSIC].into_iter().chain(larger).chain([Rules::CLASSIC.with_misere(true), Rules::ULTIMATE])
}

/// The game for a player who has mastered this one.
pub fn larger_than(rules: Rules) -> Option<Rules> {
    let is_larger = |other: &Rules| other.area() > rules.area().max(16);
    presets().filter(is_larger).min_by_key(|other| other.area())
}

pub fn name(rules: Rules) -> String {
    let size = format!("{}×{}", rules.columns(), rules.rows());
    match (rules.is_three_by_three(), rules.is_misere()) {
        _ if rules.is_ultimate() => "Ultimate".to_owned(),
        (true, false) => "Classic".to_owned(),
        (true, true) => "Misère".to_owned(),
        (false, false) => format!("{size}, {} in a row", rules.k()),
        (false, true) => format!("{size}, {} in a row loses", rules.k()),
    }
}

/// How the game is won.
pub fn rules_in_words(rules: Rules) -> String {
    let k = rules.k();
    if rules.is_ultimate() {
        "Where you play in a small board picks the board that your opponent plays in.\n\
         Win three small boards in a line. If yours is closed, play in any that is lit."
            .to_owned()
    } else if rules.is_misere() {
        format!("Whoever makes {k} in a row loses.")
    } else if rules == Rules::CLASSIC {
        "The first to fill a row, a column or a diagonal wins.".to_owned()
    } else {
        format!("The first to get {k} or more in a row wins: across, down or diagonally.")
    }
}

pub fn picker(ui: &mut egui::Ui, current: Rules, commands: &mut Commands) {
    let options =
        presets().map(|rules| (Some(rules), name(rules))).chain([(None, "Another board…".to_owned())]);
    let preset = presets().find(|&rules| rules == current);
    match lists::drop_down(ui, "Choose the game", &name(current), &preset, options) {
        Some(Some(rules)) => _ = commands.write_message(BoardCommand::SetRules(rules)),
        Some(None) => dialog::open(
            commands,
            CustomBoardDialog(if current.is_ultimate() { Rules::CLASSIC } else { current }),
        ),
        None => {}
    }
}

#[derive(Component)]
struct CustomBoardDialog(Rules);

fn show_custom_board(gui: Res<Gui>, mut open: Single<&mut CustomBoardDialog>, mut commands: Commands) {
    let rules = &mut open.0;
    let chosen = dialog::ask(&gui, &mut commands, "Another board", 360.0, |ui| {
        let (mut rows, mut columns, mut k, mut misere) =
            (rules.rows(), rules.columns(), rules.k(), rules.is_misere());
        let number = |ui: &mut egui::Ui, name: &str, value: &mut u8| {
            widgets::caption(ui, &format!("{name}: {value}"));
            widgets::slider(ui, name, value, Rules::SIDES, ui.available_width());
        };
        number(ui, "Columns", &mut columns);
        number(ui, "Rows", &mut rows);
        number(ui, "In a row", &mut k);
        k = k.min(rows.max(columns));
        widgets::caption(ui, "Making a line");
        widgets::choice(ui, &mut misere, &[(false, "Wins"), (true, "Loses (misère)")]);
        *rules = Rules::new(rows, columns, k).unwrap_or_default().with_misere(misere);
        ui.add_space(10.0);
        dialog::confirm(ui, "Start").then_some(*rules)
    });
    if let Some(rules) = chosen {
        commands.write_message(BoardCommand::SetRules(rules));
    }
}
