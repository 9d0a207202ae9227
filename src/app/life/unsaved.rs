//! The folder for work that would otherwise be lost, since Undo is not kept between runs.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::document::{Editor, name_of};
use crate::{
    app::{
        Phase,
        job::{Job, Jobs},
        storage::{Leaving, Storage},
        ui::Notices,
    },
    atomic_file,
    life::{Pattern, WriteError, format, limit::Memory},
    wording,
};

pub fn plugin(app: &mut App) {
    let folder =
        app.world().resource::<Storage>().folders.as_ref().map(|folders| folders.data.join("unsaved"));
    let has_any = folder.as_deref().is_some_and(Path::is_dir);
    app.insert_resource(UnsavedWork { folder, has_any, ..default() });
    app.add_systems(Update, rescue_replaced_work.in_set(Phase::Present));
    app.add_systems(Last, rescue_on_leaving.in_set(Leaving::Rest));
}

/// Patterns that could not be written, each with the reason.
type Failures = Vec<(Pattern, String)>;

#[derive(Resource, Default)]
pub struct UnsavedWork {
    /// `None` where nothing is kept.
    pub folder: Option<PathBuf>,
    pub has_any: bool,
    job: Option<Job<Failures>>,
    /// They are tried again on leaving.
    failures: Failures,
}

impl UnsavedWork {
    pub fn is_writing(&self) -> bool {
        self.job.is_some()
    }
}

fn rescue_replaced_work(
    mut unsaved: ResMut<UnsavedWork>,
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
    jobs: Jobs,
) {
    if let Some(failures) = unsaved.job.as_ref().and_then(Job::take) {
        for (_, reason) in &failures {
            notices.warn(reason);
        }
        unsaved.failures.extend(failures);
        unsaved.job = None;
    }
    if unsaved.is_writing() {
        return;
    }
    let patterns = editor.take_replaced_work();
    if let Some(folder) = unsaved.folder.as_ref().filter(|_| !patterns.is_empty()).cloned() {
        unsaved.has_any = true;
        unsaved.job = Some(jobs.start(move || {
            let failure = |pattern| rescue(&pattern, &folder).err().map(|reason| (pattern, reason));
            patterns.into_iter().filter_map(failure).collect()
        }));
    }
}

fn rescue_on_leaving(mut unsaved: ResMut<UnsavedWork>, mut editor: ResMut<Editor>) {
    let UnsavedWork { folder: Some(folder), job, failures, .. } = &mut *unsaved else { return };
    failures.extend(job.take().and_then(Job::wait).into_iter().flatten());
    for pattern in failures.drain(..).map(|(pattern, _)| pattern).chain(editor.take_replaced_work()) {
        rescue(&pattern, folder).unwrap_or_else(wording::warn);
    }
}

/// Writes `pattern` as an ordinary pattern file that nothing overwrites. The error is a sentence.
pub fn rescue(pattern: &Pattern, folder: &Path) -> Result<(), String> {
    let stem = wording::file_stem_for(name_of(pattern));
    let numbered =
        |number| folder.join(format!("{stem} {number}, generation {}.mc.gz", pattern.generation()));
    let saved = fs::create_dir_all(folder)
        .map_err(WriteError::from)
        .and_then(|()| format::save(pattern, &atomic_file::unused_path(numbered), Memory::default()));
    saved.map(drop).map_err(|cause| format!("Could not keep unsaved work in {}: {cause}.", folder.display()))
}
