//! Asking for a file to open, or a name to write under.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::recent::RecentFiles;
use crate::{
    app::{
        Phase,
        life::document::{Edition, Editor},
        pace::Pace,
        ui::{
            Gui, Layer, Notices,
            dialog::{self, TakesAllKeys},
            workarounds,
        },
    },
    life::{Format, Pattern, picture::Picture},
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Purpose>().add_message::<Picked>();
    app.add_systems(Update, open_browser.in_set(Phase::Present));
    app.add_systems(EguiPrimaryContextPass, show_browser.in_set(Layer::Overlay));
}

/// As a message, it opens the browser. It holds what is to be written, since Life runs on meanwhile.
#[derive(Message, Clone)]
pub enum Purpose {
    /// In this folder, or else that of the last file.
    Open(Option<PathBuf>),
    Save(Pattern, Edition),
    Export(Pattern, Picture),
}

impl Purpose {
    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open(_) => None,
            Self::Save(..) => Some("rle"),
            Self::Export(_, picture) => Some(picture.medium().extension()),
        }
    }
}

#[derive(Message, Clone)]
pub struct Picked {
    pub purpose: Purpose,
    pub path: PathBuf,
}

#[derive(Component)]
pub struct BrowserDialog {
    files: FileDialog,
    purpose: Purpose,
}

fn open_browser(
    mut purposes: MessageReader<Purpose>,
    mut commands: Commands,
    editor: Res<Editor>,
    recent: Res<RecentFiles>,
) {
    let Some(purpose) = purposes.read().last().cloned() else { return };
    let name = match (&purpose, editor.file_saved_to()) {
        (Purpose::Save(..), Some(path)) => wording::file_name(path),
        _ => format!("{}.{}", wording::file_stem_for(editor.name()), purpose.extension().unwrap_or_default()),
    };
    let title = match purpose {
        Purpose::Open(_) => "Open a pattern",
        Purpose::Save(..) => "Save as .rle, .mc, .cells or .lif",
        Purpose::Export(..) => "Export a picture",
    };
    // The browser's own list of types would add its extension to one that was typed.
    let mut files = FileDialog::new()
        .title(title)
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([720.0, 440.0])
        .show_devices(false)
        .default_file_name(&name);
    let asked = if let Purpose::Open(folder) = &purpose { folder.as_deref() } else { None };
    if let Some(folder) = asked.or_else(|| recent.files.first()?.parent()) {
        files = files.initial_directory(folder.to_owned());
    }
    if purpose.extension().is_some() {
        files.save_file();
    } else {
        let is_pattern = Filter::new(|path: &Path| Format::could_hold_pattern(path));
        files = files.add_file_filter("Patterns", is_pattern).default_file_filter("Patterns");
        files.pick_file();
    }
    // It needs the keys to search by, and to back out of its own questions.
    dialog::open(&mut commands, (BrowserDialog { files, purpose }, TakesAllKeys));
}

fn show_browser(
    gui: Res<Gui>,
    mut browser: Single<&mut BrowserDialog>,
    mut commands: Commands,
    mut pace: ResMut<Pace>,
    mut notices: ResMut<Notices>,
) {
    // The browser reads folders on a thread of its own, which cannot wake the window.
    pace.request_slow_frames();
    browser.files.config_mut().max_size =
        Some((gui.content_rect().size() - egui::vec2(40.0, 80.0)).max(egui::Vec2::ONE));
    workarounds::show_file_browser(&gui, &mut browser.files);
    if *browser.files.state() == DialogState::Open {
        return;
    }
    if let Some(mut path) = browser.files.take_picked() {
        let purpose = browser.purpose.clone();
        // The browser has asked about overwriting only the name that was typed.
        let added = purpose.extension().filter(|_| path.extension().is_none());
        if let Some(extension) = added {
            path.set_extension(extension);
        }
        if added.is_some() && path.exists() {
            let name = wording::file_name(&path);
            notices
                .report(&format!("Nothing was written: {name} exists. Type its whole name to replace it."));
        } else {
            commands.write_message(Picked { purpose, path });
        }
    }
    dialog::close(&mut commands);
}
