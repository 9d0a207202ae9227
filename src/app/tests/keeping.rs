//! What comes back at the next start, and what happens when it cannot.

use std::{fs, path::Path};

use bevy::prelude::*;

use super::{editing::GLIDER, harness::Player, life::cells};
use crate::{
    app::{
        Launch, Opponent, PatternSource, Screen,
        feedback::achievements::Achievements,
        runtime::storage::Folders,
        screens::{
            lessons::Attempt,
            life::{Clock, Editor, Restoring, Viewpoint},
            tictactoe::Starter,
        },
        ui::Settings,
    },
    life::Pattern,
    tictactoe::{Level, Mark},
};

/// One of each format's version 1.
const SAMPLES: [(&str, &[u8]); 7] = [
    ("settings.json", include_bytes!("../../../tests/samples/settings-v1.json")),
    ("recent.json", include_bytes!("../../../tests/samples/recent-v1.json")),
    ("tictactoe.json", include_bytes!("../../../tests/samples/tictactoe-v1.json")),
    ("life.gz", include_bytes!("../../../tests/samples/life-v1.gz")),
    ("window.json", include_bytes!("../../../tests/samples/window-v1.json")),
    ("progress.json", include_bytes!("../../../tests/samples/progress-v1.json")),
    ("duel.json", include_bytes!("../../../tests/samples/duel-v1.json")),
];

pub fn start_with(folder: &Path, launch: Launch) -> Player {
    let folders = Folders { settings: folder.to_owned(), data: folder.to_owned() };
    let mut player = Player::launching(Launch { screen: Screen::Life, folders: Some(folders), ..launch });
    player.wait_until(0, |player| !player.resource::<Restoring>().is_busy() && !player.shows("Opening"));
    player
}

pub fn start(folder: &Path) -> Player {
    start_with(folder, default())
}

pub fn quit(mut player: Player) {
    player.press_with_ctrl(KeyCode::KeyQ);
}

pub fn with_samples() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in SAMPLES {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

/// The unsaved work that is kept in the data `folder`.
pub fn patterns_in(folder: &Path) -> Vec<Pattern> {
    let files = fs::read_dir(folder.join("unsaved")).into_iter().flatten();
    files.map(|entry| Pattern::open(entry.unwrap().path()).unwrap()).collect()
}

/// The generation and the population of each piece of unsaved work, in order.
pub fn drafts_in(folder: &Path) -> Vec<(u128, u128)> {
    let mut drafts: Vec<_> =
        patterns_in(folder).iter().map(|kept| (kept.generation(), kept.population())).collect();
    drafts.sort_unstable();
    drafts
}

#[test]
fn everything_comes_back_after_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.drop_file(Path::new("assets/patterns/acorn.rle"));
    player.wait_for_title("Acorn");
    player.run_seconds(1);
    player.click_at(player.spot(9, 9));
    player.run_seconds(1);
    player.click("Pause");
    player.click("Inspector");
    player.click("Colour by age");
    player.point_at(player.spot(5, 3));
    player.scroll(-3.0);
    player.press(KeyCode::Digit2);
    player.click("Choose the opponent");
    player.click("A friend here");
    player.play(&[0, 3, 1, 4, 2]);
    player.press(KeyCode::KeyN);
    player.play(&[4, 8]);
    let state = |player: &Player| {
        let (session, view) = (player.session(), player.resource::<Viewpoint>().view);
        let life = (player.live(), player.generation_and_population(), view.cell_at(Vec2::splat(900.0)));
        (life, *player.resource::<Settings>(), player.board(), session.opponent(), session.score())
    };
    let before = state(&player);
    quit(player);

    let mut player = start(folder.path());
    assert_eq!(state(&player), before);
    player.press(KeyCode::KeyB);
    player.run_seconds(1);
    assert_eq!(player.generation_and_population().0, 39);
    player.click("Reset");
    assert_eq!(player.generation_and_population(), (0, 7));
    player.click("File");
    player.control("acorn.rle");
}

#[test]
fn a_change_is_saved_within_seconds_and_running_within_a_minute() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    let (life, settings) = (folder.path().join("life.gz"), folder.path().join("settings.json"));
    player.open_side_panels();
    player.click("Acorn");
    player.click("Colour by age");
    player.run_seconds(2);
    player.wait_until(0, |_| life.exists() && settings.exists());
    let first = fs::read(&life).unwrap();
    player.run_seconds(50);
    assert!(fs::read(&life).unwrap() == first);
    player.run_seconds(9);
    player.wait_until(0, |_| fs::read(&life).unwrap() != first);

    // As if it had been killed.
    drop(player);
    let player = start(folder.path());
    assert!(player.generation_and_population().0 > 1100 && player.resource::<Clock>().is_running());
}

