//! Keeps a socket open for each live game, and applies what the servers say.
//!
//! Nothing connects until the player has been to the Friends screen. From then on the games stay connected on
//! every screen, so that a friend's move is announced.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bevy::prelude::*;

use super::{
    command::FriendCommand,
    games::{FriendGames, site_address},
    hosting::Host,
};
use crate::{
    app::{
        Phase, Screen,
        feedback::{cue::Cue, sound::voice_of},
        runtime::{Notices, inbox::Inbox},
        ui::Settings,
    },
    online::{
        address::ServerAddress,
        client::{FriendGame, LiveGame},
        game::GameId,
        protocol::{self, MAX_SILENCE, Refusal, RoomView, ServerMessage},
        room::Action,
    },
    platform::{Socket, SocketEvent, page, sound},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Connections>();
    app.add_systems(Update, open_and_close.after(Phase::Apply).before(Phase::Present));
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Connecting,
    Online,
    /// The connection has failed, and is being tried again.
    Unreachable,
    /// It is tried again unless the refusal is final.
    Refused(Refusal),
    /// The page came over https and the server has only http, which browsers forbid.
    NeedsHttps,
    /// The game's server is this program's own, and it is not running.
    NotHosted,
}

#[derive(Resource, Default)]
pub struct Connections {
    are_wanted: bool,
    open: BTreeMap<GameId, Connection>,
    /// A copy of the setting, for the sockets' callbacks.
    is_muted: Arc<AtomicBool>,
}

struct Connection {
    server: ServerAddress,
    /// A random number that tells this socket's events from those that an earlier one has left in the inbox.
    token: u64,
    /// `None` if there is no point in connecting.
    socket: Option<Socket>,
    status: Status,
}

impl Connections {
    pub fn status(&self, live: &LiveGame) -> Status {
        let closed = if live.is_hosted { Status::NotHosted } else { Status::Connecting };
        self.open.get(&live.id).map_or(closed, |connection| connection.status)
    }

    /// Returns whether `action` is allowed in the game, and can be sent now.
    pub fn can_send(&self, live: &LiveGame, action: Action) -> bool {
        self.status(live) == Status::Online && live.allows(action)
    }

    /// Sends `action` if the game is online. A move that is not sent stays unconfirmed, and goes later.
    pub fn send(&self, id: GameId, action: Action) {
        if let Some(Connection { socket: Some(socket), status: Status::Online, .. }) = self.open.get(&id) {
            socket.send(protocol::to_text(&action));
        }
    }

    fn connect(&mut self, live: &LiveGame, server: ServerAddress, inbox: &Inbox) {
        let token = rand::random();
        let is_forbidden = site_address().is_some_and(|site| site.is_secure())
            && !server.is_secure()
            && !server.is_loopback();
        let on_event = listener(live.clone(), token, inbox.clone(), Arc::clone(&self.is_muted));
        let socket = (!is_forbidden).then(|| Socket::open(server.socket_url(live.id), MAX_SILENCE, on_event));
        let status = if is_forbidden { Status::NeedsHttps } else { Status::Connecting };
        self.open.insert(live.id, Connection { server, token, socket, status });
    }
}

/// Connects the game that is showing and every unfinished one, and disconnects the rest.
fn open_and_close(
    mut connections: ResMut<Connections>,
    games: Res<FriendGames>,
    host: Res<Host>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    inbox: Res<Inbox>,
) {
    connections.is_muted.store(settings.muted, Relaxed);
    connections.are_wanted |= *screen == Screen::Friends;
    if !connections.are_wanted || !(games.is_changed() || host.is_changed() || screen.is_changed()) {
        return;
    }
    let mut before = std::mem::take(&mut connections.open);
    let is_wanted = |game: &&FriendGame| games.current() == Some(*game) || !game.is_over();
    for live in games.all().iter().filter(is_wanted).filter_map(FriendGame::live) {
        let server = match &host.server {
            _ if !live.is_hosted => live.server.clone(),
            Some(own) => own.local_address(),
            None => continue,
        };
        match before.remove(&live.id).filter(|connection| connection.server == server) {
            Some(connection) => _ = connections.open.insert(live.id, connection),
            None => connections.connect(live, server, &inbox),
        }
    }
}

