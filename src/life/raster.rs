//! [`Raster`], an image of part of the plane with one byte for each pixel. Engines and cell sets draw into
//! it, and the window and picture export turn its bytes into colours.

use std::array;

use super::{Bounds, Cell, block::Block};

/// The part of the plane that a [`Raster`] shows, and its scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// Each pixel covers a square of `2^shrink` cells a side, on a grid that is aligned with the origin.
    pub shrink: u32,
    /// The first column, in pixels from the origin.
    pub left: i64,
    /// The first row, in pixels from the origin.
    pub top: i64,
    pub width: usize,
    pub height: usize,
}

/// The minimum shade of a pixel that contains a live cell, so that a lone glider is visible at any zoom.
const MIN_SHADE: u8 = 70;
/// The shade that a completely full pixel would add, before clamping to 255. Life is seldom more than half
/// full, so the scale saturates at about that density.
const FULL_PIXEL_GAIN: u32 = 384;
/// 2^64 divided by the golden ratio: the multiplier of Fibonacci hashing.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// One byte for each pixel of a [`Frame`]. The byte is normally a *shade*: 0 if the pixel has no live cell,
/// and higher the more it has. A raster drawn with [`Self::add_state`] holds cell states instead.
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

    /// Returns the pixels, row by row from the top left.
    pub fn into_shades(self) -> Vec<u8> {
        self.shades
    }

    /// Returns the area of the plane that the pixels cover.
    pub fn view(&self) -> Bounds {
        let Frame { shrink, left, top, width, height } = self.frame;
        let first_cell = |pixel: i64, less: i128| {
            ((i128::from(pixel) << shrink) - less).clamp((i64::MIN + 2).into(), i64::MAX.into()) as i64
        };
        let last = Cell::new(first_cell(left + width as i64, 1), first_cell(top + height as i64, 1));
        Bounds::spanning(Cell::new(first_cell(left, 0), first_cell(top, 0)), last)
    }

    /// Adds `count` live cells (at least one) to the pixel that contains `cell`, if it is in view.
    #[inline]
    pub fn add(&mut self, cell: Cell, count: u128) {
        let (x, y) = self.pixel(cell);
        let (x, y) = (x as u64, y as u64);
        if x < self.frame.width as u64 && y < self.frame.height as u64 {
            let area_power = 2 * self.frame.shrink;
            let unseen_bits = area_power.saturating_sub(32);
            // Dither by a hash of the position, so that many contributions that would each round down to zero
            // still add up to the right shade.
            let noise = ((cell.x as u64 ^ (cell.y as u64).rotate_left(29)).wrapping_mul(HASH_MULTIPLIER)
                >> 32)
                >> (32 - (area_power - unseen_bits));
            let gain = (((count >> unseen_bits) as u64 * u64::from(FULL_PIXEL_GAIN) + noise)
                >> (area_power - unseen_bits)) as u32;
            brighten(&mut self.shades[y as usize * self.frame.width + x as usize], gain);
        }
    }

    /// Records a non-zero `state` in the pixel that contains `cell`. A pixel keeps its lowest state, so live
    /// cells (state 1) show in preference to dying or marked ones.
    #[inline]
    pub fn add_state(&mut self, cell: Cell, state: u8) {
        let (x, y) = self.pixel(cell);
        if (x as u64) < self.frame.width as u64 && (y as u64) < self.frame.height as u64 {
            let pixel = &mut self.shades[y as usize * self.frame.width + x as usize];
            *pixel = pixel.wrapping_sub(1).min(state - 1) + 1;
        }
    }

    /// Copies the pixels of the square of side `2^level` at `from` to the one at `to`. Both squares must be
    /// aligned with the pixels and entirely in view.
    pub fn repeat(&mut self, from: Cell, to: Cell, level: u32) {
        let (side, width) = (1 << (level - self.frame.shrink), self.frame.width);
        let [from, to] =
            [from, to].map(|cell| self.pixel(cell)).map(|(x, y)| y as usize * width + x as usize);
        for row in (0..side * width).step_by(width) {
            self.shades.copy_within(from + row..from + row + side, to + row);
        }
    }

    /// Adds a block's live cells. A pixel must be at most 8 cells wide.
    pub fn add_block(&mut self, block: &Block) {
        match self.frame.shrink {
            0 => block.cells().for_each(|cell| self.add(cell, 1)),
            1 => self.add_shrunk::<2, 32>(block),
            2 => self.add_shrunk::<4, 16>(block),
            _ => self.add_shrunk::<8, 8>(block),
        }
    }

    /// Adds a block that is `PIXELS` pixels wide, at `SIDE` cells to a pixel. A whole row of pixels is
    /// counted at once, in the bit fields of one word (a SWAR population count). A block that is not aligned
    /// with the pixels spills into one extra column and row.
    fn add_shrunk<const SIDE: usize, const PIXELS: usize>(&mut self, block: &Block) {
        // A mask of the lower half of each field of `2 * width` bits.
        let lower = |width: usize| u64::MAX / ((1 << width) + 1);
        let count_fields = |row: u64| {
            (0..SIDE.ilog2()).fold(row, |counts, level| {
                (counts & lower(1 << level)) + (counts >> (1 << level) & lower(1 << level))
            })
        };
        let add = |shade: &mut u8, count: u16| {
            let mut brighter = *shade;
            brighten(&mut brighter, u32::from(count) * FULL_PIXEL_GAIN / (SIDE * SIDE) as u32);
            *shade = if count == 0 { *shade } else { brighter };
        };
        let [right, down] = [block.corner.x, block.corner.y].map(|at| at.rem_euclid(SIDE as i64) as usize);
        let (left, top) = self.pixel(block.corner);
        // Rotating a row aligns it with the pixels. The cells that spill wrap round into the first field,
        // where a mask separates them.
        let spilling = (1 << right) - 1;
        let turned = block.rows.map(|row| row.rotate_left(right as u32));
        let (kept, spilt) =
            (turned.map(|row| count_fields(row & !spilling)), turned.map(|row| count_fields(row & spilling)));

        for (y, end) in (top..).zip((SIDE - down..Block::SIDE + SIDE).step_by(SIDE)) {
            let rows = end.saturating_sub(SIDE)..end.min(Block::SIDE);
            if y as u64 >= self.frame.height as u64 {
                continue;
            }
            // Even and odd pixels are summed separately, which doubles the width of each field so that a full
            // pixel cannot overflow it.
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

    /// Returns the column and row of the pixel that contains `cell`. They may be out of range.
    #[inline]
    fn pixel(&self, cell: Cell) -> (i64, i64) {
        let Frame { shrink, left, top, .. } = self.frame;
        ((cell.x >> shrink).saturating_sub(left), (cell.y >> shrink).saturating_sub(top))
    }
}

#[inline]
fn brighten(shade: &mut u8, gain: u32) {
    *shade = (*shade).max(MIN_SHADE).saturating_add(gain.min(255) as u8);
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
        assert!(raster.into_shades()[0].abs_diff(MIN_SHADE + 96) < 15);
    }
}
