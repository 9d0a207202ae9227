//! The one system that carries out a [`BoardCommand`].

use bevy::prelude::*;

use super::{BoardCommand, coach::Coach, number_pad::NumberPad, session::TicTacToeSession};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardCursor, SquareChosen},
        feedback::cue::Cue,
        input::commands,
        runtime::pace::FramePacer,
        screens::{common::shell::ShellCommand, life::Preview},
    },
    life::Cell,
    tictactoe::{Outcome, Square},
};

pub fn plugin(app: &mut App) {
    commands::register::<BoardCommand, _>(app, &[Screen::TicTacToe], apply_commands);
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut reader: MessageReader<BoardCommand>,
    mut chosen: MessageReader<SquareChosen>,
    mut session: ResMut<TicTacToeSession>,
    mut cursor: ResMut<BoardCursor>,
    mut pad: Local<NumberPad>,
    mut coach: ResMut<Coach>,
    mut pace: ResMut<FramePacer>,
    mut commands: Commands,
    screen: Res<State<Screen>>,
) {
    for &SquareChosen(square) in chosen.read().filter(|_| *screen == Screen::TicTacToe) {
        play_for_person(&mut session, Some(square), &mut commands);
    }
    for &command in reader.read() {
        pace.request_frames();
        let (rules, revision, played) = (session.rules(), session.revision(), session.game().played());
        match command {
            BoardCommand::PlayPad(digit) => {
                let square = pad.square_of(digit, session.position(), &mut cursor);
                play_for_person(&mut session, square, &mut commands);
            }
            BoardCommand::ComputerPlays { square, revision: asked_at } => {
                if asked_at == revision {
                    play(&mut session, square, &mut commands);
                }
            }
            BoardCommand::Undo => session.undo(),
            BoardCommand::Redo => session.redo(),
            BoardCommand::NewGame => session.new_game(rules),
            BoardCommand::SetPlayers(players) => session.set_players(players),
            BoardCommand::SetRules(rules) => session.set_rules(rules),
            BoardCommand::GoTo(played) => session.go_to(played),
            BoardCommand::StepThrough(step) => session.go_to(played.saturating_add_signed(step)),
            BoardCommand::Hint => coach.hint_for = (coach.hint_for != Some(revision)).then_some(revision),
            BoardCommand::ToggleAnalysis => coach.shows_analysis ^= true,
            BoardCommand::ToggleMoves => coach.shows_moves ^= true,
            // The computer's and the coach's systems read this command themselves.
            BoardCommand::Retry => {}
            BoardCommand::Puzzles => _ = commands.write_message(ShellCommand::Show(Screen::Puzzles)),
            BoardCommand::BringToLife => {
                let position = session.position();
                if position.outcome().is_some() {
                    let marked = rules.squares().filter(|&square| position.mark_at(square).is_some());
                    let cells =
                        marked.map(|square| Cell::new(square.col.into(), square.row.into())).collect();
                    commands.write_message(Preview { name: "Your game", cells });
                }
            }
        }
    }
}

fn play_for_person(session: &mut TicTacToeSession, square: Option<Square>, commands: &mut Commands) {
    if let Some(square) = square.filter(|&square| session.person_may_play(square)) {
        play(session, square, commands);
    }
}

fn play(session: &mut TicTacToeSession, square: Square, commands: &mut Commands) {
    session.play(square);
    if let Some(Outcome::Win(mark)) = session.position().outcome() {
        commands.write_message(if session.is_person(mark) { Cue::Win } else { Cue::Loss });
    }
}
