//! Reading and writing pattern files.
//!
//! Reading is streamed, in four steps: `lines` turns bytes into clean lines, `detect` chooses a format from
//! the first of them, that format's [`Reader`] takes every line, and `rule_files` finds the rule that the
//! pattern names. `post` drives those steps for each pattern in the text, and `viewer_script` reads the
//! LifeViewer commands in its comments. Writing first checks that the result could be read back.

pub(super) mod apgcode;
pub(crate) mod as_text;
mod blocks;
mod columns;
mod coordinates;
mod dblife;
mod detect;
mod embedded_rules;
mod error;
mod fields;
mod life_1_0;
mod lines;
mod look;
mod macrocell;
mod mcell;
mod notes;
mod picture;
mod plaintext;
mod post;
mod readings;
mod rle;
pub(crate) mod rule_files;
pub(crate) mod rule_store;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod viewer_script;

use std::{
    fmt,
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::Path,
    str::FromStr,
};

use flate2::{Compression, write::GzEncoder};

#[cfg(feature = "gui")]
pub(crate) use self::embedded_rules::is_rule_file;
pub use self::error::{ReadError, WriteError};
pub(crate) use self::post::{Origin, first_of, read_post};
use self::{
    error::{Cause, WriteCause},
    lines::{Line, Lines},
    notes::Notes,
    rule_files::RuleSources,
};
use super::{Bounds, Limits, Pattern, Rule, cell_set::CellSetBuilder, limit::Memory};
use crate::{
    platform::files,
    progress::{self, Progress},
};

/// The limit on the length of text that is read, after decompression, or written.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

/// A file format that patterns can be written in. More formats can be [read](Pattern::read).
///
/// ```
/// use ninefold::life::{Format, Pattern};
///
/// let mut text = Vec::new();
/// "3o!".parse::<Pattern>()?.write(&mut text, Format::Plaintext)?;
/// assert!(text.ends_with(b"OOO\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`: the usual choice, which keeps everything.
    Rle,
    /// A picture in dots and `O`s, `.cells`, which keeps no rule, states, position or generation.
    Plaintext,
    /// A list of coordinates, `.lif`, which keeps no states or generation.
    Life106,
    /// Golly's quadtree, `.mc`, which keeps everything and suits huge regular patterns.
    Macrocell,
}

