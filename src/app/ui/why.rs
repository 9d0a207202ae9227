//! The "Why?" explanation of a cell's fate: its neighbourhood drawn as a tic-tac-toe board, beside the part
//! of the rule that applies to it.

use bevy_egui::egui::{self, Align2, RichText, Sense, Ui, vec2};

use super::{
    Device, Palette, drawings,
    widgets::{self, bold},
};
use crate::{
    life::{
        Cell, Pattern, Rule,
        analysis::{Fate, FateReason},
    },
    tictactoe::Mark,
};

/// Outlines a cell and its 3x3 neighbourhood, clipped to `canvas`. Returns the neighbourhood's rectangle.
pub fn frame(ui: &Ui, canvas: egui::Rect, cell_rect: egui::Rect) -> egui::Rect {
    let (square, palette) = (cell_rect.expand(cell_rect.width()), Palette::of(ui));
    ui.painter_at(canvas).rect_stroke(square, 3, (1.5, palette.mark(Mark::O)), egui::StrokeKind::Outside);
    ui.painter_at(canvas).rect_stroke(cell_rect, 3, (2.0, palette.mark(Mark::X)), egui::StrokeKind::Middle);
    square
}

/// Outlines `cell`, which is drawn at `cell_rect`, and shows a card above or below it that explains its fate.
pub fn show(ui: &Ui, layout: &super::CellLayout, pattern: &Pattern, cell: Cell) {
    let (canvas, cell_rect) = (layout.rect, layout.rect_of(crate::life::Bounds::spanning(cell, cell)));
    let (fate, rule, palette) = (Fate::of(pattern, cell), pattern.rule(), Palette::of(ui));
    let square = frame(ui, canvas, cell_rect);
    let (margin, board_side) = if Device::of(ui).is_small() { (8, 54.0) } else { (14, 90.0) };
    let text_width = (canvas.width() - board_side - 44.0).clamp(150.0, 210.0);

    let (pivot, at) = if square.center().y > canvas.center().y {
        (Align2::CENTER_BOTTOM, square.center_top() - vec2(0.0, 14.0))
    } else {
        (Align2::CENTER_TOP, square.center_bottom() + vec2(0.0, 14.0))
    };
    let area = egui::Area::new("why".into()).interactable(false).constrain_to(canvas);
    area.pivot(pivot).fixed_pos(at).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(margin).show(ui, |ui| {
            let Some(fate) = fate else {
                ui.set_width(230.0);
                let state = rule.family.describe_state(pattern.cells.state(cell));
                ui.label(RichText::new(state).font(bold(17.0)));
                ui.label(widgets::detail(
                    "Why? explains only what depends on which of nine cells are alive. Here, more does.",
                ));
                return;
            };
            ui.horizontal_top(|ui| {
                board(ui, fate, board_side);
                ui.add_space(6.0);
                ui.vertical(|ui| {
                    ui.set_width(text_width);
                    let (title, reason) = words(fate, rule);
                    let colour = if fate.lives() { palette.accent } else { palette.text };
                    ui.label(RichText::new(title).font(bold(17.0)).color(colour));
                    ui.label(widgets::detail(reason));
                });
            });
        });
    });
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

/// Returns the name of the cell's fate, such as "Survival", and a short explanation of it.
pub fn words(fate: Fate, rule: Rule) -> (&'static str, String) {
    let (title, conway_reason, general_reason) = match fate.verdict {
        FateReason::Underpopulation => {
            ("Underpopulation", "With fewer than two, it dies.", "That is too few, so it dies.")
        }
        FateReason::Survival => {
            ("Survival", "With two or three, it lives on.", "Under this rule it lives on.")
        }
        FateReason::Overpopulation => {
            ("Overpopulation", "With more than three, it dies.", "That is too many, so it dies.")
        }
        FateReason::Death => ("Death", "It dies.", "Under this rule it dies."),
        FateReason::Birth => {
            ("Birth", "With exactly three, it comes to life.", "Under this rule it comes to life.")
        }
        FateReason::StaysDead => {
            ("No birth", "It takes exactly three to come to life.", "Under this rule it stays dead.")
        }
    };
    let neighbours = match fate.live_neighbours() {
        0 => "no live neighbours".to_owned(),
        1 => "1 live neighbour".to_owned(),
        count => format!("{count} live neighbours"),
    };
    let state = if fate.square[4] == Some(true) { "live" } else { "dead" };
    let reason = if rule.table() == Rule::default().table() { conway_reason } else { general_reason };
    (title, format!("This {state} cell has {neighbours}. {reason}"))
}
