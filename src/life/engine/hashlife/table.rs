//! Hash consing: a set of items in which each is stored once and known by its place. Threads can add to it together.
//!
//! Items are appended, so those made together lie together and keep their places as the set grows.
//! An index of buckets finds them. A bucket has six places and, for each, a byte of the hash, which spares looking at
//! items that do not match. The bytes are compared all at once, as one word.
//!
//! ```text
//!   word   0         1         2     3     4     5     6     7
//!          t0 t1 t2 t3 t4 t5 - -   place 0 ..                place 5      0 is a vacant slot's tag and place
//! ```

use std::{
    array,
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{
        AtomicU32, AtomicUsize,
        Ordering::{AcqRel, Acquire, Relaxed, Release},
    },
};

use crate::platform::{Pages, prefetch};

const SLOTS: usize = 6;
/// Items for each bucket, past which too many would spill into the next.
const FULLEST: usize = 4;
const FIRST_BUCKETS: usize = 1 << 11;
/// Small arrays are left in small pages.
const SMALL_BYTES: usize = 1 << 19;
/// How many places a thread takes at a time.
pub(super) const PLACES_TAKEN: usize = 128;
/// What the words of a new item are, after its key.
pub(super) const UNKNOWN: u32 = u32::MAX;

type Bucket = [AtomicU32; 2 + SLOTS];

/// Each item is `WORDS` long, and its first `KEY` are what it is found by.
pub(super) struct Table<const KEY: usize, const WORDS: usize> {
    /// Place 0 is all zeros. Any other with a key of zeros was taken and not used. Neither is in the index.
    pub items: Pages<[u32; WORDS]>,
    count: AtomicUsize,
    index: Pages<[u32; 2 + SLOTS]>,
}

impl<const KEY: usize, const WORDS: usize> Table<KEY, WORDS> {
    pub const ITEM_BYTES: usize = 4 * WORDS;

    /// Sets aside addresses, but no memory yet, for `most` items.
    pub fn new(most: usize) -> Option<Self> {
        let mut items = Pages::reserve(most)?.with_huge_pages_after(SMALL_BYTES / Self::ITEM_BYTES);
        items.commit(FULLEST * FIRST_BUCKETS)?;
        Some(Self { items, count: 1.into(), index: Pages::new(FIRST_BUCKETS)? })
    }

    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }

    /// How many items the index has room for.
    pub fn capacity(&self) -> usize {
        (FULLEST * self.index.len()).min(self.items.len())
    }

    pub fn index_bytes(&self) -> usize {
        size_of_val(&self.index[..])
    }

    /// Multiplies the capacity by a power of two. `None` if no more items were reserved.
    pub fn grow(&mut self, factor: usize) -> Option<()> {
        (self.capacity() < self.items.reserved()).then(|| self.reindex(factor * self.index.len()))?
    }

    /// After items have moved to the first `count` places: gives back the memory of the rest.
    pub fn truncate(&mut self, count: usize) -> Option<()> {
        self.count = count.into();
        self.items.release_from(count);
        self.reindex(self.index.len())
    }

    fn reindex(&mut self, buckets: usize) -> Option<()> {
        const AHEAD: usize = 32;
        self.items.commit(FULLEST * buckets)?;
        // The old one goes first, so that the two never take memory together.
        let is_small = buckets * size_of::<Bucket>() <= SMALL_BYTES;
        self.index = Pages::new(buckets)?.with_huge_pages_after(if is_small { buckets } else { 0 });
        let (items, index) = (&self.items[..self.count.load(Relaxed)], &mut self.index[..]);
        for (place, item) in (0..).zip(items).filter(|(_, item)| item[..KEY] != [0; KEY]) {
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
        Some(())
    }

    pub fn view(&mut self) -> View<'_, KEY, WORDS> {
        View {
            items: shared(&mut self.items),
            index: shared(&mut self.index),
            count: &self.count,
            vacant: 0..0,
        }
    }
}

