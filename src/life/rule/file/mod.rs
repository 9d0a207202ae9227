//! Parses Golly's `.rule` files, which define a rule with up to 256 states:
//!
//! ```text
//! @RULE Spread
//! A live cell spreads north, south, east and west.
//! @TABLE
//! n_states:2
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! 0,1,0,0,0,1
//! @COLORS
//! 1 255 160 0
//! @NAMES
//! 1 fire
//! ```
//!
//! The behaviour is in a `@TABLE` section (a list of transitions, see `table`) or a `@TREE` section (a
//! decision tree, see `tree`). The engines run only trees, so `compile` converts a table to one. `@COLORS`
//! and `@NAMES` are optional, and other sections are ignored.
//!
//! The older `.table`, `.tree` and `.colors` files each hold one such section without its title.

mod compile;
mod table;
mod tree;

use std::{
    collections::BTreeMap,
    fmt::Display,
    hash::{Hash, Hasher},
    sync::{Mutex, PoisonError},
};

pub(crate) use self::tree::{CellOrder, DecisionTree};
use super::names;
use crate::{life::limit::Memory, wording::grouped};

/// The limit on the length of a rule file.
const MAX_BYTES: usize = 8 << 20;

const BUILT_IN: [(&str, &str); 3] = [
    ("WireWorld", include_str!("../../../../assets/rules/WireWorld.rule")),
    ("Langtons-Ant", include_str!("../../../../assets/rules/Langtons-Ant.rule")),
    ("Immigration", include_str!("../../../../assets/rules/Immigration.rule")),
];

/// A non-blank line: its number, and its text without white space at either end.
pub(crate) type NumberedLine<'a> = (usize, &'a str);

/// Collects the lines of a rule file. They are stored in one string, because there may be millions.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleText {
    /// The lines, each followed by a line feed.
    text: String,
    /// The number of each line in the file that it came from, for error messages.
    numbers: Vec<u32>,
    is_too_long: bool,
}

impl RuleText {
    pub fn of(text: &str) -> Self {
        let mut lines = Self::default();
        (1..).zip(text.lines()).filter(|line| !line.1.is_empty()).for_each(|line| lines.push(line));
        lines
    }

    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && !self.is_too_long
    }

    /// Returns whether lines were dropped because the text exceeded [`MAX_BYTES`].
    pub fn is_too_long(&self) -> bool {
        self.is_too_long
    }

    /// Appends a line, or extends the last line if `number` is the same as that line's.
    pub fn push(&mut self, (number, text): NumberedLine) {
        let is_continuation = self.numbers.last() == Some(&(number as u32));
        self.is_too_long |= self.text.len() + text.len() + usize::from(!is_continuation) > MAX_BYTES;
        if self.is_too_long {
            return;
        }
        if is_continuation {
            self.text.pop();
        } else {
            self.numbers.push(number as u32);
        }
        self.text.extend([text, "\n"]);
    }

    fn lines(&self) -> impl Iterator<Item = NumberedLine<'_>> {
        self.numbers.iter().map(|&number| number as usize).zip(self.text.split('\n'))
    }

    /// Returns the name on the `@RULE` line.
    pub fn name(&self) -> Option<&str> {
        self.lines().find(|line| title(line.1) == "@RULE")?.1.split_whitespace().nth(1)
    }

    /// Returns whether this only gives colours or icons to a rule that is defined elsewhere, as Golly allows.
    pub fn is_only_decoration(&self) -> bool {
        let has_section = |titles: [&str; 2]| self.lines().any(|line| titles.contains(&title(line.1)));
        has_section(["@COLORS", "@ICONS"]) && !has_section(["@TABLE", "@TREE"])
    }

    /// Makes this the rule called `name`, whether or not it had a `@RULE` line. The text of an old `.table`
    /// or `.tree` file is also given the title of its section.
    pub fn set_name(&mut self, name: &str) {
        let has_line = |test: fn(&str) -> bool| self.lines().any(|line| test(line.1));
        let section = if has_line(|line| matches!(title(line), "@TABLE" | "@TREE")) {
            None
        } else if has_line(|line| line.starts_with("num_nodes")) {
            Some("@TREE")
        } else {
            has_line(|line| line.to_ascii_lowercase().starts_with("n_states")).then_some("@TABLE")
        };
        // Of two sections with one title, the first is used. Every line that is added counts as line 1.
        for line in section.into_iter().chain([&*format!("@RULE {name}")]) {
            self.text.insert_str(0, &format!("{line}\n"));
            self.numbers.insert(0, 1);
        }
    }

    /// Appends the text of an old `.colors` file as a section.
    pub fn add_colours(&mut self, colours: &Self) {
        self.push((0, "@COLORS"));
        colours.lines().for_each(|line| self.push(line));
    }

    /// Estimates the memory needed to parse this text, apart from compiling a table: two copies of the text,
    /// a list of its lines, and a tree, which has at most four bytes for every two bytes of text.
    fn bytes_to_parse(&self) -> usize {
        4 * self.text.len()
            + (size_of::<u32>() + size_of::<NumberedLine>() + size_of::<usize>()) * self.numbers.len()
    }
}

