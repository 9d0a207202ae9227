//! A line for each frame, when `RUST_LOG` asks for `frame=debug`. The benchmark of the window reads them.

use bevy::prelude::*;

use super::shown::Shown;
use crate::app::runtime::job::Jobs;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, log_frame);
}

fn log_frame(shown: Shown, jobs: Res<Jobs>) {
    debug!(
        target: "frame",
        generation = shown.cells.generation,
        population = shown.cells.population(),
        speed = shown.clock.speed().generations_per_second() * u128::from(shown.clock.step_size()) * u128::from(shown.clock.is_running()),
        jobs = jobs.cards().len(),
    );
}
