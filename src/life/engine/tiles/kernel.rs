//! One generation of one 64x64 tile, on whole vectors of rows.
//!
//! A [`Bitmap`] interleaves its rows in 8 *bands*. The rows above and below a vector of rows are then simply
//! other vectors, and lanes have to be shifted only at the first and last band:
//!
//! ```text
//!            lane 0  lane 1      lane 7
//!   band 0   row 0   row 8   ..  row 56
//!   band 1   row 1   row 9   ..  row 57
//!     :
//!   band 7   row 7   row 15  ..  row 63      bit x of a row is column x
//! ```
//!
//! A lane is thus a strip of eight rows. Where a vector has fewer than eight lanes, only those near a change
//! are computed.
//!
//! `FORWARD` is true for the step from an even generation, which reads the tiles *beside* (east), *beyond*
//! (south) and *diagonal* (south-east). The step back reads west, north and north-west. The [overview](super)
//! has a diagram.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::array;

use crate::life::{
    block::Block,
    engine::{
        circuit::{Circuit, Evaluator},
        conway::{self, RowSum},
        vectors::Words,
    },
};

pub(super) const BANDS: usize = 8;
const LANES: usize = Block::SIDE / BANDS;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Bitmap([[u64; LANES]; BANDS]);

impl Bitmap {
    pub const EMPTY: Self = Self([[0; LANES]; BANDS]);

    pub fn from_rows(rows: &[u64; Block::SIDE]) -> Self {
        Self(array::from_fn(|band| array::from_fn(|lane| rows[lane * BANDS + band])))
    }

    #[inline]
    pub fn rows(&self) -> [u64; Block::SIDE] {
        array::from_fn(|y| self.row(y))
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % BANDS][y / BANDS]
    }

    /// Returns column `x`, with the cell of row `y` in bit `y`.
    #[inline(always)]
    pub fn column(&self, x: usize) -> u64 {
        let mut bytes = [0; LANES];
        for (band, rows) in self.0.iter().enumerate() {
            for (byte, row) in bytes.iter_mut().zip(rows) {
                *byte |= (row >> x & 1) << band;
            }
        }
        u64::from_le_bytes(bytes.map(|byte| byte as u8))
    }

    /// Returns the cells whose bits are set in both masks, or `None` if that would remove nothing.
    #[inline(always)]
    pub fn without_outside(&self, columns: u64, rows: u64) -> Option<Self> {
        let (mut kept, mut dropped) = (*self, 0);
        for (band, lanes) in kept.0.iter_mut().enumerate() {
            for (lane, row) in lanes.iter_mut().enumerate() {
                let mask = columns & (rows >> (lane * BANDS + band) & 1).wrapping_neg();
                dropped |= *row & !mask;
                *row &= mask;
            }
        }
        (dropped != 0).then_some(kept)
    }

    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % BANDS][y / BANDS]
    }

    /// Returns the rows in storage order, for work that treats them all alike.
    #[inline(always)]
    pub fn words(&self) -> &[u64; Block::SIDE] {
        bytemuck::cast_ref(&self.0)
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64; Block::SIDE] {
        bytemuck::cast_mut(&mut self.0)
    }

    /// Returns the cells that are set in any of `bitmaps`, which must not be empty.
    #[inline(always)]
    pub fn union(bitmaps: &[Self]) -> Self {
        let mut union = bitmaps[0];
        for bitmap in &bitmaps[1..] {
            union.words_mut().iter_mut().zip(bitmap.words()).for_each(|(union, word)| *union |= word);
        }
        union
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.words().iter().map(|row| row.count_ones()).sum()
    }

    /// Returns how many of the sixteen 16x16 squares differ from those of `other`.
    pub fn changed_squares(&self, other: &Self) -> usize {
        let strip = |top: usize| (top..top + 16).fold(0, |all, y| all | (self.row(y) ^ other.row(y)));
        let squares = [0, 16, 32, 48].map(|top| bytemuck::cast::<u64, [u16; 4]>(strip(top)));
        squares.as_flattened().iter().filter(|&&columns| columns != 0).count()
    }

    /// Summarises a bitmap of the cells that a step has changed. It reports all lanes or none.
    #[inline(always)]
    pub fn as_changes<const FORWARD: bool>(&self) -> Changes {
        let (last_columns, last_row) = if FORWARD { (0b11 << 62, Block::SIDE - 2) } else { (0b11, 0) };
        let (all, beyond) =
            (self.words().iter().fold(0, |all, row| all | row), self.row(last_row) | self.row(last_row + 1));
        let lanes = |cells: u64| Lanes::MAX * Lanes::from(cells != 0);
        Changes {
            lanes: lanes(all),
            margins: [lanes(all & last_columns), lanes(beyond), lanes(beyond & last_columns)],
        }
    }
}

/// A set of lanes, with one bit for each.
pub(super) type Lanes = u8;

/// Where a tile differs from what it was two generations before.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Changes {
    pub lanes: Lanes,
    /// The changes that the neighbours beside, beyond and diagonal will read, each as the lanes of that
    /// neighbour that they reach.
    pub margins: [Lanes; 3],
}

/// Returns the lanes that read a change in the tile itself, or in its neighbours' `margins`.
#[inline(always)]
pub(super) fn lanes_to_compute<const FORWARD: bool>(own: Changes, margins: [Lanes; 3]) -> Lanes {
    let level = own.lanes | margins[0];
    level | margins[1] | margins[2] | if FORWARD { level >> 1 } else { level << 1 }
}

