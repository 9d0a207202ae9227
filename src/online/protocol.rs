//! The messages of a live game, which travel as JSON in WebSocket text frames.
//!
//! A client sends one [`Join`], and then any number of [`Action`](super::room::Action)s. The server sends
//! [`ServerMessage`]s. No field holds free text, so nothing that one player types can reach another.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    game::SharedGame,
    room::{ActionError, Room, Seat},
};

pub const VERSION: u32 = 1;
/// The time between the server's signs of life.
pub const HEARTBEAT: Duration = Duration::from_secs(15);
/// Either end takes the connection for dead after this long without a frame, which is two missed heartbeats.
pub const MAX_SILENCE: Duration = Duration::from_secs(40);

#[derive(Debug, Serialize, Deserialize)]
pub struct Join {
    pub version: u32,
    /// A secret of 32 to 64 characters that the client has made up. The same key gets the same seat.
    pub key: String,
    /// Makes the room if there is none, for a game of this kind. The server chooses a duel's opening itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub create: Option<SharedGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    /// Sent on joining, and after every change.
    Room(Box<RoomView>),
    /// An action was not applied. The connection stays open.
    Rejected { reason: ActionError, message: String },
    /// The server is closing the connection.
    Refused { reason: Refusal, message: String },
    /// The heartbeat. A browser does not show its page the WebSocket's own pings.
    Alive,
}

/// A room as one connection sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomView {
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    /// Whether the host and the guest are connected.
    pub present: [bool; 2],
    pub room: Room,
}

/// Why the server closes a connection. Each message is a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("The server and this copy of Ninefold are different versions. Update the older one.")]
    Version,
    #[error("The server did not understand a message, or it was over 1 kB.")]
    Malformed,
    #[error("The server has no such game. It forgets a game after 30 days without a move.")]
    NoSuchRoom,
    #[error("This game has as many connections as it can take.")]
    RoomFull,
    #[error("The server is full.")]
    ServerFull,
    #[error("The server has had too many connections or requests from here.")]
    TooFast,
    #[error("The server heard nothing for too long.")]
    Idle,
    #[error("The server could not read or store this game.")]
    Storage,
}

impl Refusal {
    /// Returns whether connecting again would only be refused again.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Version | Self::Malformed | Self::NoSuchRoom)
    }
}

impl From<Refusal> for ServerMessage {
    fn from(reason: Refusal) -> Self {
        Self::Refused { reason, message: reason.to_string() }
    }
}

impl From<ActionError> for ServerMessage {
    fn from(reason: ActionError) -> Self {
        Self::Rejected { reason, message: reason.to_string() }
    }
}

pub fn to_text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only text for keys")
}
