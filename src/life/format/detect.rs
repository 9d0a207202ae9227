//! Telling a file's format from what it holds.

use super::{
    Cause, Line, Lines, Match, ReadError, Reader, apgcode, columns, coordinates, dblife, life_1_0, look,
    macrocell, mcell, notes, picture, rle, table,
};
use crate::life::limit::Memory;

/// How a format shows itself.
enum Sign {
    /// By one line, which settles the matter.
    Header(fn(&Line) -> bool, fn(Memory) -> Box<dyn Reader>),
    /// By the look of its lines. The format that explains the most is taken, and of two the earlier.
    Look(fn(&[Line], Memory) -> Option<Match>),
}

const FORMATS: [Sign; 12] = [
    Sign::Header(|line| line.begins("[M2]"), macrocell::reader),
    Sign::Header(|line| line.begins("#Life 1.0"), life_1_0::reader),
    Sign::Header(|line| line.begins("#MCell"), mcell::reader),
    Sign::Header(|line| rle::is_header(&line.text), rle::reader),
    Sign::Look(rle::recognise),
    Sign::Look(life_1_0::recognise),
    Sign::Look(apgcode::recognise),
    Sign::Look(coordinates::recognise),
    Sign::Look(columns::recognise),
    Sign::Look(table::recognise),
    Sign::Look(picture::recognise),
    Sign::Look(dblife::recognise),
];

/// How much is looked through for a header, before going by the look of the lines.
const MAX_TEXT: usize = 1 << 18;
/// The same, counting comments too. The writers put all of a pattern's comments above its header, so this leaves
/// room for as many as they write, with a tag before each.
const MAX_KEPT: usize = notes::MAX_WRITTEN_BYTES / 4 * 5;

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
    while text < MAX_TEXT && kept < MAX_KEPT && lines.next(&mut line)? {
        let declared = if line.is_continuation { None } else { declared_format(&mut line)? };
        // Rows of one symbol do not show which other the picture has.
        let tells_little =
            line.is_comment || look::few_symbols(&line.text).is_some_and(|found| found.len() < 2);
        text += if tells_little { 0 } else { line.text.len() };
        kept += notes::cost(&line.text);
        head.push(line.clone());
        if let Some(reader) = declared {
            return Head::new(head, reader(memory), line.number);
        }
        if !line.is_comment && rle::is_whole_headerless(&line.text) {
            break;
        }
    }
    let sample = without_tails_of_comments(&head);
    let matches = FORMATS.iter().rev().filter_map(|sign| match sign {
        Sign::Look(recognise) => recognise(&sample, memory),
        Sign::Header(..) => None,
    });
    match matches.max_by_key(|found| found.rows) {
        Some(Match { reader, first_line, .. }) => Head::new(head, reader, first_line),
        None if head.is_empty() => Err(Cause::Empty.into()),
        None if kept < MAX_KEPT => Err(Cause::NoPattern.into()),
        None => {
            Err(Cause::Malformed("the text above the pattern is longer than the limit of 4 MiB")
                .at(line.number))
        }
    }
}

/// The later pieces of a very long comment have no `#` or `!` before them, and could pass for cells. A row of a
/// picture may begin with `#` too, but has only two symbols.
fn without_tails_of_comments(head: &[Line]) -> Vec<Line> {
    let is_remark = |line: &Line| {
        line.is_comment && (line.text.starts_with('!') || look::few_symbols(&line.text).is_none())
    };
    let lines = head.chunk_by(|_, next| next.is_continuation);
    lines.flat_map(|pieces| if is_remark(&pieces[0]) { &pieces[..1] } else { pieces }).cloned().collect()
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
    if line.begins("@VERSION") {
        return Err(Cause::Haul.into());
    }
    if line.begins("@RULE") {
        return Err(Cause::OtherFormat("a rule table").into());
    }
    Ok(FORMATS.iter().find_map(|sign| match sign {
        Sign::Header(is_header, reader) => is_header(line).then_some(*reader),
        Sign::Look(_) => None,
    }))
}
