//! Xlife's blocks. `#B name` to `#E` defines one, and `#I :name x y turns flip delay` draws it.

use std::collections::BTreeMap;

use super::{Cause, Notes, coordinates::coordinate};
use crate::life::{Cell, Engine, Orientation, Pattern, Universe, cell_set::CellSetBuilder, limit::Memory};

/// Blocks within blocks multiply, so a few lines can ask for any number of cells.
const MAX_DRAWN: usize = 10_000_000;
const DEEPEST: usize = 64;
const MAX_DELAY: i64 = 10_000;

#[derive(Default)]
struct Block {
    line: usize,
    cells: Vec<Cell>,
    includes: Vec<Include>,
}

struct Include {
    line: usize,
    name: String,
    offset: Cell,
    /// Quarter turns, clockwise, after any flip.
    turns: i64,
    is_flipped: bool,
    /// How many generations the rest runs before this is drawn.
    delay: i64,
}

impl Include {
    /// `None` if it would pass the coordinate limit.
    fn place(&self, cell: Cell) -> Option<Cell> {
        let flipped = if self.is_flipped { Orientation::FLIP_DOWN.of(cell) } else { cell };
        let turned =
            (0..self.turns.rem_euclid(4)).fold(flipped, |cell, _| Orientation::TURN_CLOCKWISE.of(cell));
        let placed = Cell::new(turned.x.checked_add(self.offset.x)?, turned.y.checked_add(self.offset.y)?);
        placed.is_within_limit().then_some(placed)
    }
}

#[derive(Default)]
pub(super) struct Blocks {
    /// The file's own includes are in the one with no name.
    by_name: BTreeMap<String, Block>,
    /// The name of the one being defined.
    open: String,
    size: usize,
}

impl Blocks {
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
        self.current(name.len() + 8 * size_of::<Block>(), memory)?.line = line;
        Ok(())
    }

    pub fn end(&mut self) {
        self.open.clear();
    }

    /// The one being defined, which is about to grow by `bytes`.
    fn current(&mut self, bytes: usize, memory: Memory) -> Result<&mut Block, Cause> {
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

    /// `text` follows an `#I`.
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

    /// The pattern with `cells`, and with each block wherever it is included.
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

        let mut drawing =
            Drawing { blocks: &self.by_name, path: Vec::new(), by_delay: BTreeMap::new(), work: 0, memory };
        self.by_name.get("").map_or(Ok(()), |file| drawing.block(file, 0))?;
        for cell in drawing.by_delay.remove(&0).into_iter().flatten() {
            cells.add_run(cell, 1)?;
        }
        let mut pattern = notes.with_cells(cells.build()?);
        if !drawing.by_delay.is_empty() {
            pattern = pattern.crop_to_grid(memory)?;
            let mut universe = Universe::within(&pattern, Engine::Auto, memory)?;
            for (delay, cells) in drawing.by_delay {
                universe.advance((pattern.generation + delay as u128) - universe.generation())?;
                cells.into_iter().try_for_each(|cell| universe.insert(cell).map(drop))?;
            }
            (pattern.cells, pattern.generation) = (universe.to_pattern().cells, universe.generation());
        }
        Ok(pattern)
    }
}

struct Drawing<'a> {
    blocks: &'a BTreeMap<String, Block>,
    /// The includes that led to the block being drawn, outermost first.
    path: Vec<&'a Include>,
    by_delay: BTreeMap<i64, Vec<Cell>>,
    work: usize,
    memory: Memory,
}

impl<'a> Drawing<'a> {
    fn block(&mut self, block: &'a Block, delay: i64) -> Result<(), Cause> {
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
            if self.work > MAX_DRAWN {
                return Err(refusal("#I includes more than the limit of 10,000,000 cells"));
            }
            if self.path.len() == DEEPEST {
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
