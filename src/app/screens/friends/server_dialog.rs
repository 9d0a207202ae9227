//! The dialog in which the player names a server for live games.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::games::FriendGames;
use crate::{
    app::{
        screens::common::opponents::FriendRequest,
        ui::{Gui, Palette, UiLayer, dialog, widgets},
    },
    online::{address::ServerAddress, game::GameKind},
    wording::sentence,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, ask_for_server.in_set(UiLayer::Overlay));
}

#[derive(Component)]
pub struct ServerDialog {
    text: String,
    /// The game that the player was about to start, to whose dialog this one returns.
    next_game: Option<GameKind>,
}

impl ServerDialog {
    pub fn new(games: &FriendGames, next_game: Option<GameKind>) -> Self {
        Self { text: games.server.as_ref().map(ToString::to_string).unwrap_or_default(), next_game }
    }
}

fn ask_for_server(
    gui: Res<Gui>,
    mut open: Single<&mut ServerDialog>,
    mut games: ResMut<FriendGames>,
    mut commands: Commands,
) {
    let read = |text: &str| (!text.trim().is_empty()).then(|| text.parse::<ServerAddress>()).transpose();
    let chosen = dialog::ask(&gui, &mut commands, "Server for live games", 420.0, |ui| {
        let explanation = "Type the address of a machine that runs \"ninefold serve\", or leave it empty. New live \
                           games go there, and invitations to it open without asking.";
        ui.label(widgets::detail(explanation).weak());
        let chosen = dialog::entry(ui, "Address", "Set", &mut open.text, |text| read(text).ok());
        if let Err(mistake) = read(&open.text) {
            ui.colored_label(Palette::of(ui).error, sentence(&mistake.to_string()));
        }
        chosen
    });
    if let Some(server) = chosen {
        games.server = server;
        if let Some(kind) = open.next_game {
            commands.write_message(FriendRequest::NewGame(kind));
        }
    }
}
