//! The layout of the puzzles screen: the ladder beside the board, the task above it, and the coach's words
//! below.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::attempt::{PuzzleAnswers, PuzzleAttempt, PuzzleCommand, PuzzleSource, today};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardLayout, captions::BoardArea},
        feedback::achievements::Achievements,
        screens::{
            common::{
                course::{CourseCommand, Track, contents},
                shell::Subtitle,
                side_panel,
            },
            tictactoe::TicTacToeSession,
        },
        ui::{
            Palette, add_panels,
            widgets::{Button, ButtonStyle, icon},
        },
    },
    tictactoe::puzzle::{LADDER, Verdict},
    wording::counted,
};

pub fn plugin(app: &mut App) {
    add_panels(app, Screen::Puzzles, show_screen);
}

fn show_screen(
    mut area: BoardArea,
    attempt: Res<PuzzleAttempt>,
    answers: Res<PuzzleAnswers>,
    achievements: Res<Achievements>,
    session: Res<TicTacToeSession>,
    mut subtitle: ResMut<Subtitle>,
    mut commands: Commands,
) {
    let (ui, game, rules) = (&mut area.gui.root(), &attempt.game, attempt.puzzle.start.rules());
    let (item, place) = match attempt.source {
        PuzzleSource::Ladder(item) => (Some(item), LADDER.outline.place_of(item)),
        PuzzleSource::Day(day) => (None, day.to_string()),
    };
    let is_solved = attempt.verdict == Some(Verdict::Solved);
    subtitle.set_if_neq(Subtitle(format!("Puzzles - {place}{}", if is_solved { " - Done" } else { "" })));
    let above = |ui: &mut Ui, commands: &mut Commands| {
        of_the_day(ui, commands, &achievements, item.is_none());
        if let solved @ 1.. = session.random_puzzles_solved() {
            ui.label(RichText::new(format!("Random puzzles solved: {solved}")).small().weak());
        }
    };
    let status = if item.is_some() { &place } else { "Puzzle of the day" };
    let words =
        contents::show(ui, &mut commands, &achievements, (Track::Puzzles, item), status, shortcuts, above);

    let mut captions =
        area.lay_out(ui, words, BoardLayout::of(rules), Screen::Puzzles, |square| attempt.may_play(square));
    captions.board.coordinates(ui);
    let headline = if is_solved { "Solved!".to_owned() } else { attempt.puzzle.task() };
    captions.headline(ui, Some(game.first_mover()), &headline);
    let try_again = (icon::ARROW_COUNTER_CLOCKWISE, "Try again", PuzzleCommand::TryAgain);
    match &attempt.verdict {
        _ if answers.has_failed() => {
            captions.say("The computer could not work that out.");
            captions
                .buttons(ButtonStyle::Main, &[(icon::ARROWS_CLOCKWISE, "Ask again", PuzzleCommand::Retry)]);
        }
        _ if answers.of_day.is_waiting() => captions.note("Setting today's puzzle…"),
        None => {}
        Some(Verdict::RightSoFar) => {
            match answers.hint.answer() {
                Some(Some(hint)) => {
                    captions.board.hint(ui, hint);
                    captions.hint = Some(hint.square);
                    captions.say(&hint.to_string());
                }
                _ if game.played() > 0 => captions.say("Right so far. Now finish it."),
                _ if rules.line_loses() => captions.say(&format!(
                    "Misère turns the rule round: whoever makes {} in a row loses.",
                    rules.k()
                )),
                _ if rules.has_small_boards() || rules.has_gravity() => captions.note(&rules.how_to_win()),
                _ => captions.note(&format!("{} in a row wins.", rules.k())),
            }
            captions.buttons(ButtonStyle::Floating, &[(icon::LIGHTBULB, "Hint", PuzzleCommand::Hint)]);
        }
        Some(Verdict::Refuted(reason)) => {
            let wrong = game.moves()[attempt.latest_own_move()];
            captions.board.frame(ui, wrong, 1.0, Palette::of(ui).error);
            captions.say(reason);
            captions.buttons(ButtonStyle::Main, &[try_again]);
        }
        Some(Verdict::Solved) => {
            captions.say(&match attempt.puzzle.turns {
                None => "Now best play is a draw.".to_owned(),
                Some(_) if rules.line_loses() => "Your opponent had to make a line.".to_owned(),
                Some(_) => format!("{} in a row!", rules.k()),
            });
            if item.is_none() {
                captions.buttons(
                    ButtonStyle::Floating,
                    &[(icon::COPY, "Copy result", PuzzleCommand::CopyResult)],
                );
            }
            let next = (icon::ARROW_RIGHT, "Next puzzle", CourseCommand::NextUnfinished);
            captions.buttons(ButtonStyle::Main, &[next]);
        }
    }
    area.show(captions, &mut commands);
}

fn shortcuts(ui: &mut Ui, commands: &mut Commands) {
    let buttons = [
        (Button::new(icon::CARET_LEFT, "Previous"), CourseCommand::Previous, 0.5),
        (Button::new(icon::CARET_RIGHT, "Next one"), CourseCommand::Next, 0.5),
    ];
    side_panel::fill_row(ui, commands, &buttons);
}

fn of_the_day(ui: &mut Ui, commands: &mut Commands, achievements: &Achievements, is_open: bool) {
    let (streak, today) = (&achievements.daily, today());
    let symbol = if streak.includes(today) { icon::CHECK } else { icon::CALENDAR_BLANK };
    let button = Button::new(symbol, "Puzzle of the day").width(ui.available_width()).chosen(is_open);
    if button.show_and_send(ui, commands, PuzzleCommand::OfTheDay).clicked() {
        side_panel::close_sheet(ui);
    }
    if streak.longest > 0 {
        let words =
            format!("Streak: {}. Best: {}.", counted(streak.length_on(today).into(), "day"), streak.longest);
        ui.label(RichText::new(words).small().weak());
    }
}
