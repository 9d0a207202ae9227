//! Every way of changing the pattern.

mod editor;
mod rewind;
mod storing;
mod undo;

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};

use self::editor::Change;
pub use self::editor::{Edition, Editor, Home, name_of};
use super::{LiveCells, canvas::Viewpoint, clock::Clock};
use crate::{
    app::{Phase, Screen, screen::Subtitle},
    life::{Cell, Engine, Format, LimitError, Pattern, Rule, Universe, cell_set::CellSet, limit::Memory},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LiveCells>().init_resource::<Editor>();
    app.add_systems(Update, show_name.in_set(Phase::Present).run_if(in_state(Screen::Life)));
}

/// The resources that a change to the pattern touches together.
#[derive(SystemParam)]
pub struct Document<'w> {
    pub cells: ResMut<'w, LiveCells>,
    pub clock: ResMut<'w, Clock>,
    pub viewpoint: ResMut<'w, Viewpoint>,
    pub editor: ResMut<'w, Editor>,
}

impl Document<'_> {
    /// Puts `pattern` in place of the current one, in view and running.
    pub fn open(&mut self, pattern: Pattern) -> Result<(), LimitError> {
        let universe = Universe::from_pattern(&pattern, Engine::Auto)?;
        self.open_loaded(pattern, universe, None);
        Ok(())
    }

    /// Like [`Self::open`], when the `universe` has been made from `pattern` already.
    pub fn open_loaded(&mut self, pattern: Pattern, universe: Universe, path: Option<PathBuf>) {
        // What was left out of a file would be gone for good if it were overwritten.
        let home = path
            .filter(|_| pattern.notices().is_empty())
            .map(|path| Home { path, opened_at: Some(pattern.generation) });
        self.end_change();
        self.editor.give_up_handiwork();
        self.replace(pattern, universe, true);
        self.editor.patterns_opened += 1;
        (self.editor.home, self.editor.identity) = (home, self.editor.patterns_opened);
        self.editor.is_unsaved = false;
        self.viewpoint.frame_new_pattern();
        self.clock.set_running(true);
    }

    /// Starts a new pattern with no cells, under the same rule.
    pub fn clear(&mut self) -> Result<(), LimitError> {
        self.open(Pattern { rule: self.cells.rule(), ..Pattern::default() })?;
        self.clock.set_running(false);
        Ok(())
    }

    /// The cells as they are now become the start under `rule`. Gives notices of any that did not fit.
    pub fn set_rule(&mut self, rule: Rule) -> Result<Vec<String>, LimitError> {
        let (was_running, old) = (self.clock.is_running(), self.cells.rule());
        if rule == old {
            return Ok(Vec::new());
        }
        let pattern = self.pattern().with_rule(rule)?;
        let (universe, notices) =
            (Universe::from_pattern(&pattern, Engine::Auto)?, pattern.notices().to_vec());
        self.replace(pattern, universe, true);
        self.editor.is_unsaved = true;
        self.clock.set_running(was_running);
        if rule.grid != old.grid {
            self.viewpoint.frame_new_pattern();
        }
        Ok(notices)
    }

    /// The cells as they are now, with the name and notes.
    pub fn pattern(&self) -> Pattern {
        self.cells.to_pattern().with_notes_of(&self.editor.start)
    }

    /// Where Save may write without asking. A file that was only opened is not overwritten with a
    /// later generation: patterns run as soon as they open, and its start would be lost.
    pub fn file_to_overwrite(&self) -> Option<&Path> {
        let Home { path, opened_at } = self.editor.home.as_ref()?;
        let is_safe = opened_at.is_none_or(|generation| generation == self.cells.generation());
        (is_safe && Format::of_path(path).is_ok()).then_some(path)
    }

    fn replace(&mut self, start: Pattern, universe: Universe, changes_view: bool) {
        self.end_change();
        self.editor.undo.after.clear();
        if !self.cells.is_empty()
            || self.editor.start.population() > 0
            || (self.editor.patterns_opened > 0 && start.rule() != self.cells.rule())
        {
            let moment = self.moment(changes_view);
            self.editor.undo.remember(moment);
        }
        self.editor.revise(start.clone());
        self.editor.start = start;
        **self.cells = universe;
        self.clock.set_running(false);
    }

    /// Time waits until the change is ended or cancelled.
    pub fn begin_change(&mut self) {
        self.end_change();
        self.editor.change = Some(Change { before: self.moment(false), has_changed_cells: false });
    }

    /// Does nothing outside a change, or outside the grid.
    pub fn set_cell(&mut self, cell: Cell, is_alive: bool) -> Result<(), LimitError> {
        let is_on_grid = self.cells.rule().has_place_for(cell);
        if let Some(change) = self.editor.change.as_mut().filter(|_| is_on_grid) {
            change.has_changed_cells |=
                if is_alive { self.cells.insert(cell)? } else { self.cells.remove(cell) };
        }
        Ok(())
    }

    /// Puts `cells` in place of all that are alive, as part of the change that has been begun. Gives a
    /// notice if some are outside the grid.
    pub fn set_cells(&mut self, cells: CellSet) -> Result<Vec<String>, LimitError> {
        let Some(change) = &mut self.editor.change else { return Ok(Vec::new()) };
        let mut pattern =
            Pattern { cells, rule: self.cells.rule(), generation: self.cells.generation(), ..default() };
        pattern = pattern.crop_to_grid(Memory::default())?;
        **self.cells = Universe::from_pattern(&pattern, Engine::Auto)?;
        change.has_changed_cells = true;
        Ok(pattern.notices)
    }

    /// A whole change at once.
    pub fn edit(&mut self, cells: CellSet) -> Result<Vec<String>, LimitError> {
        self.begin_change();
        let notices = self.set_cells(cells);
        self.end_change();
        notices
    }

    pub fn end_change(&mut self) {
        let Some(Change { before, .. }) = self.editor.change.take().filter(|change| change.has_changed_cells)
        else {
            return;
        };
        // A drawing on an empty plane, or on the starting generation, is what Reset should return to.
        let now = self.pattern();
        if before.cells.population() == 0 || now.generation == self.editor.start.generation {
            self.editor.start = now.clone();
        }
        (self.editor.is_unsaved, self.editor.has_handiwork) = (true, true);
        self.editor.revise(now);
        self.editor.undo.remember(before);
    }

    pub fn cancel_change(&mut self) -> Result<(), LimitError> {
        if let Some(change) = self.editor.change.take().filter(|change| change.has_changed_cells) {
            **self.cells = Universe::from_pattern(&change.before.cells, Engine::Auto)?;
        }
        Ok(())
    }

    /// Gives a pattern that has no name the name and notes of `other`.
    pub fn adopt_notes(&mut self, other: &Pattern) {
        if self.editor.start.name.is_none() {
            self.editor.start = self.editor.start.clone().with_notes_of(other);
        }
    }
}

fn show_name(editor: Res<Editor>, mut subtitle: ResMut<Subtitle>) {
    subtitle.set_if_neq(Subtitle(format!("Life - {}", editor.name())));
}
