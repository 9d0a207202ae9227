//! Reads the format of David Bell's dblife program:
//!
//! ```text
//! ! A glider
//! 5k10h@!
//! .O
//! 2.O
//! 3O
//! ```
//!
//! Lines that start with `!` are comments. Each other line is a row of `.` (dead) and `O` (live), with
//! optional repeat counts. A line such as `5k10h@!` moves the cursor with the keys of the vi editor: here 5
//! up and 10 left.

use super::{Cause, Detection, Line, Notes, Reader};
use crate::life::{Cell, Pattern, cell_set::CellSetBuilder, limit::Memory};

fn is_row(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '0'..='9' | '.' | 'O' | '*'))
}

fn is_move(text: &str) -> bool {
    text.split_once('@').is_some_and(|(keys, rest)| {
        keys.chars().all(|c| matches!(c, '0'..='9' | 'h' | 'j' | 'k' | 'l')) && rest.starts_with('!')
    })
}

/// Requires a repeat count or a cursor move, since the text is otherwise an ordinary picture.
pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    let is_counted = |text: &str| {
        let is_run =
            |run: &str| run.starts_with(['1', '2', '3', '4', '5', '6', '7', '8', '9']) && run.len() > 1;
        let mut runs = text.split_inclusive(['.', 'O', '*']);
        is_row(text) && text.ends_with(['.', 'O', '*']) && runs.any(is_run)
    };
    let own = || head.iter().filter(|line| is_row(&line.text) || is_move(&line.text));
    if !own().any(|line| is_counted(&line.text) || is_move(&line.text))
        || !own().any(|line| line.text.contains(['O', '*']))
    {
        return None;
    }
    let reader = DblifeReader { cells: CellSetBuilder::new(memory), ..DblifeReader::default() };
    Some(Detection::new(own().next()?.number, own().count(), reader))
}

#[derive(Default)]
struct DblifeReader {
    notes: Notes,
    cells: CellSetBuilder,
    /// The column in which each row starts.
    left: i64,
    pen: Cell,
    /// The repeat count read so far, or 0 if there is none.
    count: i64,
    has_rows: bool,
}

impl DblifeReader {
    fn symbol(&mut self, symbol: char) -> Result<(), Cause> {
        if let Some(digit) = symbol.to_digit(10) {
            let count = self.count.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
            self.count = count.ok_or(Cause::NumberTooLarge)?;
            return Ok(());
        }
        let count = std::mem::take(&mut self.count).max(1);
        let (right, down) = match symbol {
            'O' | '*' => self.cells.add_run(self.pen, count as u64).map(|()| (count, 0))?,
            '.' | 'l' => (count, 0),
            'h' => (-count, 0),
            'j' => (0, count),
            'k' => (0, -count),
            _ => return Err(Cause::Unexpected(symbol, "a row of dblife has only counts, . and O")),
        };
        self.pen = Cell::new(self.pen.x.saturating_add(right), self.pen.y.saturating_add(down));
        if self.pen.is_within_limit() { Ok(()) } else { Err(Cause::NumberTooLarge) }
    }
}

impl Reader for DblifeReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        self.pen.y += if self.has_rows { line.blank_lines_above as i64 } else { 0 };
        if self.notes.is_past_fence(line) {
            self.notes.add_trailing(line, false);
        } else if line.is_comment {
            self.notes.add_comment(line);
        } else if is_move(&line.text) {
            line.text.chars().take_while(|&key| key != '@').try_for_each(|key| self.symbol(key))?;
            (self.left, self.count) = (self.pen.x, 0);
        } else {
            line.text.chars().try_for_each(|symbol| self.symbol(symbol))?;
            self.has_rows = true;
            if !line.is_cut && self.count > 0 {
                return Err(Cause::Malformed("a count has nothing after it"));
            }
            if !line.is_cut {
                self.pen = Cell::new(self.left, self.pen.y + 1);
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        Ok(self.notes.with_cells(self.cells.build()?))
    }
}
