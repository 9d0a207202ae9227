//! What a player keeps of a game with a friend, live or by message.

use serde::{Deserialize, Serialize};

use super::{
    address::ServerAddress,
    game::{GameId, SharedGame},
    protocol::{self, Join, RoomView},
    room::{Action, Room, Seat},
};
use crate::tictactoe::{Mark, Outcome, Square};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FriendGame {
    Live(Box<LiveGame>),
    ByMessage(Box<MessageGame>),
}

impl From<LiveGame> for FriendGame {
    fn from(game: LiveGame) -> Self {
        Self::Live(Box::new(game))
    }
}

impl From<MessageGame> for FriendGame {
    fn from(game: MessageGame) -> Self {
        Self::ByMessage(Box::new(game))
    }
}

/// How a game stands for its player, whichever way it is played.
pub struct Standing {
    pub game: SharedGame,
    /// The player's mark, or `None` for a watcher.
    pub side: Option<Mark>,
    /// Unlike the game's own outcome, this counts a resignation.
    pub outcome: Option<Outcome>,
}

impl Standing {
    pub fn to_move(&self) -> Option<Mark> {
        self.game.to_move().filter(|_| self.outcome.is_none())
    }

    pub fn is_own_turn(&self) -> bool {
        self.side.is_some() && self.to_move() == self.side
    }

    pub fn may_play(&self, square: Square) -> bool {
        self.is_own_turn() && self.game.may_play(square)
    }
}

impl FriendGame {
    pub fn id(&self) -> GameId {
        match self {
            Self::Live(live) => live.id,
            Self::ByMessage(by_message) => by_message.id,
        }
    }

    pub fn live(&self) -> Option<&LiveGame> {
        if let Self::Live(live) = self { Some(live) } else { None }
    }

    pub fn live_mut(&mut self) -> Option<&mut LiveGame> {
        if let Self::Live(live) = self { Some(live) } else { None }
    }

    /// Returns `None` for a live game that the server has not described yet.
    pub fn standing(&self) -> Option<Standing> {
        Some(match self {
            Self::Live(live) => {
                let room = live.room()?;
                Standing {
                    side: live.seat().map(|seat| room.mark_of(seat)),
                    outcome: room.outcome(),
                    game: room.game,
                }
            }
            Self::ByMessage(by_message) => {
                let MessageGame { game, side, .. } = &**by_message;
                Standing { game: game.clone(), side: Some(*side), outcome: game.outcome() }
            }
        })
    }

    /// Returns whether the game is over, with no move still to send and no request to answer.
    pub fn is_settled(&self) -> bool {
        match self {
            Self::Live(live) => live.view.as_ref().is_some_and(|RoomView { room, .. }| {
                room.outcome().is_some() && room.request.is_none_or(|request| request.is_declined)
            }),
            Self::ByMessage(own) => own.game.outcome().is_some() && !own.has_unsent_move,
        }
    }
}

/// A game on a server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveGame {
    pub id: GameId,
    pub server: ServerAddress,
    /// Whether the server is this program's own, which runs only while the player asks it to.
    pub is_hosted: bool,
    /// The secret that proves the player's seat.
    key: String,
    /// The game to make a room for. It is dropped once the room exists, so that a room which the server has
    /// forgotten is reported, and not replaced by an empty one.
    create: Option<SharedGame>,
    /// The room as the server last sent it.
    pub view: Option<RoomView>,
    /// The player's move, until the server has confirmed it. It is shown at once, and sent again after
    /// reconnecting.
    pub unconfirmed: Option<Action>,
}

impl LiveGame {
    /// Returns a game whose room will be made on connecting.
    pub fn inviting(server: ServerAddress, game: SharedGame) -> Self {
        Self { create: Some(game), ..Self::invited(server, GameId::random()) }
    }

    /// Like [`Self::inviting`], on this program's own server.
    pub fn hosting(server: ServerAddress, game: SharedGame) -> Self {
        Self { is_hosted: true, ..Self::inviting(server, game) }
    }

    pub fn invited(server: ServerAddress, id: GameId) -> Self {
        let key = format!("{:032x}", rand::random::<u128>());
        Self { id, server, is_hosted: false, key, create: None, view: None, unconfirmed: None }
    }

    /// Returns the first message to send on each connection.
    pub fn join_message(&self) -> String {
        protocol::to_text(&Join {
            version: protocol::VERSION,
            key: self.key.clone(),
            create: self.create.clone(),
        })
    }

    pub fn seat(&self) -> Option<Seat> {
        self.view.as_ref()?.seat
    }

