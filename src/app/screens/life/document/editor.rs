//! The state of the open pattern apart from its cells: its start, file, timeline and Undo stack.
//!
//! Code that caches something about the pattern stores one of these counters with it, and compares that to
//! detect a stale cache. No two tabs share a value of any counter.
//!
//! | Counter | Changes when |
//! |---|---|
//! | `identity` | another pattern is on screen |
//! | `epoch` | `identity` does, and at each Undo, Redo or change of tab |
//! | `revision` | `epoch` does, and when an edit ends |
//! | `LiveCells::lineage` | the cells change other than by time passing, even in the middle of an edit |

use bevy::prelude::*;

use super::{
    counters::{TabId, next_count},
    drafts::TabDrafts,
    undo::{PatternFile, UndoStack, UndoState},
};
use crate::app::screens::life::simulation::Speed;
use crate::life::{Pattern, cell_set::CellSet, history::History};

#[derive(Resource, Default)]
pub struct Editor {
    pub(super) tab: TabId,
    /// What Reset returns to, with the name and notes.
    pub(super) start: Pattern,
    pub(super) file: Option<PatternFile>,
    /// Distinguishes this pattern from every other that has been opened. Edits do not change it.
    pub(super) identity: u64,
    /// Increases with each pattern that is opened, each Undo or Redo, and each change of tab.
    pub(super) epoch: u64,
    /// Increases whenever the cells or the notes change other than by time passing.
    pub(super) revision: u64,
    /// Whether the cells were made or changed by the player, and are in no file.
    pub(super) is_unsaved: bool,
    /// Whether the name and notes describe someone else's pattern, and so stop being true at the first edit.
    pub(super) has_borrowed_notes: bool,
    /// A sentence that introduces the pattern, and the revision that it is true of.
    pub(super) caption: Option<(&'static str, u64)>,
    /// If the pattern's script has set the pace: the player's own, and the script's.
    pub(super) own_pace: Option<(Pace, Pace)>,
    /// Whether the player has turned off the script's `STOP` and `LOOP`.
    pub(super) ignores_script_time: bool,
    pub(super) drafts: TabDrafts,
    /// The cells before any edit at the last edit's generation, if known. A large draft leaves these out.
    pub(super) background: Option<CellSet>,
    pub(super) history: History,
    pub(super) undo: UndoStack,
    pub(super) change: Option<Change>,
}

/// The speed and the step size.
type Pace = (Speed, u64);

/// One version of one pattern: its identity and its revision.
#[derive(Clone, Copy, PartialEq)]
pub struct Edition {
    pub(super) identity: u64,
    revision: u64,
}

/// An edit that lasts as long as a drag or a job, and is undone as one.
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub(super) struct Change {
    pub(super) before: UndoState,
    pub(super) has_changed_cells: bool,
    /// Whether cells were dropped for being outside the grid.
    pub(super) has_cropped: bool,
    /// Whether a command is waiting for this change to end.
    pub(super) is_awaited: bool,
    /// Whether it lasts as long as a script runs, and shows that script's cells.
    pub(super) is_script: bool,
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

    /// Returns the name of the pattern with this `identity`, if Undo could bring it back.
    pub fn name_in_undo(&self, identity: u64) -> Option<&str> {
        let state = self.undo.before.iter().rfind(|state| state.identity == identity)?;
        Some(name_of(&state.start))
    }

    pub fn caption(&self) -> Option<&'static str> {
        self.caption.filter(|&(_, revision)| revision == self.revision).map(|(caption, _)| caption)
    }

    pub fn follows_script_time(&self) -> bool {
        !self.ignores_script_time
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

    pub fn is_lent_to_script(&self) -> bool {
        self.change.as_ref().is_some_and(|change| change.is_script)
    }

    /// Whether a command is waiting for the change to end.
    pub fn is_change_awaited(&self) -> bool {
        self.change.as_ref().is_some_and(|change| change.is_awaited)
    }

    /// Returns true if no change is open, so that the caller may use the cells. Otherwise it asks the change
    /// to end, and the caller should try again on a later frame.
    pub fn request_access(&mut self) -> bool {
        self.change.as_mut().map(|change| change.is_awaited = true).is_none()
    }

    /// Returns the cells as they were last edited or opened, with the name and notes.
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

    /// Starts a new revision, whose timeline begins at `origin`.
    pub(super) fn revise(&mut self, origin: Pattern) {
        self.history = History::new(origin);
        self.revision = next_count();
    }
}
