//! Reads the rows of a picture whose [`Layout`] is known.

use super::{
    alphabet::Alphabet,
    layout::{Layout, stated_size},
};
use crate::{
    life::{
        Cell, Pattern,
        format::{Cause, Detection, Line, Notes, Reader, readings::Readings},
        limit::Memory,
    },
    wording::grouped,
};

pub fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    // A JSON list with one item on each line would otherwise pass for a picture in digits and commas.
    let is_list = head.iter().any(|line| !line.is_comment && line.text.ends_with(['[', '{']));
    let layout = Layout::of(head).filter(|_| !is_list)?;
    Some(Detection::new(layout.first_line, layout.rows, PictureReader::new(layout, memory)))
}

const UNEVEN_INDENTATION: Cause = Cause::Malformed(
    "the rows are indented unevenly; if the spaces are dead cells, write them as the others are",
);

pub struct PictureReader {
    layout: Layout,
    pub notes: Notes,
    cells: Readings,
    /// The position just past the end of the latest row, counting any spaces between cells. `None` before the
    /// first row.
    pen: Option<Cell>,
    width: i64,
    /// The number of blank lines since the latest row. Comment lines are not counted.
    blank_lines: usize,
    /// The indentation of the first row, and that of all the others. The first may be smaller, because
    /// copying often loses it.
    indentations: [Option<usize>; 2],
    stated_size: Vec<u32>,
    is_in_row: bool,
    /// Whether a fence has ended the picture. A fence that is also a valid row, such as `~~~`, does not.
    pub is_finished: bool,
}

impl PictureReader {
    pub fn new(layout: Layout, memory: Memory) -> Self {
        let offer = match layout.alphabet {
            Alphabet::Pair { dead, .. } => Some(format!("Take {dead:?} as alive")),
            _ => layout.is_spaced.then(|| "Take each space as a cell".to_owned()),
        };
        Self {
            layout,
            notes: Notes::default(),
            cells: Readings::new(offer, memory),
            pen: None,
            width: 0,
            blank_lines: 0,
            indentations: [None; 2],
            stated_size: Vec::new(),
            is_in_row: false,
            is_finished: false,
        }
    }

    fn start_of_row(&mut self, line: &Line) -> Result<Cell, Cause> {
        self.notes.expect_more_cells()?;
        let mut blank_lines = std::mem::take(&mut self.blank_lines) as i64;
        if self.layout.is_rectangle && blank_lines > 0 && self.pen.is_some() {
            let sentence = format!("Blank lines, as above line {}, were not taken for rows.", line.number);
            self.notes.notice_once("blank lines", sentence);
            blank_lines = 0;
        }
        let y = self.pen.map_or(0, |pen| pen.y + 1 + blank_lines);
        if let Alphabet::Single { .. } = self.layout.alphabet {
            return Ok(Cell::new(line.indentation as i64 - self.layout.margin as i64, y));
        }
        self.indentations = match self.indentations {
            [None, _] => [Some(line.indentation), None],
            [first, None] => [first, Some(line.indentation)],
            [_, Some(rest)] if rest != line.indentation => return Err(UNEVEN_INDENTATION),
            both => both,
        };
        Ok(Cell::new(0, y))
    }

    fn row(&mut self, line: &Line) -> Result<(), Cause> {
        let mut pen = match self.pen {
            Some(pen) if line.is_continuation => pen,
            _ => self.start_of_row(line)?,
        };
        let Layout { alphabet, is_spaced, .. } = self.layout;
        for symbol in line.text.chars() {
            match alphabet.is_alive(symbol) {
                None => return Err(Cause::NotInAlphabet(symbol, alphabet.described())),
                Some(true) if is_spaced && pen.x % 2 != 0 => {
                    return Err(Cause::Malformed(
                        "the rows above have a space between cells, and this one has not",
                    ));
                }
                Some(true) if is_spaced => {
                    self.cells.taken.add_run(Cell::new(pen.x / 2, pen.y), 1)?;
                    self.cells.add_other(pen);
                }
                Some(true) => self.cells.taken.add_run(pen, 1)?,
                Some(false) if is_spaced => {}
                Some(false) => self.cells.add_other(pen),
            }
            pen.x += 1;
        }
        self.width = self.width.max(if is_spaced { (pen.x + 1) / 2 } else { pen.x });
        self.pen = Some(pen);
        Ok(())
    }
}

impl Reader for PictureReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        let Layout { alphabet, first_line, first_row, .. } = self.layout;
        self.blank_lines += line.blank_lines_above;
        if !line.is_continuation {
            self.is_in_row = line.number >= first_row && alphabet.could_be_row(&line.text);
            self.is_finished |= line.is_fence() && !self.is_in_row;
        }
        if self.is_finished {
            self.notes.add_trailing(line, self.is_in_row);
        } else if self.is_in_row {
            self.row(line)?;
        } else if line.is_comment {
            self.notes.add_rule_or_comment(line)?;
        } else if (first_line..first_row).contains(&line.number) {
            self.stated_size.extend(stated_size(&line.text).into_iter().flatten());
        } else {
            self.notes.add_interruption(line);
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Pattern, Cause> {
        if matches!(self.indentations, [Some(first), Some(rest)] if first > rest) {
            return Err(UNEVEN_INDENTATION);
        }
        let Layout { alphabet, first_line, is_spaced, .. } = self.layout;
        let (width, height) = (self.width, self.pen.map_or(0, |pen| pen.y + 1));
        let size = format!("{} cells wide and {} high", grouped(width), grouped(height));
        if alphabet != Alphabet::Plaintext {
            let spacing = if is_spaced { ", and a space between cells" } else { "" };
            self.notes.notice(format!("Read as a picture {size}, with {}{spacing}.", alphabet.described()));
        }
        let stated: Vec<i64> = self.stated_size.iter().map(|&side| side.into()).collect();
        if ![[width, height], [height, width]].iter().any(|sides| sides.starts_with(&stated)) {
            self.notes
                .notice(format!("Line {first_line} was not read as cells, and is not the size: {size}."));
        }
        self.cells.into_pattern(self.notes)
    }
}
