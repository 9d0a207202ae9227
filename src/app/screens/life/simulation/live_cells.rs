//! The resource that holds the generation on screen.

use bevy::prelude::*;

use crate::life::{Bounds, Pattern};

/// The cells on screen, which the fixed tick advances. They are a persistent (structurally shared) quadtree,
/// so drawing, saving and Undo can each take a cheap copy, whatever an engine is doing meanwhile.
#[derive(Resource, Default, Deref)]
pub struct LiveCells {
    #[deref]
    pattern: Pattern,
    /// A counter that changes whenever the cells are edited or replaced, but not when time passes.
    lineage: u64,
}

impl LiveCells {
    pub fn replace(&mut self, pattern: &Pattern) {
        self.move_to(pattern);
        self.lineage += 1;
    }

    /// Moves in time, keeping the lineage. `pattern` must be an earlier or a later generation of these cells.
    pub fn move_to(&mut self, pattern: &Pattern) {
        let &Pattern { rule, generation, .. } = pattern;
        self.pattern = Pattern { cells: pattern.cells.clone(), rule, generation, ..default() };
    }

    pub fn lineage(&self) -> u64 {
        self.lineage
    }

    /// Returns the bounding box, or `None` if there are no cells or some have passed the coordinate limit,
    /// which the tile engine notices late.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds().ok().flatten()
    }
}
