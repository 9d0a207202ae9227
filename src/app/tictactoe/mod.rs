//! The tic-tac-toe mode.

mod board;
mod command;
mod computer;
mod marks;
mod panel;
mod session;

use bevy::prelude::*;

#[cfg(test)]
pub use self::{
    board::BoardSquare,
    marks::{Ghost, MarkSprite, WinningStroke},
    session::Session,
};
pub use self::{command::BoardCommand, session::Opponent};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        command::plugin,
        computer::plugin,
        board::plugin,
        marks::plugin,
        panel::plugin,
    ));
}
