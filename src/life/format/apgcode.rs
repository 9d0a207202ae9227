//! Reads and encodes apgcodes, the names that Catagolue gives to objects. The glider is `xq4_153`:
//!
//! ```text
//! 1 5 3
//! O O O    bit 0
//! . . O    bit 1
//! . O .    bit 2
//! ```
//!
//! The prefix says what the object is: `xs` and the population for a still life, or `xp` (oscillator) or `xq`
//! (spaceship) and the period. After the underscore come the cells, in *extended Wechsler format*. Each
//! base-32 digit is a column of five cells, with the lowest bit on top, and `z` starts the next strip of five
//! rows. `w` and `x` stand for two and three empty columns, and `y` followed by a base-36 digit `n` for
//! `n + 4`. A rule may follow a slash, as in Catagolue's URLs.

use std::collections::BTreeMap;

use super::{Cause, Detection, Line, Notes, Reader};
use crate::{
    bits::set_bits,
    life::{Bounds, Cell, Pattern, cell_set::CellSetBuilder, limit::Memory},
};

/// Also accepts the `ov`, `zz` and `yl` codes, which encode no cells, so that the reader can explain that.
pub(super) fn could_be_code(line: &str) -> bool {
    line.split_once('_').is_some_and(|(prefix, _)| {
        let kind = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
        matches!(kind, "ov" | "zz") || (matches!(kind, "xs" | "xp" | "xq" | "yl") && kind != prefix)
    })
}

pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    let first = head.iter().position(|line| could_be_code(&line.text))?;
    let reader =
        ApgcodeReader { notes: Notes::default(), cells: CellSetBuilder::new(memory), has_code: false };
    Some(Detection::new(head[first].number, head.len() - first, reader))
}

struct ApgcodeReader {
    notes: Notes,
    cells: CellSetBuilder,
    has_code: bool,
}

impl ApgcodeReader {
    fn decode(&mut self, code: &str) -> Result<(), Cause> {
        let (prefix, columns) = code.split_once('_').filter(|_| code.starts_with('x')).ok_or(Cause::Malformed(
            "this apgcode names a kind of growth and does not spell out cells; only xs, xp and xq codes do",
        ))?;
        let unexpected = |symbol| {
            Cause::Unexpected(symbol, "an apgcode has only digits and small letters after its underscore")
        };
        let mut digits = columns
            .chars()
            .map(|c| c.to_digit(36).filter(|_| !c.is_uppercase()).ok_or_else(|| unexpected(c)));
        let (mut pen, mut population) = (Cell::default(), 0);
        while let Some(digit) = digits.next() {
            match digit? {
                // The digits 32 to 35 are `w`, `x`, `y` and `z`.
                32 => pen.x += 2,
                33 => pen.x += 3,
                34 => {
                    let gap = digits.next().ok_or(Cause::Malformed("the apgcode is cut off after a y"))??;
                    pen.x += 4 + i64::from(gap);
                }
                35 => pen = Cell::new(0, pen.y + 5),
                column => {
                    set_bits(column.into())
                        .try_for_each(|row| self.cells.add_run(pen.moved(0, row as i64), 1))?;
                    population += column.count_ones();
                    pen.x += 1;
                }
            }
        }
        if prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(population)) {
            return Err(Cause::Malformed("the apgcode does not have as many cells as its prefix says"));
        }
        Ok(())
    }
}

impl Reader for ApgcodeReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        if self.has_code && line.is_continuation && !line.is_comment {
            return Err(Cause::Malformed("expected one apgcode, of at most 65,536 characters"));
        }
        if self.has_code {
            self.notes.add_trailing(line, false);
        } else if line.is_comment {
            self.notes.add_comment(line);
        } else {
            self.has_code = true;
            let (code, rule) = line.text.split_once('/').unwrap_or((&line.text, "Life"));
            self.notes.set_rule(rule, line)?;
            self.notes.pattern.name.get_or_insert_with(|| code.to_owned());
            self.decode(code)?;
        }
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.has_code
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        Ok(self.notes.with_cells(self.cells.build()?))
    }
}

/// Encodes `cells` in extended Wechsler format, the part of an apgcode after the underscore. The caller
/// chooses the canonical phase and orientation.
pub fn spell(cells: impl Iterator<Item = Cell> + Clone) -> String {
    let Some(corner) = Bounds::around(cells.clone()).map(Bounds::top_left) else { return "0".to_owned() };
    let mut columns = BTreeMap::<(i64, i64), u32>::new();
    for cell in cells {
        let (x, y) = (cell.x - corner.x, cell.y - corner.y);
        *columns.entry((y / 5, x)).or_default() |= 1 << (y % 5);
    }
    let digit = |value: i64| char::from_digit(value as u32, 36);
    let (mut code, mut pen) = (String::new(), (0, 0));
    for ((strip, x), column) in columns {
        while pen.0 < strip {
            code.push('z');
            pen = (pen.0 + 1, 0);
        }
        while pen.1 < x {
            let gap = (x - pen.1).min(39);
            code.push(['0', 'w', 'x', 'y'][gap.min(4) as usize - 1]);
            code.extend((gap >= 4).then(|| digit(gap - 4)).flatten());
            pen.1 += gap;
        }
        code.extend(digit(column.into()));
        pen.1 += 1;
    }
    code
}
