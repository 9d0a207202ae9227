//! Identify, census, apgcodes and hunts under Generations and hexagonal rules, against a naive oracle and
//! against lifelib, the library behind apgsearch.

use std::collections::{BTreeMap, BTreeSet};

use ninefold::life::{
    Cell, Limits, Pattern, Rule,
    analysis::{Census, Motion, PatternKind, Unknown},
    hunt::{Hauls, Recipe, Sighting, Symmetry, UnfitRule},
};

use crate::oracle::{HEXAGONAL, MOORE, States};

/// A Generations rule, or a two-state one, that is stepped by counting neighbours.
#[derive(Clone, Copy)]
struct Naive {
    survival: &'static str,
    birth: &'static str,
    states: u8,
    is_hexagonal: bool,
}

const RULES: [Naive; 6] = [
    Naive { survival: "", birth: "2", states: 3, is_hexagonal: false },
    Naive { survival: "345", birth: "3", states: 6, is_hexagonal: false },
    Naive { survival: "23", birth: "3", states: 5, is_hexagonal: false },
    Naive { survival: "345", birth: "2", states: 3, is_hexagonal: true },
    Naive { survival: "12", birth: "34", states: 3, is_hexagonal: false },
    Naive { survival: "34", birth: "2", states: 2, is_hexagonal: true },
];

impl Naive {
    fn rule(self) -> Rule {
        let suffix = if self.is_hexagonal { "H" } else { "" };
        format!("{}/{}/{}{suffix}", self.survival, self.birth, self.states).parse().unwrap()
    }

    fn step(self, cells: &States) -> States {
        let mut counts: BTreeMap<Cell, u8> = cells.keys().map(|&cell| (cell, 0)).collect();
        for (cell, _) in cells.iter().filter(|&(_, &state)| state == 1) {
            for (right, down) in if self.is_hexagonal { &HEXAGONAL[..] } else { &MOORE } {
                *counts.entry(Cell::new(cell.x + right, cell.y + down)).or_default() += 1;
            }
        }
        let next = counts.into_iter().map(|(cell, count)| {
            let lists = |digits: &str| digits.contains(char::from(b'0' + count));
            let state = match cells.get(&cell) {
                None => lists(self.birth).into(),
                Some(1) if lists(self.survival) => 1,
                Some(state) => (state + 1) % self.states,
            };
            (cell, state)
        });
        next.filter(|&(_, state)| state > 0).collect()
    }

    /// Returns the phases of an object, and its motion.
    fn phases(self, first: States) -> (Vec<States>, Motion) {
        let mut phases = vec![first];
        loop {
            let next = self.step(phases.last().unwrap());
            if shape(&next) == shape(&phases[0]) {
                let [from, to] = [&phases[0], &next].map(|cells| *cells.keys().next().unwrap());
                let motion = Motion { period: phases.len() as u64, dx: to.x - from.x, dy: to.y - from.y };
                return (phases, motion);
            }
            assert!(phases.len() < 1000, "it does not repeat");
            phases.push(next);
        }
    }

    /// Returns the cells in each of the eight or twelve orientations.
    fn orientations(self, cells: &States) -> Vec<States> {
        let turn = |cell: Cell| Cell::new(if self.is_hexagonal { cell.x } else { 0 } - cell.y, cell.x);
        let mut all = vec![cells.clone(), mapped(cells, |cell| Cell::new(cell.y, cell.x))];
        for earlier in 0..if self.is_hexagonal { 10 } else { 6 } {
            all.push(mapped(&all[earlier], turn));
        }
        all
    }

    /// Returns the shape of an object in every phase and orientation.
    fn forms(self, object: &Pattern) -> BTreeSet<States> {
        let (phases, _) = self.phases(object.states().collect());
        phases.iter().flat_map(|phase| self.orientations(phase)).map(|form| shape(&form)).collect()
    }

