//! The changes that can be taken back, within a budget.

use std::{collections::VecDeque, time::Duration};

use bevy::platform::collections::HashMap;

use super::{Document, Home};
use crate::{
    app::{cells::View, life::speed::Speed},
    life::{Engine, LimitError, Pattern, Universe},
};

/// Undo goes back this many changes, or fewer if their cells take more than [`MOST_BYTES`].
const MOST_UNDOS: usize = 1000;
const MOST_BYTES: usize = 256 << 20;

/// All that undo brings back.
pub struct Moment {
    pub cells: Pattern,
    /// As far back as could be rewound.
    pub origin: Pattern,
    pub start: Pattern,
    pub home: Option<Home>,
    pub identity: u64,
    pub is_unsaved: bool,
    pub has_handiwork: bool,
    /// Kept when the change was to another pattern, with its own.
    pub view_and_speed: Option<(View, Speed)>,
}

impl Moment {
    fn universe(&self) -> Result<Universe, LimitError> {
        Universe::from_pattern(&self.cells, Engine::Auto)
    }
}

#[derive(Default)]
pub struct UndoStack {
    /// The latest last, in both.
    pub before: VecDeque<Moment>,
    pub after: Vec<Moment>,
}

impl UndoStack {
    pub fn remember(&mut self, moment: Moment) {
        self.after.clear();
        self.before.push_back(moment);
        self.keep_within(MOST_BYTES);
    }

    /// The latest change is kept whatever its size.
    fn keep_within(&mut self, most_bytes: usize) {
        // Moments share most of their patterns, and what is shared counts once.
        let (mut seen, mut bytes) = (HashMap::new(), 0);
        let fitting = self.before.iter().rev().take(MOST_UNDOS).take_while(|moment| {
            for cells in [&moment.cells, &moment.origin, &moment.start].map(|pattern| &pattern.cells) {
                seen.entry(cells.storage()).or_insert_with(|| bytes += cells.nodes().bytes());
            }
            bytes <= most_bytes
        });
        let kept = fitting.count().max(1);
        self.before.drain(..self.before.len().saturating_sub(kept));
    }
}

impl Document<'_> {
    pub fn undo(&mut self) -> Result<(), LimitError> {
        self.end_change();
        // If the cells do not fit, the step must still be there to try again.
        let universe = self.editor.undo.before.back().map(Moment::universe).transpose()?;
        if let Some((moment, universe)) = self.editor.undo.before.pop_back().zip(universe) {
            let undone = self.swap(moment, universe);
            self.editor.undo.after.push(undone);
        }
        Ok(())
    }

    /// Undoes until the pattern with this `identity` is back, if it can be.
    pub fn undo_to(&mut self, identity: u64) -> Result<(), LimitError> {
        while self.editor.identity != identity && self.editor.name_in_undo(identity).is_some() {
            self.undo()?;
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), LimitError> {
        self.end_change();
        let universe = self.editor.undo.after.last().map(Moment::universe).transpose()?;
        if let Some((moment, universe)) = self.editor.undo.after.pop().zip(universe) {
            let replaced = self.swap(moment, universe);
            self.editor.undo.before.push_back(replaced);
        }
        Ok(())
    }

    pub(super) fn moment(&self, with_view: bool) -> Moment {
        Moment {
            cells: self.cells.to_pattern(),
            origin: self.editor.history.origin().clone(),
            start: self.editor.start.clone(),
            home: self.editor.home.clone(),
            identity: self.editor.identity,
            is_unsaved: self.editor.is_unsaved,
            has_handiwork: self.editor.has_handiwork,
            view_and_speed: with_view.then_some((self.viewpoint.view, self.clock.speed)),
        }
    }

    /// Returns to `moment`, paused, and gives the one that was left.
    fn swap(&mut self, moment: Moment, universe: Universe) -> Moment {
        let left = self.moment(moment.view_and_speed.is_some());
        **self.cells = universe;
        self.editor.start = moment.start;
        self.editor.revise(moment.origin);
        self.editor.history.note(moment.cells.generation, Duration::ZERO);
        // Undoing a change to this pattern does not undo its having been saved elsewhere since.
        self.editor.is_unsaved = moment.is_unsaved || moment.identity == self.editor.identity;
        self.editor.has_handiwork = moment.has_handiwork;
        if moment.identity != self.editor.identity {
            (self.editor.home, self.editor.identity) = (moment.home, moment.identity);
        }
        if let Some((view, speed)) = moment.view_and_speed {
            self.clock.speed = speed;
            self.viewpoint.look_at(view);
        }
        self.clock.set_running(false);
        left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_changes_go_when_the_budget_is_passed_and_shared_cells_count_once() {
        let soup = || Pattern::soup(256, 256, 0.5, &mut rand::rng());
        let (start, mut stack) = (soup(), UndoStack::default());
        for identity in 0..10 {
            let (origin, start) = (start.clone(), start.clone());
            stack.remember(Moment {
                cells: soup(),
                origin,
                start,
                home: None,
                identity,
                is_unsaved: true,
                has_handiwork: true,
                view_and_speed: None,
            });
        }
        let kept = |stack: &UndoStack| stack.before.iter().map(|moment| moment.identity).collect::<Vec<_>>();
        stack.keep_within(4 * start.cells.nodes().bytes());
        assert_eq!(kept(&stack), [7, 8, 9]);
        stack.keep_within(0);
        assert_eq!(kept(&stack), [9]);
    }
}
