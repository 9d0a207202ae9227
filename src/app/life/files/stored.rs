//! The file that the tabs are kept in between runs. Each has JSON and then patterns, each a gzip member.

use std::io::{self, BufRead, Read, Write};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use crate::{
    app::{
        life::document::{Metadata, StoredLife},
        storage::{Fault, from_json, to_json},
    },
    life::{Format, Pattern},
};

/// Version 1 is the same, with one tab.
const VERSION: u32 = 2;
const MOST_JSON_BYTES: u64 = 1 << 20;

impl StoredLife {
    /// Each pattern whose generation differs from that of the one before.
    fn distinct(patterns: &[Pattern]) -> impl Iterator<Item = &Pattern> {
        patterns.chunk_by(|a, b| a.generation() == b.generation()).map(|alike| &alike[0])
    }

    pub(super) fn write(&self, mut output: &mut dyn Write) -> io::Result<()> {
        let mut member = GzEncoder::new(output, Compression::fast());
        member.write_all(&to_json(&self.metadata, VERSION)?)?;
        output = member.finish()?;
        for pattern in Self::distinct(&self.patterns) {
            let mut member = GzEncoder::new(output, Compression::fast());
            pattern.write(&mut member, Format::quickest_for(pattern)).map_err(io::Error::other)?;
            output = member.finish()?;
        }
        Ok(())
    }

    pub(super) fn read_all(mut input: impl BufRead) -> Result<Vec<Self>, Fault> {
        let mut tabs = vec![Self::read(&mut input)?];
        while !input.fill_buf().map_err(|_| Fault::Damaged)?.is_empty() {
            tabs.push(Self::read(&mut input)?);
        }
        Ok(tabs)
    }

    fn read(mut input: impl BufRead) -> Result<Self, Fault> {
        let mut json = Vec::new();
        GzDecoder::new(&mut input)
            .take(MOST_JSON_BYTES)
            .read_to_end(&mut json)
            .map_err(|_| Fault::Damaged)?;
        let metadata: Metadata = from_json(&json, VERSION)?;
        let mut patterns: Vec<Pattern> = Vec::new();
        for generation in metadata.generations {
            let pattern = match patterns.last() {
                Some(last) if last.generation() == generation => last.clone(),
                _ => Pattern::read(GzDecoder::new(&mut input))
                    .map_err(|error| Fault::Unreadable(error.to_string()))?,
            };
            patterns.push(pattern);
        }
        let is_sound = metadata.generations.is_sorted()
            && patterns.iter().map(Pattern::generation).eq(metadata.generations);
        let patterns = patterns.try_into().ok().filter(|_| is_sound).ok_or(Fault::Damaged)?;
        Ok(Self { metadata, patterns })
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.metadata.unsaved && !self.patterns[1].is_blank()
    }

    /// The last edit and the cells on screen, if they differ, each with the name and notes.
    pub(super) fn work(&self) -> impl Iterator<Item = Pattern> {
        Self::distinct(&self.patterns[1..]).map(|pattern| pattern.clone().with_notes_of(&self.patterns[0]))
    }
}
