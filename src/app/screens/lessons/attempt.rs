//! The state of the open exercise: the player's marks, and the run that tests them.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Phase, Screen,
        feedback::{achievements::Achievements, cue::Cue},
        runtime::{
            job::{Job, Jobs},
            pace::FramePacer,
            task::Task,
        },
        screens::common::course::{StarsEarned, Track},
        ui::Stage,
    },
    life::{
        Cell, Engine, Pattern, Universe,
        exercise::{AttemptFailure, AttemptResult, CHALLENGES, Cells, Exercise, LESSONS, pattern_of},
        view::View,
    },
    progress::Progress,
    wording::counted,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Attempt>();
    app.add_systems(Update, run.in_set(Phase::Apply).run_if(Stage::is_laid_out_for_any(SCREENS)));
}

pub const SCREENS: &[Screen] = &[Screen::Learn, Screen::Challenges];

/// The seconds that the animation of a run lasts. A short run ends sooner, because of `MIN_RATE`.
const ANIMATION_SECONDS: f64 = 4.0;
/// The slowest speed of the animation, in generations per second.
const MIN_RATE: f64 = 4.0;
/// The seconds for which the first and last generations stay in view.
const PAUSE_SECONDS: f64 = 0.35;

#[derive(Resource)]
pub struct Attempt {
    pub track: Track,
    pub item: usize,
    pub marks: Cells,
    /// How many hints the player has asked for. The first is text, and each later one reveals a mark of the
    /// solution.
    pub hints: usize,
    pub state: AttemptState,
    /// The cells that are shown on the canvas.
    pub cells: Pattern,
    /// The view, if the player has zoomed in. With `None`, the whole exercise is fitted to the stage.
    pub zoomed_view: Option<View>,
}

pub enum AttemptState {
    /// The player is placing marks. The last failure, if any, is shown until they change one.
    Marking(Option<AttemptFailure>),
    /// A background task is working out the result.
    Judging(Job<AttemptResult>),
    /// The result is known, and the run is being animated. `watched` is how long that has gone on.
    Running { trial: AttemptResult, universe: Universe, watched: Duration },
    /// The animation has ended, and the result is shown.
    Over(AttemptResult),
}

fn exercise(track: Track, item: usize) -> &'static Exercise {
    &(if track == Track::Challenges { &CHALLENGES } else { &LESSONS }).items[item]
}

/// The background task that runs an exercise with the player's marks, and checks its goal.
#[derive(Serialize, Deserialize)]
pub struct JudgeMarks {
    track: Track,
    item: usize,
    marks: Cells,
}

impl Task for JudgeMarks {
    type Answer = AttemptResult;

    fn run(self, _: &Arc<Progress>) -> AttemptResult {
        exercise(self.track, self.item).judge(&self.marks)
    }
}

impl Default for Attempt {
    fn default() -> Self {
        let (marks, cells, zoomed_view) = default();
        let state = AttemptState::Marking(None);
        Self { track: Track::Lessons, item: 0, marks, hints: 0, state, cells, zoomed_view }
    }
}

