//! Rule files: what their tables and trees do, how they are found, and how they are refused.

use std::fs;

use ninefold::life::{Cell, Engine, Format, Pattern, RuleSources, Universe};
use proptest::prelude::*;

use crate::{
    oracle::{HEXAGONAL, MOORE, Near, Oracle, VON_NEUMANN, soup, states_of, steps, written},
    rules::surface,
};

const STATES: u8 = 4;

/// The states that each variable stands for. In a transition, an entry below `STATES` is that state, the next
/// four are these variables, and any higher one matches every state.
const VARIABLES: [&[u8]; 4] = [&[0, 1, 2, 3], &[0, 1, 2, 3], &[1, 2, 3], &[0, 2]];

/// A neighbourhood's name, neighbours and symmetries. Each symmetry is a name, a number of rotations, and
/// whether it includes reflection.
type Neighbourhood = (&'static str, &'static [(i64, i64)], &'static [(&'static str, usize, bool)]);

const NEIGHBOURHOODS: [Neighbourhood; 3] = [
    (
        "Moore",
        &MOORE,
        &[
            ("none", 1, false),
            ("rotate4", 4, false),
            ("rotate8reflect", 8, true),
            ("reflect_horizontal", 1, true),
        ],
    ),
    (
        "vonNeumann",
        &VON_NEUMANN,
        &[("rotate4reflect", 4, true), ("reflect_horizontal", 1, true), ("permute", 0, false)],
    ),
    ("hexagonal", &HEXAGONAL, &[("rotate2", 2, false), ("rotate3", 3, false), ("rotate6reflect", 6, true)]),
];

/// Returns the orders in which `count` neighbours may be matched. Zero `turns` stands for every permutation.
fn orders(count: usize, turns: usize, reflects: bool) -> Vec<Vec<usize>> {
    if turns == 0 {
        let all = (0..256).map(|number| (0..4).map(|place| number >> (2 * place) & 3).collect::<Vec<_>>());
        return all.filter(|order| (0..4).all(|place| order.contains(&place))).collect();
    }
    let ways = (0..turns).flat_map(|turn| {
        [1, count - 1].into_iter().take(1 + usize::from(reflects)).map(move |way| (turn, way))
    });
    ways.map(|(turn, way)| (0..count).map(|place| (turn * count / turns + way * place) % count).collect())
        .collect()
}

/// Returns whether the `entries` of a transition match these `states`, with each variable standing for one
/// state.
fn matches(entries: &[u8], states: &[u8]) -> bool {
    let mut bound = [None; VARIABLES.len()];
    entries.iter().zip(states).all(|(&entry, &state)| match entry.checked_sub(STATES).map(usize::from) {
        None => entry == state,
        Some(variable) if variable < VARIABLES.len() => {
            VARIABLES[variable].contains(&state) && *bound[variable].get_or_insert(state) == state
        }
        Some(_) => true,
    })
}