impl Format {
    /// Returns the format that the extension of `path` names, and whether `.gz` follows that extension.
    ///
    /// # Errors
    ///
    /// Fails if the extension is not that of a format that can be written.
    pub fn of_path(path: &Path) -> Result<(Self, bool), WriteError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let plain = name.strip_suffix(".gz");
        let format = match plain.unwrap_or(&name).rsplit_once('.').map(|(_, extension)| extension) {
            Some("rle") => Self::Rle,
            Some("cells") => Self::Plaintext,
            Some("lif" | "life") => Self::Life106,
            Some("mc") => Self::Macrocell,
            _ => return Err(WriteCause::Extension.into()),
        };
        Ok((format, plain.is_some()))
    }

    /// The extensions that pattern files usually have, for file dialogs.
    #[cfg(feature = "gui")]
    pub(crate) const EXTENSIONS: &[&str] = &[
        "rle", "mc", "cells", "lif", "life", "gz", "txt", "csv", "tsv", "json", "mcl", "l", "rule", "table",
        "tree", "zip",
    ];

    /// Returns whichever of the two lossless formats is quicker to write. That is usually macrocell, but
    /// there each scattered cell needs a long chain of nodes.
    pub(crate) fn quickest_for(pattern: &Pattern) -> Self {
        let bytes = pattern.cells.nodes().bytes() as u128;
        let is_quicker = bytes > 1 << 20 && rle::expected_bytes(pattern) < bytes;
        // Only a quarter of the memory is counted on, since a reader may align the cells to more blocks.
        let memory = Memory::default().divided_by(4);
        if is_quicker && Self::Rle.could_read_back(pattern, memory) { Self::Rle } else { Self::Macrocell }
    }

    /// Returns whether `pattern`, written in this format, would be within the limits on reading, apart from
    /// the one on length. All formats but macrocell are read cell by cell, so a solid area that takes a few
    /// bytes to write can be far too large to read.
    fn could_read_back(self, pattern: &Pattern, memory: Memory) -> bool {
        let Ok(Some(Bounds { width, height, .. })) = pattern.cells.bounds() else { return true };
        let fits_format = match self {
            Self::Macrocell => return true,
            // The reader counts rows and columns in 63 bits.
            Self::Rle => width.max(height) < 1 << 63,
            // Plaintext has a line for every row, so a tall pattern can pass the limit on lines.
            Self::Plaintext => {
                height.saturating_add(pattern.comments.len() as u64 + 2) <= lines::MAX_LINES as u64
            }
            Self::Life106 => true,
        };
        fits_format && CellSetBuilder::check_room_for(&pattern.cells, memory).is_ok()
    }

    /// Returns a sentence on what this format would leave out of `pattern`, such as its rule, states or
    /// generation.
    pub fn loss(self, pattern: &Pattern) -> Option<String> {
        let lost = [
            (self == Self::Plaintext && pattern.rule != Rule::default(), "the rule"),
            (matches!(self, Self::Plaintext | Self::Life106) && pattern.cells.has_states(), "states above 1"),
            (matches!(self, Self::Plaintext | Self::Life106) && pattern.generation > 0, "the generation"),
        ];
        let lost: Vec<&str> =
            lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
        if lost.is_empty() {
            return notes::are_too_long(pattern)
                .then(|| "Comments past the limit of 4 MiB are not kept.".to_owned());
        }
        Some(format!("This format has no place for {}; RLE and macrocell do.", lost.join(" or ")))
    }
}

