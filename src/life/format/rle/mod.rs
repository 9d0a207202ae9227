//! Run-length encoding: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, then the rows.
//!
//! In the rows, `b` is a dead cell, `o` a live one and `$` the end of a row, each with an optional
//! count before it. `!` ends the pattern. Rules with more states write `.` and `A` to `yO` instead.

mod look;
mod reader;
mod writer;

pub(super) use self::{
    look::{header_start, is_header, is_whole_headerless},
    reader::{RleReader, reader, recognise},
    writer::{expected_bytes, write},
};
