//! The file that the pattern is kept in between runs: JSON and then macrocell, each a gzip member.

use std::{
    io::{self, BufRead, Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{document::Home, unsaved::rescue};
use crate::{
    app::{
        cells::View,
        storage::{Fault, from_json, to_json},
    },
    life::{Format, Pattern},
};

const VERSION: u32 = 1;
const MOST_JSON_BYTES: u64 = 1 << 20;

/// All but the cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circumstances {
    /// `None` fits the pattern.
    pub view: Option<View>,
    /// In generations a second.
    pub speed: u64,
    pub running: bool,
    pub file: Option<Home>,
    /// Whether it has been changed since it was opened or saved.
    pub unsaved: bool,
    /// Of the start, the last edit, and the cells on screen. A generation that repeats is stored once.
    pub generations: [u128; 3],
}

#[derive(Clone)]
pub struct StoredLife {
    pub circumstances: Circumstances,
    /// One for each of the generations. The first has the name and notes.
    pub patterns: [Pattern; 3],
}

impl StoredLife {
    /// Each pattern whose generation differs from that of the one before.
    fn distinct(patterns: &[Pattern]) -> impl Iterator<Item = &Pattern> {
        patterns.chunk_by(|a, b| a.generation() == b.generation()).map(|alike| &alike[0])
    }

    pub fn write(&self, mut output: &mut dyn Write) -> io::Result<()> {
        let mut member = GzEncoder::new(output, Compression::fast());
        member.write_all(&to_json(&self.circumstances, VERSION)?)?;
        output = member.finish()?;
        for pattern in Self::distinct(&self.patterns) {
            let mut member = GzEncoder::new(output, Compression::fast());
            pattern.write(&mut member, Format::Macrocell).map_err(io::Error::other)?;
            output = member.finish()?;
        }
        Ok(())
    }

    pub fn read(mut input: impl BufRead) -> Result<Self, Fault> {
        let mut json = Vec::new();
        GzDecoder::new(&mut input)
            .take(MOST_JSON_BYTES)
            .read_to_end(&mut json)
            .map_err(|_| Fault::Damaged)?;
        let circumstances: Circumstances = from_json(&json, VERSION)?;
        let mut patterns: Vec<Pattern> = Vec::new();
        for generation in circumstances.generations {
            let pattern = match patterns.last() {
                Some(last) if last.generation() == generation => last.clone(),
                _ => Pattern::read(GzDecoder::new(&mut input))
                    .map_err(|error| Fault::Unreadable(error.to_string()))?,
            };
            patterns.push(pattern);
        }
        let is_sound = circumstances.generations.is_sorted()
            && patterns.iter().map(Pattern::generation).eq(circumstances.generations);
        let patterns = patterns.try_into().ok().filter(|_| is_sound).ok_or(Fault::Damaged)?;
        Ok(Self { circumstances, patterns })
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.circumstances.unsaved && self.patterns[1].population() > 0
    }

    /// Rescues the last edit, and the cells on screen.
    pub fn rescue(&self, folder: &Path) -> Result<(), String> {
        Self::distinct(&self.patterns[1..])
            .try_for_each(|pattern| rescue(&pattern.clone().with_notes_of(&self.patterns[0]), folder))
    }
}
