//! Copying a link, and opening one.

use bevy::prelude::*;

use super::{
    editing::GLIDER,
    harness::Player,
    life::{blank_canvas, cells},
    tictactoe::two_people,
};
use crate::{
    app::{
        Screen,
        input::link::{Link, LinkDetail, LinkToCopy, OpenItem, find_in},
        screens::{
            common::course::Track,
            life::{Clock, DocumentCommand, Viewpoint},
            puzzles,
        },
    },
    tictactoe::Square,
};

impl Player {
    pub fn copy_link(&mut self) -> String {
        self.press_with_shift(KeyCode::KeyL);
        self.copied_link()
    }

    pub fn copied_link(&mut self) -> String {
        let LinkToCopy(link) =
            self.app.world_mut().resource_mut::<Messages<LinkToCopy>>().drain().last().unwrap();
        format!("https://example.org/games/#{}", link.fragment().unwrap())
    }
}

fn link_to(screen: Screen, state: &str) -> String {
    format!("#{}", Link { screen, detail: Some(LinkDetail::State(state.into())) }.fragment().unwrap())
}

#[test]
fn a_pattern_comes_with_its_rule_and_view_and_undo_brings_back_the_players_own() {
    let mut sender = blank_canvas();
    sender.paste("x = 3, y = 1, rule = B36/S23:T40,30\n3o!");
    sender.click("Zoom in");
    let link = sender.copy_link();

    let mut player = blank_canvas();
    player.draw(GLIDER);
    player.press(KeyCode::Digit2);
    player.paste(&link);
    player.wait_for_title("Shared pattern");
    assert_eq!(player.live(), sender.live());
    assert_eq!(player.resource::<Viewpoint>().view, sender.resource::<Viewpoint>().view);
    assert!(player.shows("HighLife, torus") && player.rule() == "B36/S23:T40,30");
    assert!(!player.resource::<Clock>().is_running());
    player.click("Undo");
    assert_eq!(player.live(), cells(GLIDER));
}

#[test]
fn a_link_from_the_viewer_goes_on_from_its_generation_and_keeps_its_start() {
    let link = |running: bool| {
        let view = r#""view":{"centre":[25,25],"fraction":[0.5,0.5],"scale":8}"#;
        link_to(
            Screen::Life,
            &format!("{{{view},\"speed\":60,\"running\":{running},\"generation\":100}}\nbo$2bo$3o!"),
        )
    };
    let mut player = blank_canvas();
    player.paste(&link(false));
    player.run_seconds(1);
    assert_eq!(player.generation_and_population(), (100, 5));
    assert!(shows_every_cell(&player));
    player.click("Reset");
    assert_eq!(player.generation_and_population(), (0, 5));

    player.paste(&link(true));
    player.run_seconds(1);
    assert!(player.generation_and_population().0 > 130 && shows_every_cell(&player));
}

/// Whether there are live cells, and all are on the stage.
fn shows_every_cell(player: &Player) -> bool {
    let (area, live) = (player.resource::<Viewpoint>().view.area(player.stage().size()), player.live());
    !live.is_empty() && live.iter().all(|&cell| area.contains(cell))
}

fn open_from_library(name: &'static str) -> Player {
    let mut player = Player::on(Screen::Life);
    player.app.world_mut().write_message(DocumentCommand::OpenFromLibrary(name));
    player.wait_for_title(name);
    player
}

#[test]
fn a_link_holds_no_name_or_notes_but_the_librarys() {
    let folder = tempfile::tempdir().unwrap();
    let mut sender = Player::on(Screen::Life);
    for (file, notes, title) in [
        ("private.rle", "", "private.rle"),
        ("private", "", "private"),
        ("a.rle", "#N Glider\n#O private\n#C private\n", "Glider"),
    ] {
        let path = folder.path().join(file);
        std::fs::write(&path, format!("{notes}x = 3, y = 1\n3o!")).unwrap();
        sender.drop_file(&path);
        sender.wait_for_title(title);
        let link = Link::parse(find_in(&sender.copy_link()).unwrap()).unwrap();
        let Some(LinkDetail::State(state)) = link.detail else { panic!("the link has no pattern") };
        let text = String::from_utf8(state).unwrap();
        assert!(text.contains("3o!") && !text.contains("private") && !text.contains(title), "{text}");
    }
    sender.paste(&open_from_library("Glider").copy_link());
    sender.wait_for_title("Glider");
}

#[test]
fn a_glider_that_has_left_the_senders_view_opens_in_view_and_stays_there() {
    let mut sender = open_from_library("Glider");
    sender.click("Follow");
    sender.run_seconds(30);
    assert!(!shows_every_cell(&sender));
    let mut player = Player::on(Screen::Menu);
    player.resize(390.0, 844.0);
    player.paste(&sender.copy_link());
    player.wait_for_title("Glider");
    assert!(shows_every_cell(&player));
    player.run_seconds(30);
    assert!(player.live() != sender.live() && shows_every_cell(&player));
}

