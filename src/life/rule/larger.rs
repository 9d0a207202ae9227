//! Larger than Life: rules that count the live cells within a range of up to 500.
//!
//! Three notations are read. These all mean Bosco's rule:
//!
//! ```text
//! R5,C2,S33-57,B34-45             the newer (HROT) notation, which allows lists of intervals
//! R5,C0,M1,S34..58,B34..45,NM     the older notation, in which M1 counts the cell itself
//! 5,34,45,34,58                   Kellie Evans's: range, birth interval, survival interval
//! ```
//!
//! `R` is the range, `C` the number of states (0 also means 2), `S` and `B` the counts for survival and
//! birth, and `N` the [`Shape`] of the neighbourhood.

use std::{
    fmt,
    ops::RangeInclusive,
    sync::{LazyLock, Mutex, PoisonError},
};

use hashbrown::HashSet;

const MAX_RANGE: u32 = 500;
/// The limit on the intervals in a list of counts, because each one costs the engine a pass over the cells.
const MAX_INTERVALS: usize = 256;

/// The shape of a neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Square,
    Diamond,
    Circle,
    Cross,
    /// The cells of the square that have the opposite colour to the centre on a chessboard.
    Checkerboard,
    Hexagon,
    /// The neighbourhood on a lattice of triangles, which point up and down alternately.
    Triangles,
}

/// Each shape with its letter, in the order of the enum. The older notation has only the first three.
const SHAPES: [(Shape, &str); 7] = [
    (Shape::Square, "M"),
    (Shape::Diamond, "N"),
    (Shape::Circle, "C"),
    (Shape::Cross, "+"),
    (Shape::Checkerboard, "B"),
    (Shape::Hexagon, "H"),
    (Shape::Triangles, "L"),
];

/// A set of neighbour counts, as sorted intervals that neither overlap nor touch.
pub(crate) type Counts = Vec<RangeInclusive<u32>>;

/// A Larger than Life rule.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Larger {
    pub range: i32,
    /// The number of states. Those above 1 are dying, as in a Generations rule.
    pub states: u16,
    /// The counts with which a live cell survives, not counting the cell itself.
    pub survival: Counts,
    pub birth: Counts,
    pub shape: Shape,
}

impl Larger {
    /// Parses and interns a rule. `text` must be in lower case, without spaces.
    pub(super) fn parse(text: &str) -> Result<&'static Self, &'static str> {
        const FORM: &str = "write it as in R5,C2,S33-57,B34-45 or R5,C0,M1,S34..58,B34..45,NM";
        static INTERNED: LazyLock<Mutex<HashSet<&'static Larger>>> = LazyLock::new(Mutex::default);

        if let [range, born, max_born, lives, max_lives] = text.split(',').collect::<Vec<_>>()[..]
            && !text.starts_with('r')
        {
            // The five numbers of Kellie Evans's notation.
            return Self::parse(&format!("r{range},m1,s{lives}-{max_lives},b{born}-{max_born}"));
        }
        let number = |text: &str| text.parse::<u32>().map_err(|_| FORM);
        let (mut range, mut states, mut middle, mut shape) = (0, 2, 0, Shape::Square);
        let (mut lists, mut list) = ([None, None], None);
        for field in text.split(',').filter(|field| !field.is_empty()) {
            let (key, value) =
                field.split_at(usize::from(field.starts_with(|c: char| c.is_ascii_lowercase())));
            list = if key.is_empty() { list } else { "sb".find(key) };
            match (key, list) {
                (_, Some(list)) => {
                    let counts: &mut Counts = lists[list].get_or_insert_default();
                    let (min_count, max_count) =
                        value.split_once("..").or(value.split_once('-')).unwrap_or((value, value));
                    if !value.is_empty() {
                        counts.push(number(min_count)?..=number(max_count)?);
                    }
                }
                ("r", _) => range = number(value)?,
                ("c", _) => states = number(value)?.max(2),
                ("m", _) if matches!(value, "0" | "1") => middle = number(value)?,
                ("n", _) => {
                    let known = SHAPES.iter().find(|(_, letter)| letter.eq_ignore_ascii_case(value));
                    shape = known
                        .ok_or("the neighbourhoods that are supported are NM, NN, NC, N+, NB, NH and NL")?
                        .0;
                }
                _ => return Err(FORM),
            }
        }
        let [Some(survival), Some(birth)] = lists else { return Err(FORM) };
        if !(1..=MAX_RANGE).contains(&range) {
            return Err("the range is from 1 to 500");
        }
        if states > 256 {
            return Err("it has more states than the limit of 256");
        }
        let mut larger = Self { range: range as i32, states: states as u16, survival, birth, shape };
        let max_count = larger.neighbour_count();
        larger.survival = normalised(&larger.survival, middle, max_count)?;
        larger.birth = normalised(&larger.birth, 0, max_count)?;
        let mut known = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        let rule = known.get(&larger).copied().unwrap_or_else(|| Box::leak(Box::new(larger)));
        known.insert(rule);
        Ok(rule)
    }

    /// Returns the greatest distance to a neighbour along either axis.
    pub fn reach(&self) -> i32 {
        if self.shape == Shape::Triangles { 2 * self.range } else { self.range }
    }

