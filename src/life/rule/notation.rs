//! Parses and writes the notations for rules. The grid, which follows a colon, is handled in `grid`.
//!
//! | Example | Notation |
//! |---|---|
//! | `B36/S23`, `23/36` | Neighbour counts for birth and survival. Without letters, survival is first. |
//! | `B2/S34H`, `B1/S1V` | Counts in the hexagonal or the von Neumann neighbourhood |
//! | `B2-a/S12`, `B2o/S2m34H` | Counts with letters for the arrangements (see `hensel`) |
//! | `W110` | One of Wolfram's one-dimensional rules, whose generations are successive rows |
//! | `MAP` and base64 | Every bit of the rule's [`Table`] |
//! | `345/2/4`, `g4b2s345` | Generations, here with four states |
//! | `LifeHistory`, `B36/S23Super` | A two-state rule with marks (see `marks`) |
//! | `LifeInvestigator` | A two-state rule with fixed cells that act on it (see `investigator`) |
//! | `R5,C2,S33-57,B34-45` | Larger than Life (see `larger`) |
//!
//! All but the last are parsed into a [`Table`], and the spelling is forgotten. Writing finds the simplest
//! notation that can express the table, so equal rules are always written alike.

use std::fmt::{self, Write};

use super::{
    Family, Larger, Mistake, hensel, names,
    table::{ALL, CENTRE, Table},
};

/// A neighbourhood is a mask of cells, as in a [`Table`] index, and the suffix that selects it in a rule.
const MOORE: (u16, &str) = (ALL & !CENTRE, "");
const VON_NEUMANN: (u16, &str) = (128 | 32 | 8 | 2, "V");
const HEXAGONAL: (u16, &str) = (VON_NEUMANN.0 | 256 | 1, "H");

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The suffixes that add states to a two-state rule, in lower case, each with its family.
const EXTENSIONS: [(&str, fn(Table) -> Family); 3] =
    [("history", Family::History), ("super", Family::Super), ("investigator", Family::Investigator)];

/// Splits `text` into the underlying rule and one of the [`EXTENSIONS`], which is empty if absent.
fn split_off_extension(text: &str) -> (&str, &str) {
    let lower = text.to_ascii_lowercase();
    let stem = EXTENSIONS.iter().find_map(|(suffix, _)| lower.strip_suffix(suffix));
    text.split_at(stem.map_or(text.len(), str::len))
}

/// Parses a notation. As in Golly, the only name that counts as one is `Life`; any other may be a rule file.
pub(super) fn parse(text: &str) -> Result<Family, Mistake> {
    let (stem, suffix) = split_off_extension(text);
    let family = parse_stem(stem, !suffix.is_empty())?;
    let Some((_, extend)) = EXTENSIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(suffix)) else {
        return Ok(family);
    };
    let Family::Binary(table) = family else { return Err(Mistake::Extension) };
    match extend(table) {
        Family::Investigator(_) if table.has_b0() => {
            Err(Mistake::Unsupported("an Investigator rule with B0"))
        }
        extended => Ok(extended),
    }
}

/// Parses a well-known name, such as `Maze` or `HighLifeHistory`. Returns `None` if `text` is not one.
pub(super) fn parse_name(text: &str) -> Option<Result<Family, Mistake>> {
    let (stem, suffix) = split_off_extension(text);
    let whole = names::notation_of(text).map(str::to_owned);
    Some(parse(&whole.or_else(|| Some(format!("{}{suffix}", names::notation_of(stem)?)))?))
}

