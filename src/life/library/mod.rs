//! The pattern library: classic patterns that are compiled into the program, each with its known behaviour.

mod catalogue;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use super::Pattern;
#[cfg(any(feature = "gui", test))]
use super::{Rule, motion::Motion, rule::NamedRule};
#[cfg(feature = "gui")]
use crate::wording::grouped;

/// A category of patterns, such as guns or spaceships.
pub(crate) struct Shelf {
    #[cfg(feature = "gui")]
    pub title: &'static str,
    pub entries: Vec<Entry>,
}

/// A pattern in the library.
pub(crate) struct Entry {
    pub pattern: Pattern,
    pub claim: KnownBehaviour,
}

impl Entry {
    fn new(rle: &str, claim: KnownBehaviour) -> Self {
        Self { pattern: rle.parse().expect("the tests read every pattern in the library"), claim }
    }

    pub fn name(&self) -> &str {
        self.pattern.name().unwrap_or_default()
    }

    /// Returns the pattern's rule, if it is a named rule other than Conway's.
    #[cfg(any(feature = "gui", test))]
    fn other_rule(&self) -> Option<&'static NamedRule> {
        Some(self.pattern.rule).filter(|&rule| rule != Rule::default())?.named()
    }

    /// Returns a caption for the entry: the name of its rule, or its behaviour if the rule is Conway's.
    #[cfg(feature = "gui")]
    pub fn summary(&self) -> String {
        self.other_rule().map_or_else(|| self.claim.summary(), |rule| rule.name.to_owned())
    }

    /// Returns the name as written in mid-sentence: in lower case, unless it starts with a proper noun or an
    /// initial.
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

/// A pattern's published behaviour, which the tests verify. The first number is a period or a generation.
/// Spaceships and puffers also have their displacement in one period, with the larger component first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KnownBehaviour {
    StillLife,
    Oscillator(u64),
    Spaceship(u64, i64, i64),
    Gun(u64),
    Puffer(u64, i64, i64),
    Settles(u64),
    Dies(u64),
    /// The pattern grows for at least a thousand generations.
    Grows,
}

impl KnownBehaviour {
    pub fn is_periodic(self) -> bool {
        matches!(self, Self::StillLife | Self::Oscillator(_) | Self::Spaceship(..))
    }

    #[cfg(feature = "gui")]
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

/// Returns the pattern that demonstrates `rule`, if it is a named rule other than Conway's and has one.
#[cfg(any(feature = "gui", test))]
pub(crate) fn example_of(rule: Rule) -> Option<&'static Entry> {
    let name = rule.named()?.name;
    entries().find(|entry| entry.other_rule().is_some_and(|named| named.name == name))
}

/// Returns the pattern with this exact name. Panics if there is none, so `name` must not be user input.
#[cfg(any(feature = "gui", test))]
pub(crate) fn named(name: &str) -> &'static Pattern {
    &entries().find(|entry| entry.name() == name).expect("the name is written in the program").pattern
}
