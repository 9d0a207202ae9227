//! Runs a hunt's soups in the background, one batch at a time, so that the gallery fills as it goes.

use std::{ops::Range, sync::Arc, time::Duration};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{collection::HuntCollection, haul_file::HaulFile};
use crate::{
    app::{
        Phase, Screen,
        input::commands,
        runtime::{
            Notices,
            job::{Job, Jobs},
            task::Task,
        },
        screens::life::{files::Purpose, simulation::LiveCells},
        ui::keys::{Binding, HasShortcuts},
    },
    life::{
        self, Rule,
        analysis::hunt::{Haul, Recipe, Symmetry, UnfitRule},
    },
    platform::{HAS_THREADS, Instant},
    progress::Progress,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hunt>();
    commands::register::<HuntCommand, _>(app, &[Screen::Life], apply_commands);
    app.add_systems(Update, collect.in_set(Phase::Present).run_if(in_state(Screen::Life)));
    app.add_systems(OnExit(Screen::Life), |mut hunt: ResMut<Hunt>| hunt.batch = None);
}

/// The number of soups in the first batch. It is small, so that the first finds appear at once.
const FIRST_BATCH: u64 = 16;
/// How long a batch should take. Shorter ones update the gallery more often, but a browser pays to start a
/// worker for each. Both values are estimates.
const BATCH_TIME: Duration = Duration::from_millis(if HAS_THREADS { 1200 } else { 2500 });

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum HuntCommand {
    Start,
    Stop,
    SetSymmetry(Symmetry),
    OpenHaul,
    CloseHaul,
}

impl HasShortcuts for HuntCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("hunt-for-rare-objects", &[], Self::Start, "Hunt for rare objects"),
        Binding::new("open-a-haul", &[], Self::OpenHaul, "Open a haul…"),
    ];
}

/// The background task that runs one batch.
#[derive(Serialize, Deserialize)]
pub struct HuntSoups {
    recipe: Recipe,
    soups: Range<u64>,
}

impl Task for HuntSoups {
    type Answer = Result<Haul, UnfitRule>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        if self.soups.start == 0 {
            self.recipe.check(progress)?;
        }
        // Leave one core free, so that the window stays responsive.
        Ok(self.recipe.hunt(self.soups, life::cores() - 1, progress))
    }
}

struct Batch {
    recipe: Recipe,
    first_soup: u64,
    began: Instant,
    job: Job<Result<Haul, UnfitRule>>,
}

#[derive(Resource, Default)]
pub struct Hunt {
    /// The rule to hunt in. It follows the pattern's rule, except while a hunt is running.
    pub rule: Rule,
    batch: Option<Batch>,
    /// Soups per second, in the last batch.
    pub rate: f64,
}

impl Hunt {
    pub fn is_running(&self) -> bool {
        self.batch.is_some()
    }

    fn start_batch(&mut self, size: u64, collection: &HuntCollection, jobs: &Jobs) {
        let symmetry = collection.symmetry_for(self.rule);
        let (recipe, first) = collection.of(self.rule).next().map_or_else(
            || (Recipe { seed: Recipe::random_seed(), rule: self.rule, symmetry }, 0),
            |(recipe, haul)| (recipe.clone(), haul.soups),
        );
        let job = jobs.start_task(HuntSoups { recipe: recipe.clone(), soups: first..first + size });
        self.batch = Some(Batch { recipe, first_soup: first, began: Instant::now(), job });
    }
}

fn apply_commands(
    mut reader: MessageReader<HuntCommand>,
    mut hunt: ResMut<Hunt>,
    mut collection: ResMut<HuntCollection>,
    mut file: ResMut<HaulFile>,
    mut purposes: MessageWriter<Purpose>,
    jobs: Res<Jobs>,
) {
    for &command in reader.read() {
        let was_running = hunt.batch.take().is_some();
        match command {
            HuntCommand::SetSymmetry(symmetry) => collection.symmetry = symmetry,
            HuntCommand::OpenHaul => _ = purposes.write(Purpose::OpenHaul),
            HuntCommand::Start | HuntCommand::CloseHaul => file.shown = None,
            HuntCommand::Stop => {}
        }
        if command == HuntCommand::Start || (was_running && matches!(command, HuntCommand::SetSymmetry(_))) {
            hunt.rate = 0.0;
            hunt.start_batch(FIRST_BATCH, &collection, &jobs);
        }
    }
}

/// Adds a finished batch to the collection, and starts the next with a size that should take [`BATCH_TIME`].
fn collect(
    mut hunt: ResMut<Hunt>,
    mut collection: ResMut<HuntCollection>,
    mut notices: ResMut<Notices>,
    cells: Res<LiveCells>,
    jobs: Res<Jobs>,
) {
    if !hunt.is_running() {
        hunt.rule = cells.rule;
    }
    let Some(batch) = hunt.batch.take_if(|batch| batch.job.is_over()) else { return };
    match batch.job.take() {
        Some(Ok(haul)) => {
            hunt.rate = haul.soups as f64 / batch.began.elapsed().as_secs_f64().max(0.001);
            let size =
                ((hunt.rate * BATCH_TIME.as_secs_f64()) as u64).clamp(FIRST_BATCH, 8 * haul.soups.max(2));
            collection.add(batch.recipe, batch.first_soup, haul);
            hunt.start_batch(size, &collection, &jobs);
        }
        Some(Err(why)) => notices.report(&format!("There is no hunting in {}: {why}.", batch.recipe.rule)),
        None => {}
    }
}
