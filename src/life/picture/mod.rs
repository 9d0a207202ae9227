//! Pictures of a pattern: a PNG of one generation, or an animated GIF of many.

pub(crate) mod viewport;

use std::{
    io::{self, BufWriter, Write},
    path::Path,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use self::viewport::{Size, Viewport};
use super::{
    Bounds, Cell, Engine, LimitError, Limits, Pattern, Rule, Universe, colours::Colours, tiling::PictureArea,
};
use crate::{count, platform::files, progress::Progress, wording};

/// An animation of more generations than this skips some.
pub(crate) const MAX_FRAMES: u128 = 300;

/// Why a picture could not be saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The file could not be written, or the work was cancelled or passed its deadline.
    #[error("{}", wording::io_error(.0))]
    Io(#[from] io::Error),
    /// The pattern reached a limit while it was run.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// A function that loads a pattern into a universe, and so chooses the engine and its limits.
pub(crate) type Load<'a> = &'a dyn Fn(&Pattern) -> Result<Universe, LimitError>;

/// The file format of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg(feature = "gui")]
pub(crate) enum PictureFormat {
    Png,
    Gif,
}

#[cfg(feature = "gui")]
impl PictureFormat {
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

/// How to draw a pattern: as a PNG of one generation, or as an animated GIF. Unless it is given a size, either is
/// scaled to fit in about 1,200 pixels a side.
///
/// ```
/// use ninefold::life::{Pattern, Picture};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("blinker.gif");
/// let blinker: Pattern = "3o!".parse()?;
/// blinker.save_picture(path, Picture::gif(2).with_colours([255; 3], [0; 3]))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Picture {
    /// `None` shows all the cells, wherever they go.
    pub(crate) subject: Option<Subject>,
    pub(crate) colours: Colours,
    /// `None` for a PNG.
    pub(crate) film: Option<Film>,
    pub(crate) size: Option<Size>,
    pub(crate) has_grid: bool,
}

/// The part of the plane that a picture shows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Subject {
    /// A rectangle of cells, which on hexagons is a parallelogram in the picture.
    Cells(Bounds),
    /// Whatever is within a rectangle of the picture, such as a window.
    View(PictureArea),
}

/// The settings of an animation.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Film {
    /// How many generations are run. The last is left out, so that a film of one period loops without a
    /// pause.
    pub generations: u128,
    pub frame_time: Duration,
    /// How much longer the last frame is shown, before the film starts again.
    pub final_pause: Duration,
    /// How many cells the area moves right and down in each generation.
    pub drift: (f64, f64),
}

impl Film {
    fn frames(self) -> u128 {
        self.generations.clamp(1, MAX_FRAMES)
    }

    /// Returns the number of generations from the start to `frame`.
    fn time_of(self, frame: u128) -> u128 {
        count::share(self.generations, frame, self.frames())
    }

    /// Runs `pattern`, and calls `visit` with the universe at each frame and the frame's number.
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

impl Pattern {
    /// Saves a picture of the pattern. The file is replaced whole or not at all, and its extension is
    /// ignored.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, or if the pattern reaches a limit while it is run.
    pub fn save_picture(&self, path: impl AsRef<Path>, picture: Picture) -> Result<(), PictureError> {
        self.save_picture_within(path, picture, Engine::Auto, &Limits::new())
    }

    /// Saves a picture as [`Self::save_picture`] does, running the pattern on `engine` within `limits`.
    ///
    /// # Errors
    ///
    /// Also fails at any of the `limits`, or if the engine cannot run the rule.
    pub fn save_picture_within(
        &self,
        path: impl AsRef<Path>,
        picture: Picture,
        engine: Engine,
        limits: &Limits,
    ) -> Result<(), PictureError> {
        let load = |start: &Self| Universe::with_limits(start, engine, limits);
        picture.save(self, path.as_ref(), &load, &limits.stop_signal())
    }

    /// Writes the bytes of the file that [`Self::save_picture_within`] would save.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::save_picture_within`] does.
    pub fn write_picture_within(
        &self,
        mut output: impl Write,
        picture: Picture,
        engine: Engine,
        limits: &Limits,
    ) -> Result<(), PictureError> {
        let load = |start: &Self| Universe::with_limits(start, engine, limits);
        picture.write(self, &mut output, &load, &limits.stop_signal())
    }
}

impl Picture {
    /// The longest side that a picture can be given, in pixels.
    pub const MAX_SIDE: u16 = 4096;

    /// Creates a PNG of the pattern as it is.
    pub fn png() -> Self {
        Self { subject: None, colours: Colours::USUAL, film: None, size: None, has_grid: false }
    }

    /// Creates a looping GIF of the pattern running for `generations`, in at most 300 frames of 60 ms. The
    /// last generation is left out, so that one period of an oscillator loops smoothly.
    pub fn gif(generations: u128) -> Self {
        let film = Film { generations, frame_time: Duration::from_millis(60), ..Film::default() };
        Self { film: Some(film), ..Self::png() }
    }

    /// Creates a GIF that reveals what the pattern becomes: it shows each generation for a second, and rests on the
    /// one after `generations` for three, so that it can be read.
    pub fn reveal(generations: u32) -> Self {
        let (frame_time, final_pause) = (Duration::from_secs(1), Duration::from_secs(2));
        let film =
            Film { generations: u128::from(generations) + 1, frame_time, final_pause, ..Film::default() };
        Self { film: Some(film), ..Self::png() }
    }

    /// Shows only `area`. Without this, or with an empty area, the picture shows every cell of every frame,
    /// or the whole of a small grid.
    pub fn with_area(self, area: Bounds) -> Self {
        Self { subject: area.within_limit().map(Subject::Cells), ..self }
    }

