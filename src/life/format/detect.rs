//! Detects the format of a pattern from its text. File names are never used, because pasted text has none.
//!
//! Lines are buffered from the start of the text (the *head*), and detection has two stages:
//!
//! 1. If a line is a format's signature or header, such as `[M2]` or `x = 3, y = 3`, that format is chosen.
//! 2. If the head has no such line, each heuristic in [`FORMATS`] examines it and reports how many rows it
//!    can explain. The highest count wins, and a tie goes to the earlier entry.
//!
//! The chosen [`Reader`] then receives the head, followed by the rest of the text as a stream. Patterns are
//! often pasted from forums and mail, so prose above the pattern is turned into comments, and markup is
//! dropped.
//!
//! To read a new format, implement [`Reader`] in a new module, and add a row to [`FORMATS`].

use super::{
    Cause, Detection, Line, Lines, ReadError, Reader, embedded_rules::EmbeddedRules, look, notes, rle,
};
use crate::life::limit::Memory;

/// A way to detect one format.
enum Detector {
    /// A test for a line that identifies the format beyond doubt, and the constructor of its reader.
    Header(fn(&Line) -> bool, fn(Memory) -> Box<dyn Reader>),
    /// A function that examines the head, and returns a [`Detection`] if it could be in this format.
    Heuristic(fn(&[Line], Memory) -> Option<Detection>),
}

/// Every format that can be read. One that is sometimes written without its header has two rows.
const FORMATS: &[Detector] = &[
    Detector::Header(|line| line.begins("[M2]"), super::macrocell::reader),
    Detector::Header(|line| line.begins("#Life 1.0"), super::life_1_0::reader),
    Detector::Header(|line| line.begins("#MCell"), super::mcell::reader),
    Detector::Header(|line| rle::is_header(&line.text), rle::reader),
    Detector::Heuristic(rle::recognise),
    Detector::Heuristic(super::life_1_0::recognise),
    Detector::Heuristic(super::apgcode::recognise),
    Detector::Heuristic(super::coordinates::recognise),
    Detector::Heuristic(super::columns::recognise),
    Detector::Heuristic(super::table::recognise),
    Detector::Heuristic(super::picture::recognise),
    Detector::Heuristic(super::dblife::recognise),
];

/// How much text, not counting comments, is searched for a header before the heuristics are used.
const MAX_SAMPLE_BYTES: usize = 1 << 18;
/// The limit on the whole head, including comments. The writers put all comments above the header, so this
/// leaves room for as many as they write, with a tag before each.
const MAX_HEAD_BYTES: usize = notes::MAX_WRITTEN_BYTES / 4 * 5;

/// The result of detection: the lines that were consumed, and the reader that must now be given them.
pub(super) struct Head {
    pub lines: Vec<Line>,
    pub reader: Box<dyn Reader>,
    /// A warning for the user, if a line above the pattern looks like cells.
    pub notice: Option<String>,
}

impl Head {
    /// Turns the prose above the pattern's `first_line` into comments, and drops forum markup. A line there
    /// that looks like cells causes a notice, or an error if it seems to be the first row with text in front
    /// of it.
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
        let is_tag = |line: &Line| line.text.starts_with('[') && !line.text.starts_with("[[");
        let is_markup = |line: &Line| line.is_fence() || line.text.starts_with("Code:") || is_tag(line);
        lines.retain(|line| !(is_prose(line) && (is_markup(line) || line.is_continuation)));
        for line in lines.iter_mut().filter(|line| is_prose(line)) {
            (line.text, line.is_comment) = (format!("#C {}", line.text), true);
        }
        Ok(Self { lines, reader, notice })
    }
}

/// Consumes `lines` until their format is known. Any rule files on the way go to `rules`.
pub(super) fn detect(
    lines: &mut Lines,
    rules: &mut EmbeddedRules,
    memory: Memory,
) -> Result<Head, ReadError> {
    let (mut head, mut line) = (Vec::new(), Line::default());
    let (mut text, mut head_bytes) = (0, 0);
    while text < MAX_SAMPLE_BYTES && head_bytes < MAX_HEAD_BYTES && lines.next(&mut line)? {
        let declared = if line.is_continuation { None } else { declared_format(&mut line)? };
        if EmbeddedRules::starts_at(&line) {
            rules.read(&line, lines)?;
            continue;
        }
        // A row with only one symbol does not reveal a picture's other symbol, so keep reading.
        let is_uninformative =
            line.is_comment || look::few_symbols(&line.text).is_some_and(|found| found.len() < 2);
        text += if is_uninformative { 0 } else { line.text.len() };
        head_bytes += notes::cost(&line.text);
        head.push(line.clone());
        if let Some(reader) = declared {
            return Head::new(head, reader(memory), line.number);
        }
        if !line.is_comment && rle::is_whole_headerless(&line.text) {
            break;
        }
    }
    let sample = without_tails_of_comments(&head);
    let matches = FORMATS.iter().rev().filter_map(|detector| match detector {
        Detector::Heuristic(recognise) => recognise(&sample, memory),
        Detector::Header(..) => None,
    });
    // `max_by_key` returns the last maximum, so the reversal above gives ties to the earlier format.
    match matches.max_by_key(|found| found.rows) {
        Some(Detection { reader, first_line, .. }) => Head::new(head, reader, first_line),
        None if !rules.is_empty() => Err(Cause::OtherFormat("a rule table").into()),
        None if head.is_empty() => Err(Cause::Empty.into()),
        None if head_bytes < MAX_HEAD_BYTES => Err(Cause::NoPattern.into()),
        None => {
            Err(Cause::Malformed("the text above the pattern is longer than the limit of 4 MiB")
                .at(line.number))
        }
    }
}

/// Removes the continuation pieces of very long comments, which have no `#` or `!` in front and could be
/// mistaken for cells. A `#` line with at most two symbols is kept whole, because it may be a row of a
/// picture.
fn without_tails_of_comments(head: &[Line]) -> Vec<Line> {
    let is_remark = |line: &Line| {
        line.is_comment && (line.text.starts_with('!') || look::few_symbols(&line.text).is_none())
    };
    let lines = head.chunk_by(|_, next| next.is_continuation);
    lines.flat_map(|pieces| if is_remark(&pieces[0]) { &pieces[..1] } else { pieces }).cloned().collect()
}

/// Returns whether `line` is the signature or the header of a format.
pub(super) fn is_header(line: &Line) -> bool {
    !line.is_continuation && matches!(declared_format(&mut line.clone()), Ok(Some(_)))
}

/// Returns the constructor of a reader if `line` is a signature or header, after stripping any markup in
/// front of it. Fails on files that are recognisably not patterns, such as web pages.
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
    Ok(FORMATS.iter().find_map(|detector| match detector {
        Detector::Header(is_header, reader) => is_header(line).then_some(*reader),
        Detector::Heuristic(_) => None,
    }))
}
