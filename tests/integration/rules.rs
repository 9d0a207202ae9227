//! Rule notation, and every family of rule on every grid against a naive oracle.

use std::collections::HashSet;

use ninefold::life::{Cell, Engine, Pattern, Rule, Universe, reference};
use proptest::prelude::*;

const CONWAY_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_gives_the_one_written_form() {
    for (written, spellings) in [
        (
            "B36/S23",
            &["b36s23", "23/36", "S23/B36", "s23b36", " B63 / S32 ", "B36_S23", "high-life", "B36/S23/C2"][..],
        ),
        ("B3/S23", &["Life", "Conway's Life", CONWAY_MAP, "B3aceijknqry/S23:T0,0"]),
        ("LifeHistory", &["b3s23history"]),
        ("B36/S23Super", &["HighLifeSuper"]),
        ("345/2/4", &["Star Wars", "B2/S345/4", "B2/S345/C4", "g4b2s345", "S345/B2/G4"]),
        ("12/2-a/3:T9,9", &["B2-a/S12/3:t9"]),
        ("34/2/5H", &["B2/S34/5h"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &["Bosco's rule", "R5,C2,S33-57,B34-45", "r5, c0, m0, s33..57, b34..45, nm", "5,34,45,34,58"],
        ),
        ("R2,C3,S4-7,9-12,B4,NB", &["R2,C3,S9-12,4-5,6,7,B4,NB"]),
        ("R1,C2,S,B1,NN", &["R1,C0,M1,S0..0,B1..1,NN"]),
        ("Langtons-Ant", &["Langton's ant"]),
        ("B2/S", &["Seeds", "/2", "B2"]),
        ("B2-a/S12", &["B2cekin/S12", "b2-as12"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B23/S", &["B2-3/S"]),
        ("B2/S013V", &["b2s013v"]),
        ("B2/S34H", &["34/2H", "B2omp/S34H"]),
        ("B2o/S2m34H", &["b2os2m34h", "B2-mp/S2-op34H"]),
        ("2m34/2o/4H", &["B2o/S2m34/4H", "g4b2os2m34h"]),
        ("B2op/S3mHHistory", &["B2-m/S3mHHistory"]),
        ("W110", &["w110"]),
        ("B/S012345678", &["W0"]),
        ("LifeInvestigator", &["B3/S23Investigator", "StateInvestigator"]),
        ("B36/S23Investigator", &["HighLifeInvestigator"]),
        ("R2,C2,S4-7,B5,N@ffbd7eH", &["r2,c0,m1,s5..8,b5..5,n@FFBD7Eh"]),
        ("R1,C2,S2,B3,NW121939121", &["R1,C2,M1,S2,B3,NW010201810381010201"]),
        ("R1,C3,S2,B3,NW100000000000000088,b21L", &["R1,C3,S2,B3,NW108000000000000088,B21l"]),
        ("B3/S23:T30,30", &["Life:t30"]),
        ("B3/S23:T30+5,20", &["B3/S23:T30+35, 20"]),
        ("B3/S23:K30*+1,20", &["B3/S23:K30*+7,20"]),
        ("B3/S23:S30", &["B3/S23:S30,30"]),
    ] {
        for spelling in spellings.iter().chain([&written]) {
            assert_eq!(
                spelling.parse::<Rule>().map(|rule| rule.to_string()).as_deref(),
                Ok(written),
                "{spelling}"
            );
        }
    }
}

#[test]
fn a_refusal_quotes_the_rule_and_names_the_cause() {
    for (text, cause) in [
        ("B39/S23", "only 8"),
        ("B5/S2V", "only 4"),
        ("B2q/S", "the letters are aceikn"),
        ("B3;S23", "';'"),
        ("B3/B4", "births and then survivals"),
        ("B2o/S2V", "six or eight neighbours"),
        ("B2a/S2H", "the letters are omp"),
        ("B03/S23Investigator", "with B0"),
        ("345/2/257", "2 to 256 states"),
        ("345/02/4", "with B0"),
        ("345/2/4History", "two states and eight"),
        ("R501,C2,S1,B1", "1 to 500"),
        ("R1,C2,S1,B10", "larger than the neighbourhood"),
        ("R2,C2,S5-3,B1", "backwards"),
        ("R2,C2,S1,B1,NZ", "one of M N C"),
        ("R2,C2,S1,B1,NMH", "one of M N C"),
        ("R51,C2,S1,B1,NG", "1 to 50"),
        ("R2,C2,S1,B1,N@fff", "every four cells"),
        ("R1,C2,S1,B1,NW1111", "each cell of the square"),
        ("R1,C2,S1,B1,NW11110111z", "hex digits"),
        ("R1,C3,S1,B1,NW111101111,01", "for each state"),
        ("R1,C3,S1,B8,NW111101111,101", "bounded grid"),
        ("R2,C3,S1,B0", "bounded grid"),
        ("R2,C2,S1,B1:K20*,20", "plane, or a torus"),
        ("Langtons-Loops", "not a known name"),
        ("../rules/WireWorld2", "never by a path"),
        ("JvN29", "von Neumann"),
        ("W111", "is odd"),
        ("W256", "W254"),
        ("MAPabc", "86, 22 or 6"),
        ("B3/S23:Q9", "T (torus)"),
        ("B3/S23:K9*,9*", "has a *"),
        ("B3/S23:T9+1,9+1", "only one side"),
        ("B3/S23:S9,8", "equal"),
        ("B3/S23:T3000000000,1", "2,000,000,000"),
    ] {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(text) && error.contains(cause), "{error}");
    }
}

/// A rule as the fate of each 3x3 square, read in order with the top left as the highest bit.
#[derive(Clone, Debug)]
struct Fates {
    notation: String,
    table: Vec<bool>,
}

/// A bounded or unbounded grid, modelled independently of the crate. `kind` indexes the list in `notation`.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub kind: usize,
    pub width: i64,
    pub height: i64,
    shift: i64,
}

impl Surface {
    pub const UNBOUNDED: Self = Self { kind: 0, width: 0, height: 0, shift: 0 };

    pub fn notation(self) -> String {
        let Self { width: w, height: h, shift: s, .. } = self;
        [
            format!(":P{w},{h}"),
            format!(":T{w},{h}"),
            format!(":T{w}{s:+},{h}"),
            format!(":T{w},{h}{s:+}"),
            format!(":K{w}*{s:+},{h}"),
            format!(":K{w},{h}*{s:+}"),
            format!(":C{w},{h}"),
            format!(":S{w}"),
        ][self.kind]
            .clone()
    }

    pub fn contains(self, cell: Cell) -> bool {
        let within = |at: i64, length: i64| length == 0 || (0..length).contains(&(at + length / 2));
        within(cell.x, self.width) && within(cell.y, self.height)
    }

    /// Returns the cell that a position just outside the grid stands for, where edges are joined.
    pub fn seen_at(self, cell: Cell) -> Cell {
        let Self { width: w, height: h, shift, kind } = self;
        let (x, y) = (cell.x + w / 2, cell.y + h / 2);
        let laps = |at: i64, length: i64| at.checked_div_euclid(length).unwrap_or(0);
        let (across, down) = (laps(x, w), laps(y, h));
        let (x, y) = match (kind, across != 0, down != 0) {
            (0, ..) | (_, false, false) => return cell,
            (2, ..) => (x + down * shift, y),
            (3, ..) => (x, y + across * shift),
            (6 | 7, true, true) => (x - across, y - down),
            (4 | 6, _, true) => (w - 1 - x - shift, y),
            (5 | 6, true, _) => (x, h - 1 - y - shift),
            (7, ..) => (y - down, x - across),
            _ => (x, y),
        };
        Cell::new(x - laps(x, w) * w - w / 2, y - laps(y, h) * h - h / 2)
    }
}

/// Computes one generation, cell by cell. `live` holds the cells that differ from the background.
fn naive_step(live: &HashSet<Cell>, table: &[bool], surface: Surface, generation: u32) -> HashSet<Cell> {
    let background = |generation: u32| table[0] && (table[511] || generation % 2 == 1);
    let reach = |at: fn(&Cell) -> i64, length: i64| {
        let ends = live.iter().map(at).chain([-length / 2, length / 2]);
        ends.clone().min().unwrap() - 1..=ends.max().unwrap() + 1
    };
    let (columns, rows) = (reach(|cell| cell.x, surface.width), reach(|cell| cell.y, surface.height));
    let cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
    let differs_next = |cell: &Cell| {
        let square = (0..9).fold(0, |square, place| {
            let seen = surface.seen_at(Cell::new(cell.x + place % 3 - 1, cell.y + place / 3 - 1));
            2 * square + usize::from(live.contains(&seen) != background(generation))
        });
        table[square] != background(generation + 1)
    };
    cells.filter(|&cell| surface.contains(cell)).filter(differs_next).collect()
}

fn counting_rule() -> impl Strategy<Value = Fates> {
    let neighbourhoods = [(0b111_101_111_usize, ""), (0b110_101_011, "H"), (0b010_101_010, "V")];
    (prop::sample::select(neighbourhoods.to_vec()), any::<[u16; 2]>()).prop_map(
        |((neighbours, ending), counts)| {
            let spell = |counts: u16| {
                (0..=neighbours.count_ones())
                    .filter(|count| counts >> count & 1 == 1)
                    .map(|count| count.to_string())
                    .collect::<String>()
            };
            Fates {
                notation: format!("B{}/S{}{ending}", spell(counts[0]), spell(counts[1])),
                table: (0..512)
                    .map(|square: usize| {
                        counts[square >> 4 & 1] >> (square & neighbours).count_ones() & 1 == 1
                    })
                    .collect(),
            }
        },
    )
}

fn as_map(table: Vec<bool>) -> Fates {
    let digits: Vec<char> = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let digit = |six: &[bool]| {
        digits[(0..6).fold(0, |digit, bit| 2 * digit + usize::from(six.get(bit) == Some(&true)))]
    };
    Fates { notation: "MAP".chars().chain(table.chunks(6).map(digit)).collect(), table }
}

/// Generates any table, or an isotropic one, which the crate then writes in Hensel notation.
fn shaped_rule() -> impl Strategy<Value = Fates> {
    (prop::collection::vec(any::<bool>(), 512), any::<bool>()).prop_map(|(table, is_isotropic)| {
        let oriented = |square: usize, way: usize| {
            (0..9).fold(0, |result, place: usize| {
                let flip = |at: usize, is_flipped: bool| if is_flipped { 2 - at } else { at };
                let (x, y) = (flip(place % 3, way & 1 == 1), flip(place / 3, way & 2 == 2));
                result | (square >> place & 1) << if way & 4 == 4 { 3 * x + y } else { 3 * y + x }
            })
        };
        let ways = if is_isotropic { 8 } else { 1 };
        let fates = as_map(
            (0..512).map(|square| table[(0..ways).map(|way| oriented(square, way)).min().unwrap()]).collect(),
        );
        let written = fates.notation.parse::<Rule>().unwrap().to_string();
        assert_eq!(written.starts_with('B'), is_isotropic);
        Fates { notation: written, ..fates }
    })
}

pub fn surface() -> impl Strategy<Value = Surface> {
    let side = || prop_oneof![3 => 1_i64..14, 1 => 62_i64..68];
    let bounded =
        (0_usize..8, side(), side(), -20_i64..20, 0..6).prop_map(|(kind, width, height, shift, endless)| {
            match kind {
                0 | 1 => Surface {
                    kind,
                    width: width * i64::from(endless != 0),
                    height: height * i64::from(endless != 1),
                    shift: 0,
                },
                2 | 3 => Surface { kind, width, height, shift },
                4 => Surface { kind, width, height, shift: shift & !width & 1 },
                5 => Surface { kind, width, height, shift: shift & !height & 1 },
                6 => Surface { kind, width, height, shift: 0 },
                _ => Surface { kind, width, height: width, shift: 0 },
            }
        });
    prop_oneof![1 => Just(Surface::UNBOUNDED), 4 => bounded]
}

fn scattered() -> impl Strategy<Value = HashSet<Cell>> {
    prop::collection::hash_set((-7_i64..7, -7_i64..7).prop_map(Cell::from), 0..120)
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn the_oracle_agrees_with_the_reference(live in scattered()) {
        let table: Vec<bool> = (0..512_u32).map(|square| square.count_ones() == 3 || (square.count_ones() == 4 && square & 16 != 0)).collect();
        prop_assert_eq!(&as_map(table.clone()).notation, CONWAY_MAP);
        prop_assert_eq!(naive_step(&live, &table, Surface::UNBOUNDED, 0), reference::next_generation(&live));
    }

    #[test]
    fn random_rules_on_every_grid_agree_with_the_oracle(
        fates in prop_oneof![counting_rule(), shaped_rule()],
        surface in surface(),
        mut live in scattered(),
        steps in prop::collection::vec((1_u32..14, any::<bool>()), 1..5),
    ) {
        live.retain(|&cell| surface.contains(cell));
        let rule: Rule = format!("{}{}", fates.notation, surface.notation()).parse().unwrap();
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        let start = Pattern::from_cells(live.iter().copied()).unwrap().with_rule(rule).unwrap();
        let load = |engine| Some((engine, Universe::from_pattern(&start, engine).ok()?));
        let mut universes: Vec<_> = [Engine::Auto, Engine::Tiles, Engine::HashLife].into_iter().filter_map(load).collect();
        prop_assert!(universes.len() >= 2);
        let mut generation = 0;
        for (generations, reloads) in steps {
            for _ in 0..generations {
                live = naive_step(&live, &fates.table, surface, generation);
                generation += 1;
            }
            for (engine, universe) in &mut universes {
                universe.advance(generations.into()).unwrap();
                let pattern = universe.to_pattern();
                prop_assert!(live.iter().all(|&cell| universe.contains(cell)));
                prop_assert_eq!((&pattern.cells().collect::<HashSet<_>>(), universe.len()), (&live, live.len() as u128), "{:?}", engine);
                if reloads {
                    *universe = Universe::from_pattern(&pattern, *engine).unwrap();
                }
            }
        }
    }
}
