//! The rule files in the text of a pattern or a post. Each serves every pattern in that text that names it.

use super::{Line, Lines, ReadError, rle};
use crate::life::{Pattern, rule::RuleText};

/// The limit on the rule files in one text, each of which can take 8 MiB.
const MAX_RULES: usize = 16;

struct EmbeddedRule {
    name: String,
    line: usize,
    text: RuleText,
    is_used: bool,
}

#[derive(Default)]
pub(super) struct EmbeddedRules(Vec<EmbeddedRule>);

impl EmbeddedRules {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn starts_at(line: &Line) -> bool {
        !line.is_continuation && line.text.starts_with("@RULE")
    }

    /// Reads the rule file that starts at `first`. It ends with its code block, or where a pattern starts.
    pub fn read(&mut self, first: &Line, lines: &mut Lines) -> Result<(), ReadError> {
        let name = first.text.split_whitespace().nth(1).unwrap_or_default().to_owned();
        let mut rule = EmbeddedRule { name, line: first.number, text: RuleText::default(), is_used: false };
        rule.text.push((first.number, &first.text));
        // Comments such as `#N` are held back, since they belong to a pattern if its header comes next.
        let (mut line, mut held, mut has_body) = (Line::default(), Vec::new(), false);
        while lines.next(&mut line)? {
            // The description above the table may quote a pattern.
            if line.is_fence() || Self::starts_at(&line) || (has_body && rle::is_header(&line.text)) {
                held.push(line);
                lines.unread(std::mem::take(&mut held));
                break;
            }
            has_body |= line.text.starts_with("@T");
            let is_held =
                ["#N", "#O", "#C"].iter().any(|tag| line.text.starts_with(tag)) && held.len() < 1000;
            held.push(line.clone());
            if !is_held {
                held.drain(..).for_each(|line| rule.text.push((line.number, &line.text)));
            }
        }
        for line in held {
            rule.text.push((line.number, &line.text));
        }
        self.0.extend((self.0.len() < MAX_RULES).then_some(rule));
        Ok(())
    }

    /// Gives `pattern` the rule file that it names, if that is here.
    pub fn supply(&mut self, pattern: &mut Pattern) {
        let Some(wanted) = &mut pattern.pending_rule else { return };
        if let Some(rule) = self.0.iter_mut().find(|rule| rule.name.eq_ignore_ascii_case(&wanted.name)) {
            (wanted.inside, rule.is_used) = (rule.text.clone(), true);
        }
    }

    /// Returns a notice if a rule file has been supplied to no pattern.
    pub fn notice(&self) -> Option<String> {
        let unused = self.0.iter().find(|rule| !rule.is_used)?;
        Some(format!("Line {} starts a rule file that no pattern names, so it was left out.", unused.line))
    }
}

/// Returns whether `text` begins as a rule file does, after any comments and forum markup, and is not a post
/// in which patterns follow the rule.
#[cfg(feature = "gui")]
pub(crate) fn is_rule_file(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.find(|line| !line.starts_with(['#', '`', '['])).is_some_and(|line| line.starts_with("@RULE"))
        && !lines.skip_while(|line| !line.starts_with("@T")).any(rle::is_header)
}
