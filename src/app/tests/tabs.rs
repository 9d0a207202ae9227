//! Tests of tabs, and of editing a pattern's name and comments.

use std::fs;

use bevy::prelude::*;

use super::{
    editing::GLIDER,
    harness::Player,
    keeping::{drafts_in, quit, start, with_samples},
    life::{blank_canvas, cells},
};
use crate::{
    app::screens::life::{Clock, Editor, Tabs, Viewpoint},
    life::Pattern,
};

impl Player {
    pub fn tab_names(&self) -> Vec<&str> {
        self.resource::<Tabs>().names(self.resource())
    }
}

#[test]
fn each_tab_has_its_own_rule_view_undo_and_rewind() {
    let mut player = blank_canvas();
    player.draw(GLIDER);
    player.click("Play");
    player.run_seconds(1);
    player.click("Pause");
    assert!(!player.shows("Close the tab"));
    let first = (player.live(), player.resource::<Viewpoint>().view);

    player.choose_from_file_menu("New tab");
    assert!(player.live().is_empty() && !player.resource::<Editor>().can_undo());
    player.draw([(5, 5), (6, 6)]);
    player.press_with_shift(KeyCode::KeyH);
    player.press(KeyCode::Minus);
    player.click("1  Untitled");
    assert_eq!((player.live(), player.resource::<Viewpoint>().view), first);
    assert_eq!(player.rule(), "B3/S23");
    player.click("Step back");
    player.wait_until(1, |player| player.generation_and_population().0 == 19);

    player.press(KeyCode::PageDown);
    assert_eq!(player.rule(), "LifeHistory");
    player.click("Undo");
    player.click("Undo");
    assert_eq!(player.live(), cells([(5, 5)]));
}

#[test]
fn a_duplicate_goes_its_own_way_and_a_closed_tab_loses_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut player = start(home.path());
    player.click("Clear");
    player.draw([(0, 0)]);
    player.double_click(0, 0);
    player.press_with_ctrl(KeyCode::KeyD);
    assert!(player.shows("1 × 1"), "the selection goes with it");
    player.draw([(1, 0)]);
    player.click("Close the tab");
    assert_eq!((player.live(), player.tab_names().len()), (cells([(0, 0)]), 1));
    player.click("Reopen its tab");
    assert_eq!(player.live(), cells([(0, 0), (1, 0)]));
    quit(player);
    assert_eq!(drafts_in(home.path()), [(0, 1), (0, 2)]);
}

#[test]
fn the_sample_of_version_2_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("life.gz"), include_bytes!("../../../tests/samples/life-v2.gz")).unwrap();
    let mut player = start(home.path());
    assert_eq!((player.tab_names(), player.generation_and_population()), (vec!["Café glider"; 3], (2, 10)));
    player.click("Reset");
    for other in [12, 11].map(|x| [(x + 1, 8), (x, 9), (x + 1, 9), (x, 10), (x + 2, 10)]) {
        assert_eq!(player.live(), cells(GLIDER.into_iter().chain(other)));
        player.press(KeyCode::PageDown);
    }
    assert_eq!(
        player.live(),
        cells(GLIDER.into_iter().chain([(11, 10), (12, 10), (13, 10), (11, 11), (12, 12)]))
    );
}

#[test]
fn version_1_becomes_the_first_tab_and_all_tabs_come_back() {
    let home = with_samples();
    let mut player = start(home.path());
    let glider = player.live();
    player.press_with_ctrl(KeyCode::KeyT);
    player.draw([(3, 3)]);
    player.press(KeyCode::Period);
    player.paste("#N Pair\nx = 2, y = 1, rule = WireWorld\nBC!");
    player.click("Open by itself");
    player.press(KeyCode::PageUp);
    quit(player);

    let mut player = start(home.path());
    assert_eq!(player.tab_names(), ["Café glider", "Untitled", "Pair"]);
    assert_eq!((player.live(), player.resource::<Clock>().step_size()), (cells([(3, 3)]), 2));
    player.press(KeyCode::PageDown);
    player.press_with_ctrl(KeyCode::KeyZ);
    assert_eq!(
        player.states(),
        [2, 3],
        "its rule differs from the tab before it, but there is nothing to undo"
    );
    player.press(KeyCode::PageDown);
    assert_eq!(player.live(), glider);
}

#[test]
fn notes_are_edited_saved_with_the_pattern_and_undone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dot.rle");
    fs::write(&path, "#N Block\n#C Still.\n2o$2o!").unwrap();
    let mut player = blank_canvas();
    player.drop_file(&path);
    player.wait_for_title("Block");
    player.click("Inspector");
    player.click("Name and comments");
    player.type_text("Square");
    player.click("Comments");
    player.type_text(" Very.");
    player.click("Keep");
    player.press_with_ctrl(KeyCode::KeyS);
    player.wait_for_words("Saved");
    let saved = Pattern::open(&path).unwrap();
    assert_eq!((saved.name(), saved.comments()), (Some("Square"), &["Still. Very.".to_owned()][..]));
    player.click("Undo");
    assert_eq!(player.tab_names(), ["Block"]);
}

#[test]
fn advice_about_one_tab_is_not_shown_over_another() {
    let by_command = |player: &mut Player| player.run_command("New tab");
    let by_search = |player: &mut Player| {
        player.run_command("What came before?");
        player.wait_for_words("Found: ");
        player.click("Play it");
    };
    for open_a_tab in [by_command, by_search] {
        let mut player = blank_canvas();
        player.draw([(0, 0), (1, 0)]);
        player.run_command("Copy link");
        let link = player.copied_link();
        player.paste(&link);
        player.wait_for_words("Undo brings back yours");
        open_a_tab(&mut player);
        player.settle();
        assert_eq!((player.tab_names().len(), player.shows("Undo brings back yours")), (2, false));
    }
}
