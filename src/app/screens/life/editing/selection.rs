//! Making a selection, and changing what is selected or floating.

use bevy::math::Vec2;

use super::{
    clip::Clip,
    in_hand::{InHand, Selection},
    pending::{Edited, Editing, Outcome},
};
use crate::{
    app::screens::life::document::Edit,
    life::{
        Bounds, Cell, LimitError, Orientation, Pattern, analysis, cell_set::CellSet, limit::Memory,
        paste::PasteMode, soup::Soup,
    },
    progress::Progress,
};

/// Puts the selected cells among the rest, and keeps them selected.
pub(super) async fn merged(
    selection: Selection,
    edit: Edit,
    progress: &Progress,
) -> Result<Edited, LimitError> {
    let cells = selection.rest.with(&selection.clip.cells, progress).await?;
    Ok(Edited { cells: Some(cells), in_hand: InHand::Selection(selection), edit })
}

impl Editing<'_> {
    pub fn selection(&self) -> Result<Option<Selection>, LimitError> {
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
            self.document.end_change(Edit::Derive);
        }
        Ok(())
    }

    pub fn clear_outside(&mut self) -> Outcome {
        if let Some(selection) = self.selection()?.filter(|selection| selection.rest.population() > 0) {
            *self.in_hand = InHand::Area(selection.clip.area);
            self.document.set_cells(selection.clip.cells)?;
            self.document.end_change(Edit::Derive);
        }
        Ok(())
    }

    pub fn shrink(&mut self) -> Outcome {
        if let Some(area) =
            self.selection()?.map(|selection| selection.clip.cells.bounds()).transpose()?.flatten()
        {
            *self.in_hand = InHand::Area(area);
        }
        Ok(())
    }

    /// What is not alive takes the state to draw with.
    pub fn invert(&mut self) -> Outcome {
        let Some(area) = self.in_hand.selected_area() else { return Ok(()) };
        let (live, state) = (Pattern::clone(self.document.live()), self.state());
        self.document.clock.set_running(false);
        self.start("Inverting…", async move |progress| {
            let alive = live.cells.cropped(area, Memory::default())?.counted(live.rule.family.counted_bits());
            let clip =
                Clip::new(CellSet::filling(area)?.without(&alive, progress).await?.in_state(state), area);
            merged(
                Selection { clip, rest: live.cells.without_area(area, Memory::default())?, is_drawn: true },
                Edit::Derive,
                progress,
            )
            .await
        })
    }

    /// Moves what is floating to the corner of `area`, or else selects that, bringing the selected cells if it `carries` them.
    pub fn set_area(&mut self, area: Bounds, carries: bool) -> Outcome {
        let Some(old) = self.in_hand.outline().filter(|_| carries || self.in_hand.is_floating()) else {
            *self.in_hand = InHand::Area(area);
            self.document.clock.set_running(false);
            return Ok(());
        };
        if !self.in_hand.is_floating() && (old.width, old.height) != (area.width, area.height) {
            *self.in_hand = InHand::Area(Bounds { x: old.x, y: old.y, ..area });
        }
        if old.top_left() == area.top_left() {
            Ok(())
        } else {
            self.nudge(area.x.saturating_sub(old.x), area.y.saturating_sub(old.y))
        }
    }

    pub fn fill(&mut self, soup: Soup, area: Bounds) -> Outcome {
        let rest = self.document.live().cells.without_area(area, Memory::default())?;
        self.document.clock.set_running(false);
        let state = self.state();
        self.start("Filling…", async move |progress| {
            let clip = Clip::new(soup.cells(area, progress).await?.in_state(state), area);
            merged(Selection { clip, rest, is_drawn: true }, Edit::Derive, progress).await
        })
    }

    /// Takes up `pattern`, in the middle of the view. It floats with only the states that it will land with.
    pub fn float(&mut self, pattern: Pattern) -> Outcome {
        let middle = self.document.viewpoint.view.cell_at(Vec2::ZERO);
        let mut landing = Pattern { cells: pattern.cells.clone(), rule: pattern.rule, ..Pattern::default() };
        landing.fit_states_to(self.document.live().rule.family);
        // Even if no cell is left, it can still be opened by itself.
        *self.in_hand = match pattern.cells.bounds()? {
            Some(area) => {
                let clip = Clip::new(landing.cells, area).centred_on(middle);
                InHand::Floating { clip, pattern: Box::new(pattern), pointed: None }
            }
            None => InHand::Nothing,
        };
        Ok(())
    }

    /// Puts down the floating cells where they are. A running pattern runs on.
    pub fn place(&mut self) -> Outcome {
        let paste = self.in_hand.paste(self.document.live(), self.pointer.paste_mode);
        let Some(mut paste) = paste.filter(|_| self.in_hand.is_floating()) else { return Ok(()) };
        self.pointer.last_place = Some(paste.area.top_left());
        self.start("Pasting…", async move |progress| {
            let cells = paste.result(progress).await?.cells;
            let covers_nothing = cells.population()
                == paste.under.cells.population().saturating_add(paste.over.cells.population());
            let edit = if covers_nothing { Edit::Amend } else { Edit::Overwrite };
            // Only what was merely added can be taken up again.
            let in_hand = if paste.mode == PasteMode::Or {
                InHand::Selection(Selection {
                    clip: Clip::new(paste.over.cells, paste.area),
                    rest: paste.under.cells,
                    is_drawn: false,
                })
            } else {
                InHand::Area(paste.area)
            };
            Ok(Edited { cells: Some(cells), in_hand, edit })
        })
    }

    pub fn put_down(&mut self, selection: Selection) -> Outcome {
        self.document.clock.set_running(false);
        self.start("Moving…", async move |progress| merged(selection, Edit::Amend, progress).await)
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
        let lattice = self.document.live().rule.family.lattice();
        let mut in_hand = self.in_hand.clone();
        if in_hand.loose_clip().is_some() {
            self.start(doing, async move |progress| {
                if let Some(clip) = in_hand.loose_clip() {
                    *clip = clip.reoriented(way, lattice, progress).await?;
                }
                Ok(Edited { in_hand, ..Edited::default() })
            })?;
        } else if let Some(selection) = self.selection()?.filter(|_| !in_hand.is_dragging()) {
            self.document.clock.set_running(false);
            self.start(doing, async move |progress| {
                merged(
                    Selection { clip: selection.clip.reoriented(way, lattice, progress).await?, ..selection },
                    Edit::Amend,
                    progress,
                )
                .await
            })?;
        }
        Ok(())
    }
}