#[test]
fn a_phone_shows_all_that_a_desktop_showed_and_no_more_of_what_it_did_not() {
    let mut sender = open_from_library("Gosper glider gun");
    sender.click("Pause");
    let mut phone = Player::on(Screen::Menu);
    phone.resize(390.0, 844.0);
    phone.paste(&sender.copy_link());
    assert!(shows_every_cell(&sender) && shows_every_cell(&phone));
    let whole = phone.resource::<Viewpoint>().view.scale();

    sender.click("Zoom in");
    sender.click("Zoom in");
    phone.paste(&sender.copy_link());
    assert!(phone.resource::<Viewpoint>().view.scale() > 1.5 * whole);
}

#[test]
fn a_post_that_begins_with_an_address_is_read_as_a_pattern() {
    let mut player = blank_canvas();
    player.paste("https://example.org/viewtopic.php?p=12#p12\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    assert_eq!(player.live().len(), 5);
}

#[test]
fn a_game_comes_with_its_moves_and_is_not_scored_and_undo_brings_back_the_players_own() {
    let mut sender = two_people();
    sender.play(&[0, 3, 1, 4]);
    let unfinished = sender.copy_link();
    sender.play(&[2]);

    let mut player = two_people();
    player.play(&[8]);
    for (link, board) in [(sender.copy_link(), "XXX/OO./..."), (unfinished, "XX./OO./...")] {
        player.paste(&link);
        assert_eq!((&player.board()[..], player.tally()), (board, ([0, 0], 0)));
    }
    player.click("Undo");
    assert_eq!(player.board(), ".../.../..X");
}

#[test]
fn a_duel_comes_with_its_moves_and_undo_brings_back_the_players_own() {
    let [mut sender, mut player] = [0, 5].map(|row| {
        let mut player = Player::on(Screen::Duel);
        player.click("Choose the opponent");
        player.click("A friend here");
        player.click_at(player.place_of(Square::new(row, 0)));
        player
    });
    let own = player.duel();
    player.paste(&sender.copy_link());
    assert_eq!(player.duel(), sender.duel());
    player.click("Undo");
    assert_eq!(player.duel(), own);
}

#[test]
fn every_lesson_challenge_and_puzzle_has_a_link() {
    let mut player = Player::on(Screen::Menu);
    for (track, place) in
        [(Track::Lessons, "learn"), (Track::Challenges, "challenges"), (Track::Puzzles, "puzzles")]
    {
        for name in &track.outline().names {
            player.paste(&format!("#{place}/{name}"));
            assert_eq!((player.screen(), player.resource::<OpenItem>().0), (track.screen(), Some(&name[..])));
        }
        assert!(player.copy_link().ends_with(&format!("#{place}/{}", track.outline().names.last().unwrap())));
    }
}

#[test]
fn the_puzzle_of_the_day_has_a_link_apart_from_the_ladders() {
    let mut player = Player::on(Screen::Menu);
    player.paste("#puzzles/today");
    player.wait_until(0, |player| player.window().title.contains(&puzzles::today().to_string()));
    assert!(player.copy_link().ends_with("#puzzles/today"));
    player.press(KeyCode::KeyN);
    assert!(player.copy_link().ends_with(&Track::Puzzles.outline().names[1]));
}

#[test]
fn a_bad_link_gives_a_message_and_changes_nothing() {
    let mut player = two_people();
    player.play(&[4]);
    let whole = player.copy_link();
    let illegal = r#"{"rules": {"rows": 3, "columns": 3, "k": 3, "misere": false, "ultimate": false},
        "opponent": "human", "side": "X", "moves": [[0, 0], [0, 0]], "played": 2}"#;
    for (link, words) in [
        (whole[..whole.len() - 9].to_owned(), "part of it is missing"),
        (link_to(Screen::TicTacToe, illegal), "it is damaged"),
        (link_to(Screen::Duel, "[]"), "it is damaged"),
        (link_to(Screen::Life, "3o!"), "it is damaged"),
        ("#learn/no-such-lesson".to_owned(), "leads to nothing"),
        ("#life/9/AAAA".to_owned(), "newer version"),
        ("3o!".to_owned(), "no link on the clipboard"),
    ] {
        player.paste(&link);
        player.wait_for_words(words);
        player.click("Dismiss");
    }
    assert_eq!((&player.board()[..], player.live().len()), (".../.X./...", 36));
}

#[test]
fn links_of_version_1_still_open() {
    let mut player = Player::on(Screen::Menu);
    for link in include_str!("../../../tests/samples/links-v1.txt").lines() {
        player.paste(link);
    }
    assert_eq!((&player.board()[..], player.live()), ("XO./.X./...", cells(GLIDER)));
    assert_eq!((player.screen(), player.duel().turns_left()), (Screen::Duel, crate::duel::TURNS));
}