fn parse_stem(text: &str, has_suffix: bool) -> Result<Family, Mistake> {
    let lower = text.to_ascii_lowercase();
    let lower = lower.split_whitespace().collect::<String>().replace('_', "/");
    let (table, states) = match lower.as_bytes() {
        [] => return Err(Mistake::Empty),
        b"life" => (Table::conway(), 2),
        [b'm', b'a', b'p', ..] => {
            // A slash is also a base64 digit, so try the whole text before splitting off a number of states.
            let map = text.get(3..).unwrap_or_default();
            let (shorter, states) = map.rsplit_once('/').unwrap_or_default();
            match parse_map(map, has_suffix) {
                Ok(table) => (table, 2),
                Err(_) => (parse_map(shorter, true)?, parse_states(states)?),
            }
        }
        [b'r', b'0'..=b'9', ..] => return Larger::parse(&lower).map(Family::Larger).map_err(Mistake::Larger),
        [b'0'..=b'9', ..] if lower.matches(',').count() == 4 && !lower.contains('/') => {
            return Larger::parse(&lower).map(Family::Larger).map_err(Mistake::Larger);
        }
        [b'w', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            match lower[1..].parse::<u8>() {
                Ok(number) if number % 2 == 0 => (wolfram(number), 2),
                Ok(_) => return Err(Mistake::OddWolfram),
                Err(_) => return Err(Mistake::LargeWolfram),
            }
        }
        b"jvn29" | b"nobili32" | b"hutton32" => {
            return Err(Mistake::Unsupported("one of von Neumann's, with 29 or 32 states"));
        }
        // Catagolue writes the number of states first, as in g4b2s345.
        [b'g', b'0'..=b'9', ..] if let Some(birth) = lower.find('b') => {
            (parse_counts(&lower[birth..])?.0, parse_states(&lower[..birth])?)
        }
        [b'b' | b's'] | [b'b' | b's', b'0'..=b'9' | b'/' | b'b' | b's', ..] | [b'0'..=b'9' | b'/', ..] => {
            parse_counts(&lower)?
        }
        _ => return Err(Mistake::UnknownName),
    };
    match states {
        2 => Ok(Family::Binary(table)),
        _ if table.has_b0() => Err(Mistake::Unsupported("a Generations rule with B0")),
        _ => Ok(Family::Generations(table, states)),
    }
}

/// Returns the table that draws Wolfram's rule `number` row by row, as Golly does: live cells stay, and the
/// three cells above a dead one select the bit of `number` that says whether it is born.
fn wolfram(number: u8) -> Table {
    Table::from_fn(|square| square & CENTRE != 0 || number >> (square >> 6) & 1 == 1)
}

fn write_wolfram(table: Table) -> Option<String> {
    let number: u8 = (1..8).map(|above| u8::from(table.is_alive_next(above << 6)) << above).sum();
    (wolfram(number) == table).then(|| format!("W{number}"))
}

fn parse_states(text: &str) -> Result<u16, Mistake> {
    let states: u64 = text.trim_start_matches(['c', 'g']).parse().map_err(|_| Mistake::Shape)?;
    if (2..=256).contains(&states) { Ok(states as u16) } else { Err(Mistake::States) }
}

/// Parses birth and survival counts in lower case. Returns the table and the number of states.
fn parse_counts(text: &str) -> Result<(Table, u16), Mistake> {
    let (text, (neighbours, _)) = (text.strip_suffix('v').map(|rest| (rest, VON_NEUMANN)))
        .or_else(|| text.strip_suffix('h').map(|rest| (rest, HEXAGONAL)))
        .unwrap_or((text, MOORE));

    let parts: Vec<&str> = match text.get(1..).and_then(|rest| rest.find(['b', 's'])) {
        Some(second) if !text.contains('/') => vec![&text[..=second], &text[second + 1..]],
        _ => text.split('/').collect(),
    };
    let (first, second, states) = match parts[..] {
        [only] if only.starts_with(['b', 's']) => (only, "", 2),
        [first, second] => (first, second, 2),
        [first, second, states] => (first, second, parse_states(states)?),
        _ => return Err(Mistake::Shape),
    };
    // Without a `b` or an `s` to say otherwise, survival comes first.
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    if birth.starts_with('s') || survival.starts_with('b') {
        return Err(Mistake::Shape);
    }
    let birth = parse_conditions(birth.strip_prefix('b').unwrap_or(birth), neighbours)?;
    let survival = parse_conditions(survival.strip_prefix('s').unwrap_or(survival), neighbours)?;
    let table = Table::from_fn(|square| {
        let conditions = if square & CENTRE == 0 { &birth } else { &survival };
        conditions[(square & neighbours).count_ones() as usize].as_ref().is_some_and(|letters| {
            hensel::letter_of(square, neighbours).is_none_or(|letter| letters.contains(letter))
        })
    });
    Ok((table, states))
}

