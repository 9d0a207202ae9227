//! Opening a pattern, and changing its cells or its rule.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    counters::next_count,
    drafts::{Drafts, EditKind, TabDrafts},
    editor::{Change, Editor, name_of},
    tabs::Tabs,
    undo::{Direction, PatternFile, UndoState},
    viewpoint::Viewpoint,
};
use crate::{
    app::screens::life::simulation::{Clock, LiveCells},
    life::{LimitError, Pattern, Rule, ViewerScript, cell_set::CellSet, library, limit::Memory},
};

/// The caption of a pattern that has been pasted, until it is run.
pub const WAITING: &str = "Press Play to run it";

/// The resources that a change to the pattern touches together.
#[derive(SystemParam)]
pub struct Document<'w> {
    pub(super) live: ResMut<'w, LiveCells>,
    pub clock: ResMut<'w, Clock>,
    pub viewpoint: ResMut<'w, Viewpoint>,
    pub editor: ResMut<'w, Editor>,
    pub(super) tabs: ResMut<'w, Tabs>,
    pub(super) drafts: ResMut<'w, Drafts>,
}

impl Document<'_> {
    pub fn live(&self) -> &LiveCells {
        &self.live
    }

    /// Returns the cells on screen, with the pattern's name and notes.
    pub fn pattern(&self) -> Pattern {
        Pattern::clone(&self.live).with_notes_of(&self.editor.start)
    }

    /// Returns whether the cells on screen are the player's own, and in no file, so that they would be missed if
    /// another pattern replaced them.
    pub fn has_unsaved_drawing(&self) -> bool {
        self.editor.is_unsaved && !self.live.is_blank()
    }

    /// Returns the editor of every open tab, in no particular order.
    pub(super) fn editors(&mut self) -> impl Iterator<Item = &mut Editor> {
        self.tabs.hidden.iter_mut().map(|tab| &mut tab.editor).chain([&mut *self.editor])
    }

    /// Replaces the current pattern with `pattern`, fits it in the view and runs it, unless a script in its
    /// comments says otherwise. `path` is its file, if it has one.
    pub fn open(&mut self, pattern: Pattern, path: Option<PathBuf>) {
        let has_borrowed_notes = path.is_none() && pattern.author.is_some();
        // A notice means that reading left something out, which overwriting the file would lose for good.
        let file = path
            .filter(|_| pattern.notices().is_empty())
            .map(|path| PatternFile { path, protected_generation: Some(pattern.generation) });
        let script = pattern.viewer_script();
        self.replace(pattern, true);
        let editor = &mut *self.editor;
        editor.epoch = next_count();
        (editor.file, editor.identity, editor.drafts) = (file, editor.epoch, TabDrafts::default());
        (editor.is_unsaved, editor.has_borrowed_notes) = (false, has_borrowed_notes);
        editor.ignores_script_time = false;
        self.viewpoint.open(&script);
        self.set_pace_from(&script);
        self.clock.set_running(script.starts || script == ViewerScript::default());
    }

    pub fn open_from_library(&mut self, name: &str) {
        let pattern = library::named(name);
        self.open(pattern.clone(), None);
        self.editor.has_borrowed_notes = true;
        self.editor.caption = pattern.comments.first().map(|about| (&about[..], self.editor.revision));
    }

    /// Opens a pattern that exists nowhere else, such as one that was pasted, and makes a draft of it. It
    /// waits to be looked at, unless its script starts it.
    pub fn open_unsaved(&mut self, pattern: Pattern) {
        self.open(pattern.clone(), None);
        self.clock.set_running(pattern.viewer_script().starts);
        self.editor.caption = Some((WAITING, self.editor.revision));
        self.editor.is_unsaved = true;
        self.draft_edit(EditKind::Overwrite, &CellSet::default(), &pattern);
    }

    /// Starts a new pattern with no cells, under the same rule.
    pub(super) fn clear(&mut self) {
        self.open(Pattern { rule: self.live.rule, ..default() }, None);
        self.clock.set_running(false);
    }

    /// Makes the cells on screen the start of a pattern under `rule`. Returns notices about any cells that
    /// did not fit it.
    pub(super) fn set_rule(&mut self, rule: Rule) -> Result<Vec<String>, LimitError> {
        let (was_running, old) = (self.clock.is_running(), self.live.rule);
        if rule == old {
            return Ok(Vec::new());
        }
        let pattern = self.pattern().with_rule(rule)?;
        let notices = pattern.notices().to_vec();
        let (before, is_drafted) = (self.live.cells.clone(), self.save_point().draft.is_some());
        self.editor.is_unsaved = true;
        self.replace(pattern.clone(), true);
        if is_drafted {
            self.draft_edit(EditKind::Derive, &before, &pattern);
        } else {
            self.editor.drafts = TabDrafts::default();
        }
        self.clock.set_running(was_running);
        if rule.grid != old.grid {
            self.viewpoint.frame_new_pattern();
        }
        Ok(notices)
    }

    /// Makes `start` the start, the origin and the cells on screen, and pauses. This can be undone, and with
    /// `changes_view` Undo also restores the view and the speed.
    pub(super) fn replace(&mut self, start: Pattern, changes_view: bool) {
        self.editor.undo.after.clear();
        if !self.live.is_blank()
            || !self.editor.start.is_blank()
            || (self.editor.is_unsaved && start.rule != self.live.rule)
        {
            let state = self.undo_state(changes_view);
            self.editor.undo.remember(state);
        }
        self.live.replace(&start);
        self.editor.revise(start.clone());
        self.editor.start = start;
        self.clock.set_running(false);
    }

    /// Opens a change. Time, and every command in a [`DeferringReader`](super::DeferringReader), waits until
    /// it is ended or cancelled.
    pub fn begin_change(&mut self) {
        if self.editor.change.is_none() {
            let before = self.undo_state(false);
            self.editor.change = Some(Change {
                before,
                has_changed_cells: false,
                has_cropped: false,
                is_awaited: false,
                is_script: false,
            });
            self.clock.hold();
        }
    }

    /// Replaces all the live cells, opening a change if none is open. Returns a notice if some are outside
    /// the grid.
    pub fn set_cells(&mut self, cells: CellSet) -> Result<Vec<String>, LimitError> {
        let pattern = Pattern { cells, ..Pattern::clone(&self.live) }.crop_to_grid(Memory::default())?;
        self.set_pattern(&pattern);
        if let Some(change) = &mut self.editor.change {
            change.has_cropped |= !pattern.notices.is_empty();
        }
        Ok(pattern.notices)
    }

    /// Replaces the live cells with their rule and generation, opening a change if none is open.
    pub(super) fn set_pattern(&mut self, pattern: &Pattern) {
        self.begin_change();
        self.live.replace(pattern);
        if let Some(change) = &mut self.editor.change {
            change.has_changed_cells = true;
        }
    }

    /// Commits the open change. Every edit of the cells ends here, so each gets an Undo step and a draft.
    pub fn end_change(&mut self, edit: EditKind) {
        let Some(Change { before, has_cropped, .. }) = self.close_change() else { return };
        if std::mem::take(&mut self.editor.has_borrowed_notes) {
            credit_as_source(&mut self.editor.start);
        }
        // A drawing on an empty plane, or on the starting generation, is what Reset should return to.
        let now = self.pattern();
        if before.cells.is_blank() || now.generation == self.editor.start.generation {
            self.editor.start = now.clone();
        }
        self.draft_edit(if has_cropped { EditKind::Overwrite } else { edit }, &before.cells.cells, &now);
        self.editor.is_unsaved = true;
        self.editor.revise(now);
        self.editor.undo.remember(before);
    }

    pub fn cancel_change(&mut self) {
        if let Some(change) = self.close_change() {
            self.live.replace(&change.before.cells);
        }
    }

    /// Closes the open change, and returns it if it has changed the cells.
    fn close_change(&mut self) -> Option<Change> {
        let change = self.editor.change.take()?;
        self.clock.release();
        change.has_changed_cells.then_some(change)
    }

    /// Takes the name, author and comments of `other`, as a change that can be undone.
    pub(super) fn set_notes(&mut self, other: &Pattern) {
        let (before, editor) = (self.undo_state(false), &mut *self.editor);
        editor.undo.remember(before);
        editor.start = editor.start.clone().with_notes_of(other);
        // A script that was typed in refers to the cells as they are now, wherever later edits take them.
        editor.start.script_frame = Some(editor.start.script_frame());
        (editor.revision, editor.is_unsaved, editor.has_borrowed_notes) = (next_count(), true, false);
        let renamed = editor.last_edit();
        self.draft_edit(EditKind::Amend, &renamed.cells, &renamed);
    }

    pub(super) fn undo_state(&self, with_view: bool) -> UndoState {
        UndoState {
            cells: Pattern::clone(&self.live),
            origin: self.editor.history.origin().clone(),
            start: self.editor.start.clone(),
            file: self.editor.file.clone(),
            identity: self.editor.identity,
            is_unsaved: self.editor.is_unsaved,
            has_borrowed_notes: self.editor.has_borrowed_notes,
            drafts: self.editor.drafts,
            view_and_speed: with_view.then_some((self.viewpoint.view, self.clock.speed())),
            script_run: None,
        }
    }

    /// Undoes or redoes one change in the tab on screen.
    pub(super) fn take_step_in_tab(&mut self, direction: Direction) {
        match direction {
            Direction::Undo if let Some(state) = self.editor.undo.before.pop_back() => {
                let undone = self.swap(state);
                self.editor.undo.after.push(undone);
            }
            Direction::Redo if let Some(state) = self.editor.undo.after.pop() => {
                let replaced = self.swap(state);
                self.editor.undo.before.push_back(replaced);
            }
            _ => {}
        }
    }

    /// Restores `state` and pauses. Returns the state that it replaced.
    fn swap(&mut self, state: UndoState) -> UndoState {
        let left =
            UndoState { script_run: state.script_run, ..self.undo_state(state.view_and_speed.is_some()) };
        self.live.replace(&state.cells);
        let editor = &mut *self.editor;
        editor.start = state.start;
        editor.revise(state.origin);
        editor.history.add_checkpoint(state.cells);
        editor.epoch = next_count();
        // Undoing a change to this pattern does not undo its having been saved elsewhere since.
        editor.is_unsaved = state.is_unsaved || state.identity == editor.identity;
        (editor.has_borrowed_notes, editor.drafts) = (state.has_borrowed_notes, state.drafts);
        if state.identity != editor.identity {
            (editor.file, editor.identity) = (state.file, state.identity);
        }
        if let Some((view, speed)) = state.view_and_speed {
            self.clock.set_speed(speed);
            self.viewpoint.look_at(view);
        }
        self.clock.set_running(false);
        self.revive_draft(left.drafts.last_edit);
        left
    }
}

/// Rewrites the notes of someone else's pattern once the player has edited it. The result is no longer that
/// pattern or that author's work, so they are credited in a comment instead.
fn credit_as_source(pattern: &mut Pattern) {
    let name = name_of(pattern).to_owned();
    let author = pattern.author.take().map(|author| format!(", by {author}")).unwrap_or_default();
    let rest = if pattern.comments.is_empty() { "" } else { " The comments below are about the original." };
    pattern.comments.insert(0, format!("Edited from {name}{}.{rest}", author.trim_end_matches('.')));
    pattern.name = Some(format!("{name}, edited"));
}
