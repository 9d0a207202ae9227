//! The program's own file dialog. A web browser uses it to name a download, and a desktop uses it if the
//! system has no dialog.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::{
    collection::has_extension,
    purpose::{Picked, Purpose},
};
use crate::{
    app::ui::{
        Gui, Palette, UiLayer, dialog,
        widgets::{self, Button, icon},
    },
    platform::{FileDialogOptions, HAS_FILE_SYSTEM, files},
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_browser.in_set(UiLayer::Overlay));
}

/// The most entries to list. The name of any other file can still be typed.
const MAX_LISTED: usize = 300;

#[derive(Component)]
pub struct FileBrowserDialog {
    title: String,
    is_for_folder: bool,
    purpose: Purpose,
    folder: PathBuf,
    /// The extensions of the files to list.
    extensions: &'static [&'static str],
    /// The folder's entries, each with whether it is a folder itself.
    entries: Vec<(PathBuf, bool)>,
    typed: String,
    /// An existing file that the player has been warned about. Choosing it again replaces it.
    to_confirm: Option<PathBuf>,
    is_new: bool,
}

impl FileBrowserDialog {
    pub fn new(
        purpose: Purpose,
        FileDialogOptions { title, folder, name, extensions, is_for_folder }: FileDialogOptions,
    ) -> Self {
        let (entries, typed) = (entries_of(&folder, extensions), name.unwrap_or_default());
        Self {
            title,
            is_for_folder,
            purpose,
            folder,
            extensions,
            entries,
            typed,
            to_confirm: None,
            is_new: true,
        }
    }

    /// Returns the chosen file. Returns `None` after entering a folder, or if overwriting must be confirmed
    /// first.
    fn choose(&mut self, path: PathBuf) -> Option<PathBuf> {
        if path.is_dir() {
            self.folder = path.canonicalize().unwrap_or(path);
            self.entries = entries_of(&self.folder, self.extensions);
            if Path::new(&self.typed).extension().is_none() {
                self.typed.clear();
            }
            return None;
        }
        let path = self.purpose.completed(&path);
        let overwrites = self.purpose.is_for_writing() && files::find(&path).is_ok();
        (!overwrites || self.is_confirmed(&path)).then_some(path)
    }

    fn is_confirmed(&mut self, path: &Path) -> bool {
        self.to_confirm.replace(path.to_owned()).as_deref() == Some(path)
    }

    fn field(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let typed = &mut self.typed;
        let path_of = |typed: &str| Some(self.folder.join(typed.trim())).filter(|_| !typed.trim().is_empty());
        self.to_confirm
            .take_if(|asked| path_of(typed).is_none_or(|path| self.purpose.completed(&path) != *asked));
        let action = match (&self.purpose, &self.to_confirm) {
            (purpose, _) if !purpose.is_for_writing() => "Open",
            (_, Some(_)) => "Replace",
            _ if !HAS_FILE_SYSTEM => "Download",
            _ => "Save",
        };
        widgets::caption(ui, "File name");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            let stem = typed.trim_end_matches(".gz").rsplit_once('.').map_or("", |(stem, _)| stem);
            widgets::select_in_field(ui, "File name", stem.chars().count());
        }
        let entered = dialog::entry(ui, "File name", action, typed, path_of);
        if let Some(path) = &self.to_confirm {
            ui.colored_label(Palette::of(ui).error, format!("{} exists.", name_of(path)));
        } else if matches!(self.purpose, Purpose::Save(..)) {
            ui.weak("End it in .rle, .mc, .cells or .lif to choose the format.");
        }
        if let Some(parent) = self.folder.parent() {
            ui.add(egui::Label::new(wording::one_line(&self.folder.display().to_string())).truncate());
            let goes_up = widgets::list_row(ui, icon::ARROW_UP, "Up one folder", false).clicked();
            return entered.or(goes_up.then(|| parent.to_owned()));
        }
        entered
    }

    fn list(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 2.0;
        for (path, is_folder) in &self.entries {
            let symbol = if *is_folder { icon::FOLDER } else { icon::FILE };
            if widgets::list_row(ui, symbol, &name_of(path), false).clicked() {
                clicked = Some((path.clone(), *is_folder));
            }
        }
        let (path, is_folder) = clicked?;
        if !is_folder && self.purpose.is_for_writing() {
            self.typed = wording::file_name(&path);
            return None;
        }
        Some(path)
    }
}

/// Lists the sub-folders, and then the files with one of `extensions`, leaving out hidden ones.
fn entries_of(folder: &Path, extensions: &[&str]) -> Vec<(PathBuf, bool)> {
    let is_wanted = |path: &Path| extensions.is_empty() || has_extension(&name_of(path), extensions);
    let mut entries: Vec<_> = (files::list(folder).into_iter())
        .map(|path| (path.clone(), path.is_dir()))
        .filter(|(path, is_folder)| (*is_folder || is_wanted(path)) && !name_of(path).starts_with('.'))
        .collect();
    entries.sort_by_cached_key(|(path, is_folder)| (!is_folder, name_of(path).to_lowercase()));
    entries.truncate(MAX_LISTED);
    entries
}

fn name_of(path: &Path) -> String {
    wording::one_line(&wording::file_name(path))
}

fn show_browser(gui: Res<Gui>, mut browser: Single<&mut FileBrowserDialog>, mut commands: Commands) {
    let picked = dialog::ask(&gui, &mut commands, &browser.title.clone(), 520.0, |ui| {
        let entered = browser.field(ui);
        if browser.is_for_folder
            && Button::new(icon::CHECK, "Use this folder").width(ui.available_width()).show(ui).clicked()
        {
            return Some(browser.folder.clone());
        }
        let path = entered.or(browser.list(ui))?;
        browser.choose(path)
    });
    if let Some(path) = picked {
        commands.write_message(Picked { purpose: browser.purpose.clone(), path });
    }
}
