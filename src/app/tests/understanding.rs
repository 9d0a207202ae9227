//! Tests of Identify, Census, Why?, Follow, and exporting pictures.

use std::fs;

use bevy::prelude::*;

use super::{
    editing::{GLIDER, moved},
    harness::Player,
    life::blank_canvas,
};
use crate::app::{Screen, screens::life::Clock};

#[test]
fn the_pattern_or_the_selection_is_identified_until_it_is_edited() {
    let mut player = Player::on(Screen::Life);
    player.run_seconds(2);
    player.click("Inspector");
    player.click("Identify");
    player.wait_for_words("A gun of period 30.");

    player.click("Clear");
    assert!(!player.shows("A gun of"));
    player.draw(GLIDER.into_iter().chain([(-9, 0), (-9, 1), (-9, 2)]));
    player.double_click(1, 0);
    player.click("Identify it");
    player.wait_for_words("A spaceship of period 4, moving south-east at c/4.");
    assert!(player.shows("xq4_153"));
    player.click("Now the whole pattern");
    player.wait_for_words("Has settled into separate objects.");
}

#[test]
fn a_census_is_read_gone_to_or_cancelled() {
    let mut player = Player::on(Screen::Life);
    player.open_side_panels();
    player.click("R-pentomino");
    player.click("Census");
    player.wait_for_words("Settles at generation 1,103.");
    assert!(player.shows("8 × block") && player.shows("6 × glider"));
    player.click("Go there");
    player.wait_until(1, |player| player.generation_and_population() == (1103, 116));

    player.click("Clear");
    player.paste("x = 3, y = 3, rule = B2/S:T900,900\nb2o$2o$bo!");
    player.press(KeyCode::KeyK);
    assert!(player.shows("Running it ahead"));
    player.click("Cancel");
    assert!(!player.shows("Running it ahead") && !player.shows("Unknown"));
}

#[test]
fn it_pauses_exactly_where_it_settles_and_can_then_go_on() {
    let mut player = Player::on(Screen::Life);
    player.open_side_panels();
    player.click("Acorn");
    player.click("Pause when it settles");
    for _ in 0..8 {
        player.press(KeyCode::BracketRight);
    }
    player
        .wait_until(1, |player| player.shows("41 × blinker") && player.generation_and_population().0 == 5206);
    assert!(!player.resource::<Clock>().is_running());
    player.click("Play");
    player.run_frames(10, 1);
    assert!(player.resource::<Clock>().is_running() && player.generation_and_population().0 > 5206);
}

#[test]
fn why_names_the_rule_for_the_cell_under_the_pointer() {
    let mut player = blank_canvas();
    player.draw([(0, 0), (1, 0), (2, 0), (9, 0), (8, 0), (10, 0), (9, 1), (9, -1)]);
    let before = player.live();
    player.click("Why?");
    for (x, y, rule) in [
        (0, 0, "Underpopulation"),
        (1, 0, "Survival"),
        (1, 1, "Birth"),
        (9, 0, "Overpopulation"),
        (0, 1, "No birth"),
    ] {
        player.click_at(player.spot(x, y));
        assert!(player.shows(rule), "{rule}");
    }
    assert!(player.shows("This dead cell has 2 live neighbours.") && player.live() == before);
}

#[test]
fn the_view_follows_a_selected_ship_until_it_is_panned() {
    let mut player = blank_canvas();
    player.draw(GLIDER.into_iter().chain(moved(&[(0, 0), (0, 1), (1, 0), (1, 1)], -9, 0)));
    player.double_click(1, 0);
    player.click("Follow");
    player.click("Play");
    player.run_seconds(20);
    let middle = player.cell_under(player.stage().center());
    assert!((98..=102).contains(&middle.x) && middle.x == middle.y, "{middle:?}");
    player.press(KeyCode::ArrowUp);
    player.run_seconds(5);
    assert_eq!(player.cell_under(player.stage().center()).x, middle.x);
}

#[test]
fn a_gif_of_a_followed_ship_keeps_it_in_place() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ship.rle"), "x = 3, y = 3\nbo$2bo$3o!").unwrap();
    let mut player = Player::on(Screen::Life);
    player.drop_file(&folder.path().join("ship.rle"));
    player.wait_for_title("ship.rle");
    player.choose_from_file_menu("Export a picture…");
    player.click("Export…");
    player.wait_for_words("File name");
    player.press(KeyCode::Enter);
    player.wait_for_words("Exported ship.gif.");

    let decoder = gif::Decoder::new(fs::File::open(folder.path().join("ship.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert!(frames.len() == 60 && frames[0] == frames[56] && frames[0] != frames[1]);
}

#[test]
fn reduced_motion_stills_the_menu() {
    let mut player = Player::on(Screen::Menu);
    player.click("Settings");
    player.click("Reduced");
    player.click("Close");
    player.run_seconds(1);
    assert!(player.is_resting());
}

#[test]
fn a_paste_that_is_still_floating_is_what_is_identified() {
    let mut player = Player::on(Screen::Life);
    player.paste("xq10_o5995ozes88sezw33");
    player.press(KeyCode::KeyQ);
    player.wait_for_words("Copperhead");
    assert!(player.shows("The selection, by itself"));
}
