//! Logic gates with three inputs, applied to every bit of a vector at once.
//!
//! AVX-512 has one instruction (`vpternlog`) for any function of three inputs, but the compiler does not
//! always find it. So each gate states its truth table as well as its formula. See [`Bits::gate`].

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use super::vectors::Bits;

/// A full adder: adds three bits in each position, and returns the low and the high bit of the sum.
#[inline(always)]
pub(super) fn add<S, V: Bits<S>>(a: V, b: V, c: V) -> (V, V) {
    (V::gate::<0x96>([a, b, c], a ^ b ^ c), V::gate::<0xe8>([a, b, c], (a & b) | (c & (a ^ b))))
}

/// A multiplexer: takes each bit from `if_set` where `choice` is set, and otherwise from `if_clear`.
#[inline(always)]
pub(super) fn select<S, V: Bits<S>>(choice: V, if_clear: V, if_set: V) -> V {
    V::gate::<0xac>([choice, if_clear, if_set], if_clear ^ (choice & (if_clear ^ if_set)))
}
