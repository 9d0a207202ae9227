//! Opening, saving and changing the rule, in the window.

use std::{fs, path::Path};

use bevy::{input::keyboard::Key, prelude::*};

use super::{drafts::start_cleared, harness::Player};
use crate::{
    app::{PatternSource, Screen, screens::life::LiveCells},
    life::{Cell, Pattern},
};

impl Player {
    pub fn drop_file(&mut self, path: &Path) {
        self.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path.to_owned() });
    }

    pub fn wait_for_title(&mut self, name: &str) {
        self.wait_until(0, |player| player.window().title == format!("Ninefold - Life - {name}"));
    }

    pub fn choose_from_file_menu(&mut self, item: &str) {
        self.click("File");
        self.click(item);
    }

    pub fn rule(&self) -> String {
        self.resource::<LiveCells>().rule().to_string()
    }
}

#[test]
fn a_dropped_file_opens_from_any_screen_with_its_rule_and_notices() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("marked.txt");
    fs::write(&path, "x = 4, y = 1, rule = B36/S23:P4,4\nobobo!").unwrap();
    let mut player = Player::on(Screen::TicTacToe);
    player.drop_file(&path);
    player.wait_for_title("marked.txt");
    player.click("Inspector");
    assert_eq!(player.live(), [Cell::new(-2, 0), Cell::new(0, 0)].into());
    assert!(player.rule() == "B36/S23:P4,4" && player.shows("HighLife") && player.shows("outside the grid"));
}

#[test]
fn a_failure_to_open_or_paste_leaves_the_pattern_untouched() {
    let mut player = Player::on(Screen::Life);
    player.run_seconds(1);
    let before = (player.live(), player.window().title.clone());
    player.drop_file(Path::new("no-such.rle"));
    player.wait_for_words("Could not open no-such.rle: there is no such file.");
    player.app.world_mut().write_message(PatternSource::Pasted("x = 1, y = 1, rule = JvN29\nA!".to_owned()));
    player.wait_for_words("von Neumann's");
    assert_eq!((player.live(), player.window().title.clone()), before);

    player.paste("  xq4_153\r\n");
    player.click("Open by itself");
    player.wait_for_title("xq4_153");
    assert_eq!(player.live().len(), 5);
}

#[test]
fn a_guess_is_announced_and_the_other_reading_is_one_click_away() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("squares.txt");
    fs::write(&path, "####\n#--#\n#--#\n####").unwrap();
    let mut player = Player::on(Screen::Life);
    player.drop_file(&path);
    player.wait_for_words("'#' for a live cell");
    assert_eq!(player.live().len(), 12);
    player.click("Take '-' as alive");
    player.wait_for_words("read the other way");
    assert_eq!(player.live().len(), 4);
    assert!(!player.shows("Take '-' as alive"));

    player.paste("0 0\n1 0\n2 0");
    player.click("Take as row and column");
    player.wait_for_words("read the other way");
    player.click("Open by itself");
    player.wait_for_title("Pasted pattern");
    assert_eq!(player.live(), [0, 1, 2].map(|y| Cell::new(0, y)).into());

    player.paste("0 0\n1 0\n2 0");
    player.wait_for_words("Take as row and column");
    player.press(KeyCode::Digit2);
    assert!(!player.shows("Read as a list"));
}

#[test]
#[cfg(unix)]
fn a_slow_file_shows_progress_and_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("slow.rle");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut player = Player::on(Screen::Life);
    player.drop_file(&pipe);
    player.settle();
    let writer = fs::OpenOptions::new().write(true).open(&pipe).unwrap();
    assert!(player.shows("Opening slow.rle"));
    player.run_frames(90, 1);
    assert_eq!(player.generation_and_population(), (30, 41), "the old pattern runs on meanwhile");

    player.click("Cancel");
    drop(writer);
    player.settle();
    assert!(!player.shows("slow.rle") && player.live().len() == 41);
}

#[test]
fn save_overwrites_an_opened_file_only_at_its_own_generation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("row.rle");
    fs::write(&path, "#C Keep me\nx = 4, y = 1\n4o!").unwrap();
    let mut player = Player::on(Screen::Life);
    player.drop_file(&path);
    player.wait_for_title("row.rle");
    player.click_at(player.spot(5, 5));
    player.choose_from_file_menu("Save");
    player.wait_for_words("Saved row.rle.");
    let saved = Pattern::open(&path).unwrap();
    assert_eq!((saved.population(), saved.comments()), (5, &["Keep me".to_owned()][..]));

    player.drop_file(&path);
    player.wait_until(0, |player| !player.shows("Opening"));
    player.run_seconds(3);
    player.press_with_ctrl(KeyCode::KeyS);
    player.wait_for_words("File name");
    player.type_text("later");
    for key in [KeyCode::End, KeyCode::Backspace, KeyCode::Backspace, KeyCode::Backspace] {
        player.press(key);
    }
    player.type_text("mc");
    player.press(KeyCode::Enter);
    player.wait_for_words("Saved later.mc.");
    let later = Pattern::open(folder.path().join("later.mc")).unwrap();
    assert_eq!((later.generation(), later.population()), (60, 6));
    assert_eq!(Pattern::open(&path).unwrap().generation(), 0);

    // It asks before it overwrites, also where the extension is left for it to add.
    player.choose_from_file_menu("Save as…");
    player.wait_for_words("later.mc");
    player.type_text("row");
    player.press(KeyCode::End);
    for _ in ".mc".chars() {
        player.press(KeyCode::Backspace);
    }
    player.press(KeyCode::Enter);
    player.wait_for_words("row.rle exists");
    assert_eq!(Pattern::open(&path).unwrap().generation(), 0);
    player.click("Replace");
    player.wait_for_words("Saved row.rle.");
    assert_eq!(Pattern::open(&path).unwrap().generation(), 60);

    // Another pattern has no file yet, whatever was saved before it.
    player.run_seconds(3);
    player.click("Library");
    player.click("Acorn");
    player.press_with_ctrl(KeyCode::KeyS);
    player.wait_for_words("File name");
}