/// Parses a list such as `2-a3`. For each count in the list, returns the Hensel letters that qualify.
fn parse_conditions(mut text: &str, neighbours: u16) -> Result<[Option<String>; 9], Mistake> {
    let mut conditions: [Option<String>; 9] = Default::default();
    while let Some(symbol) = text.chars().next() {
        let count = symbol.to_digit(10).ok_or(Mistake::Symbol(symbol))?;
        if count > neighbours.count_ones() {
            return Err(Mistake::Count(count, neighbours.count_ones()));
        }
        let (after, rest) =
            text[1..].split_at(text[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(text.len() - 1));
        text = rest;

        let (listed, all) =
            (after.strip_prefix('-').unwrap_or(after), hensel::letters_for(count, neighbours));
        match listed.chars().find(|&letter| !all.contains(letter)) {
            Some(odd) if !odd.is_ascii_alphabetic() => return Err(Mistake::Symbol(odd)),
            _ if !after.is_empty() && neighbours == VON_NEUMANN.0 => return Err(Mistake::LettersWithFour),
            Some(odd) if all.is_empty() => return Err(Mistake::Symbol(odd)),
            Some(odd) => return Err(Mistake::Letter(odd, count, all)),
            None => {}
        }
        let lists_exceptions = after.is_empty() || after.starts_with('-');
        let qualifying = all.chars().filter(|&letter| listed.contains(letter) != lists_exceptions);
        conditions[count as usize].get_or_insert_default().extend(qualifying);
    }
    Ok(conditions)
}

/// Returns every table index that uses only the `neighbours` and the centre, in the order of a MAP string.
fn squares_of(neighbours: u16) -> impl Iterator<Item = u16> {
    (0..=ALL).filter(move |square| square & !(neighbours | CENTRE) == 0)
}

fn upside_down(square: u16) -> u16 {
    square >> 6 | square & 0b111_000 | (square & 0b111) << 6
}

/// Parses the base64 part of a MAP rule, whose length identifies the neighbourhood. Golly reads the rows of a
/// hexagonal map from the top down if the rule `has_suffix` (a number of states, or a word such as
/// `History`), but from the bottom up in a plain two-state rule.
fn parse_map(text: &str, has_suffix: bool) -> Result<Table, Mistake> {
    let value = |byte: u8| BASE64.iter().position(|&digit| digit == byte).ok_or(Mistake::Map);
    let digits = text.trim_end_matches('=').bytes().map(value).collect::<Result<Vec<_>, _>>()?;
    let in_hexagonal_order = |square| if has_suffix { square } else { upside_down(square) };
    let (neighbours, squares) = [MOORE.0, in_hexagonal_order(HEXAGONAL.0), VON_NEUMANN.0]
        .into_iter()
        .map(|neighbours| (neighbours, squares_of(neighbours).collect::<Vec<_>>()))
        .find(|(_, squares)| squares.len().div_ceil(6) == digits.len())
        .ok_or(Mistake::Map)?;
    Ok(Table::from_fn(|square| {
        let square = if neighbours.count_ones() == 6 { in_hexagonal_order(square) } else { square };
        let place = squares.binary_search(&(square & (neighbours | CENTRE)));
        place.is_ok_and(|place| digits[place / 6] >> (5 - place % 6) & 1 == 1)
    }))
}

/// Returns the mask of the smallest standard neighbourhood that contains every cell that `table` depends on.
pub(crate) fn neighbours_of(table: Table) -> u16 {
    let is_enough = |&neighbours: &u16| {
        Table::from_fn(|square| table.is_alive_next(square & (neighbours | CENTRE))) == table
    };
    [VON_NEUMANN.0, HEXAGONAL.0].into_iter().find(is_enough).unwrap_or(MOORE.0)
}

/// Writes the canonical notation. Golly can read it too, unless it has hexagonal letters.
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stem = |table| if table == Table::conway() { "Life".to_owned() } else { write(table, 2) };
        match *self {
            // Golly reads Wolfram's numbers only with no suffix.
            Self::Binary(table)
                if let Some(text) = write_counts(table, 2).or_else(|| write_wolfram(table)) =>
            {
                f.write_str(&text)
            }
            Self::Binary(table) => f.write_str(&write_map(table)),
            Self::Generations(table, states) => f.write_str(&write(table, states)),
            Self::History(table) => write!(f, "{}History", stem(table)),
            Self::Super(table) => write!(f, "{}Super", stem(table)),
            Self::Investigator(table) => write!(f, "{}Investigator", stem(table)),
            Self::Larger(larger) => larger.fmt(f),
            Self::File(file) => f.write_str(&file.name),
        }
    }
}

