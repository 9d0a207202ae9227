//! Reads a text that may have several patterns, such as a forum post or a collection in one file.
//!
//! Each pattern is detected and read in turn. What lies between two of them is a *gap*, whose comments and
//! prose are shared out between the two:
//!
//! ```text
//! x = 3, y = 1
//! 3o!
//! #C [[ GPS 2 ]]     Lines that follow the cells directly, or in the same code block, belong to them.
//!
//! And here is a block:      The rest introduces the next pattern.
//! x = 2, y = 2
//! 2o$2o!
//! ```

use std::io::Read;

use super::{
    Cause, Line, Lines, ReadError, Reader, apgcode,
    detect::{self, Head},
    embedded_rules::EmbeddedRules,
    look, rle,
    rule_files::RuleSources,
    viewer_script::{has_script, pastes},
};
use crate::{
    life::{Pattern, limit::Memory},
    progress,
};

const MAX_PATTERNS: usize = 100;
/// How many lines are read between two yields.
const LINES_PER_SLICE: usize = 1024;
/// How many lines of a gap are held until it is known which pattern they belong to. Earlier ones belong to
/// the pattern above.
const MAX_GAP_LINES: usize = 2000;
/// How much text after a fault is searched for another pattern, so that a huge faulty file is refused quickly.
const MAX_SKIPPED_BYTES: usize = 1 << 20;

/// Who wrote a text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Outside,
    /// It is one of the program's stored tabs or drafts. Those hold exactly the cells that the player had, so
    /// a script in their comments must not paste any more.
    #[cfg(feature = "gui")]
    Stored,
}

/// One pattern of a text, or the reason why it could not be read.
pub(crate) struct Posted {
    /// The number of the line at which it was detected.
    pub line: usize,
    pub pattern: Result<Pattern, ReadError>,
}

/// Returns every pattern in `input`, of which there is at least one. It yields now and then, so that the
/// caller can draw a frame or give up.
pub(crate) async fn read_post(
    input: &mut dyn Read,
    rules: &RuleSources,
    limit: Memory,
    origin: Origin,
) -> Vec<Posted> {
    let mut post = match Lines::new(input) {
        Ok(lines) => PostReader { lines, rules: EmbeddedRules::default(), next_start: Some(1) },
        Err(error) => return vec![Posted { line: 1, pattern: Err(error) }],
    };
    let (mut found, mut memory) = (Vec::new(), limit);
    while found.len() < MAX_PATTERNS
        && let Some(line) = post.next_start.take()
    {
        let head = detect::detect(&mut post.lines, &mut post.rules, memory);
        // Text that is in no format, such as a web page, is not searched any further.
        let is_detected = head.is_ok();
        let pattern = async { post.pattern(head?).await }.await;
        match &pattern {
            Ok(pattern) => memory = memory.less(pattern.cells.nodes().bytes()),
            Err(_) if is_detected && post.next_start.is_none() => _ = post.gap(None, Vec::new()).await,
            Err(_) => {}
        }
        found.push(Posted { line, pattern });
    }

    let mut complete = Vec::new();
    for Posted { line, pattern } in found {
        let completed = async {
            let mut pattern = pattern?;
            post.rules.supply(&mut pattern);
            rules.resolve_rule(&mut pattern, memory)?;
            pattern.script_frame = has_script(&pattern.comments).then(|| pattern.script_frame());
            if origin == Origin::Outside {
                pattern = pastes::apply(pattern, limit).await?;
            }
            pattern.notices.extend(pattern.rule.difference_from_golly());
            Ok(pattern.crop_to_grid(limit).map_err(Cause::Limit)?)
        };
        complete.push(Posted { line, pattern: completed.await });
    }
    if let Ok(first) = &mut complete[0].pattern {
        let too_many =
            |line| format!("Only {MAX_PATTERNS} patterns are read, so those from line {line} were left out.");
        first.notices.extend(post.rules.notice().into_iter().chain(post.next_start.map(too_many)));
    }
    complete
}

/// Returns the first pattern of a post, with a notice if there are others.
pub(crate) fn first_of(mut post: Vec<Posted>) -> Result<Pattern, ReadError> {
    let next = post.get(1).map(|next| next.line);
    let mut first = post.swap_remove(0).pattern?;
    first.notices.extend(next.map(super::notes::more_cells_notice));
    Ok(first)
}

struct PostReader<'a> {
    lines: Lines<'a>,
    rules: EmbeddedRules,
    /// The number of the line that shows another pattern to be next, once a gap has been read.
    next_start: Option<usize>,
}

