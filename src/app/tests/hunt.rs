//! Tests of the hunt, its gallery and its stored finds.

use std::{fs, path::Path};

use super::{
    harness::Player,
    keeping::{quit, start},
    life::blank_canvas,
};
use crate::{
    app::screens::life::{Editor, FindMarker, Hunt, HuntCollection, LiveCells},
    life::{
        Limits, Rule,
        hunt::{Haul, Hauls, Recipe},
    },
};

fn soups(player: &Player) -> u64 {
    player.resource::<HuntCollection>().of(Rule::default()).map(|(_, haul)| haul.soups).sum()
}

fn open_gallery(player: &mut Player) {
    player.click("Library");
    player.click("Hunt");
}

#[test]
fn a_hunt_fills_the_gallery_stops_out_of_sight_and_goes_on_next_time() {
    let home = tempfile::tempdir().unwrap();
    let mut player = start(home.path());
    open_gallery(&mut player);
    player.click("Start");
    player.wait_until(0, |player| soups(player) > 16);
    assert!(player.shows(" finds"));
    player.click("Classics");
    assert!(!player.resource::<Hunt>().is_running());
    let first = soups(&player);
    quit(player);

    let mut player = start(home.path());
    assert_eq!(soups(&player), first);
    open_gallery(&mut player);
    player.click("Start");
    player.wait_until(0, |player| soups(player) > first);
}

#[test]
fn a_stored_find_opens_its_soup_and_is_in_the_ring_when_it_is_said_to_be() {
    let home = tempfile::tempdir().unwrap();
    let mut player = with_stored_finds(home.path());
    assert!(player.shows("3 soups"));
    player.click("Toad");
    player.wait_for_title("Soup 0");
    player.click("Pause");
    player.click("Go there");
    let sighting = player.resource::<FindMarker>().on(player.resource::<Editor>().identity()).unwrap();
    player.wait_until(1, |player| player.generation_and_population().0 == sighting.generation.into());
    assert_eq!(player.live().iter().filter(|&&cell| sighting.area.contains(cell)).count(), 6);

    player.click("Long-lived");
    player.click("1,056 generations");
    player.wait_for_title("Soup 2");
}

fn with_stored_finds(home: &Path) -> Player {
    fs::write(home.join("hunt.json"), include_bytes!("../../../tests/samples/hunt-v1.json")).unwrap();
    let mut player = start(home);
    open_gallery(&mut player);
    player
}

#[test]
fn the_way_to_a_find_is_not_offered_on_another_pattern() {
    let home = tempfile::tempdir().unwrap();
    let mut player = with_stored_finds(home.path());
    player.click("Toad");
    player.wait_for_words("Go there");
    player.click("Long-lived");
    player.click("1,056 generations");
    player.wait_for_title("Soup 2");
    player.settle();
    assert!(!player.shows("Go there"));
}

#[test]
fn a_card_stays_under_the_pointer_while_rarer_ones_are_found() {
    let home = tempfile::tempdir().unwrap();
    let mut player = with_stored_finds(home.path());
    let toad = player.control("Toad");
    player.point_at(toad.center());
    player.press_by_name("Start");
    player.wait_until(0, |player| soups(player) > 300);
    assert_eq!(player.control("Toad"), toad);
    player.click("Stop");
    assert!(!player.shows("Toad") || player.control("Toad") != toad);
}

#[test]
fn a_rule_that_explodes_is_refused() {
    let mut player = blank_canvas();
    player.paste("x = 2, y = 1, rule = Seeds\n2o!");
    player.wait_until(0, |player| player.rule() == "B2/S");
    open_gallery(&mut player);
    player.click("Start");
    player.wait_for_words("the rule explodes");
    assert!(!player.resource::<Hunt>().is_running());
}

#[test]
fn finds_are_filtered_by_kind_and_one_is_stamped() {
    let home = tempfile::tempdir().unwrap();
    let mut player = with_stored_finds(home.path());
    player.run_command("Clear");
    player.click("Filter");
    player.type_text("period 2 osc");
    assert!(player.has_control("Toad") && player.has_control("Blinker") && !player.has_control("Beehive"));
    player.click("Stamp or copy: Toad");
    player.click("Stamp it");
    player.click_at(player.stage().center());
    assert_eq!(player.live().len(), 6);
}

#[test]
fn a_haul_file_is_shown_with_the_soups_that_it_set_aside_and_leaves_the_players_finds_alone() {
    let home = tempfile::tempdir().unwrap();
    let (path, recipe) = (home.path().join("theirs.haul"), Recipe::new("theirs"));
    let mut hauls = Hauls::new();
    let haul = Haul { set_aside: 1, first_set_aside: vec![7], ..recipe.run(0..9, &Limits::new()).unwrap() };
    hauls.insert(recipe, haul).unwrap();
    hauls.merge_with_file(&path).unwrap();
    let mut player = with_stored_finds(home.path());
    player.drop_file(&path);
    player.wait_for_words("9 soups");
    player.click("Set aside");
    player.click("Did not settle");
    player.wait_for_title("Soup 7");
    player.click("My finds");
    assert!(player.shows("3 soups") && player.has_control("Toad"));

    fs::write(&path, "x = 1, y = 1\no!").unwrap();
    player.drop_file(&path);
    player.wait_for_words("Could not open theirs.haul");
}

#[test]
fn a_puffer_is_stamped_without_its_soup() {
    let home = tempfile::tempdir().unwrap();
    let (path, recipe) = (home.path().join("puffer.haul"), Recipe::new("ninefold"));
    let mut hauls = Hauls::new();
    let mut haul = recipe.run(20_578..20_579, &Limits::new()).unwrap();
    haul.soups = 20_579;
    hauls.insert(recipe, haul).unwrap();
    hauls.merge_with_file(&path).unwrap();
    let mut player = blank_canvas();
    player.drop_file(&path);
    player.wait_for_words("20,579 soups");
    player.click("Stamp or copy: Block-laying switch engine");
    player.wait_until(0, |player| player.has_control("Stamp it"));
    player.click("Stamp it");
    player.click_at(player.stage().center());
    // Its soup would be in turmoil for a long time, but the puffer alone lays eight blocks in each period.
    let population = |time| player.resource::<LiveCells>().after(time).unwrap().population();
    assert_eq!(population(288), population(0) + 32);
}

#[test]
fn a_soup_that_replaces_a_drawing_says_how_to_get_it_back() {
    let home = tempfile::tempdir().unwrap();
    let mut player = with_stored_finds(home.path());
    player.run_command("Clear");
    player.draw([(0, 0), (1, 0)]);
    player.click("Toad");
    player.wait_for_words("Undo brings back your pattern");
    player.run_command("Undo");
    assert_eq!((player.live().len(), player.shows("Undo brings back")), (2, false));
}