    fn pattern(self, cells: &States) -> Pattern {
        Pattern::new(self.rule()).with_states(cells.clone()).unwrap()
    }
}

fn mapped(cells: &States, change: impl Fn(Cell) -> Cell) -> States {
    cells.iter().map(|(&cell, &state)| (change(cell), state)).collect()
}

fn shape(cells: &States) -> States {
    let first = cells.keys().next().copied().unwrap_or_default();
    mapped(cells, |cell| Cell::new(cell.x - first.x, cell.y - first.y))
}

fn recipe(rule: Rule, symmetry: &str) -> Recipe {
    Recipe::new("ninefold").with_rule(rule).with_symmetry(symmetry.parse().unwrap())
}

fn counts(census: &Census) -> BTreeMap<String, u64> {
    census.objects.iter().map(|tally| (tally.apgcode.clone(), tally.count as u64)).collect()
}

/// Returns whether `cells` can be split into the `wanted` objects, each given as its possible shapes and a
/// count. This is exact cover, by backtracking over what the first cell belongs to.
fn is_made_of(cells: &States, wanted: &mut [(BTreeSet<States>, usize)]) -> bool {
    let Some(first) = cells.keys().next() else { return wanted.iter().all(|&(_, count)| count == 0) };
    for kind in 0..wanted.len() {
        let Some(fewer) = wanted[kind].1.checked_sub(1) else { continue };
        let placed = wanted[kind]
            .0
            .iter()
            .map(|form| mapped(form, |cell| Cell::new(cell.x + first.x, cell.y + first.y)));
        let fitting: Vec<_> =
            placed.filter(|form| form.iter().all(|(cell, state)| cells.get(cell) == Some(state))).collect();
        wanted[kind].1 = fewer;
        for form in fitting {
            let mut rest = cells.clone();
            rest.retain(|cell, _| !form.contains_key(cell));
            if is_made_of(&rest, wanted) {
                return true;
            }
        }
        wanted[kind].1 += 1;
    }
    false
}

#[test]
fn a_soup_becomes_exactly_the_objects_of_its_census_and_a_hunt_agrees() {
    for naive in RULES {
        let (recipe, mut objects) = (recipe(naive.rule(), "C1"), 0);
        for number in 0..16 {
            let soup = recipe.soup(number);
            let Ok(census) = soup.census_within(300, &Limits::new()) else { continue };
            let haul = recipe.run(number..number + 1, &Limits::new()).unwrap();
            let found = haul.objects.into_iter().map(|(code, find)| (code, find.count));
            assert_eq!(found.collect::<BTreeMap<_, _>>(), counts(&census), "{} {number}", naive.rule());

            assert!(census.objects.iter().all(|tally| tally.example.rule() == naive.rule()));
            let mut wanted: Vec<_> =
                census.objects.iter().map(|tally| (naive.forms(&tally.example), tally.count)).collect();
            let settled = (0..census.generation).fold(soup.states().collect(), |cells, _| naive.step(&cells));
            assert!(is_made_of(&settled, &mut wanted), "{} {number}", naive.rule());
            assert_eq!(
                counts(&soup.after(census.generation + 501).unwrap().census().unwrap()),
                counts(&census)
            );
            objects += census.objects.len();
        }
        assert!(objects > 0, "{}", naive.rule());
    }
}

