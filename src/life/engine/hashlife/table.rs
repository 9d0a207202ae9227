//! Hash consing (interning): a set in which each item is stored once, and named by its *place* in an array.
//!
//! Items are appended, so those made together lie together, and keep their places as the set grows. A hash
//! index with open addressing finds them. As in a Swiss table, each of a bucket's six slots has a *tag* of
//! one byte of the hash, and all six are compared at once, so items that do not match are seldom read.
//!
//! ```text
//!   word   0         1         2     3     4     5     6     7
//!          t0 t1 t2 t3 t4 t5 - -   place 0 ..                place 5      0 is a vacant slot's tag and place
//! ```
//!
//! Threads add items without locks. A thread writes the item in a place of its own, claims the first vacant
//! slot with a compare-and-swap, and then publishes the tag. Slots fill in order and are never emptied while
//! the table is shared, so two threads that add the same key meet at one slot, and the loser takes the
//! winner's place.

use std::{
    array,
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{
        AtomicU32, AtomicUsize,
        Ordering::{AcqRel, Acquire, Relaxed, Release},
    },
};

use crate::{
    life::engine::has_passed,
    platform::{Instant, Pages, prefetch},
};

const SLOTS: usize = 6;
/// The load factor. An estimate, which trades memory against items spilling into the next bucket.
const MAX_ITEMS_PER_BUCKET: usize = 4;
const FIRST_BUCKETS: usize = 1 << 11;
/// Up to this size an array stays in ordinary pages, so that a small pattern takes little memory. An
/// estimate.
const SMALL_BYTES: usize = 1 << 19;
/// How many places a thread claims at a time. An estimate, which trades contention against unused places.
pub(super) const PLACES_PER_CLAIM: usize = 128;
/// How many items are committed ahead of need, and how many are indexed between two reads of the clock. Either
/// takes a few milliseconds.
const ITEMS_PER_SLICE: usize = 1 << 16;
/// The initial value of the words that follow a new item's key.
pub(super) const UNKNOWN: u32 = u32::MAX;

type Bucket = [AtomicU32; 2 + SLOTS];

/// Each item has `WORDS` words, of which the first `KEY` are its key.
pub(super) struct InternTable<const KEY: usize, const WORDS: usize> {
    /// Place 0 is all zeros. Any other place with a key of zeros was claimed and not used. Neither is
    /// indexed.
    pub items: Pages<[u32; WORDS]>,
    count: AtomicUsize,
    index: Pages<[u32; 2 + SLOTS]>,
    /// The places that have still to be entered in a new index. That is done in slices, since the whole takes
    /// longer than a frame.
    unindexed: Range<usize>,
}

impl<const KEY: usize, const WORDS: usize> InternTable<KEY, WORDS> {
    pub const ITEM_BYTES: usize = 4 * WORDS;

