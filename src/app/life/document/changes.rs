//! Opening a pattern, and changing its cells or its rule.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    editor::{Change, Editor, next_count},
    tabs::Tabs,
    undo::{PatternFile, UndoState},
    viewpoint::Viewpoint,
};
use crate::{
    app::life::simulation::{Clock, LiveCells},
    life::{Format, LimitError, Pattern, Rule, cell_set::CellSet, limit::Memory},
};

/// The resources that a change to the pattern touches together.
#[derive(SystemParam)]
pub struct Document<'w> {
    pub(super) live: ResMut<'w, LiveCells>,
    pub clock: ResMut<'w, Clock>,
    pub viewpoint: ResMut<'w, Viewpoint>,
    pub editor: ResMut<'w, Editor>,
    pub(super) tabs: ResMut<'w, Tabs>,
}

impl Document<'_> {
    pub fn live(&self) -> &LiveCells {
        &self.live
    }

    /// The cells as they are now, with the name and notes.
    pub fn pattern(&self) -> Pattern {
        Pattern::clone(&self.live).with_notes_of(&self.editor.start)
    }

    /// Puts `pattern`, from the file at any `path`, in place of the current one, in view and running.
    pub fn open(&mut self, pattern: Pattern, path: Option<PathBuf>) {
        // What was left out of a file would be gone for good if it were overwritten.
        let file = path
            .filter(|_| pattern.notices().is_empty())
            .map(|path| PatternFile { path, opened_at: Some(pattern.generation) });
        self.editor.set_drawing_aside();
        self.replace(pattern, true);
        self.editor.epoch = next_count();
        (self.editor.file, self.editor.identity) = (file, self.editor.epoch);
        self.editor.is_unsaved = false;
        self.viewpoint.frame_new_pattern();
        self.clock.set_running(true);
    }

    /// Starts a new pattern with no cells, under the same rule.
    pub(super) fn clear(&mut self) {
        self.open(Pattern { rule: self.live.rule, ..default() }, None);
        self.clock.set_running(false);
    }

    /// The cells as they are now become the start under `rule`. Gives notices of any that did not fit.
    pub(super) fn set_rule(&mut self, rule: Rule) -> Result<Vec<String>, LimitError> {
        let (was_running, old) = (self.clock.is_running(), self.live.rule);
        if rule == old {
            return Ok(Vec::new());
        }
        let pattern = self.pattern().with_rule(rule)?;
        let notices = pattern.notices().to_vec();
        self.replace(pattern, true);
        self.editor.is_unsaved = true;
        self.clock.set_running(was_running);
        if rule.grid != old.grid {
            self.viewpoint.frame_new_pattern();
        }
        Ok(notices)
    }

    /// Where Save may write without asking. A file that was only opened is not overwritten with a
    /// later generation: patterns run as soon as they open, and its start would be lost.
    pub fn file_to_overwrite(&self) -> Option<&Path> {
        let PatternFile { path, opened_at } = self.editor.file.as_ref()?;
        let is_safe = opened_at.is_none_or(|generation| generation == self.live.generation);
        (is_safe && Format::of_path(path).is_ok()).then_some(path)
    }

    pub(super) fn replace(&mut self, start: Pattern, changes_view: bool) {
        self.editor.undo.after.clear();
        if !self.live.is_blank()
            || !self.editor.start.is_blank()
            || (self.editor.revision > 0 && start.rule != self.live.rule)
        {
            let state = self.undo_state(changes_view);
            self.editor.undo.remember(state);
        }
        self.live.replace(&start);
        self.editor.revise(start.clone());
        self.editor.start = start;
        self.clock.set_running(false);
    }

    /// Time, and every command in a [`Queue`](super::Queue), waits until the change is ended or cancelled.
    pub fn begin_change(&mut self) {
        if self.editor.change.is_none() {
            let before = self.undo_state(false);
            self.editor.change = Some(Change { before, has_changed_cells: false, is_awaited: false });
            self.clock.hold();
        }
    }

    /// Puts `cells` in place of all that are alive, as part of a change. Gives a notice if some are
    /// outside the grid.
    pub fn set_cells(&mut self, cells: CellSet) -> Result<Vec<String>, LimitError> {
        let pattern = Pattern { cells, ..Pattern::clone(&self.live) }.crop_to_grid(Memory::default())?;
        self.begin_change();
        self.live.replace(&pattern);
        self.editor.change.iter_mut().for_each(|change| change.has_changed_cells = true);
        Ok(pattern.notices)
    }

    pub fn end_change(&mut self) {
        let Some(before) = self.close_change() else { return };
        // A drawing on an empty plane, or on the starting generation, is what Reset should return to.
        let now = self.pattern();
        if before.cells.is_blank() || now.generation == self.editor.start.generation {
            self.editor.start = now.clone();
        }
        (self.editor.is_unsaved, self.editor.has_drawing) = (true, true);
        self.editor.revise(now);
        self.editor.undo.remember(before);
    }

    pub fn cancel_change(&mut self) {
        if let Some(before) = self.close_change() {
            self.live.replace(&before.cells);
        }
    }

    /// Gives what was there before, if the cells were changed.
    fn close_change(&mut self) -> Option<UndoState> {
        let change = self.editor.change.take()?;
        self.clock.release();
        change.has_changed_cells.then_some(change.before)
    }

    /// Gives a pattern that has no name the name and notes of `other`.
    pub fn adopt_notes(&mut self, other: &Pattern) {
        if self.editor.start.name.is_none() {
            self.editor.start = self.editor.start.clone().with_notes_of(other);
        }
    }

    /// Takes the name, author and comments of `other`, as a change that can be undone.
    pub(super) fn set_notes(&mut self, other: &Pattern) {
        let (before, editor) = (self.undo_state(false), &mut *self.editor);
        editor.undo.remember(before);
        editor.start = editor.start.clone().with_notes_of(other);
        editor.revision = next_count();
        editor.mark_unsaved();
    }

    fn undo_state(&self, with_view: bool) -> UndoState {
        UndoState {
            cells: Pattern::clone(&self.live),
            origin: self.editor.history.origin().clone(),
            start: self.editor.start.clone(),
            file: self.editor.file.clone(),
            identity: self.editor.identity,
            is_unsaved: self.editor.is_unsaved,
            has_drawing: self.editor.has_drawing,
            view_and_speed: with_view.then_some((self.viewpoint.view, self.clock.speed())),
        }
    }

    /// Returns to `state`, paused, and gives the one that was left.
    pub(super) fn swap(&mut self, state: UndoState) -> UndoState {
        let left = self.undo_state(state.view_and_speed.is_some());
        self.live.replace(&state.cells);
        let editor = &mut *self.editor;
        editor.start = state.start;
        editor.revise(state.origin);
        editor.history.add_checkpoint(state.cells);
        editor.epoch = next_count();
        // Undoing a change to this pattern does not undo its having been saved elsewhere since.
        editor.is_unsaved = state.is_unsaved || state.identity == editor.identity;
        editor.has_drawing = state.has_drawing;
        if state.identity != editor.identity {
            (editor.file, editor.identity) = (state.file, state.identity);
        }
        if let Some((view, speed)) = state.view_and_speed {
            self.clock.set_speed(speed);
            self.viewpoint.look_at(view);
        }
        self.clock.set_running(false);
        left
    }
}
