//! Support for the first generation of AVX-512, as in Skylake and Cascade Lake.
//!
//! The AVX-512 level of `fearless_simd` also requires later extensions, so it gives these processors vectors
//! half as wide. This file can go once that crate has a level for them.

#![expect(unsafe_code, reason = "on those processors it makes the tiles up to twice as fast")]

use std::{
    arch::x86_64::{
        __m512i, _mm512_alignr_epi64, _mm512_and_si512, _mm512_loadu_si512, _mm512_or_si512,
        _mm512_set1_epi64, _mm512_sllv_epi64, _mm512_srlv_epi64, _mm512_storeu_si512,
        _mm512_ternarylogic_epi64, _mm512_test_epi64_mask, _mm512_xor_si512,
    },
    ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr},
};

use super::{Bits, Words};

/// Proof that the processor has the instructions that [`Self::vectorize`] enables.
#[derive(Clone, Copy, Debug)]
pub struct EarlyAvx512(());

/// Only an [`EarlyAvx512`] can create a vector from nothing, so a vector is the same proof.
#[derive(Clone, Copy)]
pub struct Vector(__m512i);

impl EarlyAvx512 {
    pub fn detect() -> Option<Self> {
        let is_there = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_there.then_some(Self(()))
    }

    #[expect(clippy::unused_self, reason = "it is the proof")]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512dq,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only if `detect` found each of those features.
        unsafe { enabled(work) }
    }
}

/// Runs an intrinsic that touches no memory. Use it only where an [`EarlyAvx512`] or a [`Vector`] is in
/// scope.
macro_rules! proved {
    ($instruction:expr) => {
        // SAFETY: the proof in scope shows that the processor has AVX-512, which is all that the intrinsic
        // needs.
        unsafe { $instruction }
    };
}

macro_rules! operators {
    ($($operator:ident $(<$count:ty>)?, $name:ident, |$own:ident, $other:ident: $ty:ty| $body:expr;)*) => {$(
        impl $operator$(<$count>)? for Vector {
            type Output = Self;

            #[inline(always)]
            fn $name(self, $other: $ty) -> Self {
                let $own = self.0;
                Self(proved!($body))
            }
        }
    )*};
}

operators! {
    BitAnd, bitand, |own, other: Self| _mm512_and_si512(own, other.0);
    BitOr, bitor, |own, other: Self| _mm512_or_si512(own, other.0);
    BitXor, bitxor, |own, other: Self| _mm512_xor_si512(own, other.0);
    Shl<u32>, shl, |own, count: u32| _mm512_sllv_epi64(own, _mm512_set1_epi64(count.into()));
    Shr<u32>, shr, |own, count: u32| _mm512_srlv_epi64(own, _mm512_set1_epi64(count.into()));
}

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(proved!(_mm512_set1_epi64(-1)))
    }
}

// SAFETY: a `Vector` is 512 bits with no padding, and any bits are valid.
unsafe impl Bits<EarlyAvx512> for Vector {
    const REGISTER_BYTES: usize = 64;

    #[inline(always)]
    fn gate<const TABLE: i32>([a, b, c]: [Self; 3], _plain: Self) -> Self {
        Self(proved!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }
}

impl Words for EarlyAvx512 {
    type Vector = Vector;
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(self, word: u64) -> Vector {
        Vector(proved!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Vector {
        // SAFETY: `self` is the proof, and the slice is as long as a vector.
        Vector(unsafe { _mm512_loadu_si512(words[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, vector: Vector, words: &mut [u64]) {
        // SAFETY: `self` is the proof, and the slice is as long as a vector.
        unsafe { _mm512_storeu_si512(words[..Self::LANES].as_mut_ptr().cast(), vector.0) }
    }

    #[inline(always)]
    fn followed_by(self, vector: Vector, word: u64) -> Vector {
        Vector(proved!(_mm512_alignr_epi64::<1>(self.splat(word).0, vector.0)))
    }

    #[inline(always)]
    fn preceded_by(self, vector: Vector, word: u64) -> Vector {
        Vector(proved!(_mm512_alignr_epi64::<7>(vector.0, self.splat(word).0)))
    }

    #[inline(always)]
    fn nonzero_lanes(self, vector: Vector) -> u8 {
        proved!(_mm512_test_epi64_mask(vector.0, vector.0))
    }
}
