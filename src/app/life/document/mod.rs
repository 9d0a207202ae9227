//! Every way of changing the pattern, or of moving in its time.

mod editor;
mod undo;

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::{ecs::system::SystemParam, prelude::*};

pub use self::editor::{Edition, Editor, Home};
use self::{editor::Change, undo::Moment};
use super::{
    LiveCells,
    canvas::Viewpoint,
    clock::Clock,
    speed::Speed,
    stored::{Setting, StoredLife},
};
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
        self.replace(pattern, universe, true);
        self.editor.patterns_opened += 1;
        (self.editor.home, self.editor.identity) = (home, self.editor.patterns_opened);
        self.editor.is_unsaved = false;
        self.viewpoint.frame_new_pattern();
        self.clock.set_running(true);
    }

    /// `universe` has been made from the last of the stored patterns.
    pub fn restore(
        &mut self,
        StoredLife { setting, patterns: [start, origin, now] }: StoredLife,
        universe: Universe,
    ) {
        self.open_loaded(start, universe, None);
        self.editor.revise(origin);
        self.editor.history.resume_at(now);
        (self.editor.home, self.editor.is_unsaved) = (setting.file, setting.unsaved);
        self.clock.speed = Speed::nearest(setting.speed);
        self.clock.set_running(setting.running);
        if let Some(view) = setting.view {
            self.viewpoint.look_at(view);
        }
    }

    pub fn setting(&self) -> Setting {
        Setting {
            view: self.viewpoint.settled_view(),
            speed: self.clock.speed.generations_a_second() as u64,
            running: self.clock.is_running(),
            // JSON cannot hold a path that is not Unicode.
            file: self.editor.home.clone().filter(|home| home.path.to_str().is_some()),
            unsaved: self.editor.is_unsaved,
            generations: [
                self.editor.start.generation,
                self.editor.history.origin().generation,
                self.cells.generation(),
            ],
        }
    }

    pub fn to_stored(&self) -> StoredLife {
        let (start, origin) = (self.editor.start.clone(), self.editor.history.origin().clone());
        let now = (self.cells.generation() != origin.generation).then(|| self.cells.to_pattern());
        // The tiles can carry cells a little past the coordinate limit, where no format can hold them.
        let now = now.filter(|now| now.cells.bounds().is_ok()).unwrap_or_else(|| origin.clone());
        let patterns = [start, origin, now];
        StoredLife {
            setting: Setting { generations: patterns.each_ref().map(Pattern::generation), ..self.setting() },
            patterns,
        }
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

    pub fn reset(&mut self) -> Result<(), LimitError> {
        let start = self.editor.start.clone();
        if self.cells.generation() != start.generation {
            let universe = Universe::from_pattern(&start, Engine::Auto)?;
            self.replace(start, universe, false);
        }
        self.clock.set_running(false);
        Ok(())
    }

    /// A generation before the last edit is reached by running again from the start.
    pub fn go_to(&mut self, goal: u128) -> Result<(), LimitError> {
        self.end_change();
        if goal < self.editor.history.origin().generation {
            self.reset()?;
        }
        let (now, checkpoint) = (self.cells.generation(), self.editor.history.checkpoint_for(goal));
        if goal < now || checkpoint.generation > now {
            **self.cells = Universe::from_pattern(checkpoint, Engine::Auto)?;
        }
        self.clock.travel(self.cells.generation()..goal, self.editor.history.span().contains(&goal));
        self.hurry(Duration::from_millis(4))
    }

    /// Goes on with any replay for as long as this, without waiting for a tick.
    pub fn hurry(&mut self, time: Duration) -> Result<(), LimitError> {
        if !self.clock.is_in_replay() {
            return Ok(());
        }
        self.clock.pay_and_record(&mut self.cells, &mut self.editor.history, Instant::now() + time)
    }

    pub fn step_back(&mut self) -> Result<(), LimitError> {
        let first = *self.editor.history.span().start();
        self.go_to(self.clock.generation_shown(&self.cells).saturating_sub(1).max(first))
    }

    fn replace(&mut self, start: Pattern, universe: Universe, changes_setting: bool) {
        self.end_change();
        self.editor.undo.after.clear();
        if !self.cells.is_empty()
            || self.editor.start.population() > 0
            || (self.editor.patterns_opened > 0 && start.rule() != self.cells.rule())
        {
            let moment = self.moment(changes_setting);
            self.editor.undo.remember(moment);
        }
        self.editor.revise(start.clone());
        self.editor.start = start;
        **self.cells = universe;
        self.clock.set_running(false);
    }

    pub fn undo(&mut self) -> Result<(), LimitError> {
        self.end_change();
        if let Some(moment) = self.editor.undo.before.pop_back() {
            let undone = self.swap(moment)?;
            self.editor.undo.after.push(undone);
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), LimitError> {
        self.end_change();
        if let Some(moment) = self.editor.undo.after.pop() {
            let replaced = self.swap(moment)?;
            self.editor.undo.before.push_back(replaced);
        }
        Ok(())
    }

    fn moment(&self, with_setting: bool) -> Moment {
        Moment {
            cells: self.cells.to_pattern(),
            origin: self.editor.history.origin().clone(),
            start: self.editor.start.clone(),
            home: self.editor.home.clone(),
            identity: self.editor.identity,
            is_unsaved: self.editor.is_unsaved,
            setting: with_setting.then_some((self.viewpoint.view, self.clock.speed)),
        }
    }

    /// Returns to `moment`, paused, and gives the one that was left.
    fn swap(&mut self, moment: Moment) -> Result<Moment, LimitError> {
        let left = self.moment(moment.setting.is_some());
        **self.cells = Universe::from_pattern(&moment.cells, Engine::Auto)?;
        self.editor.start = moment.start;
        self.editor.revise(moment.origin);
        self.editor.history.note(moment.cells.generation, Duration::ZERO);
        // Undoing a change to this pattern does not undo its having been saved elsewhere since.
        self.editor.is_unsaved = moment.is_unsaved || moment.identity == self.editor.identity;
        if moment.identity != self.editor.identity {
            (self.editor.home, self.editor.identity) = (moment.home, moment.identity);
        }
        if let Some((view, speed)) = moment.setting {
            self.clock.speed = speed;
            self.viewpoint.look_at(view);
        }
        self.clock.set_running(false);
        Ok(left)
    }

    /// Time waits until the change is ended or cancelled.
    pub fn begin_change(&mut self) {
        self.end_change();
        self.editor.change = Some(Change { before: self.moment(false), has_changed_cells: false });
    }

    /// Does nothing outside a change, or outside the grid.
    pub fn set_cell(&mut self, cell: Cell, is_alive: bool) -> Result<(), LimitError> {
        let is_on_grid = self.cells.rule().grid.is_none_or(|grid| grid.bounds().contains(cell));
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
        self.editor.is_unsaved = true;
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