impl Attempt {
    pub fn exercise(&self) -> &'static Exercise {
        exercise(self.track, self.item)
    }

    /// Opens an exercise, restoring the marks that the player last left in it.
    pub fn open(&mut self, track: Track, item: usize, achievements: &Achievements) {
        (self.track, self.item, self.hints, self.zoomed_view) = (track, item, 0, None);
        let Exercise { scene, budget, .. } = self.exercise();
        // Drop any marks that are no longer allowed, since the exercise may have changed after they were
        // stored.
        let stored = achievements.marks.get(&self.storage_key()).into_iter().flatten();
        self.marks = stored
            .filter(|cell| scene.area.contains(cell))
            .take(budget.unwrap_or(usize::MAX))
            .copied()
            .collect();
        self.rewind(None);
    }

    pub fn store_marks(&self, achievements: &mut Achievements) {
        if self.marks.is_empty() {
            achievements.marks.remove(&self.storage_key());
        } else {
            achievements.marks.insert(self.storage_key(), self.marks.clone());
        }
    }

    fn storage_key(&self) -> String {
        let course = if self.track == Track::Challenges { "challenges" } else { "lessons" };
        format!("{course}/{}", self.track.outline().names[self.item])
    }

    /// Returns to generation 0 for more marking, keeping the marks and showing `failure`.
    pub fn rewind(&mut self, failure: Option<AttemptFailure>) {
        self.cells = pattern_of(&self.exercise().start(&self.marks));
        self.state = AttemptState::Marking(failure);
    }

    pub fn is_marking(&self) -> bool {
        matches!(self.state, AttemptState::Marking(_))
    }

    /// Adds or removes the mark on `cell`, and returns whether anything changed. If the exercise allows
    /// only one mark, adding a mark moves it.
    pub fn set_mark(&mut self, cell: Cell, is_marked: bool) -> bool {
        let Exercise { scene, budget, .. } = self.exercise();
        if !scene.area.contains(&cell) || self.marks.contains(&cell) == is_marked {
            return false;
        }
        match *budget {
            _ if !is_marked => _ = self.marks.remove(&cell),
            Some(1) => self.marks = [cell].into(),
            Some(budget) if self.marks.len() >= budget => {
                let words = format!(
                    "You have only {}. Click one of yours to take it back.",
                    self.describe_marks(budget as u64)
                );
                self.rewind(Some(AttemptFailure { words, cell: None }));
                return false;
            }
            _ => _ = self.marks.insert(cell),
        }
        self.rewind(None);
        true
    }

    /// Returns `count` with the word that this exercise uses for a mark, such as "3 cells" or "1 piece".
    pub fn describe_marks(&self, count: u64) -> String {
        let Exercise { scene, piece, .. } = self.exercise();
        let word = if scene.area.is_disjoint(&scene.live) { "cell" } else { "change" };
        counted(count, if piece.is_some() { "piece" } else { word })
    }

    pub fn hinted_marks(&self) -> impl Iterator<Item = Cell> {
        self.exercise().scene.solution.iter().copied().take(self.hints.saturating_sub(1))
    }

    pub fn judge(&mut self, jobs: &Jobs) {
        let task = JudgeMarks { track: self.track, item: self.item, marks: self.marks.clone() };
        self.state = AttemptState::Judging(jobs.start_task(task));
    }

    pub fn stars(&self) -> u8 {
        let AttemptState::Over(trial) = &self.state else { return 0 };
        self.exercise().stars(&self.marks, trial)
    }
}

/// Collects the result of judging, animates the run, and at its end awards stars or reports the failure.
fn run(
    mut attempt: ResMut<Attempt>,
    mut earned: MessageWriter<StarsEarned>,
    mut cues: MessageWriter<Cue>,
    mut pace: ResMut<FramePacer>,
    time: Res<Time>,
) {
    if matches!(attempt.state, AttemptState::Marking(_) | AttemptState::Over(_)) {
        return;
    }
    pace.request_frames();
    let attempt = &mut *attempt;
    match &mut attempt.state {
        AttemptState::Judging(job) if job.take_failure() => {
            let words = "That could not be worked out. Try it again.".to_owned();
            attempt.rewind(Some(AttemptFailure { words, cell: None }));
        }
        AttemptState::Judging(job) => {
            if let Some(trial) = job.take() {
                let universe = Universe::from_pattern(&attempt.cells, Engine::Auto).unwrap_or_default();
                attempt.state = AttemptState::Running { trial, universe, watched: Duration::ZERO };
            }
        }
        AttemptState::Running { trial, universe, watched } => {
            // Limit the step, because the window may have been asleep until the key that started the run.
            *watched += time.delta().min(Duration::from_millis(200));
            let (last, seconds) = (trial.generations as f64, watched.as_secs_f64() - PAUSE_SECONDS);
            let rate = (last / ANIMATION_SECONDS).max(MIN_RATE);
            let due = (seconds * rate).ceil().clamp(0.0, last) as u128;
            universe.advance(due.saturating_sub(universe.generation())).ok();
            attempt.cells = universe.to_pattern();
            if last > 0.0 && seconds < last / rate + PAUSE_SECONDS {
                return;
            }
            match trial.failure.clone() {
                // If one cell is to blame, go back to the start, where its neighbourhood explains its fate.
                Some(failure) if failure.cell.is_some() || last == 0.0 => attempt.rewind(Some(failure)),
                _ => attempt.state = AttemptState::Over(trial.clone()),
            }
            match attempt.stars() {
                0 => _ = cues.write(Cue::Loss),
                stars => _ = earned.write(StarsEarned { track: attempt.track, item: attempt.item, stars }),
            }
        }
        AttemptState::Marking(_) | AttemptState::Over(_) => {}
    }
}
