//! Playing a friend who is somewhere else: live through a server, or by sending a link after each move.
//!
//! | Module | Job |
//! |---|---|
//! | [`game`] | A board game or a duel, as one type with a short text form |
//! | [`room`] | The rules of a live game besides its moves: seats, resigning, requests and the score |
//! | [`protocol`] | The messages between a player and the server. `docs/protocol.md` describes them. |
//! | [`server`] | `ninefold serve`, which the window also runs to host a game |
//! | [`address`], [`link`] | Where a server is, and the links that players send each other |
//! | [`client`] | What a player keeps of each game. It has no sockets, so that browsers can use it too. |
//!
//! The server is the authority. A player asks for an action, the server applies it to the room and stores the
//! result, and then sends the whole room to everyone in it. So a player who reconnects needs only the latest
//! message, however many were missed.

/// Makes serde write a type as its `Display` text, and read it through `FromStr`.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub mod address;
pub mod client;
pub mod game;
pub mod link;
pub mod protocol;
pub mod room;
#[cfg_attr(target_family = "wasm", path = "no_server.rs")]
pub mod server;
mod server_options;
#[cfg(test)]
mod tests;

pub use self::server_options::{DEFAULT_PORT, ServerOptions};
