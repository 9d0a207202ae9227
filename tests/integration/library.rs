//! Life as a library: editing, comparing, limits, analysis and hunts, through the public API alone.

use std::{
    collections::{BTreeMap, HashSet},
    fmt::Debug,
    fs, thread,
    time::{Duration, Instant},
};

use ninefold::{
    Progress,
    life::{
        Bounds, Cell, Engine, Format, LimitError, Limits, PasteMode, Pattern, Picture, PictureError,
        ReadError, RuleError, RuleSources, Soup, Universe, WriteError,
        analysis::{Census, Findings, PatternKind, Unknown},
        hunt::{Haul, HaulError, Hauls, ParseSymmetryError, Recipe, UnfitRule},
    },
};
use proptest::prelude::*;

const GLIDER: &str = "bo$2bo$3o!";
const ACORN: &str = "bo$3bo$2o2b3o!";

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

type States = BTreeMap<Cell, u8>;

fn states() -> impl Strategy<Value = States> {
    prop::collection::btree_map((-70_i64..70, -4_i64..4).prop_map(Cell::from), 1_u8..4, 0..300)
}

fn wires(states: impl IntoIterator<Item = (Cell, u8)>) -> Pattern {
    Pattern::new("WireWorld".parse().unwrap()).with_states(states).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn edits_agree_with_plain_maps(first in states(), second in states(), right in -99_i64..99) {
        let (own, other) = (wires(first.clone()), wires(second.clone()));
        let listed = |result: Result<Pattern, LimitError>| result.unwrap().states().collect::<States>();
        let mapped = |to: &dyn Fn(Cell) -> (i64, i64)| -> States {
            first.iter().map(|(&cell, &state)| (to(cell).into(), state)).collect()
        };
        let kept = |keeps: &dyn Fn(&Cell) -> bool| -> States {
            first.clone().into_iter().filter(|(cell, _)| keeps(cell)).collect()
        };
        prop_assert_eq!(listed(own.moved(right, 3)), mapped(&|cell| (cell.x + right, cell.y + 3)));
        prop_assert_eq!(listed(own.rotated(1)), mapped(&|cell| (-cell.y, cell.x)));
        prop_assert_eq!(listed(own.rotated(-1)), mapped(&|cell| (cell.y, -cell.x)));
        prop_assert_eq!(listed(own.flipped_left_right()), mapped(&|cell| (-cell.x, cell.y)));
        prop_assert_eq!(listed(own.flipped_top_bottom()), mapped(&|cell| (cell.x, -cell.y)));
        prop_assert_eq!(listed(own.union(&other)), first.clone().into_iter().chain(second.clone()).collect());
        prop_assert_eq!(listed(own.difference(&other)), kept(&|cell| !second.contains_key(cell)));
        prop_assert_eq!(listed(own.intersection(&other)), kept(&|cell| second.contains_key(cell)));
        let area = Bounds { x: right, y: 0, width: 30, height: 9 };
        prop_assert_eq!(listed(own.cropped(area)), kept(&|cell| (right..right + 30).contains(&cell.x) && cell.y >= 0));
    }

    #[test]
    fn equality_and_hashes_ignore_how_the_cells_are_stored(states in states(), right in -99_i64..99) {
        let direct = wires(states.clone());
        let shifted = states.iter().map(|(cell, &state)| (Cell::new(cell.x - right, cell.y - 5), state));
        let moved = wires(shifted).moved(right, 5).unwrap().with_name("Another name");
        let mut changed = direct.clone();
        changed.set_state(Cell::default(), direct.state(Cell::default()) % 3 + 1).unwrap();
        prop_assert!(direct == moved && direct != changed);
        prop_assert_eq!(HashSet::from([pattern(&direct.to_string()), direct, moved, changed]).len(), 2);
    }
}

#[test]
fn patterns_with_the_same_bounds_and_population_can_differ() {
    assert_ne!(pattern("o$bo!"), pattern("bo$o!"));
    assert_ne!(pattern(GLIDER), pattern(GLIDER).with_rule("HighLife".parse().unwrap()).unwrap());
    assert_eq!(pattern("o!").after(1).unwrap(), Pattern::default());
}

#[test]
fn a_pattern_too_large_to_list_is_edited_compared_and_displayed() {
    // A block in each 8x8 square: every node has four copies of the one before.
    let nodes = (1..=30).map(|node| format!("{} {node} {node} {node} {node}", node + 3)).collect::<Vec<_>>();
    let huge = pattern(&format!("[M2]\n**$**$\n{}\n", nodes.join("\n"))).at_origin().unwrap();
    assert_eq!(huge.population(), 1 << 62);
    let turned = huge.rotated(1).unwrap().at_origin().unwrap();
    assert_eq!(HashSet::from([pattern(&huge.to_string()), turned, huge]).len(), 1);
}

