//! The classic patterns, on the left.

use bevy::prelude::Commands;
use bevy_egui::egui::{
    self, Align2, CursorIcon, FontId, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};

use crate::{
    app::{
        life::{document::DocumentCommand, editing::EditCommand},
        ui::{
            Device, Palette, drawings,
            widgets::{self, Button, Look, bold, control_height, icon},
        },
    },
    life::library::{self, Entry, Shelf},
};

/// A closed shelf shows this many, so that every kind can be seen at first sight.
const SAMPLES: usize = 2;

#[derive(Default)]
pub struct Browsing {
    search: String,
    open_shelf: Option<&'static str>,
}

/// With `starts_search`, the search field takes the keyboard.
pub fn show(
    ui: &mut Ui,
    browsing: &mut Browsing,
    starts_search: bool,
    current: &str,
    commands: &mut Commands,
) {
    let field = egui::TextEdit::singleline(&mut browsing.search)
        .margin(vec2(10.0, Device::of(ui).target(32.0) / 2.0 - 9.0))
        .char_limit(60);
    let hint = format!("Search {} patterns", library::entries().count());
    let field = ui.add(field.hint_text(hint).desired_width(f32::INFINITY));
    field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Search"));
    if starts_search {
        browsing.search.clear();
        field.request_focus();
    }
    let (search, mut count) = (browsing.search.to_lowercase(), 0);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        // "Glider" must not be the tenth thing found by "glider".
        let is_sought = |entry: &Entry| entry.name().eq_ignore_ascii_case(search.trim());
        let mut shelves: Vec<_> = library::SHELVES.iter().collect();
        shelves.sort_by_key(|shelf| !shelf.entries.iter().any(is_sought));
        for shelf in shelves {
            let is_open = browsing.open_shelf == Some(shelf.title);
            let most = if is_open || !search.trim().is_empty() { usize::MAX } else { SAMPLES };
            let mut entries: Vec<_> =
                shelf.entries.iter().filter(|entry| matches(shelf, entry, &search)).take(most).collect();
            entries.sort_by_key(|entry| !is_sought(entry));
            if !entries.is_empty() && heading(ui, shelf, is_open, search.trim().is_empty()) {
                browsing.open_shelf = (!is_open).then_some(shelf.title);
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

fn matches(shelf: &Shelf, entry: &Entry, search: &str) -> bool {
    let author = entry.pattern.author.as_deref().unwrap_or_default();
    let about = format!("{} {} {author} {}", entry.name(), shelf.title, entry.summary()).to_lowercase();
    search.split_whitespace().all(|word| about.contains(word))
}

/// Tells whether it was clicked.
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
        painter.text(
            inner.right_center(),
            Align2::RIGHT_CENTER,
            more,
            FontId::proportional(13.5),
            palette.accent,
        );
    }
    response.clicked()
}

fn row(ui: &mut Ui, entry: &'static Entry, is_current: bool, commands: &mut Commands) {
    let (palette, name) = (Palette::of(ui), entry.name());
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    let (rect, side) = whole.split_left_right_at_x(whole.right() - control_height(ui));
    let response = ui.interact(rect, ui.id().with(name), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_current, name));
    widgets::scroll_to_focus(&response);
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(whole, widgets::RADIUS, palette.hovered);
    } else if is_current {
        ui.painter().rect_filled(whole, widgets::RADIUS, palette.chosen());
    }
    drawings::paint_pattern_row(ui, rect, &entry.pattern, name.into(), &entry.summary());
    let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        ui.label(RichText::new(name).font(bold(15.5)));
        if let Some(author) = &entry.pattern.author {
            ui.label(RichText::new(author).small().weak());
        }
        ui.label(entry.pattern.comments.join(" "));
    });
    widgets::focus_ring(ui, &response, whole);
    if response.clicked() {
        commands.write_message(DocumentCommand::OpenFromLibrary(name));
    }
    let side = &mut ui.new_child(
        UiBuilder::new().id_salt(name).max_rect(side.shrink2(vec2(0.0, 22.0 - control_height(ui) / 2.0))),
    );
    let stamp = format!("Stamp {} into the pattern", entry.common_name());
    let stamp = Button::icon_only(icon::STAMP, &stamp).look(Look::Faint).sends(
        side,
        commands,
        EditCommand::Stamp(name),
    );
    // The next keys are for the pattern.
    for control in [response, stamp].into_iter().filter(egui::Response::clicked) {
        control.surrender_focus();
    }
}
