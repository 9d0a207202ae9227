//! Reading RLE.

use super::look::{could_be_rows, has_marks, is_header, is_plain, is_separator, key_starts};
use crate::life::{
    COORDINATE_LIMIT, Cell, Pattern,
    cell_set::CellSetBuilder,
    format::{Cause, Line, Match, Notes, Reader, coordinates::coordinate, look, notes},
    limit::Memory,
};

pub fn reader(memory: Memory) -> Box<dyn Reader> {
    Box::new(RleReader::new(memory))
}

/// With no header, the rows start at the first line that cannot be taken for prose.
pub fn recognise(head: &[Line], memory: Memory) -> Option<Match> {
    let is_rows = |line: &Line| !line.is_comment && could_be_rows(&line.text);
    let has_letters = head.iter().any(|line| is_rows(line) && line.text.contains(char::is_alphabetic));
    let has_marks = head.iter().any(|line| is_rows(line) && has_marks(&line.text))
        || head.last().is_some_and(|line| line.text == "!");
    let first = head.iter().position(is_rows).filter(|_| has_letters && has_marks)?;
    let rows = head[first..].iter().map(|line| 1 + line.text.matches('$').count()).sum();
    Some(Match::new(head[first].number, rows, RleReader::new(memory)))
}

pub struct RleReader {
    pub notes: Notes,
    cells: CellSetBuilder,
    position: Option<Cell>,
    /// The header's width and height. They are often wrong, and matter only on a bounded grid.
    size: (i64, i64),
    /// Where the next cell goes, counted from the top left.
    pen: Cell,
    /// The digits read so far, which a line break may come between.
    count: Option<i64>,
    /// A letter from `p` to `y`, which may begin a state above 24.
    prefix: Option<u8>,
    /// Whether there was a state other than `B` or `O`, and whether those stood for `b` or `o`. A file cannot do both.
    spellings: [bool; 2],
    /// The first line that would be cells in another format, and here makes none.
    misfit: Option<usize>,
    has_width: bool,
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    Header,
    Rows,
    Finished,
}

impl Reader for RleReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        let text = line.text.as_str();
        if self.stage == Stage::Finished {
            self.notes.trailing(line, is_header(text));
            return Ok(());
        }
        match notes::tagged(line) {
            Some(("r", rule)) => self.notes.set_rule(rule, line)?,
            Some(_) if let Some(settings) = text.strip_prefix("#CXRLE") => self.settings(settings)?,
            Some(_) => self.notes.rule_or_remark(line)?,
            None if line.is_comment && (line.is_continuation || self.stage == Stage::Header) => {
                self.notes.remark(line)
            }
            None if line.is_fence() && self.pen == Cell::default() => {}
            None if line.is_fence() => self.stage = Stage::Finished,
            None if self.stage == Stage::Header && is_header(text) => self.header(line)?,
            // Mail and forums break a long header at its spaces.
            None if self.pen == Cell::default() && text.contains('=') => self.header(line)?,
            None => self.rows(text, line)?,
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Pattern, Cause> {
        if let Some(line) = self.misfit.filter(|_| self.cells.is_empty()) {
            let cause =
                "under a header of RLE, cells are written with b and o; without one, this could be read";
            return Err(Cause::Earlier(line, cause));
        }
        if self.stage != Stage::Finished {
            self.settle_prefix()?;
            if self.count.is_some() {
                return Err(Cause::Malformed("a count has nothing after it; the file may be cut off"));
            }
            if self.pen.y < self.size.1 - 1 {
                let notice =
                    "The pattern has no ! and fewer rows than its header says, so it may be cut off.";
                self.notes.notice(notice.to_owned());
            }
        }
        if let Some(wanted) = &mut self.notes.pattern.wanted_rule {
            wanted.is_in_capitals = !self.spellings[0];
        }
        let Cell { x, y } = self.position.unwrap_or_else(|| self.usual_position());
        Ok(self.notes.with_cells(
            self.cells
                .build()?
                .moved(i128::from(x) - i128::from(START.x), i128::from(y) - i128::from(START.y)),
        ))
    }
}

/// Cells are gathered from here and moved at the end, so that the widest pattern fits.
const START: Cell = Cell::new(-COORDINATE_LIMIT, -COORDINATE_LIMIT);

impl RleReader {
    fn new(memory: Memory) -> Self {
        Self {
            notes: Notes::default(),
            cells: CellSetBuilder::new(memory),
            position: None,
            size: (0, 0),
            pen: Cell::default(),
            count: None,
            prefix: None,
            spellings: [false; 2],
            misfit: None,
            has_width: false,
            stage: Stage::Header,
        }
    }

    /// For rows in which every capital is a state.
    pub fn in_states(memory: Memory) -> Self {
        Self { spellings: [true, false], position: Some(Cell::default()), ..Self::new(memory) }
    }

