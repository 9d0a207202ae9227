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

use std::{
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::prelude::*;

use super::undo::{PatternFile, UndoStack, UndoState};
use crate::{
    life::{Pattern, history::History},
    wording,
};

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
    /// Whether some were drawn or pasted since the pattern was last set aside.
    pub(super) has_drawing: bool,
    /// Unsaved work that other patterns have taken the place of, by identity, until it is written down.
    pub(super) replaced_work: Vec<(u64, Pattern)>,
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

    /// The pattern that was saved may no longer be the one that is open.
    pub fn note_save(&mut self, path: &Path, Edition { identity, revision }: Edition) {
        if identity == self.identity {
            self.file = Some(PatternFile { path: path.to_owned(), opened_at: None });
            self.is_unsaved &= revision != self.revision;
            // As it would be called if it were opened from there.
            self.start.name.get_or_insert_with(|| wording::file_name(path));
        }
    }

    pub fn file_saved_to(&self) -> Option<&Path> {
        self.file.as_ref().filter(|file| file.opened_at.is_none()).map(|file| &*file.path)
    }

    pub fn edition(&self) -> Edition {
        Edition { identity: self.identity, revision: self.revision }
    }

    /// To be called before another pattern takes this one's place.
    pub(super) fn set_drawing_aside(&mut self) {
        if std::mem::take(&mut self.has_drawing) && self.has_unsaved_work() {
            self.replaced_work.push((self.identity, self.last_edit()));
        }
    }

    pub fn take_replaced_work(&mut self) -> Vec<(u64, Pattern)> {
        std::mem::take(&mut self.replaced_work)
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.is_unsaved && !self.history.origin().is_blank()
    }

    /// For cells that were opened and could not be had again.
    pub fn mark_unsaved(&mut self) {
        (self.is_unsaved, self.has_drawing) = (true, true);
    }

    pub(super) fn revise(&mut self, origin: Pattern) {
        self.history = History::new(origin);
        self.revision = next_count();
    }
}
