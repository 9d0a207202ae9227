//! One generation of the awake 16x16 tiles. A tile is one vector, with a row in each lane.
//!
//! `FORWARD` is true for the step from an even generation, which reads the tiles *beside* (east), *beyond*
//! (south) and *diagonal*, and moves the square one cell down and right. The step back is its mirror image.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use std::array;

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u16x16};

use super::awake::{Waker, Woken};
use crate::{
    bits::set_bits,
    life::{
        Cell,
        engine::{
            arena::TileId,
            circuit::Circuit,
            conway::{self, RowSum},
        },
        quadtree::Leaf,
    },
};

/// One generation of one tile. It is aligned so that it never straddles two cache lines.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct SmallBitmap(pub Leaf);

impl SmallBitmap {
    #[inline(always)]
    pub fn population(&self) -> u32 {
        bytemuck::cast::<_, [u64; 4]>(self.0).iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn for_each_cell(&self, corner: Cell, mut visit: impl FnMut(Cell)) {
        for (quarter, word) in (0..).zip(bytemuck::cast::<_, [u64; 4]>(self.0)) {
            set_bits(u64::from_le(word))
                .for_each(|bit| visit(corner.moved(bit as i64 % 16, 4 * quarter + bit as i64 / 16)));
        }
    }
}

/// How many tiles go through a circuit together, which spreads the cost of calling it. An estimate.
const BATCH: usize = 8;

/// Returns `near` moved by zero, one and two rows, with the gap filled from `far`.
#[inline(always)]
fn down<S: Simd, const FORWARD: bool>(near: u16x16<S>, far: u16x16<S>) -> [u16x16<S>; 3] {
    if FORWARD {
        [near, near.slide::<1>(far), near.slide::<2>(far)]
    } else {
        [near, far.slide::<15>(near), far.slide::<14>(near)]
    }
}

/// Returns `near` moved by `BY` columns, with the gap filled from `far`.
#[inline(always)]
fn across<S: Simd, const FORWARD: bool, const BY: u32>(near: u16x16<S>, far: u16x16<S>) -> u16x16<S> {
    if FORWARD { near >> BY | far << (16 - BY) } else { near << BY | far >> (16 - BY) }
}

/// What all threads read in one generation. `current` and `links` are indexed by tile.
#[derive(Clone, Copy)]
pub(super) struct Generation<'a> {
    pub level: Level,
    pub parity: usize,
    /// `None` for Conway's rule.
    pub circuit: Option<&'a Circuit>,
    pub current: &'a [SmallBitmap],
    pub links: &'a [[TileId; 3]],
}

/// One thread's part of a generation.
pub(super) struct SmallShare<'a> {
    pub awake: &'a [TileId],
    /// The bitmaps to overwrite, from the tile `first` on. They hold the generation before the current one.
    pub next: &'a mut [SmallBitmap],
    pub first: usize,
    pub woken: &'a mut Woken,
}

impl Generation<'_> {
    #[inline]
    pub fn run(&self, share: &mut SmallShare) {
        match (self.parity, self.circuit) {
            (0, None) => dispatch!(self.level, simd => self.run_conway::<_, true>(simd, share)),
            (_, None) => dispatch!(self.level, simd => self.run_conway::<_, false>(simd, share)),
            (0, Some(circuit)) => {
                dispatch!(self.level, simd => self.run_circuit::<_, true>(simd, share, circuit))
            }
            (_, Some(circuit)) => {
                dispatch!(self.level, simd => self.run_circuit::<_, false>(simd, share, circuit))
            }
        }
    }

    #[inline(always)]
    fn run_conway<S: Simd, const FORWARD: bool>(&self, simd: S, share: &mut SmallShare) {
        let (current, links) = (self.current, &self.links[..self.current.len()]);
        let (awake, first, next, mut waker) =
            (share.awake, share.first, &mut *share.next, share.woken.waker(current.len()));
        for &tile in awake {
            let links = links[tile as usize];
            // Conway's rule is symmetric, so columns can be summed first, which saves shifts.
            let [own, beside] = columns::<S, FORWARD>(simd, current, tile, links);
            let (own, beside) = (RowSum::of(own), RowSum::of(beside));
            let alive = conway::next(
                own,
                own.shifted(beside, across::<S, FORWARD, 1>),
                own.shifted(beside, across::<S, FORWARD, 2>),
            );
            write::<S, FORWARD>(&mut next[tile as usize - first], tile, alive, links, &mut waker);
        }
    }

    #[inline(always)]
    fn run_circuit<S: Simd, const FORWARD: bool>(&self, simd: S, share: &mut SmallShare, circuit: &Circuit) {
        let (current, links) = (self.current, &self.links[..self.current.len()]);
        let (awake, first, next, mut waker) =
            (share.awake, share.first, &mut *share.next, share.woken.waker(current.len()));
        let mut circuit = circuit.evaluator::<S, _, BATCH>(u16x16::splat(simd, 0));
        let mut cells = [[u16x16::splat(simd, 0); BATCH]; 9];
        for batch in awake.chunks(BATCH) {
            for (index, &tile) in batch.iter().enumerate() {
                let [own, beside] = columns::<S, FORWARD>(simd, current, tile, links[tile as usize]);
                for row in 0..3 {
                    cells[3 * row][index] = own[row];
                    cells[3 * row + 1][index] = across::<S, FORWARD, 1>(own[row], beside[row]);
                    cells[3 * row + 2][index] = across::<S, FORWARD, 2>(own[row], beside[row]);
                }
            }
            let alive = circuit.run_first(batch.len(), array::from_fn(|cell| &cells[cell]));
            for (&tile, &alive) in batch.iter().zip(alive) {
                let target = &mut next[tile as usize - first];
                write::<S, FORWARD>(target, tile, alive, links[tile as usize], &mut waker);
            }
        }
    }
}

/// Returns the tile and the one beside it, each at three vertical offsets.
#[inline(always)]
fn columns<S: Simd, const FORWARD: bool>(
    simd: S,
    squares: &[SmallBitmap],
    tile: TileId,
    [beside, beyond, diagonal]: [TileId; 3],
) -> [[u16x16<S>; 3]; 2] {
    let load = {
        #[inline(always)]
        |tile: TileId| u16x16::from_slice(simd, &squares[tile as usize].0)
    };
    [down::<S, FORWARD>(load(tile), load(beyond)), down::<S, FORWARD>(load(beside), load(diagonal))]
}

/// Stores a tile's result, and wakes every tile that reads a cell that differs from two generations before.
#[inline(always)]
fn write<S: Simd, const FORWARD: bool>(
    SmallBitmap(target): &mut SmallBitmap,
    tile: TileId,
    alive: u16x16<S>,
    links: [TileId; 3],
    waker: &mut Waker,
) {
    let simd = alive.token();
    let difference = alive ^ u16x16::from_slice(simd, target);
    alive.store_slice(target);
    let changed_bytes = {
        #[inline(always)]
        |cells: u16x16<S>| !(cells.to_bytes().simd_eq(u8x32::splat(simd, 0)).to_bitmask() as u32)
    };
    let (last_columns, last_rows) = if FORWARD { (0b11 << 14, 0xf << 28) } else { (0b11, 0xf) };
    let (all, beside) =
        (changed_bytes(difference), changed_bytes(difference & u16x16::splat(simd, last_columns)));
    waker.wake(tile, all != 0, links, [beside != 0, all & last_rows != 0, beside & last_rows != 0]);
}
