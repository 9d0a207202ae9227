//! Restores the stored tabs at startup, and then opens the files named on the command line, or handed over by
//! a second copy of the program.

use std::{collections::VecDeque, io::Read};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    autosave::Autosave,
    loading::{Destination, Loader},
    source::PatternSource,
    stored::{self, decode_tabs},
};
use crate::{
    app::{
        Phase,
        runtime::{
            Notices,
            job::{Job, Jobs},
            storage::{Storage, StorageError, StoredFile},
        },
        screens::life::document::{Document, StoredTab},
    },
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Restoring>().init_resource::<SourcesToOpen>();
    app.add_systems(Startup, start_restoring);
    app.add_systems(Update, (finish_restoring, open_next).chain().in_set(Phase::Input));
}

/// The pattern that the command line names, if any.
#[derive(Resource)]
pub struct FirstSource(pub Option<PatternSource>);

/// The files that command lines have named, to be opened one at a time once the tabs are restored.
#[derive(Resource, Default)]
pub struct SourcesToOpen(VecDeque<(PatternSource, Destination)>);

impl SourcesToOpen {
    pub fn open_in_new_tab(&mut self, source: PatternSource) {
        self.0.push_back((source, Destination::NewTab));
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
    slot: StoredFile,
    tabs: Vec<StoredTab>,
    /// A sentence on what could not be read.
    problem: Option<String>,
}

fn restore(mut slot: StoredFile) -> Restored {
    let read = slot.read(|mut file| {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(|error| StorageError::Unreadable(wording::io_error(&error)))?;
        Ok((decode_tabs(&bytes)?, bytes))
    });
    let (tabs, problem) = match read {
        Ok(Some(((tabs, fault), bytes))) => {
            let aside = |fault| format!("A tab {fault}, but the rest are back. {}", slot.copy_aside(&bytes));
            (tabs, fault.map(aside))
        }
        Ok(None) => (Vec::new(), None),
        Err(problem) => (Vec::new(), Some(problem)),
    };
    Restored { slot, tabs, problem }
}

/// What decides the tabs that the program starts with.
#[derive(SystemParam)]
struct FirstTabs<'w> {
    autosave: ResMut<'w, Autosave>,
    document: Document<'w>,
    to_open: ResMut<'w, SourcesToOpen>,
    source: Res<'w, FirstSource>,
}

impl FirstTabs<'_> {
    /// Queues the file from the command line. If there is no pattern to open or restore, opens the glider
    /// gun.
    fn open(&mut self) {
        let is_pattern =
            |source: &PatternSource| source.collection().is_none() && source.as_other_file().is_none();
        if let Some(source) = self.source.0.clone() {
            let destination =
                if self.document.editor.is_unsaved() { Destination::NewTab } else { Destination::Replace };
            self.to_open.0.push_front((source, destination));
        }
        if self.document.editor.revision() == 0 {
            if !self.source.0.as_ref().is_some_and(is_pattern) {
                self.document.open_from_library("Gosper glider gun");
            }
            self.autosave.mark_as_saved(&self.document);
        }
    }
}

fn start_restoring(
    mut restoring: ResMut<Restoring>,
    mut first: FirstTabs,
    storage: Res<Storage>,
    jobs: Res<Jobs>,
) {
    if let Some(folders) = &storage.folders {
        let slot = StoredFile::new(folders.data.join(stored::FILE_NAME), "the Life pattern");
        if slot.exists() {
            restoring.0 = Some(jobs.start(async move |_| restore(slot)));
            return;
        }
        first.autosave.slot = Some(slot);
    }
    first.open();
}

fn finish_restoring(mut restoring: ResMut<Restoring>, mut first: FirstTabs, mut notices: ResMut<Notices>) {
    let finished = restoring.0.take_if(|job| job.is_over() && first.document.editor.request_access());
    let Some(Restored { slot, tabs, problem }) = finished.and_then(|job| job.take()) else { return };
    first.autosave.slot = slot.may_write.then_some(slot);
    // The file must be rewritten if it has a bad tab, or does not yet name the drafts that are made for it.
    let is_up_to_date = problem.is_none() && tabs.iter().all(|tab| tab.metadata.drafts.is_some());
    first.document.restore_tabs(tabs);
    if is_up_to_date {
        first.autosave.mark_as_saved(&first.document);
    }
    if let Some(problem) = problem {
        notices.warn(&problem);
    }
    first.open();
}

fn open_next(mut to_open: ResMut<SourcesToOpen>, mut loader: Loader, restoring: Res<Restoring>) {
    while !restoring.is_busy()
        && !loader.loading.is_busy()
        && let Some((source, destination)) = to_open.0.pop_front()
    {
        loader.start(source, destination);
    }
}
