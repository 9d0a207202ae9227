//! The tic-tac-toe mode.

mod board;
mod coach;
mod command;
mod commentary;
mod computer;
mod cursor;
mod errand;
mod games;
mod layout;
mod marks;
mod move_list;
mod overlay;
mod panel;
mod session;

use bevy::prelude::*;

#[cfg(test)]
pub use self::{
    board::BoardSquare,
    coach::Answers,
    computer::Computer,
    marks::{Ghost, MarkSprite, WinningStroke},
    session::Session,
};
pub use self::{command::BoardCommand, session::Opponent};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        command::plugin,
        computer::plugin,
        coach::plugin,
        games::plugin,
        board::plugin,
        cursor::plugin,
        marks::plugin,
        panel::plugin,
    ));
}
