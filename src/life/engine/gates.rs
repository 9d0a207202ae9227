//! Logic on every bit of a vector at once.
//!
//! AVX-512 has one instruction for any function of three inputs, but the compiler finds it for only
//! half of these. So each gate gives its truth table too, and the tests check that the two agree.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use super::vectors::Bits;

/// Adds three bits in each position, giving the sum's low and high bit.
#[inline(always)]
pub(super) fn add<S, V: Bits<S>>(a: V, b: V, c: V) -> (V, V) {
    (V::gate::<0x96>([a, b, c], a ^ b ^ c), V::gate::<0xe8>([a, b, c], (a & b) | (c & (a ^ b))))
}

#[inline(always)]
pub(super) fn select<S, V: Bits<S>>(choice: V, if_clear: V, if_set: V) -> V {
    V::gate::<0xac>([choice, if_clear, if_set], if_clear ^ (choice & (if_clear ^ if_set)))
}