    /// Sets the colours of dead and live cells, each as red, green and blue.
    pub fn with_colours(self, dead: [u8; 3], live: [u8; 3]) -> Self {
        Self { colours: Colours { dead, live }, ..self }
    }

    /// Makes the picture exactly this many pixels wide and high, from 1 to [`Self::MAX_SIDE`]. The cells are as
    /// large as will fit, in the middle.
    pub fn with_size(self, width: u16, height: u16) -> Self {
        Self { size: Some(Size::Exactly([width, height].map(|side| side.clamp(1, Self::MAX_SIDE)))), ..self }
    }

    /// Makes the longer side exactly this many pixels, and the other in proportion to what is shown.
    pub fn with_longer_side(self, side: u16) -> Self {
        Self { size: Some(Size::LongerSide(side.clamp(1, Self::MAX_SIDE))), ..self }
    }

    /// Draws lines between the cells, if those are at least five pixels wide.
    pub fn with_grid(self, has_grid: bool) -> Self {
        Self { has_grid, ..self }
    }

    /// Sets how long each frame of a GIF is shown, which is kept between 20 ms and one second.
    pub fn with_frame_time(self, frame_time: Duration) -> Self {
        Self { film: self.film.map(|film| Film { frame_time, ..film }), ..self }
    }

    #[cfg(feature = "gui")]
    pub(crate) fn medium(self) -> PictureFormat {
        if self.film.is_some() { PictureFormat::Gif } else { PictureFormat::Png }
    }

    /// Writes the picture of `pattern` to `path`, replacing the file whole or not at all.
    pub(crate) fn save(
        self,
        pattern: &Pattern,
        path: &Path,
        load: Load,
        progress: &Progress,
    ) -> Result<(), PictureError> {
        files::replace(path, |file| self.write(pattern, file, load, progress))
    }

    fn write(
        self,
        pattern: &Pattern,
        output: &mut dyn Write,
        load: Load,
        progress: &Progress,
    ) -> Result<(), PictureError> {
        let mut output = BufWriter::new(output);
        match self.film {
            None => self.write_png(pattern, &mut output, load)?,
            Some(film) => self.write_gif(film, pattern, &mut output, load, progress)?,
        }
        progress.check()?;
        Ok(output.flush()?)
    }

    /// Returns the palette, and the index in it of the lines between cells.
    fn palette(self, rule: Rule) -> (Vec<u8>, u8) {
        let (palette, lines) = if self.has_grid {
            self.colours.palette_with_grid(rule)
        } else {
            (self.colours.palette(rule), 0)
        };
        (palette.concat(), lines)
    }

    /// Chooses what to show: the area that was asked for, a small grid, or `cells` with a margin.
    fn viewport(self, pattern: &Pattern, cells: Option<PictureArea>) -> Viewport {
        const MARGIN: f64 = 2.0;
        let tiling = pattern.rule.tiling();
        let cells = cells.unwrap_or(tiling.frame(Bounds::spanning(Cell::default(), Cell::default())));
        let around = PictureArea { size: cells.size.map(|length| length + 2.0 * MARGIN), ..cells };
        let (area, crop) = match self.subject.or(pattern.rule.small_grid().map(Subject::Cells)) {
            Some(Subject::Cells(area)) => (tiling.frame(area), Some(area)),
            Some(Subject::View(area)) => (area, None),
            None => (around, None),
        };
        let mut viewport = Viewport::new(tiling, area, crop, self.size);
        viewport.line_value = self.palette(pattern.rule).1;
        viewport
    }

    fn write_png(self, pattern: &Pattern, output: impl Write, load: Load) -> Result<(), PictureError> {
        let universe = load(pattern)?;
        pattern.cells.bounds()?;
        let mut viewport = self.viewport(pattern, pattern.rule.tiling().frame_of(&pattern.cells));
        let mut encoder = png::Encoder::new(output, viewport.width.into(), viewport.height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette(pattern.rule).0);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&viewport.render(universe.to_pattern(), (0.0, 0.0)))?;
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
        progress.set(0, film.frames() as u64 * if self.subject.is_none() { 2 } else { 1 });
        // With no area given, a first run finds the rectangle that holds every frame.
        let (tiling, mut seen) = (pattern.rule.tiling(), None);
        if self.subject.is_none() {
            film.run(pattern, load, progress, |universe, _| {
                let frames = [seen, tiling.frame_of(&universe.to_pattern().cells)];
                seen = frames.into_iter().flatten().reduce(|seen, frame| tiling.union(seen, frame));
                Ok(())
            })?;
        }
        let mut viewport = self.viewport(pattern, seen);
        let mut encoder =
            gif::Encoder::new(output, viewport.width, viewport.height, &self.palette(pattern.rule).0)
                .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        film.run(pattern, load, progress, |universe, number| {
            let time = film.time_of(number) as f64;
            let pixels = viewport.render(universe.to_pattern(), (film.drift.0 * time, film.drift.1 * time));
            let mut frame = gif::Frame::from_indexed_pixels(viewport.width, viewport.height, pixels, None);
            // Browsers slow down a GIF whose frames are shorter than two hundredths of a second.
            frame.delay = (film.frame_time.as_millis() / 10).clamp(2, 100) as u16;
            if number + 1 == film.frames() {
                frame.delay += (film.final_pause.as_millis() / 10) as u16;
            }
            encoder.write_frame(&frame).map_err(io::Error::other)
        })?;
        encoder.into_inner().map_err(io::Error::other)?;
        Ok(())
    }
}
