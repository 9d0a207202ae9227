//! Cut, Copy and Paste, as RLE.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{command::EditCommand, in_hand::InHand};
use crate::{
    app::{
        Screen,
        clipboard::Clipboard,
        job::{Job, Jobs},
        life::document::{Document, Queue},
        ui::{
            Notices, commands,
            keys::{Binding, Bound, Chord},
        },
    },
    life::{Bounds, Format, Pattern, WriteError, format, limit::Memory},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Copying>();
    commands::register::<ClipboardCommand, _>(
        app,
        &[Screen::Life],
        (start_copying, finish_copying, ask_to_paste).chain(),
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
    job: Option<Job<Result<String, WriteError>>>,
    /// What to delete once it is safely on the clipboard, if it is still what is selected.
    cut: Option<Selected>,
    /// It waits for the copy.
    is_paste_asked: bool,
}

/// The lineage of the cells, their generation and the area.
type Selected = (u64, u128, Option<Bounds>);

fn selected(in_hand: &InHand, document: &Document) -> Selected {
    (document.live().lineage(), document.live().generation, in_hand.selected_area())
}

fn start_copying(
    mut queue: Queue<ClipboardCommand>,
    mut copying: ResMut<Copying>,
    mut document: Document,
    mut notices: ResMut<Notices>,
    in_hand: Res<InHand>,
    jobs: Res<Jobs>,
) {
    while let Some(command) = queue.next(&mut document.editor) {
        let is_cut = command == ClipboardCommand::Cut;
        match in_hand.selected(document.live()) {
            _ if command == ClipboardCommand::Paste => copying.is_paste_asked = true,
            Err(error) => notices.report(&format!("Could not copy the selection: {error}.")),
            Ok(None) if is_cut => notices.report("Select something to cut."),
            Ok(selection) => {
                if is_cut {
                    document.clock.set_running(false);
                }
                let pattern = selection.map_or_else(|| document.pattern(), from_the_origin);
                let job = jobs.start(async move |progress| {
                    let mut text = Vec::new();
                    format::write(&pattern, &mut text, Format::Rle, MOST_BYTES, Memory::default(), progress)?;
                    Ok(String::from_utf8_lossy(&text).into_owned())
                });
                jobs.show_if_slow(&job, "Copying…");
                (copying.job, copying.cut) = (Some(job), is_cut.then(|| selected(&in_hand, &document)));
            }
        }
    }
}

/// A selection's place and time mean nothing where it is pasted, but for which way a background flashes.
fn from_the_origin(mut pattern: Pattern) -> Pattern {
    // On a grid, it would be pushed over the edge.
    if let (None, Ok(Some(bounds))) = (pattern.rule.grid, pattern.cells.bounds()) {
        pattern.move_to_origin(bounds.top_left());
    }
    Pattern { generation: if pattern.rule.table().has_b0() { pattern.generation % 2 } else { 0 }, ..pattern }
}

fn finish_copying(
    mut copying: ResMut<Copying>,
    mut clipboard: Clipboard,
    mut notices: ResMut<Notices>,
    mut edits: MessageWriter<EditCommand>,
    document: Document,
    in_hand: Res<InHand>,
) {
    let text = match Job::collect(&mut copying.job) {
        Some(Ok(text)) => text,
        Some(Err(error)) => return notices.report(&format!("Could not copy the pattern: {error}.")),
        None => return,
    };
    clipboard.copy(&text);
    let is_to_delete = copying.cut.map(|cut| cut == selected(&in_hand, &document));
    notices.confirm(match is_to_delete {
        Some(false) => "Copied as RLE, but not deleted: the selection has changed.",
        _ => "Copied as RLE.",
    });
    edits.write_batch((is_to_delete == Some(true)).then_some(EditCommand::Delete));
}

fn ask_to_paste(mut copying: ResMut<Copying>, clipboard: Clipboard) {
    if copying.job.is_none() && std::mem::take(&mut copying.is_paste_asked) {
        clipboard.ask_for_text();
    }
}
