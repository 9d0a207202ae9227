//! What is known about the pattern besides its cells: its start, its file, its past.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::undo::{Moment, UndoStack};
use crate::{
    life::{Pattern, history::History},
    wording,
};

#[derive(Resource, Default)]
pub struct Editor {
    /// What Reset returns to, with the name and notes.
    pub(super) start: Pattern,
    pub(super) home: Option<Home>,
    /// Tells this pattern from every other that has been opened, through all its changes.
    pub(super) identity: u64,
    pub(super) patterns_opened: u64,
    /// Goes up whenever the cells change other than by time passing.
    revision: u64,
    /// Whether the cells were made or changed by the player, and are in no file.
    pub(super) is_unsaved: bool,
    /// Whether some were drawn or pasted since the pattern was last given up.
    pub(super) has_handiwork: bool,
    /// Unsaved work that other patterns have taken the place of, until it is written down.
    replaced_work: Vec<Pattern>,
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

/// The pattern's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub(super) path: PathBuf,
    /// The generation in it, until the player has chosen to save to it.
    pub(super) opened_at: Option<u128>,
}

/// An edit that lasts as long as a drag, and is undone as one.
pub(super) struct Change {
    pub(super) before: Moment,
    pub(super) has_changed_cells: bool,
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
        let moment = self.undo.before.iter().rfind(|moment| moment.identity == identity)?;
        Some(name_of(&moment.start))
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
            self.home = Some(Home { path: path.to_owned(), opened_at: None });
            self.is_unsaved &= revision != self.revision;
            // As it would be called if it were opened from there.
            self.start.name.get_or_insert_with(|| wording::file_name(path));
        }
    }

    pub fn file_saved_to(&self) -> Option<&Path> {
        self.home.as_ref().filter(|home| home.opened_at.is_none()).map(|home| &*home.path)
    }

    pub fn edition(&self) -> Edition {
        Edition { identity: self.identity, revision: self.revision }
    }

    /// To be called before another pattern takes this one's place.
    pub(super) fn give_up_handiwork(&mut self) {
        let last_edit = self.history.origin();
        if std::mem::take(&mut self.has_handiwork) && self.is_unsaved && last_edit.population() > 0 {
            self.replaced_work.push(last_edit.clone().with_notes_of(&self.start));
        }
    }

    pub fn take_replaced_work(&mut self) -> Vec<Pattern> {
        std::mem::take(&mut self.replaced_work)
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// For cells that were opened and could not be had again.
    pub fn mark_unsaved(&mut self) {
        (self.is_unsaved, self.has_handiwork) = (true, true);
    }

    pub(super) fn revise(&mut self, origin: Pattern) {
        self.history = History::new(origin);
        self.revision += 1;
    }
}