/// # Files
impl Pattern {
    /// Reads the file at `path`. The format is detected from the contents, as by [`Self::read`]. A `.rule`
    /// file that the pattern needs is looked for in the same folder.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be opened, or as [`Self::read`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        read(File::open(&path)?, &RuleSources::new().beside(path.as_ref()), Memory::default())
    }

    /// Reads RLE, macrocell, an apgcode, a picture in text, a list of coordinates or an older program's
    /// format, gzipped or not. [`Self::notices`] lists anything that was guessed or left out.
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be read, is malformed or too large, or names a rule that cannot be found or
    /// run.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        read(input, &RuleSources::new(), Memory::default())
    }

    /// Reads as [`Self::read`] does, looking for `.rule` files in `rules` and keeping to `limits`.
    ///
    /// # Errors
    ///
    /// Also fails at any of the `limits`.
    pub fn read_within(
        mut input: impl Read,
        rules: &RuleSources,
        limits: &Limits,
    ) -> Result<Self, ReadError> {
        first_of(limits.stop_signal().finish(read_post(&mut input, rules, limits.memory, Origin::Outside))?)
    }

    /// Reads every pattern in a text that may have several, such as a forum post, up to 100 of them. There is
    /// always at least one result, and a fault in one pattern does not spoil the others.
    ///
    /// ```
    /// use ninefold::life::{Limits, Pattern, RuleSources};
    ///
    /// let post = "x = 3, y = 1\n3o!\n\nAnd a block:\nx = 2, y = 2\n2o$2o!";
    /// let patterns = Pattern::read_all(post.as_bytes(), &RuleSources::new(), &Limits::new());
    /// assert_eq!(patterns.iter().flatten().map(Pattern::population).collect::<Vec<_>>(), [3, 4]);
    /// ```
    pub fn read_all(
        mut input: impl Read,
        rules: &RuleSources,
        limits: &Limits,
    ) -> Vec<Result<Self, ReadError>> {
        match limits.stop_signal().finish(read_post(&mut input, rules, limits.memory, Origin::Outside)) {
            Ok(post) => post.into_iter().map(|posted| posted.pattern).collect(),
            Err(stopped) => vec![Err(stopped.into())],
        }
    }

    /// Writes as much of the pattern as `format` can hold. [`Format::loss`] says what that leaves out.
    ///
    /// # Errors
    ///
    /// Fails if the output cannot be written, or if the text would be over 1 GiB or too large to read back.
    pub fn write(&self, output: impl Write, format: Format) -> Result<(), WriteError> {
        write(self, output, format, MAX_BYTES, Memory::default(), &Progress::new())
    }

    /// Writes a file in the format that its extension names, gzipped if `.gz` follows that. The file is
    /// replaced whole or not at all.
    ///
    /// # Errors
    ///
    /// Fails if the extension names no [`Format`], or as [`Self::write`] does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), WriteError> {
        self.save_within(path, &Limits::new()).map(drop)
    }

    /// Saves as [`Self::save`] does, keeping to `limits`. Returns the format's [loss](Format::loss), if any.
    ///
    /// # Errors
    ///
    /// Also fails at any of the `limits`.
    pub fn save_within(&self, path: impl AsRef<Path>, limits: &Limits) -> Result<Option<String>, WriteError> {
        let (format, is_gzipped) = Format::of_path(path.as_ref())?;
        self.save_as(path, format, is_gzipped, limits).map(|()| format.loss(self))
    }

    /// Saves as [`Self::save_within`] does, in `format` whatever the file's name.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::write`] does, or at any of the `limits`.
    pub fn save_as(
        &self,
        path: impl AsRef<Path>,
        format: Format,
        is_gzipped: bool,
        limits: &Limits,
    ) -> Result<(), WriteError> {
        let (memory, progress) = (limits.memory, &limits.stop_signal());
        files::replace(path.as_ref(), |file| {
            if !is_gzipped {
                return write(self, file, format, MAX_BYTES, memory, progress);
            }
            let mut encoder = GzEncoder::new(file, Compression::new(3));
            write(self, &mut encoder, format, MAX_BYTES, memory, progress)?;
            Ok(encoder.try_finish()?)
        })
    }

    /// Returns the cells in `area` as Golly copies a selection: RLE that keeps the empty margins, and has no
    /// position or notes.
    ///
    /// # Errors
    ///
    /// Fails if the text would be over 1 GiB.
    pub fn area_as_rle(&self, area: Bounds) -> Result<String, WriteError> {
        let (inside, mut text) = (self.cropped(area).map_err(WriteCause::Limit)?, Vec::new());
        if rle::expected_bytes(&inside) > MAX_BYTES.into() {
            return Err(WriteCause::TooLong { megabytes: MAX_BYTES >> 20, has_alternative: false }.into());
        }
        rle::write_area(&inside, area, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}

/// Writes RLE, or with `{:#}` a plaintext picture of the live cells. A pattern that would take more than 16
/// MiB is written as macrocell instead, and one that cannot be written at all is only described.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |pattern: &Self, format, max_bytes| {
            let mut text = Vec::new();
            write(pattern, &mut text, format, max_bytes, Memory::default(), &Progress::new())
                .ok()
                .map(|()| text)
        };
        let preferred = if f.alternate() {
            text(&self.clone().with_notes_of(&Self::default()), Format::Plaintext, 16 << 20)
        } else {
            text(self, Format::Rle, 16 << 20)
        };
        match preferred.or_else(|| text(self, Format::Macrocell, MAX_BYTES)) {
            Some(text) => f.write_str(String::from_utf8_lossy(&text).trim_end()),
            None => write!(f, "{self:?}"),
        }
    }
}

impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// The parser of one format. It is given every line of the text, from the first.
trait Reader {
    fn line(&mut self, line: &Line) -> Result<(), Cause>;
    fn finish(self: Box<Self>) -> Result<Pattern, Cause>;

    /// Returns whether the format's own mark has ended the cells. Otherwise they end at a
    /// [fence](Line::is_fence).
    fn has_ended(&self) -> bool {
        false
    }

