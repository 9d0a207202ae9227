use std::collections::{BTreeMap, HashSet};

use super::*;
use crate::life::{
    Cell, Engine, Orientation, Universe,
    analysis::{Question, study},
    limit::Memory,
};

fn recipe(rule: &str, symmetry: &str) -> Recipe {
    Recipe { seed: "ninefold".to_owned(), rule: rule.parse().unwrap(), symmetry: symmetry.parse().unwrap() }
}

fn hunt(recipe: &Recipe, soups: std::ops::Range<u64>, threads: usize) -> Haul {
    recipe.hunt(soups, threads, &Progress::default())
}

#[test]
fn the_first_soup_is_apgsearchs() {
    let life = recipe("Life", "C1");
    assert_eq!(life.soup(0).population(), 126);
    assert_eq!(hunt(&life, 0..1, 1).objects.into_keys().collect::<Vec<_>>(), ["xp2_7", "xs4_33"]);
}

#[test]
fn each_symmetry_has_as_many_turns_and_flips_as_its_name_says() {
    for symmetry in Symmetry::all() {
        let soup = Recipe { symmetry, ..recipe("Life", "C1") }.soup(5);
        let shape = |way: Orientation| {
            let corner = soup.cells().map(|cell| way.of(cell)).min().unwrap();
            soup.cells().map(|cell| way.of(cell).moved(-corner.x, -corner.y)).collect::<HashSet<Cell>>()
        };
        let order = Orientation::all().filter(|&way| shape(way) == shape(Orientation::numbered(0))).count();
        assert_eq!(order.to_string(), symmetry.to_string()[1..2], "{symmetry}");
    }
}

#[test]
fn each_soup_leaves_what_its_census_finds() {
    for (rule, symmetry, soups) in [
        ("Life", "C1", 60),
        ("Life", "D8_1", 15),
        ("B3678/S34678", "C2_2", 40),
        ("B3/S2-i34q", "C1", 30),
        ("B017/S01", "C1", 5),
    ] {
        let recipe = recipe(rule, symmetry);
        for soup in 0..soups {
            let question = Question { generations: 20_000, wants_census: true };
            let findings =
                study(&recipe.soup(soup), question, Memory::default(), &Progress::default()).unwrap();
            let census: BTreeMap<_, _> = findings
                .census
                .unwrap()
                .into_iter()
                .map(|tally| (tally.apgcode, tally.count as u64))
                .collect();
            let found = hunt(&recipe, soup..soup + 1, 1)
                .objects
                .into_iter()
                .map(|(apgcode, find)| (apgcode, find.count));
            assert_eq!(found.collect::<BTreeMap<_, _>>(), census, "{rule} {symmetry} {soup}");
        }
    }
}

#[test]
fn threads_and_pauses_make_no_difference() {
    let life = recipe("Life", "C1");
    let (whole, mut parts) = (hunt(&life, 0..200, 1), hunt(&life, 77..200, 3));
    parts.add(&hunt(&life, 0..77, 2));
    assert_eq!(parts, whole);
    assert_eq!((whole.soups, whole.longest_lived.len()), (200, 10));
}

#[test]
fn a_rule_that_cannot_be_hunted_in_is_refused_with_the_reason() {
    for (rule, answer) in [
        ("HighLife", Ok(())),
        ("Seeds", Err(Unfit::Explodes)),
        ("345/2/4", Err(Unfit::Family)),
        ("Life:T30,30", Err(Unfit::Family)),
    ] {
        assert_eq!(recipe(rule, "C1").check(&Progress::default()), answer, "{rule}");
    }
}

#[test]
fn a_soup_that_grows_for_ever_is_set_aside() {
    let haul = hunt(&recipe("Seeds", "C1"), 3..5, 1);
    assert_eq!((haul.soups, haul.set_aside, haul.first_set_aside), (2, 2, vec![3, 4]));
}

#[test]
fn a_find_is_where_and_when_it_is_said_to_appear() {
    let life = recipe("Life", "C1");
    for (apgcode, find) in hunt(&life, 0..12, 1).objects {
        let soup = find.soup.unwrap();
        let Sighting { generation, area } = Sighting::of(&life, soup, &apgcode).unwrap();
        let mut universe = Universe::from_pattern(&life.soup(soup), Engine::Auto).unwrap();
        universe.advance(generation.into()).unwrap();
        let there = universe.to_pattern().cells().filter(|&cell| area.contains(cell)).count() as u128;
        assert!(phases_of(&apgcode, life.rule).iter().any(|phase| phase.population() <= there), "{apgcode}");
    }
}

#[test]
fn a_haul_is_read_back_however_it_was_saved_and_a_cut_one_is_refused() {
    let hauls = [("Life", "C1"), ("B3/S2-i34q", "D2_+1")].map(|(rule, symmetry)| recipe(rule, symmetry));
    let (hauls, mut text) = (hauls.map(|recipe| (recipe.clone(), hunt(&recipe, 0..20, 1))), Vec::new());
    write_hauls(&hauls, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        [text.clone().into_bytes(), format!("\u{feff}{text}").replace('\n', " \r\n").into_bytes(), utf_16]
    {
        assert_eq!(read_hauls(&saved[..]).unwrap(), hauls);
    }
    let cut = &text[..text.find("xs4_33").unwrap()];
    assert!(read_hauls(cut.as_bytes()).unwrap_err().contains("cut off"));
    assert!(read_hauls(text.replace("ninefold-1", "ninefold-2").as_bytes()).unwrap_err().contains("newer"));
}