#[test]
fn hexagons_turn_by_sixths_and_then_run_in_the_same_way() {
    let start = pattern("x = 0, y = 0, rule = B2/S34H\n3obo$ob2o$b3o$2o2bo!");
    assert_ne!(start.rotated(4).unwrap(), start);
    assert_eq!(start.rotated(5).unwrap().rotated(1).unwrap(), start);
    assert_eq!(start.rotated(1).unwrap().after(3).unwrap(), start.after(3).unwrap().rotated(1).unwrap());
}

#[test]
fn edits_keep_to_the_rule_the_grid_and_the_coordinate_limit() {
    let mut torus = pattern(GLIDER).with_rule("Life:T10,10".parse().unwrap()).unwrap();
    assert_eq!(torus.set_state(Cell::new(0, 0), 2), Err(LimitError::State));
    assert_eq!(torus.set_state(Cell::new(5, 0), 1), Err(LimitError::OutsideGrid));
    let cut = torus.moved(3, 0).unwrap();
    assert!(cut.population() == 3 && cut.notices()[0].contains("dropped: 2 of 5"));
    torus.set_state(Cell::new(1, 0), 0).unwrap();
    assert!(torus.population() == 4 && !torus.contains(Cell::new(1, 0)));

    let glider = pattern(GLIDER);
    assert_eq!(glider.moved(i64::MAX, i64::MIN), Err(LimitError::Coordinates));
    assert_eq!(glider.state(Cell::new(i64::MIN, i64::MAX)), 0);
    assert!(glider.cropped(Bounds { x: 0, y: 0, width: 0, height: 9 }).unwrap().is_empty());
    let everywhere = Bounds { x: i64::MIN, y: i64::MIN, width: u64::MAX, height: u64::MAX };
    assert_eq!(glider.cropped(everywhere).unwrap(), glider);
    assert!(matches!(Soup::new(0.5, 1).fill(everywhere), Err(LimitError::Memory(_))));
    assert!(glider.pasted(&glider, PasteMode::Xor).unwrap().is_empty());
    assert!(glider.union(&wires([(Cell::new(9, 9), 3)])).unwrap().notices()[0].contains("dropped"));
}

#[test]
fn marks_have_states_but_are_not_alive() {
    let marked = pattern("x = 3, y = 1, rule = LifeHistory\nDAC!");
    assert_eq!(marked.state_counts(), [(1, 1), (3, 1), (4, 1)].into());
    assert_eq!(marked.bounds(), Some(Bounds { x: 1, y: 0, width: 2, height: 1 }));
    assert!(!marked.contains(Cell::new(0, 0)) && marked.state(Cell::new(0, 0)) == 4);
}

