//! Edits that change the states of many cells at once: a flood fill, recolouring, and clearing History's trail.

use super::{
    clip::Clip,
    in_hand::{InHand, Selection},
    pending::{EditResult, Edited, Editing},
};
use crate::{
    app::screens::life::document::EditKind,
    life::{Cell, Pattern, flood},
    wording,
};

/// The state of a cell that was once alive, under a History or Super rule.
const TRAIL: u8 = 2;

impl Editing<'_> {
    /// Fills the region round `cell` with the state to draw with. Like the pencil, it erases instead if the
    /// region is in that state already.
    pub fn flood_fill(&mut self, cell: Cell) -> EditResult {
        let (live, state) = (Pattern::clone(self.document.live()), self.state());
        self.start("Filling…", async move |progress| {
            let region = match flood::region(&live, cell).await? {
                Ok(region) => region,
                Err(refusal) => {
                    return Ok(Edited {
                        refusal: Some(wording::sentence(&refusal.to_string())),
                        ..Edited::default()
                    });
                }
            };
            let cells = if live.cells.state(cell) == state {
                live.cells.without(&region, progress).await?
            } else {
                live.cells.with(&region.in_state(state), progress).await?
            };
            Ok(Edited { cells: Some(cells), edit: EditKind::Derive, ..Edited::default() })
        })
    }

    /// Puts the selection's live cells in the state to draw with.
    pub fn recolour(&mut self) -> EditResult {
        let (state, counted) = (self.state(), self.document.live().rule.family.counted_bits());
        self.change_states("Recolouring…", move |old| if old & counted == 0 { old } else { state })
    }

    /// Empties the cells that were once alive, in the selection if there is one. Other marks stay.
    pub fn clear_trail(&mut self) -> EditResult {
        if !self.document.live().rule.family.has_marks() {
            self.notices.report("There is no trail, since History is off.");
            return Ok(());
        }
        self.change_states("Clearing the trail…", |old| if old == TRAIL { 0 } else { old })
    }

    /// Maps the states of the selected cells, or of all the cells if nothing is selected.
    fn change_states(
        &mut self,
        doing: &str,
        change: impl Fn(u8) -> u8 + Send + Sync + 'static,
    ) -> EditResult {
        let (selection, cells) = (self.selection()?, self.document.live().cells.clone());
        self.start(doing, async move |progress| match selection {
            Some(selection) => {
                let clip = Clip::new(selection.clip.cells.mapped(&change), selection.clip.area);
                Selection { clip, ..selection }.merged(EditKind::Derive, progress).await
            }
            None => Ok(Edited {
                cells: Some(cells.mapped(&change)),
                in_hand: InHand::Nothing,
                edit: EditKind::Derive,
                refusal: None,
            }),
        })
    }
}
