//! Telling a file's format from what it holds.

use super::{
    Cause, Line, Lines, Match, ReadError, Reader, apgcode, coordinates, dblife, life_1_0, look, macrocell,
    mcell, picture, rle, table,
};
use crate::life::limit::Memory;

/// How a format shows itself.
enum Sign {
    /// By one line, which settles the matter.
    Header(fn(&Line) -> bool, fn(Memory) -> Box<dyn Reader>),
    /// By the look of its lines. The format that explains the most is taken, and of two the earlier.
    Look(fn(&[Line], Memory) -> Option<Match>),
}

const FORMATS: [Sign; 11] = [
    Sign::Header(|line| line.begins("[M2]"), macrocell::reader),
    Sign::Header(|line| line.begins("#Life 1.0"), life_1_0::reader),
    Sign::Header(|line| line.begins("#MCell"), mcell::reader),
    Sign::Header(|line| rle::is_header(&line.text), rle::reader),
    Sign::Look(rle::recognise),
    Sign::Look(life_1_0::recognise),
    Sign::Look(apgcode::recognise),
    Sign::Look(coordinates::recognise),
    Sign::Look(table::recognise),
    Sign::Look(picture::recognise),
    Sign::Look(dblife::recognise),
];

/// How much is looked through for a header, before going by the look of the lines.
const MOST_TEXT: usize = 1 << 18;
/// The same, counting comments too.
const MOST_KEPT: usize = super::notes::MOST_BYTES;

/// The lines that had to be read to tell the format.
pub(super) struct Head {
    pub lines: Vec<Line>,
    pub reader: Box<dyn Reader>,
    pub notice: Option<String>,
}

impl Head {
    /// Prose above the pattern's `first_line` is kept as comments, unless it is a forum's own.
    fn new(mut lines: Vec<Line>, reader: Box<dyn Reader>, first_line: usize) -> Result<Self, ReadError> {
        let is_prose = |line: &Line| line.number < first_line && !line.is_comment;
        let has_header = lines.iter().any(|line| line.number == first_line && rle::is_header(&line.text));
        let is_stray = |line: &&Line| {
            let is_spoilt_row = !has_header && line.number < first_line && look::ends_in_field(&line.text);
            (is_spoilt_row && !(line.is_comment && line.text.contains(' ')))
                || (is_prose(line) && look::could_be_cells(&line.text))
        };
        let mut strays = lines.iter().filter(is_stray);
        let shared = strays.clone().find(|line| line.text.contains(' ') && look::ends_in_cells(&line.text));
        if let Some(line) = shared.filter(|_| !has_header) {
            let mistake = "text and cells share this line; start the cells on a line of their own";
            return Err(Cause::Malformed(mistake).at(line.number));
        }
        let notice = strays.next().map(|line| {
            format!("Line {} looks like cells, but is above the pattern and was not read.", line.number)
        });
        let is_markup =
            |line: &Line| line.is_fence() || line.text.starts_with("Code:") || line.text.starts_with('[');
        lines.retain(|line| !(is_prose(line) && (is_markup(line) || line.is_continuation)));
        for line in lines.iter_mut().filter(|line| is_prose(line)) {
            (line.text, line.is_comment) = (format!("#C {}", line.text), true);
        }
        Ok(Self { lines, reader, notice })
    }
}

pub(super) fn detect(lines: &mut Lines, memory: Memory) -> Result<Head, ReadError> {
    let (mut head, mut line) = (Vec::new(), Line::default());
    let (mut text, mut kept) = (0, 0);
    while text < MOST_TEXT && kept < MOST_KEPT && lines.next(&mut line)? {
        let declared = if line.is_continuation { None } else { declared_format(&mut line)? };
        // Rows of one symbol do not show which other the picture has.
        let tells_little =
            line.is_comment || look::few_symbols(&line.text).is_some_and(|found| found.len() < 2);
        text += if tells_little { 0 } else { line.text.len() };
        kept += line.text.len() + size_of::<Line>();
        head.push(line.clone());
        if let Some(reader) = declared {
            return Head::new(head, reader(memory), line.number);
        }
        if rle::is_whole_headerless(&line.text) {
            break;
        }
    }
    let matches = FORMATS.iter().rev().filter_map(|sign| match sign {
        Sign::Look(recognise) => recognise(&head, memory),
        Sign::Header(..) => None,
    });
    match matches.max_by_key(|found| found.rows) {
        Some(Match { reader, first_line, .. }) => Head::new(head, reader, first_line),
        None if head.is_empty() => Err(Cause::Empty.into()),
        None if kept < MOST_KEPT => Err(Cause::NoPattern.into()),
        None => {
            Err(Cause::Malformed("the text above the pattern is longer than the limit of 4 MiB")
                .at(line.number))
        }
    }
}

/// The format that `line` is the signature or header of. Markup in front of one is taken off.
fn declared_format(line: &mut Line) -> Result<Option<fn(Memory) -> Box<dyn Reader>>, ReadError> {
    let is_markup =
        |markup: &&str| line.begins(markup) && line.text.len() > markup.len() && !line.text.ends_with("``");
    if let Some(markup) = ["[code]", "<pre>", "```", "`"].into_iter().find(is_markup) {
        line.text.drain(..markup.len());
        line.is_comment = line.text.starts_with(['#', '!']);
    }
    if !line.is_comment
        && !rle::is_header(&line.text)
        && let Some(start) = rle::header_start(&line.text)
    {
        line.text.drain(..start);
    }
    if ["<!doctype", "<html", "<head", "<?xml"].iter().any(|start| line.begins(start)) {
        return Err(Cause::WebPage.into());
    }
    if line.begins("@RULE") {
        return Err(Cause::OtherFormat("a rule table").into());
    }
    Ok(FORMATS.iter().find_map(|sign| match sign {
        Sign::Header(is_header, reader) => is_header(line).then_some(*reader),
        Sign::Look(_) => None,
    }))
}
