//! Reads a list of live cells from a spreadsheet (CSV or TSV) that has other columns besides x and y:
//!
//! ```text
//! id;row;col;remarks
//! 1;0;1;the top cell
//! 2;1;2;
//! ```
//!
//! A header row identifies the columns. Without one, the first two are x and y, and the third must be text,
//! because there would be no way to know what a third number means.

use super::{
    Cause, Detection, Line, Notes, Reader,
    coordinates::{Axis, axis, coordinate, list_readings},
    readings::Readings,
};
use crate::life::{Cell, Pattern, limit::Memory};

/// The field separators, in the order in which they are tried. A space stands for any run of white space.
const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];

/// Headings that mark a column as the cell's state. Ignoring such a column would bring dead cells to life.
const STATE_HEADINGS: [&str; 6] = ["state", "alive", "live", "is_alive", "value", "status"];

/// The header row must be among this many lines from the top, not counting comments.
const MAX_LINES_ABOVE_HEADER: usize = 20;

/// A header is accepted even if this many malformed rows follow it, so that they are reported as errors
/// instead of being skipped.
const MAX_FAULTY_ROWS: usize = 2;

/// Splits `line` into fields, and removes their quotes.
fn split(line: &Line, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let is_separator = |symbol: char| {
        is_quoted ^= symbol == '"';
        !is_quoted && (symbol == separator || (separator == ' ' && symbol.is_whitespace()))
    };
    let fields = line.text.split(is_separator).map(|field| field.trim().trim_matches('"'));
    // `Lines` strips leading tabs as indentation, so restore the empty fields that they separated.
    let empty = std::iter::repeat_n("", if separator == '\t' { line.indentation } else { 0 });
    empty.chain(fields.filter(|field| separator != ' ' || !field.is_empty())).collect()
}

/// Parses an integer, which a spreadsheet may have written as `3.0` or `3E+00`.
fn whole_number(field: &str) -> Result<i64, Cause> {
    let decimal = field.parse().ok().filter(|number: &f64| number.fract() == 0.0 && number.abs() < 1e15);
    decimal.map_or_else(|| coordinate(field), |number| Ok(number as i64))
}

fn is_number(field: &str) -> bool {
    field.contains(|symbol: char| symbol.is_ascii_digit()) && field.parse::<f64>().is_ok()
}

fn parse_state(field: &str) -> Option<u32> {
    match &field.to_ascii_lowercase()[..] {
        "true" | "yes" | "alive" | "live" | "on" => Some(1),
        "false" | "no" | "dead" | "off" => Some(0),
        number => whole_number(number).ok()?.try_into().ok(),
    }
}

/// The separator, and the index of each meaningful field in a row.
#[derive(Clone, Copy)]
struct Columns {
    separator: char,
    x: usize,
    y: usize,
    state: Option<usize>,
}

impl Columns {
    /// Returns the columns if `line` is a header row that names x, y and at least one other column.
    fn of_header(line: &Line) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let headings = split(line, separator);
            let column = |target: Axis| headings.iter().position(|heading| axis(heading) == Some(target));
            let is_state =
                |heading: &&str| STATE_HEADINGS.iter().any(|known| known.eq_ignore_ascii_case(heading));
            let state = headings.iter().position(is_state);
            let (x, y) = (column(Axis::X)?, column(Axis::Y)?);
            (headings.len() > 2).then_some(Self { separator, x, y, state })
        })
    }

    /// Returns the columns if `line` is two numbers followed by text.
    fn of_bare_row(line: &Line) -> Option<Self> {
        let is_remark =
            |field: &&str| field.matches(char::is_alphabetic).count() > 1 && parse_state(field).is_none();
        let mut candidates =
            SEPARATORS.into_iter().map(|separator| Self { separator, x: 0, y: 1, state: None });
        candidates.find(|columns| {
            let fields = split(line, columns.separator);
            columns.is_row(&fields) && fields[2..].iter().any(is_remark) && parse_state(fields[2]).is_none()
        })
    }

    fn has_row_in(self, line: &Line) -> bool {
        self.is_row(&split(line, self.separator))
    }

    /// Returns whether `fields` look like a row in which at least one coordinate is a number. This is never
    /// so with spaces as separators, because ordinary prose would qualify.
    fn is_faulty_row(self, fields: &[&str]) -> bool {
        let has_number = |&column: &usize| fields.get(column).is_some_and(|field| is_number(field));
        self.separator != ' ' && fields.len() > 1 && [self.x, self.y].iter().any(has_number)
    }

    fn is_row(self, fields: &[&str]) -> bool {
        [self.x, self.y].iter().all(|&column| fields.get(column).is_some_and(|field| is_number(field)))
    }
}

pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    let lines = || head.iter().enumerate().filter(|(_, line)| !line.is_comment && !line.is_fence());
    let with_header = lines().take(MAX_LINES_ABOVE_HEADER).find_map(|(index, line)| {
        let columns = Columns::of_header(line)?;
        // A row whose first field begins with `#` looks like a comment, but still counts.
        let below = head[index + 1..].iter().filter(|line| !line.is_comment || columns.has_row_in(line));
        below.take(MAX_FAULTY_ROWS + 1).any(|line| columns.has_row_in(line)).then_some((columns, index, true))
    });
    let (columns, first, has_header) = with_header.or_else(|| {
        let columns = lines().find_map(|(_, line)| Columns::of_bare_row(line))?;
        Some((columns, head.iter().position(|line| columns.has_row_in(line))?, false))
    })?;
    let rows = head[first..].iter().filter(|line| columns.has_row_in(line)).count();
    // Prose can also begin with two numbers, so without a header most lines must be rows.
    if !has_header && (rows < 2 || 2 * rows <= lines().count()) {
        return None;
    }
    let (cells, notes) = list_readings(!has_header, memory);
    let first_row = head[first].number + usize::from(has_header);
    let reader = ColumnsReader { columns, first_row, has_header, is_in_quotes: false, cells, notes };
    // Counting the header as a row ranks this format above one that would ignore the header.
    Some(Detection::new(head[first].number, rows + usize::from(has_header), reader))
}

struct ColumnsReader {
    columns: Columns,
    /// The number of the first line that could be a row.
    first_row: usize,
    has_header: bool,
    /// Whether the previous line ended inside a quoted field, which then continues on this line.
    is_in_quotes: bool,
    cells: Readings,
    notes: Notes,
}

impl ColumnsReader {
    fn row(&mut self, fields: &[&str]) -> Result<(), Cause> {
        let Columns { x, y, state, .. } = self.columns;
        self.notes.expect_more_cells()?;
        let [x_value, y_value] = [x, y].map(|column| whole_number(fields.get(column).unwrap_or(&"")));
        let cell = Cell::new(x_value?, y_value?);
        let is_ignored = |(column, field): (usize, &&str)| {
            ![Some(x), Some(y), state].contains(&Some(column)) && !field.is_empty()
        };
        if fields.iter().enumerate().any(is_ignored) {
            self.notes.notice_once("columns", "The other columns were ignored.".to_owned());
        }
        let state = match state.map(|column| fields.get(column).copied().unwrap_or_default()) {
            Some(field) => parse_state(field).ok_or_else(|| {
                Cause::Field(format!("{field:.20}"), "a state is a whole number, or TRUE or FALSE")
            })?,
            None if !self.has_header && fields.get(2).is_some_and(|field| parse_state(field).is_some()) => {
                return Err(Cause::Malformed("a third number needs a header row, such as x,y,state"));
            }
            None => 1,
        };
        let state = self.notes.check_state(state)?;
        if state > 0 {
            self.cells.taken.add_states(cell, 1, state)?;
            self.cells.add_other(Cell::new(cell.y, cell.x));
        }
        Ok(())
    }
}

impl Reader for ColumnsReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        let (separator, has_odd_quotes) = (self.columns.separator, line.text.matches('"').count() % 2 == 1);
        let fields = split(line, separator);
        // A spreadsheet's error values, such as `#N/A`, look like comments but must be reported as bad rows.
        let is_remark = line.is_comment && fields.first().is_none_or(|field| field.contains(' '));
        if self.notes.is_past_fence(line) {
            self.notes.add_trailing(line, false);
        } else if self.is_in_quotes || line.is_continuation {
            self.is_in_quotes ^= has_odd_quotes;
        } else if line.number >= self.first_row
            && (self.columns.is_row(&fields) || (!is_remark && self.columns.is_faulty_row(&fields)))
        {
            // A quotation mark in the middle of a field, as in 5" wide, does not start a quoted field.
            self.is_in_quotes = has_odd_quotes && line.text.contains(&format!("{separator}\""));
            self.row(&fields)?;
        } else if line.is_comment {
            self.notes.add_rule_or_comment(line)?;
        } else if line.number >= self.first_row && fields.iter().any(|field| !field.is_empty()) {
            self.notes.add_interruption(line);
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        if self.is_in_quotes {
            return Err(Cause::Malformed("a quotation mark is not closed, so rows may have been missed"));
        }
        self.cells.into_pattern(self.notes)
    }
}
