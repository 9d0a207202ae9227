//! Identify and Census, which run in the background.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Phase, Screen,
        runtime::{
            job::{Job, Jobs},
            task::Task,
        },
        screens::life::document::{Document, Editor},
    },
    life::{
        Pattern,
        analysis::{self, Findings, Question, Unknown},
        format,
        limit::Memory,
    },
    progress::Progress,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Study>().add_message::<StudyShown>();
    app.add_systems(Update, collect_answer.in_set(Phase::Present).run_if(in_state(Screen::Life)));
    app.add_systems(OnExit(Screen::Life), |mut study: ResMut<Study>| study.job = None);
}

/// There is, or soon will be, an answer for the player to see.
#[derive(Message)]
pub struct StudyShown;

#[derive(Clone, Serialize, Deserialize)]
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
    job: Option<Job<Answer>>,
    pub answer: Option<Answer>,
}

impl Study {
    pub fn begin(&mut self, wants_census: bool, selected: Option<Pattern>, document: &Document, jobs: &Jobs) {
        let is_of_selection = selected.is_some();
        let job = match selected {
            Some(pattern) => jobs.start_task(StudyPattern::of(pattern, wants_census)),
            None => study_whole(wants_census, document, jobs),
        };
        jobs.show_if_slow(&job, "Running it ahead…");
        *self = Self {
            revision: document.editor.revision(),
            wants_census,
            is_of_selection,
            job: Some(job),
            answer: None,
        };
    }

    /// Shows a census that was made unasked.
    pub fn show_census(&mut self, answer: Answer, revision: u64) {
        *self = Self { revision, wants_census: true, answer: Some(answer), ..default() };
    }
}

/// From its last edit, a pattern is at its smallest and all its story is still to come. If that story
/// outlasts the limit, the generation on screen may be nearer its end.
pub fn study_whole(wants_census: bool, document: &Document, jobs: &Jobs) -> Job<Answer> {
    let origin = document.editor.history().origin().clone();
    let later = (document.live().generation - origin.generation() > 1000).then(|| document.pattern());
    jobs.start_task(StudyPattern { first: Start(origin), later: later.map(Start), wants_census })
}

#[derive(Serialize, Deserialize)]
pub struct StudyPattern {
    first: Start,
    /// To be tried if the first reaches a limit.
    later: Option<Start>,
    wants_census: bool,
}

#[derive(Serialize, Deserialize)]
struct Start(#[serde(with = "format::as_text")] Pattern);

impl StudyPattern {
    pub(super) fn of(pattern: Pattern, wants_census: bool) -> Self {
        Self { first: Start(pattern), later: None, wants_census }
    }
}

impl Task for StudyPattern {
    type Answer = Answer;

    fn run(self, progress: &Arc<Progress>) -> Answer {
        let question = Question { generations: analysis::USUAL_GENERATIONS, wants_census: self.wants_census };
        let answer = |Start(pattern)| Answer {
            start: pattern.generation(),
            findings: analysis::study(&pattern, question, Memory::default(), progress),
        };
        let first = answer(self.first);
        let is_unfinished = matches!(first.findings, Err(Unknown::Generations(..) | Unknown::Work(..)));
        self.later.filter(|_| is_unfinished).map_or(first, answer)
    }
}

fn collect_answer(mut study: ResMut<Study>, editor: Res<Editor>) {
    if study.revision != editor.revision() {
        (study.job, study.answer) = (None, None);
    }
    if let Some(answer) = Job::collect(&mut study.job) {
        study.answer = Some(answer);
    }
}
