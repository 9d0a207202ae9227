//! The tic-tac-toe screen.
//!
//! [`session`] holds the game, the players and the scores. Input becomes a [`BoardCommand`], which [`apply`]
//! carries out. [`computer`] and [`coach`] ask background tasks for moves and advice. [`panel`] lays out the
//! screen, and calls the other modules that draw.
//!
//! [`study`] carries out the commands for [`past_games`], for [`records`] in files and on the clipboard, and for
//! the two other uses of the board that [`mode`] switches to: [`set_up`] and [`practice`].

mod apply;
mod coach;
mod command;
mod commentary;
mod computer;
mod games;
mod graph;
mod mode;
mod move_list;
mod number_pad;
mod overlay;
mod panel;
mod past_games;
mod practice;
mod progression;
mod records;
mod session;
mod set_up;
mod study;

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
        past_games::plugin,
        mode::plugin,
        apply::plugin,
        study::plugin,
        computer::plugin,
        coach::plugin,
        games::plugin,
        number_pad::plugin,
        panel::plugin,
    ));
}
