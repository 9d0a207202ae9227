//! The patterns that are open besides the one on screen.

use bevy::prelude::*;

use super::{editor::Editor, viewpoint::Viewpoint};
use crate::{app::screens::life::simulation::Clock, life::Pattern};

/// Tabs are limited because each has its own memory budget for Undo and rewind, and autosave writes them all.
pub const MAX_TABS: usize = 30;

/// A hidden tab: the contents that the resources will have when it is put on screen.
#[derive(Default)]
pub(super) struct Tab {
    pub editor: Editor,
    pub cells: Pattern,
    pub viewpoint: Viewpoint,
    pub clock: Clock,
}

#[derive(Resource, Default)]
pub struct Tabs {
    pub(super) hidden: Vec<Tab>,
    /// The index of the tab on screen, which is the number of hidden tabs before it.
    pub(super) shown: usize,
    /// The tabs that can be reopened, with the most recently closed last.
    pub(super) closed: Vec<Tab>,
}

impl Tabs {
    pub fn count(&self) -> usize {
        self.hidden.len() + 1
    }

    pub fn shown(&self) -> usize {
        self.shown
    }

    /// Returns the name of every tab, in order. `shown` is the editor of the tab on screen.
    pub fn names<'a>(&'a self, shown: &'a Editor) -> Vec<&'a str> {
        self.in_order(shown.name(), |tab| tab.editor.name())
    }

    pub(super) fn in_order<'a, T>(&'a self, shown: T, of_hidden: impl Fn(&'a Tab) -> T) -> Vec<T> {
        let mut all: Vec<T> = self.hidden.iter().map(of_hidden).collect();
        all.insert(self.shown, shown);
        all
    }
}
