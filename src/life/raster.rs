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

    /// Brighter where more cells are alive, and never so faint that a lone glider is lost.
    pub fn shades(&self) -> impl Iterator<Item = u8> {
        const FAINTEST: f32 = 70.0;
        // Life is seldom denser than a half.
        let per_cell = (255.0 - FAINTEST) * 2.0 / (self.frame.shrink as f32 * 2.0).exp2();
        self.counts
            .iter()
            .map(move |&count| if count == 0.0 { 0 } else { (FAINTEST + count * per_cell) as u8 })
    }

    /// Row by row from the top left.
    #[cfg(test)]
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

    /// Adds the block at `corner`. Its `rows` are asked for only when they make a difference. A block
    /// no larger than a pixel goes whole to the pixel over its middle.
    #[inline]
    pub fn add_block(&mut self, corner: Cell, population: u32, rows: impl FnOnce() -> [u64; Block::SIDE]) {
        const SIDE: i64 = Block::SIDE as i64;
        if self.frame.shrink >= Block::LEVEL {
            return self.add(Cell::new(corner.x + SIDE / 2, corner.y + SIDE / 2), population as f32);
        }
        let first = self.pixel(corner);
        let last = self.pixel(Cell::new(corner.x + SIDE - 1, corner.y + SIDE - 1));
        let (width, height) = (self.frame.width as i64, self.frame.height as i64);
        if population == 0 || last.0 < 0 || last.1 < 0 || first.0 >= width || first.1 >= height {
            return;
        }
        let block = Block { corner, rows: rows() };
        match self.frame.shrink {
            0 => block.cells().for_each(|cell| self.add(cell, 1.0)),
            1 => self.add_shrunk::<2>(&block),
            2 => self.add_shrunk::<4>(&block),
            3 => self.add_shrunk::<8>(&block),
            4 => self.add_shrunk::<16>(&block),
            _ => self.add_shrunk::<32>(&block),
        }
    }

    /// Counts a whole row of pixels at once, as fields of one word. Each pixel is `SIDE` cells wide.
    #[inline]
    fn add_shrunk<const SIDE: usize>(&mut self, block: &Block) {
        // The lower half of each field of twice this width.
        let lower = |width: usize| u128::MAX / ((1 << width) + 1);
        let [right, down] = [block.corner.x, block.corner.y].map(|at| at.rem_euclid(SIDE as i64) as usize);
        let (left, top) = self.pixel(block.corner);
        let (first, rest) = block.rows.split_at(SIDE - down);
        for (y, rows) in (top..).zip([first].into_iter().chain(rest.chunks(SIDE))) {
            // Even and odd pixels are summed apart, which gives each sum room for a full pixel.
            let mut sums = [0; 2];
            for &row in rows {
                let counts = (0..SIDE.ilog2()).fold(u128::from(row) << right, |counts, level| {
                    (counts & lower(1 << level)) + (counts >> (1 << level) & lower(1 << level))
                });
                sums = [sums[0] + (counts & lower(SIDE)), sums[1] + (counts >> SIDE & lower(SIDE))];
            }
            if sums == [0; 2] || y as u64 >= self.frame.height as u64 {
                continue;
            }
            let line = &mut self.counts[y as usize * self.frame.width..][..self.frame.width];
            for x in 0..=Block::SIDE / SIDE {
                if let Some(count) = line.get_mut((left + x as i64) as usize) {
                    *count += (sums[x % 2] >> (x / 2 * 2 * SIDE) & ((1 << (2 * SIDE)) - 1)) as u32 as f32;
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