#[test]
fn the_samples_of_each_format_open_whole() {
    let folder = with_samples();
    let mut player = start(folder.path());
    player.click("Inspector");
    assert_eq!(
        (player.live(), player.generation_and_population().0),
        (cells(GLIDER.map(|(x, y)| (x + 2, y + 2))), 8)
    );
    assert!(
        player.window().title.ends_with("Café glider")
            && player.shows("Kept for ever")
            && player.shows("5/s")
    );
    assert!((player.resource::<Viewpoint>().view.scale() - 24.0).abs() < 1e-9);
    let settings = *player.resource::<Settings>();
    assert!(
        settings.theme == bevy_egui::egui::Theme::Light && settings.reduced_motion && !settings.grid_lines
    );
    player.click("File");
    assert!(player.shows("gun.rle") && player.shows("café.mc.gz"));

    let session = player.session();
    assert_eq!((session.opponent(), session.side()), (Opponent::Computer(Level::Hard), Mark::O));
    assert_eq!((player.board().as_str(), session.game().moves().len()), ("X.../..../..../....", 3));
    assert_eq!((session.score().wins, session.score().draws), ([2, 5], 1));
}

#[test]
fn progress_and_the_duel_open_whole_and_names_that_are_not_known_are_kept() {
    let folder = with_samples();
    let mut player = start(folder.path());
    assert!(!player.shows("New to Life?"));
    assert_eq!((player.duel().turns_left(), player.duel().count(Mark::O)), (19, 4));
    player.press(KeyCode::Digit5);
    assert_eq!(player.window().title, "Ninefold - Puzzles - One move wins, 3 of 8");
    assert!(player.shows("Best: 5."));
    player.press(KeyCode::Digit4);
    player.solve_exercise();
    quit(player);

    let player = start(folder.path());
    let stars: Vec<_> = player.resource::<Achievements>().challenges.clone().into_iter().collect();
    assert_eq!(
        stars,
        [("from-a-later-version".into(), 3), ("half-a-loaf".into(), 3), ("lifeboat".into(), 2)]
    );
}

#[test]
fn a_stored_random_puzzle_is_played_on_and_its_score_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let mut stored: serde_json::Value = serde_json::from_slice(SAMPLES[2].1).unwrap();
    stored["game"] = stored["replaced"].take();
    stored["scores"][0]["opponent"] = "puzzles".into();
    fs::write(folder.path().join("tictactoe.json"), stored.to_string()).unwrap();
    let mut player = start(folder.path());
    player.press(KeyCode::Digit2);
    assert_eq!(player.session().game().positions()[0].to_string(), "XO./.../...");
    assert_eq!(player.session().opponent(), Opponent::Computer(Level::Best));
    player.click("Puzzles");
    assert!(player.shows("Random puzzles solved"));
}

#[test]
fn version_2_of_the_game_keeps_who_starts() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_bytes!("../../../tests/samples/tictactoe-v2.json");
    fs::write(folder.path().join("tictactoe.json"), sample).unwrap();
    for _ in 0..2 {
        let player = start(folder.path());
        assert_eq!(player.board(), "O.../..../..../....");
        assert_eq!(player.session().players().starter, Starter::InTurn);
        quit(player);
    }
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_with_a_notice() {
    let impossible = String::from_utf8_lossy(SAMPLES[2].1).replace("[1, 1]", "[0, 0]");
    let cut_short = SAMPLES.map(|(name, bytes)| (name, &bytes[..bytes.len() - 5], "has been set aside"));
    let others = [
        ("settings.json", &b"{\"version\": 2}"[..], "from a newer version"),
        ("tictactoe.json", impossible.as_bytes(), "is damaged"),
    ];
    for (name, bytes, notice) in cut_short.into_iter().chain(others) {
        let folder = tempfile::tempdir().unwrap();
        let path = |suffix: &str| folder.path().join(format!("{name}{suffix}"));
        fs::write(path(""), bytes).unwrap();
        fs::write(path(".set-aside-1"), "from before").unwrap();
        let player = start(folder.path());
        assert!(player.shows(notice) && player.live().len() == 36, "{name}");
        quit(player);
        assert_eq!(
            [".set-aside-1", ".set-aside-2"].map(|suffix| fs::read(path(suffix)).unwrap()),
            [b"from before", bytes]
        );
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut player = start(&folder.path().join("file/folder"));
    player.run_seconds(2);
    player.wait_for_words("Could not keep your progress");
    player.click("Dismiss");
    player.click("Library");
    player.click("Acorn");
    player.run_seconds(2);
    player.wait_for_words("Could not keep the Life pattern");
    player.click("Dismiss");
    player.click("Glider");
    player.run_seconds(3);
    assert!(!player.shows("Could not keep"));
}

#[test]
fn a_file_from_the_command_line_opens_beside_unsaved_work() {
    let folder = with_samples();
    let opening =
        || Launch { source: Some(PatternSource::File("assets/patterns/acorn.rle".into())), ..default() };
    for _ in 0..2 {
        let mut player = start_with(folder.path(), opening());
        player.wait_for_title("Acorn");
        assert_eq!(player.tab_names(), ["Café glider", "Acorn"]);
        quit(player);
    }
    // The sample is from before there were drafts. It gets them once, for its start and its last edit.
    assert_eq!(drafts_in(folder.path()), [(0, 5), (4, 5)]);
}

#[test]
fn a_bad_tab_costs_only_itself() {
    let sample = include_bytes!("../../../tests/samples/life-v2.gz");
    let mut survivors = Vec::new();
    for place in (20..sample.len()).step_by(sample.len() / 6) {
        let folder = tempfile::tempdir().unwrap();
        let mut damaged = sample.to_vec();
        damaged[place..place + 12].fill(0xAA);
        fs::write(folder.path().join("life.gz"), &damaged).unwrap();
        let player = start(folder.path());
        assert!(player.shows("the rest are back"));
        quit(player);
        assert_eq!(fs::read(folder.path().join("life.gz.set-aside-1")).unwrap(), damaged);
        let player = start(folder.path());
        assert!(!player.shows("the rest are back"));
        survivors.push(player.tab_names().len());
    }
    assert!(survivors.len() >= 6 && survivors.iter().all(|&tabs| tabs == 2), "{survivors:?}");
}

#[test]
fn a_tab_with_70_000_lines_of_notes_comes_back_with_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.press_with_ctrl(KeyCode::KeyT);
    player.paste(&format!("x = 3, y = 1\n3o!\n{}", "A note.\n".repeat(70_000)));
    quit(player);
    let player = start(folder.path());
    assert_eq!(player.tab_names(), ["Gosper glider gun", "Pasted pattern"]);
    assert_eq!(player.resource::<Editor>().start().comments().len(), 70_000);
}

