//! Frames, hints and coordinates, which egui paints over the board's sprites.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

use super::layout::BoardLayout;
use crate::{
    app::ui::{Palette, widgets::bold},
    tictactoe::{
        Position, Square,
        coach::{Hint, Mistake, names},
        small_boards,
    },
};

/// The board's place in the window, in egui's points, with methods that paint on it.
pub struct BoardPainter {
    layout: BoardLayout,
    pub rect: Rect,
    /// The side of one square.
    pub side: f32,
}

impl BoardPainter {
    pub(super) fn new(layout: BoardLayout, stage: Rect) -> Self {
        let side = layout.scale_in(<[f32; 2]>::from(stage.size()).into());
        Self {
            layout,
            rect: Rect::from_center_size(stage.center(), (layout.size() * side).to_array().into()),
            side,
        }
    }

    pub fn centre_of(&self, square: Square) -> Pos2 {
        let offset = self.layout.centre_of(square) * self.side;
        self.rect.center() + vec2(offset.x, -offset.y)
    }

    /// Paints a frame round the block of `squares` by `squares` that is centred on `middle`.
    pub fn frame(&self, ui: &Ui, middle: Square, squares: f32, colour: Color32) {
        let rect =
            Rect::from_center_size(self.centre_of(middle), egui::Vec2::splat(self.side * (squares - 0.06)));
        let stroke = Stroke::new((self.side * 0.03).clamp(2.0, 5.0), colour);
        ui.painter().rect_stroke(rect, self.side * 0.13, stroke, StrokeKind::Middle);
    }

    /// Frames `square`, with a `word` along its top if there is room, so that colour is not the only sign.
    pub fn point_out(&self, ui: &mut Ui, square: Square, colour: Color32, word: &str) {
        self.frame(ui, square, 1.0, colour);
        if self.side >= 56.0 {
            let size = (self.side * 0.11).clamp(11.0, 18.0);
            let at = self.centre_of(square) - vec2(0.0, self.side * 0.43 - size / 2.0);
            let label = egui::Label::new(egui::RichText::new(word).font(bold(size)).color(colour)).extend();
            ui.place(Rect::from_center_size(at, vec2(self.side, size)), label);
        }
    }

    /// Frames the hinted square, and dashes the lines that the hint refers to.
    pub fn hint(&self, ui: &Ui, hint: &Hint) {
        let palette = Palette::of(ui);
        for &(mark, line) in &hint.lines {
            let ends = [self.centre_of(line.start), self.centre_of(line.end())];
            let colour = palette.mark(mark).lerp_to_gamma(palette.text, 0.35);
            let stroke = Stroke::new((self.side * 0.035).max(2.5), colour);
            ui.painter().extend(egui::Shape::dashed_line(&ends, stroke, self.side * 0.16, self.side * 0.09));
        }
        self.frame(ui, hint.square, 1.0, palette.accent);
    }

    /// Points out a review's mistake on the board after `played` moves, and before it is made, a better move.
    pub fn mistake(&self, ui: &mut Ui, mistake: &Mistake, played: usize) {
        let palette = Palette::of(ui);
        if played >= mistake.after {
            self.point_out(ui, mistake.played, palette.error, "Mistake");
        }
        if played == mistake.after {
            self.point_out(ui, mistake.better, palette.accent, "Better");
        }
    }

    /// In Ultimate, frames the small board to which playing `pointed` would send the opponent.
    pub fn next_small_board(&self, ui: &Ui, position: &Position, pointed: Option<Square>) {
        if let Some(next) = pointed.and_then(|square| position.play(square).ok())
            && let Some((mark, required)) = next.to_move().zip(next.required_board())
        {
            let colour = Palette::of(ui).mark(mark).gamma_multiply(0.7);
            self.frame(ui, small_boards::middle_of(required), 3.16, colour);
        }
    }

    /// Returns the name of `square`, such as `top left` or `H8`.
    pub fn name_of(&self, square: Square) -> String {
        if self.layout.has_named_squares() {
            names::place(square).to_owned()
        } else if self.layout.has_gravity {
            format!("column {}, row {}", names::column(square.col, true), self.layout.rows - square.row)
        } else {
            square.coordinates(self.layout.rows)
        }
    }

    /// Labels the columns and the rows, unless the squares have names.
    pub fn coordinates(&self, ui: &Ui) {
        if self.layout.has_named_squares() {
            return;
        }
        let write = |at: Pos2, text: String| {
            let font = FontId::proportional((self.side * 0.5).clamp(1.0, 13.0));
            ui.painter().text(at, Align2::CENTER_CENTER, text, font, Palette::of(ui).faint_text);
        };
        for col in 0..self.layout.columns {
            let x = self.centre_of(Square::new(0, col)).x;
            write(egui::pos2(x, self.rect.top() - 9.0), names::column(col, self.layout.has_gravity));
        }
        for row in 0..self.layout.rows {
            let y = self.centre_of(Square::new(row, 0)).y;
            write(egui::pos2(self.rect.left() - 9.0, y), (self.layout.rows - row).to_string());
        }
    }
}
