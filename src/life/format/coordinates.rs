//! Reads a bare list of the coordinates of live cells, in any of the ways that people and programs write one:
//!
//! ```text
//! x,y      3        [(1, 0), (2, 1)]
//! 1,0      1 0      [{"x": 1, "y": 0}, {"x": 2, "y": 1}]
//! 2,1      2 1      [1, 0, 2, 1, 0, 2]
//!          0 2
//! ```
//!
//! The list may have a header or a count above it. If neither a header nor labels name the axes, x is assumed
//! to come first, and the opposite order is offered as an alternative.

use super::{
    Cause, Detection, Line, Notes, Reader,
    fields::{Field, Token, Tokeniser},
    readings::Readings,
};
use crate::{
    life::{Cell, Pattern, limit::Memory},
    wording::grouped,
};

pub(super) const NOT_A_PAIR: Cause = Cause::Malformed("expected two whole numbers: a column and a row");

pub(super) fn coordinate(text: &str) -> Result<i64, Cause> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    text.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        PosOverflow | NegOverflow => Cause::NumberTooLarge,
        _ => Cause::Field(format!("{text:.20}"), "a coordinate is a whole number"),
    })
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    X,
    Y,
}

/// Returns the axis that a heading or label names, if any.
pub(super) fn axis(name: &str) -> Option<Axis> {
    let is_one_of = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    (is_one_of(&["x", "col", "column"]).then_some(Axis::X)).or(is_one_of(&["y", "row"]).then_some(Axis::Y))
}

/// Returns the axis of the first column, if `line` is a header row such as `x,y` or `# row col`.
fn header(line: &Line) -> Option<Axis> {
    let mut words = line.text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(axis);
    let (first, second) = (words.next()??, words.next()??);
    (first != second && words.next().is_none()).then_some(first)
}

/// Returns whether `field` is a number, or `None` if it is empty or is labelled as something other than an
/// axis.
fn is_number(field: Field) -> Option<bool> {
    let digits = field.text.strip_prefix(['-', '+']).unwrap_or(field.text);
    let is_coordinate = !field.text.is_empty() && (field.label.is_empty() || axis(field.label).is_some());
    is_coordinate.then(|| digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok())
}

/// A summary of one record (normally one pair) among the first lines, used to detect the format.
#[derive(Default)]
struct Record {
    /// The line where the outermost bracket around the record opens, or else the record's own line.
    line: usize,
    /// The number of fields.
    length: usize,
    is_labelled: bool,
    /// Whether every field consists of 0s and 1s, so that the record could also be a row of a picture.
    is_binary: bool,
    has_words: bool,
}

fn records(head: &[Line]) -> Vec<Record> {
    let (mut fields, mut records, mut record) = (Tokeniser::default(), Vec::new(), None);
    let mut opening = 0;
    for line in head {
        if line.is_comment || !fields.accepts(line, is_number) {
            continue;
        }
        opening = if fields.is_in_brackets() { opening } else { line.number };
        // Errors are ignored here, because the reader reports them with their line.
        let _error = fields.split(line, &mut |token| {
            match token {
                Token::Field(field) if is_number(field).is_some() => {
                    let record =
                        record.get_or_insert(Record { line: opening, is_binary: true, ..Record::default() });
                    record.length += 1;
                    record.has_words |= is_number(field) == Some(false);
                    record.is_labelled |= !field.label.is_empty();
                    record.is_binary &= field.text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
                }
                Token::Field(_) => {}
                Token::EndOfRecord => records.extend(record.take()),
            }
            Ok(())
        });
    }
    records.extend(record);
    records
}

/// Creates the cell collector and the notes for a list of coordinates. If the order of x and y `is_guess`,
/// this adds a notice that says so, and also collects the cells in the opposite order.
pub(super) fn list_readings(is_guess: bool, memory: Memory) -> (Readings, Notes) {
    let mut notes = Notes::default();
    if is_guess {
        notes.notice("Read as a list of live cells, each as x and then y.".to_owned());
    }
    (Readings::new(is_guess.then(|| "Take as row and column".to_owned()), memory), notes)
}

pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    let records = records(head);
    // The pairs may be preceded by their count, and the count by the size of the grid.
    let counted = records.iter().take(3).rposition(|record| record.length == 1);
    let counted = counted.filter(|&at| records[at].line < records.get(at + 1).map_or(0, |next| next.line));
    let listed = &records[counted.map_or(0, |at| at + 1)..];
    let first = listed.first()?;
    let is_flat = listed.len() == 1 && first.length >= 6 && !first.is_binary && !first.has_words;
    let is_pair = |record: &&Record| record.length == 2 && !record.has_words;
    let rows = if is_flat { first.length / 2 } else { listed.iter().filter(is_pair).count() };
    let prose =
        head.iter().filter(|line| !line.is_comment && !line.is_fence() && header(line).is_none()).count();
    if 2 * rows <= listed.len() || (rows == 1 && prose > records.len()) {
        return None;
    }

    let count_line = counted.map(|at| records[at].line);
    let above = head.iter().rev().filter(|line| line.number < first.line && Some(line.number) != count_line);
    let (header_line, first_axis) = above.take(1).find_map(|line| Some((line.number, header(line)?))).unzip();
    let is_guess = first_axis.is_none() && !first.is_labelled;
    let (cells, mut notes) = list_readings(is_guess, memory);
    if is_guess && listed.iter().all(|record| record.is_binary) {
        notes.notice(format!("From line {} it could also be a grid two cells wide.", first.line));
    }
    let (first_pair, first_axis) = (first.line, first_axis.unwrap_or(Axis::X));
    let pairs = Pairs { notes, cells, first_axis, is_flat, pair: [None; 2], count: 0 };
    let reader =
        CoordinatesReader { fields: Tokeniser::default(), pairs, first_pair, count_line, stated_count: None };
    let first_line = [Some(first_pair), count_line, header_line].into_iter().flatten().min()?;
    Some(Detection::new(first_line, rows, reader))
}

struct CoordinatesReader {
    fields: Tokeniser,
    pairs: Pairs,
    /// The number of the line on which the pairs start.
    first_pair: usize,
    count_line: Option<usize>,
    stated_count: Option<u64>,
}

/// Assembles tokens into pairs, and pairs into cells.
struct Pairs {
    notes: Notes,
    cells: Readings,
    first_axis: Axis,
    /// Whether all coordinates are in one flat list, as in the cell lists of Golly's scripts.
    is_flat: bool,
    /// The coordinates of the current pair, indexed by [`Axis`].
    pair: [Option<i64>; 2],
    count: u64,
}

impl Pairs {
    fn token(&mut self, token: Token, line: &Line) -> Result<(), Cause> {
        match token {
            Token::Field(field) if field.text.is_empty() => {}
            Token::Field(field) if is_number(field).is_none() => {
                self.notes.apply_setting(field.label, field.text, line)?
            }
            Token::Field(field) => {
                let next = self.first_axis as usize ^ usize::from(self.pair != [None; 2]);
                let place = axis(field.label).map_or(next, |axis| axis as usize);
                if self.pair[place].replace(coordinate(field.text)?).is_some() {
                    return Err(NOT_A_PAIR);
                }
                if self.is_flat && !self.pair.contains(&None) {
                    self.token(Token::EndOfRecord, line)?;
                }
            }
            Token::EndOfRecord => match std::mem::take(&mut self.pair) {
                [None, None] => {}
                [Some(x), Some(y)] => {
                    self.notes.expect_more_cells()?;
                    self.cells.taken.add_run(Cell::new(x, y), 1)?;
                    self.cells.add_other(Cell::new(y, x));
                    self.count += 1;
                }
                _ => return Err(NOT_A_PAIR),
            },
        }
        Ok(())
    }
}

impl Reader for CoordinatesReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        let notes = &mut self.pairs.notes;
        if notes.is_past_fence(line) {
            notes.add_trailing(line, false);
        } else if line.is_comment {
            notes.add_rule_or_comment(line)?;
        } else if Some(line.number) == self.count_line {
            self.stated_count = line.text.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        } else if line.number < self.first_pair {
            if header(line).is_none() {
                notes.add_comment(line);
            }
        } else if self.fields.accepts(line, is_number) {
            self.fields.split(line, &mut |token| self.pairs.token(token, line))?;
        } else {
            notes.add_interruption(line);
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        self.fields.expect_closed()?;
        let Pairs { mut notes, cells, count, .. } = self.pairs;
        if let Some(line) = self.count_line.filter(|_| self.stated_count != Some(count)) {
            let count = grouped(count);
            notes.notice(format!("Line {line} was not read as cells, and is not their count: {count}."));
        }
        cells.into_pattern(notes)
    }
}
