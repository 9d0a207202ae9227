//! Cut, Copy and Paste, as RLE.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    LifeCommand, Source,
    bench::{Bench, Edit},
    document::{Document, Edition},
};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        ui::{
            Notices,
            keys::{self, Binding, Bound, Chord},
        },
        workarounds::Clipboard,
    },
    life::{Bounds, Format, Pattern, WriteError, format, limit::Memory},
};

pub fn plugin(app: &mut App) {
    app.add_message::<ClipboardCommand>().init_resource::<Copying>();
    app.add_systems(
        Update,
        (
            (keys::translate_on::<ClipboardCommand>(Screen::Life), finish_copying).in_set(Phase::Input),
            apply_commands.in_set(Phase::Apply),
        ),
    );
}

/// X11 hands over less than 16 MiB at once, and other programs choke on more.
const MOST_BYTES: u64 = 15 << 20;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ClipboardCommand {
    Cut,
    Copy,
    Paste,
}

impl Bound for ClipboardCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Ctrl(Key::X)], Self::Cut, "Cut"),
        Binding::new(&[Chord::Ctrl(Key::C)], Self::Copy, "Copy as RLE"),
        Binding::new(&[Chord::Ctrl(Key::V)], Self::Paste, "Paste"),
    ];
}

#[derive(Resource, Default)]
struct Copying {
    job: Option<Job<Result<Vec<u8>, WriteError>>>,
    /// What to delete once it is safely on the clipboard, if it is still what is selected.
    cut: Option<Selected>,
}

/// The pattern, its generation and the area.
type Selected = (Edition, u128, Option<Bounds>);

fn selected(bench: &Bench, document: &Document) -> Selected {
    (document.editor.edition(), document.cells.generation(), bench.area_in(document))
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut commands: MessageReader<ClipboardCommand>,
    mut copying: ResMut<Copying>,
    mut document: Document,
    mut bench: ResMut<Bench>,
    mut clipboard: Clipboard,
    mut notices: ResMut<Notices>,
    mut sources: MessageWriter<Source>,
    jobs: Jobs,
) {
    for &command in commands.read() {
        bench.finish_drag(&mut document);
        if command == ClipboardCommand::Paste {
            match clipboard.text().filter(|text| !text.trim().is_empty()) {
                Some(text) => _ = sources.write(Source::Pasted(text)),
                None => notices.report("There is no text on the clipboard to paste."),
            }
            continue;
        }
        let is_cut = command == ClipboardCommand::Cut;
        match document.catch_up().and_then(|()| bench.selected(&document)) {
            Err(error) => notices.report(&format!("Could not copy the selection: {error}.")),
            Ok(None) if is_cut => notices.report("Select something to cut."),
            Ok(selection) => {
                if is_cut {
                    document.clock.set_running(false);
                }
                let pattern = selection.map_or_else(|| document.pattern(), from_the_origin);
                let job = jobs.start(move || {
                    let mut text = Vec::new();
                    format::write(&pattern, &mut text, Format::Rle, MOST_BYTES, Memory::default())
                        .map(|()| text)
                });
                *copying = Copying { job: Some(job), cut: is_cut.then(|| selected(&bench, &document)) };
            }
        }
    }
}

/// A selection's place and time mean nothing where it is pasted, but for which way a background flashes.
fn from_the_origin(pattern: Pattern) -> Pattern {
    let corner = pattern.cells.bounds().ok().flatten().map(Bounds::top_left).unwrap_or_default();
    let generation = if pattern.rule.table.has_b0() { pattern.generation % 2 } else { 0 };
    Pattern { cells: pattern.cells.moved((-corner.x).into(), (-corner.y).into()), generation, ..pattern }
}

fn finish_copying(
    mut copying: ResMut<Copying>,
    document: Document,
    bench: Res<Bench>,
    mut clipboard: Clipboard,
    mut notices: ResMut<Notices>,
    mut life: MessageWriter<LifeCommand>,
) {
    let Some(result) = copying.job.as_ref().and_then(Job::take) else { return };
    let is_to_delete = std::mem::take(&mut *copying).cut.map(|cut| cut == selected(&bench, &document));
    match result {
        Ok(text) => {
            clipboard.set_text(&String::from_utf8_lossy(&text));
            notices.confirm(match is_to_delete {
                Some(false) => "Copied as RLE, but not deleted: the selection has changed.",
                _ => "Copied as RLE.",
            });
            life.write_batch((is_to_delete == Some(true)).then_some(LifeCommand::Edit(Edit::Delete)));
        }
        Err(error) => notices.report(&format!("Could not copy the pattern: {error}.")),
    }
}
