//! The list of the game's moves, in which a click goes to that move.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Ui};

use super::{BoardCommand, coach::CoachAnswers};
use crate::{
    app::{
        input::link::LinkCommand,
        screens::common::side_panel,
        ui::widgets::{self, Button, icon},
    },
    tictactoe::{
        Game,
        coach::{Review, square_name},
    },
};

pub fn heading(ui: &mut Ui, game: &Game, commands: &mut Commands) {
    widgets::caption(ui, "Moves");
    let back = Button::icon_only(icon::CARET_LEFT, "One move back").enabled(game.played() > 0);
    let on = Button::icon_only(icon::CARET_RIGHT, "One move on").enabled(game.played() < game.moves().len());
    let step = |button: Button<'static>, step| (button.pressed(true), BoardCommand::StepThrough(step));
    widgets::equal_row(ui, commands, &[step(back, -1), step(on, 1)]);
    // A folded panel already has this button in its heading.
    if !side_panel::is_folded(ui) {
        let copy = Button::new(icon::LINK, "Copy link").width(ui.available_width());
        copy.show_and_send(ui, commands, LinkCommand::Copy);
    }
}

pub fn moves(ui: &mut Ui, game: &Game, answers: &CoachAnswers, commands: &mut Commands) {
    let blunder = match answers.review.answer() {
        Some(Review::Turned(blunder)) => Some(blunder.after),
        _ => None,
    };
    let turns = game.positions().iter().zip(game.moves()).enumerate();
    let moves = turns.filter_map(|(before, (position, &square))| {
        let (mover, name) = (position.to_move()?, square_name(position.rules(), square));
        let verdict = if blunder == Some(before) { " ??" } else { "" };
        Some(format!("{}. {mover} {name}{verdict}", before + 1))
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding = egui::vec2(8.0, 5.0);
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
            for (played, text) in ["Start".to_owned()].into_iter().chain(moves).enumerate() {
                if ui.selectable_label(played == game.played(), widgets::detail(text)).clicked() {
                    commands.write_message(BoardCommand::GoTo(played));
                }
            }
        });
    });
}
