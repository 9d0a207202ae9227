//! The side panel that lists a course's chapters, with a tile for each item.

use bevy::prelude::Commands;
use bevy_egui::egui::{
    self, Align2, Response, RichText, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{place::CourseCommand, track::Track};
use crate::app::{
    feedback::achievements::Achievements,
    screens::common::side_panel,
    ui::{
        Device, Palette, TextPlacement, drawings,
        widgets::{self, bold, icon},
    },
};

/// Shows the panel, with the item `current` highlighted. `above` can add widgets between the title and the
/// chapters. `status`, `shortcuts` and the result are as for [`side_panel::show`].
pub fn show(
    ui: &mut Ui,
    commands: &mut Commands,
    achievements: &Achievements,
    (track, current): (Track, Option<usize>),
    status: &str,
    shortcuts: impl FnOnce(&mut Ui, &mut Commands),
    above: impl FnOnce(&mut Ui, &mut Commands),
) -> TextPlacement {
    let outline = track.outline();
    side_panel::show(ui, commands, (track.screen(), status), shortcuts, |ui, commands| {
        let (done, all) = track.progress(achievements);
        let progress = if track == Track::Challenges {
            let stars: u32 = (0..all).map(|item| u32::from(track.stars(achievements, item))).sum();
            format!("{stars} of {} stars", 3 * all)
        } else {
            format!("{done} of {all}")
        };
        let font = egui::TextStyle::Heading.resolve(ui.style());
        egui::Sides::new().shrink_left().show(
            ui,
            |ui| widgets::fitted_label(ui, track.title(), font, Palette::of(ui).text),
            |ui| {
                // Leave room for the scroll bar.
                ui.add_space(8.0);
                ui.label(RichText::new(progress).small().weak())
            },
        );
        above(ui, commands);

        let was_current =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), current));
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        // Five tiles to a row suit the length of the challenges' chapters, if they are still wide enough to
        // touch.
        let has_room_for_five = ui.available_width() / 5.0 >= Device::of(ui).target(0.0) + 6.0;
        let tiles_per_row = if track == Track::Challenges && has_room_for_five { 5 } else { 4 };
        let width = widgets::equal_width(ui, tiles_per_row).floor();
        for chapter in &outline.chapters {
            widgets::caption(ui, &chapter.title);
            ui.horizontal_wrapped(|ui| {
                for (number, item) in (1..).zip(chapter.items.clone()) {
                    let is_current = current == Some(item);
                    let tile = tile(ui, width, number, track, track.stars(achievements, item), is_current);
                    tile.widget_info(|| {
                        WidgetInfo::selected(WidgetType::Button, true, is_current, outline.place_of(item))
                    });
                    if is_current && was_current != current {
                        ui.scroll_to_rect(tile.rect.expand(40.0), None);
                    }
                    if tile.clicked() {
                        commands.write_message(CourseCommand::Open(item));
                        side_panel::close_sheet(ui);
                    }
                }
            });
        }
    })
}

fn tile(ui: &mut Ui, width: f32, number: u8, track: Track, stars: u8, is_current: bool) -> Response {
    let (palette, has_stars) = (Palette::of(ui), track == Track::Challenges);
    let height = if has_stars { 48.0 } else { widgets::control_height(ui) };
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    let (fill, border) = match (is_current, response.hovered()) {
        (true, _) => (palette.chosen(), Stroke::new(1.5, palette.accent)),
        (false, true) => (palette.hovered, Stroke::NONE),
        (false, false) => (palette.raised, Stroke::NONE),
    };
    ui.painter().rect(rect, widgets::RADIUS, fill, border, StrokeKind::Inside);
    let middle = rect.center_top() + vec2(0.0, if has_stars { 16.0 } else { height / 2.0 });
    if stars > 0 && !has_stars {
        ui.painter().text(middle, Align2::CENTER_CENTER, icon::CHECK, widgets::icons(20.0), palette.accent);
    } else {
        ui.painter().text(middle, Align2::CENTER_CENTER, number, bold(15.5), palette.text);
    }
    if has_stars {
        drawings::paint_stars(ui, rect.center_bottom() - vec2(0.0, 13.0), 11.5, stars);
    }
    widgets::scroll_to_focus(&response);
    widgets::focus_ring(ui, &response, rect);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