#[test]
fn a_pattern_is_displayed_as_rle_or_as_a_picture() {
    let glider = pattern(GLIDER).with_name("Glider");
    assert_eq!(glider.to_string(), "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    assert_eq!(format!("{glider:#}"), ".O\n..O\nOOO");
}

#[test]
fn a_run_stops_at_its_deadline_in_a_whole_generation() {
    let limits = Limits::new().with_threads(1).with_deadline(Instant::now() + Duration::from_millis(30));
    let mut universe = Universe::with_limits(&pattern(GLIDER), Engine::Tiles, &limits).unwrap();
    assert_eq!(universe.advance(1 << 50), Err(LimitError::Deadline));
    assert_eq!(universe.to_pattern(), pattern(GLIDER).after(universe.generation()).unwrap());
}

#[test]
fn a_run_is_watched_and_cancelled_from_another_thread() {
    let progress = Progress::new();
    let limits = Limits::new().with_progress(&progress);
    let mut universe = Universe::with_limits(&pattern(GLIDER), Engine::Tiles, &limits).unwrap();
    let run = thread::spawn(move || universe.advance(1 << 34));
    while progress.share() <= 0.0 {
        thread::sleep(Duration::from_millis(5));
    }
    progress.cancel();
    assert_eq!(run.join().unwrap(), Err(LimitError::Cancelled));
}

#[test]
fn every_kind_of_work_keeps_to_the_limits() {
    let (folder, acorn, cancelled) = (tempfile::tempdir().unwrap(), pattern(ACORN), Progress::new());
    cancelled.cancel();
    for (limits, unknown) in [
        (Limits::new().with_progress(&cancelled), Unknown::Cancelled),
        (Limits::new().with_deadline(Instant::now()), Unknown::Deadline),
    ] {
        assert_eq!(acorn.identify_within(9999, &limits), Err(unknown));
        assert_eq!(acorn.census_within(9999, &limits), Err(unknown));
        let path = folder.path().join("acorn.rle");
        for message in [
            Pattern::read_within(ACORN.as_bytes(), &RuleSources::new(), &limits).unwrap_err().to_string(),
            acorn.save_within(&path, &limits).unwrap_err().to_string(),
            acorn.save_picture_within(&path, Picture::gif(9), Engine::Auto, &limits).unwrap_err().to_string(),
        ] {
            assert_eq!(message, unknown.to_string());
        }
        assert!(!path.exists());
        assert!(Recipe::new("s").run(0..1 << 40, &limits.with_threads(2)).unwrap().soups <= 2);
    }
    let soup = Soup::new(0.5, 1).fill(Bounds { x: 0, y: 0, width: 1 << 15, height: 4 }).unwrap();
    let loaded = Universe::with_limits(&soup, Engine::Tiles, &Limits::new().with_megabytes(0));
    assert_eq!(loaded.unwrap_err(), LimitError::Memory(0));
}

#[test]
fn patterns_are_identified_counted_and_named() {
    let findings = pattern("#CXRLE Gen=7\nx = 0, y = 0\n2o$o!").identify().unwrap();
    assert_eq!((findings.kind, findings.name.as_deref()), (PatternKind::StillLife, Some("block")));
    assert_eq!(findings.to_string(), "A still life, from generation 8.");
    let census = pattern(ACORN).census().unwrap();
    assert_eq!((census.generation, census.objects.len()), (5206, 10));
    for tally in census.objects {
        assert_eq!(tally.example.rotated(1).unwrap().apgcode(), Some(tally.apgcode));
    }
    assert_eq!(pattern(ACORN).apgcode(), None);
    assert_eq!(wires([(Cell::default(), 3)]).census(), Err(Unknown::NoCensus));
}

#[test]
fn rule_files_are_found_in_the_given_folders_and_losses_are_reported() {
    let folder = tempfile::tempdir().unwrap();
    let table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    fs::write(folder.path().join("Fade.rule"), table).unwrap();
    let (text, limits) = ("x = 1, y = 1, rule = Fade\nA!".as_bytes(), Limits::new());
    assert!(Pattern::read(text).is_err());
    let dot = Pattern::read_within(text, &RuleSources::new().with_folder(folder.path()), &limits).unwrap();
    let faded = dot.after(1).unwrap();
    assert_eq!(faded.state(Cell::default()), 2);
    let loss = faded.save_within(folder.path().join("dot.cells"), &limits).unwrap();
    assert!(loss.is_some() && loss == Format::Plaintext.loss(&faded));
}

#[test]
fn an_ambiguous_text_offers_its_other_reading() {
    let read = pattern("row,col\n0,0\n0,1\n0,2\n1,0").other_reading().is_some();
    let guessed = pattern("[[0, 0], [0, 1], [0, 2], [1, 0]]");
    let (_, other) = guessed.other_reading().unwrap();
    assert!(!read && other != guessed && other.population() == guessed.population());
    assert!(guessed.moved(1, 0).unwrap().other_reading().is_none());
}

#[test]
fn pictures_are_saved_with_the_chosen_area() {
    let folder = tempfile::tempdir().unwrap();
    let (path, area) = (folder.path().join("picture"), Bounds { x: 0, y: 0, width: 5, height: 2 });
    pattern(GLIDER).save_picture(&path, Picture::gif(4).with_area(area)).unwrap();
    assert_eq!(fs::read(&path).unwrap()[..10], *b"GIF89a\x50\0\x20\0");
    pattern(GLIDER).save_picture(&path, Picture::png()).unwrap();
    assert!(fs::read(&path).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn hauls_are_merged_through_a_file_and_the_longer_of_a_seed_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("haul");
    for (seed, soups) in [("a", 6), ("b", 2), ("a", 3)] {
        let (recipe, mut hauls) = (Recipe::new(seed), Hauls::new());
        hauls.insert(recipe.clone(), recipe.run(0..soups, &Limits::new()).unwrap()).unwrap();
        hauls.merge_with_file(&path).unwrap();
    }
    let mut hauls = Hauls::open(&path).unwrap();
    let soups: Vec<_> = hauls.iter().map(|(recipe, haul)| (recipe.seed(), haul.soups)).collect();
    assert_eq!(soups, [("a", 6), ("b", 2)]);

    let mirrored = Recipe::new("c").with_symmetry("D2_x".parse().unwrap());
    assert!(matches!(hauls.insert(mirrored, Haul::default()), Err(HaulError::Mismatch(_))));
    hauls.insert(Recipe::new("two\nlines"), Haul::default()).unwrap();
    assert!(matches!(hauls.merge_with_file(&path), Err(HaulError::Write(_))));
    assert_eq!(Hauls::open(&path).unwrap().iter().count(), 2);
    let wireworld = Recipe::new("a").with_rule("WireWorld".parse().unwrap());
    assert_eq!(wireworld.run(0..1, &Limits::new()), Err(UnfitRule::Family));
}

#[test]
fn the_types_can_be_shared_between_threads() {
    fn value<T: Debug + Send + Sync>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    value::<(Pattern, Universe, Limits, Progress, RuleSources, Picture, Findings, Census, Recipe, Hauls)>();
    let _ = [error::<LimitError>, error::<ReadError>, error::<WriteError>, error::<RuleError>];
    let _ = [error::<PictureError>, error::<Unknown>, error::<UnfitRule>, error::<HaulError>];
    error::<ParseSymmetryError>();
}
