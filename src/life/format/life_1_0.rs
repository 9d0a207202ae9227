//! Reads Xlife's format and its two descendants, Life 1.05 and Life 1.06, and writes Life 1.06.
//!
//! ```text
//! #Life 1.05        #Life 1.06
//! #P -1 -1          0 -1
//! .*                1 0
//! ..*               -1 1
//! ***               0 1
//!                   1 1
//! ```
//!
//! Life 1.05 has pictures, each positioned by `#P x y`, and Life 1.06 lists one cell on each line. Files are
//! often mislabelled, so one reader accepts all three. Xlife's named blocks are in `blocks`.

use std::io::{self, Write};

use super::{
    Cause, Detection, Line, Notes, Reader,
    blocks::XlifeBlocks,
    coordinates::{NOT_A_PAIR, coordinate},
    notes,
    picture::Alphabet,
};
use crate::life::{Bounds, Cell, Pattern, Rule, cell_set::CellSetBuilder, limit::Memory};

fn pair(text: &str) -> Result<Cell, Cause> {
    let mut numbers =
        text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(x), Some(y), None) => Ok(Cell::new(coordinate(x)?, coordinate(y)?)),
        _ => Err(NOT_A_PAIR),
    }
}

/// A `#` line that controls where the following cells go.
enum Tag<'a> {
    /// `#P` starts a picture. The text is the position of its corner, or empty.
    Picture(&'a str),
    /// `#A` or `#R` starts a list of coordinates, relative to this origin.
    List(Cell),
    /// `#B` starts the block with this name.
    Begin(&'a str),
    /// `#E` ends a block.
    End,
    /// `#I` includes a block.
    Include(&'a str),
}

impl<'a> Tag<'a> {
    fn of(line: &'a Line) -> Option<Self> {
        let (letter, rest) =
            line.text.strip_prefix('#').filter(|_| !line.is_continuation)?.split_at_checked(1)?;
        let (is_word, rest) = (rest.starts_with(char::is_alphabetic), rest.trim());
        let (first, others) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let has_numbers = others.split_whitespace().all(|word| word.parse::<i64>().is_ok());
        match letter {
            _ if is_word => None,
            "P" => Some(Self::Picture(rest)),
            "A" | "R" if rest.is_empty() => Some(Self::List(Cell::default())),
            "R" => pair(rest).ok().map(Self::List),
            "B" if !rest.is_empty() && others.is_empty() => Some(Self::Begin(rest)),
            "E" if rest.is_empty() => Some(Self::End),
            "I" if first.contains(':') || (!rest.is_empty() && has_numbers) => Some(Self::Include(rest)),
            _ => None,
        }
    }
}

/// Detects a file without a signature. It needs a tag, to distinguish it from a bare picture or list.
pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    let is_include = |line: &Line| matches!(Tag::of(line), Some(Tag::Include(text)) if text.contains(':'));
    let is_placing = |line: &Line| match Tag::of(line) {
        Some(Tag::Picture(place)) => place.is_empty() || pair(place).is_ok(),
        tag => matches!(tag, Some(Tag::List(_))) || is_include(line),
    };
    let is_pair = |line: &Line| pair(&line.text).is_ok();
    let is_cells =
        |line: &Line| is_pair(line) || Alphabet::Plaintext.could_be_row(&line.text) || is_include(line);
    let first = head.iter().position(is_cells).filter(|_| head.iter().any(is_placing))?;
    Some(Detection { first_line: head[first].number, rows: head.len() - first, reader: reader(memory) })
}

pub(super) fn reader(memory: Memory) -> Box<dyn Reader> {
    Box::new(LifeReader { cells: CellSetBuilder::new(memory), memory, ..LifeReader::default() })
}

#[derive(Default)]
struct LifeReader {
    notes: Notes,
    cells: CellSetBuilder,
    blocks: XlifeBlocks,
    memory: Memory,
    /// The offset that is added to listed coordinates.
    origin: Cell,
    /// The top left cell of the current picture.
    corner: Cell,
    /// Where the picture's latest row ended, or `None` before its first row.
    pen: Option<Cell>,
}

impl LifeReader {
    #[inline]
    fn add(&mut self, cell: Cell) -> Result<(), Cause> {
        if self.blocks.is_open() {
            self.blocks.add(cell, self.memory)
        } else {
            Ok(self.cells.add_run(cell, 1)?)
        }
    }

    fn tag(&mut self, tag: Tag, line: &Line) -> Result<(), Cause> {
        let [mut origin, mut corner] = [Cell::default(); 2];
        match tag {
            Tag::Include(text) => return self.blocks.include(text, line.number, self.memory),
            Tag::Picture("") => {}
            Tag::Picture(place) => corner = pair(place)?,
            Tag::List(place) => origin = place,
            Tag::Begin(name) => self.blocks.begin(name, line.number, self.memory)?,
            Tag::End => self.blocks.end(),
        }
        (self.origin, self.corner, self.pen) = (origin, corner, None);
        Ok(())
    }

    fn row(&mut self, line: &Line) -> Result<(), Cause> {
        let mut pen = match self.pen {
            Some(pen) if line.is_continuation => pen,
            Some(pen) => Cell::new(self.corner.x, pen.y.saturating_add(1)),
            None => self.corner,
        };
        for symbol in line.text.chars() {
            let unexpected = || Cause::NotInAlphabet(symbol, Alphabet::Plaintext.described());
            if Alphabet::Plaintext.is_alive(symbol).ok_or_else(unexpected)? {
                self.add(pen)?;
            }
            pen.x = pen.x.saturating_add(1);
        }
        self.pen = Some(pen);
        Ok(())
    }
}

impl Reader for LifeReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        match notes::tagged(line) {
            _ if self.notes.is_past_fence(line) => self.notes.add_trailing(line, false),
            _ if let Some(tag) = Tag::of(line) => self.tag(tag, line)?,
            Some((signature, _)) if signature.eq_ignore_ascii_case("Life") => {}
            // In Life 1.05, a bare `#N` selects the "normal" rule, Conway's.
            Some(("N", "")) => {
                (self.notes.pattern.rule, self.notes.pattern.pending_rule) = Default::default()
            }
            Some(("R" | "r", rule)) => self.notes.set_rule(rule, line)?,
            Some(("U", rule)) if rule.contains('/') => self.notes.set_rule(rule, line)?,
            _ if line.is_comment => self.notes.add_rule_or_comment(line)?,
            _ if line.text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') => {
                let Cell { x, y } = pair(&line.text)?;
                self.add(Cell::new(x.saturating_add(self.origin.x), y.saturating_add(self.origin.y)))?;
            }
            _ => self.row(line)?,
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        self.blocks.draw(self.cells, self.notes, self.memory)
    }
}

/// Estimates the length of the file, from the population and a typical line.
pub(super) fn expected_bytes(pattern: &Pattern, bounds: Bounds) -> u128 {
    let line = format!("{} {}\n", bounds.width / 2, bounds.height / 2);
    pattern.population().saturating_mul(line.len() as u128)
}

pub(super) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "#Life 1.06")?;
    notes::write(pattern, ["#D Name:", "#D Author:", "#D"], output)?;
    if pattern.rule != Rule::default() {
        writeln!(output, "#R {}", pattern.rule)?;
    }
    notes::write_rule_file(pattern, output)?;
    pattern.cells.for_each_run(&mut |Cell { x, y }, length, _| {
        (x..x + length as i64).try_for_each(|x| writeln!(output, "{x} {y}"))
    })
}
