//! A bounded grid as one flat array of bits, for grids that are small or well filled.
//!
//! Every cell is computed in every generation, so there is no bookkeeping at all. The edges are handled by
//! the *ghost cell* (or *halo*) technique: the grid has a border one cell wide, and before each generation
//! every ghost in it is copied from the cell that the topology joins it to.
//!
//! # Layout
//!
//! The rows follow each other, each rounded up to `stride` words. This is a 4x2 torus, with ghosts in lower
//! case:
//!
//! ```text
//!   one word of padding
//!   h e f g h e 0 ..      top border
//!   d A B C D a 0 ..      bit x + 1 of a row is column x
//!   h E F G H e 0 ..
//!   d a b c d a 0 ..      bottom border
//!   padding, so that the last vectors can run past the end
//! ```
//!
//! The whole array is stepped as if it were one long row. The cells above and below a word are `stride` words
//! away, and those to the left and right are a shift by one bit away.
//!
//! # Invariants
//!
//! - Between generations every bit outside the grid is zero, so the population is a plain count of bits.
//! - Whatever a shift carries from one row into the next lands in the border, which the `inside` mask clears.
//!
//! # Example
//!
//! To compute `A`, the ghosts are filled in. `A` then sees `h e f` above it, `d` and `B` beside it, and `h E
//! F` below it, with no special case for the edge. The same instructions compute the rest of its vector.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::{array, mem};

use fearless_simd::dispatch;

use super::{
    Stepper,
    circuit::Circuit,
    conway::{self, RowSum},
    has_passed,
    vectors::{InstructionSet, Words, with_words},
};
use crate::{
    life::{Bounds, Cell, LimitError, Pattern, block::Block, cell_set::CellSet, limit::Memory},
    platform::Instant,
};

/// How many vectors are stepped together, which spreads the cost of calling a circuit. An estimate.
const VECTORS: usize = 4;
/// The words in that many of the widest vectors.
const CHUNK: usize = VECTORS * 8;

/// Words stepped between two reads of the clock. An estimate, which trades their cost against overrunning a
/// deadline.
const WORK_BETWEEN_CHECKS: usize = 1 << 17;

pub(super) struct Dense {
    area: Bounds,
    /// Words in a row, with its border.
    stride: usize,
    cells: Vec<u64>,
    next: Vec<u64>,
    /// A mask of the bits that are cells of the grid.
    inside: Vec<u64>,
    /// The bit index of each ghost, and of the cell that it is copied from.
    ghosts: Vec<(u32, u32)>,
    /// The circuits for this generation and the next, which differ if the background flashes. `None` for
    /// Conway's rule.
    circuits: Option<[Circuit; 2]>,
    instructions: InstructionSet,
}

/// Returns the number of 64x64 blocks that it takes to cover `area`.
pub(super) fn blocks_to_cover(area: Bounds) -> u128 {
    u128::from(area.width.div_ceil(64)) * u128::from(area.height.div_ceil(64))
}

impl Dense {
    pub fn load(pattern: &Pattern, memory: Memory, instructions: InstructionSet) -> Result<Self, LimitError> {
        let grid = pattern.rule.grid.filter(|_| pattern.rule.family.is_binary()).ok_or(LimitError::Engine)?;
        let area = grid.bounds();
        memory.fits(blocks_to_cover(area), 10 * size_of::<Block>() + CellSet::BYTES_PER_BLOCK)?;

        let stride = (area.width as usize + 2).div_ceil(64);
        let words = vec![0; (area.height as usize + 2) * stride + 2 + CHUNK];
        let phases = pattern.phases();
        let mut dense = Self {
            area,
            stride,
            cells: words.clone(),
            next: words.clone(),
            inside: words,
            ghosts: Vec::new(),
            circuits: Circuit::unless_conway(phases),
            instructions,
        };

        let (first, last) = (area.top_left(), area.bottom_right());
        let across =
            (first.x - 1..=last.x + 1).flat_map(|x| [first.y - 1, last.y + 1].map(|y| Cell::new(x, y)));
        let down = (first.y..=last.y).flat_map(|y| [first.x - 1, last.x + 1].map(|x| Cell::new(x, y)));
        let joined = across
            .chain(down)
            .filter_map(|ghost| Some((dense.bit(ghost) as u32, dense.bit(grid.source_of(ghost)?) as u32)));
        dense.ghosts = joined.collect();
        for corner in dense.corners() {
            let (columns, rows) = Block::part_within(corner, area);
            for y in 0..i64::from(rows.count_ones()) {
                let word = dense.bit(Cell::new(corner.x, corner.y + y)) / 64;
                dense.inside[word] = columns;
            }
        }
        for cell in pattern.cells() {
            dense.toggle(cell);
        }
        Ok(dense)
    }

    /// Returns the bit index of a cell of the grid or its border.
    fn bit(&self, cell: Cell) -> usize {
        64 * (1 + (cell.y - self.area.y + 1) as usize * self.stride) + (cell.x - self.area.x + 1) as usize
    }

    fn toggle(&mut self, cell: Cell) {
        let bit = self.bit(cell);
        self.cells[bit / 64] ^= 1 << (bit % 64);
    }

