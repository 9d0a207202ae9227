//! Tests of pasted posts: several patterns at once, LifeViewer's commands, and labels.

use bevy::prelude::*;

use super::{
    harness::Player,
    keeping::{quit, start},
    life::blank_canvas,
};
use crate::{
    app::{
        Screen,
        screens::life::{Clock, DocumentCommand, Editor, Following, InHand, LiveCells, Tabs, Viewpoint},
    },
    life::{
        Cell,
        library::{self, KnownBehaviour},
    },
};

pub const POST: &str = "Three things:\n[code]\n#N Blinker\nx = 3, y = 1\n3o!\n[/code]\nThis one is faulty.\n[code]\n\
    x = 1, y = 1, rule = B9/S\no!\n[/code]\nA block:\n[code]\nx = 2, y = 2\n2o$2o!\n#C [[ AUTOSTART ]]\n[/code]";

fn glider_with(script: &str) -> String {
    format!("x = 3, y = 3\nbo$2bo$3o!\n#C [[ {script} ]]")
}

impl Player {
    fn labels(&self) -> Vec<(Cell, String)> {
        let script = self.resource::<Editor>().start().viewer_script();
        script.labels.into_iter().map(|label| (label.cell, label.text)).collect()
    }

    fn sees_all_cells(&self) -> bool {
        let bounds = self.resource::<LiveCells>().bounds().unwrap();
        self.resource::<Viewpoint>().view.shows(bounds, self.stage().size())
    }
}

#[test]
fn the_patterns_of_a_post_are_offered_and_can_be_opened_together_or_stamped() {
    let mut player = Player::on(Screen::Life);
    player.paste(POST);
    assert!(player.shows("3 patterns") && player.shows("Pattern 2 cannot be read"));
    player.click("Open all as tabs");
    let names = player.resource::<Tabs>().names(player.resource::<Editor>());
    assert_eq!(names, ["Gosper glider gun", "Blinker", "Pasted pattern 3"]);
    player.run_seconds(1);
    assert_eq!(player.generation_and_population(), (0, 3));
    assert!(player.shows("Press Play"));
    player.press(KeyCode::PageDown);
    player.run_seconds(1);
    assert!(player.generation_and_population().0 > 30);

    player.paste(POST);
    player.click("Stamp Blinker into the pattern");
    assert!(player.resource::<InHand>().is_floating());
}

#[test]
fn a_script_sets_the_view_and_the_pace_and_stops_at_exactly_its_generation() {
    let mut player = blank_canvas();
    player.paste(&glider_with("X 20 Y -5 ZOOM 7 GPS 12 STEP 7 AUTOSTART STOP 45"));
    assert_eq!(player.cell_under(player.stage().center()), Cell::new(21, -4));
    assert_eq!(player.resource::<Viewpoint>().view.scale().round() as u32, 7);
    assert!(player.shows("12/s") && player.has_control("Step 7"));
    player.wait_until(5, |player| !player.resource::<Clock>().is_running());
    assert_eq!(player.generation_and_population().0, 45);
    player.click("Play");
    player.wait_until(5, |player| player.generation_and_population().0 > 60);

    player.click("Random");
    assert!(player.shows("20/s") && !player.has_control("Step 7"));
}

#[test]
fn a_loop_goes_round_until_it_is_turned_off() {
    let mut player = blank_canvas();
    player.paste(&glider_with("TRACKLOOP 8 1/4 1/4 AUTOSTART"));
    let seen: Vec<u128> = (0..60)
        .map(|_| {
            player.run_frames(1, 1);
            player.generation_and_population().0
        })
        .collect();
    assert!(seen.iter().all(|&generation| generation < 8) && seen.iter().filter(|&&it| it == 7).count() > 3);
    player.click("Inspector");
    player.click("Start again after 8 steps");
    player.run_seconds(10);
    assert!(player.generation_and_population().0 > 500 && player.sees_all_cells());
}

#[test]
fn a_ship_that_is_opened_stays_in_view_until_it_is_edited() {
    let mut player = blank_canvas();
    player.paste("xq4_6frc");
    player.click("Play");
    player.run_seconds(20);
    assert!(player.sees_all_cells());
    player.click_at(player.stage().center() + Vec2::splat(200.0));
    player.run_seconds(20);
    assert!(!player.sees_all_cells());
}

#[test]
fn a_label_is_added_kept_between_runs_changed_and_removed() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.click("Clear");
    player.paste(&glider_with("PASTE 2o$2o! -9 -9"));
    player.choose_from_file_menu("Add a label");
    player.click_at(player.middle_of(4, -3));
    player.type_text("[[ home ]]");
    player.press(KeyCode::Enter);
    player.run_command("Next generation");
    player.run_frames(2, 1);
    quit(player);

    let mut player = start(folder.path());
    assert_eq!(
        (player.labels(), player.live().len()),
        (vec![(Cell::new(4, -3), "[[ home ]]".to_owned())], 9)
    );
    player.choose_from_file_menu("Add a label");
    player.click_at(player.middle_of(5, -3));
    player.click("Remove the label");
    assert_eq!(player.labels(), []);
    player.click("Undo");
    assert_eq!(player.labels().len(), 1);
}

#[test]
fn every_ship_in_the_library_is_followed_when_it_is_opened() {
    let mut player = Player::on(Screen::Life);
    for ship in library::entries().filter(|entry| matches!(entry.claim, KnownBehaviour::Spaceship(..))) {
        player.app.world_mut().write_message(DocumentCommand::OpenFromLibrary(ship.name()));
        player.wait_for_title(ship.name());
        player.wait_until(0, |player| player.resource::<Following>().is_on());
    }
}

#[test]
fn a_post_can_begin_with_the_rule_that_its_pattern_needs() {
    let mut player = blank_canvas();
    let rule = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n020002";
    player.paste(&format!("{rule}\n\n#N Spore\nx = 1, y = 1, rule = Spread\nB!"));
    player.wait_for_title("Spore");
    player.run_command("Next generation");
    player.wait_until(1, |player| player.states() == [2; 5]);
}
