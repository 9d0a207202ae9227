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
//! birth, and `N` the [`Neighbourhood`]. Where that has weights, a count is a weighted sum.

use std::{
    fmt,
    ops::RangeInclusive,
    sync::{LazyLock, Mutex, PoisonError},
};

use hashbrown::HashSet;

use super::Neighbourhood;

const MAX_RANGE: i32 = 500;
/// The limit on the intervals in a list of counts, because each one costs the engine a pass over the cells.
const MAX_INTERVALS: usize = 256;

/// A set of neighbour counts, as sorted intervals that neither overlap nor touch.
pub(crate) type Counts = Vec<RangeInclusive<i32>>;

/// A Larger than Life rule.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Larger {
    pub neighbourhood: Neighbourhood,
    /// The number of states. Those above 1 are dying, as in a Generations rule.
    pub states: u16,
    /// The counts with which a live cell survives. The cell itself counts only if the neighbourhood gives it
    /// a weight.
    pub survival: Counts,
    pub birth: Counts,
    /// Bounds on the counts that can occur. The lower one is 0 unless a weight is negative.
    pub possible: RangeInclusive<i32>,
    /// The count in a neighbourhood that is all dead, and in one that is all alive.
    uniform: [i32; 2],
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
        let number =
            |text: &str| text.parse::<u32>().map(|number| number.min(1 << 30) as i32).map_err(|_| FORM);
        let (mut range, mut states, mut middle, mut shape) = (0, 2, 0, "m".to_owned());
        let (mut lists, mut list) = ([None, None], None);
        let mut fields = text.split(',').filter(|field| !field.is_empty()).peekable();
        while let Some(field) = fields.next() {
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
                    value.clone_into(&mut shape);
                    // The weights of the states can begin with `b` or `c`, so they are told from other fields
                    // by their place.
                    let is_last = lists.iter().all(Option::is_some);
                    let are_weights = |next: &&str| {
                        value.starts_with('w') && (is_last || next.starts_with(|c: char| c.is_ascii_digit()))
                    };
                    shape.extend(fields.next_if(are_weights).into_iter().flat_map(|next| [",", next]));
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
        let neighbourhood = Neighbourhood::parse(&shape, range, states as u16)?;
        let [negative, positive] = neighbourhood.totals();
        let factor = neighbourhood.state_weights.iter().max().map_or(1, |&factor| factor.into());
        // A list of weights says for itself whether the middle cell counts.
        let middle = if neighbourhood.symbol() == 'W' { 0 } else { middle };
        let larger = Self {
            states: states as u16,
            survival: normalised(&survival, middle, positive * factor)?,
            birth: normalised(&birth, 0, positive * factor)?,
            possible: negative * factor..=positive * factor,
            uniform: [0, 1].map(|state| (negative + positive) * neighbourhood.state_weight(state)),
            neighbourhood,
        };
        let mut known = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        let rule = known.get(&larger).copied().unwrap_or_else(|| Box::leak(Box::new(larger)));
        known.insert(rule);
        Ok(rule)
    }

    /// Returns whether the cells are triangles, which point up and down alternately.
    pub fn is_triangular(&self) -> bool {
        self.neighbourhood.is_triangular()
    }

    /// Returns whether a cell with no live neighbours is born, so that empty space does not stay empty.
    pub fn has_b0(&self) -> bool {
        self.birth.iter().any(|counts| counts.contains(&self.uniform[0]))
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
        // Inverting every cell turns a count into `total - count`.
        let (total, (min_count, max_count)) =
            (self.uniform[0] + self.uniform[1], self.possible.clone().into_inner());
        let reversed = |counts: &Counts| {
            let spans = counts.iter().rev();
            let spans =
                spans.map(|span| min_count.max(total - span.end())..=max_count.min(total - span.start()));
            spans.filter(|span| !span.is_empty()).collect()
        };
        let from_inverted = [reversed(&self.survival), reversed(&self.birth)];
        let to_inverted = |rule: [Counts; 2]| rule.map(|counts| complement(&counts, &self.possible));
        if self.survival.iter().any(|counts| counts.contains(&self.uniform[1])) {
            [to_inverted(from_inverted.clone()), to_inverted(from_inverted)]
        } else {
            [to_inverted(plain), from_inverted]
        }
    }
}