proptest! {
    #![proptest_config(crate::seeded(50))]

    #[test]
    fn random_tables_agree_with_the_oracle(
        (name, neighbours, symmetries) in prop::sample::select(&NEIGHBOURHOODS[..]),
        symmetry in any::<prop::sample::Index>(),
        transitions in prop::collection::vec((prop::collection::vec(0_u8..16, 9), 0..STATES), 0..12),
        (states, surface, steps) in (soup(STATES.into()), surface(), steps()),
    ) {
        let &(symmetry, turns, reflects) = symmetry.get(symmetries);
        let list = |states: &[u8]| format!("{{{}}}", states.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
        let spell = |&entry: &u8| match entry {
            ..STATES => entry.to_string(),
            _ if usize::from(entry - STATES) < VARIABLES.len() => format!("v{}", entry - STATES),
            _ => list(VARIABLES[0]),
        };
        let transitions: Vec<_> = [(vec![0; 9], 0)].into_iter().chain(transitions).collect();
        let variables = VARIABLES.iter().enumerate().map(|(index, states)| format!("var v{index} = {}", list(states)));
        let lines = transitions.iter().map(|(entries, result)| {
            format!("{},{result}", entries[..=neighbours.len()].iter().map(spell).collect::<Vec<_>>().join(","))
        });
        let table = variables.chain(lines).collect::<Vec<_>>().join("\n");
        let rule_file = format!("@RULE Random\n@TABLE\nn_states:{STATES}\nneighborhood:{name}\nsymmetries:{symmetry}\n{table}");
        let orders = orders(neighbours.len(), turns, reflects);
        let next = |_, near: Near| {
            let ring: Vec<u8> = neighbours.iter().map(|&(x, y)| near(x, y)).collect();
            let in_order = |order: &Vec<usize>| [near(0, 0)].into_iter().chain(order.iter().map(|&place| ring[place])).collect::<Vec<u8>>();
            let first = transitions.iter().find(|(entries, _)| orders.iter().any(|order| matches(entries, &in_order(order))));
            first.map_or(near(0, 0), |&(_, result)| result)
        };
        Oracle { rule: "Random".to_owned(), rule_file, reach: 1, counts_only_odd: false, next: &next }.check(states, surface, &steps)?;
    }

    #[test]
    fn random_trees_agree_with_the_oracle(
        (has_eight, mut results) in (any::<bool>(), prop::collection::vec(0_u8..6, 512)),
        (mut states, surface, steps) in (soup(3), surface(), steps()),
    ) {
        let sides = [(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        let (count, order) = if has_eight { (2, [&corners[..], &sides].concat()) } else { (3_usize, sides.to_vec()) };
        results[0] = 0;
        states.retain(|_, state| usize::from(*state) < count);
        let mut layer: Vec<usize> = results[..count.pow(order.len() as u32)].iter().map(|&result| usize::from(result) % count).collect();
        let (results, mut lines) = (layer.clone(), Vec::new());
        for height in 1..=order.len() {
            let first = lines.len();
            lines.extend(layer.chunks(count).map(|children| children.iter().fold(height.to_string(), |line, child| format!("{line} {child}"))));
            layer = (first..lines.len()).collect();
        }
        let settings = format!("num_states={count}\nnum_neighbors={}\nnum_nodes={}", order.len() - 1, lines.len());
        let rule_file = format!("@RULE Random\n@TREE\n{settings}\n{}", lines.join("\n"));
        let next = |_, near: Near| results[order.iter().fold(0, |number, &(x, y)| count * number + usize::from(near(x, y)))] as u8;
        Oracle { rule: "Random".to_owned(), rule_file, reach: 1, counts_only_odd: false, next: &next }.check(states, surface, &steps)?;
    }
}

fn after(text: &str, generations: u128) -> Pattern {
    let mut universe = Universe::from_pattern(&text.parse().unwrap(), Engine::Auto).unwrap();
    universe.advance(generations).unwrap();
    universe.to_pattern()
}

#[test]
fn langtons_ant_builds_its_highway_of_twelve_cells_in_104_steps() {
    let populations = [12_000, 12_104, 12_208]
        .map(|steps| after("x = 1, y = 1, rule = Langtons-Ant\nB!", steps).population());
    assert_eq!([populations[1] - populations[0], populations[2] - populations[1]], [12, 12]);
}

#[test]
fn immigration_is_life_in_which_the_majority_gives_the_colour() {
    assert_eq!(after("x = 3, y = 3, rule = Immigration\n.AB$BA$.B!", 1103).population(), 116);
    let turned = after("x = 3, y = 1, rule = Immigration\nBAB!", 1);
    assert_eq!(states_of(&turned).into_values().collect::<Vec<_>>(), [2, 1, 2]);
}

#[test]
fn wire_carries_a_signal_from_one_head_or_two_but_not_three() {
    for (heads, state) in [("A", 1), ("2A", 1), ("3A", 3)] {
        let pattern = after(&format!("x = 3, y = 2, rule = WireWorld\n{heads}$.C!"), 1);
        assert_eq!(states_of(&pattern)[&Cell::new(1, 1)], state, "{heads}");
    }
}

const SPREAD: &str =
    "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n020002\n";

#[test]
fn a_rule_is_found_beside_its_pattern_however_it_was_saved_and_then_goes_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dot.rle");
    fs::write(&path, "x = 1, y = 1, rule = Spread\nB!").unwrap();
    let missing = Pattern::open(&path).unwrap_err().to_string();
    assert!(
        missing.contains("no Spread.rule") && missing.contains(folder.path().to_str().unwrap()),
        "{missing}"
    );

    let like_a_notation = "x = 1, y = 1, rule = BBM-emulated\nB!".parse::<Pattern>().unwrap_err().to_string();
    assert!(like_a_notation.contains("no BBM-emulated.rule"), "{like_a_notation}");

    let utf_16: Vec<u8> = format!("\u{feff}{SPREAD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [SPREAD.into(), format!("\u{feff}\n{SPREAD}").replace('\n', " \r\n").into_bytes(), utf_16] {
        fs::write(folder.path().join("spread.RULE"), saved).unwrap();
        let pattern = Pattern::open(&path).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(after(&written(&pattern, format), 1).population(), 5);
        }
    }
}

#[test]
fn a_rule_file_comes_before_a_built_in_rule_of_its_name_but_not_before_a_notation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dot.rle");
    for name in ["Maze", "2x2", "WireWorld", "HighLifeHistory"] {
        let (dot, rule_file) = (format!("x = 1, y = 1, rule = {name}\nB!\n"), SPREAD.replace("Spread", name));
        assert_eq!(after(&format!("{dot}{rule_file}"), 1).population(), 5, "{name} inside");
        fs::write(&path, dot).unwrap();
        fs::write(folder.path().join(format!("{name}.rule")), rule_file).unwrap();
        assert_eq!(
            after(&written(&Pattern::open(&path).unwrap(), Format::Rle), 1).population(),
            5,
            "{name} beside"
        );
    }
    let life = format!("x = 1, y = 1, rule = Life\no!\n{}", SPREAD.replace("Spread", "Life"));
    assert_eq!(after(&life, 1).population(), 0);
    // With no file, the built-in rule decides what the letters mean.
    for (name, rows, population) in
        [("Maze", "OB2O", 3), ("HighLifeHistory", "AGH", 2), ("Star Wars", "2B", 2)]
    {
        assert_eq!(
            after(&format!("x = 4, y = 1, rule = {name}\n{rows}!"), 0).population(),
            population,
            "{name}"
        );
    }
}

