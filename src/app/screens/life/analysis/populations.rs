//! Records the population of the generations that were most recently on screen, for the inspector's plot.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::app::{
    Phase, Screen,
    screens::life::{document::Editor, simulation::LiveCells},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PopulationLog>();
    app.add_systems(Update, record.in_set(Phase::Present).run_if(in_state(Screen::Life)));
}

const MAX_SAMPLES: usize = 300;

#[derive(Resource, Default)]
pub struct PopulationLog {
    identity: u64,
    /// Pairs of a generation and its population, in order of generation.
    pub samples: VecDeque<(u128, u128)>,
}

fn record(mut populations: ResMut<PopulationLog>, cells: Res<LiveCells>, editor: Res<Editor>) {
    if !cells.is_changed() {
        return;
    }
    let PopulationLog { identity, samples } = &mut *populations;
    if std::mem::replace(identity, editor.identity()) != editor.identity() {
        samples.clear();
    }
    samples.truncate(samples.partition_point(|&(generation, _)| generation < cells.generation()));
    samples.push_back((cells.generation(), cells.population()));
    samples.drain(..samples.len().saturating_sub(MAX_SAMPLES));
}
