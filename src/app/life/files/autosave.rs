//! Saving the pattern as it changes, so that no kind of ending loses more than a few seconds of work.

use std::time::Duration;

use bevy::prelude::*;

use super::unsaved::{self, UnsavedWork};
use crate::{
    app::{
        Exit, Phase, Screen,
        life::document::{Document, Edition, Metadata, OpenTab, StoredLife, name_of},
        storage::{DELAY, Slot, Storage, Writer, Writing},
    },
    platform::IS_BROWSER,
    wording,
};

pub fn plugin(app: &mut App) {
    let writer = app.world_mut().resource_mut::<Storage>().writer();
    app.insert_resource(Autosave {
        slot: None,
        saved: Vec::new(),
        writer,
        draft_due: None,
        drafted: Vec::new(),
    });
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
    /// For each tab, what is on disk or is about to be.
    saved: Vec<(Edition, Metadata)>,
    writer: Writer,
    draft_due: Option<Duration>,
    /// The identities of the patterns that were kept as drafts.
    drafted: Vec<u64>,
}

fn state_of(document: &Document) -> Vec<(Edition, Metadata)> {
    document.all_tabs().iter().map(|tab| (tab.editor.edition(), tab.metadata())).collect()
}

fn fits_storage(life: &StoredLife) -> bool {
    !IS_BROWSER || life.patterns.iter().all(|pattern| pattern.cells.nodes().bytes() <= MOST_BYTES_IN_BROWSER)
}

impl Autosave {
    /// For tabs that could be had again as they are.
    pub fn take_as_saved(&mut self, document: &Document) {
        self.saved = state_of(document);
    }

    fn needs_draft(&self, OpenTab { editor, .. }: &OpenTab) -> bool {
        editor.has_unsaved_work() && self.saved.iter().all(|saved| saved.0 != editor.edition())
    }

    fn is_outdated(&self, document: &Document) -> bool {
        if self.slot.is_some() {
            self.saved != state_of(document)
        } else {
            document.all_tabs().iter().any(|tab| self.needs_draft(tab))
        }
    }

    fn save(&mut self, document: &Document, due: Option<Duration>) {
        let Some(slot) = self.slot.clone() else { return };
        self.take_as_saved(document);
        let (kept, too_large): (Vec<_>, Vec<_>) =
            document.all_tabs().iter().map(OpenTab::to_stored).partition(fits_storage);
        let refusal = too_large.first().map(|life| {
            format!(
                "“{:.60}” is too large to be kept in the browser. Save it as a file.",
                name_of(&life.patterns[0])
            )
        });
        self.writer.defer(due, move || {
            if !kept.is_empty() {
                slot.write(|file| kept.iter().try_for_each(|life| life.write(file)))?;
            }
            refusal.clone().map_or(Ok(()), Err)
        });
    }

    fn keep_drafts(&mut self, document: &Document, unsaved: &mut UnsavedWork) {
        for tab in document.all_tabs() {
            if self.needs_draft(&tab) {
                self.drafted.retain(|&identity| identity != tab.editor.identity());
                self.drafted.push(tab.editor.identity());
                unsaved.keep_draft(tab.editor.identity(), tab.editor.last_edit());
            }
        }
        self.take_as_saved(document);
        self.draft_due = None;
    }

    /// How long the changes that are not yet saved can wait. `None` is until the end.
    fn delay(&self, document: &Document, screen: Screen) -> Option<Duration> {
        let now = state_of(document);
        let pairs = || self.saved.iter().zip(&now);
        if self.saved.len() != now.len() || pairs().any(|(saved, now)| saved.0 != now.0) {
            Some(DELAY)
        } else if pairs().all(|(saved, now)| saved.1.generations == now.1.generations)
            && document.all_tabs().iter().any(|tab| tab.cells.cells.nodes().bytes() > LARGE_BYTES)
        {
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
                autosave.keep_drafts(&document, &mut unsaved);
            }
        }
    }
    autosave.writer.write_if_due(&mut writing);
}

fn save_on_exit(mut autosave: ResMut<Autosave>, mut unsaved: ResMut<UnsavedWork>, document: Document) {
    let Some(folder) = unsaved.folder.clone() else { return };
    match (autosave.is_outdated(&document), &autosave.slot) {
        (true, Some(_)) => autosave.save(&document, None),
        (true, None) => autosave.keep_drafts(&document, &mut unsaved),
        (false, _) => {}
    }
    autosave.writer.finish();
    // A draft is the last edit, and the generation on screen may have taken long to reach.
    let drafted = std::mem::take(&mut autosave.drafted);
    for tab in document.all_tabs().iter().filter(|tab| drafted.contains(&tab.editor.identity())) {
        if let Some(shown) = tab.to_stored().work().nth(1).filter(|_| tab.editor.has_unsaved_work()) {
            unsaved::rescue(&shown, &folder).map_or_else(wording::warn, drop);
        }
    }
}
