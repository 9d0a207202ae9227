//! Runs a SAT search for a dialog, and shows how it stands.
//!
//! A task can only answer once, so the search is a chain of them. The first looks for any answer. Each of the rest
//! looks for fewer cells for a moment, and hands the search back to be shown.

use std::{sync::Arc, time::Duration};

use bevy_egui::egui::{self, Sense, Ui, vec2};
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        runtime::{
            job::{Job, Jobs},
            pace::FramePacer,
            task::Task,
        },
        ui::{
            Device, Palette, drawings, screen_reader,
            widgets::{self, Button},
        },
    },
    life::{
        Bounds, Limits, Pattern,
        search::{Search, SearchError, Verdict},
    },
    platform::{HAS_THREADS, Instant},
    progress::Progress,
    wording::{counted, sentence},
};

/// The time to look for an answer in, which doubles each time that the player tries again.
const FIRST_PATIENCE: Duration = Duration::from_secs(30);
/// The length of one step of the search for fewer cells. A browser pays to start a worker for each.
const STEP_TIME: Duration = Duration::from_millis(if HAS_THREADS { 500 } else { 1500 });
/// The first such step is longer, since it solves the whole problem again in smaller areas.
const FIRST_STEP_TIME: Duration = Duration::from_secs(3);
/// The search for fewer cells pauses after this long, so that a forgotten dialog does not keep a core busy.
const MINIMISING_TIME: Duration = Duration::from_mins(1);
const MAX_MEGABYTES: usize = 500;

type Outcome = (Search, Result<Verdict, SearchError>);

#[derive(Serialize, Deserialize)]
pub struct SolverStep {
    search: Search,
    time: Duration,
}

impl Task for SolverStep {
    type Answer = Outcome;

    fn run(mut self, progress: &Arc<Progress>) -> Outcome {
        let limits = Limits::new().with_megabytes(MAX_MEGABYTES).with_progress(progress);
        let limits = limits.with_deadline(Instant::now() + self.time);
        let verdict = if self.search.best().is_some() {
            self.search.minimise(&limits).map(|()| Verdict::Found)
        } else {
            self.search.find(&limits)
        };
        (self.search, verdict)
    }
}

pub struct Solver {
    /// The search, or the sentence that says why there is none.
    search: Result<Search, String>,
    /// The answer of the last step, unless the player stopped that.
    verdict: Option<Result<Verdict, SearchError>>,
    job: Option<Job<Outcome>>,
    patience: Duration,
    minimising_left: Duration,
}

impl Solver {
    /// The error of `search` is a clause that says why it cannot be made.
    pub fn start(search: Result<Search, String>, jobs: &Jobs) -> Self {
        let (patience, minimising_left) = (FIRST_PATIENCE, MINIMISING_TIME);
        let search = search.map_err(|cause| sentence(&cause));
        let mut solver = Self { search, verdict: None, job: None, patience, minimising_left };
        solver.start_step(jobs);
        solver
    }

    pub fn best(&self) -> Option<&Pattern> {
        self.search.as_ref().ok()?.best()
    }

    fn start_step(&mut self, jobs: &Jobs) {
        let mut time = self.patience;
        if self.best().is_some() {
            time = if self.minimising_left == MINIMISING_TIME { FIRST_STEP_TIME } else { STEP_TIME };
            self.minimising_left = self.minimising_left.saturating_sub(time);
        }
        self.job = self.search.clone().ok().map(|search| jobs.start_task(SolverStep { search, time }));
    }

    fn collect(&mut self, jobs: &Jobs) {
        let Some((search, verdict)) = Job::collect(&mut self.job) else { return };
        let can_improve = verdict == Ok(Verdict::Found) && !search.has_fewest();
        (self.search, self.verdict) = (Ok(search), Some(verdict));
        if can_improve && !self.minimising_left.is_zero() {
            self.start_step(jobs);
        }
    }