/// Says why a rule file cannot be used, as a clause that names the line.
fn fault_at(line: usize, cause: impl Display) -> String {
    format!("line {line}: {cause}")
}

/// A parsed rule file.
pub(crate) struct RuleFile {
    pub name: String,
    /// The sections that are used, kept so that the rule can be embedded in a saved pattern.
    pub text: String,
    pub tree: DecisionTree,
    /// The cells that the rule depends on, with the same bits as an index into a [`Table`](super::Table).
    pub neighbours: u16,
    pub colours: BTreeMap<u8, [u8; 3]>,
    pub names: BTreeMap<u8, String>,
}

/// Rule files are interned by [`RuleFile::parse`], so comparing addresses is enough.
impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl RuleFile {
    /// Parses and compiles a rule file. The result is interned: it is never freed, and the same text always
    /// returns the same reference.
    pub fn parse(source: &RuleText, memory: Memory) -> Result<&'static Self, String> {
        static INTERNED: Mutex<Vec<&RuleFile>> = Mutex::new(Vec::new());

        memory.fits(source.bytes_to_parse() >> 10, 1 << 10).map_err(|_| fault_at(1, too_large(memory)))?;
        let memory = memory.less(source.bytes_to_parse());
        let lines: Vec<NumberedLine> = source.lines().collect();
        let start = lines.iter().position(|line| title(line.1) == "@RULE");
        let start = start.ok_or_else(|| fault_at(1, "a rule file begins with @RULE and the rule's name"))?;
        let lines = &lines[start..];
        let (number, name) = (lines[0].0, lines[0].1.split_whitespace().nth(1).unwrap_or_default());
        let is_allowed = |c: char| c.is_alphanumeric() || "-_+.'()~&".contains(c);
        if name.is_empty() || name.len() > 240 || !name.chars().all(is_allowed) {
            return Err(fault_at(number, "@RULE is followed by a name, made of letters, digits, - and _"));
        }
        let sections = lines.chunk_by(|_, next| !next.1.starts_with('@'));
        let section = |titles: &[&str]| sections.clone().find(|lines| titles.contains(&title(lines[0].1)));
        let [about, rule, colours, names] = [&["@RULE"][..], &["@TABLE", "@TREE"], &["@COLORS"], &["@NAMES"]]
            .map(|titles| section(titles).unwrap_or_default());
        let text: String =
            [about, rule, colours, names].into_iter().flatten().flat_map(|line| [line.1, "\n"]).collect();

        let mut known = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(same) = known.iter().find(|file| file.text == text) {
            return Ok(same);
        }
        let tree = match rule.first() {
            Some(&(number, heading)) if title(heading) == "@TABLE" => {
                table::read(number, without_comments(rule), memory)?
            }
            Some(&(number, _)) => tree::read(number, without_comments(rule))?,
            None => return Err(fault_at(number, "the rule has neither a @TABLE nor a @TREE")),
        };
        let (colours, names) = (read_colours(colours, tree.states), read_names(names));
        let neighbours = (0..9).filter(|&place| tree.depends_on(place)).map(|place| 256 >> place).sum();
        let file =
            Box::leak(Box::new(Self { name: name.to_owned(), text, tree, neighbours, colours, names }));
        known.push(file);
        Ok(file)
    }

    /// Returns the built-in rule file with this name, ignoring case and punctuation.
    pub fn built_in(name: &str) -> Option<&'static Self> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| names::is_same_name(known, name))?;
        Self::parse(&RuleText::of(text), Memory::default()).ok()
    }

    /// Estimates the memory that the rule occupies.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.tree.branches[..])
    }

    pub fn is_built_in(&self) -> bool {
        Self::built_in(&self.name).is_some_and(|built_in| built_in == self)
    }
}

