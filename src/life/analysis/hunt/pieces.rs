//! Knowing small objects by sight.
//!
//! A *piece* is cells that touch, in the last generation and this one taken together. Nearly all that a soup leaves is
//! pieces that fit in 8x8 and are objects by themselves, and each shape has to be run only once.

use hashbrown::HashMap;

use crate::{
    bits::set_bits,
    life::{
        Cell, Lattice,
        analysis::{collisions::Course, object::Object, squares::PhasedRule},
        engine::SmallTiles,
    },
};

/// The grid wraps round at this side. Far objects that land on others make a piece that is not known.
const SIDE: usize = 512;
const MAX_PERIOD: u64 = 8;
/// Past this many, they are forgotten, so that memory stays flat.
const MAX_SHAPES: usize = 100_000;

const LAST: u8 = 1;
const NOW: u8 = 2;

/// A shape that is an object, with its corner at the origin.
pub(super) struct Known {
    /// What the runner counts it as.
    pub kind: usize,
    course: Course,
    /// Whether it is the same every two generations, as all that sleeps is.
    is_at_rest: bool,
}

pub(super) enum Sight {
    /// The pieces are objects that will never meet.
    Settled,
    /// Two may meet after so many generations.
    Meeting(u64),
    Unclear,
}

pub(super) struct Pieces {
    grid: Box<[[u8; SIDE]; SIDE]>,
    lattice: Lattice,
    seeds: Vec<Cell>,
    piece: Vec<(Cell, u8)>,
    /// By the cells of the two generations, as rows of eight bits. `None` is no object.
    shapes: HashMap<[u64; 2], Option<usize>>,
    known: Vec<Known>,
    /// From the last look, each with its place.
    found: Vec<(usize, Cell)>,
}

impl Pieces {
    pub fn new(lattice: Lattice) -> Self {
        let grid = vec![[0; SIDE]; SIDE].try_into().expect("it has so many rows");
        Self {
            grid,
            lattice,
            seeds: Vec::new(),
            piece: Vec::new(),
            shapes: HashMap::new(),
            known: Vec::new(),
            found: Vec::new(),
        }
    }

    pub fn kinds_found(&self) -> impl Iterator<Item = usize> {
        self.found.iter().map(|&(known, _)| self.known[known].kind)
    }

    /// The `tiles` are at an even generation. `kind_of` is asked about each new object.
    pub fn look(
        &mut self,
        tiles: &SmallTiles,
        rule: PhasedRule,
        mut kind_of: impl FnMut(&Object) -> usize,
    ) -> Sight {
        if self.shapes.len() > MAX_SHAPES {
            self.shapes.clear();
            self.known.clear();
        }
        let (mut is_clear, mut seeds) = (true, std::mem::take(&mut self.seeds));
        self.found.clear();
        for mark in [LAST, NOW] {
            tiles.for_each_cell(mark == LAST, |cell| {
                let old = std::mem::replace(self.at(cell), 0);
                *self.at(cell) = old | mark;
                is_clear &= old & mark == 0;
                seeds.push(cell);
            });
        }
        // All are taken off the grid, even after one that is not known.
        for seed in seeds.drain(..) {
            if *self.at(seed) != 0 {
                let found = self.take_piece(seed).filter(|_| is_clear);
                let found = found
                    .and_then(|(shape, corner)| Some((self.recognise(shape, rule, &mut kind_of)?, corner)));
                is_clear &= found.is_some();
                self.found.extend(found);
            }
        }
        self.seeds = seeds;
        if is_clear { self.foresee() } else { Sight::Unclear }
    }

    #[inline]
    fn at(&mut self, cell: Cell) -> &mut u8 {
        &mut self.grid[cell.y as usize % SIDE][cell.x as usize % SIDE]
    }

    /// A flood fill. Gives the piece's shape and corner, unless it is too large.
    fn take_piece(&mut self, seed: Cell) -> Option<([u64; 2], Cell)> {
        let marks = std::mem::take(self.at(seed));
        self.piece.resize(self.piece.len().max(16), (seed, 0));
        self.piece[0] = (seed, marks);
        let (mut done, mut count, mut corner) = (0, 1, seed);
        while done < count {
            if self.piece.len() < count + 9 {
                self.piece.resize(2 * count + 9, (seed, 0));
            }
            let cell = self.piece[done].0;
            corner = Cell::new(corner.x.min(cell.x), corner.y.min(cell.y));
            for (right, down) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
                // Hexagons do not touch along this diagonal.
                if right == -down && self.lattice == Lattice::Hexagonal {
                    continue;
                }
                // With no branch on the cell, which would be mispredicted.
                let marks = std::mem::take(self.at(cell.moved(right, down)));
                self.piece[count] = (cell.moved(right, down), marks);
                count += usize::from(marks != 0);
            }
            done += 1;
        }
        let mut shape = [0; 2];
        for &(cell, marks) in &self.piece[..count] {
            let (x, y) = (cell.x - corner.x, cell.y - corner.y);
            if x | y >= 8 {
                return None;
            }
            shape[0] |= u64::from(marks & LAST) << (8 * y + x);
            shape[1] |= u64::from(marks / NOW) << (8 * y + x);
        }
        Some((shape, corner))
    }

    fn recognise(
        &mut self,
        shape: [u64; 2],
        rule: PhasedRule,
        kind_of: &mut impl FnMut(&Object) -> usize,
    ) -> Option<usize> {
        *self.shapes.entry(shape).or_insert_with(|| {
            let [mut last, now] = shape.map(|bits| {
                set_bits(bits).map(|bit| Cell::new(bit as i64 % 8, bit as i64 / 8)).collect::<Vec<_>>()
            });
            last.sort_unstable();
            // It must have come to be by itself, and go on by itself.
            let object = Object::of(now, 0, rule, MAX_PERIOD)
                .filter(|object| rule.next(&last, 1) == object.phases[0])?;
            let is_at_rest = !object.motion.moves() && object.at(1).eq(last) && object.motion.period <= 2;
            self.known.push(Known { kind: kind_of(&object), course: Course::of(&object, 0), is_at_rest });
            Some(self.known.len() - 1)
        })
    }

    /// What is at rest has been seen to leave its neighbours alone. The rest must keep clear of everything.
    fn foresee(&self) -> Sight {
        let mut soonest = f64::INFINITY;
        for (index, &(known, place)) in
            self.found.iter().enumerate().filter(|(_, (known, _))| !self.known[*known].is_at_rest)
        {
            for (_, &(other, other_place)) in
                self.found.iter().enumerate().filter(|&(other, _)| other != index)
            {
                let meeting = self.known[known].course.meeting(place, &self.known[other].course, other_place);
                soonest = soonest.min(meeting.unwrap_or(f64::INFINITY));
            }
        }
        match soonest {
            f64::INFINITY => Sight::Settled,
            ..1.0 => Sight::Unclear,
            _ => Sight::Meeting(soonest as u64),
        }
    }
}
