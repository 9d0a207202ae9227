//! The classic patterns that come with the program.

mod catalogue;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use super::{Pattern, Rule, motion::Motion, rule::Named};
use crate::wording::grouped;

/// One kind of pattern.
pub(crate) struct Shelf {
    pub title: &'static str,
    pub entries: Vec<Entry>,
}

impl Shelf {
    fn new<const COUNT: usize>(title: &'static str, entries: [Entry; COUNT]) -> Self {
        Self { title, entries: entries.into() }
    }
}

pub(crate) struct Entry {
    pub pattern: Pattern,
    pub claim: Claim,
}

impl Entry {
    fn new(rle: &str, claim: Claim) -> Self {
        Self { pattern: rle.parse().expect("the tests read every pattern in the library"), claim }
    }

    pub fn name(&self) -> &str {
        self.pattern.name().unwrap_or_default()
    }

    fn other_rule(&self) -> Option<&'static Named> {
        Some(self.pattern.rule).filter(|&rule| rule != Rule::default())?.named()
    }

    /// A few words to go under the name.
    pub fn summary(&self) -> String {
        self.other_rule().map_or_else(|| self.claim.summary(), |rule| rule.name.to_owned())
    }

    /// The name as it is written in the middle of a sentence.
    pub fn common_name(&self) -> String {
        const PROPER: [&str; 9] =
            ["Bosco", "Canada", "Coe", "Gosper", "Herschel", "Lidka", "Schick", "Simkin", "Sir"];
        let (name, word) = (self.name(), self.name().split(' ').next().unwrap_or_default());
        let is_plain = word.chars().skip(1).take(1).all(char::is_lowercase) && !word.contains('\'');
        if is_plain && !PROPER.contains(&word) {
            name[..1].to_lowercase() + &name[1..]
        } else {
            name.to_owned()
        }
    }
}

/// What the literature says that a pattern does. What moves has its period, and then the longer and
/// the shorter distance that it covers in that time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    StillLife,
    Oscillator(u64),
    Spaceship(u64, i64, i64),
    Gun(u64),
    Puffer(u64, i64, i64),
    Settles(u64),
    Dies(u64),
    /// For a thousand generations at least.
    Grows,
}

impl Claim {
    pub fn is_periodic(self) -> bool {
        matches!(self, Self::StillLife | Self::Oscillator(_) | Self::Spaceship(..))
    }

    fn summary(self) -> String {
        match self {
            Self::StillLife => "Never changes".to_owned(),
            Self::Oscillator(period) | Self::Gun(period) => format!("Period {period}"),
            Self::Spaceship(period, dx, dy) | Self::Puffer(period, dx, dy) => {
                format!("{}, period {period}", Motion { period, dx, dy }.speed())
            }
            Self::Settles(generation) => format!("Settles at {}", grouped(generation)),
            Self::Dies(generation) => format!("Dies at {}", grouped(generation)),
            Self::Grows => "Grows".to_owned(),
        }
    }
}

pub(crate) static SHELVES: LazyLock<Vec<Shelf>> = LazyLock::new(catalogue::shelves);

pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> {
    SHELVES.iter().flat_map(|shelf| &shelf.entries)
}

/// The pattern that shows what a rule other than Conway's can do.
pub(crate) fn example_of(rule: Rule) -> Option<&'static Entry> {
    let name = rule.named()?.name;
    entries().find(|entry| entry.other_rule().is_some_and(|named| named.name == name))
}

/// One of the patterns that the program itself shows.
pub(crate) fn named(name: &str) -> &'static Pattern {
    &entries().find(|entry| entry.name() == name).expect("the name is written in the program").pattern
}
