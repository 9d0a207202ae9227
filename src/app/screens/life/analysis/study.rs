//! A *study* runs a copy of the pattern ahead in the background, to answer Identify or Census.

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
    app.init_resource::<Study>().add_message::<ShowStudy>();
    app.add_systems(Update, collect_answer.in_set(Phase::Present).run_if(in_state(Screen::Life)));
    app.add_systems(OnExit(Screen::Life), |mut study: ResMut<Study>| study.job = None);
}

/// Asks for the inspector to be opened, because a study has started or has an answer.
#[derive(Message)]
pub struct ShowStudy;

#[derive(Clone, Serialize, Deserialize)]
pub struct StudyAnswer {
    /// The generation that the study started from.
    pub start: u128,
    pub findings: Result<Findings, Unknown>,
}

/// The latest study. It is discarded when the pattern is edited.
#[derive(Resource, Default)]
pub struct Study {
    revision: u64,
    pub wants_census: bool,
    pub is_of_selection: bool,
    job: Option<Job<StudyAnswer>>,
    pub answer: Option<StudyAnswer>,
}

impl Study {
    pub fn begin(&mut self, wants_census: bool, selected: Option<Pattern>, document: &Document, jobs: &Jobs) {
        let is_of_selection = selected.is_some();
        let job = match selected {
            Some(pattern) => jobs.start_task(StudyPattern::of(pattern, wants_census)),
            None => study_whole(wants_census, document, jobs),
        };
        jobs.show_if_slow(&job, "Running it ahead…");
        let revision = document.editor.revision();
        *self = Self { revision, wants_census, is_of_selection, job: Some(job), answer: None };
    }

    /// Shows a census that the player did not ask for, such as the one made on pausing automatically.
    pub fn show_census(&mut self, answer: StudyAnswer, revision: u64) {
        *self = Self { revision, wants_census: true, answer: Some(answer), ..default() };
    }
}

/// Starts a study of the whole pattern from its last edit, where it is usually smallest and none of its
/// evolution has been missed. If that study hits a limit, the generation on screen is tried, since it may be
/// nearer to settling.
pub fn study_whole(wants_census: bool, document: &Document, jobs: &Jobs) -> Job<StudyAnswer> {
    let origin = document.editor.history().origin().clone();
    let later = (document.live().generation - origin.generation() > 1000).then(|| document.pattern());
    jobs.start_task(StudyPattern { first: Start(origin), later: later.map(Start), wants_census })
}

#[derive(Serialize, Deserialize)]
pub struct StudyPattern {
    first: Start,
    /// A later generation, to try if the study of the first hits a limit.
    later: Option<Start>,
    wants_census: bool,
}

/// A pattern that is serialised as text, for sending to a browser's worker.
#[derive(Serialize, Deserialize)]
struct Start(#[serde(with = "format::as_text")] Pattern);

impl StudyPattern {
    pub(super) fn of(pattern: Pattern, wants_census: bool) -> Self {
        Self { first: Start(pattern), later: None, wants_census }
    }
}

impl Task for StudyPattern {
    type Answer = StudyAnswer;

    fn run(self, progress: &Arc<Progress>) -> StudyAnswer {
        let question =
            Question { generations: analysis::DEFAULT_GENERATIONS, wants_census: self.wants_census };
        let answer = |Start(pattern)| StudyAnswer {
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