impl PostReader<'_> {
    /// Reads a pattern and the gap after it.
    async fn pattern(
        &mut self,
        Head { lines: head, mut reader, notice }: Head,
    ) -> Result<Pattern, ReadError> {
        self.lines.unread(head);
        let (mut line, mut gap, mut last_number) = (Line::default(), Vec::new(), 0);
        while !reader.has_ended() && self.lines.next(&mut line)? {
            if EmbeddedRules::starts_at(&line) {
                self.rules.read(&line, &mut self.lines)?;
            } else if line.is_fence() && !reader.is_before_cells() {
                gap.push(line);
                break;
            } else {
                reader.line(&line).map_err(|cause| cause.at(line.number))?;
                last_number = line.number;
            }
            if line.is_continuation || line.number.is_multiple_of(LINES_PER_SLICE) {
                progress::yield_now().await;
            }
        }
        self.gap(Some(&mut *reader), gap).await?;
        let mut pattern = reader.finish().map_err(|cause| match cause {
            Cause::Limit(_) => cause.into(),
            _ => cause.at(last_number),
        })?;
        pattern.notices.extend(notice);
        Ok(pattern)
    }

    /// Reads up to the next pattern or the end, adding to the lines in `gap`. Those that belong to the pattern
    /// above go to its `reader`, which is `None` if it had a fault.
    async fn gap(
        &mut self,
        mut reader: Option<&mut dyn Reader>,
        mut gap: Vec<Line>,
    ) -> Result<(), ReadError> {
        let is_after_fault = reader.is_none();
        let mut pass_on = |lines: &mut dyn Iterator<Item = Line>| -> Result<(), ReadError> {
            for line in lines {
                reader
                    .as_mut()
                    .map_or(Ok(()), |reader| reader.line(&line))
                    .map_err(|cause| cause.at(line.number))?;
            }
            Ok(())
        };
        let (mut line, mut bytes) = (Line::default(), 0);
        while !(is_after_fault && bytes > MAX_SKIPPED_BYTES) && self.lines.next(&mut line)? {
            bytes += line.text.len() + 1;
            if EmbeddedRules::starts_at(&line) {
                pass_on(&mut gap.drain(..))?;
                self.rules.read(&line, &mut self.lines)?;
            } else if detect::is_header(&line) || (!is_after_fault && starts_cells(&line, &gap)) {
                self.next_start = Some(line.number);
                let mut introduction =
                    gap.split_off(if is_after_fault { above_comments(&gap) } else { own_lines(&gap) });
                introduction.push(line);
                self.lines.unread(introduction);
                break;
            } else {
                gap.push(line.clone());
            }
            if gap.len() >= MAX_GAP_LINES || line.is_cut {
                pass_on(&mut gap.drain(..gap.len() / 2))?;
                progress::yield_now().await;
            }
        }
        pass_on(&mut gap.into_iter())
    }
}

/// Returns whether `line`, which follows `gap`, starts a pattern that has no header.
fn starts_cells(line: &Line, gap: &[Line]) -> bool {
    let opens_block = |line: &Line| line.text.starts_with("```") || line.text.eq_ignore_ascii_case("[code]");
    let is_in_new_block = gap.iter().skip(1).rfind(|line| !line.is_comment).is_some_and(opens_block);
    !(line.is_comment || line.is_continuation)
        && (rle::is_whole_headerless(&line.text)
            || apgcode::could_be_code(&line.text)
            || (is_in_new_block && look::could_be_cells(&line.text)))
        && !leaves_script_open(gap)
}

/// Returns whether the last few of `lines` have a `[[` that is not yet closed.
fn leaves_script_open(lines: &[Line]) -> bool {
    let mut brackets =
        lines.iter().rev().take(100).map(|line| (line.text.rfind("[["), line.text.rfind("]]")));
    brackets.find(|&found| found != (None, None)).is_some_and(|(open, close)| open > close)
}

/// Returns how many lines at the start of `gap` belong to the pattern above it.
fn own_lines(gap: &[Line]) -> usize {
    let starts_notes = |line: &Line| line.text.starts_with("#N") || line.begins("#CXRLE");
    let is_script = |&index: &usize| gap[index].text.contains("[[") || leaves_script_open(&gap[..index]);
    let fence = gap.iter().position(Line::is_fence).map(|fence| fence + 1);
    let pause = gap.iter().position(|line| line.blank_lines_above > 0 || starts_notes(line));
    fence.or(pause).unwrap_or_else(|| (0..gap.len()).take_while(is_script).count())
}

/// Returns how many lines of `gap` come before the comments at its end.
fn above_comments(gap: &[Line]) -> usize {
    gap.iter().rposition(|line| !line.is_comment).map_or(0, |last| last + 1)
}
