//! Saving the selection in the user's folder, to be stamped elsewhere.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{naming::file_stem_for, recent::RecentFiles, user_folder::ShowFolder};
use crate::{
    app::{
        Phase,
        runtime::{
            Notices,
            job::{Job, Jobs},
            storage::Storage,
        },
        ui::{Gui, UiLayer, dialog, widgets},
    },
    life::{Pattern, WriteError},
    platform::{self, files},
    wording::one_line,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Saving>().add_message::<SaveStamp>();
    app.add_systems(Update, (start_saving, finish_saving).chain().in_set(Phase::Apply));
    app.add_systems(EguiPrimaryContextPass, ask.in_set(UiLayer::Overlay));
}

/// The folder for stamps, within the user's.
pub const FOLDER_NAME: &str = "Stamps";
/// The folder, within the data folder, that stands in for the user's if there is none that can be written.
pub const DEFAULT_ROOT: &str = "patterns";

#[derive(Component)]
pub struct StampDialog {
    pub pattern: Pattern,
    pub name: String,
}

/// Saves the pattern, under its name, in the folder for stamps within `root`.
#[derive(Message, Clone)]
struct SaveStamp {
    root: PathBuf,
    pattern: Pattern,
}

/// The saves in progress. Each returns the root folder that it saved under, or else an error message.
#[derive(Resource, Default)]
struct Saving(Vec<Job<Result<PathBuf, String>>>);

fn ask(
    gui: Res<Gui>,
    recent: Res<RecentFiles>,
    storage: Res<Storage>,
    mut open: Single<&mut StampDialog>,
    mut commands: Commands,
) {
    // Nothing can be added to an archive, or to a collection that was installed.
    let is_writable =
        |folder: &PathBuf| folder.metadata().is_ok_and(|it| it.is_dir() && !it.permissions().readonly());
    let chosen = recent.folder.clone().filter(is_writable);
    let Some(root) = chosen.or_else(|| Some(storage.folders.as_ref()?.data.join(DEFAULT_ROOT))) else {
        return dialog::close(&mut commands);
    };
    let folder = root.join(FOLDER_NAME);
    let name = dialog::ask(&gui, &mut commands, "Save as a stamp", 460.0, |ui| {
        widgets::caption(ui, "Name");
        let name = dialog::entry(ui, "Name", "Save", &mut open.name, |name| {
            Some(name.trim().to_owned()).filter(|name| !name.is_empty())
        });
        ui.label(widgets::detail(format!("In {}", one_line(&folder.display().to_string()))).weak());
        name
    });
    if name.is_some() {
        commands.write_message(SaveStamp { root, pattern: Pattern { name, ..open.pattern.clone() } });
    }
}

fn start_saving(mut requests: MessageReader<SaveStamp>, mut saving: ResMut<Saving>, jobs: Res<Jobs>) {
    for SaveStamp { root, pattern } in requests.read().cloned() {
        let (folder, stem) =
            (root.join(FOLDER_NAME), file_stem_for(pattern.name.as_deref().unwrap_or_default()));
        let job = jobs.start(async move |_| {
            let numbered = |number| {
                folder.join(if number == 1 { format!("{stem}.rle") } else { format!("{stem} {number}.rle") })
            };
            let saved = files::create_dir_all(&folder)
                .map_err(WriteError::from)
                .and_then(|()| pattern.save(platform::unused_path(numbered)));
            saved
                .map(|()| root)
                .map_err(|error| format!("Could not save the stamp in {}: {error}.", folder.display()))
        });
        saving.0.push(job.finishing_on_drop());
    }
}

fn finish_saving(
    mut saving: ResMut<Saving>,
    mut notices: ResMut<Notices>,
    mut shown: MessageWriter<ShowFolder>,
) {
    for saved in saving.0.extract_if(.., |job| job.is_over()).filter_map(|job| job.take()) {
        match saved {
            Ok(root) => {
                notices.confirm("Saved in the library, under Stamps.");
                shown.write(ShowFolder(Some(root)));
            }
            Err(sentence) => notices.report(&sentence),
        }
    }
}
