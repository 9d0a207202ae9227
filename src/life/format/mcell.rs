//! Reads the format of Mirek's Cellebration (`.mcl`). Settings are on `#` lines, and the cells are
//! multi-state RLE on `#L` lines:
//!
//! ```text
//! #MCell 4.20
//! #GAME Life
//! #RULE 23/3
//! #BOARD 20x10
//! #WRAP 1
//! #L .A$..A$3A
//! ```

use super::{Cause, Line, Reader, notes, rle::RleReader};
use crate::life::{Pattern, limit::Memory, rule::Rule};

pub(super) fn reader(memory: Memory) -> Box<dyn Reader> {
    Box::new(MCellReader { rle: RleReader::in_states(memory), ..MCellReader::default() })
}

#[derive(Default)]
struct MCellReader {
    rle: RleReader,
    /// The size of the board as `width,height`, which is how a rule's grid is written.
    board: Option<String>,
    wraps: bool,
    /// The line that selects the game "Rules table". That game is read only if a `#GOLLY` line names its rule
    /// file.
    table_line: Option<usize>,
    has_golly_rule: bool,
}

impl Reader for MCellReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        let rows =
            line.text.strip_prefix("#L").filter(|rows| rows.chars().all(|c| !c.is_lowercase() || c > 'o'));
        let notes = &mut self.rle.notes;
        match notes::tagged(line).map(|(tag, text)| (tag, text.trim())) {
            // For states above 24, MCell's prefix letters start at `a`, whereas RLE's start at `p`.
            Some(("L", rows)) if notes.state_count() > 25 => {
                let respell = |c: char| if ('a'..='j').contains(&c) { char::from(c as u8 + 15) } else { c };
                self.rle.rows(&rows.chars().map(respell).collect::<String>(), line)?
            }
            Some(("L", rows)) => self.rle.rows(rows, line)?,
            Some(("GAME", "Rules table")) => self.table_line = Some(line.number),
            _ if let Some(rows) = rows => self.rle.rows(rows, line)?,
            Some(
                ("GAME", "Life" | "Generations" | "Larger than Life")
                | ("MCell" | "SPEED" | "CCOLORS" | "COLORING" | "PALETTE", _),
            ) => {}
            Some(("GAME", game)) => {
                let cause = "of MCell's games, only Life, Generations and Larger than Life are read";
                return Err(Cause::Field(format!("{game:.60}"), cause));
            }
            Some(("WRAP", wraps)) => self.wraps = wraps == "1",
            Some(("BOARD", size)) => {
                let size = size.replace(['x', 'X'], ",");
                format!("Life:P{size}").parse::<Rule>()?;
                self.board = Some(size);
            }
            Some(("GOLLY", rule)) => {
                self.has_golly_rule = true;
                notes.set_rule(rule, line)?
            }
            Some(("RULE", _)) if self.table_line.is_some() => {}
            Some(("DIV", _)) => notes.notice_once(
                "diversities",
                format!("The diversities of line {} were not read.", line.number),
            ),
            _ if let Some(rule) = line.text.strip_prefix("#RULE") => notes.set_rule(rule, line)?,
            _ if line.is_continuation => return Err(Cause::Malformed("the line is far too long for MCell")),
            _ if line.is_comment => notes.add_comment(line),
            _ => notes.add_trailing(line, false),
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        if let Some(line) = self.table_line.filter(|_| !self.has_golly_rule) {
            let cause = "MCell's Rules table is read only with a #GOLLY line that names a rule file";
            return Err(Cause::Earlier(line, cause));
        }
        let mut pattern = Box::new(self.rle).finish()?;
        if let Some(size) = self.board {
            pattern.rule.grid =
                format!("Life:{}{size}", if self.wraps { 'T' } else { 'P' }).parse::<Rule>()?.grid;
        }
        if let Some((grid, bounds)) = pattern.rule.grid.zip(pattern.cells.bounds()?) {
            // Centre the pattern. As in Golly, an odd margin leaves its extra cell at the left or the top.
            let to_middle = |side: i64, length: u64| {
                (i128::from(side) - i128::from(length) + 1) / 2 - i128::from(side / 2)
            };
            let (width, height) = grid.size();
            pattern.cells =
                pattern.cells.moved(to_middle(width, bounds.width), to_middle(height, bounds.height));
        }
        Ok(pattern)
    }
}
