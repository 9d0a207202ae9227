//! A picture whose cells are the fields of a table: from a spreadsheet, a nested list, or with spaces
//! between them. Each record is turned into a line of a plain picture.

use super::{
    Cause, Line, Match, Reader,
    fields::{Field, Fields, Token},
    look,
    picture::{Alphabet, EMPTY_FIELD, Layout, PictureReader, stated_size},
};
use crate::life::{Pattern, limit::Memory};

pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Match> {
    let mut rows = Rows::default();
    let (mut lines, mut from_table, mut start) = (Vec::new(), Vec::new(), None);
    // A list may open some lines above its first row.
    let mut openings = Vec::new();
    let mut last_separated = 0;
    for line in head {
        if !rows.takes(line) {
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
        // The reader will name the mistake, if what comes before it is a table.
        if result.is_err() {
            rows = Rows::default();
        }
        start.take_if(|_| !rows.fields.is_in_brackets());
    }
    let layout = Layout::of(&lines)?;
    let count = layout.alphabet.rows(&from_table).count();
    // Among spaces alone, the columns of a lone symbol matter, and splitting has lost them.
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
    Some(Match::new(
        first_line,
        count,
        TableReader { rows: Rows::default(), picture, first_line, has_indentation },
    ))
}

enum Part<'a> {
    Row(&'a mut Line),
    /// Such as `"width": 7`.
    Setting(Field<'a>),
}

#[derive(Default)]
struct Rows {
    fields: Fields,
    /// The one being put together.
    row: Line,
}

impl Rows {
    fn takes(&self, line: &Line) -> bool {
        let is_size = !self.fields.is_in_brackets() && stated_size(&line.text).is_some();
        let is_cells = |field: Field| {
            let is_row = field.is_string && look::few_symbols(field.text).is_some();
            field.label.is_empty().then(|| field.text.chars().count() <= 1 || is_row)
        };
        !is_size && self.fields.takes(line, is_cells)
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
                        return Err(Cause::Field(
                            format!("{text:.20}"),
                            "each field of a grid is one symbol",
                        ));
                    }
                    row.text.push_str(text);
                }
                Token::Field(Field { text, .. }) => {
                    row.text.push(text.chars().next().unwrap_or(EMPTY_FIELD));
                    return Ok(());
                }
                Token::End if row.text.is_empty() => return Ok(()),
                Token::End => {}
            }
            emit(Part::Row(row))?;
            *row = Line { number: line.number, ..Line::default() };
            Ok(())
        })?;
        // Memory does not depend on the length of a row.
        if row.text.len() > 1 << 16 {
            emit(Part::Row(row))?;
            *row = Line { number: line.number, is_continuation: true, ..Line::default() };
        }
        Ok(())
    }
}

struct TableReader {
    rows: Rows,
    picture: PictureReader,
    first_line: usize,
    /// Whether indentation is empty fields, as it is when tabs separate them.
    has_indentation: bool,
}

impl Reader for TableReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        if line.number < self.first_line || self.picture.is_finished() || !self.rows.takes(line) {
            return self.picture.line(line);
        }
        self.rows.split(line, &mut |part| match part {
            Part::Setting(field) => self.picture.notes().setting(field.label, field.text, line),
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
