//! Exporting everything as one file, and importing it elsewhere.

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
};

use bevy::prelude::*;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    drafts::start_cleared,
    editing::GLIDER,
    harness::Player,
    keeping::{drafts_in, quit, start, with_samples},
};
use crate::{
    app::{Screen, feedback::achievements::Achievements, screens::life::HuntCollection, ui::Settings},
    life::Rule,
};

impl Player {
    fn export_everything(&mut self, path: &Path) {
        self.press_with_ctrl(KeyCode::Comma);
        self.click("Export everything…");
        self.enter_file_name(path.to_str().unwrap());
        self.wait_for_words("Exported");
    }

    fn soups_by_seed(&self) -> Vec<u64> {
        self.resource::<HuntCollection>().of(Rule::default()).map(|(_, haul)| haul.soups).collect()
    }
}

const HUNT: &str = include_str!("../../../tests/samples/hunt-v1.json");

#[test]
fn everything_moves_to_another_machine_and_is_added_to_what_is_there_only_once() {
    let (old_home, stick) = (with_samples(), tempfile::tempdir().unwrap());
    let backup = stick.path().join("all.ninefold");
    fs::write(old_home.path().join("hunt.json"), HUNT).unwrap();
    fs::create_dir(old_home.path().join("rules")).unwrap();
    fs::write(old_home.path().join("rules/Mine.rule"), "theirs").unwrap();
    let mut old = start(old_home.path());
    old.export_everything(&backup);

    let (home, mut player) = start_cleared();
    player.draw([(7, 7)]);
    quit(player);
    let mut hunt: serde_json::Value = serde_json::from_str(HUNT).unwrap();
    hunt["hauls"][0][0]["seed"] = "another".into();
    fs::write(home.path().join("hunt.json"), hunt.to_string()).unwrap();
    fs::create_dir(home.path().join("rules")).unwrap();
    fs::write(home.path().join("rules/Mine.rule"), "ours").unwrap();
    for words in ["1 new tab in Life, and 3 new files", "0 new tabs in Life, and 0 new files"] {
        let mut player = start(home.path());
        player.press_with_ctrl(KeyCode::Comma);
        player.click("Import a backup…");
        player.enter_file_name(backup.to_str().unwrap());
        player.wait_for_words(words);
        quit(player);
    }

    let mut player = start(home.path());
    assert_eq!(player.tab_names(), ["Untitled", "Café glider"]);
    assert_eq!(drafts_in(home.path()), [(0, 1), (0, 5), (4, 5)]);
    assert_eq!(player.resource::<Achievements>(), old.resource::<Achievements>());
    assert_eq!(player.resource::<Settings>(), old.resource::<Settings>());
    assert_eq!((player.board(), player.session().score()), (old.board(), old.session().score()));
    assert_eq!(player.duel().to_string(), old.duel().to_string());
    let rules =
        ["Mine.rule", "(2) Mine.rule"].map(|name| fs::read_to_string(home.path().join("rules").join(name)));
    assert_eq!(rules.map(Result::unwrap), ["ours", "theirs"]);
    assert_eq!(player.soups_by_seed(), [3, 3]);
    player.click("Library");
    player.click("Hunt");
    assert!(player.shows("6 soups"));
}

#[test]
fn the_samples_of_a_backup_and_of_the_latest_life_file_open_whole() {
    let earlier_home = with_samples();
    let earlier = start(earlier_home.path());

    let home = tempfile::tempdir().unwrap();
    fs::copy("tests/samples/life-v3.gz", home.path().join("life.gz")).unwrap();
    let player = start(home.path());
    assert_eq!((player.tab_names(), player.live()), (vec!["Café glider"], earlier.live()));
    quit(player);
    assert_eq!(drafts_in(home.path()), [(0, 5), (4, 5)]);

    let (home, mut player) = start_cleared();
    player.drop_file(Path::new("tests/samples/backup-v1.ninefold"));
    player.wait_for_words("Imported");
    assert_eq!(player.tab_names(), ["Untitled", "Café glider"]);
    assert_eq!(player.resource::<Achievements>(), earlier.resource::<Achievements>());
    assert_eq!(player.board(), earlier.board());
    quit(player);
    assert_eq!(drafts_in(home.path()), [(0, 5), (4, 5)]);
}

#[test]
fn a_finished_game_counts_once_however_often_it_is_imported() {
    let (home, mut player) = start_cleared();
    let backup = home.path().join("all.ninefold");
    player.press(KeyCode::Digit2);
    player.click("Choose the opponent");
    player.click("A friend here");
    player.play(&[0, 3, 1, 4, 2]);
    player.export_everything(&backup);
    for _ in 0..2 {
        player.drop_file(&backup);
        player.wait_for_words("Imported");
        assert_eq!((player.screen(), player.session().score().wins), (Screen::TicTacToe, [1, 0]));
        player.click("Dismiss");
        player.press(KeyCode::KeyN);
    }
}

fn archive_of(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_bad_backup_is_explained_and_writes_nothing_outside_its_folders() {
    let (home, mut player) = start_cleared();
    player.draw(GLIDER);
    let manifest = ("backup.json", r#"{"version": 1}"#);
    let strays =
        ["../stray", "unsaved/../stray", "unsaved/..", "requests/stray", "/stray"].map(|name| (name, "x"));
    let stars = ("progress.json", r#"{"version": 1, "duels": {"easy": 1}}"#);
    let cases = [
        (b"3o!".to_vec(), "is no backup"),
        (archive_of(&[stars]), "is no backup"),
        (archive_of(&[("backup.json", r#"{"version": 2}"#)]), "it is from a newer version"),
        (archive_of(&[manifest, ("duel.json", "{"), stars]), "Its duel.json is damaged"),
        (archive_of(&[&[manifest], &strays[..]].concat()), "but for 5 parts"),
    ];
    for (bytes, words) in cases {
        let path = home.path().join("bad.ninefold");
        fs::write(&path, bytes).unwrap();
        player.drop_file(&path);
        player.wait_for_words(words);
        player.click("Dismiss");
    }
    assert_eq!((player.live().len(), player.resource::<Achievements>().duels.len()), (5, 1));
    assert!(!home.path().join("stray").exists() && !home.path().join("requests").exists());
}
