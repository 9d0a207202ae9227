//! The changes that can be taken back, within a budget.

use std::{collections::VecDeque, path::PathBuf};

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use super::drafts::TabDrafts;
use crate::{
    app::{drawing::cells::View, screens::life::simulation::Speed},
    life::Pattern,
};

/// Undo goes back this many changes, or fewer if their cells take more than [`MAX_BYTES`].
const MAX_UNDOS: usize = 1000;
const MAX_BYTES: usize = 256 << 20;

/// The pattern's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternFile {
    pub(super) path: PathBuf,
    /// The generation in the file, unless the player has saved one there that was only reached by running.
    /// Save does not overwrite it with another.
    #[serde(rename = "opened_at")]
    pub(super) protected_generation: Option<u128>,
}

/// All that undo brings back.
pub struct UndoState {
    pub cells: Pattern,
    /// As far back as could be rewound.
    pub origin: Pattern,
    pub start: Pattern,
    pub file: Option<PatternFile>,
    pub identity: u64,
    pub is_unsaved: bool,
    pub has_borrowed_notes: bool,
    pub drafts: TabDrafts,
    /// Kept when the change was to another pattern, with its own.
    pub view_and_speed: Option<(View, Speed)>,
}

#[derive(Default)]
pub struct UndoStack {
    /// The latest last, in both.
    pub before: VecDeque<UndoState>,
    pub after: Vec<UndoState>,
}

impl UndoStack {
    pub fn remember(&mut self, state: UndoState) {
        self.after.clear();
        self.before.push_back(state);
        self.keep_within(MAX_BYTES);
    }

    /// The latest change is kept whatever its size.
    fn keep_within(&mut self, max_bytes: usize) {
        // States share most of their patterns, and what is shared counts once.
        let (mut seen, mut bytes) = (HashSet::new(), 0);
        let fitting = self.before.iter().rev().take(MAX_UNDOS).take_while(|state| {
            for cells in [&state.cells, &state.origin, &state.start].map(|pattern| &pattern.cells) {
                bytes += cells.nodes().unshared_bytes(&mut seen);
            }
            bytes <= max_bytes
        });
        let kept = fitting.count().max(1);
        self.before.drain(..self.before.len().saturating_sub(kept));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_changes_go_when_the_budget_is_passed_and_shared_cells_count_once() {
        let soup = || Pattern::soup(256, 256, 0.5, &mut rand::rng());
        let (start, mut stack) = (soup(), UndoStack::default());
        for identity in 0..10 {
            let (origin, start) = (start.clone(), start.clone());
            stack.remember(UndoState {
                cells: soup(),
                origin,
                start,
                file: None,
                identity,
                is_unsaved: true,
                has_borrowed_notes: false,
                drafts: TabDrafts::default(),
                view_and_speed: None,
            });
        }
        let kept = |stack: &UndoStack| stack.before.iter().map(|state| state.identity).collect::<Vec<_>>();
        stack.keep_within(4 * start.cells.nodes().bytes());
        assert_eq!(kept(&stack), [7, 8, 9]);
        stack.keep_within(0);
        assert_eq!(kept(&stack), [9]);
    }
}
