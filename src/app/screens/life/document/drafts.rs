//! Drafts, which keep whatever the player drew or pasted until it is saved without loss or deleted.
//!
//! A *draft* is a copy of the pattern as an edit left it. The edit itself makes it, in
//! `Document::draft_edit`, so nothing that later replaces the cells can lose work: not Clear, Reset, Open, a
//! change of rule or the passing of time. `drafting` decides which drafts exist, and `files::unsaved` writes
//! them to the folder that the player sees as Unsaved work.
//!
//! A draft is *superseded*, and removed, only by a later one that loses nothing of it:
//!
//! | The player | Drafts afterwards |
//! |---|---|
//! | draws A, and then B | A+B |
//! | draws A, runs it, and draws B | A, and A's later generation with B |
//! | draws A, and fills over it at random three times | A, and the third fill |

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::life::{Pattern, cell_set::CellSet};

/// What an edit does to the work that was there before it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum EditKind {
    /// Adds to the work, moves it, or erases cells that the player points at.
    Amend,
    /// Brings in new work, and may destroy some of the old, as a paste in Copy mode does.
    #[default]
    Overwrite,
    /// May destroy some of the work, and adds nothing that the player made: Delete, Invert or a random fill.
    Derive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DraftId {
    /// A random number, shared by the drafts of one drawing.
    pub series: u32,
    /// When the draft was made, in milliseconds since 1970.
    pub time: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Draft {
    pub id: DraftId,
    /// Whether [`EditKind::Derive`] made it, so that all of the player's own cells are in an earlier draft.
    pub is_derived: bool,
}

/// The drafts that hold a tab's start and its last edit. If the last edit is the start, they are one draft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TabDrafts {
    pub(super) start: Option<Draft>,
    pub(super) last_edit: Option<Draft>,
}

pub struct DraftContents {
    pub pattern: Pattern,
    /// Cells of `pattern` that are to be left out.
    pub background: Option<CellSet>,
}

/// For each draft, what to write if it has no file yet, or `None` to remove its file.
pub type DraftChanges = BTreeMap<DraftId, Option<DraftContents>>;

#[derive(Resource, Default)]
pub struct Drafts {
    /// The changes that `files::unsaved` has not yet taken to write.
    pub changes: DraftChanges,
    /// The drafts that later ones have replaced. If Undo returns to one, it must be written again.
    pub(super) superseded: BTreeSet<DraftId>,
    /// The superseded draft that was most recently written again.
    pub(super) last_revived: Option<DraftId>,
    last_time: i64,
}

impl Drafts {
    pub(super) fn new_id(&mut self, series: u32) -> DraftId {
        self.last_time = chrono::Utc::now().timestamp_millis().max(self.last_time + 1);
        DraftId { series, time: self.last_time }
    }

    pub(super) fn keep(&mut self, id: DraftId, pattern: Pattern) {
        self.changes.insert(id, Some(DraftContents { pattern, background: None }));
    }

    pub(super) fn supersede(&mut self, id: DraftId) {
        self.superseded.insert(id);
        self.changes.insert(id, None);
    }
}
