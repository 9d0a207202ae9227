//! The library, on the left. Its sections are the classic patterns, the user's folder and the hunt.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, FontId, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::{
    folder,
    gallery::{Finds, Gallery},
    pattern_row::{Clicked, PatternRow},
    side_panels::{PanelCommand, Section, SidePanels},
};
use crate::{
    app::{
        screens::life::{
            document::{DocumentCommand, Editor},
            editing::EditCommand,
            files::{ShowFolder, UserFolder},
        },
        ui::{
            Device, Palette, Settings,
            widgets::{self, Button, bold, icon},
        },
    },
    life::library::{self, Entry, Shelf},
    platform::HAS_FILE_SYSTEM,
    wording::counted,
};

/// A closed shelf shows only a few patterns, so that every kind can be seen at a glance.
const ENTRIES_PER_CLOSED_SHELF: usize = 2;

#[derive(Default)]
pub struct LibraryState {
    search: String,
    open_shelf: Option<&'static str>,
    folder: folder::FolderBrowser,
    gallery: Gallery,
}

#[derive(SystemParam)]
pub struct Library<'w, 's> {
    editor: Res<'w, Editor>,
    folder: Res<'w, UserFolder>,
    finds: Finds<'w>,
    state: Local<'s, LibraryState>,
}

pub fn show(
    ui: &mut Ui,
    library: &mut Library,
    panels: &mut SidePanels,
    settings: &Settings,
    commands: &mut Commands,
) {
    let Library { editor, folder, finds, state } = library;
    let state = &mut **state;
    let (before, device, height) = (panels.section, Device::of(ui), widgets::control_height(ui));
    if device.is_small() {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    }
    ui.horizontal_top(|ui| {
        // Where the library fills the window, the toolbar's button for it is hidden.
        let room = ui.available_width() - if device.is_small() { height + 4.0 } else { 0.0 };
        // On a phone in landscape, the search field joins this row, to leave more height for the patterns.
        let has_search = device.is_short() && before != Section::Hunt;
        let width = if has_search { (0.55 * room).floor() } else { room }.max(1.0);
        ui.allocate_ui(vec2(width, height), |ui| sections(ui, &mut panels.section));
        if has_search {
            search(ui, &mut state.search, panels, folder, room - width - 4.0);
        }
        if device.is_small() {
            let close = Button::icon_only(icon::X, "Close the library");
            close.show_and_send(ui, commands, PanelCommand::ToggleLibrary);
        }
    });
    match panels.section {
        Section::Hunt => {
            return state.gallery.show(ui, finds, !settings.reduced_motion, commands);
        }
        Section::Folder if before != Section::Folder => _ = commands.write_message(ShowFolder(None)),
        Section::Folder | Section::Classics => {}
    }
    if !device.is_short() {
        search(ui, &mut state.search, panels, folder, f32::INFINITY);
    }
    if panels.section == Section::Folder && HAS_FILE_SYSTEM {
        state.folder.show(ui, folder, &state.search, commands);
    } else {
        classics(ui, state, editor.name(), commands);
    }
}

fn sections(ui: &mut Ui, current: &mut Section) {
    let mut sections =
        vec![(Section::Classics, "Classics"), (Section::Folder, "My folder"), (Section::Hunt, "Hunt")];
    sections.retain(|&(section, _)| HAS_FILE_SYSTEM || section != Section::Folder);
    widgets::choice(ui, current, &sections);
}

fn search(ui: &mut Ui, text: &mut String, panels: &mut SidePanels, folder: &UserFolder, width: f32) {
    let count = if panels.section == Section::Folder {
        folder.listing.items.len()
    } else {
        library::entries().count()
    };
    let field = widgets::search_field(
        ui,
        "Search",
        &format!("Search {}", counted(count as u64, "pattern")),
        text,
        width,
    );
    if std::mem::take(&mut panels.starts_search) {
        text.clear();
        field.request_focus();
    }
}

fn classics(ui: &mut Ui, state: &mut LibraryState, current: &str, commands: &mut Commands) {
    let (search, mut count) = (state.search.to_lowercase(), 0);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        // Put an exact match first, or "Glider" would be far down the results for "glider".
        let is_sought = |entry: &Entry| entry.name().eq_ignore_ascii_case(search.trim());
        let mut shelves: Vec<_> = library::SHELVES.iter().collect();
        shelves.sort_by_key(|shelf| !shelf.entries.iter().any(is_sought));
        for shelf in shelves {
            let is_open = state.open_shelf == Some(shelf.title);
            let limit =
                if is_open || !search.trim().is_empty() { usize::MAX } else { ENTRIES_PER_CLOSED_SHELF };
            let mut entries: Vec<_> =
                shelf.entries.iter().filter(|entry| entry.matches(shelf, &search)).take(limit).collect();
            entries.sort_by_key(|entry| !is_sought(entry));
            if !entries.is_empty() && heading(ui, shelf, is_open, search.trim().is_empty()) {
                state.open_shelf = (!is_open).then_some(shelf.title);
            }
            if !entries.is_empty() && (is_open || !search.trim().is_empty()) {
                let margin = egui::Margin { left: 6, right: 6, top: 0, bottom: 4 };
                egui::Frame::new()
                    .inner_margin(margin)
                    .show(ui, |ui| ui.label(RichText::new(shelf.about).small().weak()));
            }
            count += entries.len();
            for entry in entries {
                row(ui, entry, entry.name() == current, commands);
            }
        }
        if count == 0 {
            ui.weak("Nothing has that name, kind, discoverer or period.");
        }
    });
}

/// Shows a shelf's heading, and returns whether it was clicked.
fn heading(ui: &mut Ui, shelf: &Shelf, is_open: bool, can_open: bool) -> bool {
    let palette = Palette::of(ui);
    let sense = if can_open { Sense::click() } else { Sense::hover() };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), Device::of(ui).target(27.0)), sense);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, can_open, is_open, shelf.title));
    widgets::scroll_to_focus(&response);
    if can_open && (response.hovered() || response.has_focus()) {
        ui.painter().rect_filled(rect, widgets::RADIUS, palette.hovered);
    }
    widgets::focus_ring(ui, &response, rect);
    let (painter, inner) = (ui.painter(), rect.shrink2(vec2(6.0, 0.0)));
    painter.text(inner.left_center(), Align2::LEFT_CENTER, shelf.title, bold(13.5), palette.faint_text);
    if can_open {
        let more = if is_open { "Fewer".to_owned() } else { format!("All {}", shelf.entries.len()) };
        let font = FontId::proportional(13.5);
        painter.text(inner.right_center(), Align2::RIGHT_CENTER, more, font, palette.accent);
    }
    response.on_hover_text(shelf.about).clicked()
}

fn row(ui: &mut Ui, entry: &'static Entry, is_current: bool, commands: &mut Commands) {
    let name = entry.name();
    let stamp = format!("Stamp {} into the pattern", entry.common_name());
    let (picture, summary) = (&entry.pattern, &entry.summary());
    let row = PatternRow { picture, name, summary, button: (icon::STAMP, &stamp), is_current };
    let about = |ui: &mut Ui| {
        ui.label(RichText::new(name).font(bold(15.5)));
        if let Some(author) = &entry.pattern.author {
            ui.label(RichText::new(author).small().weak());
        }
        ui.label(entry.pattern.comments.join(" "));
    };
    match row.show(ui, name, about) {
        Some(Clicked::Row) => _ = commands.write_message(DocumentCommand::OpenFromLibrary(name)),
        Some(Clicked::Button) => _ = commands.write_message(EditCommand::Stamp(name)),
        None => {}
    }
}
