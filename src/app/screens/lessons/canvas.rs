//! Draws an exercise's cells, and over them the editable area, the target, the player's marks and the
//! hints.

use bevy::prelude::*;
use bevy_egui::egui::{self, Stroke, StrokeKind, Ui};

use super::{
    attempt::{Attempt, AttemptState, SCREENS},
    command::ExerciseCursor,
};
use crate::{
    app::{
        Phase,
        drawing::cells::{self, CanvasPainter, CanvasScene, Effects},
        ui::{
            CellLayout, Palette, Stage, why,
            widgets::{self, icon},
        },
    },
    life::{
        Bounds, Cell,
        exercise::{AttemptFailure, Goal, pattern_of},
        view::View,
    },
    tictactoe::Mark,
};

pub fn plugin(app: &mut App) {
    for &screen in SCREENS {
        app.add_systems(OnEnter(screen), cells::spawn_canvas);
    }
    app.add_systems(Update, paint.in_set(Phase::Present).run_if(Stage::is_laid_out_for_any(SCREENS)));
}

pub fn view_of(attempt: &Attempt, stage: &Stage) -> View {
    attempt.zoomed_view.unwrap_or_else(|| whole_view(attempt, stage))
}

pub fn whole_view(attempt: &Attempt, stage: &Stage) -> View {
    View::fitting(attempt.exercise().scene.bounds, default(), stage.rect.size(), View::MAX_SCALE)
}

/// Returns the cell that a click would mark or unmark.
fn pointed(attempt: &Attempt, cursor: &ExerciseCursor) -> Option<Cell> {
    cursor.0.filter(|cell| attempt.is_marking() && attempt.exercise().scene.area.contains(cell))
}

fn paint(attempt: Res<Attempt>, cursor: Res<ExerciseCursor>, stage: Res<Stage>, mut painter: CanvasPainter) {
    let exercise = attempt.exercise();
    let ghost =
        pointed(&attempt, &cursor).filter(|cell| exercise.piece.is_some() && !attempt.marks.contains(cell));
    let ghost = ghost.map(|cell| pattern_of(&exercise.cells_of(cell)).cells);
    painter.paint(&CanvasScene {
        pattern: &attempt.cells,
        has_changed: attempt.is_changed() || cursor.is_changed(),
        view: view_of(&attempt, &stage),
        brightness: 1.0,
        has_grid: true,
        pointed: None,
        effects: Effects { ghost: ghost.as_ref(), ..default() },
    });
}

pub fn overlay(ui: &Ui, canvas: egui::Rect, view: View, attempt: &Attempt, cursor: &ExerciseCursor) {
    let (exercise, palette, painter) = (attempt.exercise(), Palette::of(ui), ui.painter_at(canvas));
    let layout = CellLayout::of_view(&view, ui, canvas);
    let rect_of = |cell| layout.rect_of(Bounds::spanning(cell, cell));
    let side = rect_of(Cell::default()).width();
    let width = (side * 0.06).clamp(1.5, 4.0);
    let frame = |cell, colour| {
        let rect = rect_of(cell).shrink(side * 0.03);
        painter.rect_stroke(rect, side * 0.18, (width, colour), StrokeKind::Inside);
    };
    let ink = |cell| if attempt.cells.cells.contains(cell) { palette.on_accent } else { palette.text };

    let area = &exercise.scene.area;
    for &cell in area.iter().filter(|_| attempt.is_marking()) {
        let rect = rect_of(cell);
        if !attempt.cells.cells.contains(cell) {
            painter.rect_filled(rect.shrink(side * 0.05), side * 0.18, palette.square);
        }
        for (beyond, ends) in [
            (cell.moved(0, -1), [rect.left_top(), rect.right_top()]),
            (cell.moved(0, 1), [rect.left_bottom(), rect.right_bottom()]),
            (cell.moved(-1, 0), [rect.left_top(), rect.left_bottom()]),
            (cell.moved(1, 0), [rect.right_top(), rect.right_bottom()]),
        ] {
            if !area.contains(&beyond) && !exercise.scene.live.contains(&beyond) {
                painter.line_segment(ends, (1.5, palette.faint_text));
            }
        }
    }
    exercise.target.0.iter().for_each(|&cell| frame(cell, palette.mark(Mark::O)));

    let is_answer = matches!(exercise.goal, Goal::Answer { .. });
    for &cell in attempt.marks.iter().filter(|_| attempt.is_marking() || is_answer) {
        let centre = rect_of(cell).center();
        if is_answer {
            painter.circle_stroke(centre, side * 0.24, Stroke::new(side * 0.09, ink(cell)));
        } else {
            painter.circle_filled(centre, (side * 0.1).max(2.0), ink(cell));
        }
    }
    for cell in attempt.hinted_marks().filter(|cell| attempt.is_marking() && !attempt.marks.contains(cell)) {
        let font = widgets::icons((side * 0.7).floor().max(1.0));
        painter.text(rect_of(cell).center(), egui::Align2::CENTER_CENTER, icon::LIGHTBULB, font, ink(cell));
        frame(cell, palette.mark(Mark::X));
    }
    if let Some(cell) = cursor.0.filter(|_| attempt.is_marking()) {
        frame(cell, if area.contains(&cell) { palette.text } else { palette.outline });
    }
    if pointed(attempt, cursor).is_some() && ui.rect_contains_pointer(canvas) {
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    if let AttemptState::Marking(Some(AttemptFailure { cell: Some(cell), .. })) = attempt.state {
        why::frame(ui, &layout, cell, &mut cell.around(1));
    }
}
