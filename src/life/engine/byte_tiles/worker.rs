//! One thread's part of a generation: it copies each piece out with its margin, and applies the rule to it.

use std::num::Wrapping;

use fearless_simd::{Level, dispatch};

use super::{plane::BytePlane, sums::SummedArea};
use crate::life::{
    Bounds, Cell,
    engine::lookup::Lookup,
    rule::{Family, Grid},
};

/// How many rectangles of a neighbourhood count as one more cell's work. An estimate, at which a batch takes
/// a few hundredths of a second.
const RECTANGLES_PER_EFFORT: usize = 256;

#[derive(Clone)]
enum Kernel {
    Lookup(Lookup),
    NarrowSums(SummedArea<Wrapping<u16>>),
    WideSums(SummedArea<Wrapping<u32>>),
}

#[derive(Clone)]
pub(super) struct Worker {
    kernel: Kernel,
    /// How far away a neighbour can be.
    pub reach: i64,
    level: Level,
    /// Scratch space for a piece with its margin.
    window: Vec<u8>,
    /// The pieces computed in this generation. Their next states follow each other in `results`.
    pub pieces: Vec<Bounds>,
    pub results: Vec<u8>,
}

impl Worker {
    pub fn new(family: Family, level: Level) -> Option<Self> {
        let kernel = match family {
            Family::Larger(rule) if rule.possible.end() - rule.possible.start() + 1 < u16::MAX.into() => {
                Kernel::NarrowSums(SummedArea::new(rule))
            }
            Family::Larger(rule) => Kernel::WideSums(SummedArea::new(rule)),
            _ => Kernel::Lookup(Lookup::of(family)?),
        };
        let reach = if let Family::Larger(rule) = family { rule.neighbourhood.reach().into() } else { 1 };
        Some(Self { kernel, reach, level, window: Vec::new(), pieces: Vec::new(), results: Vec::new() })
    }

    /// Returns how many cells of an ordinary rule take as long as one cell of this rule.
    pub fn effort(&self) -> u64 {
        let rectangles = match &self.kernel {
            Kernel::Lookup(_) => 0,
            Kernel::NarrowSums(sums) => sums.rectangle_count(),
            Kernel::WideSums(sums) => sums.rectangle_count(),
        };
        (1 + rectangles / RECTANGLES_PER_EFFORT) as u64
    }

    pub fn clear(&mut self) {
        self.pieces.clear();
        self.results.clear();
    }

    /// Appends the next states of `piece` to `results`. `phase` is the parity of the generation that `plane`
    /// holds.
    pub fn compute(&mut self, piece: Bounds, plane: &BytePlane, grid: Option<Grid>, phase: usize) {
        let area = piece.grown(self.reach);
        let stride = area.width as usize;
        self.window.clear();
        self.window.resize(stride * area.height as usize, 0);
        plane.read(area, &mut self.window, stride);
        for (outside, source) in grid.into_iter().flat_map(|grid| grid.joined_parts(area)) {
            let start = (outside.y - area.y) as usize * stride + (outside.x - area.x) as usize;
            plane.read(source, &mut self.window[start..], stride);
        }
        let (start, width) = (self.results.len(), piece.width as usize);
        self.pieces.push(piece);
        self.results.resize(start + width * piece.height as usize, 0);
        let (window, next) = (&self.window, &mut self.results[start..]);
        // As in Golly, triangles alternate from a bounded grid's top left corner, and otherwise from the
        // origin.
        let corner = grid.map_or(Cell::default(), |grid| grid.bounds().top_left());
        let parity = ((piece.x ^ piece.y ^ corner.x ^ corner.y) & 1) as usize;
        match &mut self.kernel {
            Kernel::Lookup(lookup) => lookup.step(window, width, next),
            Kernel::NarrowSums(sums) => {
                dispatch!(self.level, _simd => sums.step(window, width, parity, phase, next))
            }
            Kernel::WideSums(sums) => {
                dispatch!(self.level, _simd => sums.step(window, width, parity, phase, next))
            }
        }
    }
}
