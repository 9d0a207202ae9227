//! Open, Save, and the clipboard: the File menu and what it does.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiClipboard,
    egui::{self, Key},
};

use super::{
    LifeCommand, Source,
    bench::{Bench, Edit},
    browser::{Picked, Purpose},
    document::{Document, Edition, Editor},
    keeping::Keeping,
    panels::Shown,
    recent::RecentFiles,
};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        screen::{Dialog, ShellCommand},
        storage::Leaving,
        ui::{
            Notices,
            keys::{self, Binding, Bound, Chord},
            widgets,
        },
    },
    life::{Bounds, Format, Pattern, WriteError, format, limit::Memory},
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

/// Other programs choke on a clipboard long before the limit for a file.
const MOST_COPIED_BYTES: u64 = 64 << 20;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    Open,
    OpenRecent(usize),
    /// From the folder of patterns that would otherwise have been lost.
    OpenUnsaved,
    Save,
    SaveAs,
    Export,
    Cut,
    Copy,
    Paste,
}

impl Bound for FileCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Ctrl(Key::O)], Self::Open, "Open…"),
        Binding::new(&[Chord::Ctrl(Key::S)], Self::Save, "Save"),
        Binding::new(&[Chord::CtrlShift(Key::S)], Self::SaveAs, "Save as…"),
        Binding::new(&[Chord::Ctrl(Key::E)], Self::Export, "Export a picture…"),
        Binding::new(&[Chord::Ctrl(Key::X)], Self::Cut, "Cut"),
        Binding::new(&[Chord::Ctrl(Key::C)], Self::Copy, "Copy as RLE"),
        Binding::new(&[Chord::Ctrl(Key::V)], Self::Paste, "Paste"),
    ];
}

#[derive(Resource, Default)]
struct Files {
    saves: Vec<(PathBuf, Edition, Job<Result<Option<String>, WriteError>>)>,
    copy: Option<Job<Result<Vec<u8>, WriteError>>>,
}

impl Files {
    fn save(&mut self, (pattern, edition): (Pattern, Edition), path: PathBuf, jobs: &Jobs) {
        self.saves.push((
            path.clone(),
            edition,
            jobs.start(move || format::save(&pattern, &path, Memory::default())),
        ));
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut commands: MessageReader<FileCommand>,
    mut files: ResMut<Files>,
    document: Document,
    bench: Res<Bench>,
    keeping: Res<Keeping>,
    recent: Res<RecentFiles>,
    mut clipboard: ResMut<EguiClipboard>,
    mut notices: ResMut<Notices>,
    mut sources: MessageWriter<Source>,
    mut purposes: MessageWriter<Purpose>,
    mut life: MessageWriter<LifeCommand>,
    jobs: Jobs,
) {
    let edition = document.editor.edition();
    for &command in commands.read() {
        match (command, document.file_to_overwrite()) {
            (FileCommand::Open, _) => _ = purposes.write(Purpose::Open(None)),
            (FileCommand::OpenUnsaved, _) => {
                _ = purposes.write(Purpose::Open(keeping.unsaved_work().map(Path::to_owned)))
            }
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
            (FileCommand::Cut | FileCommand::Copy, _) => match bench.selected(&document) {
                Err(error) => notices.report(&format!("Could not copy the selection: {error}.")),
                Ok(None) if command == FileCommand::Cut => notices.confirm("Select something to cut."),
                Ok(selected) => {
                    let pattern = selected.map_or_else(|| document.pattern(), from_the_origin);
                    files.copy = Some(jobs.start(move || {
                        let mut text = Vec::new();
                        format::write(&pattern, &mut text, Format::Rle, MOST_COPIED_BYTES, Memory::default())
                            .map(|()| text)
                    }));
                    life.write_batch(
                        (command == FileCommand::Cut).then_some(LifeCommand::Edit(Edit::Delete)),
                    );
                }
            },
            (FileCommand::Paste, _) => match clipboard.get_text().filter(|text| !text.trim().is_empty()) {
                Some(text) => _ = sources.write(Source::Pasted(text)),
                None => notices.report("There is no text on the clipboard to paste."),
            },
        }
    }
}

/// A selection's place and time mean nothing where it is pasted, but for which way a background flashes.
fn from_the_origin(pattern: Pattern) -> Pattern {
    let corner = pattern.cells.bounds().ok().flatten().map(Bounds::top_left).unwrap_or_default();
    let generation = if pattern.rule.table.has_b0() { pattern.generation % 2 } else { 0 };
    Pattern { cells: pattern.cells.moved((-corner.x).into(), (-corner.y).into()), generation, ..pattern }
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
    mut clipboard: ResMut<EguiClipboard>,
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
    match files.copy.as_ref().and_then(Job::take) {
        None => {}
        Some(Ok(text)) => {
            clipboard.set_text(&String::from_utf8_lossy(&text));
            notices.confirm("Copied as RLE.");
        }
        Some(Err(error)) => notices.report(&format!("Could not copy the pattern: {error}.")),
    }
}

/// Quitting straight after Save must not lose the file.
fn wait_for_saves(mut files: ResMut<Files>) {
    for (path, _, job) in files.saves.drain(..) {
        if let Some(Err(error)) = job.wait() {
            wording::warn(format_args!("{}: {error}", path.display()));
        }
    }
}

/// What drops down from the File button.
pub fn menu(
    ui: &mut egui::Ui,
    shown: &Shown,
    commands: &mut MessageWriter<FileCommand>,
    life: &mut MessageWriter<LifeCommand>,
    shell: &mut MessageWriter<ShellCommand>,
) {
    ui.set_width(260.0);
    ui.spacing_mut().button_padding = egui::vec2(10.0, 5.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    for binding in FileCommand::BINDINGS {
        if binding.command == FileCommand::Cut {
            ui.separator();
        }
        menu_item(ui, commands, binding.command);
    }
    menu_item(ui, life, LifeCommand::Edit(Edit::SelectAll));
    menu_item(ui, life, LifeCommand::Ask(Dialog::Fill));
    ui.separator();
    if ui.button("Change the rule…").clicked() {
        shell.write(ShellCommand::Toggle(Dialog::Rule));
    }
    menu_item(ui, shell, ShellCommand::Toggle(Dialog::Settings));
    menu_item(ui, shell, ShellCommand::Toggle(Dialog::Help));
    if shown.keeping.unsaved_work().is_some() && ui.button("Unsaved work…").clicked() {
        commands.write(FileCommand::OpenUnsaved);
    }
    let recent = &shown.recent;
    if !recent.files.is_empty() {
        ui.separator();
        ui.indent("recent", |ui| widgets::caption(ui, "Recent files"));
    }
    for (place, path) in recent.files.iter().enumerate() {
        let entry = egui::Button::new(wording::one_line(&wording::file_name(path))).truncate();
        if ui.add(entry).on_hover_text(path.display().to_string()).clicked() {
            commands.write(FileCommand::OpenRecent(place));
        }
    }
}

fn menu_item<C: Bound>(ui: &mut egui::Ui, commands: &mut MessageWriter<C>, command: C) {
    let Some(binding) = command.binding() else { return };
    let response = ui.add(egui::Button::new(binding.does).shortcut_text(binding.chords[0].to_string()));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, binding.does));
    if response.clicked() {
        commands.write(command);
    }
}
