//! Every screen and dialog, on a phone either way up and on a desktop, with both sizes of text.
//!
//! To add a dialog, add a line to one of the tables. `NINEFOLD_SCENE=name` checks only the scenes with that
//! in their names.

use bevy::prelude::*;

use super::{friends::link_to_moves, harness::Player, keeping::start};
use crate::{
    app::{
        Screen,
        runtime::Notices,
        screens::{common::course::CourseCommand, life::HuntCollection},
        ui::Settings,
    },
    life::{
        Cell,
        exercise::{CHALLENGES, LESSONS},
        hunt::Recipe,
    },
    tictactoe::{Square, puzzle::LADDER},
};

const DESKTOP: Vec2 = Vec2::new(1280.0, 720.0);
const PHONES: [Vec2; 2] = [Vec2::new(360.0, 640.0), Vec2::new(568.0, 320.0)];

/// A name, and how to get there from the screen as it first opens, in a window of desktop size.
type Scene = (&'static str, fn(&mut Player));

const MENU: &[Scene] = &[
    ("menu", |_| {}),
    ("menu's help", |player| player.run_command("Help")),
    ("settings", |player| player.run_command("Settings")),
    ("reset progress", |player| press_each(player, &["Settings", "Reset progress…"])),
    ("server", |player| press_each(player, &["Settings", "Server for live games…"])),
    ("menu with friends", |player| {
        player.press(KeyCode::Digit7);
        press_each(player, &["New game", "Play by message", "Menu"]);
    }),
];

const LIFE: &[Scene] = &[
    ("life", |_| {}),
    ("life's help", |player| player.run_command("Help")),
    ("commands", |player| player.run_command("Commands and keys…")),
    ("file menu", |player| player.press_by_name("File")),
    ("library", |player| player.run_command("Library")),
    ("my folder", |player| press_each(player, &["Library", "My folder"])),
    ("hunt", |player| press_each(player, &["Library", "Hunt"])),
    ("finds", |player| {
        player.app.insert_resource(finds_with_long_names());
        press_each(player, &["Library", "Hunt"]);
        assert!(player.has_control("Glider-producing switch engine"));
    }),
    ("what came before", |player| {
        player.run_command("What came before?");
        player.press_by_name("A word");
        player.wait_for_words("Looking for fewer");
        player.press_by_name("Stop");
    }),
    ("complete this", |player| {
        player.run_command("Clear");
        player.draw([(0, 0), (1, 0), (0, 1)]);
        run_each(player, &["Select all", "Complete this…"]);
        player.wait_for_words("the fewest");
    }),
    ("eaters", |player| {
        player.run_command("Clear");
        player.draw(super::editing::GLIDER);
        run_each(player, &["Select all", "Eat this…"]);
        player.wait_for_words("the smallest first");
    }),
    ("inspector", |player| {
        player.run_command("Identify");
        player.wait_until(0, |player| !player.shows("Running it ahead"));
    }),
    ("tabs and states", |player| {
        player.run_command("Duplicate the tab");
        player.run_command("History on or off");
    }),
    ("selection", |player| player.run_command("Select all")),
    ("stamp in hand", |player| press_each(player, &["Library", "Stamp block into the pattern", "Library"])),
    ("place and size", |player| run_each(player, &["Select all", "Place and size…"])),
    ("save as a stamp", |player| run_each(player, &["Select all", "Save as a stamp…"])),
    ("rule", |player| player.run_command("Change the rule…")),
    ("go to", |player| player.run_command("Go to generation")),
    ("step size", |player| player.run_command("Step size…")),
    ("look ahead", |player| player.run_command("Look ahead with the ghost…")),
    ("name and comments", |player| player.run_command("Name and comments…")),
    ("random fill", |player| player.run_command("Random fill…")),
    ("copy as", |player| player.run_command("Copy as…")),
    ("post", |player| player.paste(super::posts::POST)),
    ("label", |player| {
        player.run_command("Add a label");
        player.tap_at(player.stage().center());
    }),
    ("export", |player| player.run_command("Export a picture…")),
    ("script's question", |player| {
        let _folder =
            player.start_script("g.getstring('How many columns and rows, and how wide a gap?', '4 3 5')");
        player.wait_for_words("How many");
    }),
    ("running script", |player| {
        let _folder = player
            .start_script("g.show('The glider is on its way, and will arrive shortly.'); time.sleep(99)");
        player.wait_for_words("on its way");
    }),
    ("script's output", |player| player.run_script("print(*range(30), sep='\\n'); 1 / 0")),
    ("open", |player| player.run_command("Open…")),
    ("save as", |player| player.run_command("Save as…")),
    ("unsaved work", |player| {
        player.run_command("Clear");
        player.draw([(0, 0), (1, 0)]);
        run_each(player, &["Clear", "Unsaved work…"]);
        player.wait_until(0, |player| player.has_control("Delete all…"));
        player.press_by_name("Delete all…");
    }),
];

const TIC_TAC_TOE: &[Scene] = &[
    ("tic-tac-toe", |_| {}),
    ("tic-tac-toe's help", |player| player.run_command("Help")),
    ("list of games", |player| player.press_by_name("Choose the game")),
    ("another board", |player| player.choose_game("Another board…")),
    ("15x15", |player| {
        player.choose_game("Gomoku");
        player.tap_at(player.place_of(Square::new(7, 7)));
    }),
    ("ultimate", |player| player.choose_game("Ultimate")),
    ("analysis and moves", |player| {
        run_each(player, &["Analysis", "Move list"]);
        player.wait_for_words("all proved");
    }),
    ("hint", |player| _ = player.hinted_square()),
    ("review", |player| {
        finish_game(player);
        player.wait_for_words("threw it away");
    }),
    ("brought to life", |player| {
        finish_game(player);
        player.run_command("Bring it to life");
    }),
    ("error", |player| {
        let mut notices = player.app.world_mut().resource_mut::<Notices>();
        notices.report("There is no link on the clipboard. Patterns are pasted in Life.");
    }),
];

const PUZZLES: &[Scene] = &[
    ("puzzle", |_| {}),
    ("last puzzle", |player| open_item(player, LADDER.items.len() - 1)),
    ("solved puzzle", Player::solve_puzzle),
];

const DUEL: &[Scene] = &[
    ("duel", |_| {}),
    ("duel's hint", |player| {
        player.tap_at(player.place_of(Square::new(4, 4)));
        player.run_command("Hint");
    }),
];

const FRIENDS: &[Scene] = &[
    ("no friends", |_| {}),
    ("play a friend", |player| player.run_command("New game")),
    ("what to play", |player| press_each(player, &["New game", "Classic"])),
    ("invitation", |player| {
        press_each(player, &["New game", "Host on this network"]);
        player.wait_for_words("Invite your friend");
    }),
    ("game not hosted", |player| {
        press_each(player, &["New game", "Host on this network"]);
        player.wait_for_words("Invite your friend");
        press_each(player, &["Close", "Stop hosting"]);
    }),
    ("stranger's server", |player| player.paste("https://games.example.org/#play/k3v9x2abq0zt")),
    ("move to send", |player| {
        press_each(player, &["New game", "Play by message"]);
        player.choose_square(1, 1);
    }),
    ("duel by message", |player| player.paste(&link_to_moves("duel-a1b1a2b2/e5"))),
    ("friend's review", |player| {
        player.paste(&link_to_moves("standard-3-3-3/a1b1b2c3a3a2c1"));
        player.wait_for_words("threw it away");
    }),
];

const LEARN: &[Scene] = &[
    ("lesson's failure", |player| {
        player.press_by_name("Loneliness, 2 of 2");
        player.click_cell(Cell::new(2, 2));
        player.run_exercise();
    }),
    ("lesson's end", Player::solve_exercise),
];

const CHALLENGE: &[Scene] = &[("challenge's end", Player::solve_exercise)];

fn press_each(player: &mut Player, names: &[&str]) {
    for name in names {
        player.press_by_name(name);
    }
}

fn run_each(player: &mut Player, names: &[&str]) {
    for name in names {
        player.run_command(name);
    }
}

/// A hunt's own finds depend on its random seed, so these stand in for the hardest to fit.
fn finds_with_long_names() -> HuntCollection {
    let objects = serde_json::json!({
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326": {"count": 1},
        "yl1152_1_59_0": {"count": 2},
        "xq4_27dee6": {"count": 888_888_888},
        "xq4_6frc": {"count": 888_888_888_888_u64},
    });
    let haul = serde_json::json!({
        "soups": 888_888_888_888_u64, "objects": objects, "longest_lived": [], "set_aside": 1, "first_set_aside": [7],
    });
    let collection =
        serde_json::json!({"version": 2, "symmetry": "C1", "hauls": [[Recipe::new("layout"), haul]]});
    serde_json::from_value(collection).unwrap()
}

fn finish_game(player: &mut Player) {
    player.click("Choose the opponent");
    player.click("A friend here");
    player.play(&[0, 1, 4, 8, 6, 3, 2]);
}

fn open_item(player: &mut Player, item: usize) {
    player.app.world_mut().write_message(CourseCommand::Open(item));
    player.settle();
}

/// It has folders, without which some dialogs do not open.
fn player_on(screen: Screen, is_touched: bool) -> (Player, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
    // Scrolling then takes no time.
    player.app.world_mut().resource_mut::<Settings>().reduced_motion = true;
    player.settle();
    if is_touched {
        player.tap_at(Vec2::ONE);
    }
    (player, folder)
}

/// The faults of what is showing, and of the sheet behind More, at each of the device's sizes.
fn faults_at_each_size(player: &mut Player, scene: &str, is_touched: bool) -> Vec<String> {
    let mut faults = Vec::new();
    for &size in if is_touched { &PHONES[..] } else { &[DESKTOP] } {
        for large_text in [false, true] {
            player.app.world_mut().resource_mut::<Settings>().large_text = large_text;
            player.resize(size.x, size.y);
            let mut found = player.layout_faults();
            let side = player.stage().size().min_element();
            if player.screen() != Screen::Life && side < 0.7 * size.min_element().min(500.0) {
                found.insert(format!("the stage is only {side} pixels across"));
            }
            // A tap on More would end an error's notice.
            if player.has_control("More") && !player.is_covered_by_dialog() && !player.has_control("Dismiss")
            {
                player.press_by_name("More");
                found.extend(player.layout_faults().iter().map(|fault| format!("with More open, {fault}")));
                player.press_by_name(if player.has_control("Less") { "Less" } else { "More" });
            }
            let text = if large_text { "large" } else { "normal" };
            faults.extend(
                found.iter().map(|fault| format!("{scene}, {}x{}, {text} text: {fault}", size.x, size.y)),
            );
        }
    }
    faults
}

fn check(screen: Screen, scenes: &[Scene]) {
    let wanted = std::env::var("NINEFOLD_SCENE").unwrap_or_default();
    let mut faults = Vec::new();
    for (name, set_up) in scenes.iter().filter(|(name, _)| name.contains(&wanted)) {
        for is_touched in [false, true] {
            let (mut player, _folder) = player_on(screen, is_touched);
            set_up(&mut player);
            // A celebration's card is over by then.
            player.run_seconds(4);
            faults.extend(faults_at_each_size(&mut player, name, is_touched));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_menu_and_its_dialogs_fit() {
    check(Screen::Menu, MENU);
}

#[test]
fn life_and_its_dialogs_fit() {
    check(Screen::Life, LIFE);
}

#[test]
fn the_boards_fit() {
    check(Screen::TicTacToe, TIC_TAC_TOE);
    check(Screen::Puzzles, PUZZLES);
    check(Screen::Duel, DUEL);
}

#[test]
fn games_with_friends_fit() {
    check(Screen::Friends, FRIENDS);
}

#[test]
fn verdicts_fit() {
    check(Screen::Learn, LEARN);
    check(Screen::Challenges, CHALLENGE);
}

#[test]
fn every_lesson_and_challenge_fits_a_phone_with_its_hint() {
    let mut faults = Vec::new();
    for (screen, course) in [(Screen::Learn, &LESSONS), (Screen::Challenges, &CHALLENGES)] {
        let (mut player, _folder) = player_on(screen, true);
        player.app.world_mut().resource_mut::<Settings>().large_text = true;
        for size in PHONES {
            player.resize(size.x, size.y);
            for (item, exercise) in course.items.iter().enumerate() {
                open_item(&mut player, item);
                player.run_command("Hint");
                faults.extend(
                    player.layout_faults().iter().map(|fault| format!("{}, {size}: {fault}", exercise.title)),
                );
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_score_the_link_and_the_puzzles_name_need_no_sheet() {
    for (screen, status) in [
        (Screen::TicTacToe, "You 0, Easy 0"),
        (Screen::Puzzles, "One move wins, 1 of 8"),
        (Screen::Duel, "turns left"),
    ] {
        let (mut player, _folder) = player_on(screen, true);
        player.app.world_mut().resource_mut::<Settings>().large_text = true;
        for size in PHONES {
            player.resize(size.x, size.y);
            assert!(player.shows(status), "{screen:?} at {size}");
            player.control("Copy link");
            player.control("More");
        }
    }
}

#[test]
fn a_phones_library_shows_several_patterns_even_above_a_keyboard_and_closes_on_a_choice() {
    let (mut player, _folder) = player_on(Screen::Life, true);
    player.tap("Library");
    for (width, height, min_rows) in [(360.0, 640.0, 7), (568.0, 320.0, 3), (360.0, 330.0, 3)] {
        player.resize(width, height);
        let is_row =
            |rect: &&Rect| rect.width() > 0.6 * width && rect.width() < width - 50.0 && rect.max.y <= height;
        let rows = player.controls().iter().filter(is_row).count();
        assert!(rows >= min_rows, "{rows} rows at {width}x{height}");
    }
    player.press_by_name("Block");
    assert_eq!((player.live().len(), player.has_control("Close the library")), (4, false));
}

#[test]
fn the_check_finds_each_kind_of_fault() {
    use bevy_egui::{EguiPrimaryContextPass, egui};
    let (mut player, _folder) = player_on(Screen::TicTacToe, false);
    player.app.add_systems(EguiPrimaryContextPass, |gui: Res<crate::app::ui::Gui>| {
        egui::Area::new("stray".into()).fixed_pos([10.0, 10.0]).constrain(false).show(&gui, |ui| {
            ui.set_width(40.0);
            ui.add(egui::Label::new("Unbreakable").wrap());
            ui.put(
                egui::Rect::from_min_size([10.0, 780.0].into(), [80.0, 40.0].into()),
                egui::Button::new("Low"),
            );
        });
    });
    let faults = Vec::from_iter(player.layout_faults()).join("\n");
    for fault in ["\"Menu\" is covered", "\"Low\" is cut off", "\"Unbreakable\" has a word broken"] {
        assert!(faults.contains(fault), "{fault} is not in:\n{faults}");
    }
}