    /// Returns the corners of blocks that cover the grid, each aligned with one column of words.
    fn corners(&self) -> impl Iterator<Item = Cell> + use<> {
        let (area, stride) = (self.area, self.stride as i64);
        (area.y..=area.bottom_right().y)
            .step_by(Block::SIDE)
            .flat_map(move |y| (0..stride).map(move |word| Cell::new(area.x - 1 + 64 * word, y)))
    }

    fn blocks(&self) -> impl Iterator<Item = Block> {
        self.corners().map(|corner| {
            let mut words = self.cells[self.bit(corner) / 64..].iter().step_by(self.stride).copied();
            Block { corner, rows: array::from_fn(|_| words.next().unwrap_or(0)) }
        })
    }

    fn step(&mut self) {
        for &(ghost, source) in &self.ghosts {
            self.cells[ghost as usize / 64] |=
                (self.cells[source as usize / 64] >> (source % 64) & 1) << (ghost % 64);
        }
        let Self { cells, next, inside, stride, .. } = self;
        match &mut self.circuits {
            None => with_words!(self.instructions, simd => {
                sweep(simd, cells, inside, next, *stride, #[inline(always)] |near| {
                    let mut alive = near[4];
                    for (index, alive) in alive.iter_mut().enumerate() {
                        let row = { #[inline(always)] |first: usize| {
                            RowSum::of([near[first][index], near[first + 1][index], near[first + 2][index]])
                        } };
                        *alive = conway::next(row(0), row(3), row(6));
                    }
                    alive
                })
            }),
            Some([now, later]) => {
                with_words!(self.instructions, simd => {
                    let mut evaluator = now.evaluator(simd.splat(0));
                    sweep(simd, cells, inside, next, *stride, #[inline(always)] |near| {
                        *evaluator.run(near.each_ref())
                    });
                });
                mem::swap(now, later);
            }
        }
        mem::swap(cells, next);
    }
}

/// Writes the next generation to `next`, with its border clear. `rule` receives the 3x3 square in reading
/// order.
#[inline(always)]
fn sweep<S: Words>(
    simd: S,
    cells: &[u64],
    inside: &[u64],
    next: &mut [u64],
    stride: usize,
    mut rule: impl FnMut(&[[S::Vector; VECTORS]; 9]) -> [S::Vector; VECTORS],
) {
    let width = S::LANES;
    let (first, end) = (1 + stride, cells.len() - CHUNK - 1 - stride);
    // The border rows of `next` may hold ghosts from two generations ago.
    next[..first].fill(0);
    next[end..].fill(0);
    for start in (first..end).step_by(VECTORS * width) {
        let mut near = [[simd.splat(0); VECTORS]; 9];
        for (row, near) in near.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let words = &cells[start + row * stride - stride - 1..][..VECTORS * width + 2];
            for index in 0..VECTORS {
                let load = {
                    #[inline(always)]
                    |offset: usize| simd.load(&words[index * width + offset..][..width])
                };
                let (before, own, after) = (load(0), load(1), load(2));
                (near[0][index], near[1][index], near[2][index]) =
                    (own << 1 | before >> 63, own, own >> 1 | after << 63);
            }
        }
        let (inside, next) = (&inside[start..][..VECTORS * width], &mut next[start..][..VECTORS * width]);
        for (index, alive) in rule(&near).into_iter().enumerate() {
            simd.store(
                alive & simd.load(&inside[index * width..][..width]),
                &mut next[index * width..][..width],
            );
        }
    }
}

impl Stepper for Dense {
    fn bytes(&self) -> usize {
        3 * size_of_val(&self.cells[..]) + size_of_val(&self.ghosts[..])
    }

    fn contains(&self, cell: Cell) -> bool {
        self.area.contains(cell) && self.cells[self.bit(cell) / 64] >> (self.bit(cell) % 64) & 1 == 1
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        Ok((!self.contains(cell)).then(|| self.toggle(cell)).is_some())
    }

    fn remove(&mut self, cell: Cell) -> bool {
        self.contains(cell).then(|| self.toggle(cell)).is_some()
    }

    fn population(&self) -> u128 {
        let counts = self.cells.iter().map(|word| u64::from(word.count_ones()));
        dispatch!(self.instructions.level, _simd => counts.sum::<u64>().into())
    }

    fn bounds(&self) -> Option<Bounds> {
        self.blocks().filter_map(|block| block.bounds()).reduce(Bounds::union)
    }

    fn snapshot(&self) -> CellSet {
        CellSet::from_blocks(self.blocks())
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        let between_checks = (WORK_BETWEEN_CHECKS / self.cells.len()).max(1) as u128;
        for round in 1_u64.. {
            // Now and then, check for a period of two. Once the grid has that, only the parity of `remaining`
            // matters.
            let earlier = (round.is_multiple_of(16) && *remaining > 2).then(|| self.cells.clone());
            let generations = if earlier.is_some() { 2 } else { between_checks.min(*remaining) };
            (0..generations).for_each(|_| self.step());
            *remaining -= generations;
            if earlier.is_some_and(|earlier| earlier == self.cells) {
                *remaining %= 2;
            }
            if *remaining == 0 || has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
