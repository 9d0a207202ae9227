//! The folder for work that would otherwise be lost: a drawing that another pattern has replaced, since Undo
//! is not kept between runs, and the work of a copy of the program that has no autosave file.

use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use crate::{
    app::{
        Exit, Phase,
        job::{Job, Jobs},
        life::document::{Editor, name_of},
        storage::Storage,
        ui::Notices,
    },
    life::{Format, Pattern, WriteError},
    platform::{self, files},
    wording,
};

pub fn plugin(app: &mut App) {
    let folder =
        app.world().resource::<Storage>().folders.as_ref().map(|folders| folders.data.join("unsaved"));
    app.insert_resource(UnsavedWork { folder, ..default() });
    app.add_systems(Update, write_work.in_set(Phase::Present));
    app.add_systems(Last, write_on_exit.in_set(Exit::Rest));
}

#[derive(Resource, Default)]
pub struct UnsavedWork {
    /// `None` where nothing is kept.
    pub folder: Option<PathBuf>,
    waiting: Vec<Work>,
    /// It has the [`Written`] while it runs.
    job: Option<Job<Written>>,
    written: Written,
}

struct Work {
    identity: u64,
    pattern: Pattern,
    /// Whether it is still being worked on. The next work of the same identity takes its place.
    is_draft: bool,
}

#[derive(Default)]
struct Written {
    /// The file of the last draft of each identity.
    drafts: BTreeMap<u64, PathBuf>,
    /// What could not be written, which is tried again on exit.
    failed: Vec<Work>,
    /// Sentences that say why, until they are shown.
    reasons: Vec<String>,
}

impl Written {
    fn write(&mut self, work: Work, folder: &Path) {
        self.failed.retain(|failed| !(failed.is_draft && failed.identity == work.identity));
        match rescue(&work.pattern, folder) {
            Ok(path) => {
                if let Some(older) = self.drafts.remove(&work.identity) {
                    files::remove_file(&older).ok();
                }
                if work.is_draft {
                    self.drafts.insert(work.identity, path);
                }
            }
            Err(reason) => {
                self.failed.push(work);
                self.reasons.push(reason);
            }
        }
    }
}

impl UnsavedWork {
    /// It asks the disk, since another copy of the program may have put some there.
    pub fn has_any(&self) -> bool {
        self.folder.as_deref().is_some_and(|folder| files::find(folder).is_ok())
    }

    pub fn is_writing(&self) -> bool {
        self.job.is_some()
    }

    pub fn keep_draft(&mut self, identity: u64, pattern: Pattern) {
        self.waiting.push(Work { identity, pattern, is_draft: true });
    }

    fn take_waiting(&mut self, editor: &mut Editor) -> Vec<Work> {
        let replaced = editor.take_replaced_work().into_iter();
        let replaced = replaced.map(|(identity, pattern)| Work { identity, pattern, is_draft: false });
        replaced.chain(self.waiting.drain(..)).collect()
    }
}

fn write_work(
    mut unsaved: ResMut<UnsavedWork>,
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
    jobs: Res<Jobs>,
) {
    if let Some(mut written) = Job::collect(&mut unsaved.job) {
        written.reasons.drain(..).for_each(|reason| notices.warn(&reason));
        unsaved.written = written;
    }
    if unsaved.is_writing() {
        return;
    }
    if !editor.is_unsaved()
        && let Some(draft) = unsaved.written.drafts.remove(&editor.identity())
    {
        files::remove_file(&draft).ok();
    }
    let waiting = unsaved.take_waiting(&mut editor);
    if let Some(folder) = unsaved.folder.clone().filter(|_| !waiting.is_empty()) {
        let mut written = std::mem::take(&mut unsaved.written);
        unsaved.job = Some(jobs.start(async move |_| {
            for work in waiting {
                written.write(work, &folder);
            }
            written
        }));
    }
}

fn write_on_exit(mut unsaved: ResMut<UnsavedWork>, mut editor: ResMut<Editor>) {
    let Some(folder) = unsaved.folder.clone() else { return };
    let mut written =
        unsaved.job.take().and_then(Job::wait).unwrap_or_else(|| std::mem::take(&mut unsaved.written));
    written.reasons.clear();
    for work in std::mem::take(&mut written.failed).into_iter().chain(unsaved.take_waiting(&mut editor)) {
        written.write(work, &folder);
    }
    written.reasons.iter().for_each(wording::warn);
}

/// Writes `pattern` as an ordinary pattern file, under a new name. The error is a sentence.
pub fn rescue(pattern: &Pattern, folder: &Path) -> Result<PathBuf, String> {
    let stem = wording::file_stem_for(name_of(pattern));
    let extension = if Format::quickest_for(pattern) == Format::Rle { "rle" } else { "mc" };
    let numbered =
        |number| folder.join(format!("{stem} {number}, generation {}.{extension}.gz", pattern.generation));
    let write = || -> Result<PathBuf, WriteError> {
        files::create_dir_all(folder)?;
        // Another copy of the program may be choosing a name at the same time.
        let _lock = File::create(folder.with_extension("lock")).inspect(|lock| _ = lock.lock());
        let path = platform::unused_path(numbered);
        pattern.save(&path).map(|()| path)
    };
    write().map_err(|cause| format!("Could not keep unsaved work in {}: {cause}.", folder.display()))
}
