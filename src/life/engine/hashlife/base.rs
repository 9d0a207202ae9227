//! HashLife's base case: a square of 32x32 cells, run for up to eight generations in two vectors of 16 rows.
//!
//! Each generation shifts the cells one up and one left, so that no input is needed from above or from the
//! left. The valid region shrinks towards the top left corner, where the result is read.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::array;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::states;
use crate::life::{
    engine::{
        circuit::Circuit,
        conway::{self, RowSum},
        lookup::Lookup,
    },
    quadtree::Leaf,
};

/// The kernel for the rule.
pub(super) enum BaseCase {
    Conway(Level),
    Circuit(Level, Circuit),
    States(Lookup),
}

impl BaseCase {
    /// Returns the middle of the square made of `quarters`, after `generations`.
    pub fn run(&self, quarters: [&Leaf; 4], generations: u32) -> Leaf {
        match self {
            Self::States(rule) => states::run(rule, quarters, generations >> states::SCALE),
            Self::Conway(level) => dispatch!(*level, simd => {
                evolve::<_, true>(simd, quarters, generations, #[inline(always)] |[top, bottom]| {
                    [conway(top), conway(bottom)]
                })
            }),
            Self::Circuit(level, circuit) => dispatch!(*level, simd => {
                let mut evaluator = circuit.evaluator(u32x16::splat(simd, 0));
                evolve::<_, false>(simd, quarters, generations, #[inline(always)] |[top, bottom]| {
                    let cells: [[_; 2]; 9] = array::from_fn(|cell| {
                        [top[cell / 3] >> (cell % 3) as u32, bottom[cell / 3] >> (cell % 3) as u32]
                    });
                    *evaluator.run(cells.each_ref())
                })
            }),
        }
    }
}

/// Conway's rule is symmetric, so columns can be summed first, which saves shifts.
#[inline(always)]
fn conway<S: Simd>(rows: [u32x16<S>; 3]) -> u32x16<S> {
    let sum = RowSum::of(rows);
    conway::next(sum, sum.shifted(sum, shift::<S, 1>), sum.shifted(sum, shift::<S, 2>))
}

/// A row is a whole lane here, so there is no neighbour to fill in from.
#[inline(always)]
fn shift<S: Simd, const BY: u32>(rows: u32x16<S>, _neighbour: u32x16<S>) -> u32x16<S> {
    rows >> BY
}

/// Runs the square for `generations`. `next` receives the top and the bottom half, each at three vertical
/// offsets. Set `UNROLL` only if `next` is small enough to be inlined eight times.
#[inline(always)]
fn evolve<S: Simd, const UNROLL: bool>(
    simd: S,
    quarters: [&Leaf; 4],
    generations: u32,
    mut next: impl FnMut([[u32x16<S>; 3]; 2]) -> [u32x16<S>; 2],
) -> Leaf {
    let mut rows = [0; 32];
    for (y, row) in rows.iter_mut().enumerate() {
        *row = u32::from(quarters[y / 16 * 2][y % 16]) | u32::from(quarters[y / 16 * 2 + 1][y % 16]) << 16;
    }
    let (mut top, mut bottom) =
        (u32x16::from_slice(simd, &rows[..16]), u32x16::from_slice(simd, &rows[16..]));
    let mut step = {
        #[inline(always)]
        || {
            [top, bottom] = next([
                [top, top.slide::<1>(bottom), top.slide::<2>(bottom)],
                [bottom, bottom.slide::<1>(bottom), bottom.slide::<2>(bottom)],
            ]);
        }
    };
    if UNROLL && generations == 8 {
        // Unrolled, so that the compiler can drop the rows that the result no longer depends on.
        let _: [(); 8] = [step(), step(), step(), step(), step(), step(), step(), step()];
        let mut leaf = Leaf::default();
        for (cells, row) in leaf.iter_mut().zip(top.as_slice()) {
            *cells = *row as u16;
        }
        return leaf;
    }
    for _ in 0..generations {
        step();
    }
    top.store_slice(&mut rows[..16]);
    bottom.store_slice(&mut rows[16..]);

    let offset = 8 - generations.min(8);
    let mut leaf = Leaf::default();
    for (cells, row) in leaf.iter_mut().zip(&rows[offset as usize..]) {
        *cells = (row >> offset) as u16;
    }
    leaf
}
