//! Everything that can happen in tic-tac-toe, and the one system that makes it happen.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    coach::{Answers, Coach},
    cursor::Cursor,
    session::{Opponent, Session},
};
use crate::{
    app::{
        Phase, Screen,
        life::Guest,
        pace::Pace,
        ui::keys::{self, Binding, Bound, Chord},
    },
    life::Cell,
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
    SetRules(Rules),
    /// Shows the board after this many moves.
    GoTo(usize),
    StepThrough(isize),
    Hint,
    ToggleAnalysis,
    ToggleMoves,
    NewPuzzle,
    PuzzleIsReady,
    BringToLife,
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
        Binding::new(&[Chord::Key(Key::H)], Self::Hint, "Hint"),
        Binding::new(&[Chord::Key(Key::A)], Self::ToggleAnalysis, "Analysis"),
        Binding::new(&[Chord::Key(Key::P)], Self::NewPuzzle, "Puzzle"),
        Binding::new(&[Chord::Key(Key::M)], Self::ToggleMoves, "Move list"),
        Binding::new(&[Chord::Key(Key::Comma)], Self::StepThrough(-1), "One move back").repeating(),
        Binding::new(&[Chord::Key(Key::Period)], Self::StepThrough(1), "One move on").repeating(),
        Binding::new(&[Chord::Key(Key::B)], Self::BringToLife, "Bring it to life"),
    ];
}

fn apply_commands(
    mut commands: MessageReader<BoardCommand>,
    mut session: ResMut<Session>,
    mut cursor: ResMut<Cursor>,
    mut coach: ResMut<Coach>,
    answers: Res<Answers>,
    mut life: MessageWriter<Guest>,
    mut pace: ResMut<Pace>,
) {
    for &command in commands.read() {
        pace.keep_moving();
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
            BoardCommand::SetOpponent(opponent) => session.set_opponent(opponent),
            BoardCommand::SetSide(side) => session.set_side(side),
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
                    life.write(Guest { name: "Your game", cells });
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
