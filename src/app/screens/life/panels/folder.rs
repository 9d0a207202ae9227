//! The library's My folder section, which browses the user's own patterns. Only the rows in view are laid
//! out.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, RichText, Ui};

use super::pattern_row::{Clicked, PatternRow};
use crate::{
    app::{
        screens::life::files::{FileCommand, PatternSource, RequestThumbnails, ShowFolder, UserFolder},
        ui::{
            Palette,
            widgets::{self, Button, icon},
        },
    },
    life::Pattern,
    wording::{self, grouped},
};

enum Row {
    /// A sub-folder's name, and the number of patterns in it.
    Folder(String, usize),
    /// A pattern's index in the listing.
    Pattern(usize),
}

#[derive(Default)]
pub struct FolderBrowser {
    /// The sub-folder that is open, with `/` after each part.
    within: String,
    rows: Vec<Row>,
    /// The cache key of `rows`: the listing's revision, the sub-folder and the search text.
    rows_for: (u64, String, String),
}

impl FolderBrowser {
    pub fn show(&mut self, ui: &mut Ui, folder: &UserFolder, search: &str, commands: &mut Commands) {
        let Some(root) = &folder.root else {
            ui.label(widgets::detail("Show a folder of your own patterns here. You can also drop a folder or a zip archive on the window."));
            let choose_folder =
                Button::new(icon::FOLDER_OPEN, "Choose a folder…").width(ui.available_width());
            choose_folder.show_and_send(ui, commands, FileCommand::ChooseFolder);
            return;
        };
        self.heading(ui, &wording::one_line(&wording::file_name(root)), commands);
        self.find_rows(folder, search);
        if let Some(problem) = &folder.listing.problem {
            ui.label(RichText::new(problem).small().color(Palette::of(ui).error));
        }
        if self.rows.is_empty() {
            ui.weak(if folder.is_listing() { "Looking through it…" } else { "No pattern file is found." });
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut entered = None;
        let list = egui::ScrollArea::vertical().id_salt((&self.within, search)).auto_shrink(false);
        list.show_rows(ui, PatternRow::HEIGHT, self.rows.len(), |ui, range| {
            ui.spacing_mut().interact_size.y = PatternRow::HEIGHT;
            let mut without_thumbnail = Vec::new();
            for row in &self.rows[range] {
                match *row {
                    Row::Folder(ref name, count) => {
                        let label = format!("{name}  ({})", grouped(count));
                        let is_clicked = widgets::list_row(ui, icon::FOLDER, &label, false).clicked();
                        entered = entered.take().or(is_clicked.then(|| format!("{name}/")));
                    }
                    Row::Pattern(index) => {
                        without_thumbnail.extend((!folder.thumbnails.contains_key(&index)).then_some(index));
                        pattern(ui, folder, index, commands);
                    }
                }
            }
            if !without_thumbnail.is_empty() {
                commands.write_message(RequestThumbnails(without_thumbnail));
            }
        });
        self.within.extend(entered);
    }

    fn heading(&mut self, ui: &mut Ui, root: &str, commands: &mut Commands) {
        let within = self.within.trim_end_matches('/');
        let (above, name) = within.rsplit_once('/').unwrap_or(("", within));
        let is_clicked =
            |ui: &mut Ui, icon, name| Button::icon_only(icon, name).show(ui).on_hover_text(name).clicked();
        let sides =
            egui::Sides::new().height(widgets::control_height(ui)).spacing(0.0).shrink_left().truncate();
        let (goes_up, ()) = sides.show(
            ui,
            |ui| {
                let goes_up = !name.is_empty() && is_clicked(ui, icon::ARROW_UP, "Up one folder");
                ui.label(RichText::new(if name.is_empty() { root } else { name }).font(widgets::bold(14.5)));
                goes_up
            },
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let choose_folder = Button::icon_only(icon::FOLDER_OPEN, "Choose a folder");
                choose_folder.show_and_send(ui, commands, FileCommand::ChooseFolder);
                if is_clicked(ui, icon::ARROWS_CLOCKWISE, "Look again") {
                    commands.write_message(ShowFolder(None));
                }
            },
        );
        if goes_up {
            self.within = if above.is_empty() { String::new() } else { format!("{above}/") };
        }
    }

    /// Rebuilds the rows if they are out of date. A search covers every sub-folder, and not just the open
    /// one.
    fn find_rows(&mut self, folder: &UserFolder, search: &str) {
        let search = search.trim().to_lowercase();
        let key = (folder.revision, self.within.clone(), search.clone());
        if key == self.rows_for {
            return;
        }
        let (items, mut folders, mut patterns) = (&folder.listing.items, Vec::new(), Vec::new());
        if !items.iter().any(|item| item.label.starts_with(&self.within)) {
            self.within.clear();
        }
        for (index, item) in items.iter().enumerate() {
            if !search.is_empty() {
                let label = item.label.to_lowercase();
                if search.split_whitespace().all(|word| label.contains(word)) {
                    patterns.push(Row::Pattern(index));
                }
            } else if let Some(rest) = item.label.strip_prefix(&self.within) {
                match (rest.split_once('/'), folders.last_mut()) {
                    (None, _) => patterns.push(Row::Pattern(index)),
                    (Some((name, _)), Some(Row::Folder(last, count))) if last == name => *count += 1,
                    (Some((name, _)), _) => folders.push(Row::Folder(name.to_owned(), 1)),
                }
            }
        }
        folders.append(&mut patterns);
        (self.rows, self.rows_for) = (folders, key);
    }
}

fn pattern(ui: &mut Ui, folder: &UserFolder, index: usize, commands: &mut Commands) {
    let (item, thumbnail, blank) =
        (&folder.listing.items[index], folder.thumbnails.get(&index), Pattern::default());
    let (picture, summary) =
        thumbnail.map_or((&blank, ""), |thumbnail| (&thumbnail.picture, &thumbnail.summary));
    let stamp = format!("Stamp {} into the pattern", item.name());
    let row =
        PatternRow { picture, name: item.name(), summary, button: (icon::STAMP, &stamp), is_current: false };
    let about = |ui: &mut Ui| {
        ui.label(RichText::new(&item.label).font(widgets::bold(14.5)));
        ui.label(widgets::detail(summary));
    };
    if let Some(chosen) = row.show(ui, &item.label, about) {
        commands
            .write_message(PatternSource::Listed { item: item.clone(), is_stamp: chosen == Clicked::Button });
    }
}
