//! Telling a file's format from what it holds.

use super::{Cause, Line, Lines, ReadError, apgcode, life_1_0, plaintext, rle};

/// How much is looked through for a header, before going by the look of the lines.
const MOST_TEXT: usize = 1 << 18;
/// The same, counting comments too.
const MOST_KEPT: usize = super::notes::MOST_BYTES;

#[derive(Clone, Copy)]
pub(super) enum Detected {
    Rle,
    Plaintext,
    Life105Or106,
    Macrocell,
    Apgcode,
}

/// The lines that had to be read to tell the format.
pub(super) struct Head {
    pub lines: Vec<Line>,
    pub format: Detected,
    pub notice: Option<String>,
}

impl Head {
    /// Prose above the pattern's `first_line` is kept as comments, unless it is a forum's own.
    fn new(mut lines: Vec<Line>, format: Detected, first_line: usize) -> Result<Self, ReadError> {
        let is_prose = |line: &Line| line.number < first_line && !line.is_comment;
        let has_header = lines.iter().any(|line| line.number == first_line && rle::is_header(&line.text));
        let stray_cells = lines.iter().find(|line| is_prose(line) && rle::ends_in_cells(&line.text));
        let stray_cells = stray_cells.map(|line| line.number);
        if let Some(line) = stray_cells.filter(|_| !has_header) {
            let mistake = "text and cells share this line; start the cells on a line of their own";
            return Err(Cause::Malformed(mistake).at(line));
        }
        let is_markup =
            |line: &Line| line.is_fence() || line.text.starts_with("Code:") || line.text.starts_with('[');
        lines.retain(|line| !(is_prose(line) && (is_markup(line) || line.is_continuation)));
        for line in lines.iter_mut().filter(|line| is_prose(line)) {
            (line.text, line.is_comment) = (format!("#C {}", line.text), true);
        }
        let notice = stray_cells
            .map(|line| format!("Line {line} looks like cells, but is above the header and was not read."));
        Ok(Self { lines, format, notice })
    }
}

pub(super) fn detect(lines: &mut Lines) -> Result<Head, ReadError> {
    let (mut head, mut line) = (Vec::new(), Line::default());
    let (mut text, mut kept) = (0, 0);
    while text < MOST_TEXT && lines.next(&mut line)? {
        let declared = if line.is_continuation { None } else { declared_format(&mut line)? };
        let is_whole_pattern = rle::is_whole_headerless(&line.text);
        text += if line.is_comment { 0 } else { line.text.len() };
        kept += line.text.len() + size_of::<Line>();
        if kept > MOST_KEPT {
            return Err(Cause::Malformed("the text above the pattern is longer than the limit of 4 MiB")
                .at(line.number));
        }
        head.push(line.clone());
        if let Some(format) = declared {
            return Head::new(head, format, line.number);
        }
        if is_whole_pattern {
            break;
        }
    }
    if head.is_empty() {
        return Err(Cause::Empty.into());
    }
    let (format, first_line) = guess(&head).ok_or(Cause::NoPattern)?;
    Head::new(head, format, first_line)
}

/// The format that `line` is the signature or header of. Markup in front of one is taken off.
fn declared_format(line: &mut Line) -> Result<Option<Detected>, ReadError> {
    let begins = |text: &str, start: &str| {
        text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
    };
    if let Some(markup) = ["[code]", "<pre>", "```", "`"].into_iter().find(|markup| {
        begins(&line.text, markup) && line.text.len() > markup.len() && !line.text.ends_with("``")
    }) {
        line.text.drain(..markup.len());
        line.is_comment = line.text.starts_with(['#', '!']);
    }
    if !line.is_comment
        && let Some(start) = rle::header_start(&line.text)
    {
        line.text.drain(..start);
    }
    let text = &line.text;
    if ["<!doctype", "<html", "<head", "<?xml"].iter().any(|start| begins(text, start)) {
        return Err(Cause::WebPage.into());
    }
    for (start, format) in [("#MCell", "an MCell file"), ("@RULE", "a rule table")] {
        if begins(text, start) {
            return Err(Cause::OtherFormat(format).into());
        }
    }
    Ok(if begins(text, "[M2]") {
        Some(Detected::Macrocell)
    } else if begins(text, "#Life 1.0") {
        Some(Detected::Life105Or106)
    } else {
        rle::is_header(text).then_some(Detected::Rle)
    })
}

/// With no header, the pattern starts at the first line that cannot be taken for prose.
fn guess(head: &[Line]) -> Option<(Detected, usize)> {
    let body = || head.iter().filter(|line| !line.is_comment);
    let has_marks =
        body().any(|line| rle::has_marks(&line.text)) || head.last().is_some_and(|line| line.text == "!");
    let has_blocks = head.iter().any(|line| line.text.starts_with("#P"));
    let is_only_coordinates = body().all(|line| line.is_fence() || life_1_0::is_coordinates(&line.text));
    body().find_map(|line| {
        let format = if has_marks && rle::could_be_rows(&line.text) {
            Detected::Rle
        } else if plaintext::could_be_row(&line.text) {
            if has_blocks { Detected::Life105Or106 } else { Detected::Plaintext }
        } else if apgcode::could_be_code(&line.text) {
            Detected::Apgcode
        } else if is_only_coordinates && life_1_0::is_coordinates(&line.text) {
            Detected::Life105Or106
        } else {
            return None;
        };
        Some((format, line.number))
    })
}
