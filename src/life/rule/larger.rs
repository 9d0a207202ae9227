//! Larger than Life: rules that count the live cells within some range.

use std::{
    fmt,
    ops::RangeInclusive,
    sync::{LazyLock, Mutex, PoisonError},
};

use hashbrown::HashSet;

const MAX_RANGE: u32 = 500;
/// Each costs a pass over the cells.
const MAX_INTERVALS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Square,
    Diamond,
    Circle,
    Cross,
    /// The cells of the square that a chess board would give the other colour.
    Checkerboard,
    Hexagon,
    /// On a grid of triangles, which point up and down by turns.
    Triangles,
}

/// In the order of [`Shape`]. The older notation has only the first three.
const SHAPES: [(Shape, &str); 7] = [
    (Shape::Square, "M"),
    (Shape::Diamond, "N"),
    (Shape::Circle, "C"),
    (Shape::Cross, "+"),
    (Shape::Checkerboard, "B"),
    (Shape::Hexagon, "H"),
    (Shape::Triangles, "L"),
];

/// Sorted, and with gaps between.
pub(crate) type Counts = Vec<RangeInclusive<u32>>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Larger {
    pub range: i32,
    /// Those above 1 are dying, as in a Generations rule.
    pub states: u16,
    /// The cell itself is not counted.
    pub survival: Counts,
    pub birth: Counts,
    pub shape: Shape,
}

impl Larger {
    /// `text` is in lower case, with no spaces.
    pub(super) fn parse(text: &str) -> Result<&'static Self, &'static str> {
        const FORM: &str = "write it as in R5,C2,S33-57,B34-45 or R5,C0,M1,S34..58,B34..45,NM";
        static KNOWN: LazyLock<Mutex<HashSet<&'static Larger>>> = LazyLock::new(Mutex::default);

        if let [range, born, most_born, lives, most_lives] = text.split(',').collect::<Vec<_>>()[..]
            && !text.starts_with('r')
        {
            // The five numbers of Kellie Evans's thesis.
            return Self::parse(&format!("r{range},m1,s{lives}-{most_lives},b{born}-{most_born}"));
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
                    let (least, most) =
                        value.split_once("..").or(value.split_once('-')).unwrap_or((value, value));
                    if !value.is_empty() {
                        counts.push(number(least)?..=number(most)?);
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
        let most = larger.neighbour_count();
        larger.survival = tidied(&larger.survival, middle, most)?;
        larger.birth = tidied(&larger.birth, 0, most)?;
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = known.get(&larger).copied().unwrap_or_else(|| Box::leak(Box::new(larger)));
        known.insert(kept);
        Ok(kept)
    }

    /// How far away a neighbour can be, along either axis.
    pub fn reach(&self) -> i32 {
        if self.shape == Shape::Triangles { 2 * self.range } else { self.range }
    }

    /// The first and the last column of the neighbourhood, so many rows `down` from a cell whose coordinates
    /// have an even or an odd sum.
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

    /// Whether a cell is born with no neighbours, so that empty space does not stay empty.
    pub fn has_b0(&self) -> bool {
        self.birth.first().is_some_and(|counts| counts.contains(&0))
    }

    /// Whether empty space is alive at every other generation.
    pub fn has_flashing_background(&self) -> bool {
        let [even, odd] = self.phases();
        even != odd
    }

    /// The births and the survivals that are run from an even and from an odd generation. B0 with two states is
    /// emulated as in [`Table::phases`](super::Table::phases): cells are stored inverted while the background is alive.
    pub fn phases(&self) -> [[Counts; 2]; 2] {
        let plain = [self.birth.clone(), self.survival.clone()];
        if !self.has_b0() || self.states > 2 {
            return [plain.clone(), plain];
        }
        let most = self.neighbour_count();
        let reversed = |counts: &Counts| {
            counts.iter().rev().map(|span| most - span.end()..=most - span.start()).collect()
        };
        let from_inverted = [reversed(&self.survival), reversed(&self.birth)];
        let to_inverted = |rule: [Counts; 2]| rule.map(|counts| complement(&counts, most));
        if self.survival.last().is_some_and(|counts| counts.contains(&most)) {
            [to_inverted(from_inverted.clone()), to_inverted(from_inverted)]
        } else {
            [to_inverted(plain), from_inverted]
        }
    }
}

/// The counts from 0 to `most` that are not among `counts`.
fn complement(counts: &Counts, most: u32) -> Counts {
    let starts = [0].into_iter().chain(counts.iter().map(|span| span.end() + 1));
    let ends = counts.iter().map(|span| *span.start()).chain([most + 1]);
    starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| start..=end - 1).collect()
}

/// Takes `middle` off each count, and joins intervals that touch.
fn tidied(counts: &Counts, middle: u32, most: u32) -> Result<Counts, &'static str> {
    let mut sorted = counts.clone();
    sorted.sort_unstable_by_key(|interval| *interval.start());
    let mut tidy = Counts::new();
    for (first, last) in sorted.into_iter().map(RangeInclusive::into_inner) {
        if first > last {
            return Err("an interval of counts runs backwards");
        }
        // The older notation allows for the middle cell, whether or not it is counted.
        if last > most + 1 {
            return Err("a count is larger than the neighbourhood");
        }
        let Some(last) = last.checked_sub(middle).filter(|_| first <= most + middle) else { continue };
        let (first, last) = (first.saturating_sub(middle), last.min(most));
        let earlier = tidy.pop_if(|earlier| first <= earlier.end() + 1).unwrap_or(first..=last);
        tidy.push(*earlier.start()..=last.max(*earlier.end()));
    }
    if tidy.len() > MAX_INTERVALS { Err("it has more intervals than the limit of 256") } else { Ok(tidy) }
}

/// In the older notation if that can say it, since every program reads that. Golly's emulation of B0 does not
/// allow for that notation's middle cell, so such a rule is written in the newer one.
impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (range, letter) = (self.range, SHAPES[self.shape as usize].1);
        if let ([lives], [born], "M" | "N" | "C") = (&self.survival[..], &self.birth[..], letter)
            && !(self.has_b0() && self.states == 2)
        {
            let states = if self.states == 2 { 0 } else { self.states };
            let (least, most) = (lives.start() + 1, lives.end() + 1);
            return write!(
                f,
                "R{range},C{states},M1,S{least}..{most},B{}..{},N{letter}",
                born.start(),
                born.end()
            );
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