#[test]
fn marks_in_an_unfinished_challenge_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.press(KeyCode::Digit4);
    let cell = *player.resource::<Attempt>().exercise().scene.area.first().unwrap();
    player.click_cell(cell);
    player.press(KeyCode::KeyN);
    assert!(player.resource::<Attempt>().marks.is_empty());
    quit(player);
    let mut player = start(folder.path());
    player.press(KeyCode::Digit4);
    assert_eq!(player.resource::<Attempt>().marks, [cell].into());
}

#[test]
fn a_large_pattern_is_kept_within_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.click("Clear");
    let row = "o15b".repeat(400);
    player.paste(&format!("x = 0, y = 0\n{}!", format!("{row}16$\n").repeat(400)));
    player.run_seconds(2);
    player.wait_until(0, |_| folder.path().join("life.gz").exists());
    let before = player.live();
    // As if it had been killed.
    drop(player);
    assert_eq!(before.len(), 160_000);
    assert!(start(folder.path()).live() == before);
}

#[test]
fn the_window_opens_at_its_last_size() {
    let folder = with_samples();
    let mut player = start(folder.path());
    assert_eq!(player.window().size(), Vec2::new(1400.0, 900.0));
    player.resize(1500.0, 700.0);
    quit(player);
    assert_eq!(start(folder.path()).window().size(), Vec2::new(1500.0, 700.0));
}

#[test]
fn saving_in_the_middle_of_a_drag_saves_what_is_being_carried() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("row.rle");
    fs::write(&path, "x = 4, y = 2\n4o$4o!").unwrap();
    let mut player = Player::on(Screen::Life);
    player.drop_file(&path);
    player.wait_for_title("row.rle");
    player.press_with_ctrl(KeyCode::KeyA);
    player.point_at(player.spot(0, 0));
    player.set_button(MouseButton::Left, bevy::input::ButtonState::Pressed);
    player.point_at(player.spot(5, 5));
    player.press_with_ctrl(KeyCode::KeyS);
    player.wait_for_words("Saved row.rle.");
    assert_eq!(
        Pattern::open(&path).unwrap().cells().collect::<std::collections::HashSet<_>>(),
        player.live()
    );
    assert_eq!(player.live().len(), 8);
}

#[test]
fn a_drawing_that_could_not_be_kept_is_tried_again_on_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let obstacle = folder.path().join("unsaved");
    fs::write(&obstacle, "").unwrap();
    let mut player = start(folder.path());
    player.click("Clear");
    player.draw(GLIDER);
    player.click("Library");
    player.click("Acorn");
    player.run_seconds(2);
    player.wait_for_words("Could not keep unsaved work");
    fs::remove_file(obstacle).unwrap();
    quit(player);
    assert_eq!(patterns_in(folder.path())[0].population(), 5);
}

#[test]
fn an_ending_that_runs_no_more_frames_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.click("Clear");
    player.draw(GLIDER);
    player.press(KeyCode::KeyA);
    // All that Bevy does at Cmd+Q.
    player.app.world_mut().clear_all();
    let next = start(folder.path());
    assert_eq!((next.live(), next.resource::<Settings>().colour_by_age), (cells(GLIDER), true));
}
