//! Whatever the player drew or pasted can be got back after a restart, until it is saved without loss or
//! deleted.

use std::{collections::BTreeMap, fs, path::Path};

use bevy::{input::keyboard::Key, prelude::*};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use tempfile::TempDir;

use super::{
    editing::GLIDER,
    harness::Player,
    keeping::{drafts_in, patterns_in, quit, start},
    life::cells,
};
use crate::{
    app::screens::life::{DocumentCommand, LiveCells},
    life::{Cell, Pattern, Rule},
};

const ROW: [(i64, i64); 3] = [(0, 0), (1, 0), (2, 0)];

/// A player on a cleared canvas, whose Save dialog opens in the data folder.
pub fn start_cleared() -> (TempDir, Player) {
    let home = tempfile::tempdir().unwrap();
    let recent = serde_json::json!({ "version": 1, "files": [home.path().join("last.rle")] });
    fs::write(home.path().join("recent.json"), recent.to_string()).unwrap();
    let mut player = start(home.path());
    player.click("Clear");
    (home, player)
}

impl Player {
    /// Types the whole of `name` in the dialog for files, and presses `Enter`.
    pub fn enter_file_name(&mut self, name: &str) {
        self.wait_for_words("File name");
        // egui sees only the modifiers that are still down at the end of a frame.
        self.set_key(KeyCode::ControlLeft, Key::Control, bevy::input::ButtonState::Pressed);
        self.press_together(&[(KeyCode::KeyA, Key::Character("a".into()))]);
        self.set_key(KeyCode::ControlLeft, Key::Control, bevy::input::ButtonState::Released);
        self.settle();
        self.type_text(name);
        assert!(!self.shows(&format!("{name}.")), "the suggested extension is still there");
        self.press(KeyCode::Enter);
    }

    pub fn save_as(&mut self, name: &str, expected: &str) {
        self.choose_from_file_menu("Save as…");
        self.enter_file_name(name);
        self.wait_for_words(&format!("Saved {expected}."));
    }

    fn change_rule(&mut self, rule: &str) {
        self.app.world_mut().write_message(DocumentCommand::SetRule(rule.parse().unwrap()));
        self.settle();
    }

    fn step(&mut self) {
        let next = self.generation_and_population().0 + 1;
        self.press(KeyCode::KeyN);
        self.wait_until(1, |player| player.generation_and_population().0 >= next);
    }
}

/// The generation and the population of each draft that is left after `play`.
fn drafts_after(play: impl FnOnce(&mut Player)) -> Vec<(u128, u128)> {
    let (home, mut player) = start_cleared();
    play(&mut player);
    quit(player);
    quit(start(home.path()));
    drafts_in(home.path())
}

#[test]
fn each_generation_that_was_drawn_on_is_kept_through_clear_and_reset() {
    for ending in ["Clear", "Reset"] {
        let drafts = drafts_after(|player| {
            player.draw(ROW);
            player.step();
            player.draw([(9, 9)]);
            player.click(ending);
        });
        assert_eq!(drafts, [(0, 3), (1, 4)], "{ending}");
    }
}

#[test]
fn a_drawing_is_kept_when_it_dies_out_or_its_rule_is_changed() {
    let died_out = drafts_after(|player| {
        player.draw([(0, 0), (5, 5)]);
        player.step();
        player.draw([(3, 3)]);
    });
    assert_eq!(died_out, [(0, 2), (1, 1)]);
    let with_history = drafts_after(|player| {
        player.draw(GLIDER);
        player.step();
        player.press_with_shift(KeyCode::KeyH);
    });
    assert_eq!(with_history, [(0, 5)]);
    let circuit = drafts_after(|player| {
        player.paste("x = 4, y = 1, rule = WireWorld\nBA2C!");
        player.change_rule("Life");
    });
    assert_eq!(circuit, [(0, 1), (0, 4)]);
}

#[test]
fn trying_a_drawing_again_and_again_leaves_one_draft_and_soups_leave_none() {
    let drafts = drafts_after(|player| {
        for place in GLIDER {
            player.draw([place]);
            player.step();
            player.click("Reset");
        }
        for _ in 0..3 {
            player.click("Random");
        }
    });
    assert_eq!(drafts, [(0, 5)]);
}

#[test]
fn undo_brings_back_a_draft_but_not_one_for_every_step() {
    let unerased = drafts_after(|player| {
        player.draw([(0, 0), (5, 5), (5, 5)]);
        player.click("Undo");
        player.click("Clear");
    });
    assert_eq!(unerased, [(0, 1), (0, 2)]);
    let undone = drafts_after(|player| {
        player.draw(GLIDER);
        (0..3).for_each(|_| player.click("Undo"));
    });
    assert_eq!(undone, [(0, 2), (0, 5)]);
}

