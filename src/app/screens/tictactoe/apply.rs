//! The one system that carries out a [`BoardCommand`].

use bevy::prelude::*;

use super::{
    BoardCommand,
    coach::{Coach, CoachAnswers},
    mode::Mode,
    number_pad::NumberPad,
    past_games::PastGames,
    session::{Players, TicTacToeSession},
};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardCursor, SquareChosen},
        feedback::cue::Cue,
        input::commands,
        runtime::{Notices, pace::FramePacer},
        screens::{
            common::{shell::ShellCommand, thinking::ComputerAction},
            life::Preview,
        },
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
    mut mode: ResMut<Mode>,
    mut past: ResMut<PastGames>,
    mut notices: ResMut<Notices>,
    answers: Res<CoachAnswers>,
    mut pace: ResMut<FramePacer>,
    mut commands: Commands,
    screen: Res<State<Screen>>,
) {
    let analyses = answers.analyst.analyses();
    for &SquareChosen(square) in chosen.read().filter(|_| *screen == Screen::TicTacToe) {
        if !mode.choose(square, analyses) && session.person_may_play(square) {
            play(&mut session, square, &mut notices, &mut commands);
        }
    }
    for &command in reader.read() {
        pace.request_frames();
        // The command may replace a game that ended earlier in this frame.
        PastGames::keep(&mut past, session.current());
        let (rules, players) = (session.rules(), session.players());
        let (revision, played) = (session.revision(), session.game().played());
        if command.starts_game() {
            *mode = Mode::Playing;
        }
        match command {
            BoardCommand::PlayPad(digit) => {
                if let Some(square) =
                    mode.position(&session).and_then(|position| pad.square_of(digit, position, &mut cursor))
                    && !mode.choose(square, analyses)
                    && session.person_may_play(square)
                {
                    play(&mut session, square, &mut notices, &mut commands);
                }
            }
            // The game is out of sight, so nothing may move in it.
            BoardCommand::Undo
            | BoardCommand::Redo
            | BoardCommand::GoTo(_)
            | BoardCommand::StepThrough(_)
                if !mode.is_playing() => {}
            BoardCommand::ComputerActs { revision: asked_at, .. } if asked_at != revision => {}
            BoardCommand::ComputerActs { action, .. } => {
                act(action, &mut session, &mut notices, &mut commands)
            }
            BoardCommand::Undo => session.undo(),
            BoardCommand::Redo => session.redo(),
            BoardCommand::NewGame => session.new_game(rules, players),
            BoardCommand::SetOpponent(opponent) => session.set_opponent(opponent),
            BoardCommand::SetSide(side) => session.set_side(side),
            BoardCommand::SetStarter(starter) => session.new_game(rules, Players { starter, ..players }),
            BoardCommand::Challenge(opponent) => session.challenge(opponent),
            BoardCommand::SetRules(chosen) if chosen != rules => session.new_game(chosen, players),
            BoardCommand::TakeSide(side) if session.current().person_may_choose_side() => {
                session.edit().take_side(side)
            }
            BoardCommand::GoTo(played) => session.go_to(played),
            BoardCommand::StepThrough(step) => session.go_to(played.saturating_add_signed(step)),
            BoardCommand::Hint => coach.hint_for = (coach.hint_for != Some(revision)).then_some(revision),
            BoardCommand::ToggleAnalysis => coach.shows_analysis ^= true,
            BoardCommand::ToggleMoves => coach.shows_moves ^= true,
            // The computer's and the coach's systems read `Retry` themselves.
            BoardCommand::Retry | BoardCommand::SetRules(_) | BoardCommand::TakeSide(_) => {}
            BoardCommand::Puzzles => _ = commands.write_message(ShellCommand::Show(Screen::Puzzles)),
            BoardCommand::BringToLife => {
                let position = session.position();
                if position.outcome().is_some() {
                    let cells = position
                        .marks()
                        .map(|(square, _)| Cell::new(square.col.into(), square.row.into()))
                        .collect();
                    commands.write_message(Preview { name: "Your game", cells });
                }
            }
        }
    }
}

fn act(
    action: ComputerAction,
    session: &mut TicTacToeSession,
    notices: &mut Notices,
    commands: &mut Commands,
) {
    match action {
        ComputerAction::Play(square) => play(session, square, notices, commands),
        ComputerAction::Open(squares) => {
            for square in squares {
                play(session, square, notices, commands);
            }
        }
        ComputerAction::Take(side) => {
            session.edit().take_side(side.other());
            notices.confirm(&format!("The computer takes {side}, so you play {}.", side.other()));
        }
    }
}

fn play(session: &mut TicTacToeSession, square: Square, notices: &mut Notices, commands: &mut Commands) {
    if let Err(cause) = session.play(square) {
        notices.report(&format!("Could not play that move: {cause}."));
    } else if let Some(Outcome::Win(mark)) =
        session.position().outcome().filter(|_| !session.is_in_variation())
    {
        commands.write_message(if session.current().is_person(mark) { Cue::Win } else { Cue::Loss });
    }
}