    /// Returns whether only a header has been read, so that a fence would open the cells and not end them.
    fn is_before_cells(&self) -> bool {
        false
    }
}

/// A format that the first lines of a text could be in, with the evidence for it.
struct Detection {
    /// The number of the line that the pattern starts on.
    first_line: usize,
    /// How many rows or records the format explains.
    rows: usize,
    reader: Box<dyn Reader>,
}

impl Detection {
    fn new(first_line: usize, rows: usize, reader: impl Reader + 'static) -> Self {
        Self { first_line, rows, reader: Box::new(reader) }
    }
}

/// Reads the first pattern of `input`.
pub(crate) fn read(mut input: impl Read, rules: &RuleSources, memory: Memory) -> Result<Pattern, ReadError> {
    first_of(progress::unwatched(async |_| read_post(&mut input, rules, memory, Origin::Outside).await))
}

/// Reads a tab or a draft that the program has stored, yielding now and then.
#[cfg(feature = "gui")]
pub(crate) async fn read_stored(input: &mut dyn Read) -> Result<Pattern, ReadError> {
    first_of(read_post(input, &RuleSources::new(), Memory::default(), Origin::Stored).await)
}

/// Writes `pattern`, unless it could not be read back or would take more than `max_bytes`. Whenever that can
/// be foreseen, the error comes before anything is written.
pub(crate) fn write(
    pattern: &Pattern,
    output: impl Write,
    format: Format,
    max_bytes: u64,
    memory: Memory,
    progress: &Progress,
) -> Result<(), WriteError> {
    let keeps_states = matches!(format, Format::Rle | Format::Macrocell);
    let pattern = if keeps_states { pattern } else { &Pattern { cells: pattern.live(), ..pattern.clone() } };
    let bounds = pattern.cells.bounds().map_err(WriteCause::Limit)?;
    let pattern = &pattern.with_script_reframed();
    let expected = bounds.map_or(0, |bounds| match format {
        Format::Rle => rle::expected_bytes(pattern),
        Format::Plaintext => u128::from(bounds.width) * u128::from(bounds.height),
        Format::Life106 => life_1_0::expected_bytes(pattern, bounds),
        Format::Macrocell => 0,
    });
    let too_long =
        || WriteCause::TooLong { megabytes: max_bytes >> 20, has_alternative: format != Format::Macrocell };
    if expected > max_bytes.into() {
        return Err(too_long().into());
    }
    // A memory cap that was lowered for one run does not bind whoever reads the file later.
    if !format
        .could_read_back(pattern, std::cmp::max_by_key(memory, Memory::default(), |memory| memory.cap()))
    {
        return Err(WriteCause::Unreadable.into());
    }
    let mut output = BufWriter::with_capacity(1 << 16, CappedWriter { output, room: max_bytes, progress });
    progress.set(0, expected as u64);
    let written = match format {
        Format::Rle => rle::write(pattern, bounds, &mut output),
        Format::Plaintext => plaintext::write(pattern, bounds, &mut output),
        Format::Life106 => life_1_0::write(pattern, &mut output),
        Format::Macrocell => {
            let centred = progress.finish(pattern.cells.centred_on(macrocell::MIDDLE, memory, progress))?;
            progress.set(0, pattern.cells.nodes().bytes() as u64);
            macrocell::write(pattern, &centred.map_err(WriteCause::Limit)?, &mut output)
        }
    };
    match written.and_then(|()| output.flush()) {
        Err(_) if output.get_ref().room == 0 => Err(too_long().into()),
        result => Ok(result?),
    }
}

/// A writer that accepts only `room` more bytes, reports progress, and fails once that is cancelled.
struct CappedWriter<'a, W> {
    output: W,
    room: u64,
    progress: &'a Progress,
}

impl<W: Write> Write for CappedWriter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.check()?;
        let written = self.output.write(&bytes[..bytes.len().min(self.room as usize)])?;
        self.room -= written as u64;
        self.progress.add(written as u64);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