#[test]
fn a_draft_goes_only_when_its_own_cells_are_saved_without_loss() {
    let saved = drafts_after(|player| {
        player.draw(GLIDER);
        player.save_as("glider", "glider.rle");
    });
    assert_eq!(saved, []);
    let later = drafts_after(|player| {
        player.draw(GLIDER);
        player.step();
        player.save_as("glider", "glider.rle");
        assert!(player.shows("The file has generation 1. The drawing at generation 0 stays under File"));
    });
    assert_eq!(later, [(0, 5)]);
    let lossy = drafts_after(|player| {
        player.paste("x = 4, y = 1, rule = WireWorld\nBA2C!");
        player.save_as("wire.cells", "wire.cells");
    });
    assert_eq!(lossy, [(0, 4)]);
}

#[test]
fn a_saved_drawing_is_not_overwritten_with_a_later_generation() {
    let (home, mut player) = start_cleared();
    player.draw(GLIDER);
    player.save_as("glider", "glider.rle");
    player.step();
    player.press_with_ctrl(KeyCode::KeyS);
    player.wait_for_words("File name");
    player.press(KeyCode::Enter);
    player.wait_for_words("Saved glider, generation 1.rle.");
    assert_eq!(Pattern::open(home.path().join("glider.rle")).unwrap().generation(), 0);
}

#[test]
fn the_list_shows_a_date_and_opens_and_deletes_drafts() {
    let (home, mut player) = start_cleared();
    for count in 0..5 {
        player.draw(ROW.map(|(x, y)| (x - 9 + 4 * count, y)));
        player.step();
    }
    player.click("Clear");
    quit(player);
    // As versions that kept no date in the name wrote it.
    let old = Pattern::from_cells(cells(GLIDER)).unwrap();
    old.save(home.path().join("unsaved/Old 1, generation 0.mc.gz")).unwrap();

    let mut player = start(home.path());
    player.choose_from_file_menu("Unsaved work…");
    player.wait_for_words("3 versions in between");
    player.wait_for_words(" · 3 cells");
    assert!(player.shows(&chrono::Local::now().format("%b %Y, ").to_string()));
    player.click("Delete Untitled, generation 4");
    assert_eq!(drafts_in(home.path()).len(), 6);
    player.click("Delete for good");
    assert_eq!(drafts_in(home.path()).len(), 5);
    player.click("Old 1, generation 0");
    player.wait_until(0, |player| player.live() == cells(GLIDER));

    player.choose_from_file_menu("Unsaved work…");
    player.wait_for_words("Untitled, generation 0");
    player.click("Untitled, generation 0");
    player.wait_until(0, |player| player.live() == cells(ROW.map(|(x, y)| (x - 9, y))));
    player.save_as("row", "row.rle");
    player.choose_from_file_menu("Unsaved work…");
    player.wait_for_words("Delete all…");
    assert_eq!(drafts_in(home.path()).len(), 4);
    player.click("Delete all…");
    player.click("Delete all for good");
    assert!(player.shows("There is none."));
    quit(player);
    quit(start(home.path()));
    assert_eq!(drafts_in(home.path()), []);
}

#[test]
fn strokes_on_a_large_running_pattern_keep_only_what_was_added() {
    let (home, mut player) = start_cleared();
    let path = home.path().join("soup.rle");
    Pattern::soup(2800, 2800, 0.5, &mut Xoshiro256PlusPlus::seed_from_u64(1)).save(&path).unwrap();
    player.drop_file(&path);
    player.wait_for_title("soup.rle");
    player.click("Pause");
    for _ in 0..2 {
        player.step();
        player.paste("60o!");
        player.press(KeyCode::Enter);
    }
    quit(player);
    let drafts = drafts_in(home.path());
    assert!(matches!(drafts[..], [(1, 1..=60), (2, 100_000..)]), "{drafts:?}");
}

/// A generation, and the state of each cell in it that is not 0.
type Snapshot = (u128, BTreeMap<Cell, u8>);

fn snapshot(pattern: &Pattern) -> Snapshot {
    (pattern.generation, pattern.cells.cells().map(|cell| (cell, pattern.cells.state(cell))).collect())
}

/// What the player has made and has not saved or erased. It knows nothing of how drafts are kept.
#[derive(Default)]
struct Owed(Vec<Snapshot>);

impl Owed {
    fn forget_those_in(&mut self, (generation, cells): &Snapshot) {
        self.0.retain(|(owed_at, owed)| {
            owed_at != generation || owed.iter().any(|(cell, state)| cells.get(cell) != Some(state))
        });
    }

