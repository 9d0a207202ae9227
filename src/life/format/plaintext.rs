//! Plaintext: `!` comments, then a picture with `.` for a dead cell and `O` for a live one.

use std::io::{self, Read, Write};

use super::{Cause, Line, Notes, Reader, notes};
use crate::life::{Bounds, Cell, Pattern, cell_set::CellSetBuilder, limit::Memory};

const LIVE: [char; 4] = ['O', '*', 'o', 'X'];

/// A row with a mistake in it must count too, or it would be skipped in silence.
pub(super) fn could_be_row(line: &str) -> bool {
    let usual = line.chars().filter(|c| *c == '.' || LIVE.contains(c)).count();
    let others = line.chars().filter(|c| *c != ' ').count() - usual;
    usual > 0 && (others == 0 || (usual > others && line.contains(['.', '*', 'O'])))
}

/// Adds the live cells of a `row` that starts at `pen`, and moves the pen past it.
pub(super) fn read_row(row: &str, pen: &mut Cell, cells: &mut CellSetBuilder) -> Result<(), Cause> {
    for symbol in row.chars() {
        if LIVE.contains(&symbol) {
            cells.add_run(*pen, 1)?;
        } else if symbol != '.' {
            return Err(Cause::Unexpected(
                symbol,
                "a row of the picture has only . for a dead cell and O or * for a live one",
            ));
        }
        pen.x = pen.x.saturating_add(1);
    }
    Ok(())
}

const UNEVEN: Cause =
    Cause::Malformed("the rows are indented unevenly; if the spaces are dead cells, write them as dots");

pub(super) struct PlaintextReader {
    notes: Notes,
    cells: CellSetBuilder,
    pen: Cell,
    /// The number of the line before, once the picture has begun.
    previous_line: Option<usize>,
    /// Of the first row, which often loses it when it is copied, and of the rest.
    indentations: [Option<usize>; 2],
    has_dots: bool,
    is_finished: bool,
}

impl PlaintextReader {
    pub fn new(memory: Memory) -> Self {
        Self {
            notes: Notes::default(),
            cells: CellSetBuilder::new(memory),
            pen: Cell::default(),
            previous_line: None,
            indentations: [None; 2],
            has_dots: false,
            is_finished: false,
        }
    }
}

impl Reader for PlaintextReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        // A blank line is a row of dead cells, and a comment is no row at all.
        if let Some(previous) = self.previous_line.as_mut() {
            let lines = line.number - std::mem::replace(previous, line.number);
            self.pen.y += lines.saturating_sub(line.is_comment.into()) as i64;
        }
        self.is_finished |= line.is_fence();
        if self.is_finished {
            self.notes.trailing(line, could_be_row(&line.text));
        } else if line.is_comment {
            self.notes.remark(line);
        } else {
            self.previous_line = Some(line.number);
            if !line.is_continuation {
                self.pen.x = 0;
                self.indentations = match self.indentations {
                    [None, _] => [Some(line.indentation), None],
                    [first, None] => [first, Some(line.indentation)],
                    [_, Some(rest)] if rest != line.indentation => return Err(UNEVEN),
                    both => both,
                };
            }
            self.has_dots |= line.text.contains('.');
            read_row(&line.text, &mut self.pen, &mut self.cells)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        if let [Some(first), Some(rest)] = self.indentations
            && (first > rest || (first < rest && !self.has_dots))
        {
            return Err(UNEVEN);
        }
        Ok(self.notes.with_cells(self.cells.build()?))
    }
}

pub(super) fn write(pattern: &Pattern, bounds: Option<Bounds>, output: &mut impl Write) -> io::Result<()> {
    notes::write(pattern, ["!Name:", "!Author:", "!"], output)?;
    let Some(bounds) = bounds else { return writeln!(output, ".") };
    let mut pen = bounds.top_left();
    pattern.cells.for_each_run(&mut |start, length| {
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
