//! Hash consing: a set of items in which each is stored once and known by its place.
//!
//! Items are appended, so those made together lie together and keep their places as the set grows.
//! An open-addressed index finds them. Each of its slots is a place in the low bits, with more bits of
//! the hash above it, which spares looking at nearly all the items that do not match.

use bytemuck::Pod;

use crate::platform::{Pages, prefetch};

const FIRST_SLOTS: usize = 1 << 13;
/// Small arrays are left in small pages.
const SMALL_BYTES: usize = 1 << 19;

pub(super) trait Item: Pod {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

/// Mixes two words so that every bit of each reaches both ends of the result.
#[inline]
pub(super) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

pub(super) struct Table<T> {
    /// Place 0 is the item that is all zeros, which is not in the index.
    pub items: Pages<T>,
    pub count: usize,
    index: Pages<u32>,
}

impl<T: Item> Table<T> {
    /// Sets aside addresses, but no memory yet, for `most` items.
    pub fn new(most: usize) -> Option<Self> {
        let mut items = Pages::reserve(most)?.with_huge_pages_after(SMALL_BYTES / size_of::<T>());
        items.commit(FIRST_SLOTS / 2)?;
        Some(Self { items, count: 1, index: Pages::new(FIRST_SLOTS)? })
    }

    /// How many items the index has room for.
    pub fn capacity(&self) -> usize {
        (self.index.len() / 2).min(self.items.len())
    }

    pub fn index_bytes(&self) -> usize {
        size_of_val(&self.index[..])
    }

    /// Makes a new index of `slots`, for more room or after items have moved.
    pub fn reindex(&mut self, slots: usize) -> Option<()> {
        const AHEAD: usize = 16;
        self.items.commit(slots / 2)?;
        // The old one goes first, so that the two never take memory together.
        self.index =
            Pages::new(slots)?.with_huge_pages_after(if 4 * slots > SMALL_BYTES { 0 } else { slots });
        let count = self.count;
        let view = self.view();
        for place in 1..count {
            if place + AHEAD < count {
                view.prefetch(view.items[place + AHEAD].hash());
            }
            let (mut slot, tag) = view.home(view.items[place].hash());
            while view.index[slot] != 0 {
                slot = (slot + 1) & (view.index.len() - 1);
            }
            view.index[slot] = tag | place as u32;
        }
        Some(())
    }

    /// After a collection: gives back the memory past the last item, and indexes those that remain.
    pub fn release_unused(&mut self) -> Option<()> {
        self.items.release_from(self.count);
        self.reindex(self.slots())
    }

    pub fn slots(&self) -> usize {
        self.index.len()
    }

    pub fn view(&mut self) -> View<'_, T> {
        View { items: &mut self.items, count: &mut self.count, index: &mut self.index }
    }
}

/// A table while it is not being resized. The user must keep within its capacity.
pub(super) struct View<'a, T> {
    pub items: &'a mut [T],
    pub count: &'a mut usize,
    index: &'a mut [u32],
}

impl<T: Item> View<'_, T> {
    /// The first slot to try, and the bits that go above the place in it.
    #[inline]
    fn home(&self, hash: u64) -> (usize, u32) {
        let mask = self.index.len() - 1;
        ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.index[self.home(hash).0]);
    }

    /// Starts fetching the item that `hash` most likely leads to.
    #[inline]
    pub fn prefetch_item(&self, hash: u64) {
        let (slot, tag) = self.home(hash);
        let place = self.index[slot] ^ tag;
        prefetch(&self.items[if (place as usize) < *self.count { place as usize } else { 0 }]);
    }

    /// The place of the item that is the same as `item`, which is added if there is none.
    #[inline]
    pub fn find(&mut self, item: &T, hash: u64) -> u32 {
        let (mut slot, tag) = self.home(hash);
        loop {
            let entry = self.index[slot];
            let place = (entry ^ tag) as usize;
            if entry == 0 {
                let place = *self.count;
                *self.count += 1;
                self.items[place] = *item;
                self.index[slot] = tag | place as u32;
                return place as u32;
            }
            if place < self.index.len() && self.items[place].is_same(item) {
                return place as u32;
            }
            slot = (slot + 1) & (self.index.len() - 1);
        }
    }
}
