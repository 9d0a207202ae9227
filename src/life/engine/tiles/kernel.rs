//! One generation of one tile, on whole vectors of rows.
//!
//! A [`Bitmap`] stores its 64 rows in 8 *bands*, so that the rows above and below a vector of rows
//! are other vectors, and only the outermost bands need lanes moved:
//!
//! ```text
//!            lane 0  lane 1      lane 7
//!   band 0   row 0   row 8   ..  row 56
//!   band 1   row 1   row 9   ..  row 57
//!     :
//!   band 7   row 7   row 15  ..  row 63      bit x of a row is column x
//! ```
//!
//! A tile's square moves one cell down and right on odd generations, and back on even ones. A step
//! *forward* then needs only the tiles to the east, south and south-east, and a step *back* only
//! those to the west, north and north-west: three neighbours where there would be eight.
//!
//! ```text
//!   +---------+--+        even: the tile, and two columns and rows of its neighbours
//!   | +-------|-+|
//!   | |  odd  | ||
//!   +---------+ ||
//!   | +---------+|
//!   +------------+
//! ```

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::array;

use fearless_simd::prelude::*;

use crate::life::block::Block;

const BANDS: usize = 8;
const LANES: usize = Block::SIDE / BANDS;

#[derive(Clone, Copy, PartialEq, Eq)]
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

    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % BANDS][y / BANDS]
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.0.as_flattened().iter().map(|row| row.count_ones()).sum()
    }
}

/// Where a tile differs from what it was two generations before.
#[derive(Clone, Copy)]
pub(super) struct Changes {
    pub anywhere: bool,
    /// In the cells that each of the three neighbours reads: beside, beyond and diagonal.
    pub margins: [bool; 3],
}

/// Overwrites `next`, which holds the generation before `own`, with the one after. The neighbours
/// are beside (east going forward), beyond (south going forward) and diagonal.
#[inline(always)]
pub(super) fn step<S: Simd, const FORWARD: bool>(
    simd: S,
    own: &Bitmap,
    [beside, beyond, diagonal]: [&Bitmap; 3],
    next: &mut Bitmap,
) -> Changes {
    let width = S::u64s::LEN;
    let zero = S::u64s::splat(simd, 0);
    let (mut changed, mut changed_in_last_rows) = (zero, 0);

    // Going back is going forward upside down, so `depth` counts bands towards `beyond`.
    let band_at = |depth: usize| if FORWARD { depth } else { BANDS - 1 - depth };

    for first in (0..LANES).step_by(width) {
        let lanes = first..first + width;
        let is_outermost = if FORWARD { lanes.end == LANES } else { first == 0 };
        let sums_at = {
            #[inline(always)]
            |depth: usize| {
                let band = band_at(depth % BANDS);
                let rows = {
                    #[inline(always)]
                    |near: &Bitmap, far: &Bitmap| {
                        let rows = S::u64s::from_slice(simd, &near.0[band][lanes.clone()]);
                        let source = if is_outermost { far } else { near };
                        if depth < BANDS {
                            rows
                        } else if FORWARD {
                            rows.shift_elements_left::<1>(source.0[band][lanes.end % LANES])
                        } else {
                            rows.shift_elements_right::<1>(source.0[band][(first + LANES - 1) % LANES])
                        }
                    }
                };
                RowSums::new::<S, FORWARD>(rows(own, beyond), rows(beside, diagonal))
            }
        };

        let (mut near, mut middle) = (sums_at(0), sums_at(1));
        let mut changed_in_last_bands = zero;
        for depth in 0..BANDS {
            let far = sums_at(depth + 2);
            let alive = conway::<S>(near, middle, far);
            let target = &mut next.0[band_at(depth)][lanes.clone()];
            let difference = alive ^ S::u64s::from_slice(simd, target);
            alive.store_slice(target);
            changed |= difference;
            if depth >= BANDS - 2 {
                changed_in_last_bands |= difference;
            }
            (near, middle) = (middle, far);
        }
        if is_outermost {
            changed_in_last_rows = changed_in_last_bands[if FORWARD { width - 1 } else { 0 }];
        }
    }

    let last_columns: u64 = if FORWARD { 0b11 << 62 } else { 0b11 };
    Changes {
        anywhere: !changed.simd_eq(zero).all_true(),
        margins: [
            !(changed & last_columns).simd_eq(zero).all_true(),
            changed_in_last_rows != 0,
            changed_in_last_rows & last_columns != 0,
        ],
    }
}

/// For each column, the number of live cells among three side by side, as two bits.
#[derive(Clone, Copy)]
struct RowSums<V> {
    ones: V,
    twos: V,
    /// The middle one of the three cells.
    centre: V,
}

impl<V> RowSums<V> {
    #[inline(always)]
    fn new<S: Simd<u64s = V>, const FORWARD: bool>(own: V, beside: V) -> Self
    where
        V: SimdInt<S>,
    {
        let (centre, outer) = if FORWARD {
            (own >> 1 | beside << 63, own >> 2 | beside << 62)
        } else {
            (own << 1 | beside >> 63, own << 2 | beside >> 62)
        };
        let (ones, twos) = add::<S>(own, centre, outer);
        Self { ones, twos, centre }
    }
}

/// Adds three bits in each position, giving the sum's low and high bit.
#[inline(always)]
fn add<S: Simd>(a: S::u64s, b: S::u64s, c: S::u64s) -> (S::u64s, S::u64s) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// A cell is alive next if its 3x3 square holds three live cells, or four and it is one of them.
#[inline(always)]
fn conway<S: Simd>(near: RowSums<S::u64s>, middle: RowSums<S::u64s>, far: RowSums<S::u64s>) -> S::u64s {
    // The total is `odd + 2 * (carry + twos) + 4 * fours`.
    let (odd, carry) = add::<S>(near.ones, middle.ones, far.ones);
    let (twos, fours) = add::<S>(near.twos, middle.twos, far.twos);
    let two_or_three = (carry ^ twos) & !fours;
    let four_or_five = !(carry ^ twos) & (carry ^ fours);
    (odd & two_or_three) | (!odd & four_or_five & middle.centre)
}
