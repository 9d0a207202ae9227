//! Each family with more states or neighbours, against a naive oracle and through each format.

use ninefold::life::{Cell, Engine, Format, Pattern, Universe, reference};
use proptest::prelude::*;

use crate::{
    oracle::{
        HEXAGONAL, MOORE, Near, Oracle, VON_NEUMANN, decayed, pattern_of, soup, states_of, steps, written,
    },
    rules::{Surface, surface},
};

/// `counts` has a bit for each number of live neighbours that gives a birth, and for each that gives
/// survival.
#[derive(Clone, Debug)]
struct Counting {
    counts: [u32; 2],
    neighbours: &'static [(i64, i64)],
    ending: &'static str,
}

impl Counting {
    fn lives(&self, near: Near, is_alive: impl Fn(u8) -> bool) -> bool {
        let count = self.neighbours.iter().filter(|&&(x, y)| is_alive(near(x, y))).count();
        self.counts[usize::from(is_alive(near(0, 0)))] >> count & 1 == 1
    }

    fn notation(&self, states: &str) -> String {
        let [birth, survival] = self.counts.map(|counts| {
            (0..=self.neighbours.len())
                .filter(|count| counts >> count & 1 == 1)
                .map(|count| count.to_string())
                .collect::<String>()
        });
        format!("B{birth}/S{survival}{states}{}", self.ending)
    }
}

/// A birth from two neighbours makes every one of them matter.
fn counting() -> impl Strategy<Value = Counting> {
    let shapes = prop::sample::select(vec![(&MOORE[..], ""), (&VON_NEUMANN[..], "V"), (&HEXAGONAL[..], "H")]);
    (any::<[u32; 2]>(), shapes).prop_map(|([birth, survival], (neighbours, ending))| Counting {
        counts: [birth & !1 | 4, survival],
        neighbours,
        ending,
    })
}

fn marked(rule: &Counting, near: Near) -> u8 {
    let mut around: Vec<u8> = rule.neighbours.iter().map(|&(x, y)| near(x, y)).collect();
    around.sort_unstable();
    around.dedup();
    let parents: Vec<u8> = around.iter().copied().filter(|state| state % 2 == 1).collect();
    let (state, lives, is_by) =
        (near(0, 0), rule.lives(near, |state| state % 2 == 1), |state| around.contains(&state));
    match state {
        7 | 8 | 13.. if is_by(6) => 0,
        _ if state % 2 == 1 && lives && !is_by(6) => state,
        1 | 7 | 9 | 11 => state + 1,
        3 | 5 => 4,
        _ if state % 2 == 1 => 0,
        4 | 8 if lives => state - 1,
        6 => 6,
        _ if lives => match parents[..] {
            [only @ 9..=25] | [3, only @ 13..=25] | [7, only @ (9 | 11)] => only,
            _ if parents.iter().all(|&parent| parent == 7 || parent >= 13) => 13,
            _ => 1,
        },
        14 => 0,
        16 if !parents.is_empty() || is_by(14) => 14,
        18 if is_by(22) => 22,
        20 if is_by(18) => 18,
        22 if is_by(20) => 20,
        24 if !parents.is_empty() || is_by(14) || is_by(18) => 18,
        _ => state,
    }
}

fn investigated(rule: &Counting, near: Near) -> u8 {
    let is_by = |states: &[u8]| rule.neighbours.iter().any(|&(x, y)| states.contains(&near(x, y)));
    let lives = |also_on: [u8; 2]| {
        rule.lives(near, |state| {
            matches!(state, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16) || also_on.contains(&state)
        })
    };
    match near(0, 0) {
        0 if is_by(&[8, 9, 12, 13, 14]) => 1,
        0 if is_by(&[15, 16]) && !is_by(&[1]) => 0,
        0 => lives([17, 19]).into(),
        1 if is_by(&[2, 3, 6, 7, 14, 16]) => 0,
        1 => lives([18, 20]).into(),
        state => {
            let pair = [[6, 7], [10, 11], [12, 13], [19, 20]].into_iter().find(|pair| pair.contains(&state));
            pair.map_or(state, |[first, second]| first + second - state)
        }
    }
}

