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
//!
//! MCell calls a family of rules a *game*. Life, Generations and Larger than Life use the usual notations,
//! and `weighted_life` and `rules_table` convert two more.

mod rules_table;
mod weighted_life;

use super::{Cause, Line, Reader, notes, rle::RleReader};
use crate::life::{
    Pattern,
    limit::Memory,
    rule::{Family, Rule},
};

/// The limit on the length of a rule that is converted. A table of 256 states needs about 10,000 bytes.
const MAX_RULE_BYTES: usize = 1 << 15;

#[derive(Clone, Copy, Default, PartialEq)]
enum Game {
    /// A game whose rules are in one of the usual notations.
    #[default]
    Usual,
    WeightedLife,
    RulesTable,
}

const GAMES: [(&str, Game); 5] = [
    ("Life", Game::Usual),
    ("Generations", Game::Usual),
    ("Larger than Life", Game::Usual),
    ("Weighted Life", Game::WeightedLife),
    ("Rules table", Game::RulesTable),
];

pub(super) fn reader(memory: Memory) -> Box<dyn Reader> {
    Box::new(MCellReader { rle: RleReader::in_states(memory), memory, ..MCellReader::default() })
}

#[derive(Default)]
struct MCellReader {
    rle: RleReader,
    /// The size of the board as `width,height`, which is how a rule's grid is written.
    board: Option<String>,
    wraps: bool,
    game: Game,
    /// The rule of a game that is converted. MCell breaks it over `#RULE` lines anywhere, even in a number.
    rule: String,
    /// The number of the first of those lines, or else of the `#GAME` line.
    rule_line: usize,
    /// Whether a `#GOLLY` line has named the rule, which is then not converted.
    has_golly_rule: bool,
    memory: Memory,
}

impl MCellReader {
    fn is_converting(&self) -> bool {
        self.game != Game::Usual && !self.has_golly_rule
    }

    fn rows(&mut self, rows: &str, line: &Line) -> Result<(), Cause> {
        if self.is_converting() && self.rle.notes.pattern.pending_rule.is_none() {
            // A rule that is pending allows every state, and records the highest.
            self.rle.notes.set_rule("MCell", line)?;
        }
        // For states above 24, MCell's prefix letters start at `a`, whereas RLE's start at `p`.
        let has_prefixes = self.rle.notes.state_count() > 25;
        let respell =
            |c: char| if has_prefixes && ('a'..='j').contains(&c) { char::from(c as u8 + 15) } else { c };
        self.rle.rows(&rows.chars().map(respell).collect::<String>(), line)
    }

    /// Gives `pattern` the rule that the `#RULE` lines of a converted game spell out.
    fn convert_rule(&self, pattern: &mut Pattern) -> Result<(), Cause> {
        let highest_state = pattern.pending_rule.take().map_or(0, |pending| pending.highest_state);
        let family = match self.game {
            _ if self.rule.is_empty() => Err("this game needs a #RULE line"),
            Game::RulesTable => rules_table::parse(&self.rule, highest_state as u8, self.memory),
            _ => weighted_life::parse(&self.rule),
        };
        let family = family.map_err(|cause| Cause::Earlier(self.rule_line, cause))?;
        match family {
            _ if highest_state < family.state_count().into() => {}
            // Under a two-state rule MCell colours the live cells by their age, and saves the colours.
            Family::Binary(_) => pattern.cells = pattern.cells.mapped(|state| state.min(1)),
            _ => return Err(Cause::State(highest_state, family.state_count())),
        }
        pattern.rule = Rule { family, grid: None };
        Ok(())
    }
}

impl Reader for MCellReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        let rows =
            line.text.strip_prefix("#L").filter(|rows| rows.chars().all(|c| !c.is_lowercase() || c > 'o'));
        let notes = &mut self.rle.notes;
        match notes::tagged(line).map(|(tag, text)| (tag, text.trim())) {
            Some(("L", rows)) => self.rows(rows, line)?,
            _ if let Some(rows) = rows => self.rows(rows, line)?,
            Some(("MCell" | "SPEED" | "CCOLORS" | "COLORING" | "PALETTE", _)) => {}
            Some(("GAME", name)) => {
                let cause = "of MCell's games, only Life, Generations, Larger than Life, Weighted Life and Rules table are read";
                let known = GAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
                self.game = known.ok_or_else(|| Cause::Field(format!("{name:.60}"), cause))?.1;
                self.rule_line = line.number;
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
            Some(("DIV", _)) => notes.notice_once(
                "diversities",
                format!("The diversities of line {} were not read.", line.number),
            ),
            _ if let Some(rule) = line.text.strip_prefix("#RULE") => {
                if self.game == Game::Usual {
                    return notes.set_rule(rule, line);
                }
                if self.rule.is_empty() {
                    self.rule_line = line.number;
                }
                self.rule.extend(rule.split_whitespace());
                if self.rule.len() > MAX_RULE_BYTES {
                    return Err(Cause::Malformed("the rule is far too long for MCell"));
                }
            }
            _ if line.is_continuation => return Err(Cause::Malformed("the line is far too long for MCell")),
            _ if line.is_comment => notes.add_comment(line),
            _ => notes.add_trailing(line, false),
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Pattern, Cause> {
        let mut pattern = Box::new(std::mem::take(&mut self.rle)).finish()?;
        if self.is_converting() {
            self.convert_rule(&mut pattern)?;
        }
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
