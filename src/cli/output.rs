//! The options that say where and how a pattern is written, for each subcommand that makes one.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, ValueEnum};
use ninefold::life::{Engine, Format, Limits, Pattern, Picture};

use super::{Failure, progress_bar};

const STANDARD_OUTPUT: &str = "-";

#[derive(Args)]
pub struct OutputArguments {
    /// Write the result as .rle, .cells, .lif or .mc, gzipped if .gz follows, or as a .png, or the run as a
    /// .gif; - is standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The format to write in [default: that of OUT's extension, or rle on standard output]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatName>,
    /// A picture's size in pixels: its longer side, or both as in 640x480
    #[arg(long, value_name = "PIXELS", value_parser = parse_size)]
    size: Option<(u16, Option<u16>)>,
    /// A GIF's frames per second, up to 50 [default: about 17, or 1 for a predecessor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50))]
    speed: Option<u32>,
    /// Draw a grid in a picture
    #[arg(long)]
    grid: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Rle,
    Cells,
    Lif,
    Mc,
    Png,
    Gif,
}

fn parse_size(text: &str) -> Result<(u16, Option<u16>), String> {
    let side = |text: &str| {
        let side = text.trim().parse().ok().filter(|side| (1..=Picture::MAX_SIDE).contains(side));
        side.ok_or_else(|| format!("write 800 or 640x480, with sides of up to {}", Picture::MAX_SIDE))
    };
    match text.split_once(['x', 'X']) {
        Some((width, height)) => Ok((side(width)?, Some(side(height)?))),
        None => Ok((side(text)?, None)),
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Text(Format),
    Png,
    Gif,
}

/// A place to write to, whose options have been checked.
pub struct Output<'a> {
    /// `None` is standard output.
    file: Option<&'a Path>,
    kind: Kind,
    options: &'a OutputArguments,
}

impl OutputArguments {
    /// Returns the output that `-o` names, if any. Call this first, so that a mistake is reported before a long
    /// run.
    pub fn named(&self) -> Result<Option<Output<'_>>, Failure> {
        if self.output.is_none() && (self.format.is_some() || self.has_picture_options()) {
            return Err(Failure::refused("--format, --size, --speed and --grid need -o, which may be -o -"));
        }
        self.output.as_ref().map(|_| self.or_standard_output()).transpose()
    }

    /// Returns the output that `-o` names, or else standard output.
    pub fn or_standard_output(&self) -> Result<Output<'_>, Failure> {
        let file = self.output.as_deref().filter(|&path| path != STANDARD_OUTPUT);
        let by_extension = || FormatName::from_str(file?.extension()?.to_str()?, true).ok();
        let kind = match (self.format.or_else(by_extension), file) {
            (Some(FormatName::Rle), _) | (None, None) => Kind::Text(Format::Rle),
            (Some(FormatName::Cells), _) => Kind::Text(Format::Plaintext),
            (Some(FormatName::Lif), _) => Kind::Text(Format::Life106),
            (Some(FormatName::Mc), _) => Kind::Text(Format::Macrocell),
            (Some(FormatName::Png), _) => Kind::Png,
            (Some(FormatName::Gif), _) => Kind::Gif,
            (None, Some(path)) => {
                Format::of_path(path).map(|(format, _)| Kind::Text(format)).map_err(|error| {
                    Failure::about(path.display(), format_args!("{error}, or .png or .gif for a picture"))
                })?
            }
        };
        let has_no_folder =
            |path: &Path| path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir());
        match (kind, file) {
            (_, Some(path)) if has_no_folder(path) => {
                Err(Failure::about(path.display(), "there is no such folder"))
            }
            (Kind::Text(_), _) if self.has_picture_options() => {
                Err(Failure::refused("--size, --speed and --grid are for pictures: .png or .gif"))
            }
            (Kind::Png | Kind::Gif, None) if io::stdout().is_terminal() => {
                Err(Failure::refused("a picture cannot go to a terminal; name a file, or use a pipe"))
            }
            _ => Ok(Output { file, kind, options: self }),
        }
    }

    fn has_picture_options(&self) -> bool {
        self.size.is_some() || self.speed.is_some() || self.grid
    }

    fn applied_to(&self, picture: Picture) -> Picture {
        let picture = match self.size {
            Some((width, Some(height))) => picture.with_size(width, height),
            Some((side, None)) => picture.with_longer_side(side),
            None => picture,
        };
        let frame_time = self.speed.map(|speed| Duration::from_secs(1) / speed);
        frame_time.into_iter().fold(picture, Picture::with_frame_time).with_grid(self.grid)
    }
}

