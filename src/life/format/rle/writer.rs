//! Writes RLE, in lines of at most 70 characters. A rule file that is not built in follows the final `!`.

use std::io::{self, Write};

use crate::life::{Bounds, Cell, Pattern, format::notes};

const LINE_LENGTH: usize = 70;

/// Estimates the length of the file, at two bytes for each run of live cells.
pub fn expected_bytes(pattern: &Pattern) -> u128 {
    let runs =
        pattern.cells.sum_over_leaves(|leaf| leaf.iter().map(|row| (row & !(row << 1)).count_ones()).sum());
    runs.saturating_mul(2)
}

pub fn write(pattern: &Pattern, bounds: Option<Bounds>, output: &mut impl Write) -> io::Result<()> {
    let area @ Bounds { x: left, y: top, .. } = bounds.unwrap_or(Bounds { x: 0, y: 0, width: 0, height: 0 });
    // Golly looks for the `#CXRLE` line only at the very top of the file.
    if pattern.generation > 0 {
        writeln!(output, "#CXRLE Pos={left},{top} Gen={}", pattern.generation)?;
    } else if (left, top) != (0, 0) || pattern.rule.grid.is_some() {
        writeln!(output, "#CXRLE Pos={left},{top}")?;
    }
    notes::write(pattern, ["#N", "#O", "#C"], output)?;
    write_area(pattern, area, output)?;
    pattern.rule.own_file().map_or(Ok(()), |file| write!(output, "\n{}", file.text))
}

/// Writes the header and the rows of `area`, which must hold all the cells.
pub fn write_area(pattern: &Pattern, area: Bounds, output: &mut impl Write) -> io::Result<()> {
    let Bounds { x: left, y: top, width, height } = area;
    writeln!(output, "x = {width}, y = {height}, rule = {}", pattern.rule)?;

    let mut line = Vec::new();
    let mut put = |count: u64, symbol: &[u8]| -> io::Result<()> {
        let before = line.len();
        if count > 1 {
            write!(line, "{count}")?;
        }
        line.extend(if count > 0 { symbol } else { &[] });
        if line.len() > LINE_LENGTH {
            output.write_all(&line[..before])?;
            output.write_all(b"\n")?;
            line.drain(..before);
        }
        Ok(())
    };
    let mut pen = Cell::new(left, top);
    let has_two_states = pattern.rule.family.state_count() == 2;
    pattern.cells.for_each_run(&mut |start, length, state| {
        put(start.y.abs_diff(pen.y), b"$")?;
        put(
            start.x.abs_diff(if start.y == pen.y { pen.x } else { left }),
            if has_two_states { b"b" } else { b"." },
        )?;
        pen = Cell::new(start.x + length as i64, start.y);
        let letters = [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24];
        put(length, if has_two_states { b"o" } else { &letters[usize::from(state <= 24)..] })
    })?;
    put(1, b"!")?;
    output.write_all(&line)?;
    writeln!(output)
}
