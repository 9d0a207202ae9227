//! Rules with more states, as more bitmaps for each tile.
//!
//! The first bitmap has the live cells, and is stepped as under a rule with two states. The others are the
//! planes of a [`StateBlock`]. What they become depends on no cell but their own, so they are only moved
//! along with the tile's square.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::array;

use super::kernel::{self, Bitmap, Changes, Lanes, Logic};
use crate::life::{
    Pattern,
    block::{Block, LAYERS, Rows, StateBlock, layer_bits},
    engine::vectors::Words,
    rule::{Family, MAX_PASSIVE_MARK},
};

#[derive(Clone, Copy)]
pub(super) enum Planes {
    /// With the highest state.
    Decay(u8),
    Marks,
}

impl Planes {
    /// `None` for two states, and for what only bytes can hold.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        match pattern.rule.family {
            Family::Generations(_, states) => Some(Self::Decay((states - 1) as u8)),
            Family::History(_) | Family::Super(_) => pattern
                .cells
                .state_counts()
                .iter()
                .all(|&(state, _)| state <= MAX_PASSIVE_MARK)
                .then_some(Self::Marks),
            _ => None,
        }
    }

    /// How many bitmaps a tile has.
    pub fn depth(self) -> usize {
        let highest = if let Self::Decay(highest) = self { highest } else { MAX_PASSIVE_MARK };
        layer_bits(highest).ilog2() as usize + 1
    }

    /// The cells of `block` that are live neighbours.
    pub fn alive(self, block: &StateBlock) -> Rows {
        let not_alive = block.planes.iter().take(if let Self::Marks = self { 1 } else { LAYERS });
        array::from_fn(|y| not_alive.clone().fold(block.occupied.rows[y], |row, plane| row & !plane[y]))
    }

    /// Like [`kernel::step`], for all of a tile's bitmaps. `moved` is room to work in.
    #[inline(always)]
    pub fn step<S: Words, const FORWARD: bool>(
        self,
        simd: S,
        [own, beside, beyond, diagonal]: [&[Bitmap]; 4],
        next: &mut [Bitmap],
        moved: &mut [Bitmap],
        logic: &mut impl Logic<S>,
    ) -> Changes {
        let around = |layer: usize| [&beside[layer], &beyond[layer], &diagonal[layer]];
        let mut lives = Bitmap::EMPTY;
        kernel::step::<S, FORWARD>(simd, &own[0], around(0), &mut lives, Lanes::MAX, logic);
        for (layer, moved) in moved.iter_mut().enumerate() {
            kernel::step::<S, FORWARD>(simd, &own[layer], around(layer), moved, Lanes::MAX, &mut Unchanged);
        }
        match (self, &mut *moved) {
            (Self::Decay(highest), [alive, ages @ ..]) => {
                decay(lives.words(), alive.words_mut(), ages, highest - 1)
            }
            (Self::Marks, [alive, even, marked, start]) => {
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

/// The `ages` are a binary counter for each cell, which starts when it fails to live, and is cleared after `oldest`.
#[inline(always)]
fn decay(lives: &Rows, alive: &mut Rows, ages: &mut [Bitmap], oldest: u8) {
    let (mut dying, mut going_on) = ([0; Block::SIDE], [0; Block::SIDE]);
    for (bit, age) in ages.iter().enumerate() {
        let in_oldest = u64::from(oldest >> bit & 1).wrapping_neg();
        for (index, &age) in age.words().iter().enumerate() {
            dying[index] |= age;
            going_on[index] |= age ^ in_oldest;
        }
    }
    let mut carry = [0; Block::SIDE];
    for index in 0..Block::SIDE {
        carry[index] = dying[index] | (alive[index] & !lives[index]);
        alive[index] = lives[index] & !dying[index];
    }
    for age in ages {
        for (index, age) in age.words_mut().iter_mut().enumerate() {
            (*age, carry[index]) = ((*age ^ carry[index]) & going_on[index], *age & carry[index]);
        }
    }
}

/// The rule under which each cell stays as it is.
struct Unchanged;

impl<S: Words> Logic<S> for Unchanged {
    #[inline(always)]
    fn apply(&mut self, row_at: impl Fn(usize) -> [S::Vector; 3], mut write: impl FnMut(usize, S::Vector)) {
        for depth in 0..kernel::BANDS {
            write(depth, row_at(depth + 1)[1]);
        }
    }
}
