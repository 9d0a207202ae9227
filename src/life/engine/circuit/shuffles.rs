//! Runs any rule at a fixed cost, using byte shuffles (`pshufb`, `tbl`) as look-ups in tables of 16 bytes.
//!
//! A bit transposition gathers each cell's eight neighbours into a byte. Its low four bits pick a byte from a
//! table, and the next three pick a bit in that byte. The last neighbour and the cell itself choose among
//! four tables.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::array;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::life::rule::Table;

/// The four tables, each repeated to fill the widest vector.
pub(super) struct ByteTables([[u8; 64]; 4], Level);

/// For each bit of a table's index, the position in the 3x3 square that it comes from.
const CELLS: [usize; 9] = [0, 1, 2, 3, 5, 6, 7, 8, 4];

impl ByteTables {
    pub fn of(table: Table, level: Level) -> Self {
        let mut tables = [[0; 64]; 4];
        for index in 0..512 {
            let square = (0..9).map(|bit| ((index >> bit & 1) as u16) << (8 - CELLS[bit])).sum();
            for copy in tables[index >> 7].as_chunks_mut::<16>().0 {
                copy[index % 16] |= u8::from(table.is_alive_next(square)) << (index >> 4 & 7);
            }
        }
        Self(tables, level)
    }

    /// Applies the rule. All ten slices must have the same length, in whole vectors of the widest kind.
    pub fn run(&self, cells: [&[u8]; 9], answers: &mut [u8]) {
        dispatch!(self.1, simd => self.run_with(simd, cells, answers));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&self, simd: S, cells: [&[u8]; 9], answers: &mut [u8]) {
        let length = S::u8s::LEN;
        for (at, answers) in answers.chunks_exact_mut(length).enumerate() {
            let cells: [_; 9] = array::from_fn(
                #[inline(always)]
                |cell| S::u64s::from_bytes(S::u8s::from_slice(simd, &cells[cell][at * length..][..length])),
            );
            self.next(cells).to_bytes().store_slice(answers);
        }
    }

    #[inline(always)]
    fn next<S: Simd, V: SimdInt<S>>(&self, cells: [V; 9]) -> V {
        const ONE_BIT: [[u8; 8]; 8] = [[1, 2, 4, 8, 16, 32, 64, 128]; 8];
        let simd = cells[0].token();
        let (splat, load) = (
            #[inline(always)]
            |byte: u8| V::from_bytes(V::ByteVector::splat(simd, byte)),
            #[inline(always)]
            |bytes: &[u8]| V::ByteVector::from_slice(simd, &bytes[..V::ByteVector::LEN]),
        );
        let is_clear = {
            #[inline(always)]
            |bits: V, mask: V| (bits & mask).to_bytes().simd_eq(V::ByteVector::splat(simd, 0))
        };
        // Transpose the 8x8 bits at each byte position. `bytes[k]` then has the neighbours of the cells at
        // bit `k`.
        let mut bytes = [cells[0], cells[1], cells[2], cells[3], cells[5], cells[6], cells[7], cells[8]];
        let mut exchange = {
            #[inline(always)]
            |distance: usize, mask: u8, firsts: [usize; 4]| {
                for first in firsts {
                    let swapped = (bytes[first] >> distance as u32 ^ bytes[first + distance]) & splat(mask);
                    bytes[first + distance] ^= swapped;
                    bytes[first] ^= swapped << distance as u32;
                }
            }
        };
        exchange(1, 0x55, [0, 2, 4, 6]);
        exchange(2, 0x33, [0, 1, 4, 5]);
        exchange(4, 0x0f, [0, 1, 2, 3]);

        let mut alive = splat(0);
        let mut look_up = {
            #[inline(always)]
            |bit: usize| {
                let (low, high) = (bytes[bit] & splat(15), bytes[bit] >> 4 & splat(15));
                let table = {
                    #[inline(always)]
                    |which: usize| load(&self.0[which]).swizzle_dyn_within_blocks(low.to_bytes())
                };
                let is_last_dead = is_clear(bytes[bit], splat(128));
                let answers = is_clear(cells[4], splat(1 << bit))
                    .select(is_last_dead.select(table(0), table(1)), is_last_dead.select(table(2), table(3)));
                let bit_mask =
                    V::from_bytes(load(ONE_BIT.as_flattened()).swizzle_dyn_within_blocks(high.to_bytes()));
                let dies = is_clear(V::from_bytes(answers), bit_mask);
                alive |= V::from_bytes(dies.select(splat(0).to_bytes(), splat(1 << bit).to_bytes()));
            }
        };
        // Unrolled by hand, since the compiler leaves a loop this long rolled.
        let _: [(); 8] =
            [look_up(0), look_up(1), look_up(2), look_up(3), look_up(4), look_up(5), look_up(6), look_up(7)];
        alive
    }
}
