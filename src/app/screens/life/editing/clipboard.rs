//! Cut, Copy and Paste.
//!
//! A copy takes three steps, since the first two can be slow or fail: a job writes the text, the system's
//! clipboard accepts it, and only then does a Cut delete the cells. Pasted text is read in `files::loading`.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    command::EditCommand,
    copy_as::{CopyFormat, from_the_origin},
    in_hand::InHand,
};
use crate::{
    app::{
        Screen,
        input::{clipboard::Clipboard, commands},
        runtime::{
            Notices,
            job::{Job, Jobs},
        },
        screens::life::document::{DeferringReader, Document},
        ui::{
            Gui, dialog,
            keys::{Binding, Chord, HasShortcuts},
            widgets::{self, Button},
        },
    },
    life::{Bounds, Pattern},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Copying>().add_message::<Copied>().add_message::<CopyPattern>();
    dialog::register::<FormatDialog, _>(app, ask_format);
    commands::register::<ClipboardCommand, _>(
        app,
        &[Screen::Life],
        (start_copying, copy_given_pattern, hand_to_clipboard, finish_copying, ask_to_paste).chain(),
    );
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ClipboardCommand {
    Cut,
    Copy(CopyFormat),
    AskFormat,
    Paste,
}

impl ClipboardCommand {
    pub const COPY: Self = Self::Copy(CopyFormat::Rle);
    pub const COPY_HTML: Self = Self::Copy(CopyFormat::Html);
}

impl HasShortcuts for ClipboardCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("cut", &[Chord::Ctrl(Key::X)], Self::Cut, "Cut"),
        Binding::new("copy-as-rle", &[Chord::Ctrl(Key::C)], Self::COPY, "Copy"),
        Binding::new("copy-as", &[Chord::Shift(Key::C)], Self::AskFormat, "Copy as…"),
        Binding::new("copy-as-plaintext", &[], Self::Copy(CopyFormat::Plaintext), "Copy as plaintext"),
        Binding::new("copy-as-an-apgcode", &[], Self::Copy(CopyFormat::Apgcode), "Copy as an apgcode"),
        Binding::new("copy-as-a-forum-post", &[], Self::Copy(CopyFormat::ForumPost), "Copy as a forum post"),
        Binding::new("copy-for-a-web-page", &[], Self::COPY_HTML, "Copy for a web page"),
        Binding::new("paste", &[Chord::Ctrl(Key::V)], Self::Paste, "Paste"),
    ];
}

/// Asks for a pattern that is not on the canvas to be copied, as RLE.
#[derive(Message)]
pub struct CopyPattern(pub Pattern);

#[derive(Resource, Default)]
struct Copying {
    /// Produces the text to copy and a confirmation for the player, or else the reason for failing.
    job: Option<Job<Result<(String, String), String>>>,
    /// For a Cut, the selection to delete once it is on the clipboard, provided that it is still selected.
    cut: Option<SelectionKey>,
    /// A paste waits for any copy in progress, so that it gets the new text.
    is_paste_requested: bool,
}

impl Copying {
    fn start(&mut self, pattern: Pattern, format: CopyFormat, cut: Option<SelectionKey>, jobs: &Jobs) {
        let job = jobs.start(async move |progress| format.write(pattern, progress));
        jobs.show_if_slow(&job, "Copying…");
        (self.job, self.cut) = (Some(job), cut);
    }
}

/// Identifies a selection, by the lineage of the live cells, their generation and the selected area.
type SelectionKey = (u64, u128, Option<Bounds>);

fn selected(in_hand: &InHand, document: &Document) -> SelectionKey {
    (document.live().lineage(), document.live().generation, in_hand.outline())
}

fn start_copying(
    mut queue: DeferringReader<ClipboardCommand>,
    mut copying: ResMut<Copying>,
    mut document: Document,
    mut notices: ResMut<Notices>,
    in_hand: Res<InHand>,
    jobs: Res<Jobs>,
    mut commands: Commands,
) {
    while let Some(command) = queue.next(&mut document.editor) {
        let is_cut = command == ClipboardCommand::Cut;
        match in_hand.selected(document.live()) {
            _ if command == ClipboardCommand::Paste => copying.is_paste_requested = true,
            _ if command == ClipboardCommand::AskFormat => dialog::open(&mut commands, FormatDialog),
            Err(error) => notices.report(&format!("Could not copy the selection: {error}.")),
            Ok(None) if is_cut => notices.report("Select something to cut."),
            Ok(selection) => {
                if is_cut {
                    document.clock.set_running(false);
                }
                let pattern = selection.map_or_else(|| document.pattern(), from_the_origin);
                let format =
                    if let ClipboardCommand::Copy(format) = command { format } else { CopyFormat::Rle };
                copying.start(pattern, format, is_cut.then(|| selected(&in_hand, &document)), &jobs);
            }
        }
    }
}

fn copy_given_pattern(mut asked: MessageReader<CopyPattern>, mut copying: ResMut<Copying>, jobs: Res<Jobs>) {
    if let Some(CopyPattern(pattern)) = asked.read().last() {
        copying.start(pattern.clone(), CopyFormat::Rle, None, &jobs);
    }
}

/// Sent when the system's clipboard has accepted the text.
#[derive(Message)]
struct Copied {
    sentence: String,
    cut: Option<SelectionKey>,
}

fn hand_to_clipboard(mut copying: ResMut<Copying>, clipboard: Clipboard, mut notices: ResMut<Notices>) {
    match Job::collect(&mut copying.job) {
        Some(Ok((text, sentence))) => {
            let copied = Copied { sentence, cut: copying.cut };
            clipboard.copy(&text, |world| _ = world.write_message(copied));
        }
        Some(Err(error)) => notices.report(&format!("Could not copy the pattern: {error}.")),
        None => {}
    }
}

fn finish_copying(
    mut copies: MessageReader<Copied>,
    mut notices: ResMut<Notices>,
    mut edits: MessageWriter<EditCommand>,
    document: Document,
    in_hand: Res<InHand>,
) {
    for Copied { sentence, cut } in copies.read() {
        let is_to_delete = cut.map(|cut| cut == selected(&in_hand, &document));
        notices.confirm(match is_to_delete {
            Some(false) => "Copied, but not deleted: the selection has changed.",
            _ => sentence,
        });
        let remove = if in_hand.is_floating() { EditCommand::LetGo } else { EditCommand::Delete };
        edits.write_batch((is_to_delete == Some(true)).then_some(remove));
    }
}

fn ask_to_paste(mut copying: ResMut<Copying>, clipboard: Clipboard) {
    if copying.job.is_none() && std::mem::take(&mut copying.is_paste_requested) {
        clipboard.ask_for_text();
    }
}

#[derive(Component)]
struct FormatDialog;

fn ask_format(gui: Res<Gui>, mut commands: Commands) {
    let chosen = dialog::ask(&gui, &mut commands, "Copy as", 380.0, |ui| {
        let clicked = CopyFormat::ALL.map(|(format, name, purpose)| {
            let button = Button::new("", name).width(ui.available_width()).show(ui);
            ui.label(widgets::detail(purpose).weak());
            button.clicked().then_some(format)
        });
        clicked.into_iter().flatten().next()
    });
    if let Some(format) = chosen {
        commands.write_message(ClipboardCommand::Copy(format));
    }
}
