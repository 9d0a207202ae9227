//! Weighted neighbourhoods, hexagonal letters, Wolfram's rules and MCell's games, against naive oracles.

use ninefold::life::{Cell, Engine, Format, Pattern, Universe};
use proptest::prelude::*;

use crate::{
    oracle::{
        HEXAGONAL, MOORE, Near, Oracle, States, VON_NEUMANN, decayed, pattern_of, soup, states_of, steps,
        written,
    },
    rules::{Surface, surface},
};

fn oracle(rule: String, reach: i64, next: &dyn Fn(Cell, Near) -> u8) -> Oracle<'_> {
    Oracle { rule, rule_file: String::new(), reach, counts_only_odd: false, next }
}

fn after(pattern: &Pattern, generations: u128) -> States {
    let mut universe = Universe::from_pattern(pattern, Engine::Auto).unwrap();
    universe.advance(generations).unwrap();
    states_of(&universe.to_pattern())
}

/// A Larger than Life neighbourhood whose cells have their own weights.
#[derive(Clone, Debug)]
struct Mask {
    range: i64,
    /// What follows the `N` in the rule.
    notation: String,
    weights: Vec<i64>,
    factors: Vec<i64>,
}

impl Mask {
    fn sum(&self, cell: Cell, near: Near) -> i64 {
        let is_flipped = self.notation.ends_with('L') && (cell.x + cell.y) % 2 != 0;
        let side = 2 * self.range + 1;
        let terms = (0..).zip(&self.weights).map(|(place, weight)| {
            let (x, y) = (place % side - self.range, place / side - self.range);
            weight * self.factors[usize::from(near(x, if is_flipped { -y } else { y }))]
        });
        terms.sum()
    }

    /// Spreads `shares` over the sums that the notation allows, as short intervals.
    fn sums(&self, shares: &[u16]) -> Vec<i64> {
        let most = self.weights.iter().map(|&weight| weight.max(0)).sum::<i64>()
            * self.factors.iter().max().unwrap();
        let firsts = shares.iter().map(|&share| i64::from(share) % (most / 2 + 1));
        firsts.flat_map(|first| first..=most.min(first + most / 30)).collect()
    }

    fn rule(&self, birth: &[i64], survival: &[i64]) -> String {
        let [birth, survival] =
            [birth, survival].map(|sums| sums.iter().map(i64::to_string).collect::<Vec<_>>().join(","));
        format!("R{},C{},S{survival},B{birth},N{}", self.range, self.factors.len(), self.notation)
    }
}

fn mask(states: usize) -> impl Strategy<Value = Mask> {
    let weights = prop::collection::vec(prop_oneof![Just(1), -3_i64..8], 25);
    let factors = prop::option::of(prop::collection::vec(0_i64..16, states));
    let suffix = prop::sample::select(vec!["", "H", "L"]);
    (1_i64..3, 0_usize..4, weights, factors, suffix).prop_map(
        move |(range, kind, mut weights, factors, suffix)| {
            let (side, plain) = (2 * range + 1, (0..states).map(|state| (state == 1).into()).collect());
            weights.truncate((side * side) as usize);
            let middle = weights.len() / 2;
            let digits = |numbers: &[i64], width: usize| {
                let signed =
                    |&number: &i64| if number < 0 { (8 << (4 * (width - 1))) - number } else { number };
                numbers
                    .iter()
                    .map(|number| format!("{:0width$X}", signed(number)))
                    .collect::<Vec<_>>()
                    .concat()
            };
            match kind {
                0 => {
                    let tent = |at: i64| range + 1 - (at - range).abs();
                    let weights =
                        (0..side * side).map(|place| tent(place % side) * tent(place / side)).collect();
                    Mask { range, notation: "G".to_owned(), weights, factors: plain }
                }
                1 => {
                    weights = weights.iter().map(|weight| weight & 1).collect();
                    weights.remove(middle);
                    let fours: Vec<i64> =
                        weights.chunks(4).map(|bits| bits.iter().fold(0, |all, bit| 2 * all + bit)).collect();
                    weights.insert(middle, 0);
                    Mask {
                        range,
                        notation: format!("@{}{suffix}", digits(&fours, 1)),
                        weights,
                        factors: plain,
                    }
                }
                _ => {
                    let width = kind - 1;
                    weights[0] *= if width == 2 { 18 } else { 1 };
                    let listed =
                        factors.as_ref().map_or(String::new(), |factors| format!(",{}", digits(factors, 1)));
                    let notation = format!("W{}{listed}{suffix}", digits(&weights, width));
                    Mask { range, notation, weights, factors: factors.unwrap_or(plain) }
                }
            }
        },
    )
}

