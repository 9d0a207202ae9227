//! A set of tiles, stored as a bit set indexed by id.

use crate::{bits::set_bits, life::engine::arena::TileId};

#[derive(Default)]
pub(super) struct TileSet {
    pub words: Vec<u64>,
}

impl TileSet {
    /// Makes room for tiles with ids below `count`.
    pub fn cover(&mut self, count: usize) {
        self.words.resize(count.div_ceil(64), 0);
    }

    pub fn insert(&mut self, tile: TileId) {
        self.words[tile as usize / 64] |= 1 << (tile % 64);
    }

    /// Returns the running total of members after each word, starting at the word `first`.
    fn running_counts(&self, first: usize) -> impl Iterator<Item = usize> {
        self.words[first..].iter().scan(0, |count, word| {
            *count += word.count_ones() as usize;
            Some(*count)
        })
    }

    /// Counts the members from the word `first` on, in whole words, stopping before the total would pass
    /// `limit`.
    pub fn count_from(&self, first: usize, limit: usize) -> usize {
        self.running_counts(first).take_while(|&so_far| so_far <= limit).last().unwrap_or(0)
    }

    /// Returns the end of the run of words from `first` that holds about `count` members.
    pub fn word_after(&self, first: usize, count: usize) -> usize {
        // A word goes to whichever run has its middle, which evens out the error.
        let sizes = self.words[first..].iter().map(|word| word.count_ones() as usize);
        first
            + self
                .running_counts(first)
                .zip(sizes)
                .take_while(|&(so_far, size)| so_far - size / 2 <= count + 1)
                .count()
    }

    pub fn contains(&self, tile: TileId) -> bool {
        self.words[tile as usize / 64] >> (tile % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn insert_all(&mut self, other: &Self) {
        for (word, more) in self.words.iter_mut().zip(&other.words) {
            *word |= more;
        }
    }

    /// Returns the members that one word holds.
    #[inline]
    pub fn members_in(&self, word: usize) -> impl Iterator<Item = TileId> + use<> {
        set_bits(self.words[word]).map(move |bit| (word * 64 + bit) as TileId)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = TileId> {
        (0..self.words.len()).flat_map(|word| self.members_in(word))
    }
}