    /// A cell that is clicked, and so erased or given another state, has been deleted on purpose.
    fn add_click(&mut self, before: &Snapshot, after: Snapshot) {
        for (_, owed) in self.0.iter_mut().filter(|(generation, _)| *generation == after.0) {
            owed.retain(|cell, _| before.1.get(cell).is_none_or(|state| after.1.get(cell) == Some(state)));
        }
        self.0.push(after);
    }

    fn assert_kept_in(&self, home: &Path, log: &[u32]) {
        let mut missing = Self(self.0.iter().filter(|(_, cells)| !cells.is_empty()).cloned().collect());
        for pattern in &patterns_in(home) {
            missing.forget_those_in(&snapshot(pattern));
        }
        assert!(missing.0.is_empty(), "lost {:?} after the actions {log:?}", missing.0);
    }
}

/// Does one thing that draws nothing, but may replace cells.
fn replace_cells(player: &mut Player, rng: &mut Xoshiro256PlusPlus) {
    use KeyCode::{
        Delete, KeyA, KeyB, KeyC, KeyD, KeyH, KeyN, KeyR, KeyT, KeyV, KeyW, KeyX, KeyY, KeyZ, PageDown,
    };
    match rng.random_range(0..14) {
        0..3 => player.press(*[KeyC, KeyR, KeyR, KeyB, PageDown].choose(rng).unwrap()),
        3..6 => (0..rng.random_range(1..4)).for_each(|_| player.press_with_ctrl(KeyZ)),
        6..8 => player.press_with_ctrl(*[KeyY, KeyY, KeyY, KeyT, KeyD, KeyW, KeyW].choose(rng).unwrap()),
        8 => player.press_with_shift(*[KeyH, KeyR].choose(rng).unwrap()),
        9 | 10 => {
            player.change_rule(["Life", "WireWorld", "Brian's Brain", "B36/S23:T6,6"].choose(rng).unwrap())
        }
        11 => {
            player.app.world_mut().write_message(DocumentCommand::OpenFromLibrary("Glider"));
            player.settle();
        }
        _ => {
            player.press_with_ctrl(KeyA);
            match rng.random_range(0..4) {
                0 => player.press(Delete),
                1 => player.press_with_ctrl(KeyX),
                _ => player.press_with_shift(*[KeyV, KeyN].choose(rng).unwrap()),
            }
        }
    }
}

#[test]
fn no_run_of_commands_and_restarts_loses_what_was_drawn_or_pasted() {
    let seeds = std::env::var("NINEFOLD_SEEDS").map_or(3, |count| count.parse().unwrap());
    let live = |player: &Player| snapshot(player.resource::<LiveCells>());
    for seed in 0..seeds {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let ((home, mut player), mut owed, mut log) = (start_cleared(), Owed::default(), Vec::new());
        for turn in 0..120 {
            let (before, action) = (live(&player), rng.random_range(0..100));
            log.push(action);
            match action {
                0..30 => {
                    player.press(
                        *[KeyCode::KeyD, KeyCode::KeyD, KeyCode::KeyD, KeyCode::KeyE]
                            .choose(&mut rng)
                            .unwrap(),
                    );
                    player.click_at(player.spot(rng.random_range(-3..3), rng.random_range(-3..3)));
                    if live(&player) != before {
                        owed.add_click(&before, live(&player));
                    }
                }
                30..40 => {
                    player
                        .paste(["3o$obo!", "x = 3, y = 1, rule = WireWorld\nBAC!"].choose(&mut rng).unwrap());
                    if player.shows("Open by itself") {
                        (0..rng.random_range(0..3)).for_each(|_| player.press(KeyCode::KeyM));
                        player.press(KeyCode::Enter);
                    }
                    owed.0.extend(Some(live(&player)).filter(|after| *after != before));
                }
                40..54 => player.step(),
                54..90 => replace_cells(&mut player, &mut rng),
                90..96 => {
                    let name = format!("{turn}.{}", ["rle", "cells"].choose(&mut rng).unwrap());
                    player.save_as(&name, &name);
                    let is_plain = before.0 == 0 && player.resource::<LiveCells>().rule() == Rule::default();
                    if is_plain || name.contains("rle") {
                        owed.forget_those_in(&before);
                    }
                }
                _ => {
                    // Dropping it runs no more frames, as at Cmd+Q.
                    if action % 2 == 0 {
                        quit(player)
                    } else {
                        drop(player)
                    }
                    owed.assert_kept_in(home.path(), &log);
                    player = start(home.path());
                }
            }
        }
        quit(player);
        assert!(owed.0.len() > 5, "seed {seed} drew next to nothing");
        owed.assert_kept_in(home.path(), &log);
    }
}
