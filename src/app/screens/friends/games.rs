//! The player's games with friends, and their choice of server, as stored in `friends.json`.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::{
        Notices,
        storage::{self, Folders, Persistent, Portable},
    },
    online::{
        address::ServerAddress,
        client::{FriendGame, LiveGame},
        game::GameId,
    },
    platform::page,
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<FriendGames>(app);
}

/// The limit on the list, each of whose unfinished live games takes a connection.
const MAX_GAMES: usize = 50;

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct FriendGames {
    /// The server that the player has named in Settings.
    pub server: Option<ServerAddress>,
    /// Oldest first.
    games: Vec<FriendGame>,
    shown: Option<GameId>,
}

/// Returns the address of the site that the program came from, or `None` on a desktop.
pub fn site_address() -> Option<ServerAddress> {
    page::address()?.parse().ok()
}

impl FriendGames {
    /// Returns the server for new live games: the one in Settings, or else the site's own.
    pub fn usual_server(&self) -> Option<ServerAddress> {
        self.server.clone().or_else(|| site_address().filter(|_| page::has_server()))
    }

    pub fn all(&self) -> &[FriendGame] {
        &self.games
    }

    pub fn get(&self, id: GameId) -> Option<&FriendGame> {
        self.games.iter().find(|game| game.id() == id)
    }

    pub fn get_mut(&mut self, id: GameId) -> Option<&mut FriendGame> {
        self.games.iter_mut().find(|game| game.id() == id)
    }

    pub fn live_games_mut(&mut self) -> impl Iterator<Item = &mut LiveGame> {
        self.games.iter_mut().filter_map(FriendGame::live_mut)
    }

    /// Returns the game that is on the board. It is `None` only if the list is empty.
    pub fn current(&self) -> Option<&FriendGame> {
        self.shown.and_then(|id| self.get(id)).or(self.games.last())
    }

    pub fn current_mut(&mut self) -> Option<&mut FriendGame> {
        self.get_mut(self.current()?.id())
    }

    pub fn show(&mut self, id: GameId) {
        self.shown = Some(id);
    }

    /// Adds `game` and shows it. A full list forgets its oldest finished game, and if it has none, the player
    /// is told to make room.
    pub fn add(&mut self, game: FriendGame, notices: &mut Notices) {
        if self.games.len() >= MAX_GAMES {
            let Some(oldest) = self.games.iter().position(FriendGame::is_settled) else {
                return notices.report(&format!("You have {MAX_GAMES} unfinished games. Remove one first."));
            };
            self.games.remove(oldest);
        }
        self.show(game.id());
        self.games.push(game);
    }

    pub fn remove(&mut self, id: GameId) {
        self.games.retain(|game| game.id() != id);
    }
}

impl Persistent for FriendGames {
    type Stored = Self;
    const VERSION: u32 = 1;
    const WHAT: &str = "your games with friends";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("friends.json")
    }

    fn store(&self) -> Self {
        self.clone()
    }

    fn restore(stored: Self) -> Option<Self> {
        Some(stored)
    }
}

impl Portable for FriendGames {
    fn merge(&mut self, imported: Self) {
        self.server = self.server.take().or(imported.server);
        for mut game in imported.games {
            // A hosted game's room stays on the machine that hosted it, so here it is one on another server.
            if let Some(live) = game.live_mut() {
                live.is_hosted = false;
            }
            if self.get(game.id()).is_none() {
                self.games.push(game);
            }
        }
    }
}
