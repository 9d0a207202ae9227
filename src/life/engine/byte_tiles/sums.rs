//! Larger than Life by a summed-area table (an integral image), so that a wide range costs little more than a
//! small one.
//!
//! Each entry of the table counts the live cells above and to the left of it. A rectangle's count then takes
//! four entries, whatever its size. Any other neighbourhood is a set of rectangles, each with a weight.
//!
//! ```text
//!   cells      table
//!   1 0 1      0 0 0 0      The bottom right 2x2 cells hold
//!   0 1 1      0 1 1 2
//!   1 1 0      0 1 2 4        south-east + north-west - north-east - south-west
//!              0 2 4 6      = 6          + 1          - 2          - 2          = 3
//! ```

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::{
    num::Wrapping,
    ops::{Add, Mul, RangeInclusive, Sub},
};

use crate::life::rule::{self, Larger};

/// An entry of the table. Entries may wrap round, as long as the possible counts stay distinct. Narrow
/// entries are used where they can be, since twice as many fit in a vector.
pub(super) trait Count:
    Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn of(count: i32) -> Self;
}

impl Count for Wrapping<u16> {
    #[inline(always)]
    fn of(count: i32) -> Self {
        Self(count as u16)
    }
}

impl Count for Wrapping<u32> {
    #[inline(always)]
    fn of(count: i32) -> Self {
        Self(count as u32)
    }
}

/// A part of a neighbourhood, as offsets into the table from a window's corner. `right` and `bottom` are
/// exclusive.
#[derive(Clone, Copy)]
struct Rectangle {
    left: usize,
    right: usize,
    top: usize,
    bottom: usize,
    weight: i32,
}

/// A range of counts, as its first value and its last minus its first.
type Interval<C> = (C, C);

#[derive(Clone)]
pub(super) struct SummedArea<C> {
    rule: &'static Larger,
    /// One neighbourhood, or two if it differs between cells whose coordinates have an even and an odd sum.
    neighbourhoods: Vec<Vec<Rectangle>>,
    /// For even and odd generations, the rule's intervals as pairs of birth and survival.
    intervals: [Vec<[Interval<C>; 2]>; 2],
    /// The live cells above and to the left of each corner between cells.
    table: Vec<C>,
    /// The prefix sums of one row, packed four to a word.
    totals: Vec<u64>,
    counts: Vec<C>,
    fates: Vec<u8>,
}

impl<C: Count> SummedArea<C> {
    pub fn new(rule: &'static Larger) -> Self {
        let shape = &rule.neighbourhood;
        let offset = |cells: i32| (cells + shape.reach()) as usize;
        let placed = |rule::Rectangle { left, right, top, bottom, weight }| Rectangle {
            left: offset(left),
            right: offset(right) + 1,
            top: offset(top),
            bottom: offset(bottom) + 1,
            weight,
        };
        let rectangles = |is_odd: bool| shape.rectangles(is_odd).into_iter().map(placed).collect();
        let kinds = if shape.skipped_parity().is_some() || rule.is_triangular() { 2 } else { 1 };
        // The shorter list of intervals is padded with a count that never occurs.
        let (never, middle) = (rule.possible.start() - 1, shape.surplus());
        let interval = |counts: Option<&RangeInclusive<i32>>, extra: i32| {
            let (first, more) =
                counts.map_or((never, 0), |counts| (counts.start() + extra, counts.end() - counts.start()));
            (C::of(first), C::of(more))
        };
        let intervals = rule.phases().map(|[birth, survival]| {
            (0..birth.len().max(survival.len()))
                .map(|index| [interval(birth.get(index), 0), interval(survival.get(index), middle)])
                .collect()
        });
        Self {
            rule,
            neighbourhoods: [false, true].into_iter().take(kinds).map(rectangles).collect(),
            intervals,
            table: Vec::new(),
            totals: Vec::new(),
            counts: Vec::new(),
            fates: Vec::new(),
        }
    }

    /// Returns how many rectangles are summed for each cell.
    pub fn rectangle_count(&self) -> usize {
        self.neighbourhoods.iter().map(Vec::len).sum()
    }