/// Returns the state that a table with these `lines` gives to a dead cell between cells in states 1 and 2.
fn born_between(lines: &str) -> Option<u8> {
    let table = format!("@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n{lines}");
    states_of(&after(&format!("x = 3, y = 1, rule = Own\nA.B!\n{table}"), 1)).get(&Cell::new(1, 0)).copied()
}

#[test]
fn the_states_of_a_variable_are_tried_in_their_declared_order() {
    for (variables, transition, state) in [
        ("var a={2,1}\nvar b={1,2}", "0,a,0,b,0,a", 2),
        ("var a={1,2}\nvar b={1,2}", "0,a,0,b,0,a", 1),
        ("var c={2}\nvar a={c,1,2}\nvar b={1,2}", "0,a,0,b,0,a", 2),
        ("var z={0}\nvar b={1,2}\nvar a={1,2}", "z,b,z,a,z,b", 1),
    ] {
        let lines = format!("symmetries:rotate4\n{variables}\n{transition}");
        assert_eq!(born_between(&lines), Some(state), "{lines}");
    }
}

#[test]
fn the_last_symmetries_line_applies_to_the_whole_table() {
    assert_eq!(born_between("symmetries:none\n0,1,0,2,0,1\nsymmetries:rotate4"), Some(1));
    assert_eq!(born_between("symmetries:rotate4\n0,1,0,2,0,1\nsymmetries:none"), None);
}

#[test]
fn the_slips_that_golly_forgives_do_not_change_a_table() {
    for lines in [
        "var a={1,2]\n0,0,2,0,a,1",
        "VAR a 1 2\n0,0,2,0,a,1",
        "0,0,2,0,1,1;",
        "0,0,2,0,1,1,2",
        "0,0,2,0,1,1 birth: from both sides",
        "002011 from both sides, as it should be",
        "00201122",
        "var a={1}\nn_states:3 (again)\nneighborhood:vonNeumann\n0,0,2,0,a,a",
    ] {
        assert_eq!(born_between(&format!("symmetries:none\n{lines}")), Some(1), "{lines}");
    }
}

