//! A pattern being run one generation at a time, within limits, with the record of its population.

use super::{CELLS_A_GENERATION, MOST_CELLS, Unknown, object::PhasedRule};
use crate::{
    life::{Bounds, Cell, Engine, Pattern, Universe, limit::Memory},
    progress::Progress,
};

pub(super) struct Run<'a> {
    pub start: Pattern,
    pub rule: PhasedRule,
    pub universe: Universe,
    /// At each time so far.
    populations: Vec<i64>,
    pub progress: &'a Progress,
    generations: u64,
    /// The sum of the populations so far.
    effort: u128,
    memory: Memory,
}

impl<'a> Run<'a> {
    pub fn new(
        pattern: &Pattern,
        generations: u64,
        memory: Memory,
        progress: &'a Progress,
    ) -> Result<Self, Unknown> {
        if pattern.population() > MOST_CELLS {
            return Err(Unknown::Population);
        }
        let mut start = pattern.clone();
        // Near the origin, places are exact as floating-point numbers.
        if let (None, Some(middle)) = (start.rule.grid, start.cells.bounds()?.map(Bounds::centre)) {
            start.cells = start.cells.moved((-middle.x).into(), (-middle.y).into());
        }
        Ok(Self {
            rule: PhasedRule::of(&start),
            universe: load(&start, memory)?,
            populations: vec![start.population() as i64],
            start,
            progress,
            generations,
            effort: 0,
            memory,
        })
    }

    pub fn time(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    pub fn population_at(&self, time: u64) -> i64 {
        self.populations[time as usize]
    }

    /// The limit that forbids another step, if any.
    pub fn limit(&self) -> Option<Unknown> {
        if self.universe.len() > MOST_CELLS {
            Some(Unknown::Population)
        } else if self.time() >= self.generations {
            Some(Unknown::Generations(self.generations))
        } else {
            (self.effort > u128::from(self.generations) * CELLS_A_GENERATION)
                .then(|| Unknown::Work(self.time()))
        }
    }

    pub fn step(&mut self) -> Result<(), Unknown> {
        if self.progress.is_cancelled() {
            return Err(Unknown::Cancelled);
        }
        self.universe.advance(1)?;
        self.effort += self.universe.len();
        self.populations.push(self.universe.len() as i64);
        self.progress.set(self.time().max((self.effort / CELLS_A_GENERATION) as u64), self.generations);
        Ok(())
    }

    /// Another universe, at any time.
    pub fn universe_at(&self, time: u64) -> Result<Universe, Unknown> {
        let (mut universe, remaining) = match time.checked_sub(self.time()) {
            Some(ahead) => (load(&self.universe.to_pattern(), self.memory)?, u128::from(ahead)),
            None => (load(&self.start, self.memory)?, time.into()),
        };
        if universe.advance_watched(remaining, self.progress)? {
            Ok(universe)
        } else {
            Err(Unknown::Cancelled)
        }
    }

    /// The time after the last one before `end` at which `holds` fails.
    pub fn onset(end: u64, holds: impl Fn(u64) -> bool) -> u64 {
        (0..end).rev().find(|&time| !holds(time)).map_or(0, |time| time + 1)
    }

    /// The shortest period with which the changes in population have repeated, at least three times,
    /// over the last `span` generations.
    pub fn population_period(&self, span: u64) -> Option<u64> {
        let recent = &self.populations[(self.time() - span) as usize..];
        let changes: Vec<i64> = recent.array_windows().map(|[before, after]| after - before).collect();
        // The failure function of Knuth-Morris-Pratt: for each length, the longest start of the changes
        // that they also end in.
        let mut overlaps = vec![0; changes.len()];
        for index in 1..changes.len() {
            let mut overlap = overlaps[index - 1];
            while overlap > 0 && changes[index] != changes[overlap] {
                overlap = overlaps[overlap - 1];
            }
            overlaps[index] = overlap + usize::from(changes[index] == changes[overlap]);
        }
        Some(span - *overlaps.last()? as u64).filter(|period| 3 * period <= span)
    }
}

/// HashLife is of no use for one generation at a time.
fn load(pattern: &Pattern, memory: Memory) -> Result<Universe, Unknown> {
    let engine = if pattern.rule.grid.is_some() { Engine::Auto } else { Engine::Tiles };
    Ok(Universe::within(pattern, engine, memory)?)
}

pub(super) fn cells_of(universe: &Universe) -> Vec<Cell> {
    let mut cells: Vec<Cell> = universe.to_pattern().cells().collect();
    cells.sort_unstable();
    cells
}
