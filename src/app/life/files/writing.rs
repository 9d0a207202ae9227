//! Writing a pattern or a picture to the file that was picked.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    purpose::{Picked, Purpose},
    recent::RecentFiles,
};
use crate::{
    app::{
        Exit, Phase,
        job::{Job, Jobs},
        life::document::{Edition, Editor, Tabs},
        task::Task,
        ui::Notices,
    },
    life::{
        Engine, Pattern, Universe, format,
        limit::Memory,
        picture::{Medium, Picture},
    },
    progress::Progress,
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Writes>();
    app.add_systems(Update, (start_writing, finish_writing).chain().in_set(Phase::Present));
    app.add_systems(Last, finish_on_exit.in_set(Exit::Rest));
}

#[derive(Resource, Default)]
struct Writes(Vec<Write>);

struct Write {
    path: PathBuf,
    /// Of a pattern that is being saved. A picture has none.
    edition: Option<Edition>,
    /// Gives a sentence on what the format left out, if anything.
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
        let (doing, edition, job) = match purpose {
            Purpose::Open | Purpose::Folder => continue,
            Purpose::Save(pattern, edition) => {
                // An earlier, slower save must not be the one that stays.
                let earlier =
                    writes.0.extract_if(.., |write| write.path == path && write.edition.is_some()).next();
                let job = jobs.start(async move |progress| {
                    earlier.and_then(|write| write.job.abandon());
                    format::save(&pattern, &target, Memory::default(), progress)
                        .map_err(|error| error.to_string())
                });
                ("Saving", Some(edition), job.ignoring_escape())
            }
            Purpose::Export(_, picture) if Medium::of_path(&path) != Some(picture.medium()) => {
                let extension = picture.medium().extension();
                notices.report(&format!("Could not export {name}: the name must end in .{extension}."));
                continue;
            }
            Purpose::Export(pattern, picture) => {
                ("Exporting", None, jobs.start_task(ExportPicture { pattern, picture, path: target }))
            }
        };
        jobs.show_if_slow(&job, &format!("{doing} {name}…"));
        writes.0.push(Write { path, edition, job });
    }
}

/// A write that is cancelled is still waited for, since it may have been too far on to stop.
fn finish_writing(
    mut writes: ResMut<Writes>,
    mut editor: ResMut<Editor>,
    mut tabs: ResMut<Tabs>,
    mut recent: ResMut<RecentFiles>,
    mut notices: ResMut<Notices>,
) {
    for Write { path, edition, job } in writes.0.extract_if(.., |write| write.job.is_over()) {
        let (name, verb) = (wording::file_name(&path), if edition.is_some() { "save" } else { "export" });
        match (job.take(), edition) {
            (Some(Ok(loss)), Some(edition)) => {
                notices.confirm(&format!("Saved {name}."));
                notices.explain(loss.as_slice());
                tabs.hidden_editors()
                    .chain([&mut *editor])
                    .for_each(|editor| editor.note_save(&path, edition));
                recent.note(&path);
            }
            (Some(Ok(_)), None) => notices.confirm(&format!("Exported {name}.")),
            (Some(Err(error)), _) if !job.is_cancelled() => {
                notices.report(&format!("Could not {verb} {name}: {error}."))
            }
            _ => notices.confirm(&format!("The {verb} was cancelled.")),
        }
    }
}

/// Quitting straight after Save must not lose the file, and a picture must not leave a temporary one behind.
fn finish_on_exit(mut writes: ResMut<Writes>) {
    for Write { path, edition, job } in writes.0.drain(..) {
        if let Some(Err(error)) = if edition.is_some() { job.wait() } else { job.abandon() } {
            wording::warn(format_args!("{}: {error}", path.display()));
        }
    }
}
