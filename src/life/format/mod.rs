//! Pattern files. Bytes become clean lines in `lines`, `detect` tells the format from them, and one
//! module for each format reads and writes it.

pub(super) mod apgcode;
pub(crate) mod as_text;
mod blocks;
mod columns;
mod coordinates;
mod dblife;
mod detect;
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
mod readings;
mod rle;
pub(crate) mod rule_files;
mod table;
#[cfg(test)]
mod tests;

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::Path,
    str::FromStr,
};

use flate2::{Compression, write::GzEncoder};

pub use self::error::{ReadError, WriteError};
use self::{
    detect::Head,
    error::{Cause, Refusal},
    lines::{Line, Lines},
    notes::Notes,
    rule_files::RuleSources,
};
use super::{Bounds, Pattern, Rule, cell_set::CellSetBuilder, limit::Memory};
use crate::{
    platform::files,
    progress::{self, Progress},
};

/// The most text that is read, after decompression, or written.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

const LINES_PER_SLICE: usize = 1024;

/// A way to write a pattern.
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
    /// The format that the extension names, and whether `.gz` follows it.
    pub(crate) fn of_path(path: &Path) -> Result<(Self, bool), WriteError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let plain = name.strip_suffix(".gz");
        let format = match plain.unwrap_or(&name).rsplit_once('.').map(|(_, extension)| extension) {
            Some("rle") => Self::Rle,
            Some("cells") => Self::Plaintext,
            Some("lif" | "life") => Self::Life106,
            Some("mc") => Self::Macrocell,
            _ => return Err(Refusal::Extension.into()),
        };
        Ok((format, plain.is_some()))
    }

    /// Those that patterns are usually kept under.
    pub(crate) const EXTENSIONS: &[&str] =
        &["rle", "mc", "cells", "lif", "life", "gz", "txt", "csv", "tsv", "json", "mcl", "l", "rule", "zip"];

    /// The quicker to write of the two formats that keep everything. Scattered cells each need a long
    /// chain of nodes in a macrocell file.
    pub(crate) fn quickest_for(pattern: &Pattern) -> Self {
        let bytes = pattern.cells.nodes().bytes() as u128;
        let is_quicker = bytes > 1 << 20 && rle::expected_bytes(pattern) < bytes;
        // The margin allows for a reader's blocks lying differently from the pattern's.
        let memory = Memory::default().divided_by(4);
        if is_quicker && Self::Rle.could_read_back(pattern, memory) { Self::Rle } else { Self::Macrocell }
    }

    /// Whether `pattern` in this format would be within the limits on reading, apart from the one on length. All but
    /// macrocell are read cell by cell, so a solid area that is a few bytes long can be far too large.
    fn could_read_back(self, pattern: &Pattern, memory: Memory) -> bool {
        let Ok(Some(Bounds { width, height, .. })) = pattern.cells.bounds() else { return true };
        let fits_format = match self {
            Self::Macrocell => return true,
            // The reader counts rows and columns in 63 bits.
            Self::Rle => width.max(height) < 1 << 63,
            // Only here are lines short enough for their number to reach its limit first.
            Self::Plaintext => {
                height.saturating_add(pattern.comments.len() as u64 + 2) <= lines::MAX_LINES as u64
            }
            Self::Life106 => true,
        };
        fits_format && CellSetBuilder::check_room_for(&pattern.cells, memory).is_ok()
    }

    /// A sentence on what of `pattern` this format leaves out that changes how it runs or is counted.
    pub(crate) fn loss(self, pattern: &Pattern) -> Option<String> {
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

impl Pattern {
    /// Reads the file at `path`, whose format is told from what it holds. A `.rule` file that it needs is
    /// looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        read(File::open(&path)?, &RuleSources::default().beside(path.as_ref()), Memory::default())
    }

    /// Reads RLE, macrocell, an apgcode, a picture, a list of coordinates or an older program's format,
    /// gzipped or not. [`Self::notices`] tells of anything that was guessed or left out.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        read(input, &RuleSources::default(), Memory::default())
    }

    /// Writes all of the pattern that `format` can hold.
    pub fn write(&self, output: impl Write, format: Format) -> Result<(), WriteError> {
        write(self, output, format, MAX_BYTES, Memory::default(), &Progress::default())
    }

    /// Writes a file in the format that the extension names, gzipped if `.gz` follows it. The file is
    /// replaced whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), WriteError> {
        save(self, path.as_ref(), Memory::default(), &Progress::default()).map(drop)
    }
}

impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// One format's reader, which is given every line from the first.
trait Reader {
    fn line(&mut self, line: &Line) -> Result<(), Cause>;
    fn finish(self: Box<Self>) -> Result<Pattern, Cause>;
}

/// A format that the first lines of a text could be in.
struct Match {
    /// The number of the line that the pattern starts on.
    first_line: usize,
    /// How many rows or records the format explains.
    rows: usize,
    reader: Box<dyn Reader>,
}

impl Match {
    fn new(first_line: usize, rows: usize, reader: impl Reader + 'static) -> Self {
        Self { first_line, rows, reader: Box::new(reader) }
    }
}

pub(crate) fn read(input: impl Read, rules: &RuleSources, memory: Memory) -> Result<Pattern, ReadError> {
    progress::unwatched(async |_| read_in_slices(input, rules, memory).await)
}

pub(crate) async fn read_in_slices(
    input: impl Read,
    rules: &RuleSources,
    memory: Memory,
) -> Result<Pattern, ReadError> {
    let mut lines = Lines::new(input)?;
    let Head { lines: head, mut reader, notice } = detect::detect(&mut lines, memory)?;
    for line in head {
        reader.line(&line).map_err(|cause| cause.at(line.number))?;
    }
    let mut line = Line::default();
    while lines.next(&mut line)? {
        reader.line(&line).map_err(|cause| cause.at(line.number))?;
        if line.is_continuation || line.number.is_multiple_of(LINES_PER_SLICE) {
            progress::yield_now().await;
        }
    }
    let mut pattern = reader.finish().map_err(|cause| match cause {
        Cause::Limit(_) => cause.into(),
        _ => cause.at(lines.last_number()),
    })?;
    rules.settle(&mut pattern, memory)?;
    pattern.notices.extend(notice.into_iter().chain(pattern.rule.difference_from_golly()));
    Ok(pattern.crop_to_grid(memory).map_err(Cause::Limit)?)
}

/// Refuses a pattern that could not be read back, or that would take more than `max_bytes`: before writing, if
/// that can be foreseen.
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
    let bounds = pattern.cells.bounds().map_err(Refusal::Limit)?;
    let expected = bounds.map_or(0, |bounds| match format {
        Format::Rle => rle::expected_bytes(pattern),
        Format::Plaintext => u128::from(bounds.width) * u128::from(bounds.height),
        Format::Life106 => life_1_0::expected_bytes(pattern, bounds),
        Format::Macrocell => 0,
    });
    let too_long =
        || Refusal::TooLong { megabytes: max_bytes >> 20, has_alternative: format != Format::Macrocell };
    if expected > max_bytes.into() {
        return Err(too_long().into());
    }
    // A cap that was lowered for one run does not bind whoever reads the file.
    if !format
        .could_read_back(pattern, std::cmp::max_by_key(memory, Memory::default(), |memory| memory.cap()))
    {
        return Err(Refusal::Unreadable.into());
    }
    let mut output = BufWriter::with_capacity(1 << 16, Capped { output, room: max_bytes, progress });
    progress.set(0, expected as u64);
    let written = match format {
        Format::Rle => rle::write(pattern, bounds, &mut output),
        Format::Plaintext => plaintext::write(pattern, bounds, &mut output),
        Format::Life106 => life_1_0::write(pattern, &mut output),
        Format::Macrocell => {
            let centred = progress.finish(pattern.cells.centred_on(macrocell::MIDDLE, memory, progress))?;
            progress.set(0, pattern.cells.nodes().bytes() as u64);
            macrocell::write(pattern, &centred.map_err(Refusal::Limit)?, &mut output)
        }
    };
    match written.and_then(|()| output.flush()) {
        Err(_) if output.get_ref().room == 0 => Err(too_long().into()),
        result => Ok(result?),
    }
}

/// Gives a sentence on what the format left out, if anything.
pub(crate) fn save(
    pattern: &Pattern,
    path: &Path,
    memory: Memory,
    progress: &Progress,
) -> Result<Option<String>, WriteError> {
    let (format, is_gzipped) = Format::of_path(path)?;
    files::replace(path, |file| {
        if !is_gzipped {
            return write(pattern, file, format, MAX_BYTES, memory, progress);
        }
        let mut encoder = GzEncoder::new(file, Compression::new(3));
        write(pattern, &mut encoder, format, MAX_BYTES, memory, progress)?;
        Ok(encoder.try_finish()?)
    })?;
    Ok(format.loss(pattern))
}

struct Capped<'a, W> {
    output: W,
    room: u64,
    progress: &'a Progress,
}

impl<W: Write> Write for Capped<'_, W> {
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