fn shares() -> impl Strategy<Value = [Vec<u16>; 2]> {
    prop::array::uniform2(prop::collection::vec(any::<u16>(), 0..6))
}

/// The arrangements that have letters, as the live neighbours clockwise.
const ARRANGEMENTS: [(&str, &str); 13] = [
    ("0", "......"),
    ("1", "o....."),
    ("2o", "oo...."),
    ("2m", "o.o..."),
    ("2p", "o..o.."),
    ("3o", "ooo..."),
    ("3m", "oo.o.."),
    ("3p", "o.o.o."),
    ("4o", "oooo.."),
    ("4m", "ooo.o."),
    ("4p", "oo.oo."),
    ("5", "ooooo."),
    ("6", "oooooo"),
];

/// Reads `states` as an MCell file, with the rule broken over lines as MCell breaks it. Returns the pattern
/// and its cells, which MCell has moved.
fn mcell(game: &str, rule: &str, states: &States) -> (Pattern, States) {
    let lines = rule.as_bytes().chunks(19).map(|part| format!("#RULE {}\r\n", str::from_utf8(part).unwrap()));
    let symbol =
        |x: i64, y: i64| states.get(&Cell::new(x - 7, y - 7)).map_or('.', |state| char::from(b'@' + state));
    let rows = (0..14).map(|y| format!("#L {}$\r\n", (0..14).map(|x| symbol(x, y)).collect::<String>()));
    let text = format!("#MCell 4.20\r\n#GAME {game}\r\n{}", lines.chain(rows).collect::<String>());
    (
        text.parse().unwrap(),
        states.iter().map(|(cell, &state)| (Cell::new(cell.x + 7, cell.y + 7), state)).collect(),
    )
}

