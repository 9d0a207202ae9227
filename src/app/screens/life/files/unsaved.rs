//! The folder of unsaved work: one ordinary pattern file for each draft.
//!
//! A file's name holds all that the list of drafts needs, with the [`DraftId`] in brackets:
//! `Untitled, generation 60 [3fa9c1d2-1767185759000].mc.gz`.
//!
//! A file is never changed. It is removed only after the drafts that supersede it have been written.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::prelude::*;

use super::{autosave, naming::file_stem_for, stored::Encoder};
use crate::{
    app::{
        ExitPhase,
        runtime::{
            job::lock,
            storage::{DeferredWriter, SAVE_DELAY, Storage, WriteContext},
        },
        screens::life::document::{DraftChanges, DraftContents, DraftId, Drafts, name_of},
    },
    life::{Format, Pattern},
    platform::files,
    progress, wording,
};

pub const FOLDER_NAME: &str = "unsaved";

pub fn plugin(app: &mut App) {
    let mut storage = app.world_mut().resource_mut::<Storage>();
    let folder = storage.folders.as_ref().map(|folders| folders.data.join(FOLDER_NAME));
    let writer = storage.writer();
    app.insert_resource(UnsavedWork { folder, waiting: Arc::default(), writer });
    // Run after autosave, whose encoded patterns can then be reused.
    app.add_systems(Update, write_changes.after(autosave::save_changes));
    app.add_systems(Last, write_on_exit.in_set(ExitPhase::Rest));
}

#[derive(Resource)]
pub struct UnsavedWork {
    /// `None` if the program is running without storage.
    pub folder: Option<PathBuf>,
    /// The changes that are still to be made, shared with the deferred write.
    waiting: Arc<Mutex<DraftChanges>>,
    writer: DeferredWriter,
}

impl UnsavedWork {
    fn take_changes(&mut self, drafts: &mut Drafts, encoder: &Encoder, due: Option<Duration>) {
        let mut changes = std::mem::take(&mut drafts.changes);
        let Some(folder) = self.folder.clone().filter(|_| !changes.is_empty()) else { return };
        lock(&self.waiting).append(&mut changes);
        let (waiting, encoder) = (Arc::clone(&self.waiting), encoder.clone());
        self.writer.defer(due, move || {
            let mut changes = std::mem::take(&mut *lock(&waiting));
            let outcome = apply(&mut changes, &folder, &encoder);
            // Keep the failed changes for the next write, unless newer changes to the same drafts have
            // arrived.
            let mut waiting = lock(&waiting);
            changes.append(&mut waiting);
            *waiting = changes;
            outcome.map_err(|error| {
                format!("Could not keep unsaved work in {}: {}.", folder.display(), wording::io_error(&error))
            })
        });
    }
}

fn write_changes(
    mut unsaved: ResMut<UnsavedWork>,
    mut drafts: ResMut<Drafts>,
    mut writing: WriteContext,
    encoder: Res<Encoder>,
) {
    unsaved.take_changes(&mut drafts, &encoder, Some(writing.time.elapsed() + SAVE_DELAY));
    unsaved.writer.write_if_due(&mut writing);
}

fn write_on_exit(mut unsaved: ResMut<UnsavedWork>, mut drafts: ResMut<Drafts>, encoder: Res<Encoder>) {
    unsaved.take_changes(&mut drafts, &encoder, None);
    unsaved.writer.finish();
}

/// Writes the new drafts and, only if all of those succeed, removes the old. What was not done stays in
/// `changes`.
fn apply(changes: &mut DraftChanges, folder: &Path, encoder: &Encoder) -> io::Result<()> {
    let existing: BTreeMap<DraftId, PathBuf> =
        DraftFile::list(folder).into_iter().filter_map(|file| Some((file.id?, file.path))).collect();
    let mut outcome = Ok(());
    changes.retain(|id, contents| match contents {
        Some(_) if existing.contains_key(id) => false,
        Some(contents) => {
            write(*id, contents, folder, encoder).map_err(|error| outcome = Err(error)).is_err()
        }
        None => true,
    });
    outcome?;
    for path in std::mem::take(changes).keys().filter_map(|id| existing.get(id)) {
        // Failing to remove a draft loses nothing, so it is not reported.
        files::remove_file(path).ok();
    }
    Ok(())
}

fn write(id: DraftId, contents: &DraftContents, folder: &Path, encoder: &Encoder) -> io::Result<()> {
    let DraftContents { pattern, background } = contents;
    let encoded = match background {
        Some(background) => {
            let added =
                progress::unwatched(async |progress| pattern.cells.without(background, progress).await);
            encoder.encode_pattern(&Pattern { cells: added.map_err(io::Error::other)?, ..pattern.clone() })?
        }
        None => encoder.encode_pattern(pattern)?,
    };
    let (stem, generation) = (file_stem_for(name_of(pattern)), pattern.generation);
    let extension = if encoded.format == Format::Rle { "rle" } else { "mc" };
    let name = format!("{stem}, generation {generation} [{:08x}-{}].{extension}.gz", id.series, id.time);
    files::create_dir_all(folder)?;
    files::replace(&folder.join(name), |file| file.write_all(&encoded.bytes))
}

/// A file in the folder of unsaved work.
#[derive(Clone, Debug, PartialEq)]
pub struct DraftFile {
    pub path: PathBuf,
    /// The pattern's name and generation.
    pub title: String,
    /// `None` if the file's name has no id, as when the player or an older version put it there.
    pub id: Option<DraftId>,
}

impl DraftFile {
    /// Lists the pattern files in `folder`, in no particular order.
    pub fn list(folder: &Path) -> Vec<Self> {
        files::list(folder).into_iter().filter_map(Self::at).collect()
    }

    /// Returns `None` if `path` is not a pattern file, or is the hidden file of an unfinished write.
    fn at(path: PathBuf) -> Option<Self> {
        Format::of_path(&path).ok()?;
        let name = wording::file_name(&path);
        let (stem, _) = name.trim_end_matches(".gz").rsplit_once('.').filter(|_| !name.starts_with('.'))?;
        let identified = || {
            let (title, id) = stem.strip_suffix(']')?.rsplit_once(" [")?;
            let (series, time) = id.split_once('-')?;
            let (series, time) = (u32::from_str_radix(series, 16).ok()?, time.parse().ok()?);
            Some((title, Some(DraftId { series, time })))
        };
        let (title, id) = identified().unwrap_or((stem, None));
        Some(Self { title: wording::one_line(title), id, path })
    }
}
