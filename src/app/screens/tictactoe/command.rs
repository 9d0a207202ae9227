//! The commands of the tic-tac-toe screen, and their keyboard shortcuts.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::session::{Opponent, Starter};
use crate::{
    app::{
        screens::common::thinking::ComputerAction,
        ui::keys::{Binding, Chord, HasShortcuts},
    },
    tictactoe::{Mark, Rules},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum BoardCommand {
    /// Plays the square for this digit of the number pad, whose keys are laid out like the board.
    PlayPad(u8),
    /// Does what the computer has chosen, unless the board has changed since `revision`.
    ComputerActs {
        action: ComputerAction,
        revision: u64,
    },
    Undo,
    Redo,
    NewGame,
    SetOpponent(Opponent),
    SetSide(Mark),
    SetStarter(Starter),
    /// Starts a new game against this opponent.
    Challenge(Opponent),
    /// Ends a swap2 opening, with the player on this side.
    TakeSide(Mark),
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

impl BoardCommand {
    pub fn starts_game(self) -> bool {
        matches!(self, Self::NewGame | Self::SetStarter(_) | Self::Challenge(_) | Self::SetRules(_))
    }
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

/// The commands for studying games, as opposed to playing them.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum StudyCommand {
    /// Shows the game (0) or a variation, after this many moves.
    ShowLine(usize, usize),
    /// Brings the Moves panel, which has the review, into view.
    ShowReview,
    LeaveVariation,
    DeleteVariation,
    ListPastGames,
    /// Opens the past game that ended at this time.
    OpenPastGame(i64),
    CopyMoves,
    PasteMoves,
    OpenFile,
    SaveSgf,
    SavePsq,
    SetUp,
    ClearSetUp,
    /// Gives the move to the other player, in the position that is being set up.
    SwitchTurn,
    /// Sends the player to the next small board, in the position of Ultimate that is being set up.
    SwitchSmallBoard,
    FinishSetUp,
    Practise,
    ShowAnswer,
    NextMistake,
    /// Stops setting up or practising.
    Stop,
}

impl HasShortcuts for StudyCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("past-games", &[Chord::Key(Key::G)], Self::ListPastGames, "Past games…"),
        Binding::new("set-up-a-position", &[Chord::Key(Key::S)], Self::SetUp, "Set up a position"),
        Binding::new("practise-your-mistakes", &[], Self::Practise, "Practise your mistakes"),
        Binding::new("copy-the-moves", &[Chord::Ctrl(Key::C)], Self::CopyMoves, "Copy the moves"),
        Binding::new("paste-a-game", &[], Self::PasteMoves, "Paste a game"),
        Binding::new("open-a-game", &[Chord::Ctrl(Key::O)], Self::OpenFile, "Open a game…"),
        Binding::new("save-as-sgf", &[Chord::Ctrl(Key::S)], Self::SaveSgf, "Save as SGF…"),
        Binding::new("save-as-psq", &[], Self::SavePsq, "Save as .psq…"),
    ];
}
