//! Lists the user's scripts among the commands, where they can be run and given keys. They are those in the folder
//! for scripts, and in the folder that the library shows. Listing a script does not read it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use walkdir::WalkDir;

use super::{command::RunScript, running::name_of};
use crate::{
    app::{
        Phase, Screen,
        input::{KeyPress, command_list::CommandListDialog, commands::is_for_egui, shortcuts::Shortcuts},
        runtime::{
            job::{Job, Jobs},
            storage::Storage,
        },
        screens::life::files::RecentFiles,
        ui::{Gui, Keymap, dialog::Dialog},
    },
    script::Script,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (list.in_set(Phase::Present), run_by_key.in_set(Phase::Input)));
}

const ID_PREFIX: &str = "script-";
/// The limits on the search, which keep it quick in a vast folder.
const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 20_000;
const MAX_SCRIPTS: usize = 300;

/// Searches when the program starts, and again each time that the list of commands is opened.
fn list(
    mut search: Local<Option<Job<Vec<PathBuf>>>>,
    mut has_started: Local<bool>,
    opened: Query<(), Added<CommandListDialog>>,
    mut shortcuts: ResMut<Shortcuts>,
    storage: Res<Storage>,
    recent: Res<RecentFiles>,
    jobs: Res<Jobs>,
) {
    if !std::mem::replace(&mut *has_started, true) || !opened.is_empty() {
        let own = storage.folders.as_ref().map(|folders| Script::user_folder(&folders.data));
        let folders: Vec<_> = own.into_iter().chain(recent.folder.clone()).collect();
        *search = (!folders.is_empty()).then(|| jobs.start(async move |_| scripts_in(&folders)));
    }
    if let Some(paths) = Job::collect(&mut search) {
        // A key is bound to the whole path, so that it never runs another folder's script of the same name.
        let id = |path: &Path| format!("{:x}", md5::compute(path.as_os_str().as_encoded_bytes()));
        let found =
            paths.into_iter().map(|path| (id(&path), format!("Script: {}", name_of(&path)), RunScript(path)));
        shortcuts.replace_found(ID_PREFIX, &[Screen::Life], found);
    }
}

/// Leaves out hidden files, and Python's packages, such as `glife`, whose modules are not scripts.
fn scripts_in(folders: &[PathBuf]) -> Vec<PathBuf> {
    let is_listed = |entry: &walkdir::DirEntry| {
        let is_package = || entry.file_type().is_dir() && entry.path().join("__init__.py").exists();
        entry.depth() == 0 || !(name_of(entry.path()).starts_with(['.', '_']) || is_package())
    };
    let entries = folders.iter().flat_map(|folder| {
        WalkDir::new(folder)
            .max_depth(MAX_DEPTH)
            .into_iter()
            .filter_entry(is_listed)
            .take(MAX_ENTRIES)
            .flatten()
    });
    let is_script = |path: &PathBuf| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("py"));
    let mut paths: Vec<_> =
        entries.map(walkdir::DirEntry::into_path).filter(is_script).take(MAX_SCRIPTS).collect();
    paths.sort_by_cached_key(|path| (name_of(path).to_lowercase(), path.clone()));
    paths.dedup();
    paths
}

fn run_by_key(
    mut presses: MessageReader<KeyPress>,
    shortcuts: Res<Shortcuts>,
    keymap: Res<Keymap>,
    screen: Res<State<Screen>>,
    dialogs: Query<(), With<Dialog>>,
    gui: Res<Gui>,
    mut commands: Commands,
) {
    let is_listening = *screen == Screen::Life && dialogs.is_empty();
    for press in
        presses.read().filter(|press| is_listening && !press.is_repeat && !is_for_egui(press.chord, &gui))
    {
        let mut scripts =
            shortcuts.of(Some(Screen::Life)).filter(|shortcut| shortcut.id.starts_with(ID_PREFIX));
        let bound = scripts.find(|script| keymap.chords(&script.id, &[]).any(|chord| chord == press.chord));
        if let Some(send) = bound.and_then(|script| script.send.as_ref()) {
            send(&mut commands);
        }
    }
}