/// Checks two generations of `pattern`, after saving it in each format that keeps its rule.
fn check_saved(
    pattern: &Pattern,
    start: &States,
    next: &dyn Fn(Cell, Near) -> u8,
) -> Result<(), TestCaseError> {
    let naive = oracle(String::new(), 1, next);
    let expected = naive.step(&naive.step(start, Surface::UNBOUNDED), Surface::UNBOUNDED);
    prop_assert!(pattern.notices().is_empty(), "{:?}", pattern.notices());
    for format in [Format::Rle, Format::Macrocell] {
        let again: Pattern = written(pattern, format).parse()?;
        prop_assert_eq!((again.rule(), &after(&again, 2)), (pattern.rule(), &expected));
    }
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(80))]

    #[test]
    fn weighted_neighbourhoods_agree_with_the_oracle(
        (mask, states) in (2_u16..5).prop_flat_map(|count| (mask(count.into()), soup(count))),
        shares in shares(),
        surface in surface().prop_filter("plain", |surface| surface.kind < 2),
        steps in prop::collection::vec(1_u32..3, 1..4),
    ) {
        let [mut birth, survival] = shares.map(|shares| mask.sums(&shares));
        birth.retain(|&sum| sum != mask.sum(Cell::default(), &|_, _| 0));
        let next = |cell: Cell, near: Near| {
            let sum = mask.sum(Cell::new(cell.x + surface.width / 2, cell.y + surface.height / 2), near);
            let lives = if near(0, 0) == 0 { &birth } else { &survival }.contains(&sum);
            decayed(near(0, 0), lives, mask.factors.len() as u16)
        };
        oracle(mask.rule(&birth, &survival), mask.range, &next).check(states, surface, &steps)?;
    }

    /// The cells that are stored are those that differ from the background, whatever it is at the time.
    #[test]
    fn b0_is_emulated_on_the_plane_with_any_weights(
        (mask, shares, stays_alive) in (mask(2), shares(), any::<bool>()),
        mut states in soup(2),
    ) {
        let [empty, full] = [0, 1].map(|state| mask.sum(Cell::default(), &|_, _| state));
        prop_assume!(empty >= 0);
        let [mut birth, mut survival] = shares.map(|shares| mask.sums(&shares));
        birth.push(empty);
        survival.extend((stays_alive && full >= 0).then_some(full));
        let start = pattern_of(&states, &mask.rule(&birth, &survival), "");
        // A background that stays alive is taken to have been alive from the start.
        let background = |generation: u128| u8::from(survival.contains(&full) || generation % 2 == 1);
        for generation in 0..3 {
            let next = |cell, near: Near| {
                let actual = |x, y| near(x, y) ^ background(generation);
                let lives = if actual(0, 0) == 0 { &birth } else { &survival }.contains(&mask.sum(cell, &actual));
                u8::from(lives) ^ background(generation + 1)
            };
            states = oracle(String::new(), mask.range, &next).step(&states, Surface::UNBOUNDED);
            prop_assert_eq!(&after(&start, generation + 1), &states);
        }
    }

    #[test]
    fn hexagonal_letters_agree_with_the_oracle(
        (births, survivals) in any::<(u16, u16)>(),
        (count, states) in (2_u16..5).prop_flat_map(|count| (Just(count), soup(count))),
        steps in steps(),
    ) {
        let chosen = [births & !3, survivals].map(|bits| {
            (0..).zip(ARRANGEMENTS).filter(|(index, _)| bits >> index & 1 == 1).map(|(_, chosen)| chosen).collect::<Vec<_>>()
        });
        let [birth, survival] = [0, 1].map(|index| chosen[index].iter().map(|&(name, _)| name).collect::<String>());
        let next = |_, near: Near| {
            let ring: String = HEXAGONAL.iter().map(|&(x, y)| if near(x, y) == 1 { 'o' } else { '.' }).collect();
            let both_ways = [ring.repeat(2), ring.repeat(2).chars().rev().collect()];
            let lives = chosen[usize::from(near(0, 0) == 1)].iter().any(|(_, shape)| both_ways.iter().any(|way| way.contains(shape)));
            decayed(near(0, 0), lives, count)
        };
        let rule = format!("B{birth}/S{survival}/{count}H");
        prop_assert!(!rule.parse::<ninefold::life::Rule>()?.to_string().starts_with("MAP"));
        oracle(rule, 1, &next).check(states, Surface::UNBOUNDED, &steps)?;
    }

    #[test]
    fn wolframs_rules_draw_each_row_below_the_last(half in 0_u8..128, states in soup(2), steps in steps()) {
        let next = |_, near: Near| near(0, 0) | (2 * half) >> (4 * near(-1, -1) + 2 * near(0, -1) + near(1, -1)) & 1;
        oracle(format!("W{}", 2 * half), 1, &next).check(states, Surface::UNBOUNDED, &steps)?;
    }

    #[test]
    fn mcells_weighted_life_agrees_with_the_oracle(
        weights in prop::array::uniform9(prop_oneof![8 => -2_i32..5, 1 => Just(128)]),
        sums in prop::array::uniform2(prop::collection::vec(0_i32..12, 0..6)),
        (count, states) in (2_u16..5).prop_flat_map(|count| (Just(count), soup(count))),
    ) {
        let keys = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"];
        let fields = keys.iter().zip(weights).map(|(key, weight)| format!("{key}{weight}"));
        let lists = ["RB", "RS"].iter().zip(&sums).flat_map(|(key, sums)| sums.iter().map(move |sum| format!("{key}{sum}")));
        let rule = fields.chain([format!("HI{}", if count == 2 { 0 } else { count })]).chain(lists).collect::<Vec<_>>().join(",");
        let next = |_, near: Near| {
            let sum: i32 = (0..).zip(weights).filter(|(place, _)| near(place % 3 - 1, place / 3 - 1) == 1).map(|(_, weight)| weight).sum();
            let lives = if near(0, 0) == 0 { sum > 0 && sums[0].contains(&sum) } else { sums[1].contains(&sum.max(0)) };
            decayed(near(0, 0), lives, count)
        };
        let (pattern, start) = mcell("Weighted Life", &rule, &states);
        check_saved(&pattern, &start, &next)?;
    }

    #[test]
    fn mcells_rules_table_agrees_with_the_oracle(
        (has_four, counts_itself, odd_states_fire) in any::<(bool, bool, bool)>(),
        results in prop::collection::vec(0_u8..5, 0..45),
        states in soup(7),
    ) {
        let numbers = [1 + u8::from(has_four), counts_itself.into(), odd_states_fire.into(), 0];
        let rule = numbers.iter().chain(&results).map(u8::to_string).collect::<Vec<_>>().join(",");
        let next = |_, near: Near| {
            let around = if has_four { &VON_NEUMANN[..] } else { &MOORE[..] }.iter().chain(counts_itself.then_some(&(0, 0)));
            let count = around.filter(|&&(x, y)| if odd_states_fire { near(x, y) % 2 == 1 } else { near(x, y) == 1 }).count();
            [0].iter().chain(&results).nth(10 * usize::from(near(0, 0)) + count).copied().unwrap_or(0)
        };
        let (pattern, start) = mcell("Rules table", &rule, &states);
        check_saved(&pattern, &start, &next)?;
    }
}

