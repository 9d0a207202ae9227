//! What is known about the pattern besides its cells: its start, its file, its past.
//!
//! Whoever keeps something about the pattern compares the counter that says when it is outdated. No two tabs
//! have the same value of any.
//!
//! | Counter | Changes with |
//! |---|---|
//! | `identity` | another pattern |
//! | `epoch` | that, Undo, Redo or a change of tab |
//! | `revision` | those, or an edit that is over; with the identity it is an [`Edition`] |
//! | `LiveCells::lineage` | those, or any part of an edit |

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;

use super::{
    drafts::TabDrafts,
    undo::{PatternFile, UndoStack, UndoState},
};
use crate::life::{Pattern, cell_set::CellSet, history::History};

#[derive(Resource, Default)]
pub struct Editor {
    /// What Reset returns to, with the name and notes.
    pub(super) start: Pattern,
    pub(super) file: Option<PatternFile>,
    /// Tells this pattern from every other that has been opened, through all its changes.
    pub(super) identity: u64,
    /// Goes up with each pattern that is opened, and each Undo or Redo.
    pub(super) epoch: u64,
    /// Goes up whenever the cells change other than by time passing.
    pub(super) revision: u64,
    /// Whether the cells were made or changed by the player, and are in no file.
    pub(super) is_unsaved: bool,
    /// Whether the name and notes describe someone else's pattern, and so stop being true at the first edit.
    pub(super) has_borrowed_notes: bool,
    pub(super) drafts: TabDrafts,
    /// The cells as they were before the first edit at the last edit's generation, if they are known.
    pub(super) background: Option<CellSet>,
    pub(super) history: History,
    pub(super) undo: UndoStack,
    pub(super) change: Option<Change>,
}

/// Which pattern, and after which change.
#[derive(Clone, Copy, PartialEq)]
pub struct Edition {
    pub(super) identity: u64,
    revision: u64,
}

/// An edit that lasts as long as a drag or a job, and is undone as one.
pub(super) struct Change {
    pub(super) before: UndoState,
    pub(super) has_changed_cells: bool,
    /// Whether cells were dropped for being outside the grid.
    pub(super) has_cropped: bool,
    pub(super) is_awaited: bool,
}

pub(super) fn next_count() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

pub fn name_of(pattern: &Pattern) -> &str {
    pattern.name().unwrap_or("Untitled")
}

impl Editor {
    pub fn start(&self) -> &Pattern {
        &self.start
    }

    pub fn name(&self) -> &str {
        name_of(&self.start)
    }

    /// The name of the pattern with this `identity`, if Undo could bring it back.
    pub fn name_in_undo(&self, identity: u64) -> Option<&str> {
        let state = self.undo.before.iter().rfind(|state| state.identity == identity)?;
        Some(name_of(&state.start))
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.before.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undo.after.is_empty()
    }

    pub fn is_in_change(&self) -> bool {
        self.change.is_some()
    }

    /// Whether a command is waiting for the change to end.
    pub fn is_change_awaited(&self) -> bool {
        self.change.as_ref().is_some_and(|change| change.is_awaited)
    }

    /// Tells whether no change is open. If one is, it is asked to end.
    pub fn request_turn(&mut self) -> bool {
        self.change.as_mut().map(|change| change.is_awaited = true).is_none()
    }

    /// The cells as they were last edited or opened, with the name and notes.
    pub fn last_edit(&self) -> Pattern {
        self.history.origin().clone().with_notes_of(&self.start)
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn history_mut(&mut self) -> &mut History {
        &mut self.history
    }

    pub fn identity(&self) -> u64 {
        self.identity
    }

    pub fn edition(&self) -> Edition {
        Edition { identity: self.identity, revision: self.revision }
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Whether the start or the last edit is in a draft, and in no file of the player's.
    pub fn has_unsaved_work(&self) -> bool {
        self.drafts != TabDrafts::default()
    }

    pub(super) fn revise(&mut self, origin: Pattern) {
        self.history = History::new(origin);
        self.revision = next_count();
    }
}
