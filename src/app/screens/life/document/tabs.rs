//! The patterns that are open besides the one on screen.

use bevy::prelude::*;

use super::{editor::Editor, viewpoint::Viewpoint};
use crate::{app::screens::life::simulation::Clock, life::Pattern};

/// Each has its own budget for Undo and rewind, and all are written by each autosave.
pub const MAX_TABS: usize = 30;

/// The resources of a pattern, while another is on screen.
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
    /// How many of those come before the one on screen.
    pub(super) shown: usize,
    /// The latest last.
    pub(super) closed: Vec<Tab>,
}

impl Tabs {
    pub fn count(&self) -> usize {
        self.hidden.len() + 1
    }

    pub fn shown(&self) -> usize {
        self.shown
    }

    /// Of every tab, given that of the one on screen.
    pub fn names<'a>(&'a self, shown: &'a Editor) -> Vec<&'a str> {
        self.in_order(shown.name(), |tab| tab.editor.name())
    }

    pub(super) fn in_order<'a, T>(&'a self, shown: T, of_hidden: impl Fn(&'a Tab) -> T) -> Vec<T> {
        let mut all: Vec<T> = self.hidden.iter().map(of_hidden).collect();
        all.insert(self.shown, shown);
        all
    }
}