    /// Fills `next`, whose rows have `width` cells, from `window`, which has a margin of the rule's reach.
    /// `parity` is that of `x + y` at the first cell, and `phase` is the parity of the generation.
    #[inline(always)]
    pub fn step(&mut self, window: &[u8], width: usize, parity: usize, phase: usize, next: &mut [u8]) {
        let (reach, last) = (self.rule.neighbourhood.reach() as usize, (self.rule.states - 1) as u8);
        let window_width = width + 2 * reach;
        self.counts.resize(width, C::default());
        self.fates.resize(width, 0);
        for kind in 0..self.neighbourhoods.len() {
            let skipped = self.rule.neighbourhood.skipped_parity().map(|skipped| skipped + kind + parity);
            self.build_table(window, window_width, skipped);
            for (y, next) in next.chunks_exact_mut(width).enumerate() {
                let table = &self.table[y * (window_width + 1)..];
                count(table, window_width + 1, &self.neighbourhoods[kind], &mut self.counts);
                let states = &window[(y + reach) * window_width + reach..][..width];
                let fates = if kind == 0 { &mut *next } else { &mut self.fates };
                decide(states, &self.counts, &self.intervals[phase], last, fates);
                if kind == 1 {
                    next.iter_mut()
                        .zip(&self.fates)
                        .skip((y + parity + 1) % 2)
                        .step_by(2)
                        .for_each(|(next, &fate)| *next = fate);
                }
            }
        }
    }

    /// Builds the table. Cells whose position in the window has the parity `skipped` are left out.
    #[inline(always)]
    fn build_table(&mut self, window: &[u8], width: usize, skipped: Option<usize>) {
        const EACH: u64 = 0x0001_0001_0001_0001;
        let stride = width + 1;
        self.table.resize(self.table.len().max(stride * (window.len() / width + 1)), C::default());
        self.table[..stride].fill(C::default());
        self.totals.resize(width.div_ceil(4), 0);
        for (y, states) in window.chunks_exact(width).enumerate() {
            let alive: &mut [u16] = bytemuck::cast_slice_mut(&mut self.totals);
            let (cells, factors) = (alive.iter_mut().zip(states), &self.rule.neighbourhood.state_weights);
            if factors.is_empty() {
                for (alive, &state) in cells {
                    *alive = u16::from(state == 1);
                }
            } else {
                for (alive, &state) in cells {
                    *alive = factors.get(usize::from(state)).map_or(0, |&factor| factor.into());
                }
            }
            if let Some(parity) = skipped {
                alive.iter_mut().skip((y + parity) % 2).step_by(2).for_each(|alive| *alive = 0);
            }
            let mut before = 0_u64;
            for four in &mut self.totals {
                // One multiplication computes the prefix sums of a word's four values (SWAR).
                let own = four.wrapping_mul(EACH);
                (*four, before) = (own.wrapping_add(before), before.wrapping_add((own >> 48) * EACH));
            }
            let (above, row) = self.table[y * stride..][..2 * stride].split_at_mut(stride);
            row[0] = C::default();
            let totals: &[u16] = bytemuck::cast_slice(&self.totals);
            for ((entry, &above), &total) in row[1..].iter_mut().zip(&above[1..]).zip(totals) {
                *entry = above + C::of(total.into());
            }
        }
    }
}

/// Counts the live cells in each neighbourhood of one row. `table` must start at that row's window.
#[inline(always)]
fn count<C: Count>(table: &[C], stride: usize, neighbourhood: &[Rectangle], counts: &mut [C]) {
    counts.fill(C::default());
    for &Rectangle { left, right, top, bottom, weight } in neighbourhood {
        let (above, below) = (&table[top * stride..], &table[bottom * stride..]);
        let corners =
            above[left..].iter().zip(&above[right..]).zip(below[left..].iter().zip(&below[right..]));
        let areas = corners.map(|((&north_west, &north_east), (&south_west, &south_east))| {
            south_east + north_west - north_east - south_west
        });
        // Most neighbourhoods have no weights, and are spared the multiplication.
        if weight == 1 {
            for (count, area) in counts.iter_mut().zip(areas) {
                *count = *count + area;
            }
        } else {
            for (count, area) in counts.iter_mut().zip(areas) {
                *count = *count + area * C::of(weight);
            }
        }
    }
}

/// Computes the next state of each cell in a row from its state and its count. `last` is the highest state.
#[expect(clippy::needless_bitwise_bool, reason = "a branch would keep the loop from being vectorised")]
#[inline(always)]
fn decide<C: Count>(states: &[u8], counts: &[C], intervals: &[[Interval<C>; 2]], last: u8, fates: &mut [u8]) {
    for (fate, &state) in fates.iter_mut().zip(states) {
        *fate = if state == 0 || state >= last { 0 } else { state + 1 };
    }
    for &[birth, survival] in intervals {
        for ((fate, &state), &count) in fates.iter_mut().zip(states).zip(counts) {
            let (first, more) = if state == 0 { birth } else { survival };
            *fate = if (state <= 1) & (count - first <= more) { 1 } else { *fate };
        }
    }
}
