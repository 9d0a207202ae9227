//! The commands of the Friends screen, and their keyboard shortcuts. Most act on the game that is showing.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::{
    app::ui::keys::{Binding, Chord, HasShortcuts},
    online::{game::GameId, room::Action},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FriendCommand {
    NewGame,
    Show(GameId),
    /// Asks before taking the game off the list.
    Remove,
    /// Shows a live game's invitation.
    Invite,
    /// Shares or copies the invitation, or the link to the latest move.
    Send,
    /// Asks before resigning.
    Resign,
    /// Sends the action to the server. A game by message has only `TakeBack` and `PlayAgain`.
    Act(Action),
    /// Shows a finished game after this many moves.
    GoTo(usize),
    /// Goes this many moves forward through a finished game, or back if negative.
    StepThrough(isize),
    StartHosting,
    StopHosting,
}

impl HasShortcuts for FriendCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("new-game", &[Chord::Key(Key::N)], Self::NewGame, "New game"),
        Binding::new("send-to-a-friend", &[Chord::Key(Key::S)], Self::Send, "Send the link"),
        Binding::new("undo", &[Chord::Ctrl(Key::Z)], Self::Act(Action::TakeBack), "Take back"),
        Binding::new("play-again", &[Chord::Key(Key::R)], Self::Act(Action::PlayAgain), "Play again"),
        Binding::new("accept", &[Chord::Key(Key::Y)], Self::Act(Action::Accept), "Accept a request"),
        Binding::new("resign", &[], Self::Resign, "Resign…"),
        Binding::new("one-move-back", &[Chord::Key(Key::Comma)], Self::StepThrough(-1), "One move back")
            .repeating(),
        Binding::new("one-move-on", &[Chord::Key(Key::Period)], Self::StepThrough(1), "One move on")
            .repeating(),
    ];
}
