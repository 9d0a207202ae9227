//! The live cells, and advancing them in time.
//!
//! [`LiveCells`] is the generation on screen. Sixty times a second, the fixed tick (`tick`) asks the
//! [`Clock`] which generation is due, and has the [`EngineRunner`] compute it. A small engine steps within
//! the tick. Any other is handed to a *leap* (`leap`): a background job that runs towards the generation that
//! is due and reports those that it reaches. A *seek* is a request to reach one generation as fast as
//! possible.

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
    runner::EngineRunner,
    speed::Speed,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((tick::plugin, command::plugin));
}
