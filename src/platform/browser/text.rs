//! Decoding text with the browser's own decoder. The desktop's library would add 130 kB of tables for
//! encodings that are never asked for.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// UTF-16 is decoded in one piece, so it has a lower limit than UTF-8.
const MAX_UTF16_BYTES: usize = 128 << 20;

/// Converts `input` to UTF-8, if it starts with the byte-order mark of another encoding.
pub fn as_utf8<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut input = BufReader::new(input);
    let encoding = match input.fill_buf()? {
        [0xff, 0xfe, ..] => "utf-16le",
        [0xfe, 0xff, ..] => "utf-16be",
        _ => return Ok(Box::new(input)),
    };
    let mut bytes = Vec::new();
    if input.take(MAX_UTF16_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_UTF16_BYTES {
        return Err(io::Error::other("a browser reads at most 128 MiB of UTF-16"));
    }
    Ok(Box::new(Cursor::new(TextDecoder::new(encoding).decode(&bytes))))
}