    /// On a bounded grid, a pattern is centred if its header says that it fits.
    fn usual_position(&self) -> Cell {
        let Some(grid) = self.notes.pattern.rule.grid else { return Cell::default() };
        let fits = |length: i64, room: i64| length > 0 && (room == 0 || length <= room);
        let is_centred = fits(self.size.0, grid.size().0) && fits(self.size.1, grid.size().1);
        let (width, height) = if is_centred { self.size } else { grid.size() };
        Cell::new(-(width / 2), -(height / 2))
    }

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

    /// Reads `key = value` pairs. The rows may follow on the same line.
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
                // A rule may hold spaces and commas, so the rows are told by their marks.
                rest.find(['$', '!']).and_then(|mark| {
                    let mut spaces = rest[..mark].match_indices(' ').map(|(at, _)| at);
                    spaces.find(|&at| is_plain(&rest[at..=mark].replace([' ', '!'], "")))
                })
            };
            let (value, rows) = rest.split_at(length.unwrap_or(rest.len()));
            match key {
                "x" | "X" => {
                    self.size.0 = value.parse().unwrap_or(0);
                    self.misfit = self.misfit.or(self.has_width.then_some(line.number));
                    self.has_width = true;
                }
                "y" | "Y" => self.size.1 = value.parse().unwrap_or(0),
                _ => self.notes.setting(key, value.trim_end_matches(is_separator), line)?,
            }
            self.rows(rows.trim_start_matches(is_separator), line)?;
        }
        Ok(())
    }

    /// `rows` are a part of `line`.
    pub fn rows(&mut self, rows: &str, line: &Line) -> Result<(), Cause> {
        const EXPECTED: &str = "cells are written with b, o, $ and counts, and end with !";
        self.stage = Stage::Rows;
        let is_binary = |row: &str| row.bytes().all(|digit| matches!(digit, b'0' | b'1' | b'!'));
        if self.cells.is_empty() && rows.len() > 2 && rows.split('$').all(is_binary) {
            self.misfit.get_or_insert(line.number);
        }
        for (at, symbol) in rows.bytes().enumerate() {
            if self.prefix.is_some() && (self.notes.state_count() == 2 || !symbol.is_ascii_uppercase()) {
                self.settle_prefix()?;
            }
            match symbol {
                b'0'..=b'9' => {
                    let tens = self.count.unwrap_or(0).checked_mul(10);
                    self.count = tens.and_then(|tens| tens.checked_add((symbol - b'0').into()));
                    // `ok_or` would make and drop a `Cause` for every digit.
                    if self.count.is_none() {
                        return Err(Cause::NumberTooLarge);
                    }
                }
                b'b' => self.run(0)?,
                // Old files mark cells of interest with x, y or z.
                b'o' | b'z' => self.run(1)?,
                b'$' => self.pen = Cell::new(0, self.pen.y.saturating_add(self.take_count())),
                b'p'..=b'y' => self.prefix = Some(symbol),
                b'.' | b'A'..=b'X' => self.state(symbol)?,
                b'!' => {
                    self.stage = Stage::Finished;
                    if look::could_be_cells(&rows[at + 1..]) {
                        self.notes.trailing(line, true);
                    }
                    break;
                }
                _ if symbol.is_ascii_whitespace() => {}
                _ => return Err(Cause::Unexpected(rows[at..].chars().next().unwrap_or_default(), EXPECTED)),
            }
        }
        Ok(())
    }

    /// Deals with a prefix that no state followed.
    fn settle_prefix(&mut self) -> Result<(), Cause> {
        match self.prefix.take() {
            None => Ok(()),
            Some(b'x' | b'y') => self.run(1),
            Some(letter) => Err(Cause::Unexpected(
                letter.into(),
                "it is not a cell of this rule; is the final ! missing?",
            )),
        }
    }

    fn state(&mut self, symbol: u8) -> Result<(), Cause> {
        let could_be_capital = self.prefix.is_none() && matches!(symbol, b'B' | b'O');
        let is_in_capitals = could_be_capital && self.notes.state_count() == 2;
        self.spellings[0] |= !could_be_capital;
        self.spellings[1] |= is_in_capitals;
        let high = self.prefix.take().map_or(0, |prefix| 24 * u32::from(prefix - b'o'));
        let state = match symbol {
            _ if self.spellings == [true; 2] => return Err(Cause::State(2, 2)),
            _ if is_in_capitals => (symbol == b'O').into(),
            b'.' => 0,
            _ => self.notes.state(high + u32::from(symbol - b'A') + 1)?,
        };
        self.run(state)
    }

    #[inline]
    fn run(&mut self, state: u8) -> Result<(), Cause> {
        let length = self.take_count();
        // A pen that has stopped at the end of its range is somewhere past it.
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

    /// A count of zero stands for one, as it does in Golly.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }
}
