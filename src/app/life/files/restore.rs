//! Bringing back the pattern at the start.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    autosave::Autosave,
    loading::Source,
    unsaved::{self, UnsavedWork},
};
use crate::{
    app::{
        Phase,
        job::{Job, Jobs},
        life::document::{Document, StoredLife},
        storage::{Slot, Storage},
        ui::Notices,
    },
    life::library,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Restoring>();
    app.add_systems(Startup, start_restoring);
    app.add_systems(Update, finish_restoring.in_set(Phase::Input));
}

/// The pattern that the command line names, if any.
#[derive(Resource)]
pub struct FirstSource(pub Option<Source>);

impl FirstSource {
    fn is_pattern(&self) -> bool {
        self.0.as_ref().is_some_and(|source| source.collection().is_none())
    }
}

#[derive(Resource, Default)]
pub struct Restoring(Option<Job<Restored>>);

impl Restoring {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }
}

struct Restored {
    slot: Slot,
    tabs: Result<Option<Vec<StoredLife>>, String>,
    rescue: Option<Result<(), String>>,
}

/// With an `unsaved_folder`, work in the tab on screen that is in no other file is put there too.
fn restore(mut slot: Slot, unsaved_folder: Option<PathBuf>) -> Restored {
    let mut tabs = slot.read(StoredLife::read_all);
    let shown = tabs.iter_mut().flatten().flatten().min_by_key(|life| !life.metadata.shown);
    let at_risk = shown.filter(|life| slot.may_write && life.has_unsaved_work());
    let rescue = at_risk.zip(unsaved_folder).map(|(life, folder)| {
        let rescue = life.work().try_for_each(|pattern| unsaved::rescue(&pattern, &folder).map(drop));
        life.metadata.unsaved = rescue.is_err();
        rescue
    });
    slot.may_write &= !matches!(rescue, Some(Err(_)));
    Restored { slot, tabs, rescue }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn start_restoring(
    mut restoring: ResMut<Restoring>,
    mut autosave: ResMut<Autosave>,
    mut document: Document,
    mut sources: MessageWriter<Source>,
    first: Res<FirstSource>,
    storage: Res<Storage>,
    unsaved: Res<UnsavedWork>,
    jobs: Res<Jobs>,
) {
    if let Some(folders) = &storage.folders {
        let slot = Slot::new(folders.data.join("life.gz"), "the Life pattern", !storage.is_second);
        if slot.exists() {
            // A file from the command line is about to take the stored pattern's place.
            let unsaved_folder = unsaved.folder.clone().filter(|_| first.is_pattern());
            restoring.0 = Some(jobs.start(async move |_| restore(slot, unsaved_folder)));
            return;
        }
        autosave.slot = slot.may_write.then_some(slot);
    }
    open_first(&mut autosave, &mut document, &first, &mut sources);
}

/// Opens the file from the command line, or on a canvas that nothing has been on, the glider gun.
fn open_first(
    autosave: &mut Autosave,
    document: &mut Document,
    first: &FirstSource,
    sources: &mut MessageWriter<Source>,
) {
    sources.write_batch(first.0.clone());
    if !first.is_pattern() {
        if document.editor.revision() > 0 {
            return;
        }
        document.open(library::named("Gosper glider gun").clone(), None);
    }
    autosave.take_as_saved(document);
}

fn finish_restoring(
    mut restoring: ResMut<Restoring>,
    mut autosave: ResMut<Autosave>,
    mut document: Document,
    mut sources: MessageWriter<Source>,
    mut notices: ResMut<Notices>,
    storage: Res<Storage>,
    first: Res<FirstSource>,
) {
    let finished = restoring.0.take_if(|job| job.is_over() && document.editor.request_turn());
    let Some(Restored { slot, tabs, rescue }) = finished.and_then(|job| job.take()) else { return };
    autosave.slot = slot.may_write.then_some(slot);
    match tabs {
        Ok(Some(mut tabs)) => {
            // Work that another copy keeps is not at risk.
            for life in &mut tabs {
                life.metadata.unsaved &= !storage.is_second;
            }
            document.restore_tabs(tabs);
            autosave.take_as_saved(&document);
        }
        Ok(None) => {}
        Err(notice) => notices.warn(&notice),
    }
    match rescue {
        Some(Ok(())) => {
            let name = document.editor.name();
            notices.warn(&format!(
                "“{name:.60}” was not saved. Undo brings it back, and it is kept under File, Unsaved work."
            ));
        }
        Some(Err(notice)) => notices.warn(&notice),
        None => {}
    }
    open_first(&mut autosave, &mut document, &first, &mut sources);
}