/// Returns where to print reports: standard output, unless the pattern is written there.
pub fn report_stream(output: Option<&Output>) -> Box<dyn io::Write> {
    if output.is_some_and(|output| output.file.is_none()) {
        Box::new(io::stderr())
    } else {
        Box::new(io::stdout())
    }
}

impl Output<'_> {
    /// Whether several patterns can be written one after another, and still be read back.
    pub fn takes_many(&self) -> bool {
        self.file.is_none() && matches!(self.kind, Kind::Text(Format::Rle))
    }

    /// Writes `predecessor`, or for a GIF, how it becomes its target in `generations`.
    pub fn write_predecessor(
        &self,
        predecessor: &Pattern,
        generations: u32,
        limits: Limits,
    ) -> Result<(), Failure> {
        match self.kind {
            Kind::Gif => self.write_picture(predecessor, Picture::reveal(generations), Engine::Auto, limits),
            _ => self.write(predecessor, predecessor, Engine::Auto, limits),
        }
    }

    /// Writes `end`, or for a GIF, the run from `start` to it.
    pub fn write(
        &self,
        start: &Pattern,
        end: &Pattern,
        engine: Engine,
        limits: Limits,
    ) -> Result<(), Failure> {
        let name = self.name();
        let (pattern, picture) = match self.kind {
            Kind::Png => (end, Picture::png()),
            Kind::Gif => (start, Picture::gif(end.generation().saturating_sub(start.generation()))),
            Kind::Text(format) => {
                let is_gzipped =
                    |path: &Path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("gz"));
                match self.file {
                    Some(path) => end
                        .save_as(path, format, is_gzipped(path), &limits)
                        .map_err(|error| Failure::about(&name, error))?,
                    None => to_standard_output(|output| end.write(output, format))?,
                }
                format.loss(end).inspect(|loss| super::warn(format_args!("{name}: {loss}")));
                return Ok(());
            }
        };
        self.write_picture(pattern, picture, engine, limits)
    }

    fn name(&self) -> String {
        self.file.map_or("standard output".to_owned(), |path| path.display().to_string())
    }

    fn write_picture(
        &self,
        pattern: &Pattern,
        picture: Picture,
        engine: Engine,
        limits: Limits,
    ) -> Result<(), Failure> {
        let (name, picture) = (self.name(), self.options.applied_to(picture));
        progress_bar::watch(limits, |limits| match self.file {
            Some(path) => pattern
                .save_picture_within(path, picture, engine, limits)
                .map_err(|error| Failure::about(&name, error)),
            None => {
                to_standard_output(|output| pattern.write_picture_within(output, picture, engine, limits))
            }
        })
    }
}

/// Standard output, which remembers a failure so that a closed pipe can be told from a fault in the pattern.
struct Watched(Option<io::ErrorKind>);

impl io::Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut output = io::stdout().lock();
        let written = output.write_all(bytes).and_then(|()| output.flush());
        written.map(|()| bytes.len()).inspect_err(|error| self.0 = Some(error.kind()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn to_standard_output<E: std::fmt::Display>(
    write: impl FnOnce(&mut Watched) -> Result<(), E>,
) -> Result<(), Failure> {
    let mut output = Watched(None);
    write(&mut output)
        .map_err(|error| output.0.map_or(Failure::refused(error), |kind| Failure::Output(kind.into())))
}
