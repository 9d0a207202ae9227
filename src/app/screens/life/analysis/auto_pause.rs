//! The setting "Pause when it settles". A background study runs ahead to find the generation at which the
//! pattern settles, and the clock is stopped there once the screen has reached it.

use bevy::prelude::*;

use super::study::{self, ShowStudy, Study, StudyAnswer};
use crate::{
    app::{
        Phase, Screen,
        runtime::{
            Notices,
            job::{Job, Jobs},
        },
        screens::life::document::Document,
        ui::Settings,
    },
    life::analysis::{Findings, PatternKind, Unknown, has_objects},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<AutoPause>();
    let pause = pause_when_settled.run_if(in_state(Screen::Life));
    app.add_systems(Update, pause.after(Phase::Apply).before(Phase::Present));
    app.add_systems(OnExit(Screen::Life), |mut watch: ResMut<AutoPause>| *watch = AutoPause::default());
}

#[derive(Resource, Default)]
struct AutoPause {
    revision: u64,
    job: Option<Job<StudyAnswer>>,
    answer: Option<StudyAnswer>,
    /// The generation at which the pattern last started running.
    running_since: Option<u128>,
    last_generation: Option<u128>,
}

fn pause_when_settled(
    mut watch: ResMut<AutoPause>,
    mut study: ResMut<Study>,
    mut document: Document,
    mut shown: MessageWriter<ShowStudy>,
    mut notices: ResMut<Notices>,
    settings: Res<Settings>,
    jobs: Res<Jobs>,
) {
    let (revision, now) = (document.editor.revision(), document.live().generation);
    if !settings.pause_when_settled || watch.revision != revision {
        // A pattern that has just been opened or edited may already have advanced, so count from that edit.
        let seen = if watch.revision == revision { now } else { *document.editor.history().span().start() };
        *watch = AutoPause { revision, last_generation: Some(seen), ..default() };
        return;
    }
    let before = watch.last_generation.replace(now).unwrap_or(now);
    if !document.clock.is_running() || document.editor.is_in_change() {
        (watch.running_since, watch.job) = (None, None);
        return;
    }
    let since = *watch.running_since.get_or_insert(before.min(now));
    if watch.answer.is_none() {
        // A finished job stays in place, so that a study that failed is not restarted on every frame.
        let has_census = has_objects(document.live().rule);
        let job = watch.job.get_or_insert_with(|| study::study_whole(has_census, &document, &jobs));
        if job.take_failure() {
            notices.report("Could not work out when it settles. Pause and play to try again.");
        }
        watch.answer = job.take();
        if let Some(why) = watch.answer.as_ref().and_then(|answer| settling(answer).err()) {
            notices.explain(&[format!("It will not be paused: {why}.")]);
        }
    }
    let Some((answer, Ok(findings))) = watch.answer.as_ref().map(|answer| (answer, settling(answer))) else {
        return;
    };
    // At high speed the pattern may by now be far past the generation at which it settled, so go back.
    if since < findings.generation && findings.generation <= now {
        document.go_to(findings.generation);
        document.editor.history_mut().forget_after(findings.generation);
        notices.confirm(&findings.sentence(answer.start));
        study.show_census(answer.clone(), revision);
        shown.write(ShowStudy);
    }
}

/// Returns the findings if the pattern settles. Guns and puffers are periodic, but grow for ever.
fn settling(answer: &StudyAnswer) -> Result<&Findings, Unknown> {
    match &answer.findings {
        Ok(findings) if matches!(findings.kind, PatternKind::Gun | PatternKind::Puffer) => {
            Err(Unknown::Grows)
        }
        findings => findings.as_ref().map_err(|why| *why),
    }
}
