//! Conway's rule as adders, which work on every bit of a vector at once.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>> Bits for V {}

/// The number of live cells among three side by side, as two bits.
#[derive(Clone, Copy)]
pub(super) struct RowSum<V> {
    ones: V,
    twos: V,
    /// The middle one of the three cells.
    centre: V,
}

impl<V: Bits> RowSum<V> {
    #[inline(always)]
    pub fn of([left, centre, right]: [V; 3]) -> Self {
        let (ones, twos) = add(left, centre, right);
        Self { ones, twos, centre }
    }
}

/// Adds three bits in each position, giving the sum's low and high bit.
#[inline(always)]
fn add<V: Bits>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// A cell is alive next if its 3x3 square holds three live cells, or four and it is one of them.
#[inline(always)]
pub(super) fn next<V: Bits>(above: RowSum<V>, middle: RowSum<V>, below: RowSum<V>) -> V {
    // The total is `odd + 2 * (carry + twos) + 4 * fours`.
    let (odd, carry) = add(above.ones, middle.ones, below.ones);
    let (twos, fours) = add(above.twos, middle.twos, below.twos);
    let two_or_three = (carry ^ twos) & !fours;
    let four_or_five = !(carry ^ twos) & (carry ^ fours);
    (odd & two_or_three) | (!odd & four_or_five & middle.centre)
}
