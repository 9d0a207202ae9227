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

    pub fn insert(&mut self, tile: TileId) {
        self.insert_if(tile, true);
    }

    /// Takes the condition as data, since a branch on it would be mispredicted half the time.
    #[inline]
    pub fn insert_if(&mut self, tile: TileId, condition: bool) {
        self.words[tile as usize / 64] |= u64::from(condition) << (tile % 64);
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
