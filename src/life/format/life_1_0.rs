//! Life 1.05, which places pictures with `#P x y`, and Life 1.06, which lists one `x y` a line.
//! Files do not always say rightly which they are, so one reader takes both.

use std::{
    io::{self, Write},
    num::IntErrorKind,
};

use super::{Cause, Line, Notes, Reader, notes, plaintext};
use crate::life::{Bounds, Cell, Pattern, Rule, cell_set::CellSetBuilder, limit::Memory};

pub(super) fn coordinate(text: &str) -> Result<i64, Cause> {
    text.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Cause::NumberTooLarge,
        _ => Cause::Setting(format!("{text:.60}")),
    })
}

fn pair(text: &str) -> Result<Cell, Cause> {
    let mut numbers =
        text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(x), Some(y), None) => Ok(Cell::new(coordinate(x)?, coordinate(y)?)),
        _ => Err(Cause::Malformed("expected two whole numbers: a column and a row")),
    }
}

pub(super) fn is_coordinates(line: &str) -> bool {
    pair(line).is_ok()
}

pub(super) struct LifeReader {
    notes: Notes,
    cells: CellSetBuilder,
    /// The top left of the picture being read.
    corner: Cell,
    /// Where its last row ended, once it has one.
    pen: Option<Cell>,
    is_finished: bool,
}

impl LifeReader {
    pub fn new(memory: Memory) -> Self {
        Self {
            notes: Notes::default(),
            cells: CellSetBuilder::new(memory),
            corner: Cell::default(),
            pen: None,
            is_finished: false,
        }
    }
}

impl Reader for LifeReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        self.is_finished |= line.is_fence();
        match notes::tagged(line) {
            _ if self.is_finished => {}
            Some((signature, _)) if signature.eq_ignore_ascii_case("Life") => {}
            // A bare `#N` asks for the normal rule.
            Some(("N", "")) => self.notes.pattern.rule = Rule::default(),
            Some(("R" | "r", rule)) => self.notes.set_rule(rule)?,
            Some(("P", place)) => {
                (self.corner, self.pen) =
                    (if place.is_empty() { Cell::default() } else { pair(place)? }, None)
            }
            _ if line.is_comment => self.notes.remark(line),
            _ if line.text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') => {
                self.cells.add_run(pair(&line.text)?, 1)?;
            }
            _ => {
                let mut pen = match self.pen {
                    Some(pen) if line.is_continuation => pen,
                    Some(pen) => Cell::new(self.corner.x, pen.y.saturating_add(1)),
                    None => self.corner,
                };
                plaintext::read_row(&line.text, &mut pen, &mut self.cells)?;
                self.pen = Some(pen);
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        Ok(self.notes.with_cells(self.cells.build()?))
    }
}

pub(super) fn expected_bytes(pattern: &Pattern, bounds: Bounds) -> u128 {
    let line = format!("{} {}\n", bounds.width / 2, bounds.height / 2);
    pattern.population().saturating_mul(line.len() as u128)
}

pub(super) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "#Life 1.06")?;
    notes::write(pattern, ["#D Name:", "#D Author:", "#D"], output)?;
    if pattern.rule != Rule::default() {
        writeln!(output, "#R {}", pattern.rule)?;
    }
    pattern.cells.for_each_run(&mut |Cell { x, y }, length| {
        (x..x + length as i64).try_for_each(|x| writeln!(output, "{x} {y}"))
    })
}
