//! The dialog that adds, changes or removes a label.

use bevy::prelude::*;

use super::{changes::Document, queue::DeferringReader, viewer_script::OpenScript};
use crate::{
    app::{
        Phase,
        ui::{
            Gui, dialog,
            widgets::{self, Button, icon},
        },
    },
    life::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_message::<AskLabel>().add_message::<LabelDialog>();
    app.add_systems(Update, (open_dialog, set_label).after(Phase::Apply).before(Phase::Present));
    dialog::register::<LabelDialog, _>(app, ask);
}

/// A click within this many pixels of the middle of a label changes that label.
const REACH: f32 = 32.0;

/// Asks for the text of a label on this cell.
#[derive(Message)]
pub struct AskLabel(pub Cell);

/// The open dialog. As a message, it sets the label, or removes it if the text is empty.
#[derive(Component, Message, Clone)]
struct LabelDialog {
    cell: Cell,
    zoom: f64,
    text: String,
    /// The index of the label that is being changed.
    replaces: Option<usize>,
}

fn open_dialog(
    mut asked: MessageReader<AskLabel>,
    script: Res<OpenScript>,
    document: Document,
    mut commands: Commands,
) {
    let Some(&AskLabel(cell)) = asked.read().last() else { return };
    let (view, time) =
        (document.viewpoint.view, document.live.generation.saturating_sub(script.first_generation));
    let distances = script.labels.iter().enumerate().filter_map(|(index, label)| {
        Some((view.offset_of_label(label, time)?.distance(view.centre_of(cell)), index))
    });
    let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(distance, _)| distance <= REACH);
    let contents = match nearest.map(|(_, index)| (index, &script.labels[index])) {
        Some((index, label)) => LabelDialog {
            cell: label.cell,
            zoom: label.zoom,
            text: label.text.replace('\n', "\\n"),
            replaces: Some(index),
        },
        None => LabelDialog { cell, zoom: view.scale(), text: String::new(), replaces: None },
    };
    dialog::open(&mut commands, contents);
}

fn ask(gui: Res<Gui>, mut open: Single<&mut LabelDialog>, mut commands: Commands) {
    let text = dialog::ask(&gui, &mut commands, "Label", 420.0, |ui| {
        let entered = dialog::entry(ui, "Label text", "Keep", &mut open.text, |text| Some(text.to_owned()));
        ui.label(widgets::detail("It is saved with the pattern. Type \\n to start a new line.").weak());
        let remove = Button::new(icon::TRASH, "Remove the label").width(ui.available_width());
        entered.or((open.replaces.is_some() && remove.show(ui).clicked()).then(String::new))
    });
    if let Some(text) = text {
        commands.write_message(LabelDialog { text, ..open.clone() });
    }
}

fn set_label(mut queue: DeferringReader<LabelDialog>, mut document: Document) {
    while let Some(LabelDialog { cell, zoom, text, replaces }) = queue.next(&mut document.editor) {
        let mut notes = document.editor.start.clone();
        if let Some(index) = replaces {
            notes = notes.without_label(index);
        }
        if !text.trim().is_empty() {
            notes = notes.with_label(cell, zoom, &text);
        }
        if notes.comments != document.editor.start.comments {
            document.set_notes(&notes);
        }
    }
}
