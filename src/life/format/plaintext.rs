//! Writes plaintext (`.cells`): comments after `!`, and then a picture with `.` for a dead cell and `O` for a
//! live one. The `picture` module reads it.
//!
//! ```text
//! !Name: Glider
//! .O
//! ..O
//! OOO
//! ```

use std::io::{self, Read, Write};

use super::notes;
use crate::life::{Bounds, Cell, Pattern};

pub(super) fn write(pattern: &Pattern, bounds: Option<Bounds>, output: &mut impl Write) -> io::Result<()> {
    notes::write(pattern, ["!Name:", "!Author:", "!"], output)?;
    let Some(bounds) = bounds else { return writeln!(output, ".") };
    let mut pen = bounds.top_left();
    pattern.cells.for_each_run(&mut |start, length, _| {
        while pen.y < start.y {
            // Some programs skip blank lines, so an empty row gets a dot.
            output.write_all(if pen.x == bounds.x { b".\n" } else { b"\n" })?;
            pen = Cell::new(bounds.x, pen.y + 1);
        }
        for (symbol, count) in [(b'.', start.x.abs_diff(pen.x)), (b'O', length)] {
            let mut symbols = io::repeat(symbol).take(count);
            let mut piece = [0; 64];
            while let read @ 1.. = symbols.read(&mut piece)? {
                output.write_all(&piece[..read])?;
            }
        }
        pen.x = start.x + length as i64;
        io::Result::Ok(())
    })?;
    writeln!(output)
}