    /// Returns the room as the player should see it, with any unconfirmed move.
    pub fn room(&self) -> Option<Room> {
        let RoomView { seat, room, .. } = self.view.as_ref()?;
        let moved = seat.zip(self.unconfirmed).and_then(|(seat, action)| room.apply(seat, action).ok());
        Some(moved.unwrap_or_else(|| room.clone()))
    }

    /// Returns whether the server would apply `action` now, as far as is known here.
    pub fn allows(&self, action: Action) -> bool {
        let Some(RoomView { seat: Some(seat), room, .. }) = &self.view else { return false };
        self.unconfirmed.is_none() && room.apply(*seat, action).is_ok()
    }

    /// Makes a move, if it is allowed, and returns the action to send.
    pub fn play(&mut self, square: Square) -> Option<Action> {
        let action = Action::Move { square, revision: self.view.as_ref()?.room.revision };
        self.allows(action).then(|| *self.unconfirmed.insert(action))
    }

    /// Takes the server's `view` as the truth. Returns what the friend has done since the last one, if that is
    /// worth the player's attention.
    pub fn receive(&mut self, view: RoomView) -> Option<&'static str> {
        self.create = None;
        self.unconfirmed.take_if(
            |action| !matches!(*action, Action::Move { revision, .. } if revision == view.room.revision),
        );
        let before = self.view.replace(view)?.room;
        let RoomView { seat: Some(seat), room, .. } = self.view.as_ref()? else { return None };
        let played = room.game.moves().len();
        if room.resigned == Some(seat.other()) && before.resigned.is_none() {
            Some("Your friend has resigned")
        } else if room.is_asked(*seat) && !before.is_asked(*seat) {
            Some(if room.outcome().is_some() {
                "Your friend asks to play again"
            } else {
                "Your friend asks to take a move back"
            })
        } else if room.x != before.x && !before.is_asked(*seat) {
            Some("A new game has begun")
        } else if played < before.game.moves().len() && before.is_asked(seat.other()) {
            Some("Your move was taken back")
        } else if played > before.game.moves().len()
            && SharedGame::mover_after(played - 1) != room.mark_of(*seat)
        {
            Some(if room.outcome().is_some() { "The game is over" } else { "Your turn" })
        } else {
            (room.has_guest && !before.has_guest).then_some("Your friend has arrived")
        }
    }
}

/// A game with no server, in which each move travels as a link that holds the whole game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MessageGame {
    pub id: GameId,
    pub game: SharedGame,
    pub side: Mark,
    /// Whether the player has made a move and not yet sent it. Until then it can be taken back.
    pub has_unsent_move: bool,
}

/// How the game in a link relates to the player's own copy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    /// It adds the friend's next move, and nothing else.
    Next,
    /// It has nothing new: it is an earlier link, or the player's own.
    Seen,
    /// The move with this number, counted from 1, is not what was played, or was made for the player. 0 means
    /// that the board or the opening differs.
    Altered(usize),
}

impl MessageGame {
    /// Returns a game in which the player has the next move: a new one, or one from a friend's link.
    pub fn new(id: GameId, game: SharedGame) -> Self {
        Self { id, side: SharedGame::mover_after(game.moves().len()), game, has_unsent_move: false }
    }

    pub fn play(&mut self, square: Square) {
        self.has_unsent_move |= self.game.to_move() == Some(self.side) && self.game.play(square);
    }

    /// Returns whether the latest move is the player's own.
    pub fn moved_last(&self) -> bool {
        let played = self.game.moves().len();
        played > 0 && SharedGame::mover_after(played) != self.side
    }

    pub fn take_back(&mut self) {
        if let Some(game) = self.game.before_move_of(self.side).filter(|_| self.has_unsent_move) {
            (self.game, self.has_unsent_move) = (game, false);
        }
    }

    /// Goes on from the game in a friend's link.
    pub fn accept(&mut self, linked: SharedGame) {
        (self.game, self.has_unsent_move) = (linked, false);
    }

    pub fn compare(&self, linked: &SharedGame) -> Reply {
        let (ours, theirs) = (self.game.moves(), linked.moves());
        let agreed = ours.iter().zip(theirs).take_while(|(ours, theirs)| ours == theirs).count();
        let is_friends_move = agreed == ours.len() && SharedGame::mover_after(agreed) != self.side;
        if linked.after(0) != self.game.after(0) {
            Reply::Altered(0)
        } else if agreed == theirs.len() {
            Reply::Seen
        } else if is_friends_move && theirs.len() == agreed + 1 {
            Reply::Next
        } else {
            Reply::Altered(agreed + 1 + usize::from(is_friends_move))
        }
    }
}
