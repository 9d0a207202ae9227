//! The forecast: what the cells in hand would lead to, if they were put down where they are.
//!
//! It takes two jobs. The first runs a fixed number of generations ahead, and its result is drawn as dots
//! (the *ghost*). The second studies the same start to its end, and its result is put into words.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::study::{StudyAnswer, StudyPattern};
use crate::{
    app::{
        Phase, Screen,
        runtime::{
            job::{Job, Jobs},
            pace::FramePacer,
        },
        screens::life::{
            editing::{CanvasPointer, InHand},
            simulation::{Clock, LiveCells},
        },
        ui::{Gui, Settings, UiLayer, number_dialog::NumberPrompt},
    },
    life::{
        LimitError, Pattern,
        analysis::{Unknown, has_objects},
        cell_set::CellSet,
        limit::Memory,
        paste::Paste,
    },
    platform::Instant,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Forecast>();
    app.add_systems(Update, forecast.in_set(Phase::Present).run_if(in_state(Screen::Life)));
    app.add_systems(OnExit(Screen::Life), |mut forecast: ResMut<Forecast>| *forecast = Forecast::default());
    app.add_systems(EguiPrimaryContextPass, ask_how_far.in_set(UiLayer::Overlay));
}

/// With more cells, the forecast could not keep up with the pointer and would only slow the edit. This limit
/// is an estimate.
const MAX_CELLS: u128 = 200_000;
/// How long a frame waits for the ghost, so that a quick one moves in the same frame as the cells.
const MAX_FRAME_WAIT: Duration = Duration::from_millis(5);
/// A browser starts a worker for each study, so there the cells must first have been still for this long.
const STUDY_DELAY: Duration = Duration::from_millis(150);

#[derive(Resource, Default)]
pub struct Forecast {
    input: Option<ForecastInput>,
    /// Produces the pattern with the cells put down, and the ghost.
    run: Option<Job<Result<(Pattern, CellSet), LimitError>>>,
    to_study: Option<(Pattern, Instant)>,
    study: Option<Job<StudyAnswer>>,
    /// The previous ghost stays until the next is ready, so that it does not flicker.
    pub ghost: Option<CellSet>,
    /// The sentence for the edit bar. It is empty until there is something to say.
    pub words: String,
}

struct ForecastInput {
    paste: Paste,
    lineage: u64,
    ahead: u64,
    is_running: bool,
}

impl ForecastInput {
    /// Whether the two are the same, apart from the generation of the pattern underneath.
    fn matches_except_time(&self, other: &Self) -> bool {
        let key =
            |input: &Self| (input.lineage, input.ahead, input.is_running, input.paste.area, input.paste.mode);
        key(self) == key(other) && self.paste.over.cells.is_clone_of(&other.paste.over.cells)
    }
}

impl Forecast {
    pub fn is_active(&self) -> bool {
        self.input.is_some()
    }

    fn restart(&mut self, input: ForecastInput, jobs: &Jobs) {
        let (mut paste, ahead) = (input.paste.clone(), input.ahead);
        let words = if input.is_running { "Pause to see what is left in the end." } else { "" };
        *self = Self { input: Some(input), ghost: self.ghost.take(), words: words.to_owned(), ..default() };
        if ahead == 0 {
            (self.ghost, self.words) = (None, String::new());
        } else if paste.under.cells.population() + paste.over.cells.population() > MAX_CELLS {
            (self.ghost, self.words) = (None, "There are too many cells to look ahead.".to_owned());
        } else {
            let run = jobs.start(async move |progress| {
                let start = paste.result(progress).await?.crop_to_grid(Memory::default())?;
                let ghost = start.advanced(ahead.into()).await?.live();
                Ok((start, ghost))
            });
            self.run.insert(run).wait_for(MAX_FRAME_WAIT);
        }
    }

    fn collect(&mut self, jobs: &Jobs) {
        if self.run.iter().any(Job::take_failure) || self.study.iter().any(Job::take_failure) {
            "The forecast failed. Move the cells to try again.".clone_into(&mut self.words);
        }
        match Job::collect(&mut self.run) {
            Some(Ok((start, ghost))) => {
                self.ghost = Some(ghost);
                self.to_study = self.words.is_empty().then(|| (start, Instant::now()));
            }
            Some(Err(error)) => (self.ghost, self.words) = (None, format!("There is no ghost: {error}.")),
            None => {}
        }
        if let Some((start, _)) =
            self.to_study.take_if(|(_, since)| jobs.worker.is_none() || since.elapsed() >= STUDY_DELAY)
        {
            let wants_census = has_objects(start.rule);
            self.study = Some(jobs.start_task(StudyPattern::of(start, wants_census)));
        }
        if let Some(answer) = Job::collect(&mut self.study) {
            self.words = match answer.findings {
                Ok(findings) => format!("In the end: {}.", findings.remains()),
                Err(Unknown::NoCensus) => "What is left cannot be counted under this rule.".to_owned(),
                Err(_) => "It does not settle soon.".to_owned(),
            };
        }
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn forecast(
    mut forecast: ResMut<Forecast>,
    mut pace: ResMut<FramePacer>,
    in_hand: Res<InHand>,
    pointer: Res<CanvasPointer>,
    cells: Res<LiveCells>,
    clock: Res<Clock>,
    settings: Res<Settings>,
    jobs: Res<Jobs>,
) {
    let Some(paste) = in_hand.paste(&cells, pointer.paste_mode) else {
        return *forecast = Forecast::default();
    };
    let ahead = settings.look_ahead.min(*HOW_FAR.range.end());
    let input = ForecastInput { paste, lineage: cells.lineage(), ahead, is_running: clock.is_running() };
    // While the pattern is running, let each job finish before starting another, or a slow one would never be
    // seen.
    let is_current = forecast.input.as_ref().is_some_and(|asked| {
        asked.matches_except_time(&input)
            && (asked.paste.under.generation == cells.generation || forecast.run.is_some())
    });
    if !is_current {
        forecast.restart(input, &jobs);
    }
    forecast.collect(&jobs);
    if forecast.to_study.is_some() {
        pace.request_slow_frames();
    }
}

const HOW_FAR: NumberPrompt = NumberPrompt {
    title: "Look ahead",
    explanation: "While cells are selected or being pasted, dots show what will be alive this many generations later. 0 turns them off.",
    range: 0..=1_000_000,
    usual: [0, 10, 30, 100, 1000],
};

#[derive(Component, Default)]
pub(super) struct LookAheadDialog(String);

fn ask_how_far(
    gui: Res<Gui>,
    mut settings: ResMut<Settings>,
    mut open: Single<&mut LookAheadDialog>,
    mut commands: Commands,
) {
    if let Some(generations) = HOW_FAR.ask(&gui, &mut commands, &mut open.0, settings.look_ahead) {
        settings.look_ahead = generations;
    }
}
