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
    Stroke {
        last: Cell,
        state: u8,
        radius: i64,
    },
    /// A drag that shows its `cells` as a ghost, and paints them on release. See [`Self::shape`].
    Shape {
        cells_to: Arc<dyn Fn(Cell) -> Result<CellSet, LimitError> + Send + Sync>,
        cells: CellSet,
    },
    /// Being dragged out. It has no area until the pointer has left its first cell.
    Marquee {
        from: Cell,
        area: Option<Bounds>,
    },
    /// Whatever is inside it is selected, as time passes too.
    Area(Bounds),
    Selection(Selection),
    /// The selection being dragged, which was gripped at `grip` when its middle was `centre`. It leaves the
    /// canvas at its first move.
    Carried {
        selection: Selection,
        grip: Cell,
        centre: Cell,
        is_lifted: bool,
    },
    /// A paste or a stamp, which follows the pointer with no button down.
    Floating {
        clip: Clip,
        pattern: Box<Pattern>,
        /// The cell that they last followed it to.
        pointed: Option<Cell>,
    },
}

/// Which cells are selected and which are not, so that a selection can pass over others and leave them.
#[derive(Clone)]
pub struct Selection {
    pub clip: Clip,
    pub rest: CellSet,
    /// A rectangle that was drawn stays when the cells change. One round an object does not.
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
        matches!(self, Self::Stroke { .. } | Self::Shape { .. } | Self::Marquee { .. } | Self::Carried { .. })
    }

    pub fn is_floating(&self) -> bool {
        matches!(self, Self::Floating { .. })
    }

    /// Shown over the pattern, and not yet part of it.
    pub fn ghost(&self) -> Option<&CellSet> {
        match self {
            Self::Shape { cells, .. } => Some(cells),
            Self::Floating { clip, .. } => Some(&clip.cells),
            Self::Carried { selection, is_lifted: true, .. } => Some(&selection.clip.cells),
            _ => None,
        }
    }

    /// The cells that are off the canvas, and move with the pointer.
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

    /// The rectangle round what is selected or floating.
    pub fn outline(&self) -> Option<Bounds> {
        if let Self::Floating { clip, .. } = self { Some(clip.area) } else { self.selected_area() }
    }

    pub(super) fn selection(&self, live: &CellSet) -> Result<Option<Selection>, LimitError> {
        match (self, self.selected_area()) {
            (Self::Selection(selection) | Self::Carried { selection, .. }, _) => Ok(Some(selection.clone())),
            (_, Some(area)) => {
                let clip = Clip::new(live.cropped(area, Memory::default())?, area);
                let rest = live.without_area(area, Memory::default())?;
                Ok(Some(Selection { clip, rest, is_drawn: true }))
            }
            (_, None) => Ok(None),
        }
    }

    /// The cells that are floating, or else the selected cells of `live`, by themselves on the unbounded plane.
    pub fn selected(&self, live: &Pattern) -> Result<Option<Pattern>, LimitError> {
        let clip = match self {
            Self::Floating { clip, .. } => Some(clip.clone()),
            _ => self.selection(&live.cells)?.map(|selection| selection.clip),
        };
        Ok(clip.map(|clip| by_themselves(clip.cells, live)))
    }

    /// The cells that are floating or have been taken up from `live`, and what they are over.
    pub fn paste(&self, live: &Pattern, mode: PasteMode) -> Option<Paste> {
        let (clip, under, rule, mode) = match self {
            Self::Floating { clip, pattern, .. } => (clip, &live.cells, pattern.rule, mode),
            Self::Selection(Selection { clip, rest, .. })
            | Self::Carried { selection: Selection { clip, rest, .. }, .. } => {
                (clip, rest, live.rule, PasteMode::Or)
            }
            _ => return None,
        };
        let (under, over) = (
            Pattern { cells: under.clone(), ..live.clone() },
            Pattern { cells: clip.cells.clone(), rule, ..default() },
        );
        Some(Paste { under, over, area: clip.area, mode })
    }

    /// To be called when the cells have changed under it.
    pub(super) fn forget_cells(&mut self) {
        if let Self::Selection(Selection { clip, is_drawn, .. }) = self {
            *self = if *is_drawn { Self::Area(clip.area) } else { Self::Nothing };
        }
    }
}

/// Under the rule of `live`, but on the unbounded plane.
pub(super) fn by_themselves(cells: CellSet, live: &Pattern) -> Pattern {
    let (mut rule, generation) = (live.rule, live.generation);
    rule.grid.take_if(|_| !live.rule.needs_grid());
    Pattern { cells, rule, generation, ..default() }
}
