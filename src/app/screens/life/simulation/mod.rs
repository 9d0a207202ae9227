//! The live cells, and time passing in them.

mod clock;
mod command;
mod leap;
mod live_cells;
mod runner;
mod speed;
mod tick;

use bevy::prelude::*;

pub use self::{
    clock::{Clock, Seek},
    command::TimeCommand,
    leap::Reached,
    live_cells::LiveCells,
    runner::Runner,
    speed::Speed,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((tick::plugin, command::plugin));
}
