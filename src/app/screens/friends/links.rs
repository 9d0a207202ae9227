//! Sends invitations and moves as links, and opens the links that friends send.

use bevy::prelude::*;

use super::{
    command::FriendCommand,
    connection::Connections,
    games::{FriendGames, site_address},
    questions::Question,
};
use crate::{
    app::{
        Phase, Screen,
        input::{
            clipboard::{Clipboard, Delivery},
            link::{Link, LinkCommand, LinkDetail, LinkError},
        },
        runtime::Notices,
        ui::dialog,
    },
    online::{
        address::ServerAddress,
        client::{FriendGame, LiveGame, MessageGame, Reply},
        game::{GameId, SharedGame},
        link::FriendLink,
    },
    platform::page,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (open_link, send_link).in_set(Phase::Apply));
}

/// Returns the link that invites a friend to `game`, or that carries its latest move.
pub fn link_to(game: &FriendGame) -> String {
    let fragment = |link| {
        let link = Link { screen: Screen::Friends, detail: Some(LinkDetail::Friend(link)) };
        link.fragment().expect("the longest game is far below a link's limit")
    };
    let id = game.id();
    match (game, site_address()) {
        (FriendGame::ByMessage(own), _) => {
            page::link_to(&fragment(FriendLink::Move { id, game: Box::new(own.game.clone()) }))
        }
        // The link leads to this site, because the other server may have none.
        (FriendGame::Live(live), Some(site)) if site != live.server => {
            format!("{site}#{}", fragment(FriendLink::Invitation { id, server: Some(live.server.clone()) }))
        }
        (FriendGame::Live(live), _) => {
            format!("{}#{}", live.server, fragment(FriendLink::Invitation { id, server: None }))
        }
    }
}

fn send_link(
    mut sends: MessageReader<FriendCommand>,
    mut copies: MessageReader<LinkCommand>,
    clipboard: Clipboard,
    mut notices: ResMut<Notices>,
    games: Res<FriendGames>,
    screen: Res<State<Screen>>,
) {
    let is_to_send = sends.read().filter(|&&command| command == FriendCommand::Send).count() > 0;
    let is_to_copy = copies.read().filter(|&&command| command == LinkCommand::Copy).count() > 0;
    let Some(game) = games.current().filter(|_| *screen == Screen::Friends) else { return };
    let id = game.id();
    let note_sent = move |world: &mut World, delivery: Delivery| {
        if let Some(FriendGame::ByMessage(own)) = world.resource_mut::<FriendGames>().get_mut(id) {
            own.has_unsent_move = false;
        }
        if delivery == Delivery::Copied {
            world.resource_mut::<Notices>().confirm("Copied the link. Paste it in a message to your friend.");
        }
    };
    // Whoever opens a link has the next move, so a game with none would have two players of X.
    if (is_to_send || is_to_copy) && matches!(game, FriendGame::ByMessage(own) if own.game.moves().is_empty())
    {
        notices.report("Make your move first, and then send it.");
    } else if is_to_send {
        clipboard.share(&link_to(game), note_sent);
    } else if is_to_copy {
        clipboard.copy(&link_to(game), move |world| note_sent(world, Delivery::Copied));
    }
}

fn open_link(
    mut links: MessageReader<Link>,
    mut connections: ResMut<Connections>,
    mut games: ResMut<FriendGames>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for link in links.read() {
        let question = match link.detail.clone() {
            Some(LinkDetail::Friend(FriendLink::Invitation { id, server })) => {
                connections.forget_refusals();
                open_invitation(id, server.or_else(site_address), &mut games, &mut notices)
            }
            Some(LinkDetail::Friend(FriendLink::Move { id, game })) => {
                open_move(id, *game, &mut games, &mut notices)
            }
            _ => None,
        };
        if let Some(question) = question {
            dialog::open(&mut commands, question);
        }
    }
}

/// Joins or shows a live game, or returns what must be asked first.
fn open_invitation(
    id: GameId,
    server: Option<ServerAddress>,
    games: &mut FriendGames,
    notices: &mut Notices,
) -> Option<Question> {
    if let Some(known) = games.get(id) {
        let has_moved = |server: &ServerAddress| {
            known.live().is_some_and(|live| !live.is_hosted && live.server != *server)
        };
        let question = server.filter(has_moved).map(|server| Question::Relocate(id, server));
        games.show(id);
        return question;
    }
    match server.or_else(|| games.server.clone()) {
        Some(server)
            if [games.server.clone(), site_address()].iter().flatten().any(|known| *known == server) =>
        {
            games.add(LiveGame::invited(server, id).into(), notices);
        }
        Some(server) => return Some(Question::Join(id, server)),
        None => notices.report("Could not open the invitation: it names no server. Copy the whole link."),
    }
    None
}

/// Goes on with a game by message, or returns what must be asked first.
fn open_move(
    id: GameId,
    linked: SharedGame,
    games: &mut FriendGames,
    notices: &mut Notices,
) -> Option<Question> {
    if games.get(id).is_some() {
        games.show(id);
    }
    match games.get_mut(id) {
        None => games.add(MessageGame::new(id, linked).into(), notices),
        Some(FriendGame::Live(_)) => LinkError::Damaged.report(notices),
        Some(FriendGame::ByMessage(own)) => match own.compare(&linked) {
            Reply::Next => own.accept(linked),
            Reply::Seen => notices.confirm("That link has no new move. This is the game as it stands."),
            Reply::Altered(number) => return Some(Question::Altered(id, Box::new(linked), number)),
        },
    }
    None
}
