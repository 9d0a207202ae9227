//! The tiles that the next generation must compute.
//!
//! A generation only writes a flag for each tile that it wakes, and the list is made from the flags afterwards.
//! Reading a flag before writing it, or branching on a change, would stall the processor at every tile.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::{cell::Cell, hint::select_unpredictable, mem};

use fearless_simd::{prelude::*, u8x64};

use crate::life::engine::arena::{ABSENT, TileId};

const SET: u8 = u8::MAX;
/// With more flags than this for each awake tile, it is quicker to look only round those.
const MOST_FLAGS_A_TILE: usize = 512;

#[derive(Default)]
pub(super) struct Awake {
    /// The first `count` are awake, and the rest is room. One that is there twice is only computed twice.
    list: Vec<TileId>,
    count: usize,
    /// By tile, in whole vectors. All are clear between generations.
    flags: Vec<u8>,
    /// Were it on the stack, the compiler would drop the writes to it, and branch.
    spare: u8,
    /// Each tile with a side at which it needs a neighbour to be woken, which may not exist yet.
    pub requests: Vec<(TileId, usize)>,
}

/// Takes the changes of one generation.
pub(super) struct Waker<'a> {
    flags: &'a [Cell<u8>],
    /// Written in place of the flag of a tile that is not woken.
    spare: &'a Cell<u8>,
    requests: &'a mut Vec<(TileId, usize)>,
}

impl Waker<'_> {
    /// Tells the compiler how many tiles there are, which saves checking each index twice.
    #[inline(always)]
    pub fn for_slots(self, slots: usize) -> Self {
        Self { flags: &self.flags[..slots], ..self }
    }

    /// The tiles that were read for a change are the ones that will read it.
    #[inline(always)]
    pub fn wake(&mut self, tile: TileId, has_changed: bool, links: [TileId; 3], reaches: [bool; 3]) {
        let set = {
            #[inline(always)]
            |tile: TileId, is_woken| {
                select_unpredictable(is_woken, &self.flags[tile as usize], self.spare).set(SET)
            }
        };
        set(tile, has_changed);
        set(links[0], reaches[0]);
        set(links[1], reaches[1]);
        set(links[2], reaches[2]);
        if self.flags[ABSENT as usize].get() != 0 {
            self.flags[ABSENT as usize].set(0);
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
        self.requests.clear();
        self.count = 0;
    }

    /// Has `compute` make a generation of the awake tiles, which have these `links`, and lists those that it wakes.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, links: &[[TileId; 3]], compute: impl FnOnce(&[TileId], Waker)) {
        let (slots, room) = (links.len().next_multiple_of(64), 4 * self.count + 8);
        if self.flags.len() < slots || self.list.len() < room {
            self.make_room(slots, room);
        }
        let flags = Cell::from_mut(&mut self.flags[..]).as_slice_of_cells();
        compute(
            &self.list[..self.count],
            Waker { flags, spare: Cell::from_mut(&mut self.spare), requests: &mut self.requests },
        );
        if slots > MOST_FLAGS_A_TILE * self.count {
            return self.list_round_the_last(links);
        }
        let (list, mut count) = (&mut self.list[..], 0);
        for (first, flags) in (0..).step_by(64).zip(self.flags[..slots].as_chunks_mut::<64>().0) {
            let mut woken = u8x64::from_slice(simd, flags).simd_eq(u8x64::splat(simd, SET)).to_bitmask();
            let end = count + woken.count_ones() as usize;
            *flags = [0; 64];
            // Eight at a time, whatever there are, so that the loop's end can be foreseen.
            while count < end {
                for tile in &mut list[count..count + 8] {
                    (*tile, woken) = (first + woken.trailing_zeros(), woken & woken.wrapping_sub(1));
                }
                count += 8;
            }
            count = end;
        }
        self.count = count;
    }

    #[cold]
    fn make_room(&mut self, slots: usize, room: usize) {
        self.flags.resize(self.flags.len().max(slots), 0);
        self.list.resize(self.list.len().max(room), ABSENT);
    }

    #[inline(never)]
    fn list_round_the_last(&mut self, links: &[[TileId; 3]]) {
        let last = mem::take(&mut self.count);
        // Each writes at most four, so none that is yet to be read is overwritten.
        self.list.copy_within(..last, 3 * last);
        for place in 3 * last..4 * last {
            let tile = self.list[place];
            for tile in [tile].into_iter().chain(links[tile as usize]) {
                self.list[self.count] = tile;
                self.count += usize::from(mem::take(&mut self.flags[tile as usize]) != 0);
            }
        }
    }
}
