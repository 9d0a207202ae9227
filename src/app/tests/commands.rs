//! The list of commands, and changing their keys.

use std::fs;

use bevy::prelude::*;

use super::{
    harness::Player,
    keeping::{quit, start},
    life::blank_canvas,
};
use crate::app::{
    Screen,
    input::{golly_keys, shortcuts::Shortcuts},
    runtime::storage::Persistent,
    screens::life::Clock,
    ui::Keymap,
};

impl Player {
    fn search_commands(&mut self, words: &str) {
        self.press_with_ctrl(KeyCode::KeyK);
        self.type_text(words);
    }

    /// Tells how many generations `key` moves a paused pattern by.
    fn steps_by(&mut self, key: KeyCode) -> u128 {
        let before = self.generation_and_population().0;
        self.press(key);
        self.run_seconds(1);
        self.generation_and_population().0 - before
    }
}

#[test]
fn a_command_is_found_by_its_words_and_run_by_enter_or_a_click() {
    let mut player = blank_canvas();
    player.search_commands("rand");
    player.press(KeyCode::ArrowDown);
    player.press(KeyCode::Enter);
    assert!(player.shows("Density"));
    player.search_commands("soup ran");
    player.click("Random cells (a soup)");
    assert!(player.window().title.ends_with("Random soup"));
    player.press(KeyCode::Digit2);
    player.search_commands("soup");
    assert!(player.shows("No command here"));
}

#[test]
fn a_new_key_is_taken_from_its_old_command_and_is_there_next_time() {
    let home = tempfile::tempdir().unwrap();
    let mut player = start(home.path());
    player.click("Pause");
    player.search_commands("next gen");
    player.click("Change the key for Next generation");
    player.press(KeyCode::ArrowUp);
    assert!(player.shows("cannot be changed"));
    player.click("Change the key for Next generation");
    player.press(KeyCode::KeyC);
    assert!(player.shows("no longer for “Clear”"));
    player.press(KeyCode::Escape);
    quit(player);

    let mut player = start(home.path());
    assert_eq!([KeyCode::KeyN, KeyCode::KeyC].map(|key| player.steps_by(key)), [0, 1]);
    assert!(!player.live().is_empty());
}

#[test]
fn the_samples_of_changed_keys_open() {
    for sample in [
        include_str!("../../../tests/samples/keys-v1.json"),
        include_str!("../../../tests/samples/keys-v2.json"),
    ] {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("keys.json"), sample).unwrap();
        let mut player = start(home.path());
        player.click("Pause");
        assert_eq!(player.steps_by(KeyCode::Space), 1);
    }
}

/// This fails if an id is changed, which would lose the keys that players have given to that command.
#[test]
fn every_command_that_version_1_could_store_has_its_id() {
    let keymap = Keymap::parse(include_bytes!("../../../tests/samples/keys-v1-every-command.json")).unwrap();
    let player = Player::on(Screen::Menu);
    let screens = [Screen::Life, Screen::TicTacToe, Screen::Learn, Screen::Puzzles, Screen::Duel];
    let shortcuts = player.resource::<Shortcuts>();
    let all: Vec<_> =
        screens.map(Some).into_iter().chain([None]).flat_map(|screen| shortcuts.of(screen)).collect();
    assert!(keymap.keys.len() > 80);
    for id in keymap.keys.keys() {
        assert!(all.iter().any(|shortcut| shortcut.id == *id), "{id}");
    }
}

#[test]
fn gollys_keys_are_chosen_and_given_up_with_one_click() {
    let mut player = Player::on(Screen::Life);
    for (preset, play) in [("Golly's keys", KeyCode::Enter), ("Ninefold's keys", KeyCode::Space)] {
        player.search_commands("");
        player.click(preset);
        player.press(KeyCode::Escape);
        let was_running = player.resource::<Clock>().is_running();
        player.press(play);
        assert_ne!(player.resource::<Clock>().is_running(), was_running, "{preset}");
    }
}

#[test]
fn gollys_keys_name_real_commands_and_no_two_of_lifes_share_a_key() {
    let player = Player::on(Screen::Life);
    let shortcuts = player.resource::<Shortcuts>();
    let all = || {
        shortcuts.of(Some(Screen::Life)).chain(shortcuts.of(None)).filter(|shortcut| shortcut.send.is_some())
    };
    for id in golly_keys::ids() {
        assert!(all().any(|shortcut| shortcut.id == id), "{id}");
    }
    for keymap in [Keymap::default(), golly_keys::keymap(shortcuts)] {
        let mut keys: Vec<_> = all().flat_map(|shortcut| shortcut.key_names(&keymap)).collect();
        keys.sort();
        assert_eq!(keys.array_windows().find(|[a, b]| a == b), None);
    }
}
