//! The cells of one layer, in whichever form suits what the script is doing.
//!
//! A [`Pattern`] is slow to change a cell at a time, so writes are buffered until the whole is needed. A
//! [`Universe`] is slow to load and knows more the longer it runs, so it is kept until the next edit, and its
//! cells are copied out only when they are asked for.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hashbrown::HashMap;

use super::{cell_list::occupied, error::Result};
use crate::life::{Bounds, Cell, Engine, LimitError, Limits, Pattern, Rule, Universe};

/// The most writes to buffer, which take about 50 bytes each.
const MAX_WRITES: usize = 1 << 20;
/// Each edit adds nodes to a pattern's tree and frees none, so the tree is built afresh after this many.
const EDITS_PER_REBUILD: u32 = 4096;

pub(super) struct Cells {
    /// It is out of date if `universe` has reached a later generation.
    pattern: Pattern,
    /// The writes that are not yet in `pattern`. There are none while there is a `universe`.
    writes: HashMap<Cell, u8>,
    universe: Option<Universe>,
    edits_since_rebuild: u32,
    /// Differs after any change, and between any two layers.
    pub revision: u64,
    /// Set by any change but the passing of time.
    pub is_edited: bool,
}

fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Relaxed) + 1
}

impl Cells {
    pub fn new(pattern: Pattern, is_edited: bool) -> Self {
        let (writes, revision) = (HashMap::new(), next_revision());
        Self { pattern, writes, universe: None, edits_since_rebuild: 0, revision, is_edited }
    }

    pub fn rule(&self) -> Rule {
        self.pattern.rule()
    }

    pub fn generation(&self) -> u128 {
        self.universe.as_ref().map_or(self.pattern.generation(), Universe::generation)
    }

    /// Returns the cells as they are now.
    pub fn pattern(&mut self) -> Result<&Pattern> {
        match &self.universe {
            Some(universe) if universe.generation() != self.pattern.generation() => {
                self.pattern = universe.to_pattern();
            }
            None if !self.writes.is_empty() => {
                let edited = self.pattern.with_states(std::mem::take(&mut self.writes));
                self.pattern = edited.inspect_err(|_| self.revision = next_revision())?;
                self.edits_since_rebuild += 1;
            }
            _ => {}
        }
        if self.edits_since_rebuild >= EDITS_PER_REBUILD {
            (self.pattern, self.edits_since_rebuild) = (self.pattern.after(0)?, 0);
        }
        Ok(&self.pattern)
    }

    /// Replaces the cells with what `edit` makes of them.
    pub fn edit(&mut self, edit: impl FnOnce(&Pattern) -> Result<Pattern>) -> Result<()> {
        let edited = edit(self.pattern()?)?;
        *self = Self { edits_since_rebuild: self.edits_since_rebuild + 1, ..Self::new(edited, true) };
        Ok(())
    }

    /// Fails unless `cell` is on the grid and the rule has `state`.
    pub fn check(&self, cell: Cell, state: u8) -> Result<()> {
        let rule = self.pattern.rule();
        Err(match () {
            () if !cell.is_within_limit() => LimitError::Coordinates,
            () if !rule.area().contains(cell) => LimitError::OutsideGrid,
            () if u16::from(state) >= rule.runnable_states() => LimitError::State,
            () => return Ok(()),
        }
        .into())
    }

    pub fn state(&mut self, cell: Cell) -> Result<u8> {
        if self.universe.is_some() {
            self.pattern()?;
        }
        Ok(self.writes.get(&cell).copied().unwrap_or_else(|| self.pattern.state(cell)))
    }

    pub fn set(&mut self, cell: Cell, state: u8) -> Result<()> {
        self.check(cell, state)?;
        if self.universe.is_some() || self.writes.len() >= MAX_WRITES {
            self.pattern()?;
            self.universe = None;
        }
        self.writes.insert(cell, state);
        (self.revision, self.is_edited) = (next_revision(), true);
        Ok(())
    }

    /// Returns the engine if it can answer for every cell, which it cannot for the marks of a History rule.
    fn two_state_universe(&self) -> Option<&Universe> {
        self.universe.as_ref().filter(|universe| universe.rule().state_count() == 2)
    }

    /// Returns the number of cells whose state is not 0.
    pub fn count(&mut self) -> Result<u128> {
        Ok(if let Some(universe) = self.two_state_universe() {
            universe.len()
        } else {
            occupied(self.pattern()?)
        })
    }

    /// Returns the rectangle around the cells whose state is not 0.
    pub fn extent(&mut self) -> Result<Option<Bounds>> {
        Ok(if let Some(universe) = self.two_state_universe() {
            universe.bounds()
        } else {
            self.pattern()?.extent()
        })
    }

    pub fn run(&mut self, generations: u128, limits: &Limits) -> Result<()> {
        if self.universe.is_none() {
            self.universe = Some(Universe::with_limits(self.pattern()?, Engine::Auto, limits)?);
        }
        self.revision = next_revision();
        Ok(self.universe.as_mut().map_or(Ok(()), |universe| universe.advance(generations))?)
    }
}
