//! What is drawn over the board: the hint, the review's mistake and the analysis.

use bevy_egui::egui::{self, Rect, Ui};

use super::{
    coach::{Coach, CoachAnswers},
    session::TicTacToeSession,
};
use crate::{
    app::{
        drawing::board::BoardPainter,
        ui::{Palette, widgets::bold},
    },
    tictactoe::{Rating, Square, Value, coach::names},
};

pub fn show(
    ui: &mut Ui,
    board: &BoardPainter,
    session: &TicTacToeSession,
    coach: &Coach,
    answers: &CoachAnswers,
) {
    let hint = answers.hint.answer().and_then(Option::as_ref);
    if let Some(hint) = hint {
        board.hint(ui, hint);
    }
    if let Some(mistake) = answers.mistake_in_view(session) {
        board.mistake(ui, mistake, session.game().played());
    }
    if let Some(ratings) = answers.ratings(session).filter(|_| coach.shows_analysis) {
        for &(square, rating) in ratings {
            let is_crossed =
                hint.is_some_and(|hint| hint.lines.iter().any(|(_, line)| line.contains(square)));
            label(ui, board, square, rating, is_crossed);
        }
    }
}

/// Returns whether the squares are too small for `Win in 2`, and get `W2` instead.
pub fn needs_short_labels(board: &BoardPainter) -> bool {
    board.side < 84.0
}

/// Writes a move's rating on its square: a proved result in bold, and an estimate as a plain percentage. If
/// a hint's line crosses the square, the text gets a background to keep it legible.
fn label(ui: &mut Ui, board: &BoardPainter, square: Square, rating: Rating, is_crossed: bool) {
    let (palette, is_short) = (Palette::of(ui), needs_short_labels(board));
    let size =
        if is_short { (board.side * 0.33).clamp(1.0, 16.0) } else { (board.side * 0.15).clamp(14.0, 26.0) };
    let bound = if matches!(rating, Rating::Within(_)) { "≤" } else { "" };
    let ending = |word: &str, value| {
        let turns = names::turns(value);
        if is_short { format!("{word:.1}{bound}{turns}") } else { format!("{word} in {bound}{turns}") }
    };
    let text = match rating {
        Rating::Estimate(share) => {
            let percent = (100.0 * share).clamp(1.0, 99.0);
            // Dropping the percent sign leaves room for digits that are large enough to read.
            let (sign, size) = if board.side < 36.0 { ("", size * 1.6) } else { ("%", size) };
            egui::RichText::new(format!("{percent:.0}{sign}")).size(size).color(palette.text)
        }
        Rating::Exact(value) | Rating::Within(value) => {
            let (words, colour) = match value {
                Value::Win(_) => (ending("Win", value), palette.accent),
                Value::Draw => (if is_short { "D" } else { "Draw" }.to_owned(), palette.text),
                Value::Loss(_) => (ending("Loss", value), palette.error),
            };
            egui::RichText::new(words).font(bold(size)).color(colour)
        }
    };
    let text = if is_crossed { text.background_color(palette.square) } else { text };
    let rect = Rect::from_center_size(board.centre_of(square), egui::Vec2::splat(board.side));
    ui.place(rect, egui::Label::new(text).extend());
}
