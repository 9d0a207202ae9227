//! The Undo and Redo stacks. Each entry is a whole snapshot, which is cheap because the quadtrees of cells
//! share their unchanged parts.

use std::{collections::VecDeque, path::PathBuf, sync::Arc};

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use super::{counters::TabId, drafts::TabDrafts};
use crate::{
    app::screens::life::simulation::Speed,
    life::{Pattern, view::View},
};

/// Undo goes back this many changes, or fewer if their cells take more than [`MAX_BYTES`].
const MAX_UNDOS: usize = 1000;
const MAX_BYTES: usize = 256 << 20;

/// The file that the pattern was opened from or saved to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternFile {
    pub(super) path: PathBuf,
    /// The generation in the file, which Save must not overwrite with another. It is `None` if the player has
    /// saved a generation that was only reached by running.
    #[serde(rename = "opened_at")]
    pub(super) protected_generation: Option<u128>,
}

/// A snapshot of everything that Undo restores.
pub struct UndoState {
    pub cells: Pattern,
    /// The cells as of the last edit, where the timeline began.
    pub origin: Pattern,
    pub start: Pattern,
    pub file: Option<PatternFile>,
    pub identity: u64,
    pub is_unsaved: bool,
    pub has_borrowed_notes: bool,
    pub drafts: TabDrafts,
    /// Present if the change replaced the whole pattern, so that Undo also restores how it was being watched.
    pub view_and_speed: Option<(View, Speed)>,
    /// Present if a script made the change. The steps that one run made in several tabs share this.
    pub script_run: Option<Arc<ScriptRun>>,
}

/// The tabs that were open before a script ran, and after.
pub struct ScriptRun {
    pub before: TabLayout,
    pub after: TabLayout,
}

#[derive(PartialEq)]
pub struct TabLayout {
    pub order: Vec<TabId>,
    pub shown: TabId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub struct UndoStack {
    /// The states to undo to. Here and in `after`, the nearest state is last.
    pub before: VecDeque<UndoState>,
    /// The states to redo to.
    pub after: Vec<UndoState>,
}

impl UndoStack {
    /// Returns the state that a step in `direction` would restore.
    pub fn nearest(&self, direction: Direction) -> Option<&UndoState> {
        if direction == Direction::Undo { self.before.back() } else { self.after.last() }
    }

    pub fn remember(&mut self, state: UndoState) {
        self.after.clear();
        self.before.push_back(state);
        self.keep_within(MAX_BYTES);
    }

    /// Drops the oldest states until the rest fit in `max_bytes`. The latest is kept whatever its size.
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
                script_run: None,
            });
        }
        let kept = |stack: &UndoStack| stack.before.iter().map(|state| state.identity).collect::<Vec<_>>();
        stack.keep_within(4 * start.cells.nodes().bytes());
        assert_eq!(kept(&stack), [7, 8, 9]);
        stack.keep_within(0);
        assert_eq!(kept(&stack), [9]);
    }
}
