//! `life.gz`, the file that stores the tabs between runs.
//!
//! It is a series of concatenated gzip members. Each tab has one member of JSON, followed by one for each of
//! its distinct patterns.

use std::{
    io::{self, Read, Write},
    sync::{Arc, Mutex},
};

use bevy::prelude::*;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use crate::{
    app::{
        runtime::{
            job::lock,
            storage::{StorageError, from_json, to_json},
        },
        screens::life::document::{Metadata, StoredTab, name_of},
    },
    life::{Format, Pattern, format},
    progress::unwatched,
    wording,
};

pub const FILE_NAME: &str = "life.gz";
/// Version 1 has one tab, and neither it nor version 2 has drafts.
const VERSION: u32 = 3;
const MAX_JSON_BYTES: u64 = 1 << 20;
/// The first bytes of every gzip member.
const GZIP_MAGIC: [u8; 3] = [0x1f, 0x8b, 8];

/// A pattern as one gzip member, which is also a whole pattern file.
#[derive(Clone)]
pub struct Encoded {
    pattern: Pattern,
    pub format: Format,
    pub bytes: Arc<[u8]>,
}

/// Encodes patterns, and caches those of the tabs that it encoded last. A large pattern takes seconds, so it
/// must not be encoded again for its draft, or because another tab has changed.
#[derive(Resource, Clone, Default)]
pub struct Encoder(Arc<Mutex<Vec<Encoded>>>);

impl Encoder {
    pub fn encode_pattern(&self, pattern: &Pattern) -> io::Result<Encoded> {
        if let Some(known) = lock(&self.0).iter().find(|known| is_same(&known.pattern, pattern)) {
            return Ok(known.clone());
        }
        let format = Format::quickest_for(pattern);
        let bytes = gzipped(|member| pattern.write(member, format).map_err(io::Error::other))?.into();
        Ok(Encoded { pattern: pattern.clone(), format, bytes })
    }

    /// Returns the bytes of the whole file. A tab that cannot be written is left out, and an error message is
    /// returned too.
    pub fn encode_tabs(&self, tabs: &[StoredTab]) -> (Vec<u8>, Option<String>) {
        let (mut file, mut in_use, mut failure) = (Vec::new(), Vec::new(), None);
        for tab in tabs {
            match self.encode_tab(tab) {
                Ok((json, patterns)) => {
                    file.extend(json);
                    for pattern in &patterns {
                        file.extend_from_slice(&pattern.bytes);
                    }
                    in_use.extend(patterns);
                }
                Err(error) => {
                    let (name, cause) = (name_of(&tab.patterns[0]), wording::io_error(&error));
                    failure = Some(format!("Could not keep the tab “{name:.60}”: {cause}."));
                }
            }
        }
        *lock(&self.0) = in_use;
        (file, failure)
    }

    fn encode_tab(&self, tab: &StoredTab) -> io::Result<(Vec<u8>, Vec<Encoded>)> {
        let json = gzipped(|member| member.write_all(&to_json(&tab.metadata, VERSION)?))?;
        let distinct = tab.patterns.chunk_by(|a, b| a.generation() == b.generation());
        Ok((json, distinct.map(|alike| self.encode_pattern(&alike[0])).collect::<io::Result<_>>()?))
    }
}

fn is_same(a: &Pattern, b: &Pattern) -> bool {
    a.cells.is_clone_of(&b.cells)
        && (a.rule, a.generation, a.script_frame) == (b.rule, b.generation, b.script_frame)
        && (&a.name, &a.author, &a.comments) == (&b.name, &b.author, &b.comments)
}

fn gzipped(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Vec<u8>> {
    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    write(&mut member)?;
    member.finish()
}

/// Returns the tabs that can be read, and the first fault in any others. It fails only if no tab can be read.
pub fn decode_tabs(mut file: &[u8]) -> Result<(Vec<StoredTab>, Option<StorageError>), StorageError> {
    let (mut tabs, mut first_fault) = (Vec::new(), None);
    while !file.is_empty() {
        let mut rest = file;
        match decode_tab(&mut rest) {
            Ok(tab) => {
                tabs.push(tab);
                file = rest;
            }
            // Resynchronise at the next gzip member. One that is not a tab's JSON fails quickly, and is
            // skipped in turn.
            Err(fault) => {
                first_fault.get_or_insert(fault);
                let next = file.windows(GZIP_MAGIC.len()).skip(1).position(|bytes| bytes == GZIP_MAGIC);
                file = next.map_or(&[], |offset| &file[offset + 1..]);
            }
        }
    }
    if tabs.is_empty() { Err(first_fault.unwrap_or(StorageError::Damaged)) } else { Ok((tabs, first_fault)) }
}

fn decode_tab(input: &mut &[u8]) -> Result<StoredTab, StorageError> {
    let mut json = Vec::new();
    GzDecoder::new(&mut *input)
        .take(MAX_JSON_BYTES)
        .read_to_end(&mut json)
        .map_err(|_| StorageError::Damaged)?;
    let metadata: Metadata = from_json(&json, VERSION)?;
    let mut patterns: Vec<Pattern> = Vec::new();
    for generation in metadata.generations {
        let pattern = match patterns.last() {
            Some(last) if last.generation() == generation => last.clone(),
            _ => unwatched(async |_| format::read_stored(&mut GzDecoder::new(&mut *input)).await)
                .map_err(|error| StorageError::Unreadable(error.to_string()))?,
        };
        patterns.push(pattern);
    }
    let is_sound =
        metadata.generations.is_sorted() && patterns.iter().map(Pattern::generation).eq(metadata.generations);
    let patterns = patterns.try_into().ok().filter(|_| is_sound).ok_or(StorageError::Damaged)?;
    Ok(StoredTab { metadata, patterns })
}