fn too_large(memory: Memory) -> String {
    format!("the rule is too large for the memory limit of {} MB", grouped(memory.cap() / 1_000_000))
}

fn title(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// Returns the lines of a section without its title, its `#` comments and the lines that those leave empty.
fn without_comments<'a>(section: &[NumberedLine<'a>]) -> impl Iterator<Item = NumberedLine<'a>> + Clone {
    let lines = section
        .iter()
        .skip(1)
        .map(|&(number, text)| (number, text.split('#').next().unwrap_or_default().trim()));
    lines.filter(|line| !line.1.is_empty())
}

/// Parses `@COLORS`. A line of four numbers is a state and its RGB colour. A line of six is the two ends of a
/// gradient over all non-zero states. Other lines are ignored, as in Golly.
fn read_colours(section: &[NumberedLine], states: u16) -> BTreeMap<u8, [u8; 3]> {
    let mut colours = BTreeMap::new();
    for (_, line) in without_comments(section) {
        let words =
            line.split([' ', '\t', ',', '=']).filter(|word| !matches!(*word, "" | "color" | "gradient"));
        match words.map_while(|word| word.parse::<u8>().ok()).collect::<Vec<_>>()[..] {
            [r, g, b, last_r, last_g, last_b, ..] => colours.extend((1..states).map(|state| {
                let share = f32::from(state - 1) / f32::from(states - 2).max(1.0);
                (state as u8, mix([r, g, b], [last_r, last_g, last_b], share))
            })),
            [state, r, g, b, ..] => _ = colours.insert(state, [r, g, b]),
            _ => {}
        }
    }
    colours
}

/// Interpolates linearly between two colours, with `share` running from 0 to 1.
pub(crate) fn mix(from: [u8; 3], to: [u8; 3], share: f32) -> [u8; 3] {
    [0, 1, 2].map(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
}

fn read_names(section: &[NumberedLine]) -> BTreeMap<u8, String> {
    let named = without_comments(section).filter_map(|(_, line)| line.split_once(char::is_whitespace));
    named.filter_map(|(state, name)| Some((state.parse().ok()?, format!("{:.60}", name.trim())))).collect()
}

/// Parses the number at the start of `text`. Golly ignores whatever follows it, so rule files in use have
/// slips such as `var a={1,2]` and `n_states:4;`.
fn leading_number(text: &str) -> Option<usize> {
    text.trim_start().trim_start_matches('+').split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Parses the value of a setting such as `n_states:4`, and checks that it is `within` the range.
fn setting(key: &str, value: &str, within: std::ops::RangeInclusive<usize>) -> Result<usize, String> {
    let number = leading_number(value).filter(|number| within.contains(number));
    number.ok_or_else(|| format!("{key} is a number from {} to {}", within.start(), within.end()))
}
