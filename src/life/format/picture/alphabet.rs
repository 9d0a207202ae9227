//! Which symbols a picture is drawn in.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::life::format::{
    Line,
    look::{ALIVE, DEAD, few_symbols},
};

/// Stands for an empty field of a table, which is a dead cell whatever the symbols are.
pub const EMPTY_FIELD: char = '\u{c}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alphabet {
    /// `.` is dead, and `O`, `*`, `o` and `X` are alive.
    Plaintext,
    Pair {
        alive: char,
        dead: char,
    },
    /// White space is dead.
    Single {
        alive: char,
    },
}

impl Alphabet {
    /// The one that makes rows of the most lines. A line that could be a comment counts for less.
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

    /// Custom decides which is alive, and otherwise the rarer is.
    fn of_pair(mut pair: [char; 2], lines: &[Line]) -> Self {
        let rows = Self::Pair { alive: pair[0], dead: pair[1] }.rows(lines);
        pair.sort_by_cached_key(|&symbol| {
            let count: usize = rows.clone().map(|line| line.text.matches(symbol).count()).sum();
            (DEAD.find(symbol).map(Reverse), ALIVE.find(symbol).unwrap_or(usize::MAX), count)
        });
        Self::Pair { alive: pair[0], dead: pair[1] }
    }

    /// What a lone symbol means in a picture that has no gaps.
    pub fn without_gaps(self) -> Self {
        match self {
            Self::Single { alive } if Self::Plaintext.is_alive(alive).is_some() => Self::Plaintext,
            Self::Single { alive: dead } if DEAD.contains(dead) => Self::Pair { alive: '1', dead },
            _ => self,
        }
    }

    /// `None` if `symbol` is not a cell.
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

    /// A row with a mistake in it must count too, or it would be skipped in silence.
    pub fn could_be_row(self, text: &str) -> bool {
        let is_comment =
            text.starts_with(|first| matches!(first, '#' | '!') && self.is_alive(first).is_none());
        let vote = |symbol: char| if self.is_alive(symbol).is_some() { 1 } else { -1 };
        let votes = || text.chars().filter(|symbol| !symbol.is_whitespace()).map(vote).sum::<i64>();
        self.is_row(text) || (!is_comment && votes() > 0)
    }

    /// What the cells are written with, in words.
    pub fn described(self) -> String {
        match self {
            Self::Plaintext => "O or * for a live cell and . for a dead one".to_owned(),
            Self::Pair { alive, dead } => format!("{alive:?} for a live cell and {dead:?} for a dead one"),
            Self::Single { alive } => format!("{alive:?} for a live cell and a blank for a dead one"),
        }
    }
}
