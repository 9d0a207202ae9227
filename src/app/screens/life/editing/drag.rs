//! What the button does from going down to coming up.

use super::{
    clip::Clip,
    in_hand::InHand,
    pending::{Editing, Outcome},
    tool::Tool,
};
use crate::{
    app::{feedback::cue::Cue, screens::life::document::Edit},
    life::{Bounds, Cell, LimitError, cell_set::CellSet, limit::Memory},
    progress::unwatched,
};

/// More cells than any screen has pixels across. Only a leap of the view could make a longer line.
const MAX_LINE: u64 = 20_000;

/// However small the cells, the eraser reaches about this many pixels from the pointer.
const ERASER_REACH: f64 = 6.0;

/// The cells that a square brush covers on its way, or none if that is too long.
fn line(from: Cell, to: Cell, radius: i64) -> Result<CellSet, LimitError> {
    let is_short = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= MAX_LINE;
    let path = from.line_to(to).take_while(|_| is_short);
    CellSet::from_cells(path.flat_map(|centre| centre.around(radius)).filter(|cell| cell.is_within_limit()))
}

impl Editing<'_> {
    pub fn press(&mut self, tool: Tool, cell: Cell) -> Outcome {
        if self.in_hand.is_floating() {
            self.move_to(cell)?;
            return self.place();
        }
        let (live, scale) = (&self.document.live().cells, self.document.viewpoint.view.scale());
        let state = self.state();
        let gripped = self.in_hand.selection(live)?.filter(|selection| selection.clip.area.contains(cell));
        *self.in_hand = match (gripped, tool) {
            (Some(selection), _) => InHand::Carried {
                centre: selection.clip.area.centre(),
                selection,
                grip: cell,
                is_lifted: false,
            },
            (_, Tool::Select) => InHand::Rectangle { from: cell, area: None },
            (_, Tool::Pan | Tool::Why) => InHand::Nothing,
            _ if scale < 1.0 => InHand::Nothing,
            (_, Tool::Pencil) => InHand::Stroke {
                last: cell,
                state: if live.state(cell) == state { 0 } else { state },
                radius: 0,
            },
            (_, Tool::Eraser) => {
                InHand::Stroke { last: cell, state: 0, radius: (ERASER_REACH / scale) as i64 }
            }
            (_, Tool::Line) => {
                InHand::Line { from: cell, clip: Clip::new(CellSet::default(), Bounds::spanning(cell, cell)) }
            }
        };
        // What is being selected must stay where it is.
        if matches!(*self.in_hand, InHand::Rectangle { .. } | InHand::Carried { .. }) {
            self.document.clock.set_running(false);
        }
        if self.in_hand.is_dragging() {
            self.document.begin_change();
        }
        self.move_to(cell)
    }

    /// The state to draw with.
    pub fn state(&self) -> u8 {
        self.pointer.state_under(self.document.live().rule.family)
    }

    pub fn move_to(&mut self, to: Cell) -> Outcome {
        let chosen = self.state();
        match &mut *self.in_hand {
            // The whole way from the last cell is drawn, so that a fast hand leaves no gaps.
            InHand::Stroke { last, state, radius } => {
                let (cells, state) = (line(std::mem::replace(last, to), to, *radius)?, *state);
                self.paint(&cells, state)?;
            }
            InHand::Line { from, clip } => clip.cells = line(*from, to, 0)?.in_state(chosen),
            // A click that does not move only drops the selection.
            InHand::Rectangle { from, area } if *from != to || area.is_some() => {
                *area = Bounds::around([*from, to])
            }
            InHand::Carried { selection, grip, centre, is_lifted } if *grip != to || *is_lifted => {
                let along = |centre: i64, to: i64, grip: i64| centre.saturating_add(to.saturating_sub(grip));
                let centre = Cell::new(along(centre.x, to.x, grip.x), along(centre.y, to.y, grip.y));
                selection.clip = selection.clip.centred_on(centre);
                if !std::mem::replace(is_lifted, true) {
                    self.document.set_cells(selection.rest.clone())?;
                }
            }
            // A click must put them down as the keys have left them.
            InHand::Floating { clip, pointed, .. } if *pointed != Some(to) => {
                (*clip, *pointed) = (clip.centred_on(to), Some(to))
            }
            _ => {}
        }
        Ok(())
    }

    /// Ends any drag where it is.
    pub fn release(&mut self) -> Outcome {
        *self.in_hand = match self.in_hand.clone() {
            InHand::Stroke { .. } => InHand::Nothing,
            InHand::Line { clip, .. } => self.paint(&clip.cells, self.state()).map(|()| InHand::Nothing)?,
            InHand::Rectangle { area, .. } => area.map_or(InHand::Nothing, InHand::Area),
            InHand::Carried { selection, is_lifted: true, .. } => return self.put_down(selection),
            InHand::Carried { selection, .. } => InHand::Selection(selection),
            _ => return Ok(()),
        };
        self.document.end_change(Edit::Amend);
        Ok(())
    }

    /// It takes no longer for a large pattern. What is outside a bounded grid is left out in silence.
    fn paint(&mut self, cells: &CellSet, state: u8) -> Outcome {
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
