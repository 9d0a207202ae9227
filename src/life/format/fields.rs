//! A tolerant tokeniser that splits CSV, JSON and the array literals of programming languages into records of
//! fields. The `coordinates` and `table` formats are built on it.
//!
//! A comma, semicolon, bar, tab or run of spaces ends a field. A bracket or `$` ends a record. So does the
//! end of a line, except inside nested brackets, where programs wrap lines at arbitrary places.
//!
//! ```text
//! [{"x": 1, "y": 0}, [2, 1]]    has two records:    x:1 y:0    and    2 1
//! ```

use super::{Cause, Line};

/// The limit on a field's length in bytes. It is generous, because a quoted field can be a whole row.
const MAX_FIELD_BYTES: usize = 1 << 20;

pub(super) enum Token<'a> {
    Field(Field<'a>),
    /// The end of a record, which may have had no fields.
    EndOfRecord,
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    /// The name before a `:` or `=`, or empty if there is none.
    pub label: &'a str,
    /// The value, normalised so that `TRUE` and `1.0` both become `1`.
    pub text: &'a str,
    /// Whether the field was quoted, or is in a text whose rows are separated by `$`.
    pub is_string: bool,
}

/// The tokeniser's state, which carries over from line to line.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub(super) struct Tokeniser {
    /// The number of open brackets.
    depth: usize,
    /// Inside square brackets, a semicolon ends a row, as in a MATLAB matrix.
    is_in_square_brackets: bool,
    word: String,
    label: String,
    quote: Option<char>,
    is_string: bool,
    has_dollars: bool,
    /// Whether white space has followed `word`. It is not emitted yet, because a `:` or `=` would make it a
    /// label.
    is_word_over: bool,
    /// Whether a field has been seen since the last separator. If not, the next separator ends an empty
    /// field.
    has_field: bool,
}

impl Tokeniser {
    pub fn is_in_brackets(&self) -> bool {
        self.depth > 0
    }

    /// Returns whether `line` is data and not prose. It is data if it continues a record, opens a bracket and
    /// has no words, or has more fields that `is_data` accepts than rejects. `is_data` returns `None` to
    /// abstain.
    pub fn accepts(&self, line: &Line, is_data: impl Fn(Field) -> Option<bool>) -> bool {
        if line.is_fence() || (!line.is_comment && (self.is_in_brackets() || line.is_continuation)) {
            return !line.is_fence();
        }
        let (mut data, mut words) = (0, 0);
        let result = Self { has_dollars: self.has_dollars, ..Self::default() }.split(line, &mut |token| {
            if let Token::Field(field) = token {
                data += usize::from(is_data(field) == Some(true));
                words += usize::from(is_data(field) == Some(false));
            }
            Ok(())
        });
        let is_opening = words == 0 && line.text.contains(['[', '(', '{']);
        // A row of cells may begin with `#`, but not with `!`.
        let is_row = words == 0 && !line.text.starts_with('!');
        result.is_ok() && if line.is_comment { is_row } else { data > words || is_opening }
    }

    /// Passes the tokens of `line` to `emit`.
    pub fn split(
        &mut self,
        line: &Line,
        emit: &mut impl FnMut(Token) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        let is_start = !line.is_continuation && self.depth == 0;
        for symbol in if is_start { without_declaration(&line.text) } else { &line.text }.chars() {
            self.symbol(symbol, emit)?;
        }
        if self.word.len() > MAX_FIELD_BYTES {
            return Err(Cause::Malformed("a field is longer than the limit of 1 MiB"));
        }
        if !line.is_cut {
            self.quote = None;
            if self.depth < 2 { self.end_record(emit)? } else { self.is_word_over = true }
        }
        Ok(())
    }

    fn symbol(
        &mut self,
        symbol: char,
        emit: &mut impl FnMut(Token) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        match symbol {
            _ if self.quote == Some(symbol) => self.quote = None,
            _ if self.quote.is_some() => self.word.push(symbol),
            ':' | '=' if self.word.starts_with(char::is_alphabetic) => {
                (self.label, self.is_string) = (std::mem::take(&mut self.word), false);
            }
            '[' | '(' | '{' => {
                // Drop the name of a function or constructor, as in `np.array(` or `Point(`.
                if self.word.len() > 1 && self.word.starts_with(char::is_alphabetic) && !self.is_word_over {
                    self.word.clear();
                }
                self.end_record(emit)?;
                (self.depth, self.is_in_square_brackets) = (self.depth + 1, symbol == '[');
            }
            ']' | ')' | '}' => {
                self.end_record(emit)?;
                (self.depth, self.is_in_square_brackets) = (self.depth.saturating_sub(1), false);
                self.has_field = true;
            }
            '$' | '!' if symbol == '$' || self.has_dollars => {
                self.has_dollars = true;
                self.end_record(emit)?;
            }
            ';' if self.is_in_square_brackets => self.end_record(emit)?,
            ',' | ';' | '|' | '\t' if symbol != '\t' || self.depth == 0 => {
                self.end_field(emit)?;
                if !std::mem::take(&mut self.has_field) {
                    emit(Token::Field(Field { label: "", text: "", is_string: false }))?;
                }
            }
            _ if symbol.is_whitespace() => self.is_word_over = true,
            _ => {
                if std::mem::take(&mut self.is_word_over) {
                    self.end_field(emit)?;
                }
                if matches!(symbol, '"' | '\'') && self.word.is_empty() {
                    (self.quote, self.is_string) = (Some(symbol), true);
                } else {
                    self.word.push(symbol);
                }
            }
        }
        Ok(())
    }

    fn end_field(&mut self, emit: &mut impl FnMut(Token) -> Result<(), Cause>) -> Result<(), Cause> {
        let is_string = std::mem::take(&mut self.is_string) || self.has_dollars;
        if self.word.is_empty() {
            return Ok(());
        }
        let is_decimal = !is_string && self.word.contains(['.', '+']) && !self.word.starts_with('.');
        let number = self.word.parse().ok().filter(|number: &f64| is_decimal && number.fract() == 0.0);
        let number = number.filter(|number| number.abs() < 1e15).map(|number| (number as i64).to_string());
        let truth = [("true", "1"), ("false", "0")]
            .into_iter()
            .find(|(word, _)| self.word.eq_ignore_ascii_case(word));
        let text = number.as_deref().or(truth.map(|(_, digit)| digit)).unwrap_or(&self.word);
        emit(Token::Field(Field { label: &self.label, text, is_string }))?;
        self.word.clear();
        self.label.clear();
        self.has_field = true;
        Ok(())
    }

    fn end_record(&mut self, emit: &mut impl FnMut(Token) -> Result<(), Cause>) -> Result<(), Cause> {
        self.end_field(emit)?;
        self.label.clear();
        (self.has_field, self.is_word_over) = (false, false);
        emit(Token::EndOfRecord)
    }

    pub fn expect_closed(&self) -> Result<(), Cause> {
        if self.is_in_brackets() {
            Err(Cause::Malformed("a bracket is not closed; the text may be cut off"))
        } else {
            Ok(())
        }
    }
}

/// Strips the variable declaration from a line such as `int grid[3][3] = {`, and returns other lines whole.
fn without_declaration(text: &str) -> &str {
    let is_name = |c: char| c.is_alphabetic() || " ._!".contains(c);
    let has_list = |value: &&str| value.trim_start_matches(is_name).starts_with(['[', '(', '{']);
    let value =
        text.split_once('=').filter(|_| text.starts_with(char::is_alphabetic)).map(|(_, value)| value);
    value.filter(has_list).unwrap_or(text)
}
