//! Pictures of a pattern: a PNG of one generation, or a GIF of many.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{
    Bounds, Cell, LimitError, Pattern, Universe,
    colours::Colours,
    raster::{Frame, Raster},
};
use crate::{count, platform::files, progress::Progress, wording};

/// In pixels.
const MAX_SIDE: u64 = 1200;
const MAX_CELL: u64 = 16;

/// A longer film skips generations.
pub(crate) const MAX_FRAMES: u128 = 300;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error("{}", wording::io_error(.0))]
    Io(#[from] io::Error),
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// Chooses the engine and its limits.
pub(crate) type Load<'a> = &'a dyn Fn(&Pattern) -> Result<Universe, LimitError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Png,
    Gif,
}

impl Medium {
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Png, Self::Gif].into_iter().find(|medium| extension.eq_ignore_ascii_case(medium.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Picture {
    /// `None` is all the cells, wherever they go.
    pub area: Option<Bounds>,
    pub colours: Colours,
    /// `None` for a PNG.
    pub film: Option<Film>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Film {
    /// The last is left out, so that a film of one period loops without a pause.
    pub generations: u128,
    pub frame_time: Duration,
    /// How many cells the area moves right and down in each generation.
    pub drift: (f64, f64),
}

impl Film {
    fn frames(self) -> u128 {
        self.generations.clamp(1, MAX_FRAMES)
    }

    /// The generations from the start to `frame`.
    fn time_of(self, frame: u128) -> u128 {
        count::share(self.generations, frame, self.frames())
    }

    /// Calls `visit` with each frame and its number.
    fn run(
        self,
        pattern: &Pattern,
        load: Load,
        progress: &Progress,
        mut visit: impl FnMut(&Universe, u128) -> io::Result<()>,
    ) -> Result<(), PictureError> {
        let mut universe = load(pattern)?;
        for frame in 0..self.frames() {
            visit(&universe, frame)?;
            universe.advance_watched(self.time_of(frame + 1) - self.time_of(frame), progress)?;
            progress.check()?;
            progress.add(1);
        }
        Ok(())
    }
}

impl Picture {
    pub fn medium(self) -> Medium {
        if self.film.is_some() { Medium::Gif } else { Medium::Png }
    }

    /// Replaces the file whole or not at all.
    pub fn save(
        self,
        pattern: &Pattern,
        path: &Path,
        load: Load,
        progress: &Progress,
    ) -> Result<(), PictureError> {
        files::replace(path, |file| {
            let mut output = BufWriter::new(file);
            match self.film {
                None => self.write_png(pattern, &mut output, load)?,
                Some(film) => self.write_gif(film, pattern, &mut output, load, progress)?,
            }
            progress.check()?;
            Ok(output.flush()?)
        })
    }

    /// Pixels are shades or, with more than two, states.
    fn palette(self, Pattern { rule, .. }: &Pattern) -> Vec<u8> {
        if rule.family.state_count() > 2 {
            self.colours.of_states(rule.family)
        } else {
            self.colours.of_shades()
        }
        .concat()
    }

    fn lens(self, pattern: &Pattern, cells: Option<Bounds>) -> Lens {
        let around = cells.unwrap_or(Bounds::spanning(Cell::default(), Cell::default())).grown(2);
        Lens::new(self.area.or(pattern.rule.small_grid()).unwrap_or(around))
    }

    fn write_png(self, pattern: &Pattern, output: impl Write, load: Load) -> Result<(), PictureError> {
        let universe = load(pattern)?;
        let lens = self.lens(pattern, pattern.cells.bounds()?);
        let mut encoder = png::Encoder::new(output, lens.width.into(), lens.height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette(pattern));
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&lens.shoot(&universe, (0.0, 0.0)))?;
            writer.finish()
        });
        Ok(written.map_err(io::Error::from)?)
    }

    fn write_gif(
        self,
        film: Film,
        pattern: &Pattern,
        output: impl Write,
        load: Load,
        progress: &Progress,
    ) -> Result<(), PictureError> {
        progress.set(0, film.frames() as u64 * if self.area.is_none() { 2 } else { 1 });
        let mut seen = None;
        if self.area.is_none() {
            film.run(pattern, load, progress, |universe, _| {
                // Marks are drawn, but are not within the bounds.
                let marks =
                    universe.rule().family.has_marks().then(|| universe.to_pattern().cells.bounds().ok()?);
                seen = [seen, universe.bounds(), marks.flatten()].into_iter().flatten().reduce(Bounds::union);
                Ok(())
            })?;
        }
        let lens = self.lens(pattern, seen);
        let mut encoder = gif::Encoder::new(output, lens.width, lens.height, &self.palette(pattern))
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        film.run(pattern, load, progress, |universe, number| {
            let time = film.time_of(number) as f64;
            let pixels = lens.shoot(universe, (film.drift.0 * time, film.drift.1 * time));
            let mut frame = gif::Frame::from_indexed_pixels(lens.width, lens.height, pixels, None);
            // Browsers slow down a GIF whose frames are shorter than two hundredths of a second.
            frame.delay = (film.frame_time.as_millis() / 10).clamp(2, 100) as u16;
            encoder.write_frame(&frame).map_err(io::Error::other)
        })?;
        encoder.into_inner().map_err(io::Error::other)?;
        Ok(())
    }
}

