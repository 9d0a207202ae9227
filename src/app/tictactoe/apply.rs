//! The one system that carries out a [`BoardCommand`].

use bevy::prelude::*;

use super::{
    BoardCommand,
    coach::{Answers, Coach},
    cursor::Cursor,
    session::Session,
};
use crate::{
    app::{Screen, life::Preview, pace::Pace, ui::commands},
    life::Cell,
    tictactoe::Square,
};

pub fn plugin(app: &mut App) {
    commands::register::<BoardCommand, _>(app, Some(Screen::TicTacToe), apply_commands);
}

fn apply_commands(
    mut commands: MessageReader<BoardCommand>,
    mut session: ResMut<Session>,
    mut cursor: ResMut<Cursor>,
    mut coach: ResMut<Coach>,
    answers: Res<Answers>,
    mut life: MessageWriter<Preview>,
    mut pace: ResMut<Pace>,
) {
    for &command in commands.read() {
        pace.request_frames();
        let (rules, revision, played) = (session.rules(), session.revision(), session.game().played());
        match command {
            BoardCommand::Play(square) => play_for_person(&mut session, Some(square)),
            BoardCommand::PlayPad(digit) => {
                let square = cursor.square_of_pad(digit, session.position());
                play_for_person(&mut session, square);
            }
            BoardCommand::PlayAtCursor => play_for_person(&mut session, cursor.confirm(rules)),
            BoardCommand::MoveCursor(down, right) => cursor.step(down, right, rules),
            BoardCommand::ComputerPlays { square, revision: asked_at } => {
                if asked_at == revision {
                    session.play(square);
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
            BoardCommand::NewPuzzle => coach.puzzle_for = Some(revision),
            BoardCommand::PuzzleIsReady => {
                if coach.puzzle_for.take() == Some(revision)
                    && let Some(Some(position)) = answers.puzzle.answer()
                {
                    session.start_puzzle(position.clone());
                    // It would give the answer away.
                    coach.shows_analysis = false;
                }
            }
            BoardCommand::BringToLife => {
                let position = session.position();
                if position.outcome().is_some() {
                    let marked = rules.squares().filter(|&square| position.mark_at(square).is_some());
                    let cells =
                        marked.map(|square| Cell::new(square.col.into(), square.row.into())).collect();
                    life.write(Preview { name: "Your game", cells });
                }
            }
        }
        if session.rules() != rules {
            *cursor = Cursor::default();
        }
    }
}

fn play_for_person(session: &mut Session, square: Option<Square>) {
    if let Some(square) = square.filter(|_| session.person_to_move().is_some()) {
        session.play(square);
    }
}
