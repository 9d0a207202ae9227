//! The pattern being worked on: where it started, and every way of changing it, undo included.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{LiveCells, canvas::Viewpoint, clock::Clock, speed::Speed};
use crate::{
    app::{Phase, Screen, cells::View, screen::Subtitle},
    life::{Cell, Engine, Format, LimitError, Pattern, Rule, Universe},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LiveCells>().init_resource::<Editor>();
    app.add_systems(Update, show_name.in_set(Phase::Present).run_if(in_state(Screen::Life)));
}

/// Undo goes back this many changes, or fewer if their cells take more than [`MOST_KEPT_BYTES`].
const MOST_UNDOS: usize = 100;
const MOST_KEPT_BYTES: usize = 256 << 20;

#[derive(Resource, Default)]
pub struct Editor {
    /// What Reset returns to, with the name and notes.
    start: Pattern,
    home: Option<Home>,
    /// Tells this pattern from every other that has been opened, through all its changes.
    identity: u64,
    patterns_opened: u64,
    undo: VecDeque<Moment>,
    redo: Vec<Moment>,
    stroke: Option<Stroke>,
}

/// The pattern's file.
#[derive(Clone)]
struct Home {
    path: PathBuf,
    /// The generation in it, until the player has chosen to save to it.
    opened_at: Option<u128>,
}

/// All that undo brings back.
struct Moment {
    cells: Pattern,
    start: Pattern,
    home: Option<Home>,
    identity: u64,
    /// Kept when the change was to another pattern, with its own view and perhaps speed.
    setting: Option<(View, Speed)>,
}

struct Stroke {
    before: Moment,
    last: Cell,
    /// Whether cells are brought to life or killed.
    gives_life: bool,
    /// How many cells the nib covers on each side of its centre.
    radius: i64,
    has_changed_cells: bool,
}

fn name_of(pattern: &Pattern) -> &str {
    pattern.name().unwrap_or("Untitled")
}

impl Editor {
    pub fn start(&self) -> &Pattern {
        &self.start
    }

    pub fn name(&self) -> &str {
        name_of(&self.start)
    }

    /// The name of the pattern that Undo would bring back.
    pub fn name_before(&self) -> Option<&str> {
        self.undo.back().map(|moment| name_of(&moment.start))
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn is_in_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn identity(&self) -> u64 {
        self.identity
    }

    /// The pattern that was saved may no longer be the one that is open.
    pub fn note_save(&mut self, path: &Path, identity: u64) {
        if identity == self.identity {
            self.home = Some(Home { path: path.to_owned(), opened_at: None });
        }
    }

    fn remember(&mut self, moment: Moment) {
        self.redo.clear();
        self.undo.push_back(moment);
        let kept_bytes = |undo: &VecDeque<Moment>| {
            undo.iter().map(|moment| moment.cells.cells.nodes().bytes()).sum::<usize>()
        };
        while self.undo.len() > MOST_UNDOS
            || (self.undo.len() > 1 && kept_bytes(&self.undo) > MOST_KEPT_BYTES)
        {
            self.undo.pop_front();
        }
    }
}

/// The resources that a change to the pattern touches together.
#[derive(SystemParam)]
pub struct Document<'w> {
    pub cells: ResMut<'w, LiveCells>,
    pub clock: ResMut<'w, Clock>,
    pub viewpoint: ResMut<'w, Viewpoint>,
    editor: ResMut<'w, Editor>,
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
        self.clock.set_running(was_running);
        if rule.grid != old.grid {
            self.viewpoint.frame_new_pattern();
        }
        Ok(notices)
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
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

    /// An earlier generation is reached by running again from the start.
    pub fn go_to(&mut self, generation: u128) -> Result<(), LimitError> {
        if generation < self.cells.generation() {
            self.reset()?;
        }
        self.clock.travel(self.cells.generation()..generation);
        Ok(())
    }

