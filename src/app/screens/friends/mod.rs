//! The Friends screen: games with people who are somewhere else, live or by message.
//!
//! [`games`] is the stored list of games, one of which is on the board. Games come from [`start_dialog`] and
//! from [`links`]. [`connection`] keeps each live one in step with its server, which may be this program's own
//! ([`hosting`]). Input becomes a [`command`], which [`apply`] carries out. [`panel`] lays out the screen, round
//! the [`board`] and its [`commentary`]. The rules of all this are in `crate::online`.

mod apply;
mod board;
mod command;
mod commentary;
mod connection;
mod games;
mod hosting;
mod invitation;
mod links;
mod panel;
mod questions;
mod review;
mod server_dialog;
mod start_dialog;

use bevy::prelude::*;

pub use self::games::FriendGames;
#[cfg(test)]
pub use self::{hosting::Host, server_dialog::ServerDialog};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        games::plugin,
        hosting::plugin,
        connection::plugin,
        review::plugin,
        questions::plugin,
        links::plugin,
        invitation::plugin,
        server_dialog::plugin,
        start_dialog::plugin,
        apply::plugin,
        board::plugin,
        panel::plugin,
    ));
}
