//! Keeps a socket open for each live game, and applies what the servers say.
//!
//! Nothing connects until the player has been to the Friends screen. From then on the games stay connected on
//! every screen, so that a friend's move is announced.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex,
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
        runtime::{Notices, inbox::Inbox, job::lock},
        ui::Settings,
    },
    online::{
        address::ServerAddress,
        client::{FriendGame, LiveGame},
        game::GameId,
        protocol::{self, MAX_SILENCE, Refusal, ServerMessage},
        room::{Action, ActionError},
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
    /// The copy of the game that the socket's callback works with.
    copy: Arc<Mutex<LiveGame>>,
    /// `None` after a final refusal, or if the status is [`Status::NeedsHttps`].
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

    /// Sends `action`. If it is a move, it is sent again after any reconnection until the server confirms it.
    pub fn send(&self, id: GameId, action: Action) {
        if let Some(Connection { socket: Some(socket), copy, .. }) = self.open.get(&id) {
            if matches!(action, Action::Move { .. }) {
                lock(copy).unconfirmed = Some(action);
            }
            socket.send(protocol::to_text(&action));
        }
    }

    /// Lets the games that were refused for good try again.
    pub fn forget_refusals(&mut self) {
        self.open.retain(|_, connection| connection.socket.is_some());
    }

    fn connect(&mut self, live: &LiveGame, server: ServerAddress, inbox: &Inbox) {
        let is_forbidden = site_address().is_some_and(|site| site.is_secure())
            && !server.is_secure()
            && !server.is_loopback();
        let copy = Arc::new(Mutex::new(live.clone()));
        let on_event = listener(Arc::clone(&copy), inbox.clone(), Arc::clone(&self.is_muted));
        let socket = (!is_forbidden).then(|| Socket::open(server.socket_url(live.id), MAX_SILENCE, on_event));
        let status = if is_forbidden { Status::NeedsHttps } else { Status::Connecting };
        self.open.insert(live.id, Connection { server, copy, socket, status });
    }
}

/// Connects the game that is showing and every one that may still change, and disconnects those that are gone.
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
    for game in games.all() {
        let is_wanted =
            games.current() == Some(game) || !game.is_settled() || before.contains_key(&game.id());
        let Some(live) = game.live().filter(|_| is_wanted) else { continue };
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

/// Returns a socket's callback. A hidden browser tab draws no frames, so the callback must itself join the room,
/// send any waiting move and announce the friend's. It does that with its `copy` of the game, and leaves the rest
/// to the next frame.
fn listener(
    copy: Arc<Mutex<LiveGame>>,
    inbox: Inbox,
    is_muted: Arc<AtomicBool>,
) -> impl FnMut(SocketEvent) -> Option<String> + Send + 'static {
    let mut is_joining = false;
    move |event| {
        let (mut game, mut news, mut to_resend) = (lock(&copy), None, None);
        let message = match event {
            SocketEvent::Opened => {
                is_joining = true;
                return Some(game.join_message());
            }
            SocketEvent::Text(text) => {
                Some(serde_json::from_str(&text).unwrap_or_else(|_| Refusal::Version.into()))
            }
            SocketEvent::Closed => None,
        };
        match &message {
            // A stale move was sent twice or crossed a take-back, and the room has already shown the outcome.
            Some(ServerMessage::Alive | ServerMessage::Rejected { reason: ActionError::Stale, .. }) => {
                return None;
            }
            Some(ServerMessage::Rejected { .. }) => game.unconfirmed = None,
            Some(ServerMessage::Room(view)) => {
                news = game.receive((**view).clone());
                if std::mem::take(&mut is_joining) {
                    to_resend = game.unconfirmed;
                }
            }
            Some(ServerMessage::Refused { .. }) | None => {}
        }
        if news.take_if(|news| page::alert_if_hidden(news)).is_some() && !is_muted.load(Relaxed) {
            sound::play(voice_of(Cue::Friend));
        }
        let (id, source) = (game.id, Arc::clone(&copy));
        inbox.run(move |world| {
            // The connection may have been closed or replaced since.
            if world
                .resource::<Connections>()
                .open
                .get(&id)
                .is_some_and(|open| Arc::ptr_eq(&open.copy, &source))
            {
                receive(world, id, message, news);
            }
        });
        to_resend.map(|action| protocol::to_text(&action))
    }
}

/// Applies a server's `message`, which is `None` if the connection has ended.
fn receive(world: &mut World, id: GameId, message: Option<ServerMessage>, news: Option<&str>) -> Option<()> {
    let connection = world.resource_mut::<Connections>().into_inner().open.get_mut(&id)?;
    match message {
        Some(ServerMessage::Room(view)) => {
            connection.status = Status::Online;
            let games = world.resource_mut::<FriendGames>().into_inner();
            let is_shown = games.current().map(FriendGame::id) == Some(id);
            let live = games.get_mut(id)?.live_mut()?;
            let is_new_room = live.view.is_none() && !view.room.has_guest;
            live.receive(*view);
            if is_new_room && is_shown {
                world.write_message(FriendCommand::Invite);
            }
            announce(world, id, news?);
        }
        // The server's own words are not shown, since it may be a stranger's.
        Some(ServerMessage::Rejected { reason, .. }) => {
            world.resource_mut::<FriendGames>().get_mut(id)?.live_mut()?.unconfirmed = None;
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
