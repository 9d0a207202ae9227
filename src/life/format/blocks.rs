//! The named blocks of Xlife files: sub-patterns that are defined once and placed any number of times.
//!
//! `#B name` starts a definition and `#E` ends it. `#I :name x y turns flip delay` places a block, and may
//! appear inside another block. This file has two blinkers, one of them rotated:
//!
//! ```text
//! #B blinker
//! ***
//! #E
//! #I :blinker 0 0
//! #I :blinker 10 0 1
//! ```

use std::collections::BTreeMap;

use super::{Cause, Notes, coordinates::coordinate};
use crate::life::{Cell, Engine, Orientation, Pattern, Universe, cell_set::CellSetBuilder, limit::Memory};

/// Nested includes multiply, so without a limit a few lines could ask for any number of cells.
const MAX_DRAWN_CELLS: usize = 10_000_000;
const MAX_DEPTH: usize = 64;
const MAX_DELAY: i64 = 10_000;

#[derive(Default)]
struct XlifeBlock {
    /// The number of the line with the `#B`.
    line: usize,
    cells: Vec<Cell>,
    includes: Vec<Include>,
}

/// One `#I` line.
struct Include {
    line: usize,
    name: String,
    offset: Cell,
    /// The number of clockwise quarter turns, which are applied after the flip.
    turns: i64,
    is_flipped: bool,
    /// The number of generations that the rest of the pattern runs before this block is added.
    delay: i64,
}

impl Include {
    /// Maps a cell of the included block to its place in the including one. Returns `None` if that is beyond
    /// the coordinate limit.
    fn place(&self, cell: Cell) -> Option<Cell> {
        let flipped = if self.is_flipped { Orientation::FLIP_DOWN.of(cell) } else { cell };
        let turned =
            (0..self.turns.rem_euclid(4)).fold(flipped, |cell, _| Orientation::TURN_CLOCKWISE.of(cell));
        let placed = Cell::new(turned.x.checked_add(self.offset.x)?, turned.y.checked_add(self.offset.y)?);
        placed.is_within_limit().then_some(placed)
    }
}

/// All the blocks of a file.
#[derive(Default)]
pub(super) struct XlifeBlocks {
    /// The file's top-level includes are stored in a block whose name is empty.
    by_name: BTreeMap<String, XlifeBlock>,
    /// The name of the block being defined, or empty at the top level.
    open: String,
    /// The bytes stored so far, which count against the memory limit.
    size: usize,
}

impl XlifeBlocks {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn begin(&mut self, name: &str, line: usize, memory: Memory) -> Result<(), Cause> {
        if self.is_open() || self.by_name.contains_key(name) {
            return Err(Cause::Malformed(
                "each block needs a name of its own after #B, and an #E before the next",
            ));
        }
        name.clone_into(&mut self.open);
        self.current(name.len() + 8 * size_of::<XlifeBlock>(), memory)?.line = line;
        Ok(())
    }

    pub fn end(&mut self) {
        self.open.clear();
    }

    /// Returns the block being defined, after checking that there is memory for it to grow by `bytes`.
    fn current(&mut self, bytes: usize, memory: Memory) -> Result<&mut XlifeBlock, Cause> {
        self.size += bytes;
        memory.fits(self.size / 16, 64)?;
        Ok(self.by_name.entry(self.open.clone()).or_default())
    }

    pub fn add(&mut self, cell: Cell, memory: Memory) -> Result<(), Cause> {
        if !cell.is_within_limit() {
            return Err(Cause::NumberTooLarge);
        }
        self.current(size_of::<Cell>(), memory)?.cells.push(cell);
        Ok(())
    }