/// Returns a socket's callback. A hidden browser tab draws no frames, so the callback must join the room and
/// announce moves by itself. It has its own `copy` of the game for that, and leaves the rest to the next frame.
fn listener(
    mut copy: LiveGame,
    token: u64,
    inbox: Inbox,
    is_muted: Arc<AtomicBool>,
) -> impl FnMut(SocketEvent) -> Option<String> + Send + 'static {
    move |event| {
        let (id, mut news) = (copy.id, None);
        let message = match event {
            SocketEvent::Opened => return Some(copy.join_message()),
            SocketEvent::Text(text) => {
                Some(serde_json::from_str(&text).unwrap_or_else(|_| Refusal::Version.into()))
            }
            SocketEvent::Closed => None,
        };
        match &message {
            Some(ServerMessage::Alive) => return None,
            Some(ServerMessage::Room(view)) => news = copy.receive((**view).clone()),
            _ => {}
        }
        if news.take_if(|news| page::alert_if_hidden(news)).is_some() && !is_muted.load(Relaxed) {
            sound::play(voice_of(Cue::Friend));
        }
        inbox.run(move |world| _ = receive(world, id, token, message, news));
        None
    }
}

/// Applies a server's `message`, which is `None` if the connection has ended.
fn receive(
    world: &mut World,
    id: GameId,
    token: u64,
    message: Option<ServerMessage>,
    news: Option<&str>,
) -> Option<()> {
    let connections = world.resource_mut::<Connections>().into_inner();
    let connection = connections.open.get_mut(&id).filter(|connection| connection.token == token)?;
    match message {
        Some(ServerMessage::Room(view)) => {
            let is_back = std::mem::replace(&mut connection.status, Status::Online) != Status::Online;
            update_game(world, id, *view, is_back);
            announce(world, id, news?);
        }
        // The server's own words are not shown, since it may be a stranger's.
        Some(ServerMessage::Rejected { reason, .. }) => {
            let games = world.resource_mut::<FriendGames>().into_inner();
            games.get_mut(id)?.live_mut()?.unconfirmed = None;
            world.resource_mut::<Notices>().report(&reason.to_string());
        }
        Some(ServerMessage::Refused { reason, .. }) => {
            connection.status = Status::Refused(reason);
            connection.socket.take_if(|_| reason.is_final());
        }
        None if !matches!(connection.status, Status::Refused(_)) => connection.status = Status::Unreachable,
        Some(ServerMessage::Alive) | None => {}
    }
    Some(())
}

/// Stores the server's `view`. If the game `is_back` online, sends the move that was made meanwhile.
fn update_game(world: &mut World, id: GameId, view: RoomView, is_back: bool) {
    let games = world.resource_mut::<FriendGames>().into_inner();
    let is_shown = games.current().map(FriendGame::id) == Some(id);
    let Some(live) = games.get_mut(id).and_then(FriendGame::live_mut) else { return };
    let is_new_room = live.view.is_none() && !view.room.has_guest;
    live.receive(view);
    if let Some(action) = live.unconfirmed.filter(|_| is_back) {
        world.resource::<Connections>().send(id, action);
    }
    if is_new_room && is_shown {
        world.write_message(FriendCommand::Invite);
    }
}

/// Tells the player what a friend has done, unless they are looking at that game.
fn announce(world: &mut World, id: GameId, news: &str) {
    let is_shown = *world.resource::<State<Screen>>() == Screen::Friends
        && world.resource::<FriendGames>().current().map(FriendGame::id) == Some(id);
    if !is_shown {
        world.resource_mut::<Notices>().confirm(&format!("{news}. The game is under Friends."));
    }
    if !is_shown || !world.query::<&Window>().iter(world).any(|window| window.focused) {
        world.write_message(Cue::Friend);
    }
}
