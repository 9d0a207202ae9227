//! Recognising the objects in a soup's ash by looking up their shapes, under a two-state rule.
//!
//! A *piece* is a connected component of the cells that are alive in this generation or the previous one.
//! Nearly all ash consists of pieces that fit in 8x8 cells and are objects by themselves. Each distinct shape
//! is run only once, and the result is memoized.

use hashbrown::HashMap;

use crate::{
    bits::set_bits,
    life::{
        Cell, Lattice,
        analysis::{collisions::Trajectory, object::Object, squares::PhasedRule, state_cell::StateCell},
        engine::SmallTiles,
    },
};

/// The side of the scratch grid, whose coordinates wrap. Distant objects that land on each other are
/// detected, or form a piece that is not an object, and either way the result is unclear.
const SIDE: usize = 512;
/// A piece with a longer period is left to the general object separation.
const MAX_PERIOD: u64 = 8;
/// The memo is cleared when it has more shapes than this, so that memory stays bounded.
const MAX_SHAPES: usize = 100_000;

/// The bits of a grid cell: whether it was alive in the previous generation, and whether it is now.
const PREVIOUS: u8 = 1;
const NOW: u8 = 2;

/// A shape that is an object, with its corner at the origin.
pub(super) struct KnownShape {
    /// The runner's index for the object's apgcode.
    pub kind: usize,
    course: Trajectory,
    /// Whether the object repeats in place every two generations, as everything on a sleeping tile does.
    is_at_rest: bool,
}

/// What the pieces say about a soup's future.
pub(super) enum Outlook {
    /// The pieces are objects that will never meet.
    Settled,
    /// Two objects may meet after this many generations.
    Meeting(u64),
    /// Some piece is not a known object, or two may be interacting now.
    Unclear,
}

pub(super) struct Pieces {
    grid: Box<[[u8; SIDE]; SIDE]>,
    lattice: Lattice,
    seeds: Vec<Cell>,
    piece: Vec<(Cell, u8)>,
    /// The memo. A key is the cells of the two generations, each as eight rows of eight bits. A value is an
    /// index into `known`, or `None` for a shape that is not an object.
    shapes: HashMap<[u64; 2], Option<usize>>,
    known: Vec<KnownShape>,
    /// The objects that were last found, each as an index into `known` and a position.
    found: Vec<(usize, Cell)>,
}

impl Pieces {
    pub fn new(lattice: Lattice) -> Self {
        let grid = vec![[0; SIDE]; SIDE].try_into().expect("the vector has SIDE rows");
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

    /// Splits the cells of `tiles`, which must be at an even generation, into pieces and looks them up.
    /// `kind_of` is called for each object that is new.
    pub fn examine(
        &mut self,
        tiles: &SmallTiles,
        rule: PhasedRule,
        mut kind_of: impl FnMut(&Object) -> usize,
    ) -> Outlook {
        if self.shapes.len() > MAX_SHAPES {
            self.shapes.clear();
            self.known.clear();
        }
        let (mut is_clear, mut seeds) = (true, std::mem::take(&mut self.seeds));
        self.found.clear();
        for mark in [PREVIOUS, NOW] {
            tiles.for_each_cell(mark == PREVIOUS, |cell| {
                let old = std::mem::replace(self.at(cell), 0);
                *self.at(cell) = old | mark;
                is_clear &= old & mark == 0;
                seeds.push(cell);
            });
        }
        // Every piece is removed, even after an unknown one, so that the grid is empty for the next call.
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
        if is_clear { self.predict_meetings() } else { Outlook::Unclear }
    }

    #[inline]
    fn at(&mut self, cell: Cell) -> &mut u8 {
        &mut self.grid[cell.y as usize % SIDE][cell.x as usize % SIDE]
    }

    /// Removes the piece at `seed` from the grid, by flood fill. Returns its shape and its top left corner,
    /// unless it is larger than 8x8.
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
                // Branchless: always write the neighbour, and keep it only if it is live. A branch would be
                // mispredicted.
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
            shape[0] |= u64::from(marks & PREVIOUS) << (8 * y + x);
            shape[1] |= u64::from(marks / NOW) << (8 * y + x);
        }
        Some((shape, corner))
    }

    /// Returns the index in `known` of the object that has this shape, running the shape if it is new.
    fn recognise(
        &mut self,
        shape: [u64; 2],
        rule: PhasedRule,
        kind_of: &mut impl FnMut(&Object) -> usize,
    ) -> Option<usize> {
        *self.shapes.entry(shape).or_insert_with(|| {
            let [mut last, now] = shape.map(|bits| {
                set_bits(bits)
                    .map(|bit| StateCell::alive(Cell::new(bit as i64 % 8, bit as i64 / 8)))
                    .collect::<Vec<_>>()
            });
            last.sort_unstable();
            // The piece must repeat alone, and must have come from its own previous generation without help.
            let object = Object::of(now, 0, rule, MAX_PERIOD)
                .filter(|object| rule.next(&last, 1) == object.phases[0])?;
            let is_at_rest = !object.motion.moves() && object.at(1).eq(last) && object.motion.period <= 2;
            self.known.push(KnownShape {
                kind: kind_of(&object),
                course: Trajectory::of(&object, 0),
                is_at_rest,
            });
            Some(self.known.len() - 1)
        })
    }

    /// Objects at rest have already been seen not to disturb each other. Each of the others must stay clear
    /// of everything.
    fn predict_meetings(&self) -> Outlook {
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
            f64::INFINITY => Outlook::Settled,
            ..1.0 => Outlook::Unclear,
            _ => Outlook::Meeting(soonest as u64),
        }
    }
}