    /// Parses the `text` after an `#I`, and adds the include to the current block.
    pub fn include(&mut self, text: &str, line: usize, memory: Memory) -> Result<(), Cause> {
        let mut words = text.split_whitespace();
        let name = words.next().and_then(|name| name.strip_prefix(':')).filter(|name| !name.is_empty());
        let name =
            name.ok_or(Cause::Malformed("#I includes another file, and only this file's blocks are read"))?;
        let mut number = || words.next().map_or(Ok(0), coordinate);
        let (offset, turns, flip, delay) = (Cell::new(number()?, number()?), number()?, number()?, number()?);
        let include = Include { line, name: name.to_owned(), offset, turns, is_flipped: flip < 0, delay };
        self.current(name.len() + size_of::<Include>(), memory)?.includes.push(include);
        Ok(())
    }

    /// Finishes the pattern by adding every included block to `cells`. If any include has a delay, the
    /// pattern is run up to the last delay, and each block is added when its generation arrives.
    pub fn draw(self, mut cells: CellSetBuilder, mut notes: Notes, memory: Memory) -> Result<Pattern, Cause> {
        if let Some(block) = self.by_name.get(&self.open).filter(|_| self.is_open()) {
            return Err(Cause::Earlier(block.line, "the block that #B begins here has no #E"));
        }
        let includes = || self.by_name.values().flat_map(|block| &block.includes);
        let used: hashbrown::HashSet<&str> = includes().map(|include| &include.name[..]).collect();
        if let Some((_, block)) =
            self.by_name.iter().find(|(name, _)| !name.is_empty() && !used.contains(&name[..]))
        {
            notes.notice(format!("The block at line {} is not drawn, since no #I includes it.", block.line));
        }

        let mut expansion =
            Expansion { blocks: &self.by_name, path: Vec::new(), by_delay: BTreeMap::new(), work: 0, memory };
        self.by_name.get("").map_or(Ok(()), |file| expansion.block(file, 0))?;
        for cell in expansion.by_delay.remove(&0).into_iter().flatten() {
            cells.add_run(cell, 1)?;
        }
        let mut pattern = notes.with_cells(cells.build()?);
        if !expansion.by_delay.is_empty() {
            pattern = pattern.crop_to_grid(memory)?;
            let mut universe = Universe::within(&pattern, Engine::Auto, memory)?;
            for (delay, cells) in expansion.by_delay {
                universe.advance((pattern.generation + delay as u128) - universe.generation())?;
                cells.into_iter().try_for_each(|cell| universe.insert(cell).map(drop))?;
            }
            (pattern.cells, pattern.generation) = (universe.to_pattern().cells, universe.generation());
        }
        Ok(pattern)
    }
}

/// The state of the recursion that expands includes into cells.
struct Expansion<'a> {
    blocks: &'a BTreeMap<String, XlifeBlock>,
    /// The chain of includes that led to the current block, outermost first.
    path: Vec<&'a Include>,
    by_delay: BTreeMap<i64, Vec<Cell>>,
    /// The number of cells and includes expanded so far.
    work: usize,
    memory: Memory,
}

impl<'a> Expansion<'a> {
    fn block(&mut self, block: &'a XlifeBlock, delay: i64) -> Result<(), Cause> {
        self.memory.fits(self.work + block.cells.len(), 4 * size_of::<Cell>())?;
        for &cell in &block.cells {
            let placed = self.path.iter().rev().try_fold(cell, |cell, include| include.place(cell));
            self.by_delay.entry(delay).or_default().push(placed.ok_or(Cause::NumberTooLarge)?);
        }
        for include in &block.includes {
            let refusal = |cause| Cause::Earlier(include.line, cause);
            let included =
                self.blocks.get(&include.name).ok_or(refusal("no #B defines the block that #I includes"))?;
            self.work += included.cells.len() + 1;
            if self.work > MAX_DRAWN_CELLS {
                return Err(refusal("#I includes more than the limit of 10,000,000 cells"));
            }
            if self.path.len() == MAX_DEPTH {
                return Err(refusal("#I includes a block within itself, or deeper than the limit of 64"));
            }
            if !(0..=MAX_DELAY - delay).contains(&include.delay) {
                return Err(refusal("#I has a delay outside the limit of 0 to 10,000 generations"));
            }
            self.path.push(include);
            self.block(included, delay + include.delay)?;
            self.path.pop();
        }
        Ok(())
    }
}
