//! Asking for a pattern: predecessors, completions, collisions and eaters.

use bevy::prelude::*;

use super::{
    editing::{GLIDER, moved},
    harness::Player,
    life::{blank_canvas, cells},
};
use crate::{
    app::screens::life::{Clock, LiveCells},
    life::{Pattern, search::lettering},
};

const BLOCK: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
const ROW: [(i64, i64); 3] = [(0, 0), (1, 0), (2, 0)];

impl Player {
    fn cells_after(&self, generations: u128) -> Pattern {
        self.resource::<LiveCells>().after(generations).unwrap()
    }

    fn choose_for_selection(&mut self, item: &str) {
        self.click("More for the selection");
        self.click(item);
    }
}

#[test]
fn a_predecessor_of_a_drawing_plays_in_a_new_tab_and_pauses_on_the_drawing() {
    let mut player = blank_canvas();
    player.draw(BLOCK);
    player.click("Inspector");
    player.click("What came before?");
    player.wait_for_words("Found: 3 cells");
    player.click("Play it");
    player.wait_for_title("What came before");
    assert_eq!((player.tab_names().len(), player.generation_and_population()), (2, (0, 3)));
    player.wait_until(1, |player| !player.resource::<Clock>().is_running());
    assert_eq!((player.generation_and_population().0, player.live()), (1, cells(BLOCK)));
}

#[test]
fn a_link_to_the_predecessor_of_a_word_pauses_on_the_word() {
    let mut sender = blank_canvas();
    sender.run_command("What came before?");
    sender.click("A word");
    sender.type_text("ж");
    sender.settle();
    assert!(sender.shows("no “Ж”"));
    sender.click("A word");
    sender.type_text("Hi");
    sender.wait_for_words("Found: ");
    sender.click("Copy link");
    let link = sender.copied_link();
    assert!(sender.has_control("Save GIF…") && sender.shows("pasted into Ninefold"));

    let mut player = blank_canvas();
    player.paste(&link);
    player.wait_for_title("What came before");
    player.wait_until(1, |player| !player.resource::<Clock>().is_running());
    assert_eq!(player.live(), lettering::write("HI").unwrap().cells().collect());
}

#[test]
fn a_word_is_still_there_when_the_dialog_opens_again_and_its_gif_rests_on_it() {
    let (mut player, folder) = (blank_canvas(), tempfile::tempdir().unwrap());
    player.run_command("What came before?");
    player.click("A word");
    player.type_text("I");
    player.click("Close");
    player.run_command("What came before?");
    player.wait_for_words("Found: ");
    player.click("Save GIF…");
    let path = folder.path().join("word.gif");
    player.enter_file_name(path.to_str().unwrap());
    player.wait_for_words("Exported word.gif.");
    player.wait_until(1, |player| !player.resource::<Clock>().is_running());
    assert_eq!(player.live(), lettering::write("I").unwrap().cells().collect());
    let frames = gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap().into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [100, 300]);
}

#[test]
fn a_search_under_an_unsuitable_rule_says_why_it_cannot_be_made() {
    let mut player = blank_canvas();
    player.paste("x = 2, y = 1, rule = /2/3\n2A!");
    player.wait_until(0, |player| player.rule() != "B3/S23");
    player.run_command("What came before?");
    assert!(player.shows("needs a two-state rule"));
}

#[test]
fn a_completion_needs_a_selection_and_one_without_room_is_proved_to_have_none() {
    let mut player = blank_canvas();
    player.draw(ROW);
    player.run_command("Complete this…");
    assert!(player.shows("select the space"));
    player.run_command("Select all");
    player.run_command("Complete this…");
    player.wait_for_words("Proved: it cannot be done");
}

#[test]
fn a_completion_adds_the_fewest_cells_as_one_edit() {
    let mut player = blank_canvas();
    player.draw(ROW);
    player.click("Select");
    player.drag_between((-2, -2), (4, 3));
    player.choose_for_selection("Complete this…");
    player.wait_for_words("Found: 7 cells, the fewest");
    player.click("Put it in");
    assert!(player.live().len() == 7 && player.live().is_superset(&cells(ROW)));
    assert_eq!(player.live(), player.cells_after(1).cells().collect());
    player.click("Undo");
    assert_eq!(player.live(), cells(ROW));
}

#[test]
fn a_chosen_collision_places_the_floating_glider_or_moves_the_selected_one() {
    let mut player = blank_canvas();
    player.draw(BLOCK);
    player.paste("bo$2bo$3o!");
    player.point_at(player.spot(-8, -4));
    player.press_with_shift(KeyCode::KeyX);
    player.wait_for_words("12 collisions");
    player.click("Both vanish");
    assert!(player.live().len() == 9 && player.cells_after(100).is_empty());
    assert!(!player.has_control("Let go"));

    player.click("Undo");
    player.draw(moved(&GLIDER, -9, -4));
    player.double_click(-8, -4);
    player.choose_for_selection("Find a collision…");
    player.wait_for_words("12 collisions");
    player.click("A block");
    assert_eq!((player.live().len(), player.cells_after(100).population()), (9, 4));
}

#[test]
fn a_chosen_eater_takes_the_selected_glider() {
    let mut player = blank_canvas();
    player.draw(GLIDER);
    player.run_command("Select all");
    player.choose_for_selection("Eat this…");
    player.wait_for_words("the smallest first");
    player.click("Fishhook");
    assert_eq!((player.live().len(), player.cells_after(100).population()), (12, 7));
}
