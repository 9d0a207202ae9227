//! A picture of part of the plane, for engines to draw into.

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

/// For each pixel of a [`Frame`], the number of live cells under it.
#[derive(Debug, Default)]
pub(crate) struct Raster {
    frame: Frame,
    counts: Vec<f32>,
}

impl Raster {
    pub fn clear(&mut self, frame: Frame) {
        self.frame = frame;
        self.counts.clear();
        self.counts.resize(frame.width * frame.height, 0.0);
    }

    /// Row by row from the top left.
    pub fn counts(&self) -> &[f32] {
        &self.counts
    }

    pub fn shrink(&self) -> u32 {
        self.frame.shrink
    }

    /// The cells that are under some pixel.
    pub fn view(&self) -> Bounds {
        let Frame { shrink, left, top, width, height } = self.frame;
        let first_cell =
            |pixel: i64| (i128::from(pixel) << shrink).clamp((i64::MIN + 2).into(), i64::MAX.into()) as i64;
        let past_last = Cell::new(first_cell(left + width as i64), first_cell(top + height as i64));
        Bounds::spanning(Cell::new(first_cell(left), first_cell(top)), past_last)
    }

    /// Adds `count` live cells to the pixel over `cell`.
    #[inline]
    pub fn add(&mut self, cell: Cell, count: f32) {
        let (x, y) = self.pixel(cell);
        let (x, y) = (x as u64, y as u64);
        if x < self.frame.width as u64 && y < self.frame.height as u64 {
            self.counts[y as usize * self.frame.width + x as usize] += count;
        }
    }

    /// Adds the block at `corner`. Its `rows` are asked for only when they make a difference.
    #[inline]
    pub fn add_block(&mut self, corner: Cell, population: u32, rows: impl FnOnce() -> [u64; Block::SIDE]) {
        const LAST: i64 = Block::SIDE as i64 - 1;
        let first = self.pixel(corner);
        let last = self.pixel(Cell::new(corner.x + LAST, corner.y + LAST));
        let (width, height) = (self.frame.width as i64, self.frame.height as i64);
        if population == 0 || last.0 < 0 || last.1 < 0 || first.0 >= width || first.1 >= height {
            return;
        }
        if first == last {
            return self.add(corner, population as f32);
        }
        let within_pixel = (1_i64 << self.frame.shrink) - 1;
        for (y, mut row) in (corner.y..).zip(rows()) {
            while row != 0 {
                let x = corner.x + i64::from(row.trailing_zeros());
                let last_in_pixel = ((x | within_pixel) - corner.x).min(LAST);
                let up_to_last = u64::MAX >> (LAST - last_in_pixel);
                self.add(Cell::new(x, y), (row & up_to_last).count_ones() as f32);
                row &= !up_to_last;
            }
        }
    }

    #[inline]
    fn pixel(&self, cell: Cell) -> (i64, i64) {
        let Frame { shrink, left, top, .. } = self.frame;
        ((cell.x >> shrink).saturating_sub(left), (cell.y >> shrink).saturating_sub(top))
    }
}
