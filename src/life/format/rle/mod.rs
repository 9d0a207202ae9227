//! Reads and writes RLE (run-length encoding, `.rle`), the most common format for patterns:
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4
//! #N Glider
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```
//!
//! The `#` lines are optional. Golly's `#CXRLE` extension records the position and the generation. In the
//! rows, `b` is a dead cell, `o` a live one and `$` the end of a row, and each may have a repeat count before
//! it. `!` ends the pattern.
//!
//! Multi-state rules write `.` for state 0, `A` to `X` for states 1 to 24, and `pA` to `yO` for 25 to 255.

mod look;
mod reader;
mod writer;

pub(super) use self::{
    look::{header_start, is_header, is_whole_headerless},
    reader::{RleReader, read_rows, reader, recognise},
    writer::{expected_bytes, write, write_area},
};