#[test]
fn the_rule_picker_explains_a_mistake_and_its_change_can_be_undone() {
    let mut player = Player::on(Screen::Life);
    player.click("Rule: Life");
    player.click("Rule text");
    player.type_text("9");
    assert!(player.shows("The rule \"B3/S239\" counts 9 neighbours, but a cell has only 8."));
    player.click("Apply");
    assert_eq!((player.rule(), player.screen()), ("B3/S23".to_owned(), Screen::Life));

    player.click("Day & Night");
    player.click("Torus");
    player.click("Apply");
    assert_eq!((player.rule(), player.live().len()), ("B3678/S34678:T120,80".to_owned(), 36));
    player.click("Undo");
    assert_eq!(player.rule(), "B3/S23");
}

#[test]
fn drawing_and_soup_stay_inside_a_bounded_grid() {
    let mut player = super::life::blank_canvas();
    player.paste("x = 0, y = 0, rule = B3/S23:P10,6\n!");
    player.wait_for_title("Pasted pattern");
    player.drag(MouseButton::Left, &[player.spot(-20, 1), player.spot(20, 1)]);
    assert_eq!(player.live(), (-5..5).map(|x| Cell::new(x, 1)).collect());
    player.click("Random");
    assert!(player.live().iter().all(|cell| (-5..5).contains(&cell.x) && (-3..3).contains(&cell.y)));
    assert_eq!(player.rule(), "B3/S23:P10,6");
}

#[test]
fn a_name_with_a_slash_or_a_dot_is_saved_as_a_name() {
    let (home, mut player) = start_cleared();
    player.draw([(0, 0)]);
    for (typed, file) in
        [("c/2 ship", "c_2 ship.rle"), ("gun v1.2", "gun v1.2.rle"), ("gun v1.3.mc", "gun v1.3.mc")]
    {
        player.save_as(typed, file);
        assert_eq!(Pattern::open(home.path().join(file)).unwrap().population(), 1);
    }
}

#[test]
fn what_is_built_from_library_patterns_is_not_saved_as_their_discoverers_work() {
    let (home, mut player) = start_cleared();
    player.resize(1280.0, 1000.0);
    player.click("Library");
    for (name, steps) in [("glider", 0), ("glider", 6), ("block", 12)] {
        player.click(&format!("Stamp {name} into the pattern"));
        (0..steps).for_each(|_| player.press(KeyCode::ArrowRight));
        player.press(KeyCode::Enter);
    }
    player.save_as("stamped", "stamped.rle");
    let stamped = Pattern::open(home.path().join("stamped.rle")).unwrap();
    assert_eq!(
        (stamped.population(), stamped.name, stamped.author, stamped.comments),
        (14, None, None, vec![])
    );

    player.click("Glider");
    player.click_at(player.spot(6, 6));
    player.save_as("edited", "edited.rle");
    let edited = Pattern::open(home.path().join("edited.rle")).unwrap();
    assert_eq!((edited.name(), &edited.author), (Some("Glider, edited"), &None));
    assert!(edited.comments[0].starts_with("Edited from Glider, by "));
    player.click("Undo");
    assert_eq!(player.tab_names(), ["Glider"]);
}

#[test]
fn an_ending_that_runs_no_more_frames_finishes_a_save() {
    let (home, mut player) = start_cleared();
    let path = home.path().join("soup.rle");
    let soup = Pattern::soup(2000, 2000, 0.5, &mut rand::rng());
    soup.save(&path).unwrap();
    player.drop_file(&path);
    player.wait_for_title("soup.rle");
    fs::remove_file(&path).unwrap();
    player.queue_keys(&[(KeyCode::ControlLeft, Key::Control), (KeyCode::KeyS, Key::Dead(None))]);
    player.run_frames(2, 0);
    // All that Bevy does at Cmd+Q.
    player.app.world_mut().clear_all();
    assert_eq!(Pattern::open(&path).unwrap().population(), soup.population());
}
