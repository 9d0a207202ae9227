//! The headline above the board, which says whose turn it is, and the coach's words below it.

use bevy_egui::egui::Ui;

use super::{
    BoardCommand,
    coach::{Coach, CoachAnswers},
    command::StudyCommand,
    computer::Computer,
    overlay, progression,
    session::{Opponent, TicTacToeSession},
};
use crate::{
    app::{
        drawing::board::{BoardPainter, captions::Captions},
        screens::common::side_panel,
        ui::{
            Device,
            widgets::{ButtonStyle, icon},
        },
    },
    tictactoe::{Mark, Outcome, Rules, swap2},
};

pub fn above(ui: &mut Ui, captions: &Captions, session: &TicTacToeSession, computer: &Computer) {
    let (position, current) = (session.position(), session.current());
    let mark = position.to_move().or(position.outcome().and_then(Outcome::winner));
    let words = match (mark.map(|mark| current.is_person(mark)), position.outcome()) {
        _ if session.opponent() == Opponent::Human => session.state_in_words(),
        _ if current.person_may_choose_side() => "Choose your side".to_owned(),
        _ if current.computers_duty().is_some() && computer.has_failed() => "The computer's turn".to_owned(),
        _ if current.computers_duty().is_some() => "The computer is thinking…".to_owned(),
        _ if let Some(mark) = current.person_to_move().filter(|_| current.is_swapping) => {
            format!("Place an {mark}")
        }
        // In a game from elsewhere, neither side need be the player.
        _ if current.is_as_given() => session.state_in_words(),
        (Some(true), None) => "Your turn".to_owned(),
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
    } else if let Some(Some(hint)) = answers.hint.answer() {
        captions.hint = Some(hint.square);
        captions.say(&hint.to_string());
    } else if coach.wants_hint(session) {
        captions.note("The coach is thinking…");
    } else if session.current().is_swapping {
        explain_swap2(captions, session);
    } else if let Some(mistake) = answers.mistake_in_view(session) {
        let is_own = session.current().is_person(mistake.mover);
        let is_computers = !is_own && !session.current().is_as_given();
        captions.say(&format!("{}{mistake}", if is_computers { "The computer slipped. " } else { "" }));
        if session.game().played() != mistake.after {
            let try_again = if Device::of(ui).is_short() { "Try again" } else { "Try again from there" };
            let name = if is_own { try_again } else { "Show me" };
            buttons.push((icon::ARROW_COUNTER_CLOCKWISE, name, BoardCommand::GoTo(mistake.after)));
        }
    } else if coach.shows_analysis && session.is_open_to_advice() {
        captions.note(&legend(&captions.board, session, answers));
    } else if session.is_in_variation() {
        captions.note("This is a variation. The game and the score stay as they were.");
    } else if let Some(summary) = answers.summary() {
        if session.game().is_at_end() {
            captions.say(&summary.to_string());
        }
    } else if answers.analyst.review().is_some() {
        captions.note("The coach is going through the game…");
    } else if session.rules() != Rules::CLASSIC {
        captions.note(&session.rules().how_to_win());
    }
    if session.is_in_variation() {
        captions.buttons(
            ButtonStyle::Floating,
            &[(icon::ARROW_UP, "Back to the game", StudyCommand::LeaveVariation)],
        );
    } else if session.position().outcome().is_some()
        && !session.rules().is_three_by_three()
        && (!coach.shows_moves || side_panel::is_folded(ui))
    {
        captions.buttons(ButtonStyle::Floating, &[(icon::LIST_NUMBERS, "Review", StudyCommand::ShowReview)]);
    }
    let harder = progression::next_challenge(session, computer)
        .map(|(name, command)| (format!("Try {name}"), command));
    buttons.extend(harder.as_ref().map(|(name, command)| (icon::TREND_UP, &name[..], *command)));
    if session.position().outcome().is_some() {
        buttons.push((icon::SPARKLE, "Bring it to life", BoardCommand::BringToLife));
    }
    captions.buttons(ButtonStyle::Floating, &buttons);
}

fn explain_swap2(captions: &mut Captions, session: &TicTacToeSession) {
    let (played, may_choose) = (session.game().played(), session.current().person_may_choose_side());
    captions.say(match (session.current().person_to_move().is_some(), may_choose) {
        (true, true) => "O moves next. Take a side, or place an O and an X and let the computer choose.",
        (false, true) => "O moves next. Take a side.",
        (true, false) if played < swap2::OPENING_MARKS => {
            "Place X, O and X. Keep it even: the computer then takes either side."
        }
        (true, false) => "Place one more. The computer then takes either side.",
        (false, false) => "In swap2, one player places X, O and X, and the other chooses a side.",
    });
    if may_choose {
        let take = |name, side| (icon::CHECK, name, BoardCommand::TakeSide(side));
        captions.buttons(ButtonStyle::Floating, &[take("Take X", Mark::X), take("Take O", Mark::O)]);
    }
}

/// Returns the text that explains the analysis's labels.
fn legend(board: &BoardPainter, session: &TicTacToeSession, answers: &CoachAnswers) -> String {
    let Some(ratings) = answers.ratings(session) else { return "Analysing…".to_owned() };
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
