//! Carrying out a drag: the press, each move, and the release. The tool chooses the kind of drag.

use super::{
    in_hand::{ClickAction, InHand},
    pending::{EditResult, Editing},
    tools::{Press, Tool, brush_path},
};
use crate::{
    app::{
        feedback::cue::Cue,
        screens::life::document::{AskLabel, EditKind},
    },
    life::{Bounds, Cell, cell_set::CellSet, limit::Memory, tiling::Tiling},
    progress::unwatched,
};

impl Editing<'_> {
    /// Puts down floating cells, or else picks up the selection under `cell`, or else uses `tool`.
    pub fn press(&mut self, tool: &dyn Tool, cell: Cell) -> EditResult {
        if self.in_hand.is_floating() {
            self.move_to(cell)?;
            return self.place();
        }
        let (live, scale) = (&self.document.live().cells, self.document.viewpoint.view.scale());
        let gripped = self.in_hand.selection(live)?.filter(|selection| selection.clip.area.contains(cell));
        *self.in_hand = match gripped {
            Some(selection) => InHand::Carried {
                centre: selection.clip.area.centre(),
                selection,
                grip: cell,
                is_lifted: false,
            },
            None if scale < 1.0 && !tool.info().selects => InHand::Nothing,
            None => tool.press(Press { cell, live, state: self.state(), scale, tiling: self.tiling() }),
        };
        // Pause, so that the cells do not move away while they are being selected.
        if matches!(*self.in_hand, InHand::Marquee { .. } | InHand::Carried { .. }) {
            self.document.clock.set_running(false);
        }
        if self.in_hand.is_dragging() {
            self.document.begin_change();
        }
        self.move_to(cell)
    }

    /// Returns the state to draw with.
    pub fn state(&self) -> u8 {
        self.pointer.state_under(self.document.live().rule.family)
    }

    pub fn tiling(&self) -> Tiling {
        self.document.live().rule.tiling()
    }

    pub fn move_to(&mut self, to: Cell) -> EditResult {
        let (chosen, tiling) = (self.state(), self.tiling());
        match &mut *self.in_hand {
            // Paint the whole line from the last cell, so that a fast stroke leaves no gaps.
            InHand::Stroke { last, state, radius } => {
                let (cells, state) = (brush_path(std::mem::replace(last, to), to, *radius, tiling)?, *state);
                self.paint(&cells, state)?;
            }
            InHand::Shape { cells_to, cells } => *cells = cells_to(to)?.in_state(chosen),
            // A click that does not move only drops the selection.
            InHand::Marquee { from, area } if *from != to || area.is_some() => {
                *area = Bounds::around([*from, to])
            }
            InHand::Carried { selection, grip, centre, is_lifted } if *grip != to || *is_lifted => {
                let along = |centre: i64, to: i64, grip: i64| centre.saturating_add(to.saturating_sub(grip));
                let centre = Cell::new(along(centre.x, to.x, grip.x), along(centre.y, to.y, grip.y));
                selection.clip = selection.clip.centred_on(centre, tiling);
                if !std::mem::replace(is_lifted, true) {
                    self.document.set_cells(selection.rest.clone())?;
                }
            }
            // Recentre only when the pointer reaches another cell, so that a click keeps any nudges made by
            // key.
            InHand::Floating { clip, pointed, .. } if *pointed != Some(to) => {
                (*clip, *pointed) = (clip.centred_on(to, tiling), Some(to))
            }
            _ => {}
        }
        Ok(())
    }

    /// Ends any drag where it is.
    pub fn release(&mut self) -> EditResult {
        *self.in_hand = match self.in_hand.clone() {
            InHand::Stroke { .. } => InHand::Nothing,
            InHand::Click(ClickAction::FloodFill, cell) => return self.flood_fill(cell),
            InHand::Click(ClickAction::Label, cell) => {
                self.labels.write(AskLabel(cell));
                InHand::Nothing
            }
            InHand::Shape { cells, .. } => self.paint(&cells, self.state()).map(|()| InHand::Nothing)?,
            InHand::Marquee { area, .. } => area.map_or(InHand::Nothing, InHand::Area),
            InHand::Carried { selection, is_lifted: true, .. } => return self.put_down(selection),
            InHand::Carried { selection, .. } => InHand::Selection(selection),
            _ => return Ok(()),
        };
        self.document.end_change(EditKind::Amend);
        Ok(())
    }

    /// Sets `cells` to `state`, ignoring any outside a bounded grid. This needs no job, because the time that
    /// it takes depends on `cells` and not on the size of the pattern.
    fn paint(&mut self, cells: &CellSet, state: u8) -> EditResult {
        let live = self.document.live();
        let on_grid =
            live.rule.grid.map(|grid| cells.cropped(grid.bounds(), Memory::default())).transpose()?;
        let cells = on_grid.as_ref().unwrap_or(cells);
        let painted = unwatched(async |progress| {
            if state > 0 {
                live.cells.with(&cells.in_state(state), progress).await
            } else {
                live.cells.without(cells, progress).await
            }
        })?;
        let changes_state = |cell| state > 0 && live.cells.state(cell) != state;
        if painted.population() != live.cells.population() || cells.cells().any(changes_state) {
            self.document.set_cells(painted)?;
            self.cues.write(Cue::Drawing);
        }
        Ok(())
    }
}
