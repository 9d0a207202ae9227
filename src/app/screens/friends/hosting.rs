//! The server inside the window, for games on the local network. It runs only after the player has asked.

use std::net::{Ipv4Addr, SocketAddr};

use bevy::prelude::*;

use super::games::FriendGames;
use crate::{
    app::{Phase, runtime::storage::Storage},
    online::{DEFAULT_PORT, ServerOptions, address::ServerAddress, client::FriendGame, server::Server},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Host { address: (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(), server: None });
    app.add_systems(Update, stop_if_unused.in_set(Phase::Present).run_if(resource_changed::<FriendGames>));
}

/// What hosting does, which the player is told beside each button that starts it.
pub const WARNING: &str =
    "Ninefold will then listen for connections from your network, until you stop it or quit.";

#[derive(Resource)]
pub struct Host {
    /// Where to listen. Tests keep to this machine.
    pub address: SocketAddr,
    pub server: Option<Server>,
}

impl Host {
    /// Starts the server unless it is running, and returns the address to give to friends. The error is a
    /// sentence for the player.
    pub fn start(&mut self, games: &mut FriendGames, storage: &Storage) -> Result<ServerAddress, String> {
        let server = match self.server.take() {
            Some(server) => server,
            None => {
                self.listen(games, storage).map_err(|cause| format!("Could not host the game: {cause}."))?
            }
        };
        // The machine's address may have changed since the last time.
        let address = self.server.insert(server).public_address();
        for live in games.live_games_mut().filter(|live| live.is_hosted) {
            live.server = address.clone();
        }
        Ok(address)
    }

    /// Listens at the port of any unfinished game, where its players will look. Otherwise it prefers the usual
    /// port, but takes any.
    fn listen(&self, games: &FriendGames, storage: &Storage) -> Result<Server, String> {
        let folders = storage.folders.as_ref().ok_or("there is no folder to keep it in")?;
        let start =
            |port| Server::start(&ServerOptions::new((self.address.ip(), port).into(), &folders.data));
        let unfinished = games.all().iter().filter(|game| !game.is_settled()).filter_map(FriendGame::live);
        match unfinished.filter(|live| live.is_hosted).find_map(|live| live.server.port()) {
            Some(port) => start(port),
            None => start(self.address.port()).or_else(|_| start(0)),
        }
    }
}

fn stop_if_unused(games: Res<FriendGames>, mut host: ResMut<Host>) {
    if !games.all().iter().filter_map(FriendGame::live).any(|live| live.is_hosted) {
        host.server = None;
    }
}