    /// Keeps the search going, and shows how it stands, with a button to stop it or take it up again. `impossible` is
    /// the sentence for a proof that there is no answer. The height is fixed, so that the buttons below stay in place.
    pub fn show(&mut self, ui: &mut Ui, impossible: &str, jobs: &Jobs, pace: &mut FramePacer) {
        self.collect(jobs);
        let (words, can_go_on) = self.status(impossible);
        ui.horizontal_top(|ui| {
            ui.set_height(56.0);
            let has_button = self.job.is_some() || can_go_on;
            ui.vertical(|ui| {
                ui.set_width((ui.available_width() - if has_button { 100.0 } else { 0.0 }).max(1.0));
                let label = ui.add(egui::Label::new(widgets::detail(words)).wrap());
                match &self.job {
                    Some(job) if self.best().is_none() => {
                        widgets::progress_bar(ui, job.progress());
                        pace.request_slow_frames();
                    }
                    Some(_) => {}
                    None => screen_reader::announce(&label),
                }
            });
            let name = if self.job.is_some() { "Stop" } else { "Go on" };
            if has_button && Button::new("", name).width(90.0).show(ui).clicked() {
                self.stop_or_go_on(jobs);
            }
        });
    }

    fn stop_or_go_on(&mut self, jobs: &Jobs) {
        if self.verdict.take() == Some(Ok(Verdict::OutOfTime)) {
            self.patience = self.patience.saturating_mul(2);
        }
        if self.job.take().is_none() {
            self.minimising_left = MINIMISING_TIME;
            self.start_step(jobs);
        }
    }

    /// Returns a sentence or two on how the search stands, and whether more time could change that.
    fn status(&self, impossible: &str) -> (String, bool) {
        let search = match &self.search {
            Ok(search) => search,
            Err(why) => return (why.clone(), false),
        };
        let found = search.best().map(|best| format!("Found: {}", counted(best.population() as u64, "cell")));
        match (found, self.verdict) {
            (Some(found), _) if search.has_fewest() => {
                (format!("{found}, the fewest that this space allows."), false)
            }
            (Some(found), _) if self.job.is_some() => (format!("{found}. Looking for fewer…"), true),
            (Some(found), _) => (format!("{found}. There may be one with fewer."), true),
            (None, _) if self.job.is_some() => ("Searching…".to_owned(), true),
            (None, Some(Ok(Verdict::Impossible))) => (impossible.to_owned(), false),
            (None, Some(Err(error))) => (sentence(&error.to_string()), false),
            (None, Some(_)) => ("Out of time. There may still be one.".to_owned(), true),
            (None, None) => ("Stopped. There may still be one.".to_owned(), true),
        }
    }
}

/// Shows two pictures of the same `area`, each with its caption: side by side, or one above the other if that makes
/// them larger, as it does for a word.
pub fn show_pictures(ui: &mut Ui, area: Option<Bounds>, pictures: [(&str, Option<&Pattern>); 2]) {
    let height = if Device::of(ui).is_short() { 120.0 } else { 180.0 };
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let is_wide =
        area.is_some_and(|area| area.width as f32 / area.height as f32 > 1.4 * whole.aspect_ratio());
    let halves: [_; 2] = if is_wide {
        whole.split_top_bottom_at_fraction(0.5)
    } else {
        whole.split_left_right_at_fraction(0.5)
    }
    .into();
    for (half, (caption, pattern)) in halves.into_iter().map(|half| half.shrink(2.0)).zip(pictures) {
        let palette = Palette::of(ui);
        ui.painter().rect_filled(half, 6, palette.canvas);
        let caption = egui::RichText::new(caption).size(13.0);
        drawings::paint_line(ui, caption, half.min + vec2(6.0, 3.0), half.right(), palette.faint_text);
        if let Some((pattern, area)) = pattern.zip(area) {
            let rect = half.shrink(5.0).with_min_y(half.top() + 21.0);
            drawings::paint_area(ui, pattern, pattern.rule.tiling().frame(area), rect, 16.0);
        }
    }
}
