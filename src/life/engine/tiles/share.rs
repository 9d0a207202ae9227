//! One thread's part of a generation: it steps a range of the awake tiles, and notes which tiles they wake.

use std::ops::Range;

use super::{
    kernel::{self, Bitmap, Changes, Conway, Lanes, RuleKernel, circuit_kernel},
    planes::BitPlanes,
    tile_set::TileSet,
};
use crate::life::engine::{
    arena::{ABSENT, Place, TileId, neighbour},
    circuit::Circuit,
    vectors::{InstructionSet, Words, with_words},
};

/// How a generation is computed.
#[derive(Clone, Copy)]
pub(super) struct StepConfig<'a> {
    pub parity: usize,
    /// `None` for Conway's rule.
    pub circuit: Option<&'a Circuit>,
    /// `None` for two states. A rule with more states always has a circuit.
    pub planes: Option<BitPlanes>,
    pub instructions: InstructionSet,
}

/// What every thread reads during a generation. The slices are indexed by tile.
pub(super) struct StepInputs<'a> {
    pub config: StepConfig<'a>,
    pub current: &'a [Bitmap],
    pub changes: &'a [Changes],
    /// Whether `changes` is complete. Just after an edit it is not.
    pub are_changes_known: bool,
    pub links: &'a [[TileId; 3]],
    pub places: &'a [Place],
    pub awake: &'a TileSet,
}

/// The part of a generation's output that one thread owns.
pub(super) struct LargeShare<'a> {
    /// The words of the awake set that remain to be done.
    pub words: Range<usize>,
    /// The bitmaps to write. Like `next_changes`, it starts at the first tile of the first word.
    pub next: &'a mut [Bitmap],
    pub next_changes: &'a mut [Changes],
    pub awake_next: &'a mut TileSet,
    pub requested_next: &'a mut Vec<Place>,
}

impl LargeShare<'_> {
    /// Steps about `budget` tiles at most, and returns the work done. Call it only once, because the slices
    /// are indexed from the start of `words`.
    pub fn compute(&mut self, inputs: &StepInputs, budget: usize) -> usize {
        if inputs.config.parity == 0 {
            self.dispatch::<true>(inputs, budget)
        } else {
            self.dispatch::<false>(inputs, budget)
        }
    }

    /// Compiles the loop separately for each instruction set and each kind of rule.
    fn dispatch<const FORWARD: bool>(&mut self, inputs: &StepInputs, budget: usize) -> usize {
        let StepConfig { circuit, planes, instructions, .. } = inputs.config;
        match circuit {
            None => with_words!(instructions, simd => {
                self.compute_with::<_, FORWARD>(simd, inputs, budget, None, &mut Conway)
            }),
            Some(circuit) if planes.is_none() => with_words!(instructions, simd => {
                let mut rule = circuit_kernel(simd, circuit);
                self.compute_with::<_, FORWARD>(simd, inputs, budget, None, &mut rule)
            }),
            Some(circuit) => with_words!(instructions, simd => {
                let mut rule = circuit_kernel(simd, circuit);
                self.compute_with::<_, FORWARD>(simd, inputs, budget, planes, &mut rule)
            }),
        }
    }

    #[expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]
    #[inline(always)]
    fn compute_with<S: Words, const FORWARD: bool>(
        &mut self,
        simd: S,
        inputs: &StepInputs,
        budget: usize,
        planes: Option<BitPlanes>,
        rule: &mut impl RuleKernel<S>,
    ) -> usize {
        let &StepInputs { current, links: all_links, awake, .. } = inputs;
        let (first, next, awake_next) =
            (64 * self.words.start, &mut *self.next, &mut self.awake_next.words[..]);
        let (mut work, depth) = (0, planes.map_or(0, BitPlanes::depth));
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
                    let next = &mut next[(index - first) * depth..][..depth];
                    planes.step::<S, FORWARD>(simd, layers, next, &mut moved, rule)
                } else {
                    let around =
                        [&current[beside as usize], &current[beyond as usize], &current[diagonal as usize]];
                    let stale = if S::LANES < Lanes::BITS as usize && inputs.are_changes_known {
                        // A neighbour that has just changed is awake. The record of a sleeping one is out of
                        // date, so it is masked out.
                        let margin = {
                            #[inline(always)]
                            |side: usize| {
                                inputs.changes[links[side] as usize].margins[side]
                                    * Lanes::from(awake.contains(links[side]))
                            }
                        };
                        let margins = [margin(0), margin(1), margin(2)];
                        kernel::lanes_to_compute::<FORWARD>(inputs.changes[index], margins)
                    } else {
                        Lanes::MAX
                    };
                    let next = &mut next[index - first];
                    kernel::step::<S, FORWARD>(simd, &current[index], around, next, stale, rule)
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
                    request_neighbours(self.requested_next, inputs, index, changes.margins);
                }
            }
            awake_next[word] |= still_changing;
        }
        work
    }
}

/// Requests the neighbours that a change reaches and that do not exist yet.
#[cold]
fn request_neighbours(requested: &mut Vec<Place>, inputs: &StepInputs, tile: usize, margins: [Lanes; 3]) {
    let sides = (0..3).filter(|&side| margins[side] != 0 && inputs.links[tile][side] == ABSENT);
    requested.extend(sides.map(|side| neighbour(inputs.places[tile], inputs.config.parity, side)));
}
