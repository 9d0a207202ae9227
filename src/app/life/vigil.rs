//! Pausing when the pattern settles, which is found out ahead of time.

use bevy::prelude::*;

use super::{
    document::Document,
    panels::Panels,
    study::{self, Answer, Study},
};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        settings::Settings,
        ui::Notices,
    },
    life::analysis::{Findings, Kind, Unknown},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Vigil>();
    app.add_systems(Update, keep_vigil.in_set(Phase::Apply).run_if(in_state(Screen::Life)));
    app.add_systems(OnExit(Screen::Life), |mut vigil: ResMut<Vigil>| *vigil = Vigil::default());
}

#[derive(Resource, Default)]
struct Vigil {
    revision: u64,
    job: Option<Job<Answer>>,
    answer: Option<Answer>,
    /// The generation that the pattern was last set running from.
    running_since: Option<u128>,
    last_generation: Option<u128>,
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
    if !settings.pause_when_settled || vigil.revision != revision {
        // A pattern that has just been opened or edited may have run on already.
        let seen = if vigil.revision == revision { now } else { *document.editor.history().span().start() };
        *vigil = Vigil { revision, last_generation: Some(seen), ..default() };
        return;
    }
    let before = vigil.last_generation.replace(now).unwrap_or(now);
    if !document.clock.is_running() || document.editor.is_in_change() {
        (vigil.running_since, vigil.job) = (None, None);
        return;
    }
    let since = *vigil.running_since.get_or_insert(before.min(now));
    if vigil.answer.is_none() {
        vigil.answer = vigil.job.get_or_insert_with(|| study::study_whole(true, &document, &jobs)).take();
        if vigil.answer.is_some() {
            vigil.job = None;
        }
        if let Some(why) = vigil.answer.as_ref().and_then(|answer| settling(answer).err()) {
            notices.explain(&[format!("It will not be paused: {why}.")]);
        }
    }
    let Some((answer, Ok(findings))) = vigil.answer.as_ref().map(|answer| (answer, settling(answer))) else {
        return;
    };
    // At speed it may be far past by now, and is brought back.
    if since < findings.generation
        && findings.generation <= now
        && document.go_to(findings.generation).is_ok()
    {
        document.editor.history_mut().forget_after(findings.generation);
        notices.confirm(&findings.sentence(answer.start));
        study.show_census(answer.clone(), revision);
        panels.show_inspector();
    }
}

fn settling(answer: &Answer) -> Result<&Findings, Unknown> {
    match &answer.findings {
        Ok(findings) if matches!(findings.kind, Kind::Gun | Kind::Puffer) => Err(Unknown::Grows),
        findings => findings.as_ref().map_err(|why| *why),
    }
}
