//! A naive implementation of any rule with many states, and the comparison of each engine with it.

use std::collections::BTreeMap;

use ninefold::life::{Cell, Engine, Format, Pattern, Universe};
use proptest::prelude::*;

use crate::rules::Surface;

pub type States = BTreeMap<Cell, u8>;

/// A function from an offset, right and down, to the state of that neighbour.
pub type Near<'a> = &'a dyn Fn(i64, i64) -> u8;

pub const MOORE: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
pub const VON_NEUMANN: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
pub const HEXAGONAL: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];

/// A rule, as its text and as a plain function that the engines are checked against.
pub struct Oracle<'a> {
    pub rule: String,
    /// The rule file to embed after the pattern, if the rule needs one.
    pub rule_file: String,
    pub reach: i64,
    pub counts_only_odd: bool,
    pub next: &'a dyn Fn(Cell, Near) -> u8,
}

impl Oracle<'_> {
    pub fn step(&self, states: &States, surface: Surface) -> States {
        let span = |at: fn(&Cell) -> i64, length: i64| {
            let ends = states.keys().map(at).chain([-length / 2, length / 2]);
            ends.clone().min().unwrap() - self.reach..=ends.max().unwrap() + self.reach
        };
        let (columns, rows) = (span(|cell| cell.x, surface.width), span(|cell| cell.y, surface.height));
        let cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        let next = cells.filter(|&cell| surface.contains(cell)).map(|cell| {
            let near = |right, down| {
                *states.get(&surface.seen_at(Cell::new(cell.x + right, cell.y + down))).unwrap_or(&0)
            };
            (cell, (self.next)(cell, &near))
        });
        next.filter(|&(_, state)| state > 0).collect()
    }

    /// Runs every engine that supports the rule. After each of the `steps` it compares the cells, edits one,
    /// and sometimes writes and rereads the pattern.
    pub fn check(&self, mut states: States, surface: Surface, steps: &[u32]) -> Result<(), TestCaseError> {
        states.retain(|&cell, _| surface.contains(cell));
        let start = pattern_of(&states, &format!("{}{}", self.rule, surface.notation()), &self.rule_file);
        let load = |engine| Some((engine, Universe::from_pattern(&start, engine).ok()?));
        let mut universes: Vec<_> =
            [Engine::Auto, Engine::Tiles, Engine::HashLife].into_iter().filter_map(load).collect();
        prop_assert!(universes.len() >= 2);
        let is_live = |state: u8| if self.counts_only_odd { state % 2 == 1 } else { state > 0 };
        for (round, &generations) in steps.iter().enumerate() {
            for _ in 0..generations {
                states = self.step(&states, surface);
            }
            let was_live = states.get(&Cell::default()).is_some_and(|&state| is_live(state));
            states.insert(Cell::default(), (!was_live).into());
            states.retain(|_, &mut state| state > 0);
            let live: Vec<Cell> =
                states.iter().filter(|&(_, &state)| is_live(state)).map(|(&cell, _)| cell).collect();
            let bounds =
                Universe::from_pattern(&Pattern::from_cells(live.clone())?, Engine::Reference)?.bounds();
            for (engine, universe) in &mut universes {
                universe.advance(generations.into())?;
                let is_edited = if was_live {
                    universe.remove(Cell::default())
                } else {
                    universe.insert(Cell::default())?
                };
                prop_assert!(is_edited, "{:?}", engine);
                let pattern = universe.to_pattern();
                prop_assert_eq!(&states_of(&pattern), &states, "{:?}", engine);
                prop_assert_eq!(
                    (universe.len(), pattern.population()),
                    (live.len() as u128, live.len() as u128)
                );
                prop_assert_eq!(universe.bounds(), bounds, "{:?}", engine);
                prop_assert!(
                    pattern.cells().count() == live.len() && live.iter().all(|&cell| universe.contains(cell))
                );
                if let Some(format) = [None, Some(Format::Macrocell), Some(Format::Rle)][round % 3] {
                    let again: Pattern = written(&pattern, format).parse()?;
                    prop_assert_eq!(again.rule(), start.rule());
                    *universe = Universe::from_pattern(&again, *engine)?;
                }
            }
        }
        Ok(())
    }
}

pub fn written(pattern: &Pattern, format: Format) -> String {
    let mut text = Vec::new();
    pattern.write(&mut text, format).unwrap();
    String::from_utf8(text).unwrap()
}

pub fn pattern_of(states: &States, rule: &str, rule_file: &str) -> Pattern {
    let spell = |x, y| match states.get(&Cell::new(x, y)).map(|state| state - 1) {
        None => ".".to_owned(),
        Some(less) => {
            let prefix = (less >= 24).then(|| char::from(b'o' + less / 24));
            prefix.into_iter().chain([char::from(b'A' + less % 24)]).collect()
        }
    };
    let reach = states.keys().map(|cell| cell.x.abs().max(cell.y.abs())).max().unwrap_or(0);
    let rows: Vec<String> =
        (-reach..=reach).map(|y| (-reach..=reach).map(|x| spell(x, y)).collect()).collect();
    format!("#CXRLE Pos={0},{0}\nx = 0, y = 0, rule = {rule}\n{1}!\n{rule_file}", -reach, rows.join("$"))
        .parse()
        .unwrap()
}

/// Decodes the pattern's RLE independently of the crate's reader, so that the writer is tested too.
pub fn states_of(pattern: &Pattern) -> States {
    let text = written(pattern, Format::Rle);
    let position = text.split_whitespace().find_map(|word| word.strip_prefix("Pos=")?.split_once(','));
    let corner = position.map_or(Cell::default(), |(x, y)| Cell::new(x.parse().unwrap(), y.parse().unwrap()));
    let rows = text.lines().skip_while(|line| !line.starts_with("x =")).skip(1).flat_map(str::bytes);
    let (mut states, mut pen, mut count, mut high) = (States::new(), corner, 0, 0);
    for symbol in rows.take_while(|&symbol| symbol != b'!') {
        match symbol {
            b'0'..=b'9' => count = 10 * count + i64::from(symbol - b'0'),
            b'p'..=b'y' => high = 24 * (symbol - b'o'),
            _ => {
                let (length, high) = (std::mem::take(&mut count).max(1), std::mem::take(&mut high));
                let state = if symbol.is_ascii_uppercase() {
                    high + (symbol - b'@')
                } else {
                    (symbol == b'o').into()
                };
                states.extend(
                    (0..length).filter(|_| state > 0).map(|right| (Cell::new(pen.x + right, pen.y), state)),
                );
                pen = if symbol == b'$' {
                    Cell::new(corner.x, pen.y + length)
                } else {
                    Cell::new(pen.x + length, pen.y)
                };
            }
        }
    }
    states
}

/// Generates random cells of `count` states, half of which are in state 1.
pub fn soup(count: u16) -> impl Strategy<Value = States> {
    let state = prop_oneof![Just(1), 1..=(count - 1) as u8];
    prop::collection::btree_map((-7_i64..7, -7_i64..7).prop_map(Cell::from), state, 0..150)
}

pub fn steps() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(1_u32..7, 1..5)
}

/// Returns the next state under a Generations rule with `count` states.
pub fn decayed(state: u8, lives: bool, count: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % count) as u8,
    }
}
