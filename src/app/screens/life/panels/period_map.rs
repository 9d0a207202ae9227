//! An oscillator's period map, in which each cell is coloured by the period of its own changes.

use bevy_egui::egui::{self, Align2, Rect, RichText, Sense, Ui, vec2};

use crate::{
    app::ui::Palette,
    life::{Bounds, Cell, analysis::Statistics},
    wording::counted,
};

pub fn show(ui: &mut Ui, statistics: &Statistics) {
    let Some(groups) = &statistics.cell_periods else { return };
    let cells = || {
        groups
            .iter()
            .enumerate()
            .flat_map(|(index, group)| group.cells.iter().map(move |&cell| (index, Cell::from(cell))))
    };
    let Some(bounds) = Bounds::around(cells().map(|(_, cell)| cell)) else { return };
    let palette = Palette::of(ui);
    let colour = |index: usize| {
        if groups[index].period == 1 { palette.faint_text } else { palette.series(groups.len() - 1 - index) }
    };

    let extent = vec2(bounds.width as f32, bounds.height as f32);
    let pitch = ((ui.available_width() - 12.0) / extent.x).min(180.0 / extent.y).min(10.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), extent.y * pitch + 12.0), Sense::hover());
    let corner = Align2::CENTER_CENTER.align_size_within_rect(extent * pitch, rect).min;
    let square = |cell: Cell| {
        let at = corner + vec2(cell.x.abs_diff(bounds.x) as f32, cell.y.abs_diff(bounds.y) as f32) * pitch;
        Rect::from_min_size(at, egui::Vec2::splat(pitch.max(1.0)))
    };
    let mut mesh = egui::Mesh::default();
    cells().for_each(|(index, cell)| {
        mesh.add_colored_rect(square(cell).shrink(if pitch > 4.0 { 0.5 } else { 0.0 }), colour(index))
    });
    ui.painter().rect_filled(rect, 6, palette.canvas);
    ui.painter().add(mesh);
    if let Some((index, _)) =
        response.hover_pos().and_then(|at| cells().find(|&(_, cell)| square(cell).contains(at)))
    {
        response.on_hover_text_at_pointer(format!("Period {}", groups[index].period));
    }

    ui.spacing_mut().interact_size.y = 16.0;
    for (index, group) in groups.iter().enumerate().rev() {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
            ui.painter().rect_filled(swatch, 3, colour(index));
            let count = counted(group.cells.len() as u64, "cell");
            ui.label(RichText::new(format!("Period {}: {count}", group.period)).small());
        });
    }
}
