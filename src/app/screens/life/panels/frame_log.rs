//! Logs a line for each frame when `RUST_LOG` includes `frame=debug`. The window's benchmark reads these
//! lines.

use bevy::prelude::*;

use crate::app::{
    runtime::job::Jobs,
    screens::life::simulation::{Clock, LiveCells},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, log_frame);
}

fn log_frame(cells: Res<LiveCells>, clock: Res<Clock>, jobs: Res<Jobs>) {
    let step_size = u128::from(clock.step_size()) * u128::from(clock.is_running());
    debug!(
        target: "frame",
        generation = cells.generation,
        population = cells.population(),
        speed = clock.speed().generations_per_second() * step_size,
        jobs = jobs.cards().len(),
    );
}