    fn replace(&mut self, start: Pattern, universe: Universe, changes_setting: bool) {
        self.end_stroke();
        self.editor.redo.clear();
        if !self.cells.is_empty()
            || self.editor.start.population() > 0
            || (self.editor.patterns_opened > 0 && start.rule() != self.cells.rule())
        {
            let moment = self.moment(changes_setting);
            self.editor.remember(moment);
        }
        self.editor.start = start;
        **self.cells = universe;
        self.clock.set_running(false);
    }

    pub fn undo(&mut self) -> Result<(), LimitError> {
        self.end_stroke();
        if let Some(moment) = self.editor.undo.pop_back() {
            let undone = self.swap(moment)?;
            self.editor.redo.push(undone);
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), LimitError> {
        self.end_stroke();
        if let Some(moment) = self.editor.redo.pop() {
            let replaced = self.swap(moment)?;
            self.editor.undo.push_back(replaced);
        }
        Ok(())
    }

    fn moment(&self, with_setting: bool) -> Moment {
        Moment {
            cells: self.cells.to_pattern(),
            start: self.editor.start.clone(),
            home: self.editor.home.clone(),
            identity: self.editor.identity,
            setting: with_setting.then_some((self.viewpoint.view, self.clock.speed)),
        }
    }

    /// Returns to `moment`, paused, and gives the one that was left.
    fn swap(&mut self, moment: Moment) -> Result<Moment, LimitError> {
        let left = self.moment(moment.setting.is_some());
        **self.cells = Universe::from_pattern(&moment.cells, Engine::Auto)?;
        self.editor.start = moment.start;
        // Undoing a change to this pattern does not undo its having been saved elsewhere since.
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

    pub fn begin_stroke(&mut self, cell: Cell, gives_life: bool, radius: i64) -> Result<(), LimitError> {
        self.end_stroke();
        let before = self.moment(false);
        self.editor.stroke =
            Some(Stroke { before, last: cell, gives_life, radius, has_changed_cells: false });
        self.extend_stroke(cell)
    }

    /// Draws all the way from the stroke's last cell, so that a fast hand leaves no gaps.
    pub fn extend_stroke(&mut self, to: Cell) -> Result<(), LimitError> {
        let Some(stroke) = &mut self.editor.stroke else { return Ok(()) };
        let nib = -stroke.radius..=stroke.radius;
        for centre in std::mem::replace(&mut stroke.last, to).line_to(to) {
            for (dx, dy) in nib.clone().flat_map(|dx| nib.clone().map(move |dy| (dx, dy))) {
                let cell = Cell::new(centre.x + dx, centre.y + dy);
                if self.cells.rule().grid.is_some_and(|grid| !grid.bounds().contains(cell)) {
                    continue;
                }
                stroke.has_changed_cells |=
                    if stroke.gives_life { self.cells.insert(cell)? } else { self.cells.remove(cell) };
            }
        }
        Ok(())
    }

    pub fn end_stroke(&mut self) {
        let Some(stroke) = self.editor.stroke.take().filter(|stroke| stroke.has_changed_cells) else {
            return;
        };
        // A drawing on an empty plane, or on the starting generation, is what Reset should return to.
        if stroke.before.cells.population() == 0 {
            self.editor.start = self.pattern();
        } else if self.cells.generation() == self.editor.start.generation {
            self.editor.start.cells = self.cells.to_pattern().cells;
        }
        self.editor.remember(stroke.before);
    }

    pub fn cancel_stroke(&mut self) -> Result<(), LimitError> {
        if let Some(stroke) = self.editor.stroke.take() {
            **self.cells = Universe::from_pattern(&stroke.before.cells, Engine::Auto)?;
        }
        Ok(())
    }
}

fn show_name(editor: Res<Editor>, mut subtitle: ResMut<Subtitle>) {
    subtitle.set_if_neq(Subtitle(format!("Life - {}", editor.name())));
}
