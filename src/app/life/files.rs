//! Open, Save, and the clipboard: the File menu and what it does.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiClipboard, EguiPrimaryContextPass,
    egui::{self, Key},
};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};

use super::{
    Source,
    document::{Document, Editor},
    recent::RecentFiles,
};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        pace::Pace,
        screen::{Dialog, ShellCommand},
        ui::{
            Gui, Layer, Notices,
            keys::{self, Binding, Bound, Chord},
            widgets,
        },
    },
    life::{Format, Pattern, WriteError, format, limit::Memory},
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_message::<FileCommand>().init_resource::<Files>();
    app.add_systems(
        Update,
        (
            keys::translate_on::<FileCommand>(Screen::Life).in_set(Phase::Input),
            (apply_commands, finish_writing).chain().in_set(Phase::Apply),
        ),
    );
    app.add_systems(EguiPrimaryContextPass, show_browser.in_set(Layer::Overlay));
    app.add_systems(Last, wait_for_saves.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems));
}

/// Other programs choke on a clipboard long before the limit for a file.
const MOST_COPIED_BYTES: u64 = 64 << 20;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    Open,
    OpenRecent(usize),
    Save,
    SaveAs,
    /// The browser has a path for the last Open or Save as.
    Picked,
    Copy,
    Paste,
}

impl Bound for FileCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Ctrl(Key::O)], Self::Open, "Open…"),
        Binding::new(&[Chord::Ctrl(Key::S)], Self::Save, "Save"),
        Binding::new(&[Chord::CtrlShift(Key::S)], Self::SaveAs, "Save as…"),
        Binding::new(&[Chord::Ctrl(Key::C)], Self::Copy, "Copy as RLE"),
        Binding::new(&[Chord::Ctrl(Key::V)], Self::Paste, "Paste a pattern"),
    ];
}

#[derive(Resource, Default)]
struct Files {
    browser: FileDialog,
    /// The pattern as it was when Save as was chosen, since it may run on behind the browser.
    to_save: (Pattern, u64),
    /// With the identity of each pattern.
    saves: Vec<(PathBuf, u64, Job<Result<Option<String>, WriteError>>)>,
    copy: Option<Job<Result<Vec<u8>, WriteError>>>,
}

impl Files {
    fn save(&mut self, (pattern, identity): (Pattern, u64), path: PathBuf, jobs: &Jobs) {
        self.saves.push((
            path.clone(),
            identity,
            jobs.start(move || format::save(&pattern, &path, Memory::default())),
        ));
    }
}

fn browser(title: &str, editor: &Editor, recent: &RecentFiles) -> FileDialog {
    let is_safe = |c: char| c.is_alphanumeric() || " -_'".contains(c);
    let stem = editor.name().split('.').next().unwrap_or_default().replace(|c| !is_safe(c), "_");
    // The browser's own list of types would add its extension to one that was typed.
    let browser = FileDialog::new()
        .title(title)
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([720.0, 440.0])
        .show_devices(false)
        .default_file_name(&format!("{stem:.60}.rle"));
    match recent.files.first().and_then(|file| file.parent()) {
        Some(folder) => browser.initial_directory(folder.to_owned()),
        None => browser,
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut commands: MessageReader<FileCommand>,
    mut files: ResMut<Files>,
    document: Document,
    recent: Res<RecentFiles>,
    mut dialog: ResMut<Dialog>,
    mut clipboard: ResMut<EguiClipboard>,
    mut sources: MessageWriter<Source>,
    jobs: Jobs,
) {
    let current = || (document.pattern(), document.editor().identity());
    for &command in commands.read() {
        match (command, document.file_to_overwrite()) {
            (FileCommand::Open, _) => {
                files.browser = browser("Open a pattern", document.editor(), &recent);
                files.browser.pick_file();
                *dialog = Dialog::Browser;
            }
            (FileCommand::OpenRecent(place), _) => {
                _ = sources.write_batch(recent.files.get(place).cloned().map(Source::File))
            }
            (FileCommand::Save, Some(path)) => files.save(current(), path.to_owned(), &jobs),
            (FileCommand::Save | FileCommand::SaveAs, _) => {
                files.to_save = current();
                files.browser = browser("Save as .rle, .mc, .cells or .lif", document.editor(), &recent);
                files.browser.save_file();
                *dialog = Dialog::Browser;
            }
            (FileCommand::Picked, _) => match (files.browser.mode(), files.browser.take_picked()) {
                (DialogMode::SaveFile, Some(mut path)) => {
                    if path.extension().is_none() && !path.with_extension("rle").exists() {
                        path.set_extension("rle");
                    }
                    let pattern = std::mem::take(&mut files.to_save);
                    files.save(pattern, path, &jobs);
                }
                (_, path) => _ = sources.write_batch(path.map(Source::File)),
            },
            (FileCommand::Copy, _) => {
                let (pattern, mut text) = (document.pattern(), Vec::new());
                let write = move || {
                    format::write(&pattern, &mut text, Format::Rle, MOST_COPIED_BYTES, Memory::default())
                        .map(|()| text)
                };
                files.copy = Some(jobs.start(write));
            }
            (FileCommand::Paste, _) => {
                _ = sources.write(Source::Pasted(clipboard.get_text().unwrap_or_default()))
            }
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
    files.saves.retain(|(path, identity, job)| {
        let name = wording::file_name(path);
        match job.take() {
            None => return true,
            Some(Ok(loss)) => {
                notices.confirm(&format!("Saved {name}."));
                notices.explain(loss.as_slice());
                editor.note_save(path, *identity);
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
    files.saves.drain(..).for_each(|(.., job)| job.wait());
}

fn show_browser(
    gui: Res<Gui>,
    mut files: ResMut<Files>,
    mut dialog: ResMut<Dialog>,
    mut commands: MessageWriter<FileCommand>,
    mut pace: ResMut<Pace>,
) {
    if *dialog != Dialog::Browser {
        return;
    }
    // The browser reads folders on a thread of its own, which cannot wake the window.
    pace.keep_strolling();
    files.browser.config_mut().max_size = Some(gui.content_rect().size() - egui::vec2(40.0, 80.0));
    match files.browser.update(&gui).state() {
        DialogState::Open => return,
        DialogState::Picked(_) => _ = commands.write(FileCommand::Picked),
        _ => {}
    }
    *dialog = Dialog::None;
}

/// What drops down from the File button.
pub fn menu(
    ui: &mut egui::Ui,
    recent: &RecentFiles,
    commands: &mut MessageWriter<FileCommand>,
    shell: &mut MessageWriter<ShellCommand>,
) {
    ui.set_width(260.0);
    ui.spacing_mut().button_padding = egui::vec2(10.0, 6.0);
    for binding in FileCommand::BINDINGS {
        let response = ui.add(egui::Button::new(binding.does).shortcut_text(binding.chords[0].to_string()));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, binding.does));
        if response.clicked() {
            commands.write(binding.command);
        }
    }
    if ui.button("Change the rule…").clicked() {
        shell.write(ShellCommand::Toggle(Dialog::Rule));
    }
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
