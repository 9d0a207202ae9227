//! The systems that play the player's moves, and carry out a [`FriendCommand`].

use bevy::prelude::*;

use super::{
    command::FriendCommand, connection::Connections, games::FriendGames, hosting::Host,
    invitation::InvitationDialog, questions::Question, review::GameReview,
};
use crate::{
    app::{
        Screen,
        drawing::board::SquareChosen,
        input::commands,
        runtime::{Notices, storage::Storage},
        screens::common::opponents::FriendRequest,
        ui::dialog,
    },
    online::{
        client::{FriendGame, MessageGame},
        game::{GameId, GameKind, SharedGame},
        room::Action,
    },
    tictactoe::Rules,
};

pub fn plugin(app: &mut App) {
    commands::register::<FriendCommand, _>(app, &[Screen::Friends], (play, apply_commands).chain());
}

fn play(
    mut chosen: MessageReader<SquareChosen>,
    mut games: ResMut<FriendGames>,
    connections: Res<Connections>,
    screen: Res<State<Screen>>,
) {
    for &SquareChosen(square) in chosen.read().filter(|_| *screen == Screen::Friends) {
        match games.current_mut() {
            Some(FriendGame::Live(live)) => {
                if let Some(action) = live.play(square) {
                    connections.send(live.id, action);
                }
            }
            Some(FriendGame::ByMessage(own)) => own.play(square),
            None => {}
        }
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut reader: MessageReader<FriendCommand>,
    mut games: ResMut<FriendGames>,
    mut review: ResMut<GameReview>,
    mut host: ResMut<Host>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
    connections: Res<Connections>,
    storage: Res<Storage>,
    screen: Res<State<Screen>>,
) {
    for &command in reader.read().filter(|_| *screen == Screen::Friends) {
        match (command, games.current()) {
            (FriendCommand::NewGame, game) => {
                let kind = game.and_then(FriendGame::standing).map(|standing| standing.game.kind());
                commands
                    .write_message(FriendRequest::NewGame(kind.unwrap_or(GameKind::Board(Rules::CLASSIC))));
            }
            (FriendCommand::Show(id), _) => games.show(id),
            (FriendCommand::Remove, Some(game)) => dialog::open(&mut commands, Question::Remove(game.id())),
            (FriendCommand::Invite, Some(game)) => dialog::open(&mut commands, InvitationDialog::new(game)),
            (FriendCommand::Resign, Some(FriendGame::Live(live)))
                if connections.can_send(live, Action::Resign) =>
            {
                dialog::open(&mut commands, Question::Resign);
            }
            (FriendCommand::Act(action), Some(FriendGame::Live(live)))
                if connections.can_send(live, action) =>
            {
                connections.send(live.id, action);
            }
            (FriendCommand::Act(Action::TakeBack), _) => {
                if let Some(FriendGame::ByMessage(own)) = games.current_mut() {
                    own.take_back();
                }
            }
            (FriendCommand::Act(Action::PlayAgain), Some(FriendGame::ByMessage(own)))
                if own.game.outcome().is_some() =>
            {
                let next = MessageGame::new(GameId::random(), SharedGame::new(own.game.kind()));
                games.add(next.into(), &mut notices);
            }
            (FriendCommand::GoTo(played), _) => review.go_to(played),
            (FriendCommand::StepThrough(step), _) => {
                if let Some((played, _)) = review.progress() {
                    review.go_to(played.saturating_add_signed(step));
                }
            }
            (FriendCommand::StartHosting, _) => {
                if let Err(error) = host.start(&mut games, &storage) {
                    notices.report(&error);
                }
            }
            (FriendCommand::StopHosting, _) => host.server = None,
            // `links` reads `Send` itself. The rest do not apply to this game.
            _ => {}
        }
    }
}
