//! The pattern library: classic patterns that are compiled into the program, each with its known behaviour.

mod behaviour;
mod catalogue;
#[cfg(test)]
mod part_tests;
#[cfg(any(feature = "gui", test))]
mod search;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(crate) use self::behaviour::{KnownBehaviour, Signal};
use self::catalogue::{CATALOGUE, Listing, ShelfListing};
use super::Pattern;
#[cfg(any(feature = "gui", test))]
use super::{Rule, rule::NamedRule};

/// A category of patterns, such as guns or spaceships.
pub(crate) struct Shelf {
    #[cfg(any(feature = "gui", test))]
    pub title: &'static str,
    /// One sentence that explains the shelf's kind of pattern to a newcomer.
    #[cfg(any(feature = "gui", test))]
    pub about: &'static str,
    pub entries: Vec<Entry>,
}

impl Shelf {
    fn new(listing: &ShelfListing) -> Self {
        Self {
            #[cfg(any(feature = "gui", test))]
            title: listing.title,
            #[cfg(any(feature = "gui", test))]
            about: listing.about,
            entries: listing.entries.iter().map(Entry::new).collect(),
        }
    }
}

/// A pattern in the library.
pub(crate) struct Entry {
    pub pattern: Pattern,
    pub claim: KnownBehaviour,
    starts_with_proper_noun: bool,
}

impl Entry {
    fn new(&Listing { rle, claim, starts_with_proper_noun }: &Listing) -> Self {
        let pattern = rle.parse().expect("the tests read every pattern in the library");
        Self { pattern, claim, starts_with_proper_noun }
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
    #[cfg(any(feature = "gui", test))]
    pub fn summary(&self) -> String {
        self.other_rule().map_or_else(|| self.claim.summary(), |rule| rule.name.to_owned())
    }

    /// Returns the name as written in mid-sentence: in lower case, unless it starts with a proper noun, a
    /// possessive, an initial or a code such as `Fx77`.
    pub fn common_name(&self) -> String {
        let (name, word) = (self.name(), self.name().split([' ', '-']).next().unwrap_or_default());
        let is_plain = word.len() > 1 && word.chars().skip(1).all(char::is_lowercase);
        if is_plain && !self.starts_with_proper_noun {
            name[..1].to_lowercase() + &name[1..]
        } else {
            name.to_owned()
        }
    }
}

/// The viewer has no shelves. They would add a tenth to its size, only for Identify to give common names.
pub(crate) static SHELVES: LazyLock<Vec<Shelf>> = LazyLock::new(|| {
    let is_viewer = cfg!(all(feature = "viewer", not(feature = "gui"), target_family = "wasm"));
    if is_viewer { Vec::new() } else { CATALOGUE.iter().map(Shelf::new).collect() }
});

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
