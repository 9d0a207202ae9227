//! A set of tiles, as one bit for each.

use super::arena::TileId;
use crate::life::block::set_bits;

#[derive(Default)]
pub(super) struct TileSet {
    pub words: Vec<u64>,
}

impl TileSet {
    /// Makes room for the tiles below `count`.
    pub fn cover(&mut self, count: usize) {
        self.words.resize(count.div_ceil(64), 0);
    }

    pub fn covering(count: usize) -> Self {
        Self { words: vec![0; count.div_ceil(64)] }
    }

    pub fn insert(&mut self, tile: TileId) {
        self.words[tile as usize / 64] |= 1 << (tile % 64);
    }

    /// The number of members up to the end of each word, from the word `first` on.
    fn running_counts(&self, first: usize) -> impl Iterator<Item = usize> {
        self.words[first..].iter().scan(0, |count, word| {
            *count += word.count_ones() as usize;
            Some(*count)
        })
    }

    /// Whether there are `count` members from the word `first` on.
    #[inline]
    pub fn has_at_least(&self, count: usize, first: usize) -> bool {
        64 * self.words.len() >= count && self.running_counts(first).any(|so_far| so_far >= count)
    }

    /// Where each of `parts` runs of words ends, when they follow each other from `first` and have
    /// equal numbers of members, of about `most` at most.
    pub fn split(&self, first: usize, parts: usize, most: usize) -> Vec<usize> {
        let limit = most.saturating_mul(parts);
        let counts: Vec<usize> = self.running_counts(first).take_while(|&so_far| so_far <= limit).collect();
        let total = counts.last().copied().unwrap_or(0);
        (1..=parts)
            .map(|part| first + counts.partition_point(|&so_far| so_far <= total * part / parts))
            .collect()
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

    /// The members that one word stands for.
    #[inline]
    pub fn members_in(&self, word: usize) -> impl Iterator<Item = TileId> + use<> {
        set_bits(self.words[word]).map(move |bit| (word * 64 + bit) as TileId)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = TileId> {
        (0..self.words.len()).flat_map(|word| self.members_in(word))
    }
}
