//! Which tiles a generation must compute, and who computes them when.

use std::{mem, thread};

use super::{
    arena::{Arena, Place, TileId, neighbour},
    share::{Method, Share, Shared},
    tile_set::TileSet,
};

/// Below this many awake tiles, starting a thread for each generation costs more than it saves.
const WORTH_SHARING: usize = 8192;

#[derive(Default)]
pub(super) struct Schedule {
    awake: TileSet,
    awake_next: TileSet,
    /// Places whose tiles must be awake too, and may have to be created first.
    summoned: Vec<Place>,
    summoned_next: Vec<Place>,
    /// How many words of `awake` this generation has finished. Until it has finished them all,
    /// only the bitmaps of the other parity are written, so the current generation stays whole.
    progress: usize,
    /// Spares a stroke of the pencil from summoning the same neighbours for every cell.
    edited: TileSet,
}

impl Schedule {
    pub fn cover(&mut self, slots: usize) {
        for set in [&mut self.awake, &mut self.awake_next, &mut self.edited] {
            set.cover(slots);
        }
    }

    pub fn note_edit(&mut self, tile: TileId, place: Place, parity: usize) {
        // Starting the generation again is safe: wake-ups from the abandoned try are kept.
        self.progress = 0;
        if self.edited.contains(tile) {
            return;
        }
        self.edited.insert(tile);
        self.awake.insert(tile);
        // The edited bitmap does not follow from the one before, so it must be overwritten in
        // turn even if the edit changes nothing in the next generation.
        self.awake_next.insert(tile);
        self.summoned.extend((0..3).map(|side| neighbour(place, 1 - parity, side)));
    }

    pub fn next_summons(&self) -> Option<Place> {
        self.summoned.last().copied()
    }

    /// Wakes `tile`, which is at the place that [`Self::next_summons`] gave.
    pub fn answer_summons(&mut self, tile: TileId) {
        self.summoned.pop();
        self.awake.insert(tile);
    }

    /// Whether `tile` is to be computed in this generation or the next.
    pub fn is_awake(&self, tile: TileId) -> bool {
        self.awake.contains(tile) || self.awake_next.contains(tile)
    }

    pub fn is_idle(&self) -> bool {
        self.progress == 0 && self.summoned.is_empty() && self.awake.is_empty()
    }

    pub fn is_generation_complete(&self) -> bool {
        self.progress == self.awake.words.len()
    }

    /// Moves on from a complete generation, adding the tiles that it wrote to `written`.
    pub fn begin_generation(&mut self, written: &mut TileSet) {
        written.insert_all(&self.awake);
        mem::swap(&mut self.awake, &mut self.awake_next);
        mem::swap(&mut self.summoned, &mut self.summoned_next);
        self.awake_next.clear();
        self.edited.clear();
        self.progress = 0;
    }

    /// Computes awake tiles until the generation is complete or about `budget` of them are done,
    /// and tells how much work that was. A large generation is shared among `threads`, in larger slices.
    pub fn work(
        &mut self,
        arena: &mut Arena,
        method: Method,
        budget: usize,
        threads: impl FnOnce() -> usize,
    ) -> usize {
        let [even, odd] = &mut arena.bitmaps;
        let (current, next) =
            if method.parity == 0 { (&even[..], &mut odd[..]) } else { (&odd[..], &mut even[..]) };
        let shared = Shared {
            method,
            current,
            links: &arena.links[method.parity],
            places: &arena.places,
            awake: &self.awake,
        };

        let threads = if self.awake.has_at_least(WORTH_SHARING, self.progress) { threads() } else { 1 };
        let first = self.progress;
        let mut own = Share {
            words: first..self.awake.words.len(),
            next: &mut next[64 * first..],
            awake_next: &mut self.awake_next,
            summoned_next: &mut self.summoned_next,
        };
        if threads == 1 {
            let work = own.compute(&shared, budget);
            self.progress = own.words.start;
            return work;
        }

        let ends = self.awake.split(first, threads, budget.max(WORTH_SHARING));
        let mut results: Vec<_> =
            (1..threads).map(|_| (TileSet::covering(current.len()), Vec::new())).collect();
        thread::scope(|scope| {
            for (words, (awake_next, summoned_next)) in ends.windows(2).zip(&mut results).rev() {
                let whole = mem::take(&mut own.next);
                let (kept, next) = whole.split_at_mut((64 * (words[0] - first)).min(whole.len()));
                own.next = kept;
                let (mut share, shared) =
                    (Share { words: words[0]..words[1], next, awake_next, summoned_next }, &shared);
                scope.spawn(move || share.compute(shared, usize::MAX));
            }
            own.words.end = ends[0];
            own.compute(&shared, usize::MAX);
        });
        for (awake_next, summoned_next) in results {
            self.awake_next.insert_all(&awake_next);
            self.summoned_next.extend(summoned_next);
        }
        self.progress = ends[threads - 1];
        WORTH_SHARING
    }
}
