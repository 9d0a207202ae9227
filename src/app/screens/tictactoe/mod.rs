//! The tic-tac-toe mode.

mod apply;
mod coach;
mod command;
mod commentary;
mod computer;
mod games;
mod move_list;
mod overlay;
mod pad;
mod panel;
mod session;
mod shown;

use bevy::prelude::*;

#[cfg(test)]
pub use self::{coach::Answers, computer::Computer, session::Starter};
pub use self::{
    command::BoardCommand,
    session::{Opponent, Session},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        apply::plugin,
        computer::plugin,
        coach::plugin,
        games::plugin,
        pad::plugin,
        panel::plugin,
    ));
}
