//! The links that friends send each other. This is the part after `#play/`:
//!
//! ```text
//! k3v9x2abq0zt                                    an invitation to the server that the link itself leads to
//! k3v9x2abq0zt@https://example.org/games/         an invitation to another server
//! 1/k3v9x2abq0zt/standard-3-3-3/b2a1/5f1c09d7     a move: the format's version, the game and a CRC-32
//! ```
//!
//! The checksum catches a link that was cut short or mistyped. It does not stop cheating, which is noticed by
//! comparing the moves with the player's own copy.

use std::{fmt, str::FromStr};

use super::{
    address::ServerAddress,
    game::{GameId, SharedGame},
};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub enum FriendLink {
    Invitation { id: GameId, server: Option<ServerAddress> },
    Move { id: GameId, game: Box<SharedGame> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParseLinkError {
    Damaged,
    /// The link is whole, but its format or its game is unknown.
    Newer,
}

fn checksum(text: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    format!("{:08x}", crc.sum())
}

impl fmt::Display for FriendLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invitation { id, server: None } => write!(f, "{id}"),
            Self::Invitation { id, server: Some(server) } => write!(f, "{id}@{server}"),
            Self::Move { id, game } => {
                let body = format!("{VERSION}/{id}/{game}");
                write!(f, "{body}/{}", checksum(&body))
            }
        }
    }
}

impl FromStr for FriendLink {
    type Err = ParseLinkError;

    fn from_str(text: &str) -> Result<Self, ParseLinkError> {
        let parse_id = |id: &str| id.to_ascii_lowercase().parse().map_err(|_| ParseLinkError::Damaged);
        if let Some((id, server)) = text.split_once('@') {
            let server = server.parse().map_err(|_| ParseLinkError::Damaged)?;
            return Ok(Self::Invitation { id: parse_id(id)?, server: Some(server) });
        }
        let Some((body, sum)) = text.rsplit_once('/') else {
            return Ok(Self::Invitation { id: parse_id(text)?, server: None });
        };
        if sum != checksum(body) {
            return Err(ParseLinkError::Damaged);
        }
        let rest = body.strip_prefix(&format!("{VERSION}/")).ok_or(ParseLinkError::Newer)?;
        let (id, game) = rest.split_once('/').ok_or(ParseLinkError::Damaged)?;
        Ok(Self::Move { id: parse_id(id)?, game: Box::new(game.parse().map_err(|_| ParseLinkError::Newer)?) })
    }
}
