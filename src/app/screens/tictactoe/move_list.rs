//! The Moves panel: the review, the variations, and the list of moves, in which a click goes to that move.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Ui};

use super::{BoardCommand, coach::CoachAnswers, command::StudyCommand, graph, session::TicTacToeSession};
use crate::{
    app::{
        input::link::LinkCommand,
        screens::common::side_panel,
        ui::{
            Palette, lists,
            widgets::{self, Button, icon},
        },
    },
    tictactoe::{Game, coach::square_name, record::Record},
};

pub fn heading(ui: &mut Ui, session: &TicTacToeSession, answers: &CoachAnswers, commands: &mut Commands) {
    let game = session.game();
    widgets::caption(ui, "Moves");
    let back = Button::icon_only(icon::CARET_LEFT, "One move back").enabled(game.played() > 0);
    let on = Button::icon_only(icon::CARET_RIGHT, "One move on").enabled(!game.is_at_end());
    let step = |button: Button<'static>, step| (button.pressed(true), BoardCommand::StepThrough(step));
    widgets::equal_row(ui, commands, &[step(back, -1), step(on, 1)]);
    review(ui, session, answers, commands);
    if session.record().lines().len() > 1 {
        variations(ui, session.record(), commands);
    }
    // A folded panel already has this button in its heading.
    if !side_panel::is_folded(ui) {
        let copy = Button::new(icon::LINK, "Copy link").width(ui.available_width());
        copy.show_and_send(ui, commands, LinkCommand::Copy);
    }
    records_menu(ui, session, commands);
}

fn records_menu(ui: &mut Ui, session: &TicTacToeSession, commands: &mut Commands) {
    use StudyCommand::{CopyMoves, ListPastGames, OpenFile, PasteMoves, SavePsq, SaveSgf, SetUp};
    let button = Button::new(icon::FOLDER_OPEN, "Games").width(ui.available_width()).show(ui);
    lists::menu(&button, |ui| {
        let psq = session.rules().is_gomoku().then_some(SavePsq);
        for command in [ListPastGames, SetUp, CopyMoves, PasteMoves, OpenFile, SaveSgf].into_iter().chain(psq)
        {
            lists::item(ui, commands, command);
        }
    });
}

fn review(ui: &mut Ui, session: &TicTacToeSession, answers: &CoachAnswers, commands: &mut Commands) {
    let Some(review) = answers.analyst.review() else { return };
    let caption = match review.next_to_analyse() {
        Some(_) => {
            format!("Reviewing: {} of {}", review.scores.iter().flatten().count(), review.scores.len())
        }
        None => "Who stood better".to_owned(),
    };
    widgets::caption(ui, &caption);
    let current = (!session.is_in_variation()).then(|| session.game().played());
    if let Some(played) = graph::show(ui, review, current).filter(|&played| Some(played) != current) {
        commands.write_message(StudyCommand::ShowLine(0, played));
    }
    let practise = Button::new("", "Practise your mistakes").width(ui.available_width());
    practise.enabled(!answers.own_mistakes(session).is_empty()).show_and_send(
        ui,
        commands,
        StudyCommand::Practise,
    );
}

fn variations(ui: &mut Ui, record: &Record, commands: &mut Commands) {
    widgets::caption(ui, "Variations");
    let name = |index: usize| match move_text(&record.lines()[index], record.branch_point(index)) {
        Some(first_move) if index > 0 => format!("Try {first_move}"),
        _ => "The game".to_owned(),
    };
    let (current, options) =
        (record.line_index(), (0..record.lines().len()).map(|index| (index, name(index))));
    if let Some(index) = lists::drop_down(ui, "Choose the variation", &name(current), &current, options) {
        commands.write_message(StudyCommand::ShowLine(index, usize::MAX));
    }
    if current > 0 {
        let delete = Button::new(icon::TRASH, "Delete variation").width(ui.available_width());
        delete.show_and_send(ui, commands, StudyCommand::DeleteVariation);
    }
}

/// Describes the move that follows `played` others, such as `3. X H8`.
fn move_text(game: &Game, played: usize) -> Option<String> {
    let (position, &square) = (&game.positions()[played], game.moves().get(played)?);
    Some(format!("{}. {} {}", played + 1, position.to_move()?, square_name(position.rules(), square)))
}

pub fn moves(ui: &mut Ui, session: &TicTacToeSession, answers: &CoachAnswers, commands: &mut Commands) {
    let (game, mistakes) = (session.game(), if session.is_in_variation() { &[] } else { answers.mistakes() });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding = egui::vec2(8.0, 5.0);
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
            for played in 0..=game.moves().len() {
                let text = played
                    .checked_sub(1)
                    .and_then(|before| move_text(game, before))
                    .unwrap_or("Start".to_owned());
                let text = match mistakes.iter().find(|mistake| mistake.after + 1 == played) {
                    Some(mistake) => {
                        let better = square_name(session.rules(), mistake.better);
                        widgets::detail(format!("{text} ??\nBetter: {better}")).color(Palette::of(ui).error)
                    }
                    None => widgets::detail(text),
                };
                if ui.selectable_label(played == game.played(), text).clicked() {
                    commands.write_message(BoardCommand::GoTo(played));
                }
            }
        });
    });
}
