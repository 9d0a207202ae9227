//! The tic-tac-toe screen.
//!
//! [`session`] holds the game, the players and the scores. Input becomes a [`BoardCommand`], which [`apply`]
//! carries out. [`computer`] and [`coach`] ask background tasks for moves and advice. [`panel`] lays out the
//! screen, and calls the other modules that draw.

mod apply;
mod coach;
mod command;
mod commentary;
mod computer;
mod games;
mod move_list;
mod number_pad;
mod overlay;
mod panel;
mod progression;
mod session;

use bevy::prelude::*;

#[cfg(test)]
pub use self::{coach::CoachAnswers, computer::Computer, session::Starter};
pub use self::{
    command::BoardCommand,
    session::{Opponent, TicTacToeSession},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        apply::plugin,
        computer::plugin,
        coach::plugin,
        games::plugin,
        number_pad::plugin,
        panel::plugin,
    ));
}
