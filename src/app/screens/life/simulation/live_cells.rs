//! The live-cell set.

use bevy::prelude::*;

use crate::life::{Bounds, Pattern};

/// The cells on screen, which the fixed tick advances. They are a shared tree, so that drawing, saving and
/// Undo can each have them at no cost, whatever an engine is doing meanwhile.
#[derive(Resource, Default, Deref)]
pub struct LiveCells {
    #[deref]
    pattern: Pattern,
    /// Changes when the cells are no longer a generation of what they were.
    lineage: u64,
}

impl LiveCells {
    pub fn replace(&mut self, pattern: &Pattern) {
        self.move_to(pattern);
        self.lineage += 1;
    }

    /// `pattern` must be an earlier or a later generation of these cells.
    pub fn move_to(&mut self, pattern: &Pattern) {
        let &Pattern { rule, generation, .. } = pattern;
        self.pattern = Pattern { cells: pattern.cells.clone(), rule, generation, ..default() };
    }

    pub fn lineage(&self) -> u64 {
        self.lineage
    }

    /// Also `None` once the cells have passed the coordinate limit, which the tiles notice late.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds().ok().flatten()
    }
}
