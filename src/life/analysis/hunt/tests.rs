//! Tests of hunts against the general census and apgsearch's soups, and of reading and writing haul files.

use std::collections::{BTreeMap, HashSet};

use super::{
    haul_file::{read_hauls, write_hauls},
    *,
};
use crate::life::{
    Cell, Engine, Lattice, Orientation, Pattern, Universe,
    analysis::{Question, apgcode_of, readable_apgcode, study},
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
        ("B2/S34H", "C1", 60),
        ("B2/S34H", "D12", 15),
        ("2-i34q/3/3", "D4_+4", 15),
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
fn a_hunt_that_is_out_of_time_has_the_first_soups_with_none_left_out() {
    let life = recipe("Life", "C1");
    let haul = life.hunt_until(5..1_000_000, 3, Some(Instant::now()), &Progress::default());
    assert!((1..=3).contains(&haul.soups));
    assert_eq!(haul, hunt(&life, 5..5 + haul.soups, 1));
}

#[test]
fn a_hexagonal_object_has_one_apgcode_in_all_twelve_orientations() {
    let hexagonal = recipe("B2/S34H", "C1");
    let codes = hunt(&hexagonal, 0..300, 1).objects;
    assert!(codes.contains_key("xp2_3") && !codes.contains_key("xp2_12"));
    for code in codes.keys() {
        let object: Pattern = code.parse().unwrap();
        for way in Lattice::Hexagonal.symmetries() {
            let turned = Pattern::from_cells(object.cells().map(|cell| way.of(cell))).unwrap();
            assert_eq!(apgcode_of(&Pattern { rule: hexagonal.rule, ..turned }).as_ref(), Some(code));
        }
    }
}

#[test]
fn a_haul_with_square_codes_for_hexagons_opens_whole_with_each_object_once() {
    let text = "@VERSION ninefold-1\n@ROOT s\n@RULE b2s34h\n@NUM_SOUPS 9\n@NUM_OBJECTS 14\n@CENSUS TABLE\n\
        xp2_3 7\nxp2_12 4\nxp7_1 2\nov_p5 1\n@SAMPLE_SOUPIDS\nxp2_3 5\nxp2_12 2\n@SET_ASIDE 0\n";
    let (_, haul) = read_hauls(text.as_bytes()).unwrap().remove(0);
    let finds: Vec<_> =
        haul.by_count().into_iter().map(|(code, find)| (code, find.count, find.soup)).collect();
    assert_eq!(finds, [("xp2_3", 11, Some(2)), ("xp7_1", 2, None), ("ov_p5", 1, None)]);
}

#[test]
fn a_rule_that_cannot_be_hunted_in_is_refused_with_the_reason() {
    for (rule, answer) in [
        ("HighLife", Ok(())),
        ("Seeds", Err(UnfitRule::Explodes)),
        ("012345/2/3", Err(UnfitRule::Explodes)),
        ("23/3/5", Ok(())),
        ("23/3/5:T30,30", Err(UnfitRule::Family)),
        ("WireWorld", Err(UnfitRule::Family)),
        ("Life:T30,30", Err(UnfitRule::Family)),
    ] {
        assert_eq!(recipe(rule, "C1").check(&Progress::default()), answer, "{rule}");
    }
}

#[test]
fn a_switch_engine_is_counted_under_its_known_code_and_can_be_found_again() {
    const CODE: &str = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
    let (life, soup) = (Recipe::new("ninefold"), 20_578);
    let haul = hunt(&life, soup..soup + 1, 1);
    assert_eq!((haul.set_aside, haul.objects.keys().map(String::as_str).collect()), (0, vec![CODE]));
    let Sighting { generation, area } = Sighting::of(&life, soup, CODE).unwrap();
    let there = life.soup(soup).after(generation.into()).unwrap().cropped(area).unwrap();
    assert!(there.after(10_000).unwrap().population() > 1000);
    let source = source_in_soup(&life, soup, CODE).unwrap();
    assert!(source.difference(&there).unwrap().is_empty());
    // It lays eight blocks in each 288 generations.
    let population = |time| source.after(time).unwrap().population();
    assert_eq!(population(2000 + 288), population(2000) + 32);
}

#[test]
fn a_soup_that_explodes_is_set_aside() {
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
fn the_phases_of_a_find_have_its_rule_and_its_states() {
    let rule = "/2/3".parse().unwrap();
    let ship: Pattern = readable_apgcode("xq1_03_3", rule).parse().unwrap();
    assert_eq!(ship, "x = 2, y = 2, rule = /2/3\nBA$BA!".parse().unwrap());
    assert_eq!(phases_of("xq1_03_3", rule), [ship]);
}

#[test]
fn a_haul_is_read_back_however_it_was_saved() {
    let hauls = [("Life", "C1"), ("B3/S2-i34q", "D2_+1")].map(|(rule, symmetry)| recipe(rule, symmetry));
    let (hauls, mut text) = (hauls.map(|recipe| (recipe.clone(), hunt(&recipe, 0..20, 1))), Vec::new());
    write_hauls(&hauls, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let from_windows = format!("\u{feff}{text}").replace('\n', " \r\n");
    for saved in [text.clone().into(), from_windows.into(), text.trim_end().into(), utf_16] {
        assert_eq!(read_hauls(&saved[..]).unwrap(), hauls);
    }
    assert!(read_hauls(text.replace("ninefold-1", "ninefold-3").as_bytes()).unwrap_err().contains("newer"));
}

const FROM_APGSEARCH: &str = "@VERSION v5.2-ll2.5.9\n@MD5 0\n@ROOT k_seed\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 100\n\
    @NUM_OBJECTS 1100\n\n@CENSUS TABLE\nxs4_33 600\nxp2_7 500\n\n@SAMPLE_SOUPIDS\nxs4_33 10 11 12\nxp2_7 20 21\n";

#[test]
fn a_haul_that_is_cut_anywhere_is_refused_unless_it_still_has_every_count() {
    let life = recipe("Life", "C1");
    let mut own = Vec::new();
    let haul = Haul { set_aside: 2, first_set_aside: vec![15, 17], ..hunt(&life, 0..20, 1) };
    write_hauls(&[(life, haul)], &mut own).unwrap();
    for (text, may_lose_samples) in [(&own[..], false), (FROM_APGSEARCH.as_bytes(), true)] {
        let whole = read_hauls(text).unwrap().remove(0).1;
        for mut cut in (0..text.len()).filter_map(|end| Some(read_hauls(&text[..end]).ok()?.remove(0).1)) {
            for (code, find) in cut.objects.iter_mut().filter(|_| may_lose_samples) {
                find.soup = find.soup.or(whole.objects[code].soup);
            }
            assert_eq!(cut, whole);
        }
    }
}

#[test]
fn the_key_above_each_of_apgsearchs_hauls_is_passed_over() {
    let mut own = Vec::new();
    let plain = read_hauls(FROM_APGSEARCH.as_bytes()).unwrap();
    write_hauls(&plain, &mut own).unwrap();
    let own = String::from_utf8(own).unwrap();
    let joined = format!("testing\n{FROM_APGSEARCH}#anon\n{FROM_APGSEARCH}{own}1234\n{FROM_APGSEARCH}");
    assert_eq!(read_hauls(joined.as_bytes()).unwrap(), vec![plain[0].clone(); 4]);
    assert!(
        read_hauls(format!("Dear diary,\nsee below.\n{own}").as_bytes()).unwrap_err().contains("not a haul")
    );
    for text in [own, joined] {
        assert!(text.parse::<Pattern>().unwrap_err().to_string().contains("this is a haul"));
    }
}
