//! Reads RLE, one byte at a time, so that a line break may fall anywhere in the rows.

use super::look::{could_be_rows, has_terminators, is_header, is_plain, is_separator, key_starts};
use crate::life::{
    COORDINATE_LIMIT, Cell, Pattern, Rule,
    cell_set::{CellSet, CellSetBuilder},
    format::{Cause, Detection, Line, Notes, Reader, coordinates::coordinate, look, notes},
    limit::Memory,
    pattern::ScriptFrame,
};

pub fn reader(memory: Memory) -> Box<dyn Reader> {
    Box::new(RleReader::new(memory))
}

/// Reads rows that have no header, from the origin.
pub fn read_rows(rows: &str, rule: Rule, memory: Memory) -> Result<CellSet, Cause> {
    let mut reader = Box::new(RleReader { position: Some(Cell::default()), ..RleReader::new(memory) });
    reader.notes.pattern.rule = rule;
    reader.rows(rows, &Line::default())?;
    Ok(reader.finish()?.cells)
}

/// Detects RLE without a header. The rows start at the first line that cannot be prose.
pub fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    let is_rows = |line: &Line| !line.is_comment && could_be_rows(&line.text);
    let has_letters = head.iter().any(|line| is_rows(line) && line.text.contains(char::is_alphabetic));
    let has_terminators = head.iter().any(|line| is_rows(line) && has_terminators(&line.text))
        || head.last().is_some_and(|line| line.text == "!");
    let first = head.iter().position(is_rows).filter(|_| has_letters && has_terminators)?;
    let rows = head[first..].iter().map(|line| 1 + line.text.matches('$').count()).sum();
    Some(Detection::new(head[first].number, rows, RleReader::new(memory)))
}

#[derive(Default)]
pub struct RleReader {
    pub notes: Notes,
    cells: CellSetBuilder,
    /// The position of the top left corner, if the file states it.
    position: Option<Cell>,
    /// The width and height in the header. They are often wrong, so they are used only to centre the pattern
    /// on a bounded grid and to warn of a truncated file.
    size: (i64, i64),
    /// The position of the next cell, relative to the top left corner.
    pen: Cell,
    /// The repeat count read so far. A line break may come between its digits.
    count: Option<i64>,
    /// A pending letter from `p` to `y`, which may be the prefix of a state above 24.
    prefix: Option<u8>,
    /// Whether the rows have used multi-state notation: `.`, or any state letter but `B` and `O`.
    has_state_letters: bool,
    /// Whether `B` or `O` has stood for `b` or `o`. A file cannot mix this with multi-state notation.
    has_capitalised_cells: bool,
    /// The first line that suggests another format under an RLE header, such as a row of 0s and 1s. It is
    /// reported if the pattern turns out to be empty.
    foreign_line: Option<usize>,
    has_width: bool,
    stage: ReaderState,
}

#[derive(Default, PartialEq)]
enum ReaderState {
    #[default]
    Header,
    Rows,
    Finished,
}

impl Reader for RleReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        let text = line.text.as_str();
        if self.stage == ReaderState::Finished {
            self.notes.add_trailing(line, is_header(text));
            return Ok(());
        }
        match notes::tagged(line) {
            Some(("r", rule)) => self.notes.set_rule(rule, line)?,
            Some(_) if let Some(settings) = text.strip_prefix("#CXRLE") => self.settings(settings)?,
            Some(_) => self.notes.add_rule_or_comment(line)?,
            None if line.is_comment && (line.is_continuation || self.stage == ReaderState::Header) => {
                self.notes.add_comment(line)
            }
            None if line.is_fence() && self.is_before_cells() => {}
            None if line.is_fence() => self.stage = ReaderState::Finished,
            None if self.stage == ReaderState::Header && is_header(text) => self.header(line)?,
            // Mail and forum software wraps a long header at its spaces.
            None if self.pen == Cell::default() && text.contains('=') => self.header(line)?,
            None => self.rows(text, line)?,
        }
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.stage == ReaderState::Finished
    }

    fn is_before_cells(&self) -> bool {
        self.pen == Cell::default()
    }

    fn finish(mut self: Box<Self>) -> Result<Pattern, Cause> {
        if let Some(line) = self.foreign_line.filter(|_| self.cells.is_empty()) {
            let cause =
                "under a header of RLE, cells are written with b and o; without one, this could be read";
            return Err(Cause::Earlier(line, cause));
        }
        if self.stage != ReaderState::Finished {
            self.flush_prefix()?;
            if self.count.is_some() {
                return Err(Cause::Malformed("a count has nothing after it; the file may be cut off"));
            }
            if self.pen.y < self.size.1 - 1 {
                let notice =
                    "The pattern has no ! and fewer rows than its header says, so it may be cut off.";
                self.notes.notice(notice.to_owned());
            }
        }
        if let Some(wanted) = &mut self.notes.pattern.pending_rule {
            wanted.is_in_capitals = !self.has_state_letters;
        }
        let Cell { x, y } = self.position.unwrap_or_else(|| self.default_position());
        let (right, down) = (i128::from(x) - i128::from(START.x), i128::from(y) - i128::from(START.y));
        let mut pattern = self.notes.with_cells(self.cells.build()?.moved(right, down));
        // The first rows and columns may be empty, so the cells' bounds would not tell where the corner is.
        let size = [self.size.0, self.size.1].map(i64::unsigned_abs);
        pattern.script_frame = Some(ScriptFrame::new(Cell::new(x, y), size, pattern.generation));
        Ok(pattern)
    }
}