    /// Returns the first and last column offsets of the neighbourhood, in the row that is `down` rows below
    /// the cell. `is_odd` says whether the cell's `x + y` is odd, which matters only for triangles.
    pub fn span(&self, down: i32, is_odd: bool) -> (i32, i32) {
        let range = self.range;
        let half = match self.shape {
            Shape::Square | Shape::Checkerboard => range,
            Shape::Diamond => range - down.abs(),
            Shape::Circle => (range * range + range - down * down).isqrt(),
            Shape::Cross => range * i32::from(down == 0),
            Shape::Hexagon => return (down.max(0) - range, down.min(0) + range),
            Shape::Triangles => 2 * range - down.abs() + i32::from(if is_odd { down > 0 } else { down < 0 }),
        };
        (-half, half)
    }

    pub fn neighbour_count(&self) -> u32 {
        let spans = (-self.range..=self.range).map(|down| self.span(down, false));
        let cells = spans.map(|(first, last)| (last - first + 1) as u32).sum::<u32>() - 1;
        if self.shape == Shape::Checkerboard { cells / 2 } else { cells }
    }

    /// Returns whether a cell with no live neighbours is born, so that empty space does not stay empty.
    pub fn has_b0(&self) -> bool {
        self.birth.first().is_some_and(|counts| counts.contains(&0))
    }

    /// Returns whether empty space is alive in every odd generation.
    pub fn has_flashing_background(&self) -> bool {
        let [even, odd] = self.phases();
        even != odd
    }

    /// Returns the `[birth, survival]` counts to apply in even and in odd generations. A two-state B0 rule is
    /// emulated as in [`Table::phases`](super::Table::phases), by storing the cells inverted while the
    /// background is alive.
    pub fn phases(&self) -> [[Counts; 2]; 2] {
        let plain = [self.birth.clone(), self.survival.clone()];
        if !self.has_b0() || self.states > 2 {
            return [plain.clone(), plain];
        }
        let max_count = self.neighbour_count();
        let reversed = |counts: &Counts| {
            counts.iter().rev().map(|span| max_count - span.end()..=max_count - span.start()).collect()
        };
        let from_inverted = [reversed(&self.survival), reversed(&self.birth)];
        let to_inverted = |rule: [Counts; 2]| rule.map(|counts| complement(&counts, max_count));
        if self.survival.last().is_some_and(|counts| counts.contains(&max_count)) {
            [to_inverted(from_inverted.clone()), to_inverted(from_inverted)]
        } else {
            [to_inverted(plain), from_inverted]
        }
    }
}

/// Returns the counts from 0 to `max_count` that are not in `counts`.
fn complement(counts: &Counts, max_count: u32) -> Counts {
    let starts = [0].into_iter().chain(counts.iter().map(|span| span.end() + 1));
    let ends = counts.iter().map(|span| *span.start()).chain([max_count + 1]);
    starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| start..=end - 1).collect()
}

/// Validates and sorts intervals, subtracts `middle` (1 if the notation counted the cell itself) from each
/// count, and merges intervals that touch.
fn normalised(counts: &Counts, middle: u32, max_count: u32) -> Result<Counts, &'static str> {
    let mut sorted = counts.clone();
    sorted.sort_unstable_by_key(|interval| *interval.start());
    let mut merged = Counts::new();
    for (first, last) in sorted.into_iter().map(RangeInclusive::into_inner) {
        if first > last {
            return Err("an interval of counts runs backwards");
        }
        // The older notation allows one extra for the cell itself, even if the rule does not count it.
        if last > max_count + 1 {
            return Err("a count is larger than the neighbourhood");
        }
        let Some(last) = last.checked_sub(middle).filter(|_| first <= max_count + middle) else { continue };
        let (first, last) = (first.saturating_sub(middle), last.min(max_count));
        let earlier = merged.pop_if(|earlier| first <= earlier.end() + 1).unwrap_or(first..=last);
        merged.push(*earlier.start()..=last.max(*earlier.end()));
    }
    if merged.len() > MAX_INTERVALS { Err("it has more intervals than the limit of 256") } else { Ok(merged) }
}

/// Writes the older notation if it can express the rule, since more programs read it. The exception is a
/// two-state B0 rule, because Golly's emulation of B0 does not allow for that notation's middle cell.
impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (range, letter) = (self.range, SHAPES[self.shape as usize].1);
        if let ([lives], [born], "M" | "N" | "C") = (&self.survival[..], &self.birth[..], letter)
            && !(self.has_b0() && self.states == 2)
        {
            let states = if self.states == 2 { 0 } else { self.states };
            let lives = format!("{}..{}", lives.start() + 1, lives.end() + 1);
            let born = format!("{}..{}", born.start(), born.end());
            return write!(f, "R{range},C{states},M1,S{lives},B{born},N{letter}");
        }
        let spell = |interval: &RangeInclusive<u32>| match interval.clone().into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        let [lives, born] = [&self.survival, &self.birth]
            .map(|counts| counts.iter().map(spell).collect::<Vec<_>>().join(","));
        write!(f, "R{range},C{},S{lives},B{born},N{letter}", self.states)
    }
}