#[test]
fn an_mcell_rule_that_has_a_usual_name_gets_it() {
    let wire = |heads: &str| {
        format!("1,0,0,{}{}{}0,3,{heads},3,3,3,3,3", "0,".repeat(10), "2,".repeat(9) + "0,", "3,".repeat(9))
    };
    let cells = States::from([(Cell::default(), 3)]);
    let name = |game: &str, rule: &str| mcell(game, rule, &cells).0.rule().to_string();
    assert_eq!(name("Rules table", &wire("1,1,3")), "WireWorld");
    assert!(name("Rules table", &wire("1,1,1")).starts_with("MCell-"));
    // The cell's state is a colour here, and it is read as alive.
    let (life, _) = mcell("Weighted Life", "NW2,NN2,NE2,WW2,ME1,EE2,SW2,SS2,SE2,HI0,RS5,RS7,RB6", &cells);
    assert_eq!((life.rule().name(), states_of(&life).into_values().sum()), (Some("Life"), 1));
}

/// Only the corners of a Gaussian mask have the weight 1.
#[test]
fn a_mask_so_costly_that_its_work_is_divided_gives_the_same_cells() {
    let dots: States = [(0, 0), (90, 7), (3, 120), (140, 140)].map(|cell| (Cell::from(cell), 1)).into();
    let corners = dots.keys().flat_map(|dot| {
        [(-40, -40), (40, -40), (-40, 40), (40, 40)].map(|(x, y)| Cell::new(dot.x + x, dot.y + y))
    });
    let sees_one = |cell: &Cell| {
        dots.keys().filter(|dot| (dot.x - cell.x).abs().max((dot.y - cell.y).abs()) <= 40).count() == 1
    };
    let expected: States = corners.filter(sees_one).map(|cell| (cell, 1)).collect();
    assert!(expected.len() > 8);
    assert_eq!(after(&pattern_of(&dots, "R40,C2,S,B1,NG", ""), 1), expected);
}

#[test]
fn the_examples_on_hexagons_and_triangles_first_return_as_the_library_says() {
    for (text, period, shift) in [
        (include_str!("../../assets/patterns/hexagonal-spinner.rle"), 48, (0, 0)),
        (include_str!("../../assets/patterns/hexagonal-ship.rle"), 4, (0, 2)),
        (include_str!("../../assets/patterns/triangular-glider.rle"), 8, (-2, 0)),
    ] {
        let start: Pattern = text.parse().unwrap();
        let moved: States =
            start.cells().map(|cell| (Cell::new(cell.x + shift.0, cell.y + shift.1), 1)).collect();
        assert_eq!(
            (1..=period).find(|&generation| after(&start, generation) == moved),
            Some(period),
            "{text}"
        );
        assert!(start.rule().name().is_some(), "{text}");
    }
}