/// Returns the `possible` counts that are not in `counts`.
fn complement(counts: &Counts, possible: &RangeInclusive<i32>) -> Counts {
    let starts = [*possible.start()].into_iter().chain(counts.iter().map(|span| span.end() + 1));
    let ends = counts.iter().map(|span| *span.start()).chain([possible.end() + 1]);
    starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| start..=end - 1).collect()
}

/// Validates and sorts intervals, subtracts `middle` (1 if the notation counted the cell itself) from each
/// count, and merges intervals that touch.
fn normalised(counts: &Counts, middle: i32, max_count: i32) -> Result<Counts, &'static str> {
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
        let (first, last) = ((first - middle).max(0), (last - middle).min(max_count));
        if first > last {
            continue;
        }
        let earlier = merged.pop_if(|earlier| first <= earlier.end() + 1).unwrap_or(first..=last);
        merged.push(*earlier.start()..=last.max(*earlier.end()));
    }
    if merged.len() > MAX_INTERVALS { Err("it has more intervals than the limit of 256") } else { Ok(merged) }
}

/// Writes the older notation if it can express the rule, since more programs read it. The exception is a
/// two-state B0 rule, because Golly's emulation of B0 does not allow for that notation's middle cell.
impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (range, shape) = (self.neighbourhood.range, &self.neighbourhood);
        if let ([lives], [born], 'M' | 'N' | 'C') = (&self.survival[..], &self.birth[..], shape.symbol())
            && !(self.has_b0() && self.states == 2)
        {
            let states = if self.states == 2 { 0 } else { self.states };
            let lives = format!("{}..{}", lives.start() + 1, lives.end() + 1);
            let born = format!("{}..{}", born.start(), born.end());
            return write!(f, "R{range},C{states},M1,S{lives},B{born},N{shape}");
        }
        let spell = |interval: &RangeInclusive<i32>| match interval.clone().into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        let [lives, born] = [&self.survival, &self.birth]
            .map(|counts| counts.iter().map(spell).collect::<Vec<_>>().join(","));
        write!(f, "R{range},C{},S{lives},B{born},N{shape}", self.states)
    }
}

#[cfg(test)]
mod tests {
    use crate::life::{Cell, Engine, Lattice, Pattern, Rule, Universe, rule::Family};

    /// When just one count gives a birth, a lone cell brings to life the cells that give it that weight.
    #[test]
    fn the_weights_are_those_that_the_engine_counts() {
        let plain = "MNC2+X*#BDHA3L".chars().map(|symbol| (symbol.to_string(), 1));
        let listed = [("G", 2), ("@f01234L", 1), ("W0123012301239123012301230L", 2)];
        for (shape, weight) in plain.chain(listed.map(|(shape, weight)| (shape.to_owned(), weight))) {
            let rule: Rule = format!("R2,C2,S,B{weight},N{shape}").parse().unwrap();
            let Family::Larger(larger) = rule.family else { panic!("{rule}") };
            let dot = Pattern::from_cells([Cell::default()]).unwrap().with_rule(rule).unwrap();
            let mut universe = Universe::from_pattern(&dot, Engine::Auto).unwrap();
            universe.advance(1).unwrap();
            for cell in Cell::default().around(5) {
                let found =
                    larger.neighbourhood.weight(-cell.x as i32, -cell.y as i32, (cell.x + cell.y) % 2 != 0);
                assert_eq!(found == weight, universe.contains(cell), "{rule} at {cell:?}");
            }
        }
    }

    #[test]
    fn the_shape_or_its_suffix_gives_the_lattice() {
        for (shapes, is_hexagonal, is_triangular) in [
            (&["M", "D", "G", "@db"][..], false, false),
            (&["H", "A", "3", "@dbH", "W110101011,01H"], true, false),
            (&["L", "@58L", "W010101000L"], false, true),
        ] {
            for shape in shapes {
                let family = format!("R1,C2,S1,B2,N{shape}").parse::<Rule>().unwrap().family;
                assert_eq!(family.lattice() == Lattice::Hexagonal, is_hexagonal, "{shape}");
                assert_eq!(family.is_invariant_under_shift(1, 0), !is_triangular, "{shape}");
            }
        }
    }
}
