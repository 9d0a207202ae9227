//! Tests of Python scripts in the window. They need Python 3.

use std::fs;

use bevy::prelude::*;

use super::{
    editing::GLIDER,
    harness::Player,
    keeping::{drafts_in, quit, start},
    life::{blank_canvas, cells},
};
use crate::app::{
    screens::life::{Editor, Picked, Purpose, RunningScript, Tabs},
    ui::dialog::Dialog,
};

impl Player {
    /// Starts `source` as if it had been picked in the dialog. The folder must be kept until Python has read it.
    pub fn start_script(&mut self, source: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.py");
        fs::write(&path, format!("import golly as g, os, time\n{source}")).unwrap();
        self.app.world_mut().write_message(Picked { purpose: Purpose::RunScript, path });
        self.settle();
        folder
    }

    fn wait_for_script(&mut self) {
        self.wait_until(1, |player| !player.resource::<RunningScript>().is_running());
    }

    pub fn run_script(&mut self, source: &str) {
        let _folder = self.start_script(source);
        self.wait_for_script();
    }
}

fn with_glider() -> Player {
    let mut player = blank_canvas();
    player.draw(GLIDER);
    player
}

#[test]
fn a_script_from_the_file_menu_edits_the_selection_and_is_one_undo() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.py");
    let source =
        "g.clear(0); g.putcells(g.parse('3o!')); g.run(1); g.setcell(9, 9, 1); g.select([9, 9, 2, 1])";
    fs::write(&path, format!("import golly as g\n{source}\ng.exit('All done')")).unwrap();
    let mut player = with_glider();
    player.run_command("Select all");
    player.choose_from_file_menu("Run script…");
    player.enter_file_name(path.to_str().unwrap());
    player.wait_for_words("All done");
    player.wait_for_script();
    let result = cells([(1, -1), (1, 0), (1, 1), (9, 9)]);
    assert!(player.live() == result && player.shows("2 × 1"));

    player.click("Undo");
    assert_eq!((player.live(), player.generation_and_population().0), (cells(GLIDER), 0));
    player.click("Redo");
    assert_eq!(player.live(), result);
    player.click("Reset");
    assert_eq!(player.live(), cells([(0, 0), (1, 0), (2, 0)]));
}

#[test]
fn a_script_that_changes_nothing_or_only_runs_leaves_the_pattern_its_own() {
    let mut player = Player::on(crate::app::Screen::Life);
    let name = player.resource::<Editor>().name().to_owned();
    player.run_script("g.run(9); g.update(); g.reset()");
    assert!(!player.resource::<Editor>().can_undo());
    player.run_script("g.run(60)");
    let editor = player.resource::<Editor>();
    assert!(editor.name() == name && !editor.has_unsaved_work());
    player.click("Step back");
    player.wait_until(1, |player| player.generation_and_population().0 == 59);
}

#[test]
fn layers_become_tabs_and_one_undo_puts_them_all_back() {
    let mut player = with_glider();
    player.run_script(
        "g.setname('a'); g.addlayer(); g.setname('b'); g.setcell(0, 0, 1); g.addlayer(); g.setname('c')",
    );
    assert_eq!(player.tab_names(), ["a", "b", "c"]);
    player.run_script(
        "g.setlayer(0); g.dellayer(); g.setcell(1, 1, 1); g.movelayer(0, 1); g.duplicate(); g.setname('d')",
    );
    for _ in 0..2 {
        assert_eq!((player.tab_names(), player.live().len()), (vec!["c", "b", "d"], 2));
        player.click("Undo");
        assert_eq!((player.tab_names(), player.resource::<Tabs>().shown()), (vec!["a", "b", "c"], 2));
        player.click("Redo");
    }
    player.click("Undo");
    player.click("2  b");
    assert_eq!(player.live(), cells([(0, 0)]));
    player.click("Undo");
    assert_eq!((player.tab_names(), player.live()), (vec!["Untitled"], cells(GLIDER)));
}

