//! What the player has in hand: a drag in progress, a selection, or cells waiting to be put down.

use std::sync::Arc;

use bevy::prelude::*;

use super::clip::Clip;
use crate::life::{
    Bounds, Cell, LimitError, Pattern,
    cell_set::CellSet,
    limit::Memory,
    paste::{Paste, PasteMode},
};

#[derive(Resource, Clone, Default)]
pub enum InHand {
    #[default]
    Nothing,
    /// A freehand drag, which paints at once wherever the pointer goes, with a square brush that reaches
    /// `radius` cells from it. State 0 erases.
    Stroke { last: Cell, state: u8, radius: i64 },
    /// A drag that shows its `cells` as a ghost, and paints them on release. See [`Self::shape`].
    Shape { cells_to: Arc<dyn Fn(Cell) -> Result<CellSet, LimitError> + Send + Sync>, cells: CellSet },
    /// A press on a cell that acts on release, so that it can still be cancelled, as by a second finger.
    Click(ClickAction, Cell),
    /// A selection rectangle that is being dragged out. It has no area until the pointer leaves its first
    /// cell.
    Marquee { from: Cell, area: Option<Bounds> },
    /// A selected rectangle. It selects whichever cells are inside it, even as the pattern runs.
    Area(Bounds),
    /// Particular cells are selected. This lasts until the pattern changes under them.
    Selection(Selection),
    /// The selection is being dragged. It was picked up at `grip`, when its middle was at `centre`. Its cells
    /// are lifted off the canvas at the first move.
    Carried { selection: Selection, grip: Cell, centre: Cell, is_lifted: bool },
    /// A paste or a stamp, which follows the pointer with no button down.
    Floating {
        clip: Clip,
        /// The pattern as it arrived, with its own rule and notes, for opening it in a tab of its own.
        pattern: Box<Pattern>,
        /// The cell that the pointer was last on.
        pointed: Option<Cell>,
    },
}

#[derive(Clone, Copy)]
pub enum ClickAction {
    FloodFill,
    Label,
}

/// The live cells, split into the selected ones and the rest. Keeping the two apart lets a selection pass
/// over other cells without disturbing them.
#[derive(Clone)]
pub struct Selection {
    pub clip: Clip,
    pub rest: CellSet,
    /// Whether the player chose the rectangle. If so it stays selected when the cells change, which a box
    /// that was fitted round an object does not.
    pub is_drawn: bool,
}

impl InHand {
    /// Begins a drag that draws one shape in the chosen state. `cells_to` returns the shape for a position of
    /// the pointer. It is called at every move, so it must be quick.
    pub(super) fn shape(
        cells_to: impl Fn(Cell) -> Result<CellSet, LimitError> + Send + Sync + 'static,
    ) -> Self {
        Self::Shape { cells_to: Arc::new(cells_to), cells: CellSet::default() }
    }

    pub fn is_dragging(&self) -> bool {
        matches!(
            self,
            Self::Stroke { .. }
                | Self::Shape { .. }
                | Self::Click(..)
                | Self::Marquee { .. }
                | Self::Carried { .. }
        )
    }

    pub fn is_floating(&self) -> bool {
        matches!(self, Self::Floating { .. })
    }

    /// Returns the cells that are drawn over the pattern but are not yet part of it.
    pub fn ghost(&self) -> Option<&CellSet> {
        match self {
            Self::Shape { cells, .. } => Some(cells),
            Self::Floating { clip, .. } => Some(&clip.cells),
            Self::Carried { selection, is_lifted: true, .. } => Some(&selection.clip.cells),
            _ => None,
        }
    }

    /// Returns the cells that are off the canvas and move with the pointer.
    pub(super) fn loose_clip(&mut self) -> Option<&mut Clip> {
        match self {
            Self::Floating { clip, .. }
            | Self::Carried { selection: Selection { clip, .. }, is_lifted: true, .. } => Some(clip),
            _ => None,
        }
    }

    pub fn selected_area(&self) -> Option<Bounds> {
        match self {
            Self::Marquee { area, .. } => *area,
            Self::Area(area) => Some(*area),
            Self::Selection(selection) | Self::Carried { selection, .. } => Some(selection.clip.area),
            _ => None,
        }
    }

    /// Returns the rectangle round the selected or floating cells.
    pub fn outline(&self) -> Option<Bounds> {
        if let Self::Floating { clip, .. } = self { Some(clip.area) } else { self.selected_area() }
    }

    pub(super) fn selection(&self, live: &CellSet) -> Result<Option<Selection>, LimitError> {
        if let Self::Selection(selection) | Self::Carried { selection, .. } = self {
            return Ok(Some(selection.clone()));
        }
        let Some(area) = self.selected_area() else { return Ok(None) };
        let clip = Clip::new(live.cropped(area, Memory::default())?, area);
        let rest = live.without_area(area, Memory::default())?;
        Ok(Some(Selection { clip, rest, is_drawn: true }))
    }

    /// Returns the floating cells, or else the selected cells of `live`, as a pattern of their own.
    pub fn selected(&self, live: &Pattern) -> Result<Option<Pattern>, LimitError> {
        let clip = match self {
            Self::Floating { clip, .. } => Some(clip.clone()),
            _ => self.selection(&live.cells)?.map(|selection| selection.clip),
        };
        Ok(clip.map(|clip| by_themselves(clip.cells, live)))
    }

    /// Describes putting the floating or selected cells down where they are now.
    pub fn paste(&self, live: &Pattern, mode: PasteMode) -> Option<Paste> {
        let (clip, under, rule, mode) = match self {
            Self::Floating { clip, pattern, .. } => (clip, &live.cells, pattern.rule, mode),
            Self::Selection(Selection { clip, rest, .. })
            | Self::Carried { selection: Selection { clip, rest, .. }, .. } => {
                (clip, rest, live.rule, PasteMode::Or)
            }
            _ => return None,
        };
        let under = Pattern { cells: under.clone(), ..live.clone() };
        let over = Pattern { cells: clip.cells.clone(), rule, ..default() };
        Some(Paste { under, over, area: clip.area, mode })
    }

    /// Drops the record of which cells are selected. Call this when the live cells have changed.
    pub(super) fn forget_cells(&mut self) {
        if let Self::Selection(Selection { clip, is_drawn, .. }) = self {
            *self = if *is_drawn { Self::Area(clip.area) } else { Self::Nothing };
        }
    }
}

/// Makes a pattern of `cells` with the rule and generation of `live`. Any bounded grid is removed, unless the
/// rule needs one.
pub(super) fn by_themselves(cells: CellSet, live: &Pattern) -> Pattern {
    let (mut rule, generation) = (live.rule, live.generation);
    rule.grid.take_if(|_| !live.rule.needs_grid());
    Pattern { cells, rule, generation, ..default() }
}
