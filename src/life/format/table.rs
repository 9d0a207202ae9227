//! Reads a picture whose cells are the fields of a table, as spreadsheets and programs write them:
//!
//! ```text
//! 0,1,0      [[0, 1, 0],      ["010",      . O .
//! 0,0,1       [0, 0, 1],       "001",      . . O
//! 1,1,1       [1, 1, 1]]       "111"]      O O O
//! ```
//!
//! Each record is converted to a line of a plain picture, which is passed to a [`PictureReader`].

use super::{
    Cause, Detection, Line, Reader,
    fields::{Field, Token, Tokeniser},
    look,
    picture::{Alphabet, EMPTY_FIELD, Layout, PictureReader, stated_size},
};
use crate::life::{Pattern, limit::Memory};

pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    let mut rows = RowAssembler::default();
    let (mut lines, mut from_table, mut start) = (Vec::new(), Vec::new(), None);
    // For each row, the line on which its list opened, which may be some lines above it.
    let mut openings = Vec::new();
    let mut last_separated = 0;
    for line in head {
        if !rows.accepts(line) {
            lines.push(line.clone());
            continue;
        }
        if line.text.contains([',', ';', '|', '\t', ']']) {
            last_separated = line.number;
        }
        let opening = *start.get_or_insert(line.number);
        let result = rows.split(line, &mut |part| {
            if let Part::Row(row) = part {
                openings.push((row.number, opening));
                from_table.push(row.clone());
                lines.push(row.clone());
            }
            Ok(())
        });
        // Carry on after an error. If the rest is a table, the reader will report the error with its line.
        if result.is_err() {
            rows = RowAssembler::default();
        }
        start.take_if(|_| !rows.fields.is_in_brackets());
    }
    let layout = Layout::of(&lines)?;
    let count = layout.alphabet.rows(&from_table).count();
    // In a picture made of one symbol and spaces, the columns matter, and splitting it into fields loses
    // them. Leave it to the `picture` format.
    let is_lone =
        look::few_symbols(&layout.alphabet.rows(&lines).map(|row| &row.text[..]).collect::<String>())
            .is_some_and(|symbols| symbols.len() < 2);
    if count == 0 || (is_lone && last_separated < layout.first_row) {
        return None;
    }
    let opening = openings.iter().find(|&&(row, _)| row == layout.first_row).map(|&(_, opening)| opening);
    let first_line = layout.first_line.min(opening.unwrap_or(usize::MAX));
    let has_indentation = matches!(layout.alphabet, Alphabet::Single { .. });
    let picture = PictureReader::new(Layout { is_spaced: false, ..layout }, memory);
    let reader = TableReader { rows: RowAssembler::default(), picture, first_line, has_indentation };
    Some(Detection::new(first_line, count, reader))
}

enum Part<'a> {
    Row(&'a mut Line),
    /// A labelled field, such as `"width": 7`.
    Setting(Field<'a>),
}

/// Converts records to the lines of a plain picture.
#[derive(Default)]
struct RowAssembler {
    fields: Tokeniser,
    /// The row being assembled.
    row: Line,
}

impl RowAssembler {
    fn accepts(&self, line: &Line) -> bool {
        let is_size = !self.fields.is_in_brackets() && stated_size(&line.text).is_some();
        let is_cells = |field: Field| {
            let is_row = field.is_string && look::few_symbols(field.text).is_some();
            field.label.is_empty().then(|| field.text.chars().count() <= 1 || is_row)
        };
        !is_size && self.fields.accepts(line, is_cells)
    }

    fn split(&mut self, line: &Line, emit: &mut impl FnMut(Part) -> Result<(), Cause>) -> Result<(), Cause> {
        let row = &mut self.row;
        if !line.is_continuation && row.text.is_empty() {
            let is_listed = self.fields.is_in_brackets() || line.text.contains(['[', '(', '{']);
            let indentation = if is_listed { 0 } else { line.indentation };
            *row = Line { text: String::new(), indentation, ..*line };
        }
        self.fields.split(line, &mut |token| {
            match token {
                Token::Field(field) if !field.label.is_empty() => return emit(Part::Setting(field)),
                Token::Field(Field { text, is_string, .. }) if text.chars().nth(1).is_some() => {
                    if !is_string || !row.text.is_empty() {
                        let cause = "each field of a grid is one symbol";
                        return Err(Cause::Field(format!("{text:.20}"), cause));
                    }
                    row.text.push_str(text);
                }
                Token::Field(Field { text, .. }) => {
                    row.text.push(text.chars().next().unwrap_or(EMPTY_FIELD));
                    return Ok(());
                }
                Token::EndOfRecord if row.text.is_empty() => return Ok(()),
                Token::EndOfRecord => {}
            }
            emit(Part::Row(row))?;
            *row = Line { number: line.number, ..Line::default() };
            Ok(())
        })?;
        // Emit a very long row in pieces, so that memory use does not depend on its length.
        if row.text.len() > 1 << 16 {
            emit(Part::Row(row))?;
            *row = Line { number: line.number, is_continuation: true, ..Line::default() };
        }
        Ok(())
    }
}

struct TableReader {
    rows: RowAssembler,
    picture: PictureReader,
    first_line: usize,
    /// Whether indentation stands for empty fields, as leading tabs do in a table with a single symbol.
    has_indentation: bool,
}

impl Reader for TableReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        if line.number < self.first_line || self.picture.is_finished || !self.rows.accepts(line) {
            return self.picture.line(line);
        }
        self.rows.split(line, &mut |part| match part {
            Part::Setting(field) => self.picture.notes.apply_setting(field.label, field.text, line),
            Part::Row(row) => {
                row.indentation *= usize::from(self.has_indentation);
                self.picture.line(row)
            }
        })
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        self.rows.fields.expect_closed()?;
        Box::new(self.picture).finish()
    }
}