/// Overwrites `next`, which holds the generation before `own`, with the generation after `own`. Lanes that
/// are not in `stale` may be skipped.
#[inline(always)]
pub(super) fn step<S: Words, const FORWARD: bool>(
    simd: S,
    own: &Bitmap,
    [beside, beyond, diagonal]: [&Bitmap; 3],
    next: &mut Bitmap,
    mut stale: Lanes,
    rule: &mut impl RuleKernel<S>,
) -> Changes {
    let width = S::LANES;
    let zero = simd.splat(0);
    let last_columns = simd.splat(if FORWARD { 0b11 << 62 } else { 0b11 });
    let (mut changed_lanes, mut changed_in_last_columns, mut changed_beyond, mut changed_diagonal) =
        (0, 0, 0, 0);

    // Going back is going forward upside down, so `depth` counts bands towards `beyond`.
    let band_at = |depth: usize| if FORWARD { depth } else { BANDS - 1 - depth };

    while stale != 0 {
        let first = (stale.trailing_zeros() as usize).min(LANES - width);
        stale &= (u32::MAX << (first + width)) as Lanes;
        let lanes = first..first + width;
        let is_outermost = if FORWARD { lanes.end == LANES } else { first == 0 };
        let row_at = {
            #[inline(always)]
            |depth: usize| {
                let band = band_at(depth % BANDS);
                let rows = {
                    #[inline(always)]
                    |near: &Bitmap, far: &Bitmap| {
                        let rows = simd.load(&near.0[band][lanes.clone()]);
                        let source = if is_outermost { far } else { near };
                        if depth < BANDS {
                            rows
                        } else if FORWARD {
                            simd.followed_by(rows, source.0[band][lanes.end % LANES])
                        } else {
                            simd.preceded_by(rows, source.0[band][(first + LANES - 1) % LANES])
                        }
                    }
                };
                let (own, beside) = (rows(own, beyond), rows(beside, diagonal));
                if FORWARD {
                    [own, own >> 1 | beside << 63, own >> 2 | beside << 62]
                } else {
                    [own, own << 1 | beside >> 63, own << 2 | beside >> 62]
                }
            }
        };

        let (mut changed, mut changed_in_last_bands) = (zero, zero);
        rule.apply(
            row_at,
            #[inline(always)]
            |depth, alive| {
                let target = &mut next.0[band_at(depth)][lanes.clone()];
                let difference = alive ^ simd.load(target);
                simd.store(alive, target);
                changed = changed | difference;
                if depth >= BANDS - 2 {
                    changed_in_last_bands = changed_in_last_bands | difference;
                }
            },
        );
        changed_lanes |= simd.nonzero_lanes(changed) << first;
        changed_in_last_columns |= simd.nonzero_lanes(changed & last_columns) << first;
        if is_outermost {
            (changed_beyond, changed_diagonal) = (
                simd.nonzero_lanes(changed_in_last_bands),
                simd.nonzero_lanes(changed_in_last_bands & last_columns),
            );
        }
    }

    // The outermost lane of this tile is read by the nearest lane of the tile beyond.
    let nearest_lane = |lanes: Lanes| if FORWARD { lanes >> (width - 1) } else { lanes << (LANES - 1) };
    Changes {
        lanes: changed_lanes,
        margins: [changed_in_last_columns, nearest_lane(changed_beyond), nearest_lane(changed_diagonal)],
    }
}

/// A rule, applied to one vector's lanes of every band.
pub(super) trait RuleKernel<S: Words> {
    /// Passes each band of the next generation to `write`. For a depth from 0 to `BANDS + 1`, `row_at`
    /// returns the cells at three offsets across. Band `d` is computed from depths `d` to `d + 2`.
    fn apply(&mut self, row_at: impl Fn(usize) -> [S::Vector; 3], write: impl FnMut(usize, S::Vector));
}

pub(super) struct Conway;

impl<S: Words> RuleKernel<S> for Conway {
    #[inline(always)]
    fn apply(&mut self, row_at: impl Fn(usize) -> [S::Vector; 3], mut write: impl FnMut(usize, S::Vector)) {
        // Each row's sum serves the row above it and the row below too.
        let (mut near, mut middle) = (RowSum::of(row_at(0)), RowSum::of(row_at(1)));
        let mut band = {
            #[inline(always)]
            |depth: usize| {
                let far = RowSum::of(row_at(depth + 2));
                write(depth, conway::next(near, middle, far));
                (near, middle) = (middle, far);
            }
        };
        // Unrolled by hand: with narrow vectors the compiler leaves a loop this long rolled, and it is then
        // slower.
        let _: [(); BANDS] = [band(0), band(1), band(2), band(3), band(4), band(5), band(6), band(7)];
    }
}

impl<S: Words> RuleKernel<S> for Evaluator<'_, S::Vector, BANDS> {
    #[inline(always)]
    fn apply(&mut self, row_at: impl Fn(usize) -> [S::Vector; 3], mut write: impl FnMut(usize, S::Vector)) {
        let mut columns = [[row_at(0)[0]; BANDS + 2]; 3];
        for depth in 0..BANDS + 2 {
            for (column, cells) in columns.iter_mut().zip(row_at(depth)) {
                column[depth] = cells;
            }
        }
        let next = self.run(array::from_fn(|cell| &columns[cell % 3][cell / 3..].as_chunks().0[0]));
        for (depth, &alive) in next.iter().enumerate() {
            write(depth, alive);
        }
    }
}

#[inline(always)]
pub(super) fn circuit_kernel<S: Words>(simd: S, circuit: &Circuit) -> impl RuleKernel<S> {
    circuit.evaluator::<S, S::Vector, BANDS>(simd.splat(0))
}
