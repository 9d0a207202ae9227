//! Opening, closing and changing tabs.

use std::mem;

use bevy::prelude::*;

use super::{
    changes::Document,
    counters::{TabId, next_count},
    tabs::{MAX_TABS, Tab, Tabs},
    undo::TabLayout,
};
use crate::life::Pattern;

/// How many closed tabs can be reopened. Of older ones, only the drafts remain.
const MAX_CLOSED_TABS: usize = 5;

#[derive(Debug, thiserror::Error)]
#[error("At most {MAX_TABS} tabs can be open. Close one first.")]
pub struct TooManyTabs;

impl Document<'_> {
    /// Adds a tab with no cells, under the same rule, after the one on screen.
    pub fn new_tab(&mut self) -> Result<(), TooManyTabs> {
        self.check_room().map(|()| self.add_tab())
    }

    /// Returns whether the tab on screen has nothing to lose, so that a pattern can take its place.
    pub fn is_cleared(&self) -> bool {
        self.live.is_blank() && !self.editor.is_unsaved
    }

    /// Opens each of `patterns`, which exist nowhere else, in a tab of its own, and shows the first. Nothing is
    /// opened unless all of them fit.
    pub fn open_in_tabs(&mut self, patterns: Vec<Pattern>) -> Result<(), TooManyTabs> {
        let reused = usize::from(self.is_cleared());
        if self.tabs.count() + patterns.len() > MAX_TABS + reused {
            return Err(TooManyTabs);
        }
        let first = self.tabs.shown + 1 - reused;
        for (index, pattern) in patterns.into_iter().enumerate() {
            if index >= reused {
                self.add_tab();
            }
            self.open_unsaved(pattern);
        }
        self.show_tab(first);
        Ok(())
    }

    /// Adds a tab as [`Self::new_tab`] does, but ignores the limit on tabs.
    pub(super) fn add_tab(&mut self) {
        self.insert_tab(Tab { cells: Pattern { rule: self.live.rule, ..default() }, ..default() });
        self.clear();
    }

    pub(super) fn show_tab(&mut self, index: usize) {
        let shown = self.tabs.shown;
        if index != shown && index < self.tabs.count() {
            let wanted = self.tabs.hidden.remove(index - usize::from(index > shown));
            let left = self.exchange(wanted);
            self.tabs.hidden.insert(shown - usize::from(index < shown), left);
            self.tabs.shown = index;
        }
    }

    /// Closes the tab on screen, unless it is the only one. Returns whether it had unsaved work, which stays
    /// in its drafts.
    pub(super) fn close_tab(&mut self) -> bool {
        let Some(last) = self.tabs.hidden.len().checked_sub(1) else { return false };
        let has_work = self.editor.has_unsaved_work();
        self.tabs.shown = self.tabs.shown.min(last);
        let index = self.tabs.shown;
        let next = self.tabs.hidden.remove(index);
        let closed = self.exchange(next);
        self.tabs.closed.push(closed);
        if self.tabs.closed.len() > MAX_CLOSED_TABS {
            self.tabs.closed.remove(0);
        }
        has_work
    }

    pub(super) fn reopen_tab(&mut self) -> Result<(), TooManyTabs> {
        self.check_room()?;
        if let Some(tab) = self.tabs.closed.pop() {
            self.insert_tab(tab);
        }
        Ok(())
    }

    pub(super) fn tab_layout(&self) -> TabLayout {
        TabLayout { order: self.tabs.in_order(self.editor.tab, |tab| tab.editor.tab), shown: self.editor.tab }
    }

    /// Shows the tab `id`, reopening it if it was closed. Returns false if it is gone.
    pub(super) fn show_tab_with(&mut self, id: TabId) -> bool {
        if let Some(index) = self.tab_layout().order.iter().position(|&open| open == id) {
            self.show_tab(index);
        } else if let Some(index) = self.tabs.closed.iter().position(|tab| tab.editor.tab == id) {
            let tab = self.tabs.closed.remove(index);
            self.insert_tab(tab);
        }
        self.editor.tab == id
    }

    /// Closes the tabs in `closing`, and puts the rest in the order of `layout`, with any that it lacks last.
    pub(super) fn arrange_tabs(&mut self, layout: &TabLayout, closing: &[TabId]) {
        if self.tab_layout() == *layout {
            return;
        }
        let (index, shown) = (self.tabs.shown, self.exchange(Tab::default()));
        let Tabs { hidden: open, closed, shown: shown_index } = &mut *self.tabs;
        open.insert(index, shown);
        if open.iter().any(|tab| !closing.contains(&tab.editor.tab)) {
            // Undo must be able to bring back all that one script has closed, so more are kept than usual.
            closed.drain(..closed.len().saturating_sub(MAX_TABS));
            closed.extend(open.extract_if(.., |tab| closing.contains(&tab.editor.tab)));
        }
        open.sort_by_key(|tab| {
            layout.order.iter().position(|&id| id == tab.editor.tab).unwrap_or(usize::MAX)
        });
        *shown_index = open.iter().position(|tab| tab.editor.tab == layout.shown).unwrap_or(0);
        let shown = open.remove(*shown_index);
        self.exchange(shown);
    }

    fn check_room(&self) -> Result<(), TooManyTabs> {
        if self.tabs.count() < MAX_TABS { Ok(()) } else { Err(TooManyTabs) }
    }

    pub(super) fn insert_tab(&mut self, tab: Tab) {
        let (index, left) = (self.tabs.shown, self.exchange(tab));
        self.tabs.hidden.insert(index, left);
        self.tabs.shown += 1;
    }

    /// Puts `tab` on screen, and returns the tab that was there.
    fn exchange(&mut self, mut tab: Tab) -> Tab {
        tab.editor.epoch = next_count();
        mem::swap(&mut tab.editor, &mut self.editor);
        mem::swap(&mut tab.viewpoint, &mut self.viewpoint);
        mem::swap(&mut tab.clock, &mut self.clock);
        let cells = mem::replace(&mut tab.cells, Pattern::clone(&self.live));
        self.live.replace(&cells);
        tab
    }
}
