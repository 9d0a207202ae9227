//! Tracks which tiles are awake, and divides them among threads.

use std::mem;

use super::{
    kernel::{Bitmap, Changes},
    share::{LargeShare, StepConfig, StepInputs},
    tile_set::TileSet,
};
use crate::life::engine::{
    arena::{ABSENT, Arena, Place, TileId, current_and_next, neighbour},
    pool::Pool,
};

/// Returns how many awake tiles make one more thread worth using. Tiles cost more under a rule with a
/// circuit. Timed end to end on ten loads on Zen 3, with the small tiles' limits scaled too, a quarter of
/// these was 3% faster on average, which is within the noise, and four times these 7% slower.
pub fn tiles_per_thread(has_circuit: bool) -> usize {
    if has_circuit { 64 } else { 256 }
}

#[derive(Default)]
pub(super) struct Schedule {
    /// What changed when each bitmap was last computed, by parity and tile.
    changes: [Vec<Changes>; 2],
    awake: TileSet,
    awake_next: TileSet,
    /// The places of further tiles to wake, which may have to be created first.
    requested: Vec<Place>,
    requested_next: Vec<Place>,
    /// How many words of `awake` this generation has finished. Until it has finished them all,
    /// only the bitmaps of the other parity are written, so the current generation stays whole.
    progress: usize,
    /// The tiles edited in this generation, so that editing many cells wakes the neighbours only once.
    edited: TileSet,
    /// For how many generations, counting this one, every lane must be computed, because `changes` misses an
    /// edit.
    whole_generations: u8,
    /// Each thread's additions to `awake_next` and `requested_next`.
    woken_by_thread: Vec<(TileSet, Vec<Place>)>,
}

impl Schedule {
    /// Makes room for tiles with ids below `slots`.
    pub fn cover(&mut self, slots: usize) {
        for set in [&mut self.awake, &mut self.awake_next, &mut self.edited] {
            set.cover(slots);
        }
        self.changes.iter_mut().for_each(|changes| changes.resize(slots, Changes::default()));
    }

    pub fn note_edit(&mut self, tile: TileId, arena: &Arena<Bitmap>, parity: usize) {
        // Restarting the generation is safe, because the tiles that the abandoned attempt woke stay awake.
        self.progress = 0;
        self.whole_generations = 2;
        if self.edited.contains(tile) {
            return;
        }
        self.edited.insert(tile);
        self.awake.insert(tile);
        // The edited bitmap does not follow from the one before, so it must be overwritten in
        // turn even if the edit changes nothing in the next generation.
        self.awake_next.insert(tile);
        for (side, reader) in arena.links[1 - parity][tile as usize].into_iter().enumerate() {
            if reader == ABSENT {
                self.requested.push(neighbour(arena.places[tile as usize], 1 - parity, side));
            } else {
                self.awake.insert(reader);
            }
        }
    }

    pub fn next_request(&self) -> Option<Place> {
        self.requested.last().copied()
    }

    /// Wakes `tile`, which must be at the place that [`Self::next_request`] returned.
    pub fn answer_request(&mut self, tile: TileId) {
        self.requested.pop();
        self.awake.insert(tile);
    }

    /// Returns whether `tile` is to be computed in this generation or the next.
    pub fn is_awake(&self, tile: TileId) -> bool {
        self.awake.contains(tile) || self.awake_next.contains(tile)
    }

    pub fn awake_tiles(&self) -> impl Iterator<Item = TileId> {
        self.awake.iter()
    }

    pub fn is_idle(&self) -> bool {
        self.progress == 0 && self.requested.is_empty() && self.awake.is_empty()
    }

    pub fn is_generation_complete(&self) -> bool {
        self.progress == self.awake.words.len()
    }

    /// Moves on from a complete generation, adding the tiles that it wrote to `written`.
    pub fn begin_generation(&mut self, written: &mut TileSet) {
        written.insert_all(&self.awake);
        mem::swap(&mut self.awake, &mut self.awake_next);
        mem::swap(&mut self.requested, &mut self.requested_next);
        self.awake_next.clear();
        self.edited.clear();
        self.whole_generations = self.whole_generations.saturating_sub(1);
        self.progress = 0;
    }

    /// Computes awake tiles until the generation is complete or each thread has done about `budget` of them.
    /// Returns the work done by this thread.
    pub fn work(
        &mut self,
        arena: &mut Arena<Bitmap>,
        config: StepConfig,
        budget: usize,
        pool: &mut Pool,
    ) -> usize {
        let (depth, slots) = (arena.depth, arena.slots());
        let (current, next) = current_and_next(&mut arena.bitmaps, config.parity);
        let (changes, next_changes) = current_and_next(&mut self.changes, config.parity);
        let inputs = &StepInputs {
            config,
            current,
            changes,
            are_changes_known: self.whole_generations == 0,
            links: &arena.links[config.parity],
            places: &arena.places,
            awake: &self.awake,
        };
        let first = self.progress;
        let (mut next, mut next_changes) = (&mut next[64 * first * depth..], &mut next_changes[64 * first..]);

        let per_thread = tiles_per_thread(config.circuit.is_some());
        let max_threads = if slots < 2 * per_thread { 1 } else { pool.size() };
        let tiles = if max_threads == 1 {
            0
        } else {
            self.awake.count_from(first, budget.saturating_mul(max_threads))
        };
        let threads = max_threads.min(tiles / per_thread);
        if threads <= 1 {
            let words = first..self.awake.words.len();
            let mut share = LargeShare {
                words,
                next,
                next_changes,
                awake_next: &mut self.awake_next,
                requested_next: &mut self.requested_next,
            };
            let work = share.compute(inputs, budget);
            self.progress = share.words.start;
            return work;
        }

        self.woken_by_thread.resize_with(threads, Default::default);
        let mut shares = Vec::with_capacity(threads);
        for (thread, (awake_next, requested_next)) in self.woken_by_thread.iter_mut().enumerate() {
            let words = self.progress..self.awake.word_after(self.progress, (tiles + thread) / threads);
            self.progress = words.end;
            awake_next.cover(slots);
            let own = next_changes.len().min(64 * words.len());
            let (next, next_changes) =
                next.split_off_mut(..own * depth).zip(next_changes.split_off_mut(..own)).unwrap_or_default();
            shares.push(LargeShare { words, next, next_changes, awake_next, requested_next });
        }
        pool.run(&mut shares, |share| _ = share.compute(inputs, usize::MAX));
        for (awake_next, requested_next) in &mut self.woken_by_thread {
            self.awake_next.insert_all(awake_next);
            awake_next.clear();
            self.requested_next.append(requested_next);
        }
        tiles / threads
    }
}
