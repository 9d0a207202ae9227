//! Making a selection, and changing what is selected or floating.

use bevy::math::Vec2;

use super::{
    clip::Clip,
    in_hand::{InHand, Selection},
    pending::{Edited, Editing, Outcome},
};
use crate::{
    life::{
        Bounds, Cell, LimitError, Orientation, Pattern, analysis, cell_set::CellSet, limit::Memory,
        soup::Soup,
    },
    progress::Progress,
};

/// Puts the selected cells among the rest, and keeps them selected.
async fn merged(selection: Selection, progress: &Progress) -> Result<Edited, LimitError> {
    let cells = selection.rest.with(&selection.clip.cells, progress).await?;
    Ok(Edited { cells: Some(cells), in_hand: InHand::Selection(selection), notes: None })
}

impl Editing<'_> {
    fn selection(&self) -> Result<Option<Selection>, LimitError> {
        self.in_hand.selection(&self.document.live().cells)
    }

    pub fn select_all(&mut self) {
        *self.in_hand = self.document.live().bounds().map_or(InHand::Nothing, InHand::Area);
        self.document.clock.set_running(false);
    }

    pub fn select_object(&mut self, cell: Cell) -> Outcome {
        let live = Pattern::clone(self.document.live());
        self.document.clock.set_running(false);
        self.start("Selecting…", async move |progress| {
            let Some(mut clip) =
                Clip::around(CellSet::from_cells(analysis::object_at(&live.unmarked(), cell))?)?
            else {
                return Ok(Edited::default());
            };
            let rest = live.cells.without(&clip.cells, progress).await?;
            if live.cells.has_states() {
                clip.cells =
                    live.cells.cropped(clip.area, Memory::default())?.without(&rest, progress).await?;
            }
            Ok(Edited {
                in_hand: InHand::Selection(Selection { clip, rest, is_drawn: false }),
                ..Edited::default()
            })
        })
    }

    pub fn delete(&mut self) -> Outcome {
        if let Some(selection) = self.selection()?.filter(|selection| selection.clip.cells.population() > 0) {
            *self.in_hand = InHand::Nothing;
            self.document.set_cells(selection.rest)?;
            self.document.end_change();
        }
        Ok(())
    }

    pub fn fill(&mut self, soup: Soup, area: Bounds) -> Outcome {
        let rest = self.document.live().cells.without_area(area, Memory::default())?;
        self.document.clock.set_running(false);
        let state = self.state();
        self.start("Filling…", async move |progress| {
            let clip = Clip { cells: soup.cells(area, progress).await?.in_state(state), area };
            merged(Selection { clip, rest, is_drawn: true }, progress).await
        })
    }

    /// Takes up `pattern`, in the middle of the view.
    pub fn float(&mut self, pattern: Pattern) -> Outcome {
        let middle = self.document.viewpoint.view.cell_at(Vec2::ZERO);
        *self.in_hand = match Clip::around(pattern.cells.clone())? {
            Some(clip) => InHand::Floating { clip: clip.centred_on(middle), pattern: Box::new(pattern) },
            None => InHand::Nothing,
        };
        Ok(())
    }

    /// Puts down the floating cells where they are. A running pattern runs on.
    pub fn place(&mut self) -> Outcome {
        let InHand::Floating { clip, pattern } = self.in_hand.clone() else { return Ok(()) };
        let rest = self.document.live().cells.clone();
        let (family, mut pasted) = (
            self.document.live().rule.family,
            Pattern { cells: clip.cells, rule: pattern.rule, ..Pattern::default() },
        );
        let notes = (rest.population() == 0).then_some(pattern);
        self.start("Pasting…", async move |progress| {
            pasted.fit_states_to(family);
            let clip = Clip { cells: pasted.cells, area: clip.area };
            Ok(Edited { notes, ..merged(Selection { clip, rest, is_drawn: false }, progress).await? })
        })
    }

    pub fn put_down(&mut self, selection: Selection) -> Outcome {
        self.document.clock.set_running(false);
        self.start("Moving…", async move |progress| merged(selection, progress).await)
    }

    /// Moves what is floating or selected by some cells.
    pub fn nudge(&mut self, right: i64, down: i64) -> Outcome {
        if let Some(clip) = self.in_hand.loose_clip() {
            *clip = clip.nudged(right, down);
        } else if let Some(selection) = self.selection()?.filter(|_| !self.in_hand.is_dragging()) {
            self.put_down(Selection { clip: selection.clip.nudged(right, down), ..selection })?;
        }
        Ok(())
    }

    pub fn reorient(&mut self, way: Orientation) -> Outcome {
        let doing = if way.swaps_axes { "Turning…" } else { "Flipping…" };
        let mut in_hand = self.in_hand.clone();
        if in_hand.loose_clip().is_some() {
            self.start(doing, async move |progress| {
                if let Some(clip) = in_hand.loose_clip() {
                    *clip = clip.reoriented(way, progress).await?;
                }
                Ok(Edited { in_hand, ..Edited::default() })
            })?;
        } else if let Some(selection) = self.selection()?.filter(|_| !in_hand.is_dragging()) {
            self.document.clock.set_running(false);
            self.start(doing, async move |progress| {
                merged(
                    Selection { clip: selection.clip.reoriented(way, progress).await?, ..selection },
                    progress,
                )
                .await
            })?;
        }
        Ok(())
    }
}