#[test]
fn an_object_has_one_apgcode_that_reads_back_and_its_motion_and_mod_are_the_oracles() {
    let mut parts_of_period = BTreeSet::new();
    // Soups of the first two rules often grow, and so take long to set aside.
    for naive in &RULES[2..] {
        let recipe = recipe(naive.rule(), if naive.is_hexagonal { "C3_1" } else { "C4_1" });
        for code in recipe.run(0..40, &Limits::new()).unwrap().objects.into_keys() {
            let object: Pattern = format!("{code}/{}", naive.rule()).parse().unwrap();
            let (phases, motion) = naive.phases(object.states().collect());
            for turned in naive.orientations(phases.last().unwrap()) {
                assert_eq!(naive.pattern(&turned).apgcode().as_ref(), Some(&code), "{}", naive.rule());
            }
            let forms: Vec<_> = naive.orientations(&phases[0]).iter().map(shape).collect();
            let modulus = (1..phases.len()).find(|&time| forms.contains(&shape(&phases[time])));
            let modulus = modulus.unwrap_or(phases.len()) as u64;
            let findings = object.identify().unwrap();
            assert_eq!((findings.generation, findings.motion), (0, Some(motion)), "{code}");
            assert_eq!(findings.statistics.unwrap().modulus, modulus, "{code}");
            parts_of_period.insert(motion.period / modulus);
        }
    }
    assert!(parts_of_period.is_superset(&[1, 2, 3].into()), "{parts_of_period:?}");
}

/// Each code is the one that lifelib 2.5.6 gives to those cells.
#[test]
fn the_apgcodes_are_lifelibs() {
    for (cells, rule, code) in [
        (".A$B.B$2.2A$2.B", "/2/3", "xq4_20a_144"),
        ("ED$2AC$2AB$.A", "345/3/6", "xp8_067_69_41_21"),
        (".DB$EC3A$2.DB2A$.EC2A", "345/3/6", "xq2_w3ee_3fc_2a8_03c"),
        ("AB$B.A$.3AB$B3A$2.A.B$3.BA", "345/2/3H", "xp14_0ef7_4x2"),
        ("2A$AC$2.CA$2.2A", "23/3/5", "xp5_318c"),
    ] {
        let object: Pattern = format!("x = 0, y = 0, rule = {rule}\n{cells}!").parse().unwrap();
        assert_eq!(object.apgcode().as_deref(), Some(code));
    }
}

