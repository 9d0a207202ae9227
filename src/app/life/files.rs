//! Open and Save.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    LifeCommand, Source,
    bench::Bench,
    browser::{Picked, Purpose},
    document::{Document, Edition, Editor},
    recent::RecentFiles,
    unsaved::UnsavedWork,
};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        screen::Dialog,
        storage::Leaving,
        ui::{
            Notices,
            keys::{self, Binding, Bound, Chord},
        },
    },
    life::{Pattern, WriteError, format, limit::Memory},
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_message::<FileCommand>().init_resource::<Files>();
    app.add_systems(
        Update,
        (
            keys::translate_on::<FileCommand>(Screen::Life).in_set(Phase::Input),
            (apply_commands, use_picked_paths, finish_writing).chain().in_set(Phase::Apply),
        ),
    );

    app.add_systems(Last, wait_for_saves.in_set(Leaving::Rest));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    Open,
    OpenRecent(usize),
    /// From the folder of patterns that would otherwise have been lost.
    OpenUnsaved,
    Save,
    SaveAs,
    Export,
}

impl Bound for FileCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Ctrl(Key::O)], Self::Open, "Open…"),
        Binding::new(&[Chord::Ctrl(Key::S)], Self::Save, "Save"),
        Binding::new(&[Chord::CtrlShift(Key::S)], Self::SaveAs, "Save as…"),
        Binding::new(&[Chord::Ctrl(Key::E)], Self::Export, "Export a picture…"),
    ];
}

#[derive(Resource, Default)]
struct Files {
    saves: Vec<(PathBuf, Edition, Job<Result<Option<String>, WriteError>>)>,
}

impl Files {
    fn save(&mut self, (pattern, edition): (Pattern, Edition), path: PathBuf, jobs: &Jobs) {
        // An earlier, slower save must not be the one that stays.
        let earlier =
            self.saves.iter().position(|save| save.0 == path).map(|place| self.saves.remove(place).2);
        let job_path = path.clone();
        let job = jobs.start(move || {
            earlier.and_then(Job::wait);
            format::save(&pattern, &job_path, Memory::default())
        });
        self.saves.push((path, edition, job));
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut commands: MessageReader<FileCommand>,
    mut files: ResMut<Files>,
    mut document: Document,
    mut bench: ResMut<Bench>,
    unsaved: Res<UnsavedWork>,
    recent: Res<RecentFiles>,
    mut sources: MessageWriter<Source>,
    mut purposes: MessageWriter<Purpose>,
    mut life: MessageWriter<LifeCommand>,
    jobs: Jobs,
) {
    for &command in commands.read() {
        // Cells that are being carried are not on the canvas.
        bench.finish_drag(&mut document);
        document.catch_up().ok();
        let edition = document.editor.edition();
        match (command, document.file_to_overwrite()) {
            (FileCommand::Open, _) => _ = purposes.write(Purpose::Open(None)),
            (FileCommand::OpenUnsaved, _) => _ = purposes.write(Purpose::Open(unsaved.folder.clone())),
            (FileCommand::OpenRecent(place), _) => {
                _ = sources.write_batch(recent.files.get(place).cloned().map(Source::File))
            }
            (FileCommand::Save, Some(path)) => {
                files.save((document.pattern(), edition), path.to_owned(), &jobs)
            }
            (FileCommand::Save | FileCommand::SaveAs, _) => {
                _ = purposes.write(Purpose::Save(document.pattern(), edition))
            }
            (FileCommand::Export, _) => _ = life.write(LifeCommand::Ask(Dialog::Export)),
        }
    }
}

fn use_picked_paths(
    mut picks: MessageReader<Picked>,
    mut files: ResMut<Files>,
    mut sources: MessageWriter<Source>,
    jobs: Jobs,
) {
    for Picked { purpose, path } in picks.read().cloned() {
        match purpose {
            Purpose::Open(_) => _ = sources.write(Source::File(path)),
            Purpose::Save(pattern, edition) => files.save((pattern, edition), path, &jobs),
            Purpose::Export(..) => {}
        }
    }
}

fn finish_writing(
    mut files: ResMut<Files>,
    mut editor: ResMut<Editor>,
    mut recent: ResMut<RecentFiles>,
    mut notices: ResMut<Notices>,
) {
    files.saves.retain(|(path, edition, job)| {
        let name = wording::file_name(path);
        match job.take() {
            None => return true,
            Some(Ok(loss)) => {
                notices.confirm(&format!("Saved {name}."));
                notices.explain(loss.as_slice());
                editor.note_save(path, *edition);
                recent.note(path);
            }
            Some(Err(error)) => notices.report(&format!("Could not save {name}: {error}.")),
        }
        false
    });
}

/// Quitting straight after Save must not lose the file.
fn wait_for_saves(mut files: ResMut<Files>) {
    for (path, _, job) in files.saves.drain(..) {
        if let Some(Err(error)) = job.wait() {
            wording::warn(format_args!("{}: {error}", path.display()));
        }
    }
}
