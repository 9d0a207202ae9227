//! Portable SIMD: the widest vectors that the processor has, behind the few operations that the kernels need.
//!
//! The instruction set is detected at run time. A kernel is generic over a *token* `S`, whose existence
//! proves that the processor has those instructions, and `with_words!` compiles it once for each token.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

#[cfg(target_arch = "x86_64")]
mod early_avx512;

use std::{
    ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr},
    slice,
};

use fearless_simd::{Level, prelude::*};

/// The instruction set to run the kernels with.
#[derive(Clone, Copy, Debug)]
pub(super) struct InstructionSet {
    pub level: Level,
    /// If present, `with_words!` uses this instead of `level`.
    #[cfg(target_arch = "x86_64")]
    pub early_avx512: Option<early_avx512::EarlyAvx512>,
}

impl InstructionSet {
    pub fn best() -> Self {
        let level = Level::new();
        Self {
            level,
            #[cfg(target_arch = "x86_64")]
            early_avx512: early_avx512::EarlyAvx512::detect().filter(|_| level.as_avx512().is_none()),
        }
    }

    /// Returns whether a vector has 512 bits.
    pub fn has_wide_vectors(self) -> bool {
        fn lanes<S: Words>(_: S) -> usize {
            S::LANES
        }
        with_words!(self, simd => lanes(simd)) == 8
    }

    /// Returns the portable fallback, and each instruction set that this processor has.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let best = Self::best();
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut, reason = "only x86 has more levels"))]
        let mut levels = vec![Level::fallback(), Level::baseline(), best.level];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            best.level
                .as_sse4_2()
                .map(Level::Sse4_2)
                .into_iter()
                .chain(best.level.as_avx2().map(Level::Avx2)),
        );
        let only = |level| Self {
            level,
            #[cfg(target_arch = "x86_64")]
            early_avx512: None,
        };
        let widest = Self {
            #[cfg(target_arch = "x86_64")]
            early_avx512: early_avx512::EarlyAvx512::detect(),
            ..best
        };
        levels.into_iter().map(only).chain([widest]).collect()
    }
}

/// Runs `$work`, compiled for the `$instructions`, with `$words` bound to their [`Words`] token.
macro_rules! with_words {
    ($instructions:expr, $words:ident => $work:expr) => {
        match $instructions {
            #[cfg(target_arch = "x86_64")]
            $crate::life::engine::vectors::InstructionSet { early_avx512: Some($words), .. } => {
                $words.vectorize(
                    #[inline(always)]
                    || $work,
                )
            }
            other => fearless_simd::dispatch!(other.level, $words => $work),
        }
    };
}
pub(super) use with_words;

/// A vector seen as plain bits, under the instruction set `S`.
///
/// # Safety
/// The type must have no padding, and any bytes must be a valid value of it.
#[expect(unsafe_code, reason = "the vectors of `fearless_simd` are not `Pod`")]
pub(super) unsafe trait Bits<S>:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The size of each of the registers that hold the vector.
    const REGISTER_BYTES: usize;

    /// A gate with three inputs, whose output for `a`, `b` and `c` is bit `4a + 2b + c` of `TABLE`. `plain`
    /// must be the same function computed with ordinary operators, and is used without AVX-512.
    fn gate<const TABLE: i32>(inputs: [Self; 3], plain: Self) -> Self;

    #[inline(always)]
    fn as_bytes(vectors: &[Self]) -> &[u8] {
        // SAFETY: the trait's contract makes the vectors plain bytes, and the length is theirs.
        unsafe { slice::from_raw_parts(vectors.as_ptr().cast(), size_of_val(vectors)) }
    }

    #[inline(always)]
    fn as_bytes_mut(vectors: &mut [Self]) -> &mut [u8] {
        // SAFETY: the trait's contract makes the vectors plain bytes, and the length is theirs.
        unsafe { slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), size_of_val(vectors)) }
    }
}

/// A token for an instruction set, with its operations on vectors of 64-bit words.
pub(super) trait Words: Copy {
    type Vector: Bits<Self> + Shl<u32, Output = Self::Vector> + Shr<u32, Output = Self::Vector>;
    const LANES: usize;

    fn splat(self, word: u64) -> Self::Vector;
    /// `words` must have one word for each lane, here and in [`Self::store`].
    fn load(self, words: &[u64]) -> Self::Vector;
    fn store(self, vector: Self::Vector, words: &mut [u64]);
    /// Drops the first lane, and puts `word` after the last.
    fn followed_by(self, vector: Self::Vector, word: u64) -> Self::Vector;
    /// Drops the last lane, and puts `word` before the first.
    fn preceded_by(self, vector: Self::Vector, word: u64) -> Self::Vector;
    /// Returns a mask with a bit set for each lane that is not zero.
    fn nonzero_lanes(self, vector: Self::Vector) -> u8;
}

#[expect(unsafe_code, reason = "see the trait")]
// SAFETY: a `SimdInt` is an array of integers and a zero-sized token.
unsafe impl<S: Simd, V: SimdInt<S>> Bits<S> for V {
    const REGISTER_BYTES: usize = if size_of::<V>() < S::u8s::LEN { size_of::<V>() } else { S::u8s::LEN };

    #[inline(always)]
    fn gate<const TABLE: i32>(inputs: [Self; 3], plain: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = plain.token().level().as_avx512()
            && V::ByteVector::LEN == 64
        {
            use fearless_simd::u8x64;
            let wide = {
                #[inline(always)]
                |input: V| u8x64::from_slice(avx512, input.to_bytes().as_slice()).into()
            };
            // SAFETY: the token proves that the processor has AVX-512. This makes the tiles about a quarter
            // faster.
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
}

impl<S: Simd> Words for S {
    type Vector = S::u64s;
    const LANES: usize = S::u64s::LEN;

    #[inline(always)]
    fn splat(self, word: u64) -> S::u64s {
        S::u64s::splat(self, word)
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> S::u64s {
        S::u64s::from_slice(self, words)
    }

    #[inline(always)]
    fn store(self, vector: S::u64s, words: &mut [u64]) {
        vector.store_slice(words);
    }

    #[inline(always)]
    fn followed_by(self, vector: S::u64s, word: u64) -> S::u64s {
        vector.shift_elements_left::<1>(word)
    }

    #[inline(always)]
    fn preceded_by(self, vector: S::u64s, word: u64) -> S::u64s {
        vector.shift_elements_right::<1>(word)
    }

    #[inline(always)]
    fn nonzero_lanes(self, vector: S::u64s) -> u8 {
        (vector.simd_eq(self.splat(0)).to_bitmask() ^ ((1 << Self::LANES) - 1)) as u8
    }
}
