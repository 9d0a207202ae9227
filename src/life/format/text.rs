//! Turns bytes, however they were saved, into text whose lines end in `\n`.

use std::io::Read;

use super::{Cause, ReadError};

const MOST_BYTES: u64 = 1 << 30;

pub(super) fn read(input: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    if input.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(Cause::TooLong.into());
    }
    let mut text = match &bytes[..] {
        [0x1f, 0x8b, ..] => return Err(Cause::OtherFormat("compressed with gzip").into()),
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        // Older files that are not UTF-8 are nearly all Latin-1, in which each byte is its character.
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect()),
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