/// Returns the simplest notation for `table` with this number of `states`.
fn write(table: Table, states: u16) -> String {
    let count = if states > 2 { format!("/{states}") } else { String::new() };
    write_counts(table, states).unwrap_or_else(|| write_map(table) + &count)
}

/// Returns the lists of births and survivals for `table`, with as few letters as possible, if there are any.
fn write_counts(table: Table, states: u16) -> Option<String> {
    let counted =
        [(MOORE, false), (VON_NEUMANN, false), (HEXAGONAL, false), (MOORE, true), (HEXAGONAL, true)];
    counted.into_iter().find_map(|((neighbours, ending), with_letters)| {
        let [birth, survival] =
            [0, CENTRE].map(|centre| write_conditions(table, centre, neighbours, with_letters));
        let (birth, survival) = birth.zip(survival)?;
        Some(if states > 2 {
            format!("{survival}/{birth}/{states}{ending}")
        } else {
            format!("B{birth}/S{survival}{ending}")
        })
    })
}

/// Writes the birth list (if `centre` is 0) or the survival list. Returns `None` if the table distinguishes
/// between two neighbourhoods that this notation cannot.
fn write_conditions(table: Table, centre: u16, neighbours: u16, with_letters: bool) -> Option<String> {
    let mut text = String::new();
    for count in 0..=neighbours.count_ones() {
        let (mut alive, mut dead) = (Vec::new(), Vec::new());
        for square in (0..=ALL)
            .filter(|square| square & CENTRE == centre && (square & neighbours).count_ones() == count)
        {
            let side = if table.is_alive_next(square) { &mut alive } else { &mut dead };
            side.push(hensel::letter_of(square, neighbours).filter(|_| with_letters));
        }
        if alive.iter().any(|letter| dead.contains(letter)) {
            return None;
        }
        let spell = |side: &[Option<char>]| {
            hensel::letters_for(count, neighbours).replace(|letter| !side.contains(&Some(letter)), "")
        };
        let (listed, excepted) = (spell(&alive), spell(&dead));
        match (alive.is_empty(), dead.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => write!(text, "{count}"),
            _ if listed.len() <= excepted.len() + 1 => write!(text, "{count}{listed}"),
            _ => write!(text, "{count}-{excepted}"),
        }
        .ok()?;
    }
    Some(text)
}

/// Writes MAP notation. A hexagonal rule gets the full 512 bits, so that the order of its rows is
/// unambiguous.
fn write_map(table: Table) -> String {
    let neighbours = if neighbours_of(table) == VON_NEUMANN.0 { VON_NEUMANN.0 } else { MOORE.0 };
    let squares: Vec<u16> = squares_of(neighbours).collect();
    let digit = |six: &[u16]| {
        (0..6)
            .rev()
            .zip(six)
            .map(|(bit, &square)| usize::from(table.is_alive_next(square)) << bit)
            .sum::<usize>()
    };
    "MAP".chars().chain(squares.chunks(6).map(|six| char::from(BASE64[digit(six)]))).collect()
}
