//! Saving the tabs as they change, so that they come back at the next start however the program has ended.

use std::time::Duration;

use bevy::prelude::*;

use super::stored::Encoder;
use crate::{
    app::{
        ExitPhase, Phase, Screen,
        runtime::storage::{DeferredWriter, SAVE_DELAY, Storage, StoredFile, WriteContext},
        screens::life::document::{Document, Edition, Metadata, OpenTab},
    },
    platform::HAS_THREADS,
};

pub fn plugin(app: &mut App) {
    let (writer, encoder) = (app.world_mut().resource_mut::<Storage>().writer(), Encoder::default());
    app.insert_resource(encoder.clone());
    app.insert_resource(Autosave { slot: None, saved: Vec::new(), writer, encoder });
    app.add_systems(Update, save_changes.after(Phase::Present));
    app.add_systems(Last, save_on_exit.in_set(ExitPhase::Autosave));
}

/// How often a pattern is saved while it is only running, and not being edited.
const RUNNING_DELAY: Duration = Duration::from_secs(57);

/// A pattern larger than this is not rewritten for a change of view or speed alone, except on exit. In a
/// browser it is not rewritten while it runs either, since writing blocks the page.
const LARGE_BYTES: usize = 4 << 20;

#[derive(Resource)]
pub struct Autosave {
    /// The file to write. It is `None` until the stored tabs have been read, and if the file must be left as
    /// it is.
    pub slot: Option<StoredFile>,
    /// For each tab, what is on disk or is about to be.
    saved: Vec<(Edition, Metadata)>,
    writer: DeferredWriter,
    encoder: Encoder,
}

fn snapshot(document: &Document) -> Vec<(Edition, Metadata)> {
    document.all_tabs().iter().map(|tab| (tab.editor.edition(), tab.metadata())).collect()
}

impl Autosave {
    /// Treats the tabs as saved without writing them, for when the next start would recreate them anyway.
    pub fn mark_as_saved(&mut self, document: &Document) {
        self.saved = snapshot(document);
    }

    fn is_outdated(&self, document: &Document) -> bool {
        self.slot.is_some() && self.saved != snapshot(document)
    }

    fn save(&mut self, document: &Document, due: Option<Duration>) {
        let (Some(slot), encoder) = (self.slot.clone(), self.encoder.clone()) else { return };
        self.mark_as_saved(document);
        let tabs: Vec<_> = document.all_tabs().iter().map(OpenTab::to_stored).collect();
        self.writer.defer(due, move || {
            let (bytes, failure) = encoder.encode_tabs(&tabs);
            if !bytes.is_empty() {
                slot.write(|file| file.write_all(&bytes))?;
            }
            failure.map_or(Ok(()), Err)
        });
    }

    /// Returns how long the unsaved changes can wait, or `None` if they can wait until the program exits.
    fn delay(&self, document: &Document, screen: Screen) -> Option<Duration> {
        let now = snapshot(document);
        let pairs = || self.saved.iter().zip(&now);
        let is_edited = self.saved.len() != now.len() || pairs().any(|(saved, now)| saved.0 != now.0);
        let has_run = pairs().any(|(saved, now)| saved.1.generations != now.1.generations);
        let is_running = screen == Screen::Life && !document.clock.is_idle();
        let is_large = document.all_tabs().iter().any(|tab| tab.cells.cells.nodes().bytes() > LARGE_BYTES);
        if is_edited {
            Some(SAVE_DELAY)
        } else if is_large && (!has_run || (!HAS_THREADS && is_running)) {
            None
        } else {
            Some(if is_running { RUNNING_DELAY } else { SAVE_DELAY })
        }
    }
}

pub(super) fn save_changes(
    mut autosave: ResMut<Autosave>,
    mut writing: WriteContext,
    document: Document,
    screen: Res<State<Screen>>,
) {
    if autosave.is_outdated(&document) {
        let due = autosave.delay(&document, **screen).map(|delay| writing.time.elapsed() + delay);
        autosave.save(&document, due);
    }
    autosave.writer.write_if_due(&mut writing);
}

fn save_on_exit(mut autosave: ResMut<Autosave>, document: Document) {
    if autosave.is_outdated(&document) {
        autosave.save(&document, None);
    }
    autosave.writer.finish();
}
