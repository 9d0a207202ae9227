//! Questions about the pattern. The analysis itself is in `life::analysis`; this folder runs it in the
//! background and keeps the answers for the panels.
//!
//! - `study`: Identify and Census.
//! - `forecast`: what the cells in hand would lead to if they were put down.
//! - `auto_pause`: pausing at the generation where the pattern settles.
//! - `populations`: the samples for the plot of the population.

mod auto_pause;
mod command;
mod forecast;
mod populations;
mod study;

use bevy::prelude::*;

pub use self::{
    command::AnalysisCommand,
    forecast::Forecast,
    populations::PopulationLog,
    study::{ShowStudy, Study, StudyAnswer, StudyPattern},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((study::plugin, command::plugin, auto_pause::plugin));
    app.add_plugins((populations::plugin, forecast::plugin));
}