/// Cells are collected relative to this corner and moved at the end, so that a pattern can span the whole
/// range of coordinates.
const START: Cell = Cell::new(-COORDINATE_LIMIT, -COORDINATE_LIMIT);

impl RleReader {
    fn new(memory: Memory) -> Self {
        Self { cells: CellSetBuilder::new(memory), ..Self::default() }
    }

    /// Creates a reader for the rows of an `.mcl` file, in which every capital letter is a state.
    pub fn in_states(memory: Memory) -> Self {
        Self { has_state_letters: true, position: Some(Cell::default()), ..Self::new(memory) }
    }

    /// Returns the corner of a pattern that states no position. This is the origin, except on a bounded grid,
    /// where the pattern is centred if its header says that it fits, and otherwise starts at the grid's
    /// corner.
    fn default_position(&self) -> Cell {
        let Some(grid) = self.notes.pattern.rule.grid else { return Cell::default() };
        let fits = |length: i64, room: i64| length > 0 && (room == 0 || length <= room);
        let is_centred = fits(self.size.0, grid.size().0) && fits(self.size.1, grid.size().1);
        let (width, height) = if is_centred { self.size } else { grid.size() };
        Cell::new(-(width / 2), -(height / 2))
    }

    /// Parses the `Pos` and `Gen` settings of a `#CXRLE` line.
    fn settings(&mut self, settings: &str) -> Result<(), Cause> {
        let settings = settings.split_whitespace().collect::<Vec<_>>().join(" ");
        for setting in settings.replace(" =", "=").replace("= ", "=").replace(", ", ",").split_whitespace() {
            let malformed = || Cause::Setting(format!("{setting:.60}"));
            match setting.split_once('=').ok_or_else(malformed)? {
                (key, position) if key.eq_ignore_ascii_case("Pos") => {
                    let (x, y) = position.split_once(',').ok_or_else(malformed)?;
                    self.position = Some(Cell::new(coordinate(x)?, coordinate(y)?));
                }
                (key, generation) if key.eq_ignore_ascii_case("Gen") => {
                    self.notes.set_generation(generation)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Parses the `key = value` pairs of a header, and any rows that follow on the same line.
    fn header(&mut self, line: &Line) -> Result<(), Cause> {
        let starts: Vec<usize> = key_starts(&line.text).collect();
        if starts.first().is_none_or(|&first| !line.text[..first].chars().all(is_separator)) {
            return Err(Cause::Malformed("the header should read like x = 3, y = 3, rule = B3/S23"));
        }
        let ends = starts.iter().skip(1).copied().chain([line.text.len()]);
        for (&start, end) in starts.iter().zip(ends) {
            let (key, rest) = line.text[start..end].split_once('=').unwrap_or_default();
            let (key, rest) = (key.trim(), rest.trim_start());
            let length = if matches!(key, "x" | "X" | "y" | "Y") {
                rest.find(|c: char| !c.is_ascii_digit())
            } else {
                // A rule may contain spaces and commas, so find where the rows start from their `$` or `!`.
                rest.find(['$', '!']).and_then(|mark| {
                    let mut spaces = rest[..mark].match_indices(' ').map(|(at, _)| at);
                    spaces.find(|&at| is_plain(&rest[at..=mark].replace([' ', '!'], "")))
                })
            };
            let (value, rows) = rest.split_at(length.unwrap_or(rest.len()));
            match key {
                "x" | "X" => {
                    self.size.0 = value.parse().unwrap_or(0);
                    self.foreign_line = self.foreign_line.or(self.has_width.then_some(line.number));
                    self.has_width = true;
                }
                "y" | "Y" => self.size.1 = value.parse().unwrap_or(0),
                _ => self.notes.apply_setting(key, value.trim_end_matches(is_separator), line)?,
            }
            self.rows(rows.trim_start_matches(is_separator), line)?;
        }
        Ok(())
    }

    /// Parses `rows`, which is all or part of `line`.
    pub fn rows(&mut self, rows: &str, line: &Line) -> Result<(), Cause> {
        const EXPECTED: &str = "cells are written with b, o, $ and counts, and end with !";
        self.stage = ReaderState::Rows;
        let is_binary = |row: &str| row.bytes().all(|digit| matches!(digit, b'0' | b'1' | b'!'));
        if self.cells.is_empty() && rows.len() > 2 && rows.split('$').all(is_binary) {
            self.foreign_line.get_or_insert(line.number);
        }
        for (at, symbol) in rows.bytes().enumerate() {
            if self.prefix.is_some() && (self.notes.state_count() == 2 || !symbol.is_ascii_uppercase()) {
                self.flush_prefix()?;
            }
            match symbol {
                b'0'..=b'9' => {
                    let tens = self.count.unwrap_or(0).checked_mul(10);
                    self.count = tens.and_then(|tens| tens.checked_add((symbol - b'0').into()));
                    // `ok_or` would construct and drop a `Cause` for every digit, in the hottest loop.
                    if self.count.is_none() {
                        return Err(Cause::NumberTooLarge);
                    }
                }
                b'b' => self.run(0)?,
                // Old files mark live cells of special interest with x, y or z. See `flush_prefix` for x and
                // y.
                b'o' | b'z' => self.run(1)?,
                b'$' => self.pen = Cell::new(0, self.pen.y.saturating_add(self.take_count())),
                b'p'..=b'y' => self.prefix = Some(symbol),
                b'.' | b'A'..=b'X' => self.state(symbol)?,
                b'!' => {
                    self.stage = ReaderState::Finished;
                    let rest = rows[at + 1..].trim();
                    if rest.contains("[[") {
                        self.notes.add_comment(&Line { text: rest.to_owned(), ..line.clone() });
                    } else if look::could_be_cells(rest) {
                        self.notes.add_trailing(line, true);
                    }
                    break;
                }
                _ if symbol.is_ascii_whitespace() => {}
                _ => return Err(Cause::Unexpected(rows[at..].chars().next().unwrap_or_default(), EXPECTED)),
            }
        }
        Ok(())
    }

    /// Handles a pending prefix that no state letter followed: `x` and `y` are live cells, and others are
    /// errors.
    fn flush_prefix(&mut self) -> Result<(), Cause> {
        match self.prefix.take() {
            None => Ok(()),
            Some(b'x' | b'y') => self.run(1),
            Some(letter) => Err(Cause::Unexpected(
                letter.into(),
                "it is not a cell of this rule; is the final ! missing?",
            )),
        }
    }

    /// Adds a run whose symbol is `.` or a capital letter.
    fn state(&mut self, symbol: u8) -> Result<(), Cause> {
        let could_be_capital = self.prefix.is_none() && matches!(symbol, b'B' | b'O');
        let is_in_capitals = could_be_capital && self.notes.state_count() == 2;
        self.has_state_letters |= !could_be_capital;
        self.has_capitalised_cells |= is_in_capitals;
        let high = self.prefix.take().map_or(0, |prefix| 24 * u32::from(prefix - b'o'));
        let state = match symbol {
            _ if self.has_state_letters && self.has_capitalised_cells => return Err(Cause::State(2, 2)),
            _ if is_in_capitals => (symbol == b'O').into(),
            b'.' => 0,
            _ => self.notes.check_state(high + u32::from(symbol - b'A') + 1)?,
        };
        self.run(state)
    }

    /// Adds a run of cells in `state`, using the pending repeat count.
    #[inline]
    fn run(&mut self, state: u8) -> Result<(), Cause> {
        let length = self.take_count();
        // The pen saturates, so at `i64::MAX` its true position is out of range.
        if state > 0 && self.pen.x.max(self.pen.y) == i64::MAX {
            return Err(Cause::NumberTooLarge);
        }
        if state > 0 {
            self.cells.add_states(
                Cell::new(START.x + self.pen.x, START.y + self.pen.y),
                length as u64,
                state,
            )?;
        }
        self.pen.x = self.pen.x.saturating_add(length);
        Ok(())
    }

    /// Consumes the repeat count. A count of zero means one, as it does in Golly.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }
}
