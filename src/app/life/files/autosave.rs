//! Saving the pattern as it changes, so that no kind of ending loses more than a few seconds of work.

use std::time::Duration;

use bevy::prelude::*;

use super::unsaved::{self, UnsavedWork};
use crate::{
    app::{
        Exit, Phase, Screen,
        job::Jobs,
        life::document::{Document, Edition, Metadata},
        pace::Pace,
        storage::{DELAY, Slot, Writer},
        ui::Notices,
    },
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Autosave>();
    app.add_systems(Update, save_changes.after(Phase::Present));
    app.add_systems(Last, save_on_exit.in_set(Exit::Autosave));
}

/// How often a pattern is saved that only time is changing.
const RUNNING_DELAY: Duration = Duration::from_secs(57);

/// A pattern larger than this is not written again for a change of view or speed alone, except on exit.
const LARGE_BYTES: usize = 4 << 20;

#[derive(Resource, Default)]
pub struct Autosave {
    /// `None` until the stored pattern has been read, and in a copy that may not write it. Unsaved work
    /// is then kept as a draft.
    pub slot: Option<Slot>,
    /// What is on disk, or is about to be.
    saved: Option<(Edition, Metadata)>,
    due: Option<Duration>,
    writer: Writer,
    /// The identity of the last pattern that was kept as a draft.
    drafted: Option<u64>,
}

impl Autosave {
    /// For a document that could be had again as it is.
    pub fn take_as_saved(&mut self, document: &Document) {
        self.saved = Some((document.editor.edition(), document.metadata()));
    }

    fn is_edited(&self, document: &Document) -> bool {
        self.saved.as_ref().is_none_or(|saved| saved.0 != document.editor.edition())
    }

    fn is_outdated(&self, document: &Document) -> bool {
        if self.slot.is_some() {
            self.is_edited(document)
                || self.saved.as_ref().is_some_and(|saved| saved.1 != document.metadata())
        } else {
            self.is_edited(document)
                && document.editor.is_unsaved()
                && document.editor.history().origin().population() > 0
        }
    }

    fn keep_draft(&mut self, document: &Document, unsaved: &mut UnsavedWork) {
        self.drafted = Some(document.editor.identity());
        unsaved.keep_draft(document.editor.identity(), document.editor.last_edit());
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn save_changes(
    mut autosave: ResMut<Autosave>,
    mut unsaved: ResMut<UnsavedWork>,
    mut notices: ResMut<Notices>,
    mut pace: ResMut<Pace>,
    document: Document,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
    jobs: Res<Jobs>,
) {
    // Work that has been replaced is written before the file that still holds it is.
    let is_free = autosave.writer.is_free(&mut notices) && !unsaved.is_writing();
    let is_large = document.live().cells.nodes().bytes() > LARGE_BYTES;
    let has_same_cells = |saved: &(Edition, Metadata)| {
        (saved.0, saved.1.generations) == (document.editor.edition(), document.metadata().generations)
    };
    let can_wait = is_large && autosave.saved.as_ref().is_some_and(has_same_cells);
    if unsaved.folder.is_none() || can_wait || !autosave.is_outdated(&document) {
        autosave.due = None;
        return;
    }
    let is_moving = *screen == Screen::Life && !document.clock.is_idle();
    let latest =
        time.elapsed() + if is_moving && !autosave.is_edited(&document) { RUNNING_DELAY } else { DELAY };
    let due = autosave.due.map_or(latest, |due| due.min(latest));
    autosave.due = Some(due);
    pace.request_slow_frames();
    if time.elapsed() >= due && is_free {
        autosave.take_as_saved(&document);
        autosave.due = None;
        if let Some(slot) = autosave.slot.clone() {
            let life = document.to_stored();
            autosave.writer.start(&jobs, move || slot.write(|file| life.write(file)));
        } else {
            autosave.keep_draft(&document, &mut unsaved);
        }
    }
}

fn save_on_exit(mut autosave: ResMut<Autosave>, mut unsaved: ResMut<UnsavedWork>, document: Document) {
    let (is_written, life) = (autosave.writer.finish(), document.to_stored());
    let (is_outdated, Some(folder)) = (autosave.is_outdated(&document), unsaved.folder.clone()) else {
        return;
    };
    autosave.take_as_saved(&document);
    if let Some(slot) = &autosave.slot {
        if is_outdated || !is_written {
            slot.write(|file| life.write(file)).unwrap_or_else(wording::warn);
        }
        return;
    }
    if is_outdated {
        autosave.keep_draft(&document, &mut unsaved);
    }
    // A draft is the last edit, and the generation on screen may have taken long to reach.
    if autosave.drafted.take() == Some(document.editor.identity())
        && let Some(shown) = life.work().nth(1).filter(|_| life.has_unsaved_work())
    {
        unsaved::rescue(&shown, &folder).map_or_else(wording::warn, drop);
    }
}