#[test]
fn layers_that_spell_no_state_are_refused() {
    for (text, cause) in [
        ("xq1_03_3", "needs a Generations rule"),
        ("xq1_03_3/b3s23", "needs a Generations rule"),
        ("xq1_3_3/g3b2s", "a state that its rule does not have"),
        ("xq1_03_3_3/g3b2s", "a state that its rule does not have"),
        ("xq1_3_0_03/g4b2s", "a state that its rule does not have"),
        ("xq1_3_0_0_0_0_0_0_0_0_0_0_0_0_0_0_0_1/g4b2s", "a state that its rule does not have"),
    ] {
        assert!(text.parse::<Pattern>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_trail_of_every_state_is_spelled_and_read_back() {
    for states in [3, 4, 6, 7, 19, 256] {
        let trail = (1..states).flat_map(|state: i64| [0, 1].map(|y| (Cell::new(state, y), state as u8)));
        let ship = Pattern::new(format!("/2/{states}").parse().unwrap()).with_states(trail).unwrap();
        let findings = ship.identify().unwrap();
        assert_eq!(findings.to_string(), "A spaceship of period 1, moving west at c.");
        let again: Pattern = format!("{}/g{states}b2s", findings.apgcode.unwrap()).parse().unwrap();
        assert_eq!(again.state_counts(), ship.state_counts());
        assert_eq!(again.apgcode(), ship.apgcode());
    }
}

#[test]
fn cells_that_keep_their_places_while_they_decay_are_not_a_still_life() {
    let findings = "x = 6, y = 2, rule = 23/3/200\n2A3.B$2A!".parse::<Pattern>().unwrap().identify().unwrap();
    assert_eq!((findings.kind, findings.generation), (PatternKind::StillLife, 198));
}

#[test]
fn a_generations_spaceship_is_counted_whole_across_the_edge_of_a_torus() {
    let torus: Pattern = "#CXRLE Pos=-10,0\nx = 20, y = 2, rule = /2/3:T20,20\nA18.B$A18.B!".parse().unwrap();
    assert_eq!(counts(&torus.census().unwrap()), [("xq1_03_3".to_owned(), 1)].into());
}

#[test]
fn a_generations_gun_or_puffer_gains_the_same_in_each_period_of_the_oracles() {
    let star_wars = Naive { survival: "345", birth: "2", states: 4, is_hexagonal: false };
    for (naive, cells, kind, period, dx) in [
        (RULES[0], "ABAA$.A.A$BA", PatternKind::Puffer, 8, 8),
        (star_wars, ".5A$B2AB2AB$2.3A$B2AB2AB$.5A", PatternKind::Gun, 5, 0),
    ] {
        let pattern: Pattern = format!("x = 0, y = 0, rule = {}\n{cells}!", naive.rule()).parse().unwrap();
        let findings = pattern.identify().unwrap();
        assert_eq!((findings.kind, findings.motion), (kind, Some(Motion { period, dx, dy: 0 })));
        let run = std::iter::successors(Some(pattern.states().collect()), |cells| Some(naive.step(cells)));
        let laps = run.skip(findings.generation as usize).step_by(period as usize).take(9);
        let populations: Vec<_> = laps.map(|cells| cells.len()).collect();
        let gains: BTreeSet<_> = populations.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(gains.len() == 1 && !gains.contains(&0), "{populations:?}");
        assert_eq!(pattern.census(), Err(Unknown::Grows));
    }
}

#[test]
fn a_hexagonal_spaceship_is_described_on_hexagons() {
    let ship: Pattern = "x = 5, y = 4, rule = 245/2/3H\n.A.2A$3.BA$.2B2A$B2A2B!"
        .parse::<Pattern>()
        .unwrap()
        .after(15)
        .unwrap();
    let naive = Naive { survival: "245", birth: "2", states: 3, is_hexagonal: true };
    assert_eq!(naive.phases(ship.states().collect()).1, Motion { period: 6, dx: -4, dy: -2 });
    let sentence = |pattern: Pattern| pattern.identify().unwrap().to_string();
    assert_eq!(sentence(ship.clone()), "A spaceship of period 6, moving north-west at (2,1)c/3 on hexagons.");
    let swapped = mapped(&ship.states().collect(), |cell| Cell::new(cell.y, cell.x));
    assert_eq!(
        sentence(Pattern::new(ship.rule()).with_states(swapped).unwrap()),
        "A spaceship of period 6, moving north at (2,1)c/3 on hexagons."
    );
}

#[test]
fn a_speed_on_hexagons_is_the_same_in_every_direction() {
    let naive = RULES[5];
    for (dx, dy, speed, directions) in [
        (2, 0, "c/3", "east north-east north-west south-east south-west west"),
        (1, -1, "(2,1)c/6", "north north-east north-west south south-east south-west"),
    ] {
        let moves =
            naive.orientations(&[(Cell::new(dx, dy), 1)].into()).into_iter().flat_map(States::into_keys);
        let motions: Vec<_> = moves.map(|to| Motion { period: 6, dx: to.x, dy: to.y }).collect();
        assert!(motions.iter().all(|motion| motion.hexagonal_speed() == speed));
        let words: BTreeSet<_> = motions.iter().map(|motion| motion.hexagonal_direction()).collect();
        assert_eq!(Vec::from_iter(words).join(" "), directions);
    }
}

#[test]
fn a_hexagonal_soup_has_the_symmetry_that_its_name_says() {
    let naive = RULES[3];
    let symmetries = Symmetry::of_rule(naive.rule());
    assert_eq!(symmetries.len(), 12);
    for name in symmetries.iter().map(Symmetry::to_string) {
        let soup: States = recipe(naive.rule(), &name).soup(0).states().collect();
        let keeps: Vec<_> =
            naive.orientations(&soup).iter().map(|form| shape(form) == shape(&soup)).collect();
        let order = keeps.iter().filter(|&&keeps| keeps).count();
        assert_eq!(order.to_string(), name[1..].split('_').next().unwrap(), "{name}");
        // Every other orientation is a reflection, and the first of those is in a row of hexagons.
        assert_eq!(keeps.iter().skip(1).step_by(2).any(|&keeps| keeps), name.starts_with('D'), "{name}");
        assert!(!name.starts_with('D') || order % 4 == 0 || keeps[1] == name.ends_with('o'), "{name}");
    }
    // The populations of lifelib's soups.
    let populations =
        ["C3_1", "C6", "D2_x", "D2_xo", "D6_1o"].map(|name| recipe(naive.rule(), name).soup(0).population());
    assert_eq!(populations, [378, 733, 133, 133, 370]);
}

#[test]
fn a_symmetry_that_the_rule_lacks_is_refused() {
    for (rule, symmetry) in [("B2/S34H", "C4_1"), ("34/2/4H", "D2_+1"), ("Life", "C6"), ("/2/3", "D2_xo")] {
        let recipe = recipe(rule.parse().unwrap(), symmetry);
        assert_eq!(recipe.run(0..1, &Limits::new()), Err(UnfitRule::Symmetry), "{rule}");
    }
    // Under this hexagonal rule, each cell copies its neighbour on the main diagonal.
    let drift = Symmetry::of_rule("MAPAAAAAAAAAAD//////////w/3".parse().unwrap());
    assert!(drift.len() == 2 && drift.contains(&Symmetry::default()), "{drift:?}");
}

#[test]
fn a_generations_haul_is_read_back_and_its_finds_are_where_they_are_said_to_be() {
    let (recipe, mut hauls, mut text) = (recipe(RULES[3].rule(), "C6"), Hauls::new(), Vec::new());
    let haul = recipe.run(0..20, &Limits::new()).unwrap();
    assert!(!haul.objects.is_empty());
    for (code, find) in &haul.objects {
        let Sighting { generation, area, .. } = Sighting::of(&recipe, find.soup.unwrap(), code).unwrap();
        let there = recipe.soup(find.soup.unwrap()).after(generation.into()).unwrap();
        // The last of what made the object may still lie beside it.
        let is_there = |form: &States| {
            let corner = RULES[3].pattern(form).bounds().unwrap();
            let placed =
                mapped(form, |cell| Cell::new(cell.x - corner.x + area.x, cell.y - corner.y + area.y));
            placed.into_iter().all(|(cell, state)| there.state(cell) == state)
        };
        assert!(RULES[3].forms(&format!("{code}/g3b2s345h").parse().unwrap()).iter().any(is_there), "{code}");
    }
    hauls.insert(recipe, haul).unwrap();
    hauls.write(&mut text).unwrap();
    assert!(String::from_utf8_lossy(&text).contains("@RULE g3b2s345h\n@SYMMETRY C6\n"));
    assert_eq!(Hauls::read(&text[..]).unwrap(), hauls);
}

#[test]
fn hexagonal_hauls_of_each_version_have_the_soups_that_they_were_made_from() {
    let old = Hauls::read(&include_bytes!("../samples/haul-v1-hexagonal.txt")[..]).unwrap();
    let new = Hauls::read(&include_bytes!("../samples/haul-v2.txt")[..]).unwrap();
    let symmetries: Vec<_> =
        old.iter().chain(new.iter()).map(|(recipe, _)| recipe.symmetry().to_string()).collect();
    assert_eq!(symmetries, ["D2_xo", "D8_1", "D2_x"]);
    for hauls in [old, new] {
        for (recipe, haul) in hauls.iter() {
            let mut found = BTreeMap::new();
            for (code, count) in (0..haul.soups).flat_map(|soup| counts(&recipe.soup(soup).census().unwrap()))
            {
                *found.entry(code).or_default() += count;
            }
            assert_eq!(found, haul.objects.iter().map(|(code, find)| (code.clone(), find.count)).collect());
        }
        let mut text = Vec::new();
        hauls.write(&mut text).unwrap();
        assert_eq!(Hauls::read(&text[..]).unwrap(), hauls);
    }
}
