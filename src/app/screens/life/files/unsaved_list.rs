//! The data behind the Unsaved work dialog: the drafts, grouped by drawing and sorted by date, and their
//! thumbnails. `panels::unsaved_work` draws it.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use chrono::{DateTime, Utc};

use super::{
    thumbnail::Thumbnail,
    unsaved::{DraftFile, UnsavedWork},
};
use crate::{
    app::{
        Phase,
        runtime::{
            Notices,
            job::{Job, Jobs},
            storage::Storage,
        },
        screens::life::document::Document,
    },
    life::format,
    platform::files,
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (list, delete, make_thumbnails).chain().in_set(Phase::Present));
}

pub struct ListedDraft {
    pub file: DraftFile,
    /// `None` for a file with no date in its name, in a browser.
    pub made: Option<DateTime<Utc>>,
}

#[derive(Component, Default)]
pub struct UnsavedList {
    /// The drafts of each drawing, with the newest drawing and draft first. `None` until the folder has been
    /// read.
    pub drawings: Option<Vec<Vec<ListedDraft>>>,
    pub thumbnails: BTreeMap<PathBuf, Thumbnail>,
    /// The first file in view that has no thumbnail.
    pub wanted: Option<PathBuf>,
    /// The files that the player has asked to delete, and confirmed.
    pub to_delete: Vec<DraftFile>,
    listing_job: Option<Job<Vec<Vec<ListedDraft>>>>,
    thumbnail_job: Option<Job<(PathBuf, Thumbnail)>>,
}

fn drawings_in(folder: &Path) -> Vec<Vec<ListedDraft>> {
    let dated = |file: DraftFile| {
        let modified = || Some(file.path.metadata().and_then(|file| file.modified()).ok()?.into());
        let made = file.id.map_or_else(modified, |id| DateTime::from_timestamp_millis(id.time));
        ListedDraft { file, made }
    };
    let mut drafts: Vec<ListedDraft> = DraftFile::list(folder).into_iter().map(dated).collect();
    drafts.sort_by_key(|draft| Reverse(draft.made));
    let (mut drawings, mut indices) = (Vec::<Vec<ListedDraft>>::new(), BTreeMap::new());
    for draft in drafts {
        let next = drawings.len();
        let index = draft.file.id.map_or(next, |id| *indices.entry(id.series).or_insert(next));
        drawings.resize_with(next.max(index + 1), Vec::new);
        drawings[index].push(draft);
    }
    drawings
}

fn list(
    mut list: Single<&mut UnsavedList>,
    unsaved: Res<UnsavedWork>,
    storage: Res<Storage>,
    jobs: Res<Jobs>,
) {
    if let Some(drawings) = Job::collect(&mut list.listing_job) {
        list.drawings = Some(drawings);
    } else if list.drawings.is_none() && list.listing_job.is_none() {
        let (folder, flush) = (unsaved.folder.clone(), storage.flusher());
        list.listing_job = Some(jobs.start(async move |_| {
            // The latest draft may still be waiting to be written.
            flush();
            folder.map(|folder| drawings_in(&folder)).unwrap_or_default()
        }));
    }
}

fn delete(mut list: Single<&mut UnsavedList>, mut document: Document, mut notices: ResMut<Notices>) {
    for file in std::mem::take(&mut list.to_delete) {
        if let Err(error) = files::remove_file(&file.path) {
            notices.report(&format!("Could not delete {}: {}.", file.title, wording::io_error(&error)));
            continue;
        }
        if let Some(id) = file.id {
            document.discard_draft(id);
        }
        if let Some(drawings) = &mut list.drawings {
            for drafts in &mut *drawings {
                drafts.retain(|draft| draft.file != file);
            }
            drawings.retain(|drafts| !drafts.is_empty());
        }
    }
}

fn make_thumbnails(mut list: Single<&mut UnsavedList>, jobs: Res<Jobs>) {
    let made = Job::collect(&mut list.thumbnail_job);
    list.thumbnails.extend(made);
    let wanted = list.wanted.take().filter(|path| !list.thumbnails.contains_key(path));
    if let Some(path) = wanted.filter(|_| list.thumbnail_job.is_none()) {
        list.thumbnail_job = Some(jobs.start(async move |_| {
            let pattern = match files::open(&path) {
                Ok((mut file, _)) => format::read_stored(&mut file).await.map_err(|error| error.to_string()),
                Err(error) => Err(wording::io_error(&error)),
            };
            (path, Thumbnail::of_pattern(pattern))
        }));
    }
}
