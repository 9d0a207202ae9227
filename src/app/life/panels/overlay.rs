//! What egui draws over the canvas.

use bevy_egui::egui::{self, CursorIcon, FontId, Ui, vec2};

use super::shown::Shown;
use crate::{
    app::{life::editing::Tool, ui::Palette},
    life::Bounds,
};

/// Where `area` is on the screen.
pub fn rect_of(ui: &Ui, canvas: egui::Rect, shown: &Shown, area: Bounds) -> egui::Rect {
    let place = |cell| {
        canvas.center() + egui::Vec2::from(shown.viewpoint.view.offset_of(cell).to_array()) / ui.zoom_factor()
    };
    egui::Rect::from_min_max(place(area.top_left()), place(area.bottom_right().moved(1, 1)))
}

/// Outlines the cells in hand, or else the selection.
pub fn selection(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let Some(area) = shown.in_hand.outline() else { return };
    let (rect, colour) = (rect_of(ui, canvas, shown, area).expand(1.0), Palette::of(ui).text);
    ui.painter_at(canvas).rect(
        rect,
        2,
        colour.gamma_multiply(0.05),
        (1.5, colour),
        egui::StrokeKind::Outside,
    );
}

/// Outlines a bounded grid, and covers what is outside it.
pub fn grid_edge(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let Some(grid) = shown.cells.rule().grid else { return };
    let (palette, painter, inside) =
        (Palette::of(ui), ui.painter_at(canvas), rect_of(ui, canvas, shown, grid.bounds()));
    for outside in [
        canvas.with_max_x(inside.min.x),
        canvas.with_min_x(inside.max.x),
        canvas.with_max_y(inside.min.y),
        canvas.with_min_y(inside.max.y),
    ] {
        if outside.is_positive() {
            painter.rect_filled(outside, 0, palette.raised);
        }
    }
    painter.rect_stroke(inside, 0, (1.5, palette.faint_text), egui::StrokeKind::Outside);
}

/// Shows what the button would do.
pub fn cursor(ui: &Ui, shown: &Shown) {
    let view = shown.viewpoint.view;
    let Some(cell) = shown.pointer.pointed(&view) else { return };
    ui.ctx().set_cursor_icon(match shown.pointer.working_tool(&view) {
        _ if shown.in_hand.is_floating() => CursorIcon::Crosshair,
        Tool::Pan if shown.pointer.is_dragging() => CursorIcon::Grabbing,
        Tool::Pan => CursorIcon::Grab,
        Tool::Why => CursorIcon::Default,
        _ if shown.in_hand.outline().is_some_and(|area| area.contains(cell)) => CursorIcon::Move,
        _ => CursorIcon::Crosshair,
    });
}

/// Says what to do when the canvas alone does not.
pub fn advise(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let view = shown.viewpoint.view;
    let (tool, is_pointing) = (shown.pointer.working_tool(&view), shown.pointer.pointed(&view).is_some());
    let advice = match shown.pointer.tool {
        _ if shown.loading.is_busy() || shown.pointer.is_dragging() || shown.clock.seek().is_some() => return,
        _ if shown.restoring.is_busy() => "Bringing back your pattern…",
        Tool::Why if shown.pointer.cursor.is_some() => "The arrow keys move to another cell",
        _ if shown.pointer.cursor.is_some() && shown.in_hand.is_dragging() => {
            "Move to the other end, and press Enter"
        }
        _ if shown.pointer.cursor.is_some() => "The arrow keys move, and Enter uses the tool",
        _ if shown.cells.population() == 0 => "Draw some cells, then press Play",
        Tool::Why if tool != Tool::Why => "Zoom in to point at a cell",
        Tool::Why if !is_pointing => "Point at a cell, or press Enter, to see its fate",
        Tool::Select if !shown.clock.is_running() => "Drag a rectangle, or double-click an object",
        chosen if is_pointing && tool != chosen => "Zoom in to draw",
        _ => return,
    };
    let palette = Palette::of(ui);
    let text = ui.painter().layout_no_wrap(advice.to_owned(), FontId::proportional(15.5), palette.text);
    let pill = egui::Rect::from_center_size(
        canvas.center_bottom() - vec2(0.0, 36.0),
        text.size() + vec2(32.0, 18.0),
    );
    ui.painter().rect(pill, 18, palette.panel, (1.0, palette.outline), egui::StrokeKind::Inside);
    ui.painter().galley(pill.center() - text.size() / 2.0, text, palette.text);
}
