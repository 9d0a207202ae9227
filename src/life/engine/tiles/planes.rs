//! Generations and History rules on tiles of bits, with the extra states in bit planes.
//!
//! A tile's first bitmap holds the live cells, and is stepped as under a two-state rule. The others are the
//! planes of a [`StateBlock`]. A cell's bits there do not depend on its neighbours', so they are only moved
//! along with the staggered square, and then updated from whether the cell lives.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::array;

use super::kernel::{self, Bitmap, Changes, Lanes, RuleKernel};
use crate::life::{
    Pattern,
    block::{Block, LAYERS, Rows, StateBlock, layer_bits},
    engine::vectors::Words,
    rule::{Family, MAX_PASSIVE_MARK},
};

#[derive(Clone, Copy)]
pub(super) enum BitPlanes {
    /// A Generations rule, and its highest state.
    Generations(u8),
    /// A History or Super rule. The three planes mean: an even state (2 or 4), marked (3 or 4), and a start
    /// cell (5).
    History,
}

impl BitPlanes {
    /// Returns `None` for a two-state rule, and for patterns that need a byte per cell.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        match pattern.rule.family {
            Family::Generations(_, states) => Some(Self::Generations((states - 1) as u8)),
            Family::History(_) | Family::Super(_) => pattern
                .cells
                .state_counts()
                .iter()
                .all(|&(state, _)| state <= MAX_PASSIVE_MARK)
                .then_some(Self::History),
            _ => None,
        }
    }

    /// Returns how many bitmaps a tile has.
    pub fn depth(self) -> usize {
        let highest = if let Self::Generations(highest) = self { highest } else { MAX_PASSIVE_MARK };
        layer_bits(highest).ilog2() as usize + 1
    }

    /// Returns the cells of `block` that count as live neighbours.
    pub fn alive(self, block: &StateBlock) -> Rows {
        let not_alive = block.planes.iter().take(if let Self::History = self { 1 } else { LAYERS });
        array::from_fn(|y| not_alive.clone().fold(block.occupied.rows[y], |row, plane| row & !plane[y]))
    }

    /// Does what [`kernel::step`] does, for all of a tile's bitmaps. `moved` is scratch space.
    #[inline(always)]
    pub fn step<S: Words, const FORWARD: bool>(
        self,
        simd: S,
        [own, beside, beyond, diagonal]: [&[Bitmap]; 4],
        next: &mut [Bitmap],
        moved: &mut [Bitmap],
        rule: &mut impl RuleKernel<S>,
    ) -> Changes {
        let around = |layer: usize| [&beside[layer], &beyond[layer], &diagonal[layer]];
        let mut lives = Bitmap::EMPTY;
        kernel::step::<S, FORWARD>(simd, &own[0], around(0), &mut lives, Lanes::MAX, rule);
        for (layer, moved) in moved.iter_mut().enumerate() {
            kernel::step::<S, FORWARD>(simd, &own[layer], around(layer), moved, Lanes::MAX, &mut Unchanged);
        }
        match (self, &mut *moved) {
            (Self::Generations(highest), [alive, ages @ ..]) => {
                decay(lives.words(), alive.words_mut(), ages, highest - 1)
            }
            (Self::History, [alive, even, marked, start]) => {
                let (alive, even, marked, start) =
                    (alive.words_mut(), even.words_mut(), marked.words_mut(), start.words_mut());
                for (index, &lives) in lives.words().iter().enumerate() {
                    let dies = alive[index] & !lives;
                    alive[index] = lives;
                    even[index] = (even[index] | dies) & !lives;
                    marked[index] |= start[index] & dies;
                    start[index] &= !dies;
                }
            }
            _ => {}
        }
        let mut difference = Bitmap::EMPTY;
        for (next, new) in next.iter_mut().zip(moved) {
            for ((difference, next), &new) in
                difference.words_mut().iter_mut().zip(next.words_mut()).zip(new.words())
            {
                (*difference, *next) = (*difference | (*next ^ new), new);
            }
        }
        difference.as_changes::<FORWARD>()
    }
}

/// Ages the dying cells. `ages` is a bit-sliced counter for each cell, which starts when the cell fails to
/// survive and is cleared after `oldest`.
#[inline(always)]
fn decay(lives: &Rows, alive: &mut Rows, ages: &mut [Bitmap], oldest: u8) {
    let (mut dying, mut is_not_oldest) = ([0; Block::SIDE], [0; Block::SIDE]);
    for (bit, age) in ages.iter().enumerate() {
        let in_oldest = u64::from(oldest >> bit & 1).wrapping_neg();
        for (index, &age) in age.words().iter().enumerate() {
            dying[index] |= age;
            is_not_oldest[index] |= age ^ in_oldest;
        }
    }
    let mut carry = [0; Block::SIDE];
    for index in 0..Block::SIDE {
        carry[index] = dying[index] | (alive[index] & !lives[index]);
        alive[index] = lives[index] & !dying[index];
    }
    for age in ages {
        for (index, age) in age.words_mut().iter_mut().enumerate() {
            (*age, carry[index]) = ((*age ^ carry[index]) & is_not_oldest[index], *age & carry[index]);
        }
    }
}

/// The identity rule, which only moves a bitmap to the other parity's square.
struct Unchanged;

impl<S: Words> RuleKernel<S> for Unchanged {
    #[inline(always)]
    fn apply(&mut self, row_at: impl Fn(usize) -> [S::Vector; 3], mut write: impl FnMut(usize, S::Vector)) {
        for depth in 0..kernel::BANDS {
            write(depth, row_at(depth + 1)[1]);
        }
    }
}
