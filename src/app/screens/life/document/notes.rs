//! The dialog for the pattern's name, author and comments.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{changes::Document, queue::DeferringReader};
use crate::{
    app::{
        Phase,
        ui::{Gui, UiLayer, dialog, widgets},
    },
    life::Pattern,
    wording::one_line,
};

pub fn plugin(app: &mut App) {
    app.add_message::<SetNotes>().add_systems(Update, set_notes.in_set(Phase::Apply));
    app.add_systems(EguiPrimaryContextPass, ask.in_set(UiLayer::Overlay));
}

/// Longer comments cannot be edited, since laying them out could take longer than a frame.
const MAX_COMMENTS_LENGTH: usize = 50_000;

#[derive(Message, Clone)]
struct SetNotes(Pattern);

#[derive(Component)]
pub(super) struct NotesDialog {
    name: String,
    author: String,
    /// `None` if the comments are too long to edit.
    comments: Option<String>,
    before: Pattern,
    is_new: bool,
}

impl NotesDialog {
    pub fn of(pattern: &Pattern) -> Self {
        Self {
            name: pattern.name.clone().unwrap_or_default(),
            author: pattern.author.clone().unwrap_or_default(),
            comments: Some(pattern.comments.join("\n")).filter(|text| text.len() <= MAX_COMMENTS_LENGTH),
            before: Pattern::default().with_notes_of(pattern),
            is_new: true,
        }
    }

    /// Returns an empty pattern that carries the edited notes, or `None` if nothing has changed.
    fn notes(&self) -> Option<Pattern> {
        let line = |text: &str| Some(one_line(text.trim())).filter(|line| !line.is_empty());
        let lines = |text: &String| {
            text.trim_end().lines().flat_map(|line| line.split('\r')).map(str::to_owned).collect()
        };
        let (name, author) = (line(&self.name), line(&self.author));
        let comments = self.comments.as_ref().map_or_else(|| self.before.comments.clone(), lines);
        ((&name, &author, &comments) != (&self.before.name, &self.before.author, &self.before.comments))
            .then(|| Pattern { name, author, comments, ..self.before.clone() })
    }
}

fn ask(gui: Res<Gui>, open: Single<&mut NotesDialog>, mut commands: Commands) {
    let open = open.into_inner().into_inner();
    let is_done = dialog::ask(&gui, &mut commands, "Name and comments", 560.0, |ui| {
        if !ui.is_sizing_pass() && std::mem::take(&mut open.is_new) {
            widgets::select_in_field(ui, "Name", open.name.chars().count());
        }
        let mut is_entered = false;
        for (name, text) in [("Name", &mut open.name), ("Author", &mut open.author)] {
            widgets::caption(ui, name);
            is_entered |= dialog::is_entered(&widgets::text_field(ui, name, text, ui.available_width()));
        }
        widgets::caption(ui, "Comments");
        match &mut open.comments {
            Some(text) => {
                egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
                    let field = egui::TextEdit::multiline(text)
                        .desired_rows(6)
                        .margin(10)
                        .char_limit(MAX_COMMENTS_LENGTH);
                    let field = ui.add(field.desired_width(f32::INFINITY));
                    field.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, "Comments")
                    });
                });
            }
            None => _ = ui.weak("They are too long to edit here, and are kept as they are."),
        }
        ui.add_space(6.0);
        (dialog::confirm(ui, "Keep") || is_entered).then_some(())
    });
    if let Some(notes) = is_done.and_then(|()| open.notes()) {
        commands.write_message(SetNotes(notes));
    }
}

fn set_notes(mut queue: DeferringReader<SetNotes>, mut document: Document) {
    while let Some(SetNotes(notes)) = queue.next(&mut document.editor) {
        document.set_notes(&notes);
    }
}
