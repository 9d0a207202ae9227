//! The smallest case: a square of 32x32 cells, run for up to eight generations in two vectors.
//!
//! Each generation moves the picture one cell up and left, so that no cell is needed from above or
//! from the left. What is valid shrinks towards the top left corner, where the result is read.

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

pub(super) enum Base {
    Conway(Level),
    Circuit(Level, Circuit),
    States(Lookup),
}

impl Base {
    /// The middle of the square made of `quarters`, after `generations`.
    pub fn run(&self, quarters: [&Leaf; 4], generations: u32) -> Leaf {
        match self {
            Self::States(rule) => states::run(rule, quarters, generations >> states::SCALE),
            Self::Conway(level) => {
                dispatch!(*level, simd => evolve(simd, quarters, generations, #[inline(always)] |rows| {
                    let half = {
                        #[inline(always)]
                        |[above, middle, below]: [[_; 3]; 3]| conway::next(RowSum::of(above), RowSum::of(middle), RowSum::of(below))
                    };
                    [half(rows[0]), half(rows[1])]
                }))
            }
            Self::Circuit(level, circuit) => dispatch!(*level, simd => {
                let mut wired = circuit.on(u32x16::splat(simd, 0));
                evolve(simd, quarters, generations, #[inline(always)] |[top, bottom]| {
                    let cells: [[_; 2]; 9] = array::from_fn(|cell| [top[cell / 3][cell % 3], bottom[cell / 3][cell % 3]]);
                    wired.run(cells.each_ref())
                })
            }),
        }
    }
}

/// `next` is given, for the top and the bottom half, the cells at three offsets down and three across.
#[inline(always)]
fn evolve<S: Simd>(
    simd: S,
    quarters: [&Leaf; 4],
    generations: u32,
    mut next: impl FnMut([[[u32x16<S>; 3]; 3]; 2]) -> [u32x16<S>; 2],
) -> Leaf {
    let mut rows = [0; 32];
    for (y, row) in rows.iter_mut().enumerate() {
        *row = u32::from(quarters[y / 16 * 2][y % 16]) | u32::from(quarters[y / 16 * 2 + 1][y % 16]) << 16;
    }
    let (mut top, mut bottom) =
        (u32x16::from_slice(simd, &rows[..16]), u32x16::from_slice(simd, &rows[16..]));
    for _ in 0..generations {
        [top, bottom] = next([around(top, bottom), around(bottom, bottom)]);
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

#[inline(always)]
fn around<S: Simd>(rows: u32x16<S>, below: u32x16<S>) -> [[u32x16<S>; 3]; 3] {
    let (one_down, two_down) = (rows.slide::<1>(below), rows.slide::<2>(below));
    [
        [rows, rows >> 1, rows >> 2],
        [one_down, one_down >> 1, one_down >> 2],
        [two_down, two_down >> 1, two_down >> 2],
    ]
}
