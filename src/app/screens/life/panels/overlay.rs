//! What egui draws over the canvas.

use bevy::math::Vec2;
use bevy_egui::egui::{self, CursorIcon, FontId, Ui, vec2};

use super::shown::Shown;
use crate::{
    app::{
        screens::life::editing::{EditCommand, Tool},
        ui::{Device, Palette, key_for, why},
    },
    life::{Bounds, cell_set::CellSet, limit::Memory},
};

/// The fate of the cell that Why? points at.
pub fn why(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let view = shown.viewpoint.view;
    let is_asking = shown.pointer.working_tool(&view) == Tool::Why && !shown.in_hand.is_floating();
    if let Some(cell) =
        shown.pointer.pointed(&view).filter(|&cell| is_asking && shown.cells.rule().has_place_for(cell))
    {
        why::show(ui, canvas, &shown.cells, cell, view.rect_of(ui, canvas, Bounds::spanning(cell, cell)));
    }
}

/// A dot on each cell that the forecast has alive.
pub fn ghost(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    const MAX_DOTS: usize = 20_000;
    let Some(ghost) = &shown.forecast.ghost else { return };
    let (view, mut mesh) = (shown.viewpoint.view, egui::Mesh::default());
    let in_view = view.area(Vec2::new(canvas.width(), canvas.height()) * ui.zoom_factor());
    for cell in ghost.cropped(in_view, Memory::default()).iter().flat_map(CellSet::cells).take(MAX_DOTS) {
        let square = view.rect_of(ui, canvas, Bounds::spanning(cell, cell));
        let size = (square.size() * 0.42).round().max(vec2(2.0, 2.0));
        let dot = egui::Rect::from_min_size((square.center() - size / 2.0).round(), size);
        mesh.add_colored_rect(dot, Palette::of(ui).series(1));
    }
    ui.painter_at(canvas).add(mesh);
}

/// A ring where the hunt's find will appear.
pub fn find(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let Some(sighting) = shown.marker.on(shown.editor.identity()) else { return };
    let rect = shown.viewpoint.view.rect_of(ui, canvas, sighting.area.grown(1));
    let radius = (rect.size().length() / 2.0).max(12.0);
    ui.painter_at(canvas).circle_stroke(rect.center(), radius, (2.0, Palette::of(ui).newborn));
}

/// Outlines the cells in hand, or else the selection.
pub fn selection(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let Some(area) = shown.in_hand.outline() else { return };
    let (rect, colour) = (shown.viewpoint.view.rect_of(ui, canvas, area).expand(1.0), Palette::of(ui).text);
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
        (Palette::of(ui), ui.painter_at(canvas), shown.viewpoint.view.rect_of(ui, canvas, grid.bounds()));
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
    let (is_empty, device) = (shown.cells.is_blank(), Device::of(ui));
    let advice = match shown.pointer.tool {
        _ if shown.loading.is_busy() || shown.pointer.is_dragging() || shown.clock.seek().is_some() => return,
        _ if shown.restoring.is_busy() => "Bringing back your pattern…",
        Tool::Why if shown.pointer.cursor.is_some() => "The arrow keys move to another cell",
        _ if shown.pointer.cursor.is_some() && shown.in_hand.is_dragging() => {
            "Move to the other end, and press Enter"
        }
        _ if shown.pointer.cursor.is_some() => "The arrow keys move, and Enter uses the tool",
        Tool::Why if tool != Tool::Why => "Zoom in to choose a cell",
        Tool::Why if !is_pointing && device.is_touched => "Tap a cell to see its fate",
        Tool::Why if !is_pointing => "Point at a cell, or press Enter, to see its fate",
        Tool::Why if is_empty => "Why? only explains. Choose the pencil to draw",
        _ if is_empty && shown.clock.is_running() => "Press Pause, and draw some cells",
        _ if is_empty => "Draw some cells, then press Play",
        Tool::Pencil if has_just_drawn_while_running(shown) => {
            "Lone cells die at once. Press Pause to draw a shape"
        }
        Tool::Select if !shown.clock.is_running() => "Drag a rectangle, or double-click an object",
        chosen if (is_pointing || device.is_touched) && tool != chosen => "Zoom in to draw",
        _ => return,
    };
    let palette = Palette::of(ui);
    let text = ui.painter().layout(
        device.adapt(advice).replace("Enter", key_for(ui, EditCommand::Enter).as_deref().unwrap_or("Enter")),
        FontId::proportional(15.5),
        palette.text,
        canvas.width() - 48.0,
    );
    let pill = egui::Rect::from_center_size(
        canvas.center_bottom() - vec2(0.0, 36.0),
        text.size() + vec2(32.0, 18.0),
    );
    ui.painter().rect(pill, 18, palette.panel, (1.0, palette.outline), egui::StrokeKind::Inside);
    ui.painter().galley(pill.center() - text.size() / 2.0, text, palette.text);
}

fn has_just_drawn_while_running(Shown { pointer, clock, editor, cells, .. }: &Shown) -> bool {
    const SECONDS: u128 = 4;
    let edited_at = *editor.history().span().start();
    pointer.drew_while_running
        && clock.is_running()
        && edited_at > editor.start().generation()
        && cells.generation().saturating_sub(edited_at) < SECONDS * clock.speed().generations_per_second()
}
