//! Identify, Census, Follow, the forecast, the population's record, and pausing when the pattern settles.

mod auto_pause;
mod command;
mod forecast;
mod populations;
mod study;

use bevy::prelude::*;

pub use self::{
    command::AnalysisCommand,
    forecast::Forecast,
    populations::Populations,
    study::{Answer, Study, StudyPattern, StudyShown},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        study::plugin,
        command::plugin,
        auto_pause::plugin,
        populations::plugin,
        forecast::plugin,
    ));
}
