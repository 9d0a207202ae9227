//! The review's graph of who stood better after each move.

use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::{
    app::ui::{Palette, widgets},
    tictactoe::{Mark, coach::Review},
};

const HEIGHT: f32 = 72.0;

/// Shows a bar for each position, up where X stood better and down where O did, with a dot on each mistake and a
/// line at the `current` position. Returns the position that was clicked or dragged to.
pub fn show(ui: &mut Ui, review: &Review, current: Option<usize>) -> Option<usize> {
    let (frame, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Graph of who stood better"));
    let (palette, painter) = (Palette::of(ui), ui.painter());
    painter.rect_filled(frame, widgets::RADIUS, palette.canvas);
    for (mark, corner) in [(Mark::X, Align2::LEFT_TOP), (Mark::O, Align2::LEFT_BOTTOM)] {
        painter.text(
            corner.pos_in_rect(&frame.shrink(5.0)),
            corner,
            mark,
            widgets::bold(12.0),
            palette.mark(mark),
        );
    }

    let plot = frame.shrink(7.0).with_min_x(frame.left() + 18.0);
    let width = plot.width() / review.scores.len() as f32;
    let point = |index: usize, score: f32| {
        pos2(plot.left() + width * (index as f32 + 0.5), egui::lerp(plot.bottom()..=plot.top(), score))
    };
    painter.hline(plot.x_range(), plot.center().y, Stroke::new(1.0, palette.outline));
    for (index, score) in
        review.scores.iter().enumerate().filter_map(|(index, score)| Some((index, (*score)?)))
    {
        let colour = if (score - 0.5).abs() < 0.01 {
            palette.faint_text
        } else {
            palette.mark(if score > 0.5 { Mark::X } else { Mark::O })
        };
        let bar =
            Rect::from_two_pos(point(index, 0.5), point(index, score)).expand2(vec2(0.42 * width, 0.75));
        painter.rect_filled(bar, 0, colour.gamma_multiply(0.8));
    }
    if let Some(index) = current {
        painter.vline(point(index, 0.5).x, frame.y_range(), Stroke::new(1.5, palette.text));
    }
    for index in review.mistakes.iter().map(|mistake| mistake.after + 1) {
        let at = point(index, review.scores[index].unwrap_or(0.5));
        painter.circle(at, 3.5, palette.error, Stroke::new(1.5, palette.canvas));
    }
    let pointer = response.interact_pointer_pos()?;
    Some((((pointer.x - plot.left()) / width) as usize).min(review.scores.len() - 1))
}
