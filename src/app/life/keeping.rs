//! Bringing back the pattern at the start, and saving it as it changes.

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;

use super::{
    Source,
    bench::Bench,
    document::{Document, Edition},
    stored::{Circumstances, StoredLife},
    unsaved::UnsavedWork,
};
use crate::{
    app::{
        Launch, Phase, Screen,
        job::{Job, Jobs},
        pace::Pace,
        storage::{DELAY, Fault, Leaving, Slot, Storage, Writer},
        ui::Notices,
    },
    life::{Engine, Universe, library},
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Keeping>();
    app.add_systems(Startup, start_restoring);
    app.add_systems(Update, (finish_restoring.in_set(Phase::Input), save_changes.after(Phase::Present)));
    app.add_systems(Last, save_on_leaving.in_set(Leaving::Life));
}

/// How often a pattern is saved that only time is changing.
const RUNNING_DELAY: Duration = Duration::from_secs(57);

/// Copying more cells than this out of the engine would hold up a frame.
const MOST_BACKGROUND_BYTES: usize = 4 << 20;

#[derive(Resource, Default)]
pub struct Keeping {
    /// `None` where nothing is kept, and until the stored pattern has been read.
    slot: Option<Slot>,
    restoring: Option<Job<Restored>>,
    /// What the file holds, or is about to.
    saved: Option<(Edition, Circumstances)>,
    due: Option<Duration>,
    writer: Writer,
    /// The identity of the pattern that was last said to be too large.
    too_large: Option<u64>,
}

impl Keeping {
    pub fn is_restoring(&self) -> bool {
        self.restoring.is_some()
    }

    fn writable_slot(&self) -> Option<&Slot> {
        self.slot.as_ref().filter(|slot| slot.may_write)
    }
}

struct Restored {
    slot: Slot,
    life: Result<Option<(StoredLife, Universe)>, String>,
    rescue: Option<Result<(), String>>,
}

fn restore(mut slot: Slot, unsaved_folder: Option<PathBuf>) -> Restored {
    let life = slot.read(|file| {
        let life = StoredLife::read(file)?;
        let universe = Universe::from_pattern(&life.patterns[2], Engine::Auto);
        Ok((life, universe.map_err(|error| Fault::Unreadable(error.to_string()))?))
    });
    let at_risk = life
        .as_ref()
        .ok()
        .and_then(Option::as_ref)
        .filter(|(life, _)| slot.may_write && life.has_unsaved_work());
    let rescue = at_risk.zip(unsaved_folder).map(|((life, _), folder)| life.rescue(&folder));
    slot.may_write &= !matches!(rescue, Some(Err(_)));
    Restored { slot, life, rescue }
}

fn start_restoring(
    mut keeping: ResMut<Keeping>,
    mut document: Document,
    mut sources: MessageWriter<Source>,
    launch: Res<Launch>,
    storage: Res<Storage>,
    unsaved: Res<UnsavedWork>,
    jobs: Jobs,
) {
    if let Some(folders) = &storage.folders {
        let slot = Slot::new(folders.data.join("life.gz"), "the Life pattern", !storage.is_second);
        if slot.exists() {
            // A file from the command line is about to take the stored pattern's place.
            let unsaved_folder = unsaved.folder.clone().filter(|_| launch.source.is_some());
            keeping.restoring = Some(jobs.start(move || restore(slot, unsaved_folder)));
            return;
        }
        keeping.slot = Some(slot);
    }
    begin(&mut keeping, &mut document, &launch, &mut sources);
}

