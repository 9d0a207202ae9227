//! Lending the tabs to a Python script, and taking back what it has made of them as one step of Undo.
//!
//! The script works on copies. Meanwhile a change is open, in which the canvas shows whatever the script last
//! published. When it ends, that change is cancelled, and each tab that differs is edited in the usual way. Every
//! tab has its own Undo, so the steps of one run share a [`ScriptRun`], through which they are undone together.

use std::{mem, sync::Arc};

use bevy::prelude::*;

use super::{
    changes::Document,
    counters::TabId,
    drafts::EditKind,
    editor::Editor,
    tabs::Tab,
    undo::{Direction, ScriptRun, TabLayout, UndoState},
};
use crate::{
    life::{Bounds, Pattern},
    script::{self, Camera, Changes, Scene},
};

impl Document<'_> {
    /// Pauses, and returns the tabs for a script to work on. `selection` belongs to the one on screen.
    pub fn lend_to_script(&mut self, selection: Option<Bounds>, drawing_state: u8) -> Scene {
        self.clock.set_running(false);
        let current = self.tabs.shown();
        let tabs = self.all_tabs().into_iter().enumerate().map(|(index, tab)| script::Tab {
            pattern: tab.cells.clone().with_notes_of(&tab.editor.start),
            start: Some(tab.editor.start.clone()).filter(|start| start.generation < tab.cells.generation),
            path: tab.editor.file.as_ref().map(|file| file.path.clone()),
            selection: selection.filter(|_| index == current),
            camera: tab.viewpoint.camera(),
            source: Some(index),
            changes: Changes::default(),
        });
        let scene = Scene { tabs: tabs.collect(), current, drawing_state };
        self.show_for_script(&scene.tabs[current].pattern);
        scene
    }

    /// Shows a running script's cells in place of the tab's own.
    pub fn show_for_script(&mut self, pattern: &Pattern) {
        self.set_pattern(pattern);
        if let Some(change) = &mut self.editor.change {
            change.is_script = true;
        }
    }

    /// Makes the tabs, which were `lent`, what the script has `left`.
    pub fn take_from_script(&mut self, lent: &Scene, left: &Scene) {
        self.cancel_change();
        self.viewpoint.aim(lent.tabs[lent.current].camera);
        let before = self.tab_layout();
        let id_of = |tab: &script::Tab| tab.source.map_or_else(TabId::default, |index| before.order[index]);
        let order: Vec<_> = left.tabs.iter().map(id_of).collect();
        let run = Arc::new(ScriptRun { after: TabLayout { shown: order[left.current], order }, before });

        let is_changed = |tab: &script::Tab| tab.source.is_none_or(|index| differ(&lent.tabs[index], tab));
        let has_effect = run.before.order != run.after.order || left.tabs.iter().any(is_changed);
        for (tab, &id) in left.tabs.iter().zip(&run.after.order) {
            // Undo and Redo are pressed in the tabs that are on screen, so those get a step even if unchanged.
            let is_in_step =
                is_changed(tab) || (has_effect && [run.before.shown, run.after.shown].contains(&id));
            let has_moved = tab.source.is_none_or(|index| lent.tabs[index].camera != tab.camera);
            if (is_in_step || has_moved) && !self.show_tab_with(id) {
                self.insert_tab(Tab { editor: Editor { tab: id, ..default() }, ..default() });
            }
            if is_in_step {
                self.as_step_of(&run, is_changed(tab).then_some(tab));
            }
            // A new pattern that the script has not placed in the view is fitted, as any other would be.
            if has_moved && !(tab.changes.is_replaced && tab.camera == Camera::default()) {
                self.viewpoint.aim(tab.camera);
            }
        }
        let deleted = absent_from(&run.after, &run.before);
        for &id in &deleted {
            self.show_tab_with(id);
            self.as_step_of(&run, None);
        }
        self.arrange_tabs(&run.after, &deleted);
    }

    /// Adds one step of Undo to the tab on screen, in which it becomes `result`, if there is one.
    fn as_step_of(&mut self, run: &Arc<ScriptRun>, result: Option<&script::Tab>) {
        let before = UndoState { script_run: Some(Arc::clone(run)), ..self.undo_state(true) };
        let undo = mem::take(&mut self.editor.undo);
        if let Some(result) = result {
            self.become_tab(result);
        }
        self.editor.undo = undo;
        self.editor.undo.remember(before);
    }

    /// Repeats a script's work on the tab on screen, as the fewest edits that give its start and its cells.
    fn become_tab(&mut self, script::Tab { pattern, start, source, changes, .. }: &script::Tab) {
        let first = start.as_ref().unwrap_or(pattern);
        if changes.is_replaced || source.is_none() {
            // The tab gets no file, so that Save never overwrites one that the player has not chosen.
            self.open(first.clone(), None);
            self.editor.has_borrowed_notes = false;
        } else if pattern.name() != self.editor.start.name() {
            self.set_notes(pattern);
        }
        if changes.has_new_start || (changes.is_edited && start.is_none()) {
            // An edit at the start's generation becomes the start.
            self.editor.start.generation = first.generation;
            self.set_pattern(first);
            self.end_change(EditKind::Overwrite);
        }
        if changes.is_edited && start.is_some() {
            self.set_pattern(pattern);
            self.end_change(EditKind::Overwrite);
        } else if pattern.generation != self.live.generation {
            self.live.replace(pattern);
            self.editor.history.add_checkpoint(pattern.clone());
        }
        self.clock.set_running(false);
    }

    /// Undoes or redoes one change. If a script made it, the same is done in its other tabs, except in any that
    /// has been edited since.
    pub(super) fn take_step(&mut self, direction: Direction) {
        let run_in = |editor: &Editor| editor.undo.nearest(direction)?.script_run.clone();
        let Some(run) = run_in(&self.editor) else { return self.take_step_in_tab(direction) };
        let (from, to) =
            if direction == Direction::Undo { (&run.after, &run.before) } else { (&run.before, &run.after) };
        for id in absent_from(from, to) {
            self.show_tab_with(id);
        }
        let is_at_run = |editor: &&mut Editor| run_in(editor).is_some_and(|own| Arc::ptr_eq(&own, &run));
        let mut stepped: Vec<_> = self.editors().filter(is_at_run).map(|editor| editor.tab).collect();
        for &id in &stepped {
            self.show_tab_with(id);
            self.take_step_in_tab(direction);
        }
        stepped.retain(|id| !to.order.contains(id));
        self.arrange_tabs(to, &stepped);
    }
}

/// Returns the tabs of `other` that `layout` lacks.
fn absent_from(layout: &TabLayout, other: &TabLayout) -> Vec<TabId> {
    other.order.iter().copied().filter(|id| !layout.order.contains(id)).collect()
}

/// Returns whether a script has left a tab other than it was `lent`. Many edit a pattern and then put it back.
fn differ(lent: &script::Tab, left: &script::Tab) -> bool {
    let Changes { is_replaced, has_new_start, is_edited } = left.changes;
    let (old, new) = (&lent.pattern, &left.pattern);
    is_replaced
        || has_new_start
        || (old.generation, old.name()) != (new.generation, new.name())
        || (is_edited && old != new)
}