#[test]
fn old_and_misnamed_files_are_found_in_any_sub_folder_and_go_with_the_pattern() {
    let table = SPREAD.split_once("@TABLE\n").unwrap().1;
    let tree = "# Everything becomes 0 but the cell below a 2.\nnum_states=3\nnum_neighbors=4\nnum_nodes=9\n\
                1 0 0 0\n1 2 2 2\n2 0 0 0\n2 1 1 1\n3 2 2 2\n3 3 3 3\n4 4 4 4\n4 5 5 5\n5 6 6 7";
    for (file, text, population) in [
        ("Own.table", table, 5),
        ("own.TREE", tree, 1),
        ("Own.rule", SPREAD, 5),
        ("Own.rule", &format!("@TABLE\n{table}"), 5),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let inner = folder.path().join("old/rules");
        fs::create_dir_all(&inner).unwrap();
        fs::write(inner.join(file), text.replace('\n', "\r\n")).unwrap();
        fs::write(inner.join("Own.colors"), "color = 2 10 20 30").unwrap();
        let rule = RuleSources::new().with_folder(folder.path()).rule("Own").unwrap();
        let dot = "x = 1, y = 1, rule = /2/3\nB!".parse::<Pattern>().unwrap().with_rule(rule).unwrap();
        let saved = written(&dot, Format::Rle);
        assert_eq!(after(&saved, 1).population(), population, "{file}");
        assert_eq!(saved.contains("10 20 30"), file != "Own.rule", "{saved}");
        // A pattern may be anywhere, so the folders below it are not its own.
        assert!(RuleSources::new().beside(&folder.path().join("dot.rle")).rule("Own").is_err());
    }
}

#[cfg(unix)]
#[test]
fn a_search_ends_in_a_folder_that_links_to_itself() {
    let folder = tempfile::tempdir().unwrap();
    for link in 0..8 {
        std::os::unix::fs::symlink(folder.path(), folder.path().join(link.to_string())).unwrap();
    }
    let error = RuleSources::new().with_folder(folder.path()).rule("Own").unwrap_err().to_string();
    assert!(error.contains("no Own.rule"), "{error}");
}

#[test]
fn a_name_is_never_a_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    fs::write(folder.path().join("Spread.rule"), SPREAD).unwrap();
    let path = folder.path().join("inner/dot.rle");
    fs::write(&path, "x = 1, y = 1, rule = ../Spread\nB!").unwrap();
    assert!(Pattern::open(&path).unwrap_err().to_string().contains("never by a path"));
}

#[test]
fn a_faulty_rule_is_refused_with_its_line() {
    let table =
        |lines: &str| format!("@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n{lines}");
    let tree = |lines: &str| format!("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n{lines}");
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let huge = format!(
        "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\nvar a={{{all}}}\nvar b={{a}}\nvar c={{a}}\na,a,b,b,c,c,1,1,1,2"
    );
    for (sections, cause) in [
        (String::new(), "line 3: the rule has neither"),
        (table("0,1,0,0,1"), "line 8: a transition has 6 entries here, and this has 5"),
        (table("010001\nneighborhood:Moore"), "line 9: the neighborhood cannot be changed"),
        (table("020002\nn_states:2"), "line 9: n_states cannot be lowered"),
        (table("0,1,0,0,0,3"), "line 8: there is no state 3"),
        (table("0,a,0,0,0,1"), "line 8: \"a\" is neither"),
        (table("var a={1,2}\n0,1,0,0,0,a"), "line 9: the result is"),
        (table("000001"), "needs a bounded grid"),
        (table("symmetries:rotate8\n010001"), "line 9: 4 neighbours cannot"),
        ("@TABLE\nneighborhood:Margolus".to_owned(), "line 5: the neighborhood \"Margolus\""),
        ("@TABLE\nn_states:257".to_owned(), "line 5: n_states is a number from 2 to 256"),
        (tree("1 0 2"), "line 8: there is no state 2"),
        (tree("1 0 1\n3 0 0"), "line 9: node 0"),
        (tree("1 0 1\n2 0 0"), "may be cut off"),
        (huge, "line 11: with its variables and symmetries written out"),
    ] {
        let error = format!("x = 1, y = 1, rule = Faulty\nA!\n@RULE Faulty\n{sections}")
            .parse::<Pattern>()
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error =
        format!("x = 1, y = 1, rule = Spread\nC!\n{SPREAD}").parse::<Pattern>().unwrap_err().to_string();
    assert!(error.contains("state 3, but the rule has only 3 states"), "{error}");
}