/// Opens the file from the command line, or on a canvas that nothing has been on, the glider gun.
fn begin(
    keeping: &mut Keeping,
    document: &mut Document,
    launch: &Launch,
    sources: &mut MessageWriter<Source>,
) {
    if let Some(source) = launch.source.clone() {
        sources.write(source);
    } else if document.editor.revision() == 0 {
        document.open(library::named("Gosper glider gun").clone()).expect("36 cells pass no limit");
    } else {
        return;
    }
    keeping.saved = Some((document.editor.edition(), document.circumstances()));
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn finish_restoring(
    mut keeping: ResMut<Keeping>,
    mut document: Document,
    mut bench: ResMut<Bench>,
    mut sources: MessageWriter<Source>,
    mut notices: ResMut<Notices>,
    mut unsaved: ResMut<UnsavedWork>,
    storage: Res<Storage>,
    launch: Res<Launch>,
) {
    let Some(Restored { slot, life, rescue }) = keeping.restoring.as_ref().and_then(Job::take) else {
        return;
    };
    (keeping.slot, keeping.restoring) = (Some(slot), None);
    match life {
        Ok(Some((mut life, universe))) => {
            // Work that has been rescued, or that another copy keeps, is not at risk.
            life.circumstances.unsaved &= rescue != Some(Ok(())) && !storage.is_second;
            bench.clear(&mut document);
            document.restore(life, universe);
            keeping.saved = Some((document.editor.edition(), document.circumstances()));
        }
        Ok(None) => {}
        Err(notice) => notices.warn(&notice),
    }
    match rescue {
        Some(Ok(())) => {
            unsaved.has_any = true;
            let name = document.editor.name();
            notices.warn(&format!(
                "“{name:.60}” was not saved. Undo brings it back, and it is kept under File, Unsaved work."
            ));
        }
        Some(Err(notice)) => notices.warn(&notice),
        None => {}
    }
    begin(&mut keeping, &mut document, &launch, &mut sources);
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn save_changes(
    mut keeping: ResMut<Keeping>,
    document: Document,
    unsaved: Res<UnsavedWork>,
    screen: Res<State<Screen>>,
    mut notices: ResMut<Notices>,
    mut pace: ResMut<Pace>,
    time: Res<Time<Real>>,
    jobs: Jobs,
) {
    let is_free = keeping.writer.is_free(&mut notices) && !unsaved.is_writing();
    let now = (document.editor.edition(), document.circumstances());
    if keeping.writable_slot().is_none() || keeping.saved.as_ref() == Some(&now) {
        keeping.due = None;
        return;
    }
    if document.editor.history().latest_bytes() > MOST_BACKGROUND_BYTES {
        if keeping.too_large.replace(document.editor.identity()) != Some(document.editor.identity()) {
            notices.warn(
                "This pattern is too large to be kept in the background. It will be kept when you quit.",
            );
        }
        return;
    }
    let is_moving =
        *screen == Screen::Life && (document.clock.is_running() || document.clock.journey().is_some());
    let is_edited = keeping.saved.as_ref().is_none_or(|saved| saved.0 != now.0);
    let latest = time.elapsed() + if is_moving && !is_edited { RUNNING_DELAY } else { DELAY };
    let due = keeping.due.map_or(latest, |due| due.min(latest));
    keeping.due = Some(due);
    pace.keep_strolling();
    if time.elapsed() >= due
        && is_free
        && !document.editor.is_in_change()
        && let Some(slot) = keeping.writable_slot().cloned()
    {
        let life = document.to_stored();
        (keeping.saved, keeping.due) = (Some(now), None);
        keeping.writer.start(&jobs, move || slot.write(|file| life.write(file)));
    }
}

fn save_on_leaving(
    mut keeping: ResMut<Keeping>,
    mut document: Document,
    mut bench: ResMut<Bench>,
    unsaved: Res<UnsavedWork>,
) {
    bench.finish_drag(&mut document);
    let is_written = keeping.writer.finish();
    let Some(unsaved_folder) = &unsaved.folder else { return };
    let now = (document.editor.edition(), document.circumstances());
    let saved = keeping.saved.replace(now.clone());
    if is_written && saved.as_ref() == Some(&now) {
        return;
    }
    let life = document.to_stored();
    let result = match keeping.writable_slot() {
        Some(slot) => slot.write(|file| life.write(file)),
        None if life.has_unsaved_work() && saved.is_none_or(|saved| saved.0 != now.0) => {
            life.rescue(unsaved_folder)
        }
        None => Ok(()),
    };
    result.unwrap_or_else(wording::warn);
}
