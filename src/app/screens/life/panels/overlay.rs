//! The marks that egui draws over the cells: outlines, the forecast's dots, and the tool's own overlay.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, CursorIcon, Ui, vec2};

use crate::{
    app::{
        screens::life::{
            analysis::Forecast,
            document::{Editor, Viewpoint},
            editing::{CanvasPointer, InHand},
            hunt::FindMarker,
            simulation::LiveCells,
        },
        ui::Palette,
    },
    life::{Bounds, cell_set::CellSet, limit::Memory},
};

#[derive(SystemParam)]
pub struct Overlay<'w> {
    cells: Res<'w, LiveCells>,
    editor: Res<'w, Editor>,
    forecast: Res<'w, Forecast>,
    in_hand: Res<'w, InHand>,
    marker: Res<'w, FindMarker>,
    pointer: Res<'w, CanvasPointer>,
    viewpoint: Res<'w, Viewpoint>,
}

pub fn show(ui: &Ui, canvas: egui::Rect, overlay: &Overlay) {
    grid_edge(ui, canvas, overlay);
    ghost(ui, canvas, overlay);
    find(ui, canvas, overlay);
    selection(ui, canvas, overlay);
    tool(ui, canvas, overlay);
}

/// Draws a dot on each cell that is alive in the forecast.
fn ghost(ui: &Ui, canvas: egui::Rect, overlay: &Overlay) {
    const MAX_DOTS: usize = 20_000;
    let Some(ghost) = &overlay.forecast.ghost else { return };
    let (view, mut mesh) = (overlay.viewpoint.view, egui::Mesh::default());
    let in_view = view.area(Vec2::new(canvas.width(), canvas.height()) * ui.zoom_factor());
    for cell in ghost.cropped(in_view, Memory::default()).iter().flat_map(CellSet::cells).take(MAX_DOTS) {
        let square = view.rect_of(ui, canvas, Bounds::spanning(cell, cell));
        let size = (square.size() * 0.42).round().max(vec2(2.0, 2.0));
        let dot = egui::Rect::from_min_size((square.center() - size / 2.0).round(), size);
        mesh.add_colored_rect(dot, Palette::of(ui).series(1));
    }
    ui.painter_at(canvas).add(mesh);
}

/// Draws a ring where the hunt's find will appear.
fn find(ui: &Ui, canvas: egui::Rect, overlay: &Overlay) {
    let Some(sighting) = overlay.marker.on(overlay.editor.identity()) else { return };
    let rect = overlay.viewpoint.view.rect_of(ui, canvas, sighting.area.grown(1));
    let radius = (rect.size().length() / 2.0).max(12.0);
    ui.painter_at(canvas).circle_stroke(rect.center(), radius, (2.0, Palette::of(ui).newborn));
}

/// Outlines the cells in hand, or else the selection.
fn selection(ui: &Ui, canvas: egui::Rect, overlay: &Overlay) {
    let Some(area) = overlay.in_hand.outline() else { return };
    let (rect, colour) = (overlay.viewpoint.view.rect_of(ui, canvas, area).expand(1.0), Palette::of(ui).text);
    let tint = colour.gamma_multiply(0.05);
    ui.painter_at(canvas).rect(rect, 2, tint, (1.5, colour), egui::StrokeKind::Outside);
}

/// Outlines a bounded grid, and covers what is outside it.
fn grid_edge(ui: &Ui, canvas: egui::Rect, overlay: &Overlay) {
    let Some(grid) = overlay.cells.rule().grid else { return };
    let (palette, painter, inside) =
        (Palette::of(ui), ui.painter_at(canvas), overlay.viewpoint.view.rect_of(ui, canvas, grid.bounds()));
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

/// Shows the tool's mouse cursor and its own overlay, unless floating cells have taken over the pointer.
fn tool(ui: &Ui, canvas: egui::Rect, Overlay { viewpoint, pointer, in_hand, cells, .. }: &Overlay) {
    let Some(cell) = pointer.pointed(&viewpoint.view) else { return };
    if in_hand.is_floating() {
        return ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let tool = pointer.working_tool(&viewpoint.view);
    let is_over_selection = in_hand.outline().is_some_and(|area| area.contains(cell));
    ui.ctx().set_cursor_icon(tool.cursor(pointer.is_dragging(), is_over_selection));
    tool.overlay(ui, canvas, viewpoint.view, cells, cell);
}
