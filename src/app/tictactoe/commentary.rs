//! The line above the board, which says whose turn it is, and the coach's words below it.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::{
    BoardCommand, games,
    overlay::{self, Placed},
    session::Opponent,
    shown::Shown,
};
use crate::{
    app::ui::{
        Palette, drawings,
        widgets::{self, Button, Look, bold, icon},
    },
    tictactoe::{Outcome, coach::Review},
};

pub const HEIGHT_ABOVE: f32 = 74.0;
/// It is kept free even when there is nothing to say, so that the board does not jump.
pub const HEIGHT_BELOW: f32 = 104.0;

pub fn above(ui: &mut Ui, rect: Rect, shown: &Shown) {
    let (session, position) = (&shown.session, shown.session.position());
    let mark = position.to_move().or(position.outcome().and_then(Outcome::winner));
    let words = match (mark.map(|mark| session.is_person(mark)), position.outcome()) {
        (Some(true), None) if session.is_puzzle() && !has_lost_the_win(shown) => {
            format!("{} to play and win", session.side())
        }
        (Some(true), Some(_)) if session.is_puzzle() => "Solved!".to_owned(),
        _ if session.opponent() == Opponent::Human => session.state_in_words(),
        (Some(true), None) => "Your turn".to_owned(),
        (Some(false), None) if session.computer_to_move().is_some() => "The computer is thinking…".to_owned(),
        (Some(false), None) => "The computer was to move".to_owned(),
        (Some(true), Some(_)) => "You win!".to_owned(),
        (Some(false), Some(_)) => "The computer wins".to_owned(),
        (None, _) => session.state_in_words(),
    };
    let size = (rect.width() / 16.0).clamp(12.0, 26.0).floor();
    let text = ui.painter().layout_no_wrap(words, bold(size), Palette::of(ui).text);
    let indent = if mark.is_some() { 1.5 * size } else { 0.0 };
    let corner = rect.center() - text.size() / 2.0 + vec2(indent / 2.0, 0.0);
    if let Some(mark) = mark {
        drawings::paint_mark(ui, mark, egui::pos2(corner.x - size, rect.center().y), size);
    }
    ui.place(Rect::from_min_size(corner, text.size()), egui::Label::new(text));
}

pub fn below(ui: &mut Ui, rect: Rect, board: &Placed, shown: &Shown, commands: &mut Commands) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center)));
    let (session, answers) = (&shown.session, &shown.answers);
    let size = if rect.width() < 480.0 { 13.0 } else { 15.5 };
    let say = |ui: &mut Ui, words: &str| ui.label(RichText::new(words).size(size));
    let note = |ui: &mut Ui, words: &str| ui.label(RichText::new(words).size(size).weak());
    let mut buttons = Vec::new();

    if answers.puzzle.is_waiting() {
        note(ui, "Looking for a puzzle…");
    } else if answers.hint.is_waiting() {
        note(ui, "The coach is thinking…");
    } else if let Some(Some(hint)) = answers.hint.answer() {
        say(ui, &hint.to_string());
    } else if session.is_puzzle() && session.position().outcome() == Some(Outcome::Win(session.side())) {
        buttons.push((icon::PUZZLE_PIECE, "Next puzzle", BoardCommand::NewPuzzle));
    } else if let Some(review) = answers.review.answer() {
        say(ui, &review.to_string());
        if let Review::Turned(blunder) = review
            && session.game().played() != blunder.after
        {
            let name = if session.is_person(blunder.mover) { "Try again from there" } else { "Show me" };
            buttons.push((icon::ARROW_COUNTER_CLOCKWISE, name, BoardCommand::GoTo(blunder.after)));
        }
    } else if answers.review.is_waiting() {
        note(ui, "The coach is going through the game…");
    } else if has_lost_the_win(shown) {
        say(ui, "That let the win slip away.");
        buttons.push((icon::ARROW_COUNTER_CLOCKWISE, "Try again", BoardCommand::GoTo(0)));
    } else if shown.coach.shows_analysis {
        note(ui, &legend(board, shown));
    } else if let Some(rules) = games::rules_in_words(session.rules()) {
        note(ui, &rules);
    }
    if session.position().outcome().is_some() {
        buttons.push((icon::SPARKLE, "Bring it to life", BoardCommand::BringToLife));
    }

    let (count, gap) = (buttons.len() as f32, ui.spacing().item_spacing.x);
    let is_roomy = rect.width() > 420.0;
    let width = if is_roomy { 200.0 } else { 150.0 };
    let row = vec2((count * (width + gap) - gap).max(0.0), widgets::CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
        for (symbol, name, command) in buttons {
            Button::new(if is_roomy { symbol } else { "" }, name)
                .look(Look::Floating)
                .width(width)
                .sends(ui, commands, command);
        }
    });
}

/// In a puzzle.
fn has_lost_the_win(Shown { session, answers, .. }: &Shown) -> bool {
    let best = answers.analysis.answer().and_then(|ratings| ratings.first());
    session.is_puzzle()
        && session.person_to_move().is_some()
        && best.is_some_and(|(_, best)| !best.is_proved_win())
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
