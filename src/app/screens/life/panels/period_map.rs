//! An oscillator's period map, in which each cell is coloured by the period of its own changes.

use bevy_egui::egui::{self, Rect, RichText, Sense, Ui, vec2};

use crate::{
    app::ui::{CellLayout, Palette},
    life::{Bounds, Cell, analysis::Statistics, tiling::Tiling},
    wording::counted,
};

pub fn show(ui: &mut Ui, statistics: &Statistics, tiling: Tiling) {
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

    let area = tiling.frame(bounds);
    let room = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width() - 12.0, 180.0));
    let mut layout = CellLayout::fitting(tiling, area, room, 10.0);
    let size = vec2(ui.available_width(), (area.size[1] * layout.pitch) as f32 + 12.0);
    let response;
    (layout.rect, response) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(layout.rect, 6, palette.canvas);
    let pitch = layout.pitch as f32;
    let square =
        |cell: Cell| Rect::from_center_size(layout.centre_of(cell), egui::Vec2::splat(pitch.max(1.0)));
    // Cells that are too small to have a shape can be very many, and a mesh draws those quickly.
    let mut mesh = egui::Mesh::default();
    for (index, cell) in cells() {
        if pitch > 4.0 {
            ui.painter().add(layout.tile(cell, 0.9, colour(index)));
        } else {
            mesh.add_colored_rect(square(cell), colour(index));
        }
    }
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
