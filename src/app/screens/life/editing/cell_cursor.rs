//! A cursor for the keyboard: the arrow keys move it, and `Enter` stands for the left button.

use bevy::prelude::*;

use super::{
    in_hand::InHand,
    pending::{EditResult, Editing},
    tools::Pencil,
};
use crate::life::{Bounds, Cell};

/// The cursor could hardly be seen on a cell this small.
const MIN_CELL_PIXELS: f64 = 6.0;

impl Editing<'_> {
    /// Handles `Enter`. The first press only shows the cursor, and later ones use the tool there.
    pub fn press_at_cursor(&mut self) -> EditResult {
        let tool = self.pointer.tool;
        let Some(cell) = self.pointer.cursor else {
            // A drag with no cursor belongs to the mouse, and is left alone.
            if !self.in_hand.is_dragging() {
                let view = &mut self.document.viewpoint.view;
                view.zoom((2.0 * MIN_CELL_PIXELS / view.scale()).max(1.0), Vec2::ZERO);
                self.pointer.cursor = Some(view.cell_at(Vec2::ZERO));
                self.pointer.tool = if tool.info().pans { &Pencil } else { tool };
                *self.in_hand = InHand::Nothing;
            }
            return Ok(());
        };
        if !self.in_hand.is_dragging() {
            self.press(tool, cell)?;
            if tool.info().has_two_ends {
                return Ok(());
            }
        }
        self.release()
    }

    /// Moves the cursor to `cell`, and pans as far as is needed to keep it on a stage of `size`.
    pub fn move_cursor(&mut self, cell: Cell, size: Vec2) -> EditResult {
        if !cell.is_within_limit() {
            return Ok(());
        }
        let view = &mut self.document.viewpoint.view;
        let scale = view.scale() as f32;
        let (at, reach) = (view.centre_of(cell), (size / 2.0 - scale).max(Vec2::ZERO));
        view.pan(at.clamp(-reach, reach) - at);
        self.pointer.cursor = Some(cell);
        self.move_to(cell)
    }

    /// Hides the cursor if it is out of sight or something is selected. The arrow keys then go back to moving
    /// the selection or the view.
    pub fn hide_cursor_if_unusable(&mut self, size: Vec2) {
        let Some(cell) = self.pointer.cursor else { return };
        let view = self.document.viewpoint.view;
        let is_visible = view.scale() > MIN_CELL_PIXELS && view.shows(Bounds::spanning(cell, cell), size);
        if !is_visible || (!self.in_hand.is_dragging() && self.in_hand.outline().is_some()) {
            self.pointer.cursor = None;
            if self.in_hand.is_dragging() {
                self.let_go();
            }
        }
    }
}
