//! What egui draws over the canvas.

use bevy_egui::egui::{self, CursorIcon, FontId, Ui, vec2};

use super::{panels::Shown, pointer::Tool};
use crate::{app::ui::Palette, life::Cell};

/// Outlines a bounded grid, and covers what is outside it.
pub fn grid_edge(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let Some(grid) = shown.cells.rule().grid else { return };
    let (palette, painter, last) = (Palette::of(ui), ui.painter_at(canvas), grid.bounds().bottom_right());
    let place = |cell| {
        canvas.center() + egui::Vec2::from(shown.viewpoint.view.offset_of(cell).to_array()) / ui.zoom_factor()
    };
    let inside =
        egui::Rect::from_min_max(place(grid.bounds().top_left()), place(Cell::new(last.x + 1, last.y + 1)));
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

/// Says what to do when the canvas alone does not, and shows the tool in the cursor.
pub fn advise(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let view = shown.viewpoint.view;
    let tool = shown.hand.working_tool(&view);
    let is_pointing = shown.hand.pointed(&view).is_some();
    if is_pointing {
        ui.ctx().set_cursor_icon(match tool {
            Tool::Pan if shown.hand.is_dragging() => CursorIcon::Grabbing,
            Tool::Pan => CursorIcon::Grab,
            Tool::Pencil | Tool::Eraser => CursorIcon::Crosshair,
        });
    }

    let advice = if shown.loading.is_busy() {
        return;
    } else if shown.cells.is_empty() {
        "Draw some cells, then press Play".to_owned()
    } else if is_pointing && tool != shown.hand.tool && !shown.hand.is_dragging() {
        "Zoom in to draw".to_owned()
    } else {
        return;
    };
    let palette = Palette::of(ui);
    let text = ui.painter().layout_no_wrap(advice, FontId::proportional(15.5), palette.text);
    let pill = egui::Rect::from_center_size(
        canvas.center_bottom() - vec2(0.0, 36.0),
        text.size() + vec2(32.0, 18.0),
    );
    ui.painter().rect(pill, 18, palette.panel, (1.0, palette.outline), egui::StrokeKind::Inside);
    ui.painter().galley(pill.center() - text.size() / 2.0, text, palette.text);
}
