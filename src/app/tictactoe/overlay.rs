//! What is written on the board and around it: coordinates, the analysis, and the coach's lines.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

use super::{layout::Layout, shown::Shown};
use crate::{
    app::ui::{Palette, widgets::bold},
    tictactoe::{
        Square, Value,
        coach::{Review, names},
        rating::Rating,
        ultimate,
    },
};

/// The board as it lies on the stage, in egui's points.
pub struct Placed {
    layout: Layout,
    pub rect: Rect,
    side: f32,
}

impl Placed {
    pub fn new(layout: Layout, stage: Rect) -> Self {
        let side = layout.scale_in(<[f32; 2]>::from(stage.size()).into());
        Self {
            layout,
            rect: Rect::from_center_size(stage.center(), (layout.size() * side).to_array().into()),
            side,
        }
    }

    fn centre_of(&self, square: Square) -> Pos2 {
        let offset = self.layout.centre_of(square) * self.side;
        self.rect.center() + vec2(offset.x, -offset.y)
    }

    /// A frame round the `squares` by `squares` block whose middle is `middle`.
    fn frame(&self, ui: &Ui, middle: Square, squares: f32, colour: Color32) {
        let rect =
            Rect::from_center_size(self.centre_of(middle), egui::Vec2::splat(self.side * (squares - 0.06)));
        let stroke = Stroke::new((self.side * 0.03).clamp(2.0, 5.0), colour);
        ui.painter().rect_stroke(rect, self.side * 0.13, stroke, StrokeKind::Middle);
    }
}

pub fn show(ui: &mut Ui, board: &Placed, shown: &Shown) {
    let (palette, position) = (Palette::of(ui), shown.session.position());
    if !position.rules().is_three_by_three() {
        coordinates(ui, board);
    }
    let hint = shown.answers.hint.answer().and_then(Option::as_ref);
    if let Some(hint) = hint {
        for &(mark, line) in &hint.lines {
            let ends = [board.centre_of(line.start), board.centre_of(line.end())];
            let stroke = Stroke::new(
                (board.side * 0.035).max(2.5),
                palette.mark(mark).lerp_to_gamma(palette.text, 0.35),
            );
            ui.painter().extend(egui::Shape::dashed_line(
                &ends,
                stroke,
                board.side * 0.16,
                board.side * 0.09,
            ));
        }
        board.frame(ui, hint.square, 1.0, palette.accent);
    }
    if let Some(Review::Turned(blunder)) = shown.answers.review.answer()
        && shown.session.game().played() > blunder.after
    {
        board.frame(ui, blunder.played, 1.0, palette.error);
    }
    if let Some(ratings) = shown.answers.analysis.answer().filter(|_| shown.coach.shows_analysis) {
        for &(square, rating) in ratings {
            let is_crossed =
                hint.is_some_and(|hint| hint.lines.iter().any(|(_, line)| line.contains(square)));
            label(ui, board, square, rating, is_crossed);
        }
    }

    // In Ultimate, where the move under the cursor would send the opponent.
    let pointed = shown.cursor.square.filter(|_| shown.session.person_to_move().is_some());
    if let Some(next) = pointed.and_then(|square| position.play(square).ok())
        && let Some((mark, required)) = next.to_move().zip(next.boards().and_then(ultimate::Boards::required))
    {
        board.frame(ui, ultimate::middle_of(required), 3.16, palette.mark(mark).gamma_multiply(0.7));
    }
}

fn coordinates(ui: &Ui, board: &Placed) {
    let write = |at: Pos2, text: String| {
        let font = FontId::proportional((board.side * 0.5).clamp(1.0, 13.0));
        ui.painter().text(at, Align2::CENTER_CENTER, text, font, Palette::of(ui).faint_text);
    };
    for col in 0..board.layout.0.columns() {
        write(
            egui::pos2(board.centre_of(Square::new(0, col)).x, board.rect.top() - 9.0),
            names::column(col).to_string(),
        );
    }
    for row in 0..board.layout.0.rows() {
        write(
            egui::pos2(board.rect.left() - 12.0, board.centre_of(Square::new(row, 0)).y),
            names::row(row).to_string(),
        );
    }
}

/// Whether a square is too small for words, and gets a letter and a number.
pub fn is_terse(board: &Placed) -> bool {
    board.side < 84.0
}

/// Proofs are words in bold, and estimates are plain percentages.
fn label(ui: &mut Ui, board: &Placed, square: Square, rating: Rating, is_crossed: bool) {
    let palette = Palette::of(ui);
    let size = if is_terse(board) {
        (board.side * 0.33).clamp(1.0, 16.0)
    } else {
        (board.side * 0.15).clamp(14.0, 26.0)
    };
    let bound = if matches!(rating, Rating::Within(_)) { "≤" } else { "" };
    let ending = |word: &str, value| {
        let turns = names::turns(value);
        if is_terse(board) { format!("{word:.1}{bound}{turns}") } else { format!("{word} in {bound}{turns}") }
    };
    let text = match rating {
        Rating::Estimate(share) => {
            let percent = (100.0 * share).clamp(1.0, 99.0);
            // Without its sign, the number can be large enough to read.
            let (sign, size) = if board.side < 36.0 { ("", size * 1.6) } else { ("%", size) };
            egui::RichText::new(format!("{percent:.0}{sign}")).size(size).color(palette.text)
        }
        Rating::Exact(value) | Rating::Within(value) => {
            let (words, colour) = match value {
                Value::Win(_) => (ending("Win", value), palette.accent),
                Value::Draw => (if is_terse(board) { "D" } else { "Draw" }.to_owned(), palette.text),
                Value::Loss(_) => (ending("Loss", value), palette.error),
            };
            egui::RichText::new(words).font(bold(size)).color(colour)
        }
    };
    let text = if is_crossed { text.background_color(palette.square) } else { text };
    let rect = Rect::from_center_size(board.centre_of(square), egui::Vec2::splat(board.side));
    ui.place(rect, egui::Label::new(text).extend());
}
