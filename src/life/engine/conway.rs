//! Conway's rule by bit slicing: each bit of a vector is a cell, and adders count the neighbours of all at
//! once.
//!
//! The count is made in two stages. [`RowSum`] adds three cells in a line, and [`next`] adds three such sums.
//! Each line's sum serves three cells, so a kernel computes it once and reuses it.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use super::{
    gates::{add, select},
    vectors::Bits,
};

/// The number of live cells among three in a line, as two bits.
#[derive(Clone, Copy)]
pub(super) struct RowSum<V> {
    ones: V,
    twos: V,
    /// The middle one of the three cells.
    centre: V,
}

impl<V> RowSum<V> {
    #[inline(always)]
    pub fn of<S>([left, centre, right]: [V; 3]) -> Self
    where
        V: Bits<S>,
    {
        let (ones, twos) = add(left, centre, right);
        Self { ones, twos, centre }
    }

    /// Returns the sums for a neighbouring position. `shift` moves bits along from `self`, filling in from
    /// `other`.
    #[inline(always)]
    pub fn shifted(self, other: Self, shift: impl Fn(V, V) -> V) -> Self {
        Self {
            ones: shift(self.ones, other.ones),
            twos: shift(self.twos, other.twos),
            centre: shift(self.centre, other.centre),
        }
    }
}

/// Applies the rule: a cell is alive next if its 3x3 square has three live cells, or four including itself.
#[inline(always)]
pub(super) fn next<S, V: Bits<S>>(above: RowSum<V>, middle: RowSum<V>, below: RowSum<V>) -> V {
    // The total is `odd + 2 * (carry + twos) + 4 * fours`.
    let (odd, carry) = add(above.ones, middle.ones, below.ones);
    let (twos, fours) = add(above.twos, middle.twos, below.twos);
    // An odd total must have `not_four` set and `witness` clear; an even one, the reverse. A total of
    // zero passes for four, but then the centre is dead.
    let not_four = V::gate::<0xbc>([carry, twos, fours], (carry ^ twos) | (carry & fours));
    let witness = select(odd, middle.centre, fours);
    V::gate::<0x24>([odd, witness, not_four], (odd ^ witness) & (witness ^ not_four))
}
