//! Infers which symbols a picture uses for live and dead cells.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::life::format::{
    Line,
    look::{DEAD_SYMBOLS, LIVE_SYMBOLS, few_symbols},
};

/// The placeholder for an empty field of a table, which is a dead cell in every alphabet.
pub const EMPTY_FIELD: char = '\u{c}';

/// The symbols that a picture is drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alphabet {
    /// `.` is dead, and `O`, `*`, `o` and `X` are alive.
    Plaintext,
    /// Any two symbols.
    Pair { alive: char, dead: char },
    /// One symbol for live cells, and spaces for dead ones.
    Single { alive: char },
}

impl Alphabet {
    /// Returns the alphabet in which the most `lines` are valid rows. Lines that could be comments only break
    /// ties.
    pub fn of(lines: &[Line]) -> Option<Self> {
        let mut counts = BTreeMap::<Vec<char>, usize>::new();
        for line in lines.iter().filter(|line| !line.text.starts_with('!') && !line.is_fence()) {
            if let Some(symbols) = few_symbols(&line.text).filter(|symbols| !symbols.is_empty()) {
                *counts.entry(symbols).or_default() += 1;
            }
        }
        let mut commonest: Vec<_> = counts.into_iter().collect();
        commonest.sort_by_key(|&(_, count)| Reverse(count));
        let commonest = commonest.iter().take(8).map(|(symbols, _)| symbols);
        let (singles, pairs): (Vec<_>, Vec<_>) = commonest.partition(|symbols| symbols.len() == 1);
        let pairs = pairs.iter().map(|pair| [pair[0], pair[1]]);
        let pairs = pairs.chain(singles.first_chunk().map(|[first, second]| [first[0], second[0]]));

        let has_dots = Self::Plaintext.rows(lines).any(|line| line.text.contains('.'));
        let candidates = (has_dots.then_some(Self::Plaintext).into_iter())
            .chain(singles.iter().map(|single| Self::Single { alive: single[0] }))
            .chain(pairs.map(|pair| Self::of_pair(pair, lines)));
        candidates.min_by_key(|alphabet| {
            let rows = alphabet.rows(lines);
            Reverse((rows.clone().filter(|line| !line.is_comment).count(), rows.count()))
        })
    }

    /// Decides which of two symbols is alive: by convention if either is a customary symbol, and otherwise
    /// the rarer one.
    fn of_pair(mut pair: [char; 2], lines: &[Line]) -> Self {
        let rows = Self::Pair { alive: pair[0], dead: pair[1] }.rows(lines);
        pair.sort_by_cached_key(|&symbol| {
            let count: usize = rows.clone().map(|line| line.text.matches(symbol).count()).sum();
            (DEAD_SYMBOLS.find(symbol).map(Reverse), LIVE_SYMBOLS.find(symbol).unwrap_or(usize::MAX), count)
        });
        Self::Pair { alive: pair[0], dead: pair[1] }
    }

    /// Reinterprets a single symbol for a picture that has no spaces, where it may stand for dead cells.
    pub fn without_gaps(self) -> Self {
        match self {
            Self::Single { alive } if Self::Plaintext.is_alive(alive).is_some() => Self::Plaintext,
            Self::Single { alive: dead } if DEAD_SYMBOLS.contains(dead) => Self::Pair { alive: '1', dead },
            _ => self,
        }
    }

    /// Returns whether `symbol` is a live cell, or `None` if it is not in this alphabet.
    #[inline]
    pub fn is_alive(self, symbol: char) -> Option<bool> {
        let (is_alive, is_dead) = match self {
            Self::Plaintext => (matches!(symbol, 'O' | '*' | 'o' | 'X'), symbol == '.'),
            Self::Pair { alive, dead } => (symbol == alive, symbol == dead),
            Self::Single { alive } => (symbol == alive, symbol.is_whitespace() && symbol != '\t'),
        };
        (is_alive || is_dead || symbol == EMPTY_FIELD).then_some(is_alive)
    }

    pub fn is_row(self, text: &str) -> bool {
        text.chars().all(|symbol| self.is_alive(symbol).is_some())
    }

    pub fn rows(self, lines: &[Line]) -> impl Iterator<Item = &Line> + Clone {
        lines.iter().filter(move |line| self.is_row(&line.text))
    }

    /// Returns whether `text` is mostly cells. A row with a typo must count as a row, so that the typo is
    /// reported instead of the row being silently skipped.
    pub fn could_be_row(self, text: &str) -> bool {
        let is_comment =
            text.starts_with(|first| matches!(first, '#' | '!') && self.is_alive(first).is_none());
        let vote = |symbol: char| if self.is_alive(symbol).is_some() { 1 } else { -1 };
        let votes = || text.chars().filter(|symbol| !symbol.is_whitespace()).map(vote).sum::<i64>();
        self.is_row(text) || (!is_comment && votes() > 0)
    }

    /// Describes the alphabet for a notice or an error message.
    pub fn described(self) -> String {
        match self {
            Self::Plaintext => "O or * for a live cell and . for a dead one".to_owned(),
            Self::Pair { alive, dead } => format!("{alive:?} for a live cell and {dead:?} for a dead one"),
            Self::Single { alive } => format!("{alive:?} for a live cell and a blank for a dead one"),
        }
    }
}
