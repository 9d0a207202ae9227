//! The tic-tac-toe mode.

mod apply;
mod board;
mod cached_answer;
mod coach;
mod command;
mod commentary;
mod computer;
mod cursor;
mod games;
mod layout;
mod marks;
mod move_list;
mod overlay;
mod panel;
mod session;
mod shown;

use bevy::prelude::*;

#[cfg(test)]
pub use self::{
    board::BoardSquare,
    coach::Answers,
    computer::Computer,
    marks::{Ghost, MarkSprite, WinningStroke},
    session::Starter,
};
pub use self::{
    command::BoardCommand,
    session::{Opponent, Players, Session},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        apply::plugin,
        computer::plugin,
        coach::plugin,
        games::plugin,
        board::plugin,
        cursor::plugin,
        marks::plugin,
        panel::plugin,
    ));
}
