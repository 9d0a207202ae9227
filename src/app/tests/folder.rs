//! Tests of the user's folder in the library, zip archives and stamps.

use std::{fs, io::Write, path::Path};

use bevy::prelude::*;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    editing::GLIDER,
    keeping::{quit, start},
    life::{blank_canvas, cells},
};

fn write_archive(path: &Path, members: &[(&str, &[u8])]) {
    let mut archive = ZipWriter::new(fs::File::create(path).unwrap());
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap();
}

#[test]
fn a_folder_is_browsed_and_searched_with_its_sub_folders_and_archives() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("ships")).unwrap();
    for (name, text) in [
        ("ships/glider.RLE", "bo$2bo$3o!"),
        ("notes.txt", "2o!"),
        ("torn.rle", "x = 1, y = 1\n?"),
        ("torn.zip", "PK"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let rule = b"@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n020002";
    write_archive(
        &folder.path().join("all.zip"),
        &[
            ("x/dots.rle", b"x = 2, y = 1, rule = Spread\nAB!"),
            ("Spread.rule", rule),
            ("__MACOSX/x/._dots.rle", b"\0"),
        ],
    );
    fs::write(folder.path().join("ships/Spread.rule"), rule).unwrap();
    fs::write(folder.path().join("pair.rle"), "x = 2, y = 1, rule = Spread\nAB!").unwrap();
    let mut player = blank_canvas();
    player.drop_file(folder.path());
    player.wait_for_words("torn.rle");
    player.click("pair.rle");
    player.wait_for_title("pair.rle");
    player.click("Clear");
    assert!(player.shows("Could not read torn.zip") && !player.shows("notes.txt"));
    player.click("ships  (1)");
    player.click("Stamp glider.RLE into the pattern");
    player.wait_for_words("Click or press");
    player.click_at(player.spot(1, 1));
    assert_eq!(player.live(), cells(GLIDER));

    player.click("Up one folder");
    player.control("all.zip  (1)");
    player.click("Search");
    player.type_text("DOT all");
    player.click("dots.rle");
    player.wait_for_title("dots.rle");
    assert_eq!(player.rule(), "Spread");
}

#[test]
fn a_file_that_unpacks_past_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.zip");
    write_archive(&path, &[("huge.rle", &vec![b' '; (64 << 20) + 1])]);
    let mut player = blank_canvas();
    player.drop_file(&path);
    player.wait_for_words("huge.rle");
    player.click("huge.rle");
    player.wait_for_words("may have 64 MiB");
}

#[test]
fn a_selection_is_saved_as_a_stamp_beside_its_namesake_and_is_there_next_time() {
    let home = tempfile::tempdir().unwrap();
    let mut player = start(home.path());
    player.click("Clear");
    player.draw(GLIDER.into_iter().chain([(-9, 0)]));
    player.double_click(1, 2);
    for count in 1..=2 {
        player.press_with_shift(KeyCode::KeyK);
        player.type_text("../Glider");
        player.press(KeyCode::Enter);
        player.wait_for_words(&format!("Stamps  ({count})"));
    }
    quit(player);

    let mut player = start(home.path());
    player.click("Library");
    player.click("My folder");
    player.wait_for_words("Stamps  (2)");
    player.click("Stamps  (2)");
    player.click("_Glider 2.rle");
    player.wait_for_title("../Glider");
    assert_eq!(player.generation_and_population().1, 5);
}
