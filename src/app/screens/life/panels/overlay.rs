//! The marks that egui draws over the cells: outlines, the forecast's dots, labels, and the tool's own overlay.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, CursorIcon, Shape, Stroke, Ui, vec2};

use super::labels;
use crate::{
    app::{
        screens::life::{
            analysis::Forecast,
            document::{Editor, OpenScript, Viewpoint},
            editing::{CanvasPointer, InHand},
            hunt::FindMarker,
            simulation::LiveCells,
        },
        ui::{CellLayout, Palette},
    },
    life::{Cell, cell_set::CellSet, limit::Memory},
};

#[derive(SystemParam)]
pub struct Overlay<'w> {
    cells: Res<'w, LiveCells>,
    editor: Res<'w, Editor>,
    forecast: Res<'w, Forecast>,
    in_hand: Res<'w, InHand>,
    marker: Res<'w, FindMarker>,
    pointer: Res<'w, CanvasPointer>,
    script: Res<'w, OpenScript>,
    viewpoint: Res<'w, Viewpoint>,
}

pub fn show(ui: &Ui, canvas: egui::Rect, overlay: &Overlay) {
    let layout = &CellLayout::of_view(&overlay.viewpoint.view, ui, canvas);
    grid_edge(ui, layout, overlay);
    ghost(ui, layout, overlay);
    find(ui, layout, overlay);
    let time = overlay.cells.generation.saturating_sub(overlay.script.first_generation);
    labels::show(ui, layout, &overlay.script.labels, time, overlay.viewpoint.view.scale());
    selection(ui, layout, overlay);
    tool(ui, layout, overlay);
}

/// Draws a dot on each cell that is alive in the forecast.
fn ghost(ui: &Ui, layout: &CellLayout, overlay: &Overlay) {
    const MAX_DOTS: usize = 20_000;
    let Some(ghost) = &overlay.forecast.ghost else { return };
    let (side, mut mesh) = ((layout.pitch as f32 * 0.42).round().max(2.0), egui::Mesh::default());
    for cell in
        ghost.cropped(layout.visible(), Memory::default()).iter().flat_map(CellSet::cells).take(MAX_DOTS)
    {
        let corner = (layout.centroid_of(cell) - vec2(side, side) / 2.0).round();
        mesh.add_colored_rect(egui::Rect::from_min_size(corner, vec2(side, side)), Palette::of(ui).series(1));
    }
    ui.painter_at(layout.rect).add(mesh);
}

/// Draws a ring where the hunt's find will appear.
fn find(ui: &Ui, layout: &CellLayout, overlay: &Overlay) {
    let Some(sighting) = overlay.marker.on(overlay.editor.identity()) else { return };
    let rect = layout.rect_of(sighting.area.grown(1));
    let radius = (rect.size().length() / 2.0).max(12.0);
    ui.painter_at(layout.rect).circle_stroke(rect.center(), radius, (2.0, Palette::of(ui).newborn));
}

/// Outlines the floating cells, or else the selection.
fn selection(ui: &Ui, layout: &CellLayout, overlay: &Overlay) {
    /// Hexagons and triangles that are smaller than this are outlined by straight lines.
    const MIN_TRACED_PITCH: f64 = 6.0;
    let Some(area) = overlay.in_hand.outline() else { return };
    let (painter, stroke) = (ui.painter_at(layout.rect), Stroke::new(1.5, Palette::of(ui).text));
    let tint = stroke.color.gamma_multiply(0.05);
    if layout.tiling.is_square() {
        painter.rect(layout.rect_of(area).expand(1.0), 2, tint, stroke, egui::StrokeKind::Outside);
    } else if layout.pitch < MIN_TRACED_PITCH {
        painter.add(Shape::convex_polygon(layout.corners_of(area).into(), tint, stroke));
    } else if let Some(seen) = area.intersection(layout.visible()) {
        let (first, last) = (seen.top_left(), seen.bottom_right());
        let rows = (first.x..=last.x).flat_map(|x| [Cell::new(x, first.y), Cell::new(x, last.y)]);
        let columns = (first.y + 1..last.y).flat_map(|y| [Cell::new(first.x, y), Cell::new(last.x, y)]);
        painter.add(layout.border(&mut rows.chain(columns), &|cell| area.contains(cell), stroke));
    }
}

/// Outlines a bounded grid, and covers what is outside it.
fn grid_edge(ui: &Ui, layout: &CellLayout, overlay: &Overlay) {
    let Some(grid) = overlay.cells.rule().grid else { return };
    let (palette, painter) = (Palette::of(ui), ui.painter_at(layout.rect));
    // Cutting the grid down to a little more than is visible keeps its corners near enough to be exact.
    let Some(near) = grid.bounds().intersection(layout.visible().grown(4)) else {
        painter.rect_filled(layout.rect, 0, palette.raised);
        return;
    };
    // The cover is a ring of four trapezoids, from the grid's corners to points far beyond them.
    let inner = layout.corners_of(near);
    let mut cover = egui::Mesh::default();
    for (index, (corner, away)) in
        (0..).zip(inner.into_iter().zip([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]))
    {
        let [right, down] = layout.tiling.to_picture(away);
        cover.colored_vertex(corner, palette.raised);
        cover.colored_vertex(
            corner + vec2(right as f32, down as f32) * 2.0 * layout.rect.size().length(),
            palette.raised,
        );
        let (own, next) = (2 * index, 2 * (index + 1) % 8);
        cover.indices.extend([own, own + 1, next, own + 1, next + 1, next]);
    }
    painter.add(cover);
    let edges = layout.corners_of(grid.bounds());
    painter.add(Shape::closed_line(edges.into(), (1.5, palette.faint_text)));
}

/// Shows the tool's mouse cursor and its own overlay, unless floating cells have taken over the pointer.
fn tool(ui: &Ui, layout: &CellLayout, Overlay { viewpoint, pointer, in_hand, cells, .. }: &Overlay) {
    let Some(cell) = pointer.pointed(&viewpoint.view) else { return };
    if in_hand.is_floating() {
        return ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let tool = pointer.working_tool(&viewpoint.view);
    let is_over_selection = in_hand.outline().is_some_and(|area| area.contains(cell));
    ui.ctx().set_cursor_icon(tool.cursor(pointer.is_dragging(), is_over_selection));
    tool.overlay(ui, layout, cells, cell);
}
