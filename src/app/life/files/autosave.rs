//! Saving the pattern as it changes, so that no kind of ending loses more than a few seconds of work.

use std::time::Duration;

use bevy::prelude::*;

use super::unsaved::{self, UnsavedWork};
use crate::{
    app::{
        Exit, Phase, Screen,
        life::document::{Document, Edition, Metadata},
        storage::{DELAY, Slot, Storage, Writer, Writing},
    },
    platform::IS_BROWSER,
    wording,
};

pub fn plugin(app: &mut App) {
    let writer = app.world_mut().resource_mut::<Storage>().writer();
    app.insert_resource(Autosave { slot: None, saved: None, writer, draft_due: None, drafted: None });
    app.add_systems(Update, save_changes.after(Phase::Present));
    app.add_systems(Last, save_on_exit.in_set(Exit::Autosave));
}

/// How often a pattern is saved that only time is changing.
const RUNNING_DELAY: Duration = Duration::from_secs(57);

/// A pattern larger than this is not written again for a change of view or speed alone, except on exit.
const LARGE_BYTES: usize = 4 << 20;

/// A larger pattern would hold up a page while it was written, and then not fit in the browser's storage.
const MOST_BYTES_IN_BROWSER: usize = 2 << 20;

#[derive(Resource)]
pub struct Autosave {
    /// `None` until the stored pattern has been read, and in a copy that may not write it. Unsaved work
    /// is then kept as a draft.
    pub slot: Option<Slot>,
    /// What is on disk, or is about to be.
    saved: Option<(Edition, Metadata)>,
    writer: Writer,
    draft_due: Option<Duration>,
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
                && !document.editor.history().origin().is_blank()
        }
    }

    fn save(&mut self, document: &Document, due: Option<Duration>) {
        let Some(slot) = self.slot.clone() else { return };
        self.take_as_saved(document);
        let life = document.to_stored();
        self.writer.defer(due, move || {
            if IS_BROWSER
                && life.patterns.iter().any(|pattern| pattern.cells.nodes().bytes() > MOST_BYTES_IN_BROWSER)
            {
                return Err(
                    "This pattern is too large to be kept in the browser. Save it as a file.".to_owned()
                );
            }
            slot.write(|file| life.write(file))
        });
    }

    fn keep_draft(&mut self, document: &Document, unsaved: &mut UnsavedWork) {
        self.take_as_saved(document);
        (self.drafted, self.draft_due) = (Some(document.editor.identity()), None);
        unsaved.keep_draft(document.editor.identity(), document.editor.last_edit());
    }

    /// How long the changes that are not yet saved can wait. `None` is until the end.
    fn delay(&self, document: &Document, screen: Screen) -> Option<Duration> {
        let has_same_cells =
            self.saved.as_ref().is_some_and(|saved| saved.1.generations == document.metadata().generations);
        if self.is_edited(document) {
            Some(DELAY)
        } else if has_same_cells && document.live().cells.nodes().bytes() > LARGE_BYTES {
            None
        } else {
            Some(if screen == Screen::Life && !document.clock.is_idle() { RUNNING_DELAY } else { DELAY })
        }
    }
}

fn save_changes(
    mut autosave: ResMut<Autosave>,
    mut unsaved: ResMut<UnsavedWork>,
    mut writing: Writing,
    document: Document,
    screen: Res<State<Screen>>,
) {
    let now = writing.time.elapsed();
    // Work that has been replaced is written before the file that still holds it is.
    if unsaved.folder.is_some() && !unsaved.is_writing() && autosave.is_outdated(&document) {
        if autosave.slot.is_some() {
            let due = autosave.delay(&document, **screen).map(|delay| now + delay);
            autosave.save(&document, due);
        } else {
            writing.pace.request_slow_frames();
            if now >= *autosave.draft_due.get_or_insert(now + DELAY) {
                autosave.keep_draft(&document, &mut unsaved);
            }
        }
    }
    autosave.writer.write_if_due(&mut writing);
}

fn save_on_exit(mut autosave: ResMut<Autosave>, mut unsaved: ResMut<UnsavedWork>, document: Document) {
    let Some(folder) = unsaved.folder.clone() else { return };
    match (autosave.is_outdated(&document), &autosave.slot) {
        (true, Some(_)) => autosave.save(&document, None),
        (true, None) => autosave.keep_draft(&document, &mut unsaved),
        (false, _) => {}
    }
    autosave.writer.finish();
    // A draft is the last edit, and the generation on screen may have taken long to reach.
    let life = document.to_stored();
    if autosave.slot.is_none()
        && autosave.drafted.take() == Some(document.editor.identity())
        && let Some(shown) = life.work().nth(1).filter(|_| life.has_unsaved_work())
    {
        unsaved::rescue(&shown, &folder).map_or_else(wording::warn, drop);
    }
}