/// How cells become pixels. Either a cell is several pixels wide, or a pixel several cells.
struct Lens {
    corner: Cell,
    shrink: u32,
    magnification: i64,
    width: u16,
    height: u16,
}

impl Lens {
    fn new(area: Bounds) -> Self {
        let side = area.width.max(area.height);
        let shrink = side.div_ceil(MAX_SIDE).next_power_of_two().ilog2();
        let magnification = (MAX_SIDE / side).clamp(1, MAX_CELL) as i64;
        let pixels =
            |first: i64, last: i64| (((last >> shrink) - (first >> shrink) + 1) * magnification) as u16;
        let (corner, last) = (area.top_left(), area.bottom_right());
        Self {
            corner,
            shrink,
            magnification,
            width: pixels(corner.x, last.x),
            height: pixels(corner.y, last.y),
        }
    }

    /// The shade of each pixel, with the lens moved by so many cells.
    fn shoot(&self, universe: &Universe, (right, down): (f64, f64)) -> Vec<u8> {
        let Self { shrink, magnification, .. } = *self;
        let in_pixels = |cells: f64| (cells * magnification as f64 / f64::from(shrink).exp2()).round() as i64;
        let (right, down) = (in_pixels(right), in_pixels(down));
        let frame = Frame {
            shrink,
            left: (self.corner.x >> shrink) + right.div_euclid(magnification),
            top: (self.corner.y >> shrink) + down.div_euclid(magnification),
            width: usize::from(self.width) / magnification as usize + 1,
            height: usize::from(self.height) / magnification as usize + 1,
        };
        let (mut raster, cells) = (Raster::new(frame), universe.to_pattern().cells);
        if universe.rule().family.state_count() > 2 {
            cells.draw_states(&mut raster);
        } else {
            cells.draw(&mut raster);
        }
        let shades = raster.into_shades();
        // Large cells have a line between them, so that they can be counted.
        let texels = |length: u16, offset: i64| -> Vec<Option<usize>> {
            let pixels = (offset.rem_euclid(magnification)..).take(length.into());
            let is_line = |pixel: i64| magnification >= 5 && (pixel + 1) % magnification == 0;
            pixels.map(|pixel| (!is_line(pixel)).then_some((pixel / magnification) as usize)).collect()
        };
        let (columns, rows) = (texels(self.width, right), texels(self.height, down));
        let places = rows.iter().flat_map(|&y| columns.iter().map(move |&x| x.zip(y)));
        places.map(|place| place.map_or(0, |(x, y)| shades[y * frame.width + x])).collect()
    }
}
