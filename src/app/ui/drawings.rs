//! Small pictures that egui paints inside panels: tic-tac-toe marks, stars and thumbnails of patterns.

use bevy_egui::egui::{self, FontId, Pos2, Rect, RichText, Stroke, Ui, pos2, vec2};

use super::{CellLayout, Palette, widgets};
use crate::{
    life::{Pattern, tiling::PictureArea},
    tictactoe::Mark,
};

/// Paints an X or an O that is `size` across. Panels need this because they cannot contain sprites.
pub fn paint_mark(ui: &Ui, mark: Mark, centre: Pos2, size: f32) {
    let stroke = Stroke::new(size * 0.2, Palette::of(ui).mark(mark));
    let painter = ui.painter();
    match mark {
        Mark::X => {
            for arm in [vec2(0.36, 0.36) * size, vec2(0.36, -0.36) * size] {
                painter.line_segment([centre - arm, centre + arm], stroke);
                for end in [centre - arm, centre + arm] {
                    painter.circle_filled(end, stroke.width / 2.0, stroke.color);
                }
            }
        }
        Mark::O => {
            painter.circle_stroke(centre, size * 0.5 - stroke.width, stroke);
        }
    }
}

/// Paints a star that is `size` across: filled if it is earned, and otherwise in outline.
pub fn paint_star(ui: &Ui, centre: Pos2, size: f32, is_earned: bool) {
    let corner = |index: u8| {
        let radius = size * if index.is_multiple_of(2) { 0.5 } else { 0.24 };
        centre + egui::Vec2::angled(std::f32::consts::PI * (f32::from(index) / 5.0 - 0.5)) * radius
    };
    let palette = Palette::of(ui);
    let colour = if is_earned { palette.newborn } else { palette.faint_text.gamma_multiply(0.6) };
    if is_earned {
        // egui fills only convex shapes, so build the star as a triangle fan.
        let mut mesh = egui::Mesh::default();
        (0..10).map(corner).chain([centre]).for_each(|point| mesh.colored_vertex(point, colour));
        (0..10).for_each(|index| mesh.add_triangle(10, index, (index + 1) % 10));
        ui.painter().add(mesh);
    }
    ui.painter()
        .add(egui::Shape::closed_line((0..10).map(corner).collect(), Stroke::new(1.0 + size / 64.0, colour)));
}

/// Paints a row of three stars, of which the first `earned` are filled.
pub fn paint_stars(ui: &Ui, centre: Pos2, size: f32, earned: u8) {
    for index in 0..3 {
        paint_star(ui, centre + vec2(1.1 * size * (f32::from(index) - 1.0), 0.0), size, index < earned);
    }
}

/// Paints a small pattern as large as fits in `rect`, with cells no bigger than `largest_cell`.
pub fn paint_pattern(ui: &Ui, pattern: &Pattern, rect: Rect, largest_cell: f32) {
    if let Some(area) = pattern.rule.tiling().frame_of(&pattern.cells) {
        paint_area(ui, pattern, area, rect, largest_cell);
    }
}

/// Paints a small pattern, scaled so that `area` fits in `rect`. Passing the same area for each generation
/// keeps an animation steady.
pub fn paint_area(ui: &Ui, pattern: &Pattern, area: PictureArea, rect: Rect, largest_cell: f32) {
    const MAX_CELLS: usize = 4000;
    let layout = CellLayout::fitting(pattern.rule.tiling(), area, rect, largest_cell);
    // Cells that are smaller than a point are enlarged to one, or a sparse pattern would be too faint to see.
    let share = if layout.pitch > 3.0 { 0.86 } else { (1.2 / layout.pitch as f32).max(1.0) };
    let colours = Palette::of(ui).state_palette(pattern.rule.family);
    for cell in pattern.cells.cells().take(MAX_CELLS) {
        ui.painter().add(layout.tile(cell, share, colours[usize::from(pattern.cells.state(cell))]));
    }
}

/// Paints one row of a list of patterns: a thumbnail, a name and a line of detail.
pub fn paint_pattern_row(ui: &Ui, rect: Rect, pattern: &Pattern, name: RichText, detail: &str) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let palette = Palette::of(ui);
    let picture = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(44.0, rect.height() - 8.0));
    ui.painter().rect_filled(picture, 6, palette.canvas);
    paint_pattern(ui, pattern, picture.shrink(4.0), 6.0);
    for (text, down, colour) in
        [(name, -18.0, palette.text), (RichText::new(detail).size(13.0), 1.0, palette.faint_text)]
    {
        paint_line(ui, text, pos2(picture.right() + 9.0, rect.center().y + down), rect.right(), colour);
    }
}

/// Paints one line of `text` with its top left corner `at` a point, truncated at the x coordinate `right`.
pub fn paint_line(ui: &Ui, text: RichText, at: Pos2, right: f32, colour: egui::Color32) {
    let (cut_short, font) = (Some(egui::TextWrapMode::Truncate), FontId::proportional(widgets::DETAIL_SIZE));
    let line = egui::WidgetText::from(text).into_galley(ui, cut_short, right - at.x, font);
    ui.painter().galley(at, line, colour);
}
