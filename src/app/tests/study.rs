//! Tests of studying games through the window: variations, past games, records, set-up positions, practice, and
//! the ways of playing that gomoku and four in a row add.

use std::fs;

use bevy::prelude::*;

use super::{
    harness::{CLIPBOARD, Player},
    keeping::{quit, start},
    tictactoe::{against, two_people},
};
use crate::{
    app::{Opponent, Screen, input::clipboard::Pasted},
    tictactoe::{Level, Mark, Rules, Square},
};

/// A game that X wins after mistakes by O, X and O.
const CARELESS: [usize; 7] = [0, 1, 2, 3, 4, 5, 8];

impl Player {
    fn paste_game(&mut self, text: &str) {
        self.app.world_mut().write_message(Pasted(text.to_owned()));
        self.settle();
    }

    fn copied_moves(&mut self) -> String {
        self.press_with_ctrl(KeyCode::KeyC);
        CLIPBOARD.take()
    }
}

#[test]
fn a_trial_move_is_a_variation_that_is_kept_with_the_game_and_never_scored() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.press(KeyCode::Digit2);
    player.click("Choose the opponent");
    player.click("A friend here");
    player.play(&[0, 3, 1, 4, 2]);
    player.click("Undo");
    player.play(&[8, 5]);
    assert_eq!((player.board().as_str(), player.tally()), ("XX./OOO/..X", ([1, 0], 0)));
    quit(player);

    let mut player = start(folder.path());
    player.press(KeyCode::Digit2);
    assert_eq!((player.board().as_str(), player.tally()), ("XX./OOO/..X", ([1, 0], 0)));
    player.click("New game");
    player.choose_game("Past games…");
    player.click("Classic: X won");
    assert_eq!((player.board().as_str(), player.tally()), ("XXX/OO./...", ([1, 0], 0)));
    player.click("Choose the variation");
    player.click("Try 5. X bottom right");
    assert_eq!(player.board(), "XX./OOO/..X");
    player.click("Delete variation");
    assert_eq!((player.board().as_str(), player.session().record().lines().len()), ("XX./OO./...", 1));
}

#[test]
fn the_review_marks_every_mistake_and_practice_sets_each_as_a_puzzle() {
    let mut player = two_people();
    player.play(&CARELESS);
    player.click("Moves");
    player.wait_for_words("Who stood better");
    assert!(player.shows("2. O top ??\nBetter: centre") && player.shows("3. X top right ??"));
    let graph = player.control("Graph of who stood better");
    player.click_at(Vec2::new(graph.min.x + 20.0, graph.center().y));
    assert_eq!(player.board(), ".../.../...");

    player.click("Practise your mistakes");
    assert!(player.shows("1 of 3") && !player.shows("Better"));
    player.play(&[8]);
    assert!(player.shows("There is better than bottom right"));
    player.play(&[4]);
    player.click("Next mistake");
    player.click("Show the answer");
    assert!(player.shows("threw away a win"));
    player.press(KeyCode::Escape);
    assert_eq!((player.screen(), player.session().record().lines().len()), (Screen::TicTacToe, 1));
}

#[test]
fn a_position_is_set_up_by_hand_and_played_on_against_any_level() {
    let mut player = against(Opponent::Computer(Level::Easy));
    player.choose_game("Set up a position");
    player.play(&[0, 1, 2]);
    player.click("Choose the opponent");
    player.click("Medium");
    player.click("Done");
    assert!(player.shows("over already"));
    player.play(&[2, 2, 4, 4]);
    player.click("X to move");
    player.click("Done");
    assert_eq!((player.board().as_str(), player.session().side()), ("XX./.O./...", Mark::O));

    player.click("Choose the opponent");
    player.click("Hard");
    player.play(&[8]);
    player.wait_for_computer();
    assert_eq!((player.board().as_str(), player.tally()), ("XXX/.O./..O", ([0, 0], 0)));
    assert!(player.copied_moves().contains("AB[aa][ba]AW[bb]PL[W]"));
}

#[test]
fn changing_the_opponent_keeps_the_board_and_leaves_the_game_out_of_the_score() {
    let mut player = two_people();
    player.play(&[0, 3, 1, 4, 8]);
    player.click("Choose the opponent");
    player.click("Medium");
    player.wait_for_computer();
    assert_eq!((player.board().as_str(), player.tally()), ("XX./OOO/..X", ([0, 0], 0)));
}

