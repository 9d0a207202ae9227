//! The commands of the tic-tac-toe screen, and their keyboard shortcuts.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::session::Players;
use crate::{
    app::ui::keys::{Binding, Chord, HasShortcuts},
    tictactoe::{Rules, Square},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum BoardCommand {
    /// Plays the square for this digit of the number pad, whose keys are laid out like the board.
    PlayPad(u8),
    /// Plays the computer's move, unless the board has changed since `revision`.
    ComputerPlays {
        square: Square,
        revision: u64,
    },
    Undo,
    Redo,
    NewGame,
    SetPlayers(Players),
    SetRules(Rules),
    /// Shows the board after this many moves.
    GoTo(usize),
    /// Goes this many moves forward through the game, or back if negative.
    StepThrough(isize),
    Hint,
    ToggleAnalysis,
    ToggleMoves,
    /// Asks the computer and the coach again for whatever they failed to work out.
    Retry,
    Puzzles,
    /// Opens the marks of a finished game as a pattern in Life.
    BringToLife,
}

const fn pad<const DIGIT: u8>() -> Binding<BoardCommand> {
    Binding::new("play-that-square", &[Chord::Pad(DIGIT)], BoardCommand::PlayPad(DIGIT), "Play that square")
}

impl HasShortcuts for BoardCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        pad::<1>(),
        pad::<2>(),
        pad::<3>(),
        pad::<4>(),
        pad::<5>(),
        pad::<6>(),
        pad::<7>(),
        pad::<8>(),
        pad::<9>(),
        Binding::new("new-game", &[Chord::Key(Key::N)], Self::NewGame, "New game"),
        Binding::new("undo", &[Chord::Ctrl(Key::Z)], Self::Undo, "Undo").repeating(),
        Binding::new("redo", &[Chord::Ctrl(Key::Y), Chord::CtrlShift(Key::Z)], Self::Redo, "Redo")
            .repeating(),
        Binding::new("hint", &[Chord::Key(Key::H)], Self::Hint, "Hint"),
        Binding::new("analysis", &[Chord::Key(Key::A)], Self::ToggleAnalysis, "Analysis"),
        Binding::new("puzzles", &[Chord::Key(Key::P)], Self::Puzzles, "Puzzles"),
        Binding::new("move-list", &[Chord::Key(Key::M)], Self::ToggleMoves, "Move list"),
        Binding::new("one-move-back", &[Chord::Key(Key::Comma)], Self::StepThrough(-1), "One move back")
            .repeating(),
        Binding::new("one-move-on", &[Chord::Key(Key::Period)], Self::StepThrough(1), "One move on")
            .repeating(),
        Binding::new("bring-it-to-life", &[Chord::Key(Key::B)], Self::BringToLife, "Bring it to life"),
    ];
}