#[test]
fn a_script_that_fails_loops_or_is_killed_loses_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut player = start(home.path());
    player.click("Clear");
    player.draw(GLIDER);
    for (ending, words) in [("1 / 0", "ZeroDivisionError"), ("os._exit(9)", "ended early")] {
        player.run_script(&format!("g.new('x'); g.setcell(7, 7, 1); g.update(); {ending}"));
        assert!(player.shows(words) && player.live() == cells([(7, 7)]));
        player.press(KeyCode::Escape);
        player.click("Undo");
        assert_eq!(player.live(), cells(GLIDER));
    }
    let stubborn =
        "g.new('x'); g.update(); g.show('looping')\nwhile True:\n  try: time.sleep(99)\n  except: pass";
    let _folder = player.start_script(stubborn);
    player.wait_for_words("looping");
    assert!(player.live().is_empty());
    player.press(KeyCode::KeyS);
    player.click("Stop");
    player.wait_for_script();
    assert!(player.live().is_empty(), "a key that was pressed meanwhile does not act now");
    player.click("Undo");
    assert_eq!(player.live(), cells(GLIDER));

    let _folder = player.start_script(stubborn);
    player.wait_for_words("looping");
    quit(player);
    assert!(drafts_in(home.path()).contains(&(0, 5)));
}

#[test]
fn questions_are_dialogs_and_closing_one_ends_the_script() {
    let mut player = blank_canvas();
    let source = "g.setcell(int(g.getstring('Where?')), 0, 1); g.note(g.query('Sure?', '') + repr(g.opendialog('Pick'))); print('late')";
    let _folder = player.start_script(source);
    player.wait_for_words("Where?");
    player.type_text("4");
    player.press(KeyCode::Enter);
    player.wait_for_words("Sure?");
    assert_eq!(player.live(), cells([(4, 0)]));
    player.click("No");
    player.wait_for_words("File name");
    player.press(KeyCode::Escape);
    player.wait_until(1, |player| player.shows("No''"));
    player.press(KeyCode::Escape);
    player.wait_for_script();
    assert!(player.count::<Dialog>() == 0 && player.live().len() == 1);
}

#[test]
fn a_listening_script_gets_clicks_and_keys_and_escape_lets_it_clean_up() {
    let mut player = blank_canvas();
    let source = "g.getevent(); seen = ['ready']\ntry:\n  while True: seen += filter(None, [g.getevent()]); g.show('|'.join(seen))\nfinally: g.setcell(0, 5, 1)";
    let _folder = player.start_script(source);
    player.wait_for_words("ready");
    player.click_at(player.spot(3, -2));
    player.type_text("c");
    player.wait_for_words("ready|click 3 -2 left none|mup left|key c none|kup c");
    player.press(KeyCode::Escape);
    player.wait_for_script();
    assert_eq!(player.live(), cells([(0, 5)]));
}

#[test]
fn the_users_script_runs_from_the_list_or_its_key_but_never_by_being_opened() {
    let home = tempfile::tempdir().unwrap();
    let script = home.path().join("scripts/dot.py");
    fs::create_dir_all(script.with_file_name("")).unwrap();
    fs::write(&script, "import golly as g\ng.setcell(int(g.getpop()), 0, 1)").unwrap();
    let mut player = start(home.path());
    player.drop_file(&script);
    player.wait_for_words("Could not open dot.py");
    assert!(!player.resource::<RunningScript>().is_running());
    player.click("Clear");

    player.press_with_ctrl(KeyCode::KeyK);
    player.type_text("dot.py");
    player.wait_for_words("Script: dot.py");
    player.click("Change the key for Script: dot.py");
    player.press(KeyCode::F7);
    player.click("Script: dot.py");
    player
        .wait_until(1, |player| player.live().len() == 1 && !player.resource::<RunningScript>().is_running());
    quit(player);

    let mut player = start(home.path());
    player.press_with_ctrl(KeyCode::KeyK);
    player.type_text("dot.py");
    player.wait_for_words("Script: dot.py");
    player.press(KeyCode::Escape);
    player.press(KeyCode::F7);
    player.wait_until(1, |player| player.live().len() == 2);
}
