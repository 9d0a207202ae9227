//! What comes back at the next start, and what happens when it cannot.

use std::{fs, path::Path};

use bevy::prelude::*;

use super::{editing::GLIDER, harness::Player, life::cells};
use crate::{
    app::{
        Launch, Opponent, Screen, Source,
        achievements::Achievements,
        life::{Clock, Restoring, Viewpoint},
        settings::Settings,
        storage::Folders,
        tictactoe::Starter,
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

fn start_with(folder: &Path, launch: Launch) -> Player {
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

pub fn patterns_in(folder: &Path) -> Vec<Pattern> {
    fs::read_dir(folder.join("unsaved"))
        .unwrap()
        .map(|entry| Pattern::open(entry.unwrap().path()).unwrap())
        .collect()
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
    player.click("A friend");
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
fn a_file_from_the_command_line_does_not_destroy_unsaved_work() {
    let folder = with_samples();
    let opening = || Launch { source: Some(Source::File("assets/patterns/acorn.rle".into())), ..default() };
    let mut player = start_with(folder.path(), opening());
    player.wait_for_title("Acorn");
    assert!(player.shows("“Café glider” was not saved"));
    player.click("Undo");
    assert_eq!(player.generation_and_population(), (8, 5));
    player.click("Redo");
    quit(player);

    // What was only opened is no work.
    quit(start_with(folder.path(), opening()));
    let mut kept: Vec<_> =
        patterns_in(folder.path()).iter().map(|kept| (kept.generation(), kept.population())).collect();
    kept.sort_unstable();
    assert_eq!(kept, [(4, 5), (8, 5)]);
}

#[test]
fn a_second_copy_leaves_the_files_to_the_first_and_loses_no_drawing() {
    let folder = with_samples();
    let (first, mut second) = (start(folder.path()), start(folder.path()));
    assert!(second.shows("open in another window") && !first.shows("open in another window"));
    second.click("Dismiss");
    second.click("Clear");
    second.draw([(0, 0), (3, 3)]);
    second.click("Inspector");
    second.click("Colour by age");
    second.run_seconds(3);
    quit(second);
    assert!(SAMPLES.iter().all(|(name, bytes)| fs::read(folder.path().join(name)).unwrap() == *bytes));
    assert_eq!(patterns_in(folder.path())[0].population(), 2);
}

#[test]
fn a_large_pattern_is_kept_within_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.click("Clear");
    let row = "o15b".repeat(400);
    player.paste(&format!("x = 0, y = 0\n{}!", format!("{row}16$\n").repeat(400)));
    player.click("Pause");
    player.run_seconds(2);
    player.wait_until(0, |_| folder.path().join("life.gz").exists());
    let before = player.live();
    // As if it had been killed.
    drop(player);
    assert_eq!(before.len(), 160_000);
    assert!(start(folder.path()).live() == before);
}

#[test]
fn a_second_copy_keeps_its_latest_drawing_on_disk_as_one_file() {
    let folder = with_samples();
    let (_first, mut second) = (start(folder.path()), start(folder.path()));
    second.click("Dismiss");
    second.click("Clear");
    let populations = || -> Vec<u128> {
        let files = fs::read_dir(folder.path().join("unsaved")).into_iter().flatten().flatten();
        files.map(|file| Pattern::open(file.path()).map_or(0, |pattern| pattern.population())).collect()
    };
    for count in 1..4 {
        second.draw([(2 * count, 0)]);
        second.run_seconds(2);
        second.wait_until(0, |_| populations() == [count as u128]);
    }
    second.click("Library");
    second.click("Acorn");
    quit(second);
    assert_eq!(populations(), [3]);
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
fn a_drawing_is_kept_once_as_soon_as_it_is_replaced_and_soups_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = start(folder.path());
    player.click("Clear");
    player.draw(GLIDER);
    player.click("Library");
    player.click("Acorn");
    player.wait_until(0, |_| folder.path().join("unsaved/Untitled 1, generation 0.mc.gz").exists());
    player.click("Undo");
    for _ in 0..5 {
        player.click("Random");
    }
    quit(player);
    let kept: Vec<_> = patterns_in(folder.path())
        .iter()
        .map(|kept| kept.cells().collect::<std::collections::HashSet<_>>())
        .collect();
    assert_eq!(kept, [cells(GLIDER)]);
    let mut player = start(folder.path());
    player.choose_from_file_menu("Unsaved work…");
    player.click("Untitled 1, generation 0.mc.gz");
    player.wait_until(0, |player| player.live() == cells(GLIDER));
    player.choose_from_file_menu("Unsaved work…");
    player.click("Delete");
    assert_eq!(patterns_in(folder.path()).len(), 1);
    player.click("Delete for good");
    assert_eq!(patterns_in(folder.path()).len(), 0);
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
