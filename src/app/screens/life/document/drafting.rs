//! When a draft is made, superseded, written again or discarded. [`super::drafts`] says what one is.

use super::{
    changes::Document,
    drafts::{Draft, DraftContents, DraftId, EditKind, TabDrafts},
};
use crate::life::{Pattern, cell_set::CellSet};

/// Drawing on a running pattern makes a draft for each stroke. If the pattern takes more memory than this,
/// all but the first and the last draft hold only the added cells, or a few clicks could fill the disk.
const MAX_WHOLE_DRAFT_BYTES: usize = 1 << 20;

impl Document<'_> {
    /// Makes a draft of `edited`, which an edit has made from the cells `before`. Call this after the start
    /// has been updated, but before the history takes `edited` as its origin.
    pub(super) fn draft_edit(&mut self, edit: EditKind, before: &CellSet, edited: &Pattern) {
        let previous = self.editor.drafts.last_edit;
        let has_run = self.editor.history.origin().generation != edited.generation;
        match previous {
            Some(previous) if has_run => self.reduce_if_large(previous),
            Some(previous) if edit == EditKind::Amend || previous.is_derived => {
                self.drafts.supersede(previous.id)
            }
            _ => {}
        }
        if has_run || previous.is_none() {
            self.editor.background = Some(before.clone());
        }
        // An edit to an empty plane begins a new drawing, and so a new series of drafts.
        let series =
            previous.filter(|_| before.population() > 0).map_or_else(rand::random, |it| it.id.series);
        let draft = (!edited.is_blank()).then(|| {
            let id = self.drafts.new_id(series);
            self.drafts.keep(id, edited.clone());
            Draft { id, is_derived: edit == EditKind::Derive }
        });
        self.editor.drafts.last_edit = draft;
        if self.editor.start.generation == edited.generation {
            self.editor.drafts.start = draft;
        }
    }

    /// Replaces the last edit's `draft` with one of only the cells that were added at its generation.
    fn reduce_if_large(&mut self, draft: Draft) {
        let (background, mut pattern) = (self.editor.background.take(), self.editor.last_edit());
        // A cell whose state was changed would count as background.
        let can_reduce =
            background.as_ref().is_some_and(|cells| !cells.has_states() && cells.population() > 0)
                && !pattern.cells.has_states()
                && self.editor.drafts.start != Some(draft);
        if can_reduce && pattern.cells.nodes().bytes() > MAX_WHOLE_DRAFT_BYTES {
            pattern.name = Some(format!("Added to {}", self.editor.name()));
            let id = self.drafts.new_id(draft.id.series);
            self.drafts.changes.insert(id, Some(DraftContents { pattern, background }));
            self.drafts.supersede(draft.id);
        }
    }

    /// Writes the last edit's draft again if it has been superseded. Call this when Undo, Redo or Reset has
    /// returned to that edit. `left` is the draft of the edit that it came from.
    pub(super) fn revive_draft(&mut self, left: Option<Draft>) {
        self.editor.background = None;
        let Some(Draft { id, .. }) = self.editor.drafts.last_edit else { return };
        if !self.drafts.superseded.remove(&id) {
            return;
        }
        self.drafts.keep(id, self.editor.last_edit());
        // Supersede the draft that the previous Undo revived, or holding down Undo would leave one for every
        // stroke.
        let passed = self.drafts.last_revived.replace(id).filter(|passed| passed.series == id.series);
        if let Some(passed) = passed.filter(|&passed| left.is_some_and(|left| left.id == passed)) {
            self.drafts.supersede(passed);
        }
    }

    /// Attaches its `stored` drafts to a tab that has just been restored, or makes new ones if it has unsaved
    /// changes. Their files are written if missing, as happens if the program was killed between two writes.
    pub(super) fn restore_drafts(&mut self, stored: Option<TabDrafts>) {
        let (start, last_edit) = (self.editor.start.clone(), self.editor.last_edit());
        let drafts = stored.unwrap_or_else(|| {
            let series = rand::random();
            let mut draft_of = |pattern: &Pattern| {
                (self.editor.is_unsaved && !pattern.is_blank())
                    .then(|| Draft { id: self.drafts.new_id(series), is_derived: false })
            };
            let first = draft_of(&start);
            let last = if start.generation == last_edit.generation { first } else { draft_of(&last_edit) };
            TabDrafts { start: first, last_edit: last }
        });
        for (draft, pattern) in [(drafts.start, start), (drafts.last_edit, last_edit)] {
            if let Some(draft) = draft {
                self.drafts.keep(draft.id, pattern);
            }
        }
        self.editor.drafts = drafts;
    }

    /// Opens `pattern`, paused, from the draft `id`, which later edits supersede and Save removes.
    pub fn open_draft(&mut self, pattern: Pattern, id: Option<DraftId>) {
        self.open(pattern, None);
        self.clock.set_running(false);
        let draft = id.map(|id| Draft { id, is_derived: false });
        (self.editor.drafts, self.editor.is_unsaved) = (TabDrafts { start: draft, last_edit: draft }, true);
        self.editor.has_borrowed_notes = false;
    }

    /// Removes a draft that has been saved or deleted.
    pub fn discard_draft(&mut self, id: DraftId) {
        self.drafts.changes.insert(id, None);
        for editor in self.editors() {
            editor.drafts.start.take_if(|draft| draft.id == id);
            editor.drafts.last_edit.take_if(|draft| draft.id == id);
        }
    }
}
