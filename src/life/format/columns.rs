//! A spreadsheet's list of live cells that has other columns beside x and y, such as `x,y,Remarks` or `id;row;col`.
//!
//! A header row says which columns are which. Without one, the first two are x and y, and the rest must be words,
//! since nothing would tell what a third number means.

use super::{
    Cause, Line, Match, Notes, Reader,
    coordinates::{Axis, axis, coordinate},
    readings::Readings,
};
use crate::life::{Cell, Pattern, limit::Memory};

/// In the order in which they are tried. A space stands for any run of white space.
const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];

/// Headings of a column that gives each cell's state, and so must not be ignored.
const STATE_HEADINGS: [&str; 6] = ["state", "alive", "live", "is_alive", "value", "status"];

/// A header row is looked for among this many lines that are not comments.
const MAX_LINES_ABOVE_HEADER: usize = 20;

/// A header counts even with this many faulty rows below it, so that they are reported and not passed over.
const MAX_FAULTY_ROWS: usize = 2;

/// The fields of `line`, without their quotes.
fn split(line: &Line, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let is_separator = |symbol: char| {
        is_quoted ^= symbol == '"';
        !is_quoted && (symbol == separator || (separator == ' ' && symbol.is_whitespace()))
    };
    let fields = line.text.split(is_separator).map(|field| field.trim().trim_matches('"'));
    // Empty fields at the start of a row with tabs have been taken for indentation.
    let empty = std::iter::repeat_n("", if separator == '\t' { line.indentation } else { 0 });
    empty.chain(fields.filter(|field| separator != ' ' || !field.is_empty())).collect()
}

/// A spreadsheet may write a whole number as `3.0` or `3E+00`.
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

/// Which field of a row is which.
#[derive(Clone, Copy)]
struct Columns {
    separator: char,
    x: usize,
    y: usize,
    state: Option<usize>,
}

impl Columns {
    /// If `line` is a header row that names x, y and something else.
    fn of_header(line: &Line) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let headings = split(line, separator);
            let column = |wanted: Axis| headings.iter().position(|heading| axis(heading) == Some(wanted));
            let is_state =
                |heading: &&str| STATE_HEADINGS.iter().any(|known| known.eq_ignore_ascii_case(heading));
            let state = headings.iter().position(is_state);
            (headings.len() > 2).then_some(Self {
                separator,
                x: column(Axis::X)?,
                y: column(Axis::Y)?,
                state,
            })
        })
    }

    /// If `line` is two numbers and then a remark.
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

    /// Whether `fields` are a row with one coordinate spoilt. With only spaces between fields, prose could be.
    fn is_faulty_row(self, fields: &[&str]) -> bool {
        let has_number = |&column: &usize| fields.get(column).is_some_and(|field| is_number(field));
        self.separator != ' ' && fields.len() > 1 && [self.x, self.y].iter().any(has_number)
    }

    fn is_row(self, fields: &[&str]) -> bool {
        [self.x, self.y].iter().all(|&column| fields.get(column).is_some_and(|field| is_number(field)))
    }
}

pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Match> {
    let lines = || head.iter().enumerate().filter(|(_, line)| !line.is_comment && !line.is_fence());
    let with_header = lines().take(MAX_LINES_ABOVE_HEADER).find_map(|(index, line)| {
        let columns = Columns::of_header(line)?;
        // A row may look like a comment, if its first field begins with `#`.
        let below = head[index + 1..].iter().filter(|line| !line.is_comment || columns.has_row_in(line));
        below.take(MAX_FAULTY_ROWS + 1).any(|line| columns.has_row_in(line)).then_some((columns, index, true))
    });
    let (columns, first, has_header) = with_header.or_else(|| {
        let columns = lines().find_map(|(_, line)| Columns::of_bare_row(line))?;
        Some((columns, head.iter().position(|line| columns.has_row_in(line))?, false))
    })?;
    let rows = head[first..].iter().filter(|line| columns.has_row_in(line)).count();
    // A sentence may begin with two numbers.
    if !has_header && (rows < 2 || 2 * rows <= lines().count()) {
        return None;
    }
    let mut notes = Notes::default();
    if !has_header {
        notes.notice("Read as a list of live cells, each as x and then y.".to_owned());
    }
    let reader = ColumnsReader {
        columns,
        first_row: head[first].number + usize::from(has_header),
        has_header,
        is_in_quotes: false,
        is_finished: false,
        cells: Readings::new((!has_header).then(|| "Take as row and column".to_owned()), memory),
        notes,
    };
    // The header counts as a row, so that this comes before a reading that ignores it.
    Some(Match::new(head[first].number, rows + usize::from(has_header), reader))
}

struct ColumnsReader {
    columns: Columns,
    /// The number of the first line that could be a row.
    first_row: usize,
    has_header: bool,
    /// Whether the last line ended inside a quoted field, as a remark of several lines does.
    is_in_quotes: bool,
    is_finished: bool,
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
        let state = self.notes.state(state)?;
        if state > 0 {
            self.cells.taken.add_states(cell, 1, state)?;
            self.cells.add_other(Cell::new(cell.y, cell.x));
        }
        Ok(())
    }
}

impl Reader for ColumnsReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        self.is_finished |= line.is_fence();
        let (separator, has_odd_quotes) = (self.columns.separator, line.text.matches('"').count() % 2 == 1);
        let fields = split(line, separator);
        // A spreadsheet's errors, such as `#N/A`, begin as comments do.
        let is_remark = line.is_comment && fields.first().is_none_or(|field| field.contains(' '));
        if self.is_finished {
            self.notes.trailing(line, false);
        } else if self.is_in_quotes || line.is_continuation {
            self.is_in_quotes ^= has_odd_quotes;
        } else if line.number >= self.first_row
            && (self.columns.is_row(&fields) || (!is_remark && self.columns.is_faulty_row(&fields)))
        {
            // A quote in the middle of a field, as in 5" wide, opens nothing.
            self.is_in_quotes = has_odd_quotes && line.text.contains(&format!("{separator}\""));
            self.row(&fields)?;
        } else if line.is_comment {
            self.notes.rule_or_remark(line)?;
        } else if line.number >= self.first_row && fields.iter().any(|field| !field.is_empty()) {
            self.notes.interruption(line);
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