#[test]
fn a_game_is_pasted_copied_saved_and_dropped() {
    let mut player = against(Opponent::Computer(Level::Easy));
    player.paste_game("1. H8 I7 2. H8");
    assert!(player.shows(r#"move 3, "H8""#) && player.board() == ".../.../...");
    player.paste_game("1. H8 I7 2. I8");
    player.run_seconds(1);
    assert_eq!((player.session().rules(), player.copied_moves().as_str()), (Rules::GOMOKU, "h8 i7 i8"));

    let folder = tempfile::tempdir().unwrap();
    for (command, name) in [("Save as SGF…", "game.sgf"), ("Save as .psq…", "game.psq")] {
        let path_buf = folder.path().join(name);
        player.run_command(command);
        player.enter_file_name(path_buf.with_extension("").to_str().unwrap());
        player.press(KeyCode::KeyN);
        player.press(KeyCode::Digit1);
        player.send(FileDragAndDrop::DroppedFile { window: player.window_entity(), path_buf });
        player.settle();
        assert_eq!((player.screen(), player.copied_moves().as_str()), (Screen::TicTacToe, "h8 i7 i8"));
    }
}

#[test]
fn a_mark_drops_in_the_column_that_is_clicked_and_the_best_level_is_unbeatable_if_it_starts() {
    let mut player = two_people();
    player.choose_game("Four in a row");
    player.play(&[3, 38, 17]);
    for key in [KeyCode::Numpad7, KeyCode::ArrowLeft, KeyCode::Enter, KeyCode::Enter] {
        player.press(key);
    }
    assert_eq!(player.copied_moves(), "444733");

    let mut player = against(Opponent::Computer(Level::Best));
    player.choose_game("Four in a row");
    player.wait_for_strength();
    assert!(player.shows("Punishes every mistake") && !player.shows("Unbeatable"));
    player.click("Choose: You play");
    player.click("As O");
    player.wait_for_computer();
    assert!(player.shows("Unbeatable") && player.session().game().moves() == [Square::new(5, 3)]);
}

#[test]
fn swap2_is_played_from_either_side() {
    let mut player = against(Opponent::Computer(Level::Easy));
    player.choose_game("Gomoku");
    player.click("Choose: First move");
    player.click("Swap2: you open");
    // X is in the middle and O in a corner, so the computer takes X.
    player.play(&[112, 0, 113]);
    player.wait_for_computer();
    assert!(player.shows("The computer takes X") && player.session().side() == Mark::O);

    player.click("Choose: First move");
    player.click("Swap2: computer opens");
    player.wait_for_computer();
    player.click("Take X");
    player.wait_for_computer();
    assert_eq!((player.session().game().played(), player.session().side()), (4, Mark::X));

    player.click("New game");
    player.wait_for_computer();
    for _ in 0..2 {
        let square = player.session().position().legal_moves().next().unwrap();
        player.click_at(player.place_of(square));
    }
    player.wait_for_computer();
    assert!(!player.session().current().is_swapping && player.session().game().played() >= 5);
}

#[test]
fn the_samples_of_the_study_formats_open_whole_and_only_the_last_500_games_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut stored: serde_json::Value =
        serde_json::from_slice(include_bytes!("../../../tests/samples/games-v1.json")).unwrap();
    let latest = stored["games"][0].clone();
    stored["games"].as_array_mut().unwrap().extend((1..500).map(|ended| {
        let mut game = latest.clone();
        (game["ended"], game["opponent"]) = (ended.into(), "easy".into());
        game
    }));
    fs::write(folder.path().join("games.json"), stored.to_string()).unwrap();
    fs::write(
        folder.path().join("tictactoe.json"),
        include_bytes!("../../../tests/samples/tictactoe-v3.json"),
    )
    .unwrap();

    let mut player = start(folder.path());
    player.press(KeyCode::Digit2);
    assert!(player.session().is_in_variation() && player.tally() == ([1, 4], 2));
    player.run_command("Past games…");
    player.click("Four in a row: lost to Medium");
    assert_eq!((player.copied_moves().as_str(), player.session().record().lines().len()), ("1212121", 2));
    quit(player);
    let kept: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path().join("games.json")).unwrap()).unwrap();
    assert_eq!((kept["games"].as_array().unwrap().len(), &kept["games"][0]["ended"]), (500, &2.into()));
}

#[test]
fn a_finished_game_of_version_2_is_scored_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut stored: serde_json::Value =
        serde_json::from_slice(include_bytes!("../../../tests/samples/tictactoe-v2.json")).unwrap();
    stored["game"]["moves"] = serde_json::json!([[0, 0], [1, 0], [0, 1], [1, 1], [0, 2], [1, 2], [0, 3]]);
    fs::write(folder.path().join("tictactoe.json"), stored.to_string()).unwrap();
    for _ in 0..2 {
        let mut player = start(folder.path());
        player.press(KeyCode::Digit2);
        player.click("Redo");
        assert_eq!(player.tally(), ([3, 5], 1));
        quit(player);
    }
}

#[test]
fn a_resigned_game_stays_as_it_was_is_kept_once_and_does_not_displace_the_players_own() {
    let mut player = two_people();
    player.play(&[4]);
    player.paste_game("(;SZ[15];B[hh](;W[ii])(;W[ih]))");
    player.play(&[0]);
    assert!(player.session().is_in_variation() && player.shows("Practise your mistakes"));
    player.paste_game("h8 i7");
    assert_eq!((player.copied_moves().as_str(), player.session().record().lines().len()), ("h8 i7", 3));
    player.click("Undo");
    assert_eq!(player.board(), ".../.X./...");
}
