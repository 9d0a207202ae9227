//! Everything that can happen in tic-tac-toe, and the one system that makes it happen.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    board::Cursor,
    session::{Opponent, Session},
};
use crate::{
    app::{
        Phase, Screen,
        pace::Pace,
        ui::keys::{self, Binding, Bound, Chord},
    },
    tictactoe::{Mark, Rules, Square},
};

pub fn plugin(app: &mut App) {
    app.add_message::<BoardCommand>();
    app.add_systems(
        Update,
        (
            keys::translate_on::<BoardCommand>(Screen::TicTacToe).in_set(Phase::Input),
            apply_commands.in_set(Phase::Apply),
        ),
    );
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum BoardCommand {
    /// A person's move.
    Play(Square),
    /// A digit of the number pad, whose keys are laid out as the board is.
    PlayPad(u8),
    PlayAtCursor,
    /// Down and to the right.
    MoveCursor(i8, i8),
    /// The computer's answer to the board as it was at `revision`.
    ComputerPlays {
        square: Square,
        revision: u64,
    },
    Undo,
    Redo,
    NewGame,
    SetOpponent(Opponent),
    SetSide(Mark),
}

macro_rules! pad {
    ($digit:literal) => {
        Binding::new(&[Chord::Pad($digit)], BoardCommand::PlayPad($digit), "Play that square")
    };
}

impl Bound for BoardCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Key(Key::ArrowLeft)], Self::MoveCursor(0, -1), "Choose a square").repeating(),
        Binding::new(&[Chord::Key(Key::ArrowRight)], Self::MoveCursor(0, 1), "Choose a square").repeating(),
        Binding::new(&[Chord::Key(Key::ArrowUp)], Self::MoveCursor(-1, 0), "Choose a square").repeating(),
        Binding::new(&[Chord::Key(Key::ArrowDown)], Self::MoveCursor(1, 0), "Choose a square").repeating(),
        Binding::new(&[Chord::Key(Key::Enter), Chord::Key(Key::Space)], Self::PlayAtCursor, "Play it"),
        pad!(1),
        pad!(2),
        pad!(3),
        pad!(4),
        pad!(5),
        pad!(6),
        pad!(7),
        pad!(8),
        pad!(9),
        Binding::new(&[Chord::Key(Key::N)], Self::NewGame, "New game"),
        Binding::new(&[Chord::Ctrl(Key::Z)], Self::Undo, "Undo").repeating(),
        Binding::new(&[Chord::Ctrl(Key::Y), Chord::CtrlShift(Key::Z)], Self::Redo, "Redo").repeating(),
    ];
}

fn apply_commands(
    mut commands: MessageReader<BoardCommand>,
    mut session: ResMut<Session>,
    mut cursor: ResMut<Cursor>,
    mut pace: ResMut<Pace>,
) {
    for &command in commands.read() {
        pace.keep_moving();
        let rules = session.rules();
        match command {
            BoardCommand::Play(square) => play_for_person(&mut session, Some(square)),
            BoardCommand::PlayPad(digit) => {
                let square = Square::new(2 - (digit - 1) / 3, (digit - 1) % 3);
                play_for_person(&mut session, (rules == Rules::CLASSIC).then_some(square));
            }
            BoardCommand::PlayAtCursor => play_for_person(&mut session, cursor.confirm(rules)),
            BoardCommand::MoveCursor(down, right) => cursor.step(down, right, rules),
            BoardCommand::ComputerPlays { square, revision } => {
                if revision == session.revision() {
                    session.play(square);
                }
            }
            BoardCommand::Undo | BoardCommand::Redo => {
                let target =
                    if command == BoardCommand::Undo { session.undo_target() } else { session.redo_target() };
                if let Some(played) = target {
                    session.go_to(played);
                }
            }
            BoardCommand::NewGame => session.new_game(),
            BoardCommand::SetOpponent(opponent) => session.set_opponent(opponent),
            BoardCommand::SetSide(side) => session.set_side(side),
        }
    }
}

fn play_for_person(session: &mut Session, square: Option<Square>) {
    if let Some(square) = square.filter(|_| session.person_to_move().is_some()) {
        session.play(square);
    }
}
