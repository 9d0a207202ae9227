//! The dialog that asks before anything that cannot be undone, or that a link should not decide by itself.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{command::FriendCommand, games::FriendGames};
use crate::{
    app::{
        runtime::Notices,
        ui::{Gui, UiLayer, dialog},
    },
    online::{
        address::ServerAddress,
        client::{FriendGame, LiveGame},
        game::{GameId, SharedGame},
        room::Action,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, ask.in_set(UiLayer::Overlay));
}

#[derive(Component)]
pub enum Question {
    Resign,
    Remove(GameId),
    /// An invitation names a server that is neither the site's nor the one in Settings.
    Join(GameId, ServerAddress),
    /// An invitation to one of the player's games names another server than before.
    Relocate(GameId, ServerAddress),
    /// A reply by message disagrees with the player's copy, from the move with this number. At 0, the board
    /// itself differs.
    Altered(GameId, Box<SharedGame>, usize),
}

impl Question {
    /// Returns the title, the explanation, and the names of the buttons for no and for yes.
    fn words(&self) -> (&'static str, String, [&'static str; 2]) {
        match self {
            Self::Resign => {
                ("Resign?", "Your friend will win this game.".to_owned(), ["Play on", "Yes, resign"])
            }
            Self::Remove(_) => (
                "Remove this game?",
                "It leaves your list, and you cannot get back a seat in a live game.".to_owned(),
                ["Keep it", "Remove"],
            ),
            Self::Join(_, server) => (
                "Join this game?",
                format!(
                    "It is on the server {}, which will learn your IP address and your moves.",
                    server.host()
                ),
                ["Cancel", "Join"],
            ),
            Self::Relocate(_, server) => (
                "Has this game moved?",
                format!(
                    "The link says that it is now on {}. Go on only if you trust that server, since it is given \
                     the key to your seat.",
                    server.host()
                ),
                ["Cancel", "Go on"],
            ),
            Self::Altered(_, _, number) => (
                "The game was changed",
                match number {
                    0 => "The link has another board than the one that you are playing on.".to_owned(),
                    _ => format!("From move {number}, the link is not the game that you played."),
                },
                ["Keep my game", "Use the link's"],
            ),
        }
    }
}

fn ask(
    gui: Res<Gui>,
    question: Single<&Question>,
    mut games: ResMut<FriendGames>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (title, explanation, [no, yes]) = question.words();
    let answer = dialog::ask(&gui, &mut commands, title, 360.0, |ui| {
        ui.label(explanation);
        dialog::no_or_yes(ui, no, yes)
    });
    match *question {
        _ if answer != Some(true) => {}
        Question::Resign => _ = commands.write_message(FriendCommand::Act(Action::Resign)),
        Question::Remove(id) => games.remove(*id),
        Question::Join(id, server) => games.add(LiveGame::invited(server.clone(), *id).into(), &mut notices),
        Question::Relocate(id, server) => {
            if let Some(FriendGame::Live(live)) = games.get_mut(*id) {
                live.server = server.clone();
            }
        }
        Question::Altered(id, game, _) => {
            if let Some(FriendGame::ByMessage(own)) = games.get_mut(*id) {
                own.accept((**game).clone());
            }
        }
    }
}
