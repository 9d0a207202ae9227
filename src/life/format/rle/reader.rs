//! Reading RLE.

use super::{is_header, is_plain};
use crate::life::{
    COORDINATE_LIMIT, Cell, Pattern,
    cell_set::CellSetBuilder,
    format::{Cause, Line, Notes, Reader, life_1_0, notes},
    limit::Memory,
};

pub struct RleReader {
    notes: Notes,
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
    /// Whether `B` or `O` stood for `b` or `o`, and whether `.` or `A` did. A file cannot do both.
    spellings: [bool; 2],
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
            self.notes.trailing(line, is_header(text) || super::ends_in_cells(text));
            return Ok(());
        }
        match notes::tagged(line) {
            Some(("r", rule)) => self.notes.set_rule(rule)?,
            Some(("CXRLE", settings)) => self.settings(settings)?,
            Some(_) => self.notes.remark(line),
            None if line.is_comment && (line.is_continuation || self.stage == Stage::Header) => {
                self.notes.remark(line)
            }
            None if line.is_fence() && self.pen == Cell::default() => {}
            None if line.is_fence() => self.stage = Stage::Finished,
            None if self.stage == Stage::Header && is_header(text) => self.header(text)?,
            // Mail and forums break a long header at its spaces.
            None if self.pen == Cell::default() && text.contains('=') => self.header(text)?,
            None => self.rows(text)?,
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Pattern, Cause> {
        if self.stage != Stage::Finished {
            self.settle_prefix()?;
            if self.count.is_some() {
                return Err(Cause::Malformed("a count has nothing after it; the file may be cut off"));
            }
            if self.pen.y < self.size.1 - 1 {
                let notice =
                    "The pattern has no ! and fewer rows than its header says, so it may be cut off.";
                self.notes.pattern.notices.push(notice.to_owned());
            }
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
    pub fn new(memory: Memory) -> Self {
        Self {
            notes: Notes::default(),
            cells: CellSetBuilder::new(memory),
            position: None,
            size: (0, 0),
            pen: Cell::default(),
            count: None,
            prefix: None,
            spellings: [false; 2],
            stage: Stage::Header,
        }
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
                    self.position = Some(Cell::new(life_1_0::coordinate(x)?, life_1_0::coordinate(y)?));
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
    fn header(&mut self, mut line: &str) -> Result<(), Cause> {
        let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
        while let Some((key, rest)) = line.split_once('=') {
            let (key, rest) = (key.trim().to_ascii_lowercase(), rest.trim_start());
            if key == "rule" {
                // A rule may hold spaces and commas, so the rows are told by their marks.
                let mark = rest.find(['$', '!']);
                let rows = mark.and_then(|mark| {
                    rest[..mark]
                        .match_indices(' ')
                        .find(|&(at, _)| is_plain(&rest[at..=mark].replace([' ', '!'], "")))
                });
                let (rule, rows) = rest.split_at(rows.map_or(rest.len(), |(at, _)| at));
                self.notes.set_rule(rule.trim_end_matches(is_separator))?;
                return self.rows(rows);
            }
            let (number, rest) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
            match key.as_str() {
                "x" => self.size.0 = number.parse().unwrap_or(0),
                "y" => self.size.1 = number.parse().unwrap_or(0),
                _ => return Err(Cause::Malformed("the header should read like x = 3, y = 3, rule = B3/S23")),
            }
            line = rest.trim_start_matches(is_separator);
        }
        self.rows(line)
    }

    fn rows(&mut self, line: &str) -> Result<(), Cause> {
        const EXPECTED: &str = "cells are written with b, o, $ and counts, and end with !";
        self.stage = Stage::Rows;
        for (at, symbol) in line.bytes().enumerate() {
            if self.prefix.is_some() && (self.notes.has_two_states() || !symbol.is_ascii_uppercase()) {
                self.settle_prefix()?;
            }
            match symbol {
                b'0'..=b'9' => {
                    let count = self
                        .count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|tens| tens.checked_add((symbol - b'0').into()));
                    self.count = Some(count.ok_or(Cause::NumberTooLarge)?);
                }
                b'b' => self.run(false)?,
                // Old files mark cells of interest with x, y or z.
                b'o' | b'z' => self.run(true)?,
                b'$' => self.pen = Cell::new(0, self.pen.y.saturating_add(self.take_count())),
                b'p'..=b'y' => self.prefix = Some(symbol),
                b'.' | b'A'..=b'X' => self.state(symbol)?,
                b'!' => {
                    self.stage = Stage::Finished;
                    break;
                }
                _ if symbol.is_ascii_whitespace() => {}
                _ => return Err(Cause::Unexpected(line[at..].chars().next().unwrap_or_default(), EXPECTED)),
            }
        }
        Ok(())
    }

    /// Deals with a prefix that no state followed.
    fn settle_prefix(&mut self) -> Result<(), Cause> {
        match self.prefix.take() {
            None => Ok(()),
            Some(b'x' | b'y') => self.run(true),
            Some(letter) => Err(Cause::Unexpected(
                letter.into(),
                "it is not a cell of this rule; is the final ! missing?",
            )),
        }
    }

    fn state(&mut self, symbol: u8) -> Result<(), Cause> {
        let is_in_capitals = self.notes.has_two_states() && matches!(symbol, b'B' | b'O');
        self.spellings[usize::from(is_in_capitals)] = true;
        let high = self.prefix.take().map_or(0, |prefix| 24 * u32::from(prefix - b'o'));
        let is_alive = match symbol {
            _ if self.spellings == [true; 2] => return Err(Cause::State(2)),
            _ if is_in_capitals => symbol == b'O',
            b'.' => false,
            _ => self.notes.is_alive(high + u32::from(symbol - b'A') + 1)?,
        };
        self.run(is_alive)
    }

    #[inline]
    fn run(&mut self, is_alive: bool) -> Result<(), Cause> {
        let length = self.take_count();
        // A pen that has stopped at the end of its range is somewhere past it.
        if is_alive && self.pen.x.max(self.pen.y) == i64::MAX {
            return Err(Cause::NumberTooLarge);
        }
        if is_alive {
            self.cells.add_run(Cell::new(START.x + self.pen.x, START.y + self.pen.y), length as u64)?;
        }
        self.pen.x = self.pen.x.saturating_add(length);
        Ok(())
    }

    /// A count of zero stands for one, as it does in Golly.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }
}