fn is_neighbour(letter: char, range: i64, cell: Cell, (x, y): (i64, i64)) -> bool {
    let is_in_square = x.abs().max(y.abs()) <= range;
    (x, y) != (0, 0)
        && match letter {
            'N' => x.abs() + y.abs() <= range,
            'C' => ((x * x + y * y) as f64).sqrt() < range as f64 + 0.5,
            '+' => is_in_square && x * y == 0,
            'B' => is_in_square && (x + y) % 2 != 0,
            '2' => x * x + y * y <= range * range,
            'D' => is_in_square && (x + y) % 2 == 0,
            'X' => is_in_square && x.abs() == y.abs(),
            '*' => is_in_square && (x.abs() == y.abs() || x * y == 0),
            '#' => is_in_square && (x.abs() == 1 || y.abs() == 1),
            'A' => is_in_square && (x == y || x * y == 0),
            '3' => (1..=range).any(|k| [(k, k), (-k, 0), (0, -k)].contains(&(x, y))),
            'H' => is_in_square && (x - y).abs() <= range,
            'L' => {
                y.abs() <= range
                    && x.abs()
                        <= 2 * range - y.abs()
                            + i64::from(if (cell.x + cell.y) % 2 == 0 { y < 0 } else { y > 0 })
            }
            _ => is_in_square,
        }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn with_two_states_the_oracle_agrees_with_the_reference(states in soup(2)) {
        let conway = Counting { counts: [0b1000, 0b1100], neighbours: &MOORE, ending: "" };
        let next = |_, near: Near| decayed(near(0, 0), conway.lives(near, |state| state == 1), 2);
        let oracle = Oracle { rule: String::new(), rule_file: String::new(), reach: 1, counts_only_odd: false, next: &next };
        let after = oracle.step(&states, Surface::UNBOUNDED).into_keys().collect();
        prop_assert_eq!(reference::next_generation(&states.into_keys().collect()), after);
    }

    #[test]
    fn generations_agree_with_the_oracle(
        rule in counting(),
        (count, states) in prop_oneof![3_u16..11, 255_u16..257].prop_flat_map(|count| (Just(count), soup(count))),
        surface in surface(),
        steps in steps(),
    ) {
        let next = |_, near: Near| decayed(near(0, 0), rule.lives(near, |state| state == 1), count);
        Oracle { rule: rule.notation(&format!("/{count}")), rule_file: String::new(), reach: 1, counts_only_odd: false, next: &next }.check(states, surface, &steps)?;
    }

    #[test]
    fn history_and_super_agree_with_the_oracle(
        rule in counting(),
        (ending, states) in prop::sample::select(vec![("History", 6), ("History", 7), ("Super", 6), ("Super", 26)]).prop_flat_map(|(ending, count)| (Just(ending), soup(count))),
        surface in surface(),
        steps in steps(),
    ) {
        let next = |_, near: Near| marked(&rule, near);
        Oracle { rule: rule.notation("") + ending, rule_file: String::new(), reach: 1, counts_only_odd: true, next: &next }.check(states, surface, &steps)?;
    }

    #[test]
    fn investigator_agrees_with_the_oracle(rule in counting(), states in soup(21), surface in surface(), steps in steps()) {
        let next = |_, near: Near| investigated(&rule, near);
        Oracle { rule: rule.notation("") + "Investigator", rule_file: String::new(), reach: 1, counts_only_odd: false, next: &next }.check(states, surface, &steps)?;
    }
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn larger_than_life_agrees_with_the_oracle(
        (range, letter) in (1_i64..4, prop::sample::select("MNC2+X*#BDHA3L".chars().collect::<Vec<_>>())),
        shares in any::<[[(u8, u8); 2]; 2]>(),
        (count, states) in (2_u16..5).prop_flat_map(|count| (Just(count), soup(count))),
        surface in surface().prop_filter("plain", |surface| surface.kind < 2),
        steps in prop::collection::vec(1_u32..3, 1..4),
    ) {
        let square = || (-range..=range).flat_map(|y| (-2 * range..=2 * range).map(move |x| (x, y)));
        let most = square().filter(|&offset| is_neighbour(letter, range, Cell::default(), offset)).count();
        let interval = |(start, length): (u8, u8)| {
            let first = 1 + usize::from(start) % most;
            (first, most.min(first + usize::from(length) % 5))
        };
        let intervals = shares.map(|shares| shares.map(interval));
        let [birth, survival] = intervals.map(|both| both.map(|(first, last)| format!("{first}-{last}")).join(","));
        let next = |cell: Cell, near: Near| {
            let from_corner = Cell::new(cell.x + surface.width / 2, cell.y + surface.height / 2);
            let alive = square().filter(|&(x, y)| is_neighbour(letter, range, from_corner, (x, y)) && near(x, y) == 1).count();
            let lives = intervals[usize::from(near(0, 0) == 1)].iter().any(|&(first, last)| (first..=last).contains(&alive));
            decayed(near(0, 0), lives, count)
        };
        let rule = format!("R{range},C{count},S{survival},B{birth},N{letter}");
        Oracle { rule, rule_file: String::new(), reach: 2 * range, counts_only_odd: false, next: &next }.check(states, surface, &steps)?;
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    /// With a range of 1, the same rule can be written in both notations, and B0 is emulated by other code.
    #[test]
    fn larger_than_life_emulates_b0_as_eight_neighbours_do(
        (birth, survival) in (0_u32..512, 0_u32..512),
        states in soup(2),
        surface in surface().prop_filter("plain", |surface| surface.kind < 2),
        steps in steps(),
    ) {
        let [birth, survival] = [birth | 1, survival].map(|counts| (0..9).filter(|count| counts >> count & 1 == 1).map(|count| count.to_string()).collect::<Vec<_>>());
        let rules = [format!("R1,C2,S{},B{}", survival.join(","), birth.join(",")), format!("B{}/S{}", birth.concat(), survival.concat())];
        let states = states.into_iter().filter(|&(cell, _)| surface.contains(cell)).collect();
        let mut universes = rules.map(|rule| Universe::from_pattern(&pattern_of(&states, &(rule + &surface.notation()), ""), Engine::Auto).unwrap());
        for (round, generations) in steps.into_iter().enumerate() {
            for universe in &mut universes {
                universe.advance(generations.into())?;
                universe.insert(Cell::default())?;
                if round % 2 == 1 {
                    *universe = Universe::from_pattern(&written(&universe.to_pattern(), Format::Rle).parse()?, Engine::Auto)?;
                }
            }
            let [larger, usual] = [0, 1].map(|index| states_of(&universes[index].to_pattern()));
            prop_assert_eq!(larger, usual);
        }
    }
}

/// Under each map, a cell is born only if the first cell of the map's neighbourhood is the one alive.
#[test]
fn a_hexagonal_map_is_read_from_the_top_only_in_a_rule_with_a_suffix() {
    for (suffix, born) in
        [("", (0, -1)), ("/2", (1, 1)), ("/3", (1, 1)), ("History", (1, 1)), ("Super", (1, 1))]
    {
        let dot: Pattern =
            format!("x = 1, y = 1, rule = MAPAAAAAAAAAACAAAAAAAAAAA{suffix}\no!").parse().unwrap();
        let mut universe = Universe::from_pattern(&dot, Engine::Auto).unwrap();
        universe.advance(1).unwrap();
        let live = states_of(&universe.to_pattern()).into_iter().filter(|&(_, state)| state == 1);
        assert_eq!(live.collect::<Vec<_>>(), [(Cell::from(born), 1)], "{suffix}");
    }
}

#[test]
fn a_grid_that_golly_would_enlarge_has_a_notice() {
    for (rule, notice) in [
        ("R5,C2,S3,B3:T8,20", "torus 10 by 20"),
        ("R2,C2,S3,B3,NL:P0,7", "plane 8 by 8"),
        ("R5,C2,S3,B3:T10,10", ""),
        ("B3/S23:T1,1", ""),
    ] {
        let read: Pattern = format!("x = 1, y = 1, rule = {rule}\no!").parse().unwrap();
        for pattern in [read, Pattern::default().with_rule(rule.parse().unwrap()).unwrap()] {
            let said = pattern.notices().join(" ");
            assert!(said.contains(notice) && said.is_empty() == notice.is_empty(), "{rule}: {said}");
        }
    }
}

#[test]
fn counts_too_large_for_sixteen_bits_are_exact() {
    let rows = vec!["261o"; 261].join("$");
    let square: Pattern = format!("x = 261, y = 261, rule = R130,C2,S68120,B\n{rows}!").parse().unwrap();
    let mut universe = Universe::from_pattern(&square, Engine::Auto).unwrap();
    universe.advance(1).unwrap();
    assert_eq!(universe.to_pattern().cells().collect::<Vec<_>>(), [Cell::new(130, 130)]);
}

#[test]
fn a_rule_with_fewer_states_says_what_it_drops() {
    for (from, to, kept, notice) in [
        ("345/2/6", "/2/3", &[1, 2][..], "above 2 were dropped: 3 of them"),
        ("345/2/6", "Life", &[1], "above 1 were dropped: 4 of them"),
        ("LifeHistory", "Life", &[1, 1, 1], "Marks on cells in states above 1"),
        ("LifeHistory", "LifeSuper", &[1, 2, 3, 4, 5], ""),
    ] {
        let pattern: Pattern = format!("x = 5, y = 1, rule = {from}\nABCDE!").parse().unwrap();
        let changed = pattern.with_rule(to.parse().unwrap()).unwrap();
        assert_eq!(states_of(&changed).into_values().collect::<Vec<_>>(), kept, "{from} to {to}");
        let said = changed.notices().join(" ");
        assert!(said.contains(notice) && said.is_empty() == notice.is_empty(), "{said}");
    }
}

#[test]
fn formats_without_states_keep_the_live_cells() {
    let marked: Pattern = "x = 4, y = 1, rule = LifeHistory\nABCD!".parse().unwrap();
    assert_eq!(written(&marked, Format::Plaintext), "O.O\n");
}

#[test]
fn mcell_files_keep_their_states() {
    for (settings, rule, states) in [
        ("#GAME Generations\n#RULE 345/2/99\n#L AaB", "345/2/99", &[1, 26][..]),
        ("#GAME Larger than Life\n#RULE R2,C3,M1,S2..3,B3..3,NM\n#L AB", "R2,C3,M1,S2..3,B3..3,NM", &[1, 2]),
        ("#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0,\n#RULE 2\n#L CA", "WireWorld", &[3, 1]),
    ] {
        let pattern: Pattern = format!("#MCell 4.20\n{settings}").parse().unwrap();
        assert_eq!(pattern.rule().to_string(), rule);
        assert_eq!(states_of(&pattern).into_values().collect::<Vec<_>>(), states);
    }
}

#[test]
fn a_mark_that_the_rule_cannot_run_is_read_as_alive_or_dead() {
    for text in ["x = 3, y = 1, rule = LifeHistory\nAGH!", "x = 3, y = 1, rule = B017/S01History\n2AF!"] {
        let pattern: Pattern = text.parse().unwrap();
        assert_eq!((pattern.population(), pattern.notices().len()), (2, 1), "{text}");
        Universe::from_pattern(&pattern, Engine::Auto).unwrap().advance(2).unwrap();
    }
}

#[test]
fn a_later_rule_must_have_the_states_that_came_before_it() {
    let error = "x = 1, y = 1, rule = /2/9\nH\n#r /2/3\n!".parse::<Pattern>().unwrap_err().to_string();
    assert!(error.contains("state 8"), "{error}");
}
