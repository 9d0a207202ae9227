//! The transposition table of the four in a row search.
//!
//! A hash's top bits choose a bucket of two entries, and its low 45 bits are stored to recognise it. The first
//! entry of a bucket keeps the result that took most work, and the second the latest (the *two-level* scheme).
//!
//! ```text
//!  63                 19 18      12 11       5 4         0
//!  | low bits of hash   | lower    | upper    | log2 nodes |
//! ```

use super::bitboard::Bitboard;

const HASH_SHIFT: u32 = 19;
const WORK_MASK: u64 = 0x1f;

/// Scores are stored plus this, which is more than any score.
const OFFSET: i32 = 63;

/// What is proved about a score, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { lower: -OFFSET, upper: OFFSET };
}

pub(super) struct Table {
    buckets: Vec<[u64; 2]>,
    index_shift: u32,
}

impl Table {
    /// Returns an empty table of `16 << index_bits` bytes.
    pub fn new(index_bits: u32) -> Self {
        Self { buckets: vec![[0; 2]; 1 << index_bits], index_shift: 64 - index_bits }
    }

    /// Returns a table of up to 32 MB. A small one is quicker to allocate and to read, which suits a late position.
    pub fn for_search_of(root: &Bitboard) -> Self {
        Self::new((root.empty_count - 12).clamp(8, 21) as u32)
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Bounds {
        let bucket = self.buckets[(hash >> self.index_shift) as usize];
        let Some(entry) = bucket.into_iter().find(|&entry| is_entry_of(entry, hash)) else {
            return Bounds::UNKNOWN;
        };
        let score = |shift: u32| (entry >> shift & 0x7f) as i32 - OFFSET;
        Bounds { lower: score(12), upper: score(5) }
    }

    /// Stores `bounds`, which took a search of `nodes` to prove.
    #[inline]
    pub fn insert(&mut self, hash: u64, bounds: Bounds, nodes: u64) {
        let work = u64::from((nodes | 1).ilog2() + 1).min(WORK_MASK);
        let [lower, upper] = [bounds.lower, bounds.upper].map(|score| (score + OFFSET) as u64);
        let entry = hash << HASH_SHIFT | lower << 12 | upper << 5 | work;
        let [hardest, latest] = &mut self.buckets[(hash >> self.index_shift) as usize];
        if is_entry_of(*hardest, hash) {
            *hardest = entry;
        } else if work >= *hardest & WORK_MASK {
            *latest = std::mem::replace(hardest, entry);
        } else {
            *latest = entry;
        }
    }
}

/// An unused entry is 0, and belongs to no hash.
#[inline]
fn is_entry_of(entry: u64, hash: u64) -> bool {
    (entry ^ hash << HASH_SHIFT) >> HASH_SHIFT == 0 && entry != 0
}
