//! Writing a pattern or a picture to the file that was picked.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    purpose::{Picked, Purpose},
    recent::RecentFiles,
};
use crate::{
    app::{
        ExitPhase, Phase,
        runtime::{
            Notices,
            job::{Job, Jobs},
            task::Task,
        },
        screens::life::document::{Document, SavePoint},
    },
    life::{
        Engine, Limits, Pattern, Universe, format,
        picture::{Picture, PictureFormat},
    },
    platform::HAS_FILE_SYSTEM,
    progress::Progress,
    wording::{self, grouped},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Writes>();
    app.add_systems(Update, (start_writing, finish_writing).chain().in_set(Phase::Present));
    app.add_systems(Last, finish_on_exit.in_set(ExitPhase::Edits));
}

#[derive(Resource, Default)]
struct Writes(Vec<Write>);

struct Write {
    path: PathBuf,
    /// The version of the pattern that is being saved, or `None` for the export of a picture.
    point: Option<SavePoint>,
    /// Returns a sentence about anything that the format left out, or else an error message.
    job: Job<Result<Option<String>, String>>,
}

#[derive(Serialize, Deserialize)]
pub struct ExportPicture {
    #[serde(with = "format::as_text")]
    pattern: Pattern,
    picture: Picture,
    path: PathBuf,
}

impl Task for ExportPicture {
    type Answer = Result<Option<String>, String>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        let load = |start: &Pattern| Universe::from_pattern(start, Engine::Auto);
        let saved = self.picture.save(&self.pattern, &self.path, &load, progress);
        saved.map(|()| None).map_err(|error| error.to_string())
    }
}

fn start_writing(
    mut picks: MessageReader<Picked>,
    mut writes: ResMut<Writes>,
    mut notices: ResMut<Notices>,
    jobs: Res<Jobs>,
) {
    for Picked { purpose, path } in picks.read().cloned() {
        let (name, target) = (wording::file_name(&path), path.clone());
        let (doing, point, job) = match purpose {
            Purpose::Save(pattern, point) => {
                // Stop any earlier save to this path first, or it could finish later and overwrite this one.
                let earlier =
                    writes.0.extract_if(.., |write| write.path == path && write.point.is_some()).next();
                let job = jobs.start(async move |progress| {
                    earlier.and_then(|write| write.job.cancel_and_wait());
                    pattern
                        .save_within(&target, &Limits::new().with_progress(progress))
                        .map_err(|error| error.to_string())
                });
                ("Saving", Some(point), job.ignoring_escape().finishing_on_drop())
            }
            Purpose::Export(_, picture) if PictureFormat::of_path(&path) != Some(picture.medium()) => {
                let extension = picture.medium().extension();
                notices.report(&format!("Could not export {name}: the name must end in .{extension}."));
                continue;
            }
            Purpose::Export(pattern, picture) => {
                ("Exporting", None, jobs.start_task(ExportPicture { pattern, picture, path: target }))
            }
            _ => continue,
        };
        jobs.show_if_slow(&job, &format!("{doing} {name}…"));
        writes.0.push(Write { path, point, job });
    }
}

/// Records a finished Save in the document, and returns sentences about what the file does not hold.
fn note_save(document: &mut Document, path: &Path, point: SavePoint, loss: Option<String>) -> Vec<String> {
    // A web page is not told whether the player accepted a download, so there the draft is kept.
    let is_safe = loss.is_none() && HAS_FILE_SYSTEM;
    let still_unsaved = document.note_save(path, point, is_safe).map(|generation| {
        if generation == point.generation {
            "The drawing also stays under File, Unsaved work.".to_owned()
        } else {
            format!(
                "The file has generation {}. The drawing at generation {} stays under File, Unsaved work.",
                grouped(point.generation),
                grouped(generation)
            )
        }
    });
    loss.into_iter().chain(still_unsaved).collect()
}

/// Reports the writes that are over. A cancelled one is still waited for, since it may have been too far on
/// to stop.
fn finish_writing(
    mut writes: ResMut<Writes>,
    mut document: Document,
    mut recent: ResMut<RecentFiles>,
    mut notices: ResMut<Notices>,
) {
    for Write { path, point, job } in writes.0.extract_if(.., |write| write.job.is_over()) {
        let (name, verb) = (wording::file_name(&path), if point.is_some() { "save" } else { "export" });
        match (job.take(), point) {
            (Some(Ok(loss)), Some(point)) => {
                let (saved, rest) = (format!("Saved {name}."), note_save(&mut document, &path, point, loss));
                if rest.is_empty() {
                    notices.confirm(&saved);
                } else {
                    notices.explain(&[saved, rest.join(" ")]);
                }
                recent.note(&path);
            }
            (Some(Ok(_)), None) => notices.confirm(&format!("Exported {name}.")),
            (Some(Err(error)), _) if !job.is_cancelled() => {
                notices.report(&format!("Could not {verb} {name}: {error}."))
            }
            _ if job.take_failure() => notices.report(&format!("Could not {verb} {name}: the work failed.")),
            _ => notices.confirm(&format!("The {verb} was cancelled.")),
        }
    }
}

/// Quitting straight after Save must not lose the file, and a picture must not leave a temporary one behind.
fn finish_on_exit(mut writes: ResMut<Writes>, mut document: Document) {
    for Write { path, point, job } in writes.0.drain(..) {
        match (if point.is_some() { job.wait() } else { job.cancel_and_wait() }, point) {
            (Some(Ok(loss)), Some(point)) => _ = note_save(&mut document, &path, point, loss),
            (Some(Err(error)), _) => wording::warn(format_args!("{}: {error}", path.display())),
            _ => {}
        }
    }
}
