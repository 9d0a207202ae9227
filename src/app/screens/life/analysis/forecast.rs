//! What the cells in hand would lead to, if they were put down where they are.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::study::{Answer, StudyPattern};
use crate::{
    app::{
        Phase, Screen,
        runtime::{
            job::{Job, Jobs},
            pace::Pace,
        },
        screens::life::{
            editing::{InHand, Pointer},
            simulation::{Clock, LiveCells},
        },
        ui::{Gui, Layer, Settings, number_dialog::NumberQuestion},
    },
    life::{LimitError, Pattern, analysis::Unknown, cell_set::CellSet, limit::Memory, paste::Paste},
    platform::Instant,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Forecast>();
    app.add_systems(Update, forecast.in_set(Phase::Present).run_if(in_state(Screen::Life)));
    app.add_systems(OnExit(Screen::Life), |mut forecast: ResMut<Forecast>| *forecast = Forecast::default());
    app.add_systems(EguiPrimaryContextPass, ask_how_far.in_set(Layer::Overlay));
}

/// With more cells it could not keep up with the pointer, and would only slow the edit.
const MAX_CELLS: u128 = 200_000;
/// What is ready this soon is shown in the same frame as the nudge.
const AT_ONCE: Duration = Duration::from_millis(5);
/// A browser starts a worker for each study, so there the cells must first have rested this long.
const REST: Duration = Duration::from_millis(150);

#[derive(Resource, Default)]
pub struct Forecast {
    question: Option<Question>,
    /// It gives the pattern with the cells put down, and the ghost.
    run: Option<Job<Result<(Pattern, CellSet), LimitError>>>,
    to_study: Option<(Pattern, Instant)>,
    study: Option<Job<Answer>>,
    /// The last stays until the next is ready, so that it does not flicker.
    pub ghost: Option<CellSet>,
    /// Empty until it is known.
    pub words: String,
}

struct Question {
    paste: Paste,
    lineage: u64,
    ahead: u64,
    is_running: bool,
}

impl Question {
    /// Whether they differ by no more than time having passed.
    fn is_like(&self, other: &Self) -> bool {
        let key = |question: &Self| {
            (question.lineage, question.ahead, question.is_running, question.paste.area, question.paste.mode)
        };
        key(self) == key(other) && self.paste.over.cells.is_copy_of(&other.paste.over.cells)
    }
}

impl Forecast {
    pub fn is_wanted(&self) -> bool {
        self.question.is_some()
    }

    fn ask(&mut self, question: Question, jobs: &Jobs) {
        let (mut paste, ahead) = (question.paste.clone(), question.ahead);
        let words = if question.is_running { "Pause to see what is left in the end." } else { "" };
        *self =
            Self { question: Some(question), ghost: self.ghost.take(), words: words.to_owned(), ..default() };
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
            self.run.insert(run).wait_for(AT_ONCE);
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
            self.to_study.take_if(|(_, since)| jobs.worker.is_none() || since.elapsed() >= REST)
        {
            let wants_census = start.rule.family.is_life_like();
            self.study = Some(jobs.start_task(StudyPattern::of(start, wants_census)));
        }
        match Job::collect(&mut self.study).map(|answer| answer.findings) {
            Some(Ok(findings)) => self.words = format!("In the end: {}.", findings.remains()),
            Some(Err(Unknown::NoCensus)) => {
                "What is left cannot be counted under this rule.".clone_into(&mut self.words)
            }
            Some(Err(_)) => "It does not settle soon.".clone_into(&mut self.words),
            None => {}
        }
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn forecast(
    mut forecast: ResMut<Forecast>,
    mut pace: ResMut<Pace>,
    in_hand: Res<InHand>,
    pointer: Res<Pointer>,
    cells: Res<LiveCells>,
    clock: Res<Clock>,
    settings: Res<Settings>,
    jobs: Res<Jobs>,
) {
    let Some(paste) = in_hand.paste(&cells, pointer.paste_mode) else {
        return *forecast = Forecast::default();
    };
    let ahead = settings.look_ahead.min(*HOW_FAR.range.end());
    let question = Question { paste, lineage: cells.lineage(), ahead, is_running: clock.is_running() };
    // While time passes, each run is let finish, or a slow one would never be seen.
    let is_current = forecast.question.as_ref().is_some_and(|asked| {
        asked.is_like(&question)
            && (asked.paste.under.generation == cells.generation || forecast.run.is_some())
    });
    if !is_current {
        forecast.ask(question, &jobs);
    }
    forecast.collect(&jobs);
    if forecast.to_study.is_some() {
        pace.request_slow_frames();
    }
}

const HOW_FAR: NumberQuestion = NumberQuestion {
    title: "Look ahead",
    explanation: "While cells are in hand, dots show what will be alive this many generations later. 0 turns them off.",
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
