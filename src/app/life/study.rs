//! Identify, Census, and pausing when the pattern settles: studies that run in the background.

use bevy::prelude::*;

use super::{document::Document, panels::Panels};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        pace::Pace,
        settings::Settings,
        ui::Notices,
    },
    life::{
        Pattern,
        analysis::{self, Findings, Kind, Question, Unknown},
        limit::Memory,
    },
    progress::Progress,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Study>().init_resource::<Vigil>();
    app.add_systems(Update, (collect_answer, keep_vigil).in_set(Phase::Apply).run_if(in_state(Screen::Life)));
    app.add_systems(OnExit(Screen::Life), |mut study: ResMut<Study>, mut vigil: ResMut<Vigil>| {
        study.cancel();
        *vigil = Vigil::default();
    });
}

pub struct Answer {
    /// The generation that was started from.
    pub start: u128,
    pub findings: Result<Findings, Unknown>,
}

/// The last question that was asked of the pattern as it is.
#[derive(Resource, Default)]
pub struct Study {
    revision: u64,
    pub wants_census: bool,
    pub is_of_selection: bool,
    pub job: Option<Job<Answer>>,
    pub answer: Option<Answer>,
}

impl Study {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    pub fn begin(&mut self, wants_census: bool, selected: Option<Pattern>, document: &Document, jobs: &Jobs) {
        let is_of_selection = selected.is_some();
        // From its last edit, a pattern is at its smallest and all its story is still to come. If that
        // story outlasts the limit, the generation on screen may be nearer its end.
        let starts = selected.map_or_else(
            || vec![document.editor.history().origin().clone(), document.pattern()],
            |cells| vec![cells],
        );
        let job = jobs.start_watched(move |progress| {
            let first = answer(&starts[0], wants_census, progress);
            let is_unfinished = matches!(first.findings, Err(Unknown::Generations(_) | Unknown::Work(_)));
            let later =
                starts.get(1).filter(|later| is_unfinished && later.generation() > first.start + 1000);
            later.map_or(first, |later| answer(later, wants_census, progress))
        });
        *self = Self {
            revision: document.editor.revision(),
            wants_census,
            is_of_selection,
            job: Some(job),
            answer: None,
        };
    }
}

fn answer(pattern: &Pattern, wants_census: bool, progress: &Progress) -> Answer {
    let question = Question { generations: analysis::USUAL_GENERATIONS, wants_census };
    Answer {
        start: pattern.generation(),
        findings: analysis::study(pattern, question, Memory::default(), progress),
    }
}

fn collect_answer(mut study: ResMut<Study>, document: Document, mut pace: ResMut<Pace>) {
    if study.revision != document.editor.revision() {
        (study.job, study.answer) = (None, None);
    }
    match study.job.as_ref().map(Job::take) {
        Some(None) => pace.keep_strolling(),
        Some(answer) => (study.job, study.answer) = (None, answer),
        None => {}
    }
}

/// Finds out ahead of time when the running pattern will settle.
#[derive(Resource, Default)]
struct Vigil {
    /// What the job or the answer is about.
    revision: Option<u64>,
    job: Option<Job<Answer>>,
    answer: Option<(u128, Findings)>,
    /// The generation that the pattern has last been seen running from.
    running_since: Option<u128>,
    last_generation: u128,
}

fn keep_vigil(
    mut vigil: ResMut<Vigil>,
    mut study: ResMut<Study>,
    mut document: Document,
    mut panels: ResMut<Panels>,
    mut notices: ResMut<Notices>,
    settings: Res<Settings>,
    jobs: Jobs,
) {
    let (revision, now) = (document.editor.revision(), document.cells.generation());
    let before = std::mem::replace(&mut vigil.last_generation, now);
    if !settings.pause_when_settled || vigil.revision.is_some_and(|studied| studied != revision) {
        *vigil = Vigil { last_generation: now, ..default() };
        if !settings.pause_when_settled {
            return;
        }
    }
    if !document.clock.is_running() || document.editor.is_in_change() {
        vigil.running_since = None;
        return;
    }
    let since = *vigil.running_since.get_or_insert(before.min(now));
    if vigil.revision.replace(revision).is_none() {
        let origin = document.editor.history().origin().clone();
        vigil.job = Some(jobs.start_watched(move |progress| answer(&origin, true, progress)));
    }
    if let Some(Answer { start, findings }) = vigil.job.as_ref().and_then(Job::take) {
        let settles = |findings: &Findings| !matches!(findings.kind, Kind::Gun | Kind::Puffer);
        (vigil.job, vigil.answer) = (None, findings.ok().filter(settles).map(|findings| (start, findings)));
    }
    let Some((start, findings)) = &vigil.answer else { return };
    // At speed it may be far past by now, and is brought back.
    if since < findings.generation
        && findings.generation <= now
        && document.go_to(findings.generation).is_ok()
    {
        document.editor.history_mut().forget_after(findings.generation);
        notices.confirm(&findings.sentence(*start));
        let answer = Some(Answer { start: *start, findings: Ok(findings.clone()) });
        *study = Study { revision, wants_census: true, answer, ..default() };
        panels.inspector = true;
    }
}
