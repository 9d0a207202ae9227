//! Run-length encoding: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, then the rows.
//!
//! In the rows, `b` is a dead cell, `o` a live one and `$` the end of a row, each with an optional
//! count before it. `!` ends the pattern. The header's size is often wrong, and is not needed.

use super::{Cause, ReadError};
use crate::life::{COORDINATE_LIMIT, Cell, Pattern, cell_set::CellSetBuilder};

pub(super) fn parse(text: &str) -> Result<Pattern, ReadError> {
    let lines = || (1..).zip(text.lines().map(str::trim));
    let header = lines().find(|(_, line)| is_header(line));
    let headerless =
        || lines().find(|(_, line)| is_headerless_start(line)).filter(|_| text.contains(['$', '!']));
    let (first_line, _) = header.or_else(headerless).ok_or(Cause::NoPattern)?;

    let mut reader = Reader::default();
    for (number, line) in lines() {
        let result = if let Some(comment) = line.strip_prefix('#') {
            reader.comment(comment)
        } else if number < first_line {
            // Such as the "Code: Select all" that comes along from a forum.
            Ok(())
        } else if number == first_line && header.is_some() {
            reader.header(line)
        } else {
            reader.rows(line)
        };
        result.map_err(|cause| cause.at(number))?;
        if reader.is_finished {
            break;
        }
    }
    if reader.count.is_some() {
        return Err(Cause::DanglingCount.at(lines().count()));
    }
    Ok(Pattern { cells: reader.cells.build(), ..reader.pattern })
}

fn is_header(line: &str) -> bool {
    let value = line.strip_prefix(['x', 'X']).and_then(|rest| rest.trim_start().strip_prefix('='));
    value.is_some_and(|value| value.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

/// With no header to go by, the rows start at the first line that cannot be taken for prose.
fn is_headerless_start(line: &str) -> bool {
    let rows = line.split('!').next().unwrap_or_default();
    let is_plain = rows.contains(['b', 'o']) && rows.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o'));
    !line.starts_with('#') && (is_plain || rows.contains('$'))
}

fn check_rule(rule: &str) -> Result<(), Cause> {
    const CONWAY: [&str; 8] =
        ["b3s23", "b3/s23", "s23b3", "s23/b3", "23/3", "life", "conway", "conway'slife"];
    let spelling: String = rule.split_whitespace().collect::<String>().to_lowercase().replace('_', "/");
    if CONWAY.contains(&spelling.as_str()) {
        Ok(())
    } else {
        Err(Cause::Rule(rule.trim().chars().take(80).collect()))
    }
}

#[derive(Default)]
struct Reader {
    pattern: Pattern,
    cells: CellSetBuilder,
    origin: Cell,
    /// Where the next cell goes, counted from `origin`.
    pen: Cell,
    /// The digits read so far, which a line break may come between.
    count: Option<i64>,
    is_finished: bool,
}

impl Reader {
    /// Reads a `#` line, without the `#`.
    fn comment(&mut self, line: &str) -> Result<(), Cause> {
        let (tag, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let filled = || Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        match tag {
            "N" if self.pattern.name.is_none() => self.pattern.name = filled(),
            "O" if self.pattern.author.is_none() => self.pattern.author = filled(),
            "r" => check_rule(text)?,
            "CXRLE" => {
                for setting in text.split_whitespace() {
                    self.setting(setting).ok_or_else(|| Cause::Setting(setting.to_owned()))?;
                }
            }
            "" | "C" | "c" | "D" | "N" | "O" => self.pattern.comments.push(text.to_owned()),
            _ => self.pattern.comments.push(line.to_owned()),
        }
        Ok(())
    }

    fn setting(&mut self, setting: &str) -> Option<()> {
        match setting.split_once('=')? {
            ("Pos", position) => {
                let (x, y) = position.split_once(',')?;
                self.origin = Cell::new(x.parse().ok()?, y.parse().ok()?);
            }
            ("Gen", generation) => self.pattern.generation = generation.parse().ok()?,
            _ => {}
        }
        Some(())
    }

    /// Reads `key = value` pairs. The rows may follow on the same line.
    fn header(&mut self, mut line: &str) -> Result<(), Cause> {
        while let Some((key, rest)) = line.split_once('=') {
            let rest = rest.trim_start();
            match key.trim().to_lowercase().as_str() {
                "rule" => {
                    // A rule may hold spaces and commas, so the rows are told by their marks.
                    let mark = rest.find(['$', '!']);
                    let rows = mark.and_then(|mark| rest[..mark].rfind(char::is_whitespace));
                    let (rule, rows) = rest.split_at(rows.unwrap_or(rest.len()));
                    check_rule(rule.trim_end_matches(|c: char| c == ',' || c.is_whitespace()))?;
                    return self.rows(rows);
                }
                "x" | "y" => {
                    line = (rest.trim_start_matches(|c: char| c.is_ascii_digit()))
                        .trim_start_matches(|c: char| c == ',' || c.is_whitespace());
                }
                _ => break,
            }
        }
        self.rows(line)
    }

    fn rows(&mut self, line: &str) -> Result<(), Cause> {
        for symbol in line.chars() {
            match symbol {
                '0'..='9' => {
                    let digit = i64::from(symbol as u8 - b'0');
                    let count = self.count.unwrap_or(0).saturating_mul(10).saturating_add(digit);
                    if count > COORDINATE_LIMIT {
                        return Err(Cause::CountTooLarge);
                    }
                    self.count = Some(count);
                }
                'b' | '.' => self.pen.x = self.pen.x.saturating_add(self.take_count()),
                // Old files mark cells of interest with x, y or z; A is state 1 in the many-state form.
                'o' | 'x' | 'y' | 'z' | 'A' => {
                    let length = self.take_count();
                    let start = Cell::new(
                        self.origin.x.saturating_add(self.pen.x),
                        self.origin.y.saturating_add(self.pen.y),
                    );
                    self.cells.add_run(start, length as u64)?;
                    self.pen.x = self.pen.x.saturating_add(length);
                }
                '$' => self.pen = Cell::new(0, self.pen.y.saturating_add(self.take_count())),
                '!' => {
                    self.count = None;
                    self.is_finished = true;
                    break;
                }
                _ if symbol.is_whitespace() => {}
                _ => return Err(Cause::Unexpected(symbol)),
            }
        }
        Ok(())
    }

    /// A count of zero stands for one, as it does in Golly.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }
}
