//! Which tiles a generation must compute, and computing them a slice at a time.

use std::mem;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    arena::{ABSENT, Arena, Place, TileId, neighbour},
    kernel::{self, AnyRule, Conway, Logic},
    tile_set::TileSet,
};
use crate::life::engine::circuit::Circuit;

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
    /// and tells how much work that was. With no `circuit` the rule is Conway's.
    pub fn work(
        &mut self,
        arena: &mut Arena,
        parity: usize,
        circuit: Option<&Circuit>,
        instructions: Level,
        budget: usize,
    ) -> usize {
        // One dispatch for each case keeps the slots of a circuit out of the others' stack frames.
        match (parity, circuit) {
            (0, None) => {
                dispatch!(instructions, simd => self.work_with::<_, true>(simd, arena, budget, &mut Conway))
            }
            (_, None) => {
                dispatch!(instructions, simd => self.work_with::<_, false>(simd, arena, budget, &mut Conway))
            }
            (0, Some(circuit)) => dispatch!(instructions, simd => {
                self.work_with::<_, true>(simd, arena, budget, &mut AnyRule::new(simd, circuit))
            }),
            (_, Some(circuit)) => dispatch!(instructions, simd => {
                self.work_with::<_, false>(simd, arena, budget, &mut AnyRule::new(simd, circuit))
            }),
        }
    }

    #[expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]
    #[inline(always)]
    fn work_with<S: Simd, const FORWARD: bool>(
        &mut self,
        simd: S,
        arena: &mut Arena,
        budget: usize,
        logic: &mut impl Logic<S>,
    ) -> usize {
        let parity = usize::from(!FORWARD);
        let [even, odd] = &mut arena.bitmaps;
        let (current, next) = if FORWARD { (&even[..], &mut odd[..]) } else { (&odd[..], &mut even[..]) };
        let all_links = &arena.links[parity][..];

        let mut work = 0;
        while work < budget && !self.is_generation_complete() {
            work += 1 + self.awake.words[self.progress].count_ones() as usize;
            for tile in self.awake.members_in(self.progress) {
                let index = tile as usize;
                let links = all_links[index];
                let [beside, beyond, diagonal] = links;
                let around =
                    [&current[beside as usize], &current[beyond as usize], &current[diagonal as usize]];
                let changes =
                    kernel::step::<S, FORWARD>(simd, &current[index], around, &mut next[index], logic);

                // The neighbours that were read for this step are the ones that read its result.
                self.awake_next.insert_if(tile, changes.anywhere);
                let mut missing = 0;
                for (side, (other, changed)) in links.into_iter().zip(changes.margins).enumerate() {
                    self.awake_next.insert_if(other, changed && other != ABSENT);
                    missing |= u8::from(changed && other == ABSENT) << side;
                }
                if missing != 0 {
                    self.summon(arena.places[index], parity, missing);
                }
            }
            self.progress += 1;
        }
        work
    }

    #[cold]
    fn summon(&mut self, from: Place, parity: usize, sides: u8) {
        let sides = (0..3).filter(|side| sides >> side & 1 == 1);
        self.summoned_next.extend(sides.map(|side| neighbour(from, parity, side)));
    }
}
