//! The headline above the board, which says whose turn it is, and the coach's words below it.

use bevy_egui::egui::Ui;

use super::{
    BoardCommand,
    coach::{Coach, CoachAnswers},
    computer::Computer,
    overlay, progression,
    session::{Opponent, TicTacToeSession},
};
use crate::{
    app::{
        drawing::board::{BoardPainter, captions::Captions},
        ui::{
            Device,
            widgets::{ButtonStyle, icon},
        },
    },
    tictactoe::{Outcome, Rules, coach::Review},
};

pub fn above(ui: &mut Ui, captions: &Captions, session: &TicTacToeSession, computer: &Computer) {
    let position = session.position();
    let mark = position.to_move().or(position.outcome().and_then(Outcome::winner));
    let words = match (mark.map(|mark| session.is_person(mark)), position.outcome()) {
        _ if session.opponent() == Opponent::Human => session.state_in_words(),
        (Some(true), None) => "Your turn".to_owned(),
        (Some(false), None) if computer.has_failed() => "The computer's turn".to_owned(),
        (Some(false), None) if session.computer_to_move().is_some() => "The computer is thinking…".to_owned(),
        (Some(false), None) => "The computer was to move".to_owned(),
        (Some(true), Some(_)) => "You win!".to_owned(),
        (Some(false), Some(_)) => "The computer wins".to_owned(),
        (None, _) => session.state_in_words(),
    };
    captions.headline(ui, mark, &words);
}

pub fn below(
    ui: &Ui,
    captions: &mut Captions,
    session: &TicTacToeSession,
    computer: &Computer,
    coach: &Coach,
    answers: &CoachAnswers,
) {
    let mut buttons = Vec::new();
    if computer.has_failed() || answers.has_failed() {
        let who = if computer.has_failed() { "computer" } else { "coach" };
        captions.say(&format!("The {who} could not work that out."));
        buttons.push((icon::ARROWS_CLOCKWISE, "Ask again", BoardCommand::Retry));
    } else if answers.hint.is_waiting() {
        captions.note("The coach is thinking…");
    } else if let Some(Some(hint)) = answers.hint.answer() {
        captions.hint = Some(hint.square);
        captions.say(&hint.to_string());
    } else if let Some(review) = answers.review.answer() {
        let is_computers = matches!(review, Review::Turned(blunder) if !session.is_person(blunder.mover));
        captions.say(&format!("{}{review}", if is_computers { "The computer slipped. " } else { "" }));
        if let Review::Turned(blunder) = review
            && session.game().played() != blunder.after
        {
            let try_again = if Device::of(ui).is_short() { "Try again" } else { "Try again from there" };
            let name = if session.is_person(blunder.mover) { try_again } else { "Show me" };
            buttons.push((icon::ARROW_COUNTER_CLOCKWISE, name, BoardCommand::GoTo(blunder.after)));
        }
    } else if answers.review.is_waiting() {
        captions.note("The coach is going through the game…");
    } else if coach.shows_analysis {
        captions.note(&legend(&captions.board, session, answers));
    } else if session.rules() != Rules::CLASSIC {
        captions.note(&session.rules().how_to_win());
    }
    let harder = progression::next_challenge(session, computer)
        .map(|(name, command)| (format!("Try {name}"), command));
    buttons.extend(harder.as_ref().map(|(name, command)| (icon::TREND_UP, &name[..], *command)));
    if session.position().outcome().is_some() {
        buttons.push((icon::SPARKLE, "Bring it to life", BoardCommand::BringToLife));
    }
    captions.buttons(ButtonStyle::Floating, &buttons);
}

/// Returns the text that explains the analysis's labels.
fn legend(board: &BoardPainter, session: &TicTacToeSession, answers: &CoachAnswers) -> String {
    let Some(ratings) = answers.analysis.answer() else {
        return if answers.analysis.is_waiting() { "Analysing…" } else { "" }.to_owned();
    };
    let mover = session.position().to_move().map(|mark| mark.to_string()).unwrap_or_default();
    let proofs = if overlay::needs_short_labels(board) {
        "W, D and L are wins, draws and losses"
    } else {
        "Wins, draws and losses"
    };
    if ratings.iter().all(|(_, rating)| rating.proved().is_some()) {
        format!(
            "What each square brings {mover} with best play.\n{proofs}: all proved, and counted in turns."
        )
    } else {
        format!(
            "Numbers are estimates of {mover}'s chances, in percent.\n{proofs} that are proved, counted in turns."
        )
    }
}
