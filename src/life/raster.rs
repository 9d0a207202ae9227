//! A picture of part of the plane.

use std::array;

use super::{Bounds, Cell, block::Block};

/// Which part of the plane a [`Raster`] shows, and how finely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// Each pixel covers a square whose side is two to this power, aligned with the origin.
    pub shrink: u32,
    /// The first column, in pixels from the origin.
    pub left: i64,
    /// The first row, in pixels from the origin.
    pub top: i64,
    pub width: usize,
    pub height: usize,
}

/// The shade of one live cell, however small it is, so that a lone glider is never lost.
const FAINTEST: u8 = 70;
/// How much brighter a full pixel would be. Life is seldom denser than a half, which is brightest.
const FULL: u32 = 384;
/// 2^64 over the golden ratio, whose multiples spread evenly.
const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// For each pixel of a [`Frame`], a shade: 0 where no cell is alive, and brighter where more are.
pub(crate) struct Raster {
    frame: Frame,
    shades: Vec<u8>,
}

impl Raster {
    pub fn new(frame: Frame) -> Self {
        Self { frame, shades: vec![0; frame.width * frame.height] }
    }

    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Row by row from the top left.
    pub fn into_shades(self) -> Vec<u8> {
        self.shades
    }

    /// The cells that are under some pixel.
    pub fn view(&self) -> Bounds {
        let Frame { shrink, left, top, width, height } = self.frame;
        let first_cell = |pixel: i64, less: i128| {
            ((i128::from(pixel) << shrink) - less).clamp((i64::MIN + 2).into(), i64::MAX.into()) as i64
        };
        let last = Cell::new(first_cell(left + width as i64, 1), first_cell(top + height as i64, 1));
        Bounds::spanning(Cell::new(first_cell(left, 0), first_cell(top, 0)), last)
    }

    /// Adds `count` live cells, at least one, to the pixel over `cell`.
    #[inline]
    pub fn add(&mut self, cell: Cell, count: u128) {
        let (x, y) = self.pixel(cell);
        let (x, y) = (x as u64, y as u64);
        if x < self.frame.width as u64 && y < self.frame.height as u64 {
            let area_power = 2 * self.frame.shrink;
            let unseen_bits = area_power.saturating_sub(32);
            // Rounding up or down by place lets many small parts add up to their share.
            let noise = ((cell.x as u64 ^ (cell.y as u64).rotate_left(29)).wrapping_mul(SCRAMBLER) >> 32)
                >> (32 - (area_power - unseen_bits));
            let gain = (((count >> unseen_bits) as u64 * u64::from(FULL) + noise)
                >> (area_power - unseen_bits)) as u32;
            brighten(&mut self.shades[y as usize * self.frame.width + x as usize], gain);
        }
    }

    /// For a raster of states in place of shades. Of those under one pixel, the lowest is kept: it is the live
    /// one where the others are dying, or are marks.
    #[inline]
    pub fn add_state(&mut self, cell: Cell, state: u8) {
        let (x, y) = self.pixel(cell);
        if (x as u64) < self.frame.width as u64 && (y as u64) < self.frame.height as u64 {
            let pixel = &mut self.shades[y as usize * self.frame.width + x as usize];
            *pixel = pixel.wrapping_sub(1).min(state - 1) + 1;
        }
    }

    /// Makes the square of side `2^level` at `to` look like the one at `from`. Both must be whole
    /// pixels, and wholly in view.
    pub fn repeat(&mut self, from: Cell, to: Cell, level: u32) {
        let (side, width) = (1 << (level - self.frame.shrink), self.frame.width);
        let [from, to] =
            [from, to].map(|cell| self.pixel(cell)).map(|(x, y)| y as usize * width + x as usize);
        for row in (0..side * width).step_by(width) {
            self.shades.copy_within(from + row..from + row + side, to + row);
        }
    }

