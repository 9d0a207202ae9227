//! Blocks of 64x64 cells: the unit in which cells move between files, engines and the screen.

use super::{Bounds, Cell};
use crate::bits::set_bits;

pub(crate) type Rows = [u64; Block::SIDE];

/// A cell's state is stored as one bit in each of this many *layers*. The first layer is set for any state
/// but 0. The others are bit *planes* holding the state minus one, so a two-state pattern needs none of them.
pub(crate) const LAYERS: usize = 9;

/// Returns the layers in which `state` has a bit set, with bit `n` for layer `n`.
pub(crate) fn layer_bits(state: u8) -> u16 {
    (2 * u16::from(state)).saturating_sub(1)
}

/// Converts a row of states to one word for each layer. The row's length must be a multiple of 8, up to 64.
#[inline]
pub(crate) fn pack(states: &[u8]) -> [u64; LAYERS] {
    let lowest_bits = |bytes: u64| (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let mut words = [0; LAYERS];
    for (group, states) in
        states.as_chunks::<8>().0.iter().enumerate().filter(|(_, states)| **states != [0; 8])
    {
        let occupied = u64::from_le_bytes(states.map(|state| u8::from(state != 0)));
        let less_one = u64::from_le_bytes(*states) - occupied;
        words[0] |= lowest_bits(occupied) << (8 * group);
        for (plane, word) in words[1..].iter_mut().enumerate() {
            *word |= lowest_bits(less_one >> plane) << (8 * group);
        }
    }
    words
}

/// Adds one `layer` of a row to its `states`. Doing so for every layer reverses [`pack`].
#[inline]
pub(crate) fn unpack(layer: usize, word: u64, states: &mut [u8]) {
    set_bits(word).for_each(|x| states[x] += 1 << layer.saturating_sub(1));
}

/// A 64x64 bitmap: bit `x` of `rows[y]` is the cell `x` to the right of `corner` and `y` below it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub corner: Cell,
    pub rows: Rows,
}

impl Block {
    pub const SIDE: usize = 64;
    /// The quadtree level of a block: its side is two to this power.
    pub const LEVEL: u32 = 6;

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.corner.y..)
            .zip(self.rows)
            .flat_map(move |(y, row)| set_bits(row).map(move |x| Cell::new(self.corner.x + x as i64, y)))
    }

    /// Returns masks of the columns and the rows of a block at `corner` that are inside `area`.
    pub fn part_within(corner: Cell, area: Bounds) -> (u64, u64) {
        let below = |end: i128| ((1_u128 << end.clamp(0, 64)) - 1) as u64;
        let span = |from: i64, start: i64, length: u64| {
            let first = i128::from(start) - i128::from(from);
            below(first + i128::from(length)) & !below(first)
        };
        (span(corner.x, area.x, area.width), span(corner.y, area.y, area.height))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let top = self.rows.iter().position(|&row| row != 0)?;
        let bottom = self.rows.iter().rposition(|&row| row != 0)?;
        let columns = self.rows.iter().fold(0, |columns, row| columns | row);
        let at = |x: u32, y: usize| Cell::new(self.corner.x + i64::from(x), self.corner.y + y as i64);
        Some(Bounds::spanning(at(columns.trailing_zeros(), top), at(columns.ilog2(), bottom)))
    }
}

/// A block with the states of its cells.
#[derive(Clone, Debug)]
pub(crate) struct StateBlock {
    pub occupied: Block,
    /// The bit planes, lowest first. Trailing empty planes may be left out.
    pub planes: Vec<Rows>,
}

impl From<Block> for StateBlock {
    fn from(occupied: Block) -> Self {
        Self { occupied, planes: Vec::new() }
    }
}

impl StateBlock {
    pub fn empty(corner: Cell) -> Self {
        Block { corner, rows: [0; Block::SIDE] }.into()
    }

    pub fn layers(&self) -> impl Iterator<Item = &Rows> {
        [&self.occupied.rows].into_iter().chain(&self.planes)
    }

    pub fn layer_mut(&mut self, layer: usize) -> &mut Rows {
        let Some(plane) = layer.checked_sub(1) else { return &mut self.occupied.rows };
        self.planes.resize(self.planes.len().max(layer), [0; Block::SIDE]);
        &mut self.planes[plane]
    }

    /// Returns the start, length and state of each run of equal cells in row `y`, except runs of state 0.
    pub fn runs(&self, y: usize) -> impl Iterator<Item = (Cell, u64, u8)> {
        let Block { corner, ref rows } = self.occupied;
        let edges = |shift: fn(u64) -> u64| {
            set_bits(rows[y] & self.layers().fold(0, |edges, layer| edges | (layer[y] ^ shift(layer[y]))))
        };
        edges(|row| row << 1).zip(edges(|row| row >> 1)).map(move |(start, end)| {
            let less_one = self.planes.iter().rev().fold(0, |bits, plane| 2 * bits + (plane[y] >> start & 1));
            (corner.moved(start as i64, y as i64), (end - start + 1) as u64, less_one as u8 + 1)
        })
    }
}