    /// Reserves address space for `max_items`, which takes little memory until it is used.
    pub fn new(max_items: usize) -> Option<Self> {
        let mut items = Pages::reserve(max_items)?.with_huge_pages_after(SMALL_BYTES / Self::ITEM_BYTES);
        items.commit(MAX_ITEMS_PER_BUCKET * FIRST_BUCKETS)?;
        Some(Self { items, count: 1.into(), index: Pages::new(FIRST_BUCKETS)?, unindexed: 0..0 })
    }

    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }

    /// Returns how many items there is room for.
    pub fn capacity(&self) -> usize {
        (MAX_ITEMS_PER_BUCKET * self.index.len()).min(self.items.len())
    }

    /// Commits memory for the next few items. Returns `None` if there is none.
    pub fn commit_ahead(&mut self) -> Option<()> {
        let wanted = (self.count() + 1).next_multiple_of(ITEMS_PER_SLICE) + ITEMS_PER_SLICE;
        self.items.commit(wanted.min(MAX_ITEMS_PER_BUCKET * self.index.len()))
    }

    pub fn index_bytes(&self) -> usize {
        size_of_val(&self.index[..])
    }

    /// Multiplies the capacity by `factor`, a power of two. Returns `None` if there is no more room.
    pub fn grow(&mut self, factor: usize) -> Option<()> {
        (self.capacity() < self.items.reserved()).then(|| self.replace_index(factor * self.index.len()))?
    }

    /// Keeps only the first `count` items, after a collection has moved them.
    pub fn truncate(&mut self, count: usize) -> Option<()> {
        self.count = count.into();
        self.items.release_from(count);
        self.replace_index(self.index.len())
    }

    /// Starts an empty index, for [`Self::index_until`] to fill.
    fn replace_index(&mut self, buckets: usize) -> Option<()> {
        // The new pages are untouched until the old index is dropped, so where they are mapped lazily the two
        // never take memory together.
        let is_small = buckets * size_of::<Bucket>() <= SMALL_BYTES;
        self.index = Pages::new(buckets)?.with_huge_pages_after(if is_small { buckets } else { 0 });
        self.unindexed = 0..self.count();
        self.commit_ahead()
    }

    /// Goes on filling a new index. Returns whether it is complete, and false if the deadline came first.
    pub fn index_until(&mut self, deadline: Option<Instant>) -> bool {
        while !self.unindexed.is_empty() {
            let Range { start, end } = self.unindexed;
            self.unindexed.start = end.min(start + ITEMS_PER_SLICE);
            self.add_to_index(start..self.unindexed.start);
            if has_passed(deadline) {
                break;
            }
        }
        self.unindexed.is_empty()
    }

    fn add_to_index(&mut self, places: Range<usize>) {
        /// How many items ahead to prefetch. An estimate.
        const AHEAD: usize = 32;
        let (buckets, items, index) = (self.index.len(), &self.items[..places.end], &mut self.index[..]);
        let placed = (places.start as u32..).zip(&items[places]);
        for (place, item) in placed.filter(|(_, item)| item[..KEY] != [0; KEY]) {
            if let Some(later) = items.get(place as usize + AHEAD) {
                prefetch(&index[home(hash(&later[..KEY]), buckets)]);
            }
            let hash = hash(&item[..KEY]);
            let mut at = home(hash, buckets);
            while index[at][1 + SLOTS] != 0 {
                at = (at + 1) & (buckets - 1);
            }
            let bucket = &mut index[at];
            let slot = slots_in_use(u64::from(bucket[0]) | u64::from(bucket[1]) << 32);
            bucket[slot / 4] |= u32::from(tag(hash)) << (slot % 4 * 8);
            bucket[2 + slot] = place;
        }
    }

    pub fn view(&mut self) -> TableView<'_, KEY, WORDS> {
        self.index_until(None);
        TableView {
            items: shared(&mut self.items),
            index: shared(&mut self.index),
            count: &self.count,
            vacant: 0..0,
            added: 0,
        }
    }
}

fn shared<const N: usize>(items: &mut [[u32; N]]) -> &[[AtomicU32; N]] {
    #[expect(unsafe_code, reason = "it is `AtomicU32::from_mut_slice`, which is not stable yet")]
    // SAFETY: `u32` and `AtomicU32` have the same size and valid values, and the same alignment on every
    // supported target. The exclusive borrow rules out non-atomic access while the result lives.
    unsafe {
        &*(std::ptr::from_mut(items) as *const [[AtomicU32; N]])
    }
}

/// Hashes a key of four or eight words.
#[inline]
fn hash(key: &[u32]) -> u64 {
    // A folded multiplication, as in wyhash, spreads every input bit to both ends of the result.
    let fold = |a: u64, b: u64| {
        let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
        product as u64 ^ (product >> 64) as u64
    };
    let pair = |at: usize| u64::from(key[at]) | u64::from(key[at + 1]) << 32;
    let first = fold(pair(0), pair(2));
    if key.len() == 4 {
        first.wrapping_mul(0xbf58_476d_1ce4_e5b9)
    } else {
        fold(first, fold(pair(4), pair(6)).rotate_left(23))
    }
}

#[inline]
fn home(hash: u64, buckets: usize) -> usize {
    (hash >> 32) as usize & (buckets - 1)
}

#[inline]
fn tag(hash: u64) -> u8 {
    (hash >> 24) as u8 | 1
}

#[inline]
fn tags(bucket: &Bucket) -> u64 {
    u64::from(bucket[0].load(Acquire)) | u64::from(bucket[1].load(Acquire)) << 32
}

/// The lowest bit of each slot's tag. It is set in every tag that is in use.
const EACH_TAG: u64 = 0x0101_0101_0101;

/// Counts the slots before the first that has no tag.
#[inline]
fn slots_in_use(tags: u64) -> usize {
    (!tags & (EACH_TAG << 8 | 1)).trailing_zeros() as usize / 8
}

/// Returns a bit in the byte of each slot that has the tag of `hash`. This is the SWAR test for a zero byte,
/// which can give false positives after a true one.
#[inline]
fn candidates(tags: u64, hash: u64) -> u64 {
    let differences = tags ^ (EACH_TAG * u64::from(tag(hash)));
    differences.wrapping_sub(EACH_TAG) & !differences & EACH_TAG << 7
}

/// One thread's handle on a table, which cannot be resized meanwhile. The user must keep within the capacity.
pub(super) struct TableView<'a, const KEY: usize, const WORDS: usize> {
    pub items: &'a [[AtomicU32; WORDS]],
    index: &'a [Bucket],
    count: &'a AtomicUsize,
    /// The places that this view has claimed and not yet filled.
    vacant: Range<usize>,
    /// How many items this view has added.
    pub added: usize,
}