    /// For pixels of at most eight cells a side.
    pub fn add_block(&mut self, block: &Block) {
        match self.frame.shrink {
            0 => block.cells().for_each(|cell| self.add(cell, 1)),
            1 => self.add_shrunk::<2, 32>(block),
            2 => self.add_shrunk::<4, 16>(block),
            _ => self.add_shrunk::<8, 8>(block),
        }
    }

    /// Counts a whole row of pixels at once, as fields of one word. It has `PIXELS` of `SIDE` cells
    /// each, and a block that is off the pixel grid spills into one more.
    fn add_shrunk<const SIDE: usize, const PIXELS: usize>(&mut self, block: &Block) {
        // The lower half of each field of twice this width.
        let lower = |width: usize| u64::MAX / ((1 << width) + 1);
        let count_fields = |row: u64| {
            (0..SIDE.ilog2()).fold(row, |counts, level| {
                (counts & lower(1 << level)) + (counts >> (1 << level) & lower(1 << level))
            })
        };
        let add = |shade: &mut u8, count: u16| {
            let mut brighter = *shade;
            brighten(&mut brighter, u32::from(count) * FULL / (SIDE * SIDE) as u32);
            *shade = if count == 0 { *shade } else { brighter };
        };
        let [right, down] = [block.corner.x, block.corner.y].map(|at| at.rem_euclid(SIDE as i64) as usize);
        let (left, top) = self.pixel(block.corner);
        // Turning a row brings its spill round to the first field, where it is told apart again.
        let spilling = (1 << right) - 1;
        let turned = block.rows.map(|row| row.rotate_left(right as u32));
        let (kept, spilt) =
            (turned.map(|row| count_fields(row & !spilling)), turned.map(|row| count_fields(row & spilling)));

        for (y, end) in (top..).zip((SIDE - down..Block::SIDE + SIDE).step_by(SIDE)) {
            let rows = end.saturating_sub(SIDE)..end.min(Block::SIDE);
            if y as u64 >= self.frame.height as u64 {
                continue;
            }
            // Even and odd pixels are summed apart, which gives each sum room for a full pixel.
            let sums = [0, SIDE]
                .map(|odd| kept[rows.clone()].iter().map(|row| row >> odd & lower(SIDE)).sum::<u64>());
            let counts: [u16; PIXELS] =
                array::from_fn(|x| (sums[x % 2] >> (x / 2 * 2 * SIDE) & u64::MAX >> (64 - 2 * SIDE)) as u16);
            let spill = spilt[rows].iter().sum::<u64>() as u16;

            let line = &mut self.shades[y as usize * self.frame.width..][..self.frame.width];
            if let Some([shades @ .., last]) =
                line.get_mut(left as usize..).and_then(|rest| rest.get_mut(..=PIXELS))
            {
                shades.iter_mut().zip(counts).for_each(|(shade, count)| add(shade, count));
                add(last, spill);
                continue;
            }
            for (x, count) in (left..).zip(counts.into_iter().chain([spill])) {
                if let Some(shade) = line.get_mut(x as usize) {
                    add(shade, count);
                }
            }
        }
    }

    #[inline]
    fn pixel(&self, cell: Cell) -> (i64, i64) {
        let Frame { shrink, left, top, .. } = self.frame;
        ((cell.x >> shrink).saturating_sub(left), (cell.y >> shrink).saturating_sub(top))
    }
}

#[inline]
fn brighten(shade: &mut u8, gain: u32) {
    *shade = (*shade).max(FAINTEST).saturating_add(gain.min(255) as u8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_parts_too_small_to_show_add_up() {
        let mut raster = Raster::new(Frame { shrink: 11, left: 0, top: 0, width: 1, height: 1 });
        for block in 0..32 * 32 {
            raster.add(Cell::new(block % 32 * 64, block / 32 * 64), 1024);
        }
        assert!(raster.into_shades()[0].abs_diff(FAINTEST + 96) < 15);
    }
}
