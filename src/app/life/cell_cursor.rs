//! A cursor for the keyboard: the arrow keys move it, and `Enter` stands for the left button.

use bevy::prelude::*;

use super::{
    bench::{Bench, Edit, Outcome},
    document::Document,
    pointer::{Hand, Tool},
};
use crate::{
    app::{Phase, cells::View, ui::Stage},
    life::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, put_away_when_of_no_use.after(Phase::Apply).before(Phase::Present));
}

/// In pixels. The cursor could hardly be seen on a cell this small.
const SMALLEST_CELL: f64 = 6.0;

fn middle_of(cell: Cell, view: &View) -> Vec2 {
    view.offset_of(cell) + view.scale() as f32 / 2.0
}

/// The first press only shows the cursor. A line or a rectangle takes one press at each end.
pub fn press(hand: &mut Hand, bench: &mut Bench, document: &mut Document) -> Outcome {
    let view = &mut document.viewpoint.view;
    let Some(cell) = hand.cursor else {
        view.zoom((2.0 * SMALLEST_CELL / view.scale()).max(1.0), Vec2::ZERO);
        hand.cursor = Some(view.cell_at(Vec2::ZERO));
        if hand.tool == Tool::Pan {
            hand.tool = Tool::Pencil;
        }
        bench.clear(document);
        return Ok(Vec::new());
    };
    if !bench.is_dragging() {
        let at = middle_of(cell, view);
        bench.apply(Edit::Press(hand.tool, at), document)?;
        if matches!(hand.tool, Tool::Line | Tool::Select) {
            return Ok(Vec::new());
        }
    }
    bench.release(document)
}

/// Moves the cursor from `cell`, and the view with it at the edge of the stage.
pub fn step(
    cell: Cell,
    (right, down): (i8, i8),
    hand: &mut Hand,
    bench: &mut Bench,
    document: &mut Document,
    stage: Vec2,
) -> Outcome {
    let to = Some(cell.moved(right.into(), down.into())).filter(|to| to.is_within_limit()).unwrap_or(cell);
    let view = &mut document.viewpoint.view;
    let (at, reach) = (middle_of(to, view), (stage / 2.0 - view.scale() as f32).max(Vec2::ZERO));
    let within = at.clamp(-reach, reach);
    view.pan(within - at);
    hand.cursor = Some(to);
    bench.apply(Edit::Move(within), document)
}

/// The arrow keys then go back to moving the cells in hand, the selection or the view.
fn put_away_when_of_no_use(
    mut hand: ResMut<Hand>,
    mut bench: ResMut<Bench>,
    mut document: Document,
    stage: Res<Stage>,
) {
    let Some(cell) = hand.cursor else { return };
    let view = document.viewpoint.view;
    let is_visible = view.scale() > SMALLEST_CELL && view.area(stage.rect.size()).contains(cell);
    let has_selection = !bench.is_dragging() && bench.area_in(&document).is_some();
    if !is_visible || has_selection || bench.held().is_some() {
        hand.cursor = None;
        if bench.is_dragging() {
            bench.let_go(&mut document).ok();
        }
    }
}