fn shared<const N: usize>(items: &mut [[u32; N]]) -> &[[AtomicU32; N]] {
    #[expect(unsafe_code, reason = "it is `AtomicU32::from_mut_slice`, which is not stable yet")]
    // SAFETY: the two types have the same size, alignment and values, and nothing else can reach the items meanwhile.
    unsafe {
        &*(std::ptr::from_mut(items) as *const [[AtomicU32; N]])
    }
}

/// Of four words or eight.
#[inline]
fn hash(key: &[u32]) -> u64 {
    // Every bit of each word reaches both ends of the result.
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

/// The lowest bit of each slot's tag, which is set in all that are in use.
const EACH_TAG: u64 = 0x0101_0101_0101;

/// Up to the first that has no tag.
#[inline]
fn slots_in_use(tags: u64) -> usize {
    (!tags & (EACH_TAG << 8 | 1)).trailing_zeros() as usize / 8
}

/// A bit in the byte of each slot that has the tag of `hash`, and now and then of one after those.
#[inline]
fn candidates(tags: u64, hash: u64) -> u64 {
    let differences = tags ^ (EACH_TAG * u64::from(tag(hash)));
    differences.wrapping_sub(EACH_TAG) & !differences & EACH_TAG << 7
}

/// One thread's use of a table that is not being resized. It must keep within the capacity.
pub(super) struct View<'a, const KEY: usize, const WORDS: usize> {
    pub items: &'a [[AtomicU32; WORDS]],
    index: &'a [Bucket],
    count: &'a AtomicUsize,
    /// Places that are this view's to fill.
    vacant: Range<usize>,
}

impl<const KEY: usize, const WORDS: usize> View<'_, KEY, WORDS> {
    pub fn for_another_thread(&self) -> Self {
        Self { vacant: 0..0, ..*self }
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

    /// Gives the place of the item with each of the `keys`, as [`Self::find`] would. `scratch` is as long as they are.
    ///
    /// Each pass starts fetching what the next will read. Only the last has branches that cannot be foreseen, and it is
    /// for the few keys whose first candidate was not the one.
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

    /// The place of the item with `key`, which is added if there is none.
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
            // A slot is won by writing its place. Until its tag follows, the key there may be this one.
            for slot in slots_in_use(tags)..SLOTS {
                let new = self.prepare(key);
                match bucket[2 + slot].compare_exchange(0, new, AcqRel, Acquire) {
                    Ok(_) => {
                        bucket[slot / 4].fetch_or(u32::from(tag(hash)) << (slot % 4 * 8), Release);
                        self.vacant.start += 1;
                        return new;
                    }
                    Err(place) if self.has_key(place, key) => return place,
                    Err(_) => {}
                }
            }
            at = (at + 1) & (self.index.len() - 1);
        }
    }

    /// Writes an item in the first vacant place, which stays vacant.
    #[inline]
    fn prepare(&mut self, key: &[u32; KEY]) -> u32 {
        if self.vacant.is_empty() {
            let first = self.count.fetch_add(PLACES_TAKEN, Relaxed);
            self.vacant = first..first + PLACES_TAKEN;
        }
        for (at, word) in self.items[self.vacant.start].iter().enumerate() {
            word.store(key.get(at).copied().unwrap_or(UNKNOWN), Relaxed);
        }
        self.vacant.start as u32
    }
}

impl<const KEY: usize, const WORDS: usize> Drop for View<'_, KEY, WORDS> {
    /// Places that were not used are given back if they are the last, and otherwise left for a collection.
    fn drop(&mut self) {
        if self.count.compare_exchange(self.vacant.end, self.vacant.start, AcqRel, Relaxed).is_err() {
            while !self.vacant.is_empty() {
                self.prepare(&[0; KEY]);
                self.vacant.start += 1;
            }
        }
    }
}
