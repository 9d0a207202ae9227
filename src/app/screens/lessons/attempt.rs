//! The state of the open exercise: the player's marks, and the run that tests them.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Phase, Screen,
        drawing::cells::View,
        feedback::{achievements::Achievements, cue::Cue},
        runtime::{
            job::{Job, Jobs},
            pace::Pace,
            task::Task,
        },
        screens::common::course::{Earned, Track},
        ui::Stage,
    },
    life::{
        Cell, Engine, Pattern, Universe,
        exercise::{CHALLENGES, Cells, Exercise, Failure, LESSONS, Trial, pattern_of},
    },
    progress::Progress,
    wording::counted,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Attempt>();
    app.add_systems(Update, run.in_set(Phase::Apply).run_if(Stage::is_set_for_any(SCREENS)));
}

pub const SCREENS: &[Screen] = &[Screen::Learn, Screen::Challenges];

/// The seconds that the animation of a run lasts. A short run ends sooner, because of `MIN_RATE`.
const WATCHING_TIME: f64 = 4.0;
/// The slowest speed of the animation, in generations per second.
const MIN_RATE: f64 = 4.0;
/// The seconds for which the first and last generations stay in view.
const PAUSE: f64 = 0.35;

#[derive(Resource)]
pub struct Attempt {
    pub track: Track,
    pub item: usize,
    pub marks: Cells,
    /// How many hints the player has asked for. The first is text, and each later one reveals a mark of the
    /// solution.
    pub hints: usize,
    pub state: State,
    /// The cells that are shown on the canvas.
    pub cells: Pattern,
    /// The view, if the player has zoomed in. With `None`, the whole exercise is fitted to the stage.
    pub close_view: Option<View>,
}

pub enum State {
    /// The player is placing marks. The last failure, if any, is shown until they change one.
    Marking(Option<Failure>),
    /// A background task is working out the result.
    Judging(Job<Trial>),
    /// The result is known, and the run is being animated. `watched` is how long that has gone on.
    Running {
        trial: Trial,
        universe: Universe,
        watched: Duration,
    },
    /// The animation has ended, and the result is shown.
    Over(Trial),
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
    type Answer = Trial;

    fn run(self, _: &Arc<Progress>) -> Trial {
        exercise(self.track, self.item).try_out(&self.marks)
    }
}

impl Default for Attempt {
    fn default() -> Self {
        let (marks, cells, close_view) = default();
        Self {
            track: Track::Lessons,
            item: 0,
            marks,
            hints: 0,
            state: State::Marking(None),
            cells,
            close_view,
        }
    }
}

impl Attempt {
    pub fn exercise(&self) -> &'static Exercise {
        exercise(self.track, self.item)
    }

    /// Opens an exercise, restoring the marks that the player last left in it.
    pub fn open(&mut self, track: Track, item: usize, achievements: &Achievements) {
        (self.track, self.item, self.hints, self.close_view) = (track, item, 0, None);
        let Exercise { scene, budget, .. } = self.exercise();
        // Drop any marks that are no longer allowed, since the exercise may have changed after they were
        // stored.
        let stored = achievements.marks.get(&self.name_of_marks()).into_iter().flatten();
        self.marks = stored
            .filter(|cell| scene.area.contains(cell))
            .take(budget.unwrap_or(usize::MAX))
            .copied()
            .collect();
        self.go_back(None);
    }

    pub fn store_marks(&self, achievements: &mut Achievements) {
        if self.marks.is_empty() {
            achievements.marks.remove(&self.name_of_marks());
        } else {
            achievements.marks.insert(self.name_of_marks(), self.marks.clone());
        }
    }

    fn name_of_marks(&self) -> String {
        let course = if self.track == Track::Challenges { "challenges" } else { "lessons" };
        format!("{course}/{}", self.track.outline().names[self.item])
    }

    /// Returns to generation 0 for more marking, keeping the marks and showing `failure`.
    pub fn go_back(&mut self, failure: Option<Failure>) {
        self.cells = pattern_of(&self.exercise().start(&self.marks));
        self.state = State::Marking(failure);
    }

    pub fn is_marking(&self) -> bool {
        matches!(self.state, State::Marking(_))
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
                    self.in_marks(budget as u64)
                );
                self.go_back(Some(Failure { words, cell: None }));
                return false;
            }
            _ => _ = self.marks.insert(cell),
        }
        self.go_back(None);
        true
    }

    /// Returns `count` with the word that this exercise uses for a mark, such as "3 cells" or "1 piece".
    pub fn in_marks(&self, count: u64) -> String {
        let Exercise { scene, piece, .. } = self.exercise();
        let may_remove = !scene.area.is_disjoint(&scene.live);
        counted(
            count,
            if piece.is_some() {
                "piece"
            } else if may_remove {
                "change"
            } else {
                "cell"
            },
        )
    }

    pub fn hinted_marks(&self) -> impl Iterator<Item = Cell> {
        self.exercise().scene.solution.iter().copied().take(self.hints.saturating_sub(1))
    }

    pub fn judge(&mut self, jobs: &Jobs) {
        let task = JudgeMarks { track: self.track, item: self.item, marks: self.marks.clone() };
        self.state = State::Judging(jobs.start_task(task));
    }

    pub fn stars(&self) -> u8 {
        if let State::Over(trial) = &self.state { self.exercise().stars(&self.marks, trial) } else { 0 }
    }
}

fn run(
    mut attempt: ResMut<Attempt>,
    mut earned: MessageWriter<Earned>,
    mut cues: MessageWriter<Cue>,
    mut pace: ResMut<Pace>,
    time: Res<Time>,
) {
    if matches!(attempt.state, State::Marking(_) | State::Over(_)) {
        return;
    }
    pace.request_frames();
    let attempt = &mut *attempt;
    match &mut attempt.state {
        State::Judging(job) if job.take_failure() => {
            let words = "That could not be worked out. Try it again.".to_owned();
            attempt.go_back(Some(Failure { words, cell: None }));
        }
        State::Judging(job) => {
            if let Some(trial) = job.take() {
                let universe = Universe::from_pattern(&attempt.cells, Engine::Auto).unwrap_or_default();
                attempt.state = State::Running { trial, universe, watched: Duration::ZERO };
            }
        }
        State::Running { trial, universe, watched } => {
            // Limit the step, because the window may have been asleep until the key that started the run.
            *watched += time.delta().min(Duration::from_millis(200));
            let (last, seconds) = (trial.generations as f64, watched.as_secs_f64() - PAUSE);
            let rate = (last / WATCHING_TIME).max(MIN_RATE);
            let due = (seconds * rate).ceil().clamp(0.0, last) as u128;
            universe.advance(due.saturating_sub(universe.generation())).ok();
            attempt.cells = universe.to_pattern();
            if last > 0.0 && seconds < last / rate + PAUSE {
                return;
            }
            match trial.failure.clone() {
                // If one cell is to blame, go back to the start, where its neighbourhood explains its fate.
                Some(failure) if failure.cell.is_some() || last == 0.0 => attempt.go_back(Some(failure)),
                _ => attempt.state = State::Over(trial.clone()),
            }
            match attempt.stars() {
                0 => _ = cues.write(Cue::Loss),
                stars => _ = earned.write(Earned { track: attempt.track, item: attempt.item, stars }),
            }
        }
        State::Marking(_) | State::Over(_) => {}
    }
}
