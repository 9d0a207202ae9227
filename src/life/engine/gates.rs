//! Logic on every bit of a vector at once.
//!
//! AVX-512 has one instruction for any function of three inputs, but the compiler finds it for only
//! half of these. So each gate gives its truth table too, and the tests check that the two agree.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use fearless_simd::prelude::*;

/// `plain` is the function whose value for inputs `a`, `b` and `c` is bit `4a + 2b + c` of `TABLE`.
#[inline(always)]
pub(super) fn gate<const TABLE: i32, S: Simd, V: SimdInt<S>>(inputs: [V; 3], plain: V) -> V {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = plain.token().level().as_avx512()
        && V::ByteVector::LEN == 64
    {
        use fearless_simd::u8x64;
        let wide = {
            #[inline(always)]
            |input: V| u8x64::from_slice(avx512, input.to_bytes().as_slice()).into()
        };
        #[expect(unsafe_code, reason = "it makes the tiles about a quarter faster")]
        // SAFETY: the token proves that the processor has AVX-512.
        let result = unsafe {
            std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(
                wide(inputs[0]),
                wide(inputs[1]),
                wide(inputs[2]),
            )
        };
        let result: u8x64<_> = result.simd_into(avx512);
        return V::from_bytes(V::ByteVector::from_slice(plain.token(), result.as_slice()));
    }
    let _ = inputs;
    plain
}

/// Adds three bits in each position, giving the sum's low and high bit.
#[inline(always)]
pub(super) fn add<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> (V, V) {
    (gate::<0x96, S, V>([a, b, c], a ^ b ^ c), gate::<0xe8, S, V>([a, b, c], (a & b) | (c & (a ^ b))))
}

#[inline(always)]
pub(super) fn select<S: Simd, V: SimdInt<S>>(choice: V, if_clear: V, if_set: V) -> V {
    gate::<0xac, S, V>([choice, if_clear, if_set], if_clear ^ (choice & (if_clear ^ if_set)))
}
