//! The worklist: the tiles that the next generation must compute.
//!
//! Stepping only sets a flag for each tile that it wakes, and the list is built from the flags afterwards.
//! Pushing onto the list directly would need a branch or an address that depends on the result, which would
//! stall the processor at every tile.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::mem;

use fearless_simd::{prelude::*, u8x64};

use crate::life::engine::arena::{ABSENT, TileId};

/// With more flags than this for each awake tile, only the neighbours of the awake tiles are checked instead
/// of scanning every flag. An estimate of where the two cost the same.
const MAX_FLAGS_PER_TILE: usize = 512;

#[derive(Default)]
pub(super) struct Awake {
    /// The first `count` entries are the awake tiles, and the rest is spare room. A duplicate only wastes a
    /// step.
    list: Vec<TileId>,
    count: usize,
    /// How many entries at the start are known to be in ascending order. Only those can be shared among
    /// threads.
    sorted: usize,
    pub woken: Woken,
}

/// The tiles that one thread has woken. The alignment prevents false sharing.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Woken {
    /// A flag for each tile, padded to whole vectors. All are clear between generations.
    flags: Vec<u8>,
    /// Tiles, each with the side on which a neighbour must be woken. That neighbour may not exist yet.
    pub requests: Vec<(TileId, usize)>,
}

impl Woken {
    #[inline(always)]
    pub fn waker(&mut self, slots: usize) -> Waker<'_> {
        if self.flags.len() < slots {
            self.flags.resize(slots.next_multiple_of(64), 0);
        }
        Waker {
            // Cut to the number of tiles, which saves checking each index twice.
            flags: &mut self.flags[..slots],
            requests: &mut self.requests,
        }
    }

    pub fn take_from(&mut self, other: &mut Self) {
        self.flags.iter_mut().zip(&mut other.flags).for_each(|(flag, other)| *flag |= mem::take(other));
        self.requests.append(&mut other.requests);
    }
}

/// A borrowed [`Woken`] that records the changes of one generation.
pub(super) struct Waker<'a> {
    flags: &'a mut [u8],
    requests: &'a mut Vec<(TileId, usize)>,
}

impl Waker<'_> {
    /// Wakes `tile` if it changed, and each neighbour that the change reaches. Because the step is staggered,
    /// the neighbours that it has just read are the ones that will read it next.
    #[inline(always)]
    pub fn wake(&mut self, tile: TileId, has_changed: bool, links: [TileId; 3], reaches: [bool; 3]) {
        self.flags[tile as usize] |= u8::from(has_changed);
        for side in 0..3 {
            self.flags[links[side] as usize] |= u8::from(reaches[side]);
        }
        if self.flags[ABSENT as usize] != 0 {
            self.flags[ABSENT as usize] = 0;
            for side in 0..3 {
                if reaches[side] && links[side] == ABSENT {
                    request(self.requests, tile, side);
                }
            }
        }
    }
}

#[cold]
#[inline(never)]
fn request(requests: &mut Vec<(TileId, usize)>, tile: TileId, side: usize) {
    requests.push((tile, side));
}

impl Awake {
    #[inline(always)]
    pub fn tiles(&self) -> &[TileId] {
        &self.list[..self.count]
    }

    pub fn insert(&mut self, tile: TileId) {
        if self.tiles().last() != Some(&tile) {
            self.list.resize(self.list.len().max(self.count + 1), ABSENT);
            self.list[self.count] = tile;
            self.count += 1;
        }
    }

    pub fn clear(&mut self) {
        self.woken.requests.clear();
        (self.count, self.sorted) = (0, 0);
    }

    /// Returns the awake tiles, how many at the start are sorted, and the place to record what they wake.
    #[inline(always)]
    pub fn parts(&mut self) -> (&[TileId], usize, &mut Woken) {
        (&self.list[..self.count], self.sorted, &mut self.woken)
    }

    /// Replaces the list with the tiles that were flagged during a generation, and clears the flags.
    #[inline(always)]
    pub fn renew<S: Simd>(&mut self, simd: S, links: &[[TileId; 3]]) {
        let (slots, room) = (links.len().next_multiple_of(64), 4 * self.count + 8);
        if self.list.len() < room {
            self.list.resize(room, ABSENT);
        }
        if slots > MAX_FLAGS_PER_TILE * self.count {
            return self.renew_from_neighbours(links);
        }
        let (list, mut count) = (&mut self.list[..], 0);
        for (first, flags) in (0..).step_by(64).zip(self.woken.flags[..slots].as_chunks_mut::<64>().0) {
            let mut woken = u8x64::from_slice(simd, flags).simd_eq(u8x64::splat(simd, 1)).to_bitmask();
            let end = count + woken.count_ones() as usize;
            *flags = [0; 64];
            // Write eight entries however many flags are set, so that the loop's branch is predictable.
            while count < end {
                for tile in &mut list[count..count + 8] {
                    (*tile, woken) = (first + woken.trailing_zeros(), woken & woken.wrapping_sub(1));
                }
                count += 8;
            }
            count = end;
        }
        (self.count, self.sorted) = (count, count);
    }

    #[inline(never)]
    fn renew_from_neighbours(&mut self, links: &[[TileId; 3]]) {
        let last = mem::take(&mut self.count);
        self.sorted = 0;
        // Each old entry adds at most four new ones, so no entry is overwritten before it is read.
        self.list.copy_within(..last, 3 * last);
        for place in 3 * last..4 * last {
            let tile = self.list[place];
            for tile in [tile].into_iter().chain(links[tile as usize]) {
                self.list[self.count] = tile;
                self.count += usize::from(mem::take(&mut self.woken.flags[tile as usize]) != 0);
            }
        }
    }
}
