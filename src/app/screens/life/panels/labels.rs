//! Draws the labels of a pattern's script over the canvas.

use bevy_egui::egui::{self, Align, FontId, Ui, text::LayoutJob, vec2};

use crate::{
    app::ui::{CellLayout, Palette},
    life::Label,
};

/// More labels than this at once would hide the cells, and take long to lay out.
const MAX_SHOWN: usize = 200;

/// `time` is the number of generations since the script began, and `zoom` is in pixels for each cell.
pub fn show(ui: &Ui, layout: &CellLayout, labels: &[Label], time: u128, zoom: f64) {
    let (painter, palette) = (ui.painter_at(layout.rect), Palette::of(ui));
    let placed = labels
        .iter()
        .filter_map(|label| Some((label, layout.position(label.cell, label.place_at(time, zoom)?))));
    for (label, centre) in
        placed.filter(|(_, centre)| layout.rect.expand(400.0).contains(*centre)).take(MAX_SHOWN)
    {
        // A label fades over the last halving or doubling of the zoom before it is hidden.
        let magnification = (zoom / label.zoom) as f32;
        let opacity = (2.0 * (2.0 - magnification.log2().abs())).min(1.0);
        // Whole sizes limit the number of glyphs in egui's atlas.
        let size = (label.size as f32 * magnification / ui.zoom_factor()).round().clamp(6.0, 48.0);
        let colour = palette.text.gamma_multiply(opacity);
        let job = LayoutJob::simple(label.text.clone(), FontId::proportional(size), colour, f32::INFINITY);
        let text = painter.layout_job(LayoutJob { halign: Align::Center, ..job });
        let backing = egui::Rect::from_center_size(centre, text.size() + vec2(0.6, 0.3) * size);
        painter.rect_filled(backing, 0.3 * size, palette.panel.gamma_multiply(0.75 * opacity));
        painter.galley(centre - vec2(0.0, text.size().y / 2.0), text, colour);
    }
}
