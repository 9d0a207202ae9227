//! The line above the board, which says whose turn it is, and the coach's words below it.

use bevy_egui::egui::Ui;

use super::{
    BoardCommand, games, overlay,
    session::{Opponent, Players},
    shown::Shown,
};
use crate::{
    app::{
        drawing::board::{Placed, bands::Bands},
        ui::{
            Device,
            widgets::{Look, icon},
        },
    },
    tictactoe::{Level, Outcome, Rules, coach::Review},
};

/// After this many games that were not lost, something harder is offered.
const GAMES_TO_MASTER: u32 = 3;

pub fn above(ui: &mut Ui, bands: &Bands, shown: &Shown) {
    let (session, position) = (&shown.session, shown.session.position());
    let mark = position.to_move().or(position.outcome().and_then(Outcome::winner));
    let words = match (mark.map(|mark| session.is_person(mark)), position.outcome()) {
        _ if session.opponent() == Opponent::Human => session.state_in_words(),
        (Some(true), None) => "Your turn".to_owned(),
        (Some(false), None) if shown.computer.has_failed() => "The computer's turn".to_owned(),
        (Some(false), None) if session.computer_to_move().is_some() => "The computer is thinking…".to_owned(),
        (Some(false), None) => "The computer was to move".to_owned(),
        (Some(true), Some(_)) => "You win!".to_owned(),
        (Some(false), Some(_)) => "The computer wins".to_owned(),
        (None, _) => session.state_in_words(),
    };
    bands.headline(ui, mark, &words);
}

pub fn below(ui: &Ui, bands: &mut Bands, shown: &Shown) {
    let (session, answers) = (&shown.session, &shown.answers);
    let mut buttons = Vec::new();
    if shown.computer.has_failed() || answers.has_failed() {
        let who = if shown.computer.has_failed() { "computer" } else { "coach" };
        bands.say(&format!("The {who} could not work that out."));
        buttons.push((icon::ARROWS_CLOCKWISE, "Ask again", BoardCommand::Retry));
    } else if answers.hint.is_waiting() {
        bands.note("The coach is thinking…");
    } else if let Some(Some(hint)) = answers.hint.answer() {
        bands.hint = Some(hint.square);
        bands.say(&hint.to_string());
    } else if let Some(review) = answers.review.answer() {
        let is_computers = matches!(review, Review::Turned(blunder) if !session.is_person(blunder.mover));
        bands.say(&format!("{}{review}", if is_computers { "The computer slipped. " } else { "" }));
        if let Review::Turned(blunder) = review
            && session.game().played() != blunder.after
        {
            let try_again = if Device::of(ui).is_short() { "Try again" } else { "Try again from there" };
            let name = if session.is_person(blunder.mover) { try_again } else { "Show me" };
            buttons.push((icon::ARROW_COUNTER_CLOCKWISE, name, BoardCommand::GoTo(blunder.after)));
        }
    } else if answers.review.is_waiting() {
        bands.note("The coach is going through the game…");
    } else if shown.coach.shows_analysis {
        bands.note(&legend(&bands.board, shown));
    } else if session.rules() != Rules::CLASSIC {
        bands.note(&games::rules_in_words(session.rules()));
    }
    let harder = something_harder(shown).map(|(name, command)| (format!("Try {name}"), command));
    buttons.extend(harder.as_ref().map(|(name, command)| (icon::TREND_UP, &name[..], *command)));
    if session.position().outcome().is_some() {
        buttons.push((icon::SPARKLE, "Bring it to life", BoardCommand::BringToLife));
    }
    bands.buttons(Look::Floating, &buttons);
}

/// The next level or a larger game, for a player who has just won or drawn again.
fn something_harder(shown: &Shown) -> Option<(String, BoardCommand)> {
    let (session, score) = (&shown.session, shown.session.score());
    let Opponent::Computer(level) = session.opponent() else { return None };
    let is_lost = session.position().outcome()? == Outcome::Win(session.side().other());
    if is_lost || score.wins[0] + score.draws < GAMES_TO_MASTER {
        return None;
    }
    match Level::ALL.into_iter().find(|&next| next > level).map(Opponent::Computer) {
        Some(opponent) => {
            let players = Players { opponent, ..session.players() };
            Some((shown.opponent_in_words(opponent).0.to_owned(), BoardCommand::SetPlayers(players)))
        }
        None => games::larger_than(session.rules())
            .map(|rules| (games::name(rules), BoardCommand::SetRules(rules))),
    }
}

fn legend(board: &Placed, shown: &Shown) -> String {
    let Some(ratings) = shown.answers.analysis.answer() else {
        return if shown.answers.analysis.is_waiting() { "Analysing…" } else { "" }.to_owned();
    };
    let mover = shown.session.position().to_move().map(|mark| mark.to_string()).unwrap_or_default();
    let proofs = if overlay::is_terse(board) {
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
