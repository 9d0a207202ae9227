//! One thread's part of a generation.

use std::ops::Range;

use super::{
    kernel::{self, Bitmap, Changes, Conway, Lanes, Logic, wire},
    planes::Planes,
    tile_set::TileSet,
};
use crate::life::engine::{
    arena::{ABSENT, Place, TileId, neighbour},
    circuit::Circuit,
    vectors::{Instructions, Words, with_words},
};

/// How a generation is computed.
#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    pub parity: usize,
    /// `None` for Conway's rule.
    pub circuit: Option<&'a Circuit>,
    /// These always have a circuit.
    pub planes: Option<Planes>,
    pub instructions: Instructions,
}

/// What every thread reads.
pub(super) struct Shared<'a> {
    pub method: Method<'a>,
    pub current: &'a [Bitmap],
    pub changes: &'a [Changes],
    /// Whether `changes` tells of all that has changed, which it does not just after an edit.
    pub are_changes_known: bool,
    pub links: &'a [[TileId; 3]],
    pub places: &'a [Place],
    pub awake: &'a TileSet,
}

/// What one thread writes.
pub(super) struct Share<'a> {
    /// The words of the awake set that are still to do.
    pub words: Range<usize>,
    /// From the first tile of the first word.
    pub next: &'a mut [Bitmap],
    pub next_changes: &'a mut [Changes],
    pub awake_next: &'a mut TileSet,
    pub requested_next: &'a mut Vec<Place>,
}

impl Share<'_> {
    /// Stops after about `budget` tiles, and tells how much work it did. It is called once.
    pub fn compute(&mut self, shared: &Shared, budget: usize) -> usize {
        let Method { parity, circuit, planes, instructions } = shared.method;
        match (parity, circuit) {
            (0, Some(circuit)) if planes.is_some() => with_words!(instructions, simd => {
                self.compute_with::<_, true>(simd, shared, budget, planes, &mut wire(simd, circuit))
            }),
            (_, Some(circuit)) if planes.is_some() => with_words!(instructions, simd => {
                self.compute_with::<_, false>(simd, shared, budget, planes, &mut wire(simd, circuit))
            }),
            (0, None) => {
                with_words!(instructions, simd => self.compute_with::<_, true>(simd, shared, budget, None, &mut Conway))
            }
            (_, None) => {
                with_words!(instructions, simd => self.compute_with::<_, false>(simd, shared, budget, None, &mut Conway))
            }
            (0, Some(circuit)) => with_words!(instructions, simd => {
                self.compute_with::<_, true>(simd, shared, budget, None, &mut wire(simd, circuit))
            }),
            (_, Some(circuit)) => with_words!(instructions, simd => {
                self.compute_with::<_, false>(simd, shared, budget, None, &mut wire(simd, circuit))
            }),
        }
    }

    #[expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]
    #[inline(always)]
    fn compute_with<S: Words, const FORWARD: bool>(
        &mut self,
        simd: S,
        shared: &Shared,
        budget: usize,
        planes: Option<Planes>,
        logic: &mut impl Logic<S>,
    ) -> usize {
        let &Shared { current, links: all_links, awake, .. } = shared;
        let (first, next, awake_next) =
            (64 * self.words.start, &mut *self.next, &mut self.awake_next.words[..]);
        let (mut work, depth) = (0, planes.map_or(0, Planes::depth));
        let mut moved = vec![Bitmap::EMPTY; depth];
        while work < budget
            && let Some(word) = self.words.next()
        {
            work += 1 + awake.words[word].count_ones() as usize;
            let mut still_changing = 0;
            for tile in awake.members_in(word) {
                let index = tile as usize;
                let links @ [beside, beyond, diagonal] = all_links[index];
                let changes = if let Some(planes) = planes {
                    let layers = [tile, beside, beyond, diagonal]
                        .map(|tile| &current[tile as usize * depth..][..depth]);
                    planes.step::<S, FORWARD>(
                        simd,
                        layers,
                        &mut next[(index - first) * depth..][..depth],
                        &mut moved,
                        logic,
                    )
                } else {
                    let around =
                        [&current[beside as usize], &current[beyond as usize], &current[diagonal as usize]];
                    let wanted = if S::LANES < Lanes::BITS as usize && shared.are_changes_known {
                        // A tile that has changed is awake. What a sleeping one says is from long ago.
                        let margin = {
                            #[inline(always)]
                            |side: usize| {
                                shared.changes[links[side] as usize].margins[side]
                                    * Lanes::from(awake.contains(links[side]))
                            }
                        };
                        kernel::lanes_to_compute::<FORWARD>(
                            shared.changes[index],
                            [margin(0), margin(1), margin(2)],
                        )
                    } else {
                        Lanes::MAX
                    };
                    kernel::step::<S, FORWARD>(
                        simd,
                        &current[index],
                        around,
                        &mut next[index - first],
                        wanted,
                        logic,
                    )
                };
                self.next_changes[index - first] = changes;

                // The neighbours that were read for this step are the ones that read its result. They
                // are woken without a branch, which would be mispredicted half the time.
                still_changing |= u64::from(changes.lanes != 0) << (tile % 64);
                for (other, changed) in links.into_iter().zip(changes.margins) {
                    awake_next[other as usize / 64] |= u64::from(changed != 0) << (other % 64);
                }
                if awake_next[0] & 1 << ABSENT != 0 {
                    awake_next[0] &= !(1 << ABSENT);
                    request_neighbours(self.requested_next, shared, index, changes.margins);
                }
            }
            awake_next[word] |= still_changing;
        }
        work
    }
}

/// Asks for the neighbours that a change reaches and that do not exist yet.
#[cold]
fn request_neighbours(requested: &mut Vec<Place>, shared: &Shared, tile: usize, margins: [Lanes; 3]) {
    let sides = (0..3).filter(|&side| margins[side] != 0 && shared.links[tile][side] == ABSENT);
    requested.extend(sides.map(|side| neighbour(shared.places[tile], shared.method.parity, side)));
}