impl<const KEY: usize, const WORDS: usize> TableView<'_, KEY, WORDS> {
    pub fn for_another_thread(&self) -> Self {
        Self { vacant: 0..0, added: 0, ..*self }
    }

    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }

    #[inline]
    pub fn key(&self, place: u32) -> [u32; KEY] {
        let item = &self.items[place as usize];
        array::from_fn(|word| item[word].load(Relaxed))
    }

    #[inline]
    fn has_key(&self, place: u32, key: &[u32; KEY]) -> bool {
        self.key(place).iter().zip(key).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }

    /// Does what [`Self::find`] does for each of the `keys`, writing to `places`. `scratch` must be as long
    /// as `keys`.
    ///
    /// Each pass prefetches what the next will read. Only the last has unpredictable branches, and it handles
    /// just the keys whose first candidate did not match.
    pub fn find_all(&mut self, keys: &[[u32; KEY]], places: &mut [u32], scratch: &mut [u64]) {
        let (hashes, places) = (&mut scratch[..keys.len()], &mut places[..keys.len()]);
        let (items, index) = (self.items, self.index);
        for (key, slot) in keys.iter().zip(&mut *hashes) {
            *slot = hash(key);
            prefetch(&index[home(*slot, index.len())]);
        }
        for (&hash, place) in hashes.iter().zip(&mut *places) {
            let bucket = &index[home(hash, index.len())];
            let slots = candidates(tags(bucket), hash);
            let first = bucket[(2 + slots.trailing_zeros() as usize / 8) % 8].load(Acquire);
            *place = select_unpredictable(slots == 0, 0, first);
            prefetch(&items[*place as usize]);
        }
        let (left, mut left_count) = (hashes, 0);
        for (at, (key, &place)) in keys.iter().zip(&*places).enumerate() {
            left[left_count] = at as u64;
            left_count += usize::from(!self.has_key(place, key));
        }
        for &at in &left[..left_count] {
            places[at as usize] = self.find(&keys[at as usize]);
        }
    }

    /// Returns the place of the item with `key`, adding it if there is none.
    #[inline]
    pub fn find(&mut self, key: &[u32; KEY]) -> u32 {
        if *key == [0; KEY] {
            return 0;
        }
        let hash = hash(key);
        let mut at = home(hash, self.index.len());
        loop {
            let (bucket, tags) = (&self.index[at], tags(&self.index[at]));
            let mut slots = candidates(tags, hash);
            while slots != 0 {
                let place = bucket[2 + slots.trailing_zeros() as usize / 8].load(Acquire);
                if self.has_key(place, key) {
                    return place;
                }
                slots &= slots - 1;
            }
            // A slot is claimed by writing its place. A claimed slot whose tag is not yet visible may hold
            // this key.
            for slot in slots_in_use(tags)..SLOTS {
                let new = self.prepare(key);
                match bucket[2 + slot].compare_exchange(0, new, AcqRel, Acquire) {
                    Ok(_) => {
                        bucket[slot / 4].fetch_or(u32::from(tag(hash)) << (slot % 4 * 8), Release);
                        (self.vacant.start, self.added) = (self.vacant.start + 1, self.added + 1);
                        return new;
                    }
                    Err(place) if self.has_key(place, key) => return place,
                    Err(_) => {}
                }
            }
            at = (at + 1) & (self.index.len() - 1);
        }
    }

    /// Writes an item in this view's first vacant place. The place stays vacant until a slot is claimed for
    /// it.
    #[inline]
    fn prepare(&mut self, key: &[u32; KEY]) -> u32 {
        if self.vacant.is_empty() {
            let first = self.count.fetch_add(PLACES_PER_CLAIM, Relaxed);
            self.vacant = first..first + PLACES_PER_CLAIM;
        }
        for (at, word) in self.items[self.vacant.start].iter().enumerate() {
            word.store(key.get(at).copied().unwrap_or(UNKNOWN), Relaxed);
        }
        self.vacant.start as u32
    }
}

impl<const KEY: usize, const WORDS: usize> Drop for TableView<'_, KEY, WORDS> {
    /// Gives unused places back if they are at the end of the array. Otherwise they are blanked, to be
    /// collected.
    fn drop(&mut self) {
        if self.count.compare_exchange(self.vacant.end, self.vacant.start, AcqRel, Relaxed).is_err() {
            while !self.vacant.is_empty() {
                self.prepare(&[0; KEY]);
                self.vacant.start += 1;
            }
        }
    }
}
