//! What is written on the board: the analysis, and what the coach points at.

use bevy_egui::egui::{self, Rect, Ui};

use super::shown::Shown;
use crate::{
    app::{
        drawing::board::Placed,
        ui::{Palette, widgets::bold},
    },
    tictactoe::{
        Square, Value,
        coach::{Review, names},
        rating::Rating,
        ultimate,
    },
};

pub fn show(ui: &mut Ui, board: &Placed, shown: &Shown) {
    let (palette, position) = (Palette::of(ui), shown.session.position());
    board.coordinates(ui);
    let hint = shown.answers.hint.answer().and_then(Option::as_ref);
    if let Some(hint) = hint {
        board.hint(ui, hint);
    }
    if let Some(Review::Turned(blunder)) = shown.answers.review.answer()
        && shown.session.game().played() >= blunder.after
    {
        board.point_out(ui, blunder.played, palette.error, "Mistake");
        if shown.session.game().played() == blunder.after {
            board.point_out(ui, blunder.better, palette.accent, "Better");
        }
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
