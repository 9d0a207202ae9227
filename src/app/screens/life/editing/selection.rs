//! Making a selection, and changing what is selected or floating.

use bevy::math::Vec2;

use super::{
    clip::Clip,
    in_hand::{InHand, Selection},
    pending::{EditResult, Edited, Editing},
};
use crate::{
    app::screens::life::document::EditKind,
    life::{
        Bounds, Cell, LimitError, Orientation, Pattern, analysis, cell_set::CellSet, limit::Memory,
        paste::PasteMode, soup::Soup, tiling::Tiling,
    },
    progress::Progress,
};

impl Selection {
    /// Returns the edit that merges the selected cells with the rest, and keeps them selected.
    pub(super) async fn merged(self, edit: EditKind, progress: &Progress) -> Result<Edited, LimitError> {
        let cells = self.rest.with(&self.clip.cells, progress).await?;
        Ok(Edited { cells: Some(cells), in_hand: InHand::Selection(self), edit, refusal: None })
    }
}

impl Editing<'_> {
    pub fn selection(&self) -> Result<Option<Selection>, LimitError> {
        self.in_hand.selection(&self.document.live().cells)
    }

    pub fn select_all(&mut self) {
        *self.in_hand = self.document.live().bounds().map_or(InHand::Nothing, InHand::Area);
        self.document.clock.set_running(false);
    }

    pub fn select_object(&mut self, cell: Cell) -> EditResult {
        let live = Pattern::clone(self.document.live());
        self.document.clock.set_running(false);
        self.start("Selecting…", async move |progress| {
            let mut object = CellSet::from_cells(analysis::object_at(&live.unmarked(), cell))?;
            let Some(area) = object.bounds()? else { return Ok(Edited::default()) };
            let rest = live.cells.without(&object, progress).await?;
            if live.cells.has_states() {
                object = live.cells.cropped(area, Memory::default())?.without(&rest, progress).await?;
            }
            let clip = Clip::new(object, area);
            let in_hand = InHand::Selection(Selection { clip, rest, is_drawn: false });
            Ok(Edited { in_hand, ..Edited::default() })
        })
    }

    pub fn delete(&mut self) -> EditResult {
        if let Some(selection) = self.selection()?.filter(|selection| selection.clip.cells.population() > 0) {
            *self.in_hand = InHand::Nothing;
            self.document.set_cells(selection.rest)?;
            self.document.end_change(EditKind::Derive);
        }
        Ok(())
    }

    pub fn clear_outside(&mut self) -> EditResult {
        if let Some(selection) = self.selection()?.filter(|selection| selection.rest.population() > 0) {
            *self.in_hand = InHand::Area(selection.clip.area);
            self.document.set_cells(selection.clip.cells)?;
            self.document.end_change(EditKind::Derive);
        }
        Ok(())
    }

    pub fn shrink(&mut self) -> EditResult {
        let Some(selection) = self.selection()? else { return Ok(()) };
        if let Some(area) = selection.clip.cells.bounds()? {
            *self.in_hand = InHand::Area(area);
        }
        Ok(())
    }

    /// Kills the live cells in the selection, and sets all its others to the state to draw with.
    pub fn invert(&mut self) -> EditResult {
        let Some(area) = self.in_hand.selected_area() else { return Ok(()) };
        let (live, state) = (Pattern::clone(self.document.live()), self.state());
        self.document.clock.set_running(false);
        self.start("Inverting…", async move |progress| {
            let alive = live.cells.cropped(area, Memory::default())?.counted(live.rule.family.counted_bits());
            let clip =
                Clip::new(CellSet::filling(area)?.without(&alive, progress).await?.in_state(state), area);
            let rest = live.cells.without_area(area, Memory::default())?;
            Selection { clip, rest, is_drawn: true }.merged(EditKind::Derive, progress).await
        })
    }

    /// Moves floating cells to the corner of `area`, or else selects `area`. With `carries`, the selected
    /// cells are moved there too.
    pub fn set_area(&mut self, area: Bounds, carries: bool) -> EditResult {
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

    pub fn fill(&mut self, soup: Soup, area: Bounds) -> EditResult {
        let rest = self.document.live().cells.without_area(area, Memory::default())?;
        self.document.clock.set_running(false);
        let state = self.state();
        self.start("Filling…", async move |progress| {
            let clip = Clip::new(soup.cells(area, progress).await?.in_state(state), area);
            Selection { clip, rest, is_drawn: true }.merged(EditKind::Derive, progress).await
        })
    }

    /// Floats `pattern` in the middle of the view. States that the current rule lacks are converted now, so
    /// that the ghost shows exactly what will be put down.
    pub fn float(&mut self, pattern: Pattern) -> EditResult {
        let middle = self.document.viewpoint.view.cell_at(Vec2::ZERO);
        let mut landing = Pattern { cells: pattern.cells.clone(), rule: pattern.rule, ..Pattern::default() };
        landing.fit_states_to(self.document.live().rule.family);
        // A pattern from a bounded grid can have its triangles the other way up.
        let tiling = self.tiling();
        let points_up = |tiling: Tiling| tiling.points_up(Cell::default());
        let shift = i64::from(points_up(pattern.rule.tiling()) != points_up(tiling));
        // The area is that of the original cells, so that a paste that loses them all can still be opened by
        // itself.
        *self.in_hand = pattern.cells.bounds()?.map_or(InHand::Nothing, |area| {
            let clip = Clip::new(landing.cells.moved(shift.into(), 0), area.moved(shift, 0))
                .centred_on(middle, tiling);
            InHand::Floating { clip, pattern: Box::new(pattern), pointed: None }
        });
        Ok(())
    }

    /// Puts down the floating cells where they are, without pausing.
    pub fn place(&mut self) -> EditResult {
        let paste = self.in_hand.paste(self.document.live(), self.pointer.paste_mode);
        let Some(mut paste) = paste.filter(|_| self.in_hand.is_floating()) else { return Ok(()) };
        self.pointer.last_place = Some(paste.area.top_left());
        self.start("Pasting…", async move |progress| {
            let cells = paste.result(progress).await?.cells;
            let covers_nothing = cells.population()
                == paste.under.cells.population().saturating_add(paste.over.cells.population());
            let edit = if covers_nothing { EditKind::Amend } else { EditKind::Overwrite };
            // Only in Or mode can the pasted cells be lifted off again, so other modes select just the area.
            let in_hand = if paste.mode == PasteMode::Or {
                let clip = Clip::new(paste.over.cells, paste.area);
                InHand::Selection(Selection { clip, rest: paste.under.cells, is_drawn: false })
            } else {
                InHand::Area(paste.area)
            };
            Ok(Edited { cells: Some(cells), in_hand, edit, refusal: None })
        })
    }

    pub fn put_down(&mut self, selection: Selection) -> EditResult {
        self.document.clock.set_running(false);
        self.start("Moving…", async move |progress| selection.merged(EditKind::Amend, progress).await)
    }

    /// Moves the floating or selected cells by a number of cells.
    pub fn nudge(&mut self, right: i64, down: i64) -> EditResult {
        let tiling = self.tiling();
        if let Some(clip) = self.in_hand.loose_clip() {
            *clip = clip.nudged(right, down, tiling);
        } else if let Some(selection) = self.selection()?.filter(|_| !self.in_hand.is_dragging()) {
            self.put_down(Selection { clip: selection.clip.nudged(right, down, tiling), ..selection })?;
        }
        Ok(())
    }

    pub fn reorient(&mut self, way: Orientation) -> EditResult {
        let doing = if way.swaps_axes { "Turning…" } else { "Flipping…" };
        let tiling = self.tiling();
        let mut in_hand = self.in_hand.clone();
        if in_hand.loose_clip().is_some() {
            self.start(doing, async move |progress| {
                if let Some(clip) = in_hand.loose_clip() {
                    *clip = clip.reoriented(way, tiling, progress).await?;
                }
                Ok(Edited { in_hand, ..Edited::default() })
            })?;
        } else if let Some(selection) = self.selection()?.filter(|_| !in_hand.is_dragging()) {
            self.document.clock.set_running(false);
            self.start(doing, async move |progress| {
                let clip = selection.clip.reoriented(way, tiling, progress).await?;
                Selection { clip, ..selection }.merged(EditKind::Amend, progress).await
            })?;
        }
        Ok(())
    }
}
