//! The dialog that lists unsaved work, with a picture and a date for each draft.

use std::{collections::BTreeSet, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use chrono::Local as LocalTime;

use super::pattern_row::{Clicked, PatternRow};
use crate::{
    app::{
        screens::life::files::{DraftFile, ListedDraft, PatternSource, UnsavedList},
        ui::{
            Gui, UiLayer, dialog,
            widgets::{self, Button, icon},
        },
    },
    life::Pattern,
    wording::counted,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiLayer::Overlay));
}

/// Older drawings are shown only on request, since years of them would make each frame slow.
const DRAWINGS_PER_PAGE: usize = 50;
/// A drawing with more drafts shows only its first and its last until it is unfolded.
const MAX_UNFOLDED: usize = 3;

/// What the player has done in the dialog since it opened.
#[derive(Default)]
struct DialogState {
    extra_pages: usize,
    /// The drawings that show all their drafts, each identified by the path of its first draft.
    unfolded: BTreeSet<PathBuf>,
    to_confirm: Option<Deletion>,
}

#[derive(PartialEq)]
enum Deletion {
    One(DraftFile),
    All,
}

fn show(
    gui: Res<Gui>,
    mut list: Single<&mut UnsavedList>,
    mut state: Local<DialogState>,
    mut commands: Commands,
) {
    let drawings = list.drawings.take();
    if drawings.is_none() {
        *state = DialogState::default();
    }
    let chosen = dialog::ask(&gui, &mut commands, "Unsaved work", 520.0, |ui| {
        ui.label(widgets::detail("What you draw or paste stays here until you save it or delete it.").weak());
        let drawings = drawings.as_deref()?;
        if drawings.is_empty() {
            ui.label("There is none.");
            return None;
        }
        let (shown, mut chosen) = (DRAWINGS_PER_PAGE * (state.extra_pages + 1), None);
        ui.spacing_mut().item_spacing.y = 2.0;
        for drafts in drawings.iter().take(shown) {
            chosen = state.show_drawing(ui, drafts, &mut list).or(chosen);
            ui.separator();
        }
        ui.spacing_mut().item_spacing.y = 6.0;
        if drawings.len() > shown && wide_button(ui, icon::CARET_DOWN, "Show older ones") {
            state.extra_pages += 1;
        }
        if wide_button(ui, icon::TRASH, "Delete all…") {
            state.to_confirm = Some(Deletion::All);
        }
        if state.to_confirm == Some(Deletion::All) && state.confirm(ui, "Delete all for good") {
            list.to_delete = drawings.iter().flatten().map(|draft| draft.file.clone()).collect();
        }
        chosen
    });
    list.drawings = drawings;
    if let Some(file) = chosen {
        commands.write_message(PatternSource::Draft(file));
    }
}

fn wide_button(ui: &mut Ui, symbol: &str, name: &str) -> bool {
    Button::new(symbol, name).width(ui.available_width()).show(ui).clicked()
}

impl DialogState {
    /// Shows one drawing's drafts, and returns any that was clicked to be opened.
    fn show_drawing(
        &mut self,
        ui: &mut Ui,
        drafts: &[ListedDraft],
        list: &mut UnsavedList,
    ) -> Option<DraftFile> {
        match drafts {
            [last, between @ .., first]
                if drafts.len() > MAX_UNFOLDED && !self.unfolded.contains(&first.file.path) =>
            {
                let chosen = self.show_draft(ui, last, list);
                let name = format!("{} in between", counted(between.len() as u64, "version"));
                if widgets::list_row(ui, icon::CARET_DOWN, &name, false).clicked() {
                    self.unfolded.insert(first.file.path.clone());
                }
                self.show_draft(ui, first, list).or(chosen)
            }
            _ => drafts.iter().fold(None, |chosen, draft| self.show_draft(ui, draft, list).or(chosen)),
        }
    }

    fn show_draft(&mut self, ui: &mut Ui, draft: &ListedDraft, list: &mut UnsavedList) -> Option<DraftFile> {
        let ListedDraft { file, made } = draft;
        let thumbnail = list.thumbnails.get(&file.path);
        let date = made.map(|made| made.with_timezone(&LocalTime).format("%-d %b %Y, %H:%M").to_string());
        let details: Vec<&str> =
            date.as_deref().into_iter().chain(thumbnail.map(|it| &*it.summary)).collect();
        let (blank, summary) = (Pattern::default(), details.join(" · "));
        let row = PatternRow {
            picture: thumbnail.map_or(&blank, |thumbnail| &thumbnail.picture),
            name: &file.title,
            summary: &summary,
            button: (icon::TRASH, &format!("Delete {}", file.title)),
            is_current: false,
        };
        let is_in_view = ui.is_rect_visible(ui.cursor().with_max_y(ui.cursor().top() + PatternRow::HEIGHT));
        let clicked = row.show(ui, &file.path.to_string_lossy(), |ui| _ = ui.label(&summary));
        if is_in_view && thumbnail.is_none() {
            list.wanted.get_or_insert_with(|| file.path.clone());
        }
        if clicked == Some(Clicked::Button) {
            self.to_confirm = Some(Deletion::One(file.clone()));
        }
        if matches!(&self.to_confirm, Some(Deletion::One(asked)) if asked == file)
            && self.confirm(ui, "Delete for good")
        {
            list.to_delete.push(file.clone());
        }
        (clicked == Some(Clicked::Row)).then(|| file.clone())
    }

    /// Asks for confirmation, and returns whether to delete. The question appears below the button that was
    /// pressed, so that a double tap cannot answer it by accident.
    fn confirm(&mut self, ui: &mut Ui, action: &str) -> bool {
        let confirm = Button::new(icon::WARNING, action).width(ui.available_width()).show(ui);
        let keep = Button::new("", "Keep").width(ui.available_width()).show(ui);
        if ui.input(|input| input.pointer.any_click()) {
            keep.scroll_to_me(None);
        }
        self.to_confirm.take_if(|_| confirm.clicked() || keep.clicked());
        confirm.clicked()
    }
}
