//! Tests of rules with more than two states, and of rule files, in the window.

use std::fs;

use bevy::prelude::*;

use super::{
    harness::Player,
    keeping::{quit, start},
    life::blank_canvas,
};
use crate::app::{
    Screen,
    screens::life::{InHand, LiveCells},
};

const SPREAD: &str =
    "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n020002\n@NAMES\n2 mould";

impl Player {
    /// Returns the states of the cells that are not empty, in reading order.
    pub fn states(&self) -> Vec<u8> {
        let cells = &self.resource::<LiveCells>().cells;
        let mut places: Vec<_> = cells.cells().collect();
        places.sort_by_key(|cell| (cell.y, cell.x));
        places.into_iter().map(|cell| cells.state(cell)).collect()
    }

    fn set_rule(&mut self, from: &str, to: &str) {
        self.click(&format!("Rule: {from}"));
        self.click(to);
        self.click("Apply");
    }
}

#[test]
fn states_are_drawn_moved_turned_and_dropped_with_a_notice_and_all_can_be_undone() {
    let mut player = blank_canvas();
    assert!(!player.shows("1 alive"));
    player.set_rule("Life", "WireWorld");
    player.click("3 wire");
    player.drag(MouseButton::Left, &[player.spot(0, 0), player.spot(2, 0)]);
    player.click("1 head");
    player.click_at(player.spot(0, 0));
    player.click("2 tail");
    player.click_at(player.spot(1, 0));
    assert_eq!(player.states(), [1, 2, 3]);

    player.double_click(1, 0);
    player.click("Flip left to right");
    assert_eq!(player.states(), [3, 2, 1]);
    player.set_rule("WireWorld", "Brian's Brain");
    assert!(player.shows("above 2 were dropped: 1 of them"));
    assert_eq!(player.states(), [2, 1]);
    player.click("Undo");
    assert_eq!((player.states(), player.rule()), (vec![3, 2, 1], "WireWorld".to_owned()));
}

#[test]
fn a_paste_loses_only_the_states_that_the_rule_lacks() {
    let mut player = blank_canvas();
    player.set_rule("Life", "Brian's Brain");
    player.draw([(-5, 0)]);
    player.paste("x = 3, y = 1, rule = 345/2/4\nABC!");
    assert!(player.shows("states above 2 are dropped"));
    player.click_at(player.spot(3, 0));
    assert_eq!(player.states(), [1, 1, 2]);
}

#[test]
fn the_picker_opens_a_rules_example_which_is_identified_and_has_no_census() {
    let mut player = Player::on(Screen::Life);
    player.click("Rule: Life");
    player.click("WireWorld");
    player.click("Open its example: Clock and diodes");
    player.wait_for_title("Clock and diodes");
    player.click("Inspector");
    player.click("Identify");
    player.wait_for_words("An oscillator of period 12");
    player.click("Census");
    player.wait_for_words("A census is only for");
}

#[test]
fn a_rule_from_a_file_comes_back_with_its_pattern_and_goes_with_a_link() {
    let (home, downloads) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(downloads.path().join("Spread.rule"), SPREAD).unwrap();
    fs::write(downloads.path().join("dots.rle"), "x = 2, y = 1, rule = Spread\nAB!").unwrap();
    let mut player = start(home.path());
    player.drop_file(&downloads.path().join("dots.rle"));
    player.wait_for_title("dots.rle");
    let link = player.copy_link();
    quit(player);
    drop(downloads);

    let (again, mut friend) = (start(home.path()), Player::on(Screen::Life));
    friend.paste(&link);
    friend.wait_for_title("Shared pattern");
    for player in [again, friend] {
        assert_eq!(player.states(), [1, 2]);
        assert!(player.shows("2 mould"));
    }
}

#[test]
fn a_pasted_rule_is_taken_up_and_kept_without_destroying_its_namesake() {
    let home = tempfile::tempdir().unwrap();
    let mut player = start(home.path());
    player.paste(SPREAD);
    player.wait_for_words("The rule is now Spread");
    player.paste(&SPREAD.replace("mould", "moss"));
    player.wait_for_words("2 moss");
    let kept = |name: &str| fs::read_to_string(home.path().join("rules").join(name)).unwrap();
    assert!(kept("Spread.rule").contains("moss") && kept("Spread.rule.1").contains("mould"));

    player.paste(&SPREAD.replace("020002", "02000"));
    player.wait_for_words("line 6: a transition has 6 entries");
}

#[test]
fn marked_cells_float_as_they_will_land() {
    let mut player = blank_canvas();
    player.draw([(-9, -9)]);
    player.paste("x = 7, y = 1, rule = LifeHistory\nBACDEFB!");
    assert!(player.shows("Its live cells stay alive"));
    let floating = player.resource::<InHand>().ghost().unwrap().clone();
    player.press(KeyCode::Enter);
    assert_eq!(player.states(), [1; 4]);
    assert!(floating.population() == 3 && floating.cells().all(|cell| player.live().contains(&cell)));
}

#[test]
fn the_pencils_state_does_not_carry_over_to_another_rule() {
    let mut player = blank_canvas();
    player.set_rule("Life", "WireWorld");
    player.click("2 tail");
    player.set_rule("WireWorld", "Brian's Brain");
    player.click_at(player.spot(0, 0));
    assert_eq!(player.states(), [1]);
}

#[test]
fn typing_replaces_the_rule_each_time_that_its_field_opens() {
    let mut player = blank_canvas();
    for rule in ["B36/S23", "B2/S", "B3678/S34678"] {
        player.run_command("Change the rule…");
        player.type_text(rule);
        player.press(KeyCode::Enter);
        assert_eq!(player.rule(), rule);
    }
}
