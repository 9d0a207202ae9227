//! The "Why?" card: a cell's neighbourhood, drawn as a tic-tac-toe board if it is one, beside the part of the
//! rule that applies to it.

use bevy_egui::egui::{self, Align2, RichText, Sense, Stroke, Ui, vec2};

use super::{
    CellLayout, Device, Palette, drawings,
    widgets::{self, bold},
};
use crate::{
    life::{Bounds, Cell, Pattern, analysis::Fate, why::Explanation},
    tictactoe::Mark,
};

/// Outlines `cell`, and the neighbourhood that it makes with `neighbours`. Returns the rectangle round both.
pub fn frame(
    ui: &Ui,
    layout: &CellLayout,
    cell: Cell,
    neighbours: &mut dyn Iterator<Item = Cell>,
) -> egui::Rect {
    let (painter, palette) = (ui.painter_at(layout.rect), Palette::of(ui));
    let mut cells: Vec<Cell> = neighbours.chain([cell]).collect();
    cells.sort_unstable();
    let is_inside = |near| cells.binary_search(&near).is_ok();
    painter.add(layout.border(
        &mut cells.iter().copied(),
        &is_inside,
        Stroke::new(1.5, palette.mark(Mark::O)),
    ));
    painter.add(egui::Shape::closed_line(layout.outline_of(cell), (2.0, palette.mark(Mark::X))));
    Bounds::around(cells).map_or(egui::Rect::NOTHING, |area| layout.rect_of(area))
}

/// Outlines `cell`, and shows a card above or below it that explains its fate.
pub fn show(ui: &Ui, layout: &CellLayout, pattern: &Pattern, cell: Cell) {
    let (explanation, canvas, palette) = (Explanation::of(pattern, cell), layout.rect, Palette::of(ui));
    let outlined =
        frame(ui, layout, cell, &mut explanation.iter().flat_map(|it| &it.neighbours).map(|&(cell, _)| cell));
    let (margin, board_side) = if Device::of(ui).is_small() { (8, 54.0) } else { (14, 90.0) };
    let text_width = (canvas.width() - board_side - 44.0).clamp(150.0, 210.0);

    let (pivot, at) = if outlined.center().y > canvas.center().y {
        (Align2::CENTER_BOTTOM, outlined.center_top() - vec2(0.0, 14.0))
    } else {
        (Align2::CENTER_TOP, outlined.center_bottom() + vec2(0.0, 14.0))
    };
    let area = egui::Area::new("why".into()).interactable(false).constrain_to(canvas);
    area.pivot(pivot).fixed_pos(at).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(margin).show(ui, |ui| {
            let Some(Explanation { neighbours, next, title, reason }) = explanation else {
                ui.set_width(230.0);
                let state = pattern.rule.family.describe_state(pattern.state(cell));
                ui.label(RichText::new(state).font(bold(17.0)));
                ui.label(widgets::detail("Under this rule, a cell has too many neighbours to show."));
                return;
            };
            ui.horizontal_top(|ui| {
                match Fate::of(pattern, cell).filter(|_| layout.tiling.is_square()) {
                    Some(fate) => board(ui, fate, board_side),
                    None => picture(ui, pattern, cell, &neighbours, board_side),
                }
                ui.add_space(6.0);
                ui.vertical(|ui| {
                    ui.set_width(text_width);
                    let colour = if next % 2 == 1 { palette.accent } else { palette.text };
                    ui.label(RichText::new(title).font(bold(17.0)).color(colour));
                    ui.label(widgets::detail(reason));
                });
            });
        });
    });
}

/// Draws a neighbourhood in its own shapes and colours, with `cell` outlined.
fn picture(ui: &mut Ui, pattern: &Pattern, cell: Cell, neighbours: &[(Cell, u8)], side: f32) {
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), Sense::hover());
    let (tiling, palette) = (pattern.rule.tiling(), Palette::of(ui));
    let frame = |cell| tiling.frame(Bounds::spanning(cell, cell));
    let area = neighbours.iter().fold(frame(cell), |area, &(near, _)| tiling.union(area, frame(near)));
    let (layout, colours) =
        (CellLayout::fitting(tiling, area, rect, side), palette.state_palette(pattern.rule.family));
    for &(place, state) in neighbours.iter().chain(&[(cell, pattern.state(cell))]) {
        let colour = if state == 0 { palette.hovered } else { colours[usize::from(state)] };
        ui.painter().add(layout.tile(place, 0.88, colour));
    }
    ui.painter().add(egui::Shape::closed_line(layout.outline_of(cell), (2.0, palette.mark(Mark::X))));
}

/// Draws a neighbourhood as a tic-tac-toe board. The centre is an X if it is alive, each live neighbour is
/// an O, and a dot is a square that the rule does not count.
pub fn board(ui: &mut Ui, fate: Fate, side: f32) {
    let square = side / 3.0;
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), Sense::hover());
    let palette = Palette::of(ui);
    for (index, is_alive) in fate.square.into_iter().enumerate() {
        let centre = rect.min + vec2((index % 3) as f32 + 0.5, (index / 3) as f32 + 0.5) * square;
        if index == 4 {
            let cell_rect = egui::Rect::from_center_size(centre, egui::Vec2::splat(square));
            ui.painter().rect_filled(cell_rect, 0, palette.hovered);
        }
        match is_alive {
            Some(true) => {
                drawings::paint_mark(ui, if index == 4 { Mark::X } else { Mark::O }, centre, 0.62 * square)
            }
            Some(false) => {}
            None => _ = ui.painter().circle_filled(centre, 1.5, palette.faint_text),
        }
    }
    for offset in [square, 2.0 * square] {
        ui.painter().vline(rect.left() + offset, rect.y_range(), (1.5, palette.faint_text));
        ui.painter().hline(rect.x_range(), rect.top() + offset, (1.5, palette.faint_text));
    }
}
