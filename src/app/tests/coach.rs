//! Tests of the coach and the larger games, through the window.

use bevy::prelude::*;

use super::{
    harness::Player,
    tictactoe::{against, two_people},
};
use crate::{
    app::{
        Opponent, Screen,
        drawing::board::{BoardSquare, MarkSprite, WinningStroke},
        screens::{life::Clock, tictactoe::CoachAnswers},
    },
    life::Cell,
    tictactoe::{Level, Outcome, Rules, Square, small_boards},
};

impl Player {
    pub fn choose_game(&mut self, name: &str) {
        self.click("Choose the game");
        self.click(name);
    }

    pub fn wait_for_words(&mut self, words: &str) {
        self.wait_until(0, |player| player.shows(words));
    }

    pub fn hinted_square(&mut self) -> Square {
        self.click("Hint");
        self.wait_until(0, |player| player.resource::<CoachAnswers>().hint.answer().is_some());
        self.resource::<CoachAnswers>().hint.answer().unwrap().as_ref().unwrap().square
    }
}

#[test]
fn a_hint_explains_itself_and_goes_with_the_position() {
    let mut player = two_people();
    player.play(&[0, 4, 1]);
    assert!(!player.shows("blocks"));
    assert_eq!(player.hinted_square(), Square::new(0, 2));
    assert!(player.shows("The top right square blocks the top row. With best play it is a draw."));
    player.play(&[2]);
    assert!(!player.shows("blocks"));

    player.click("Hint");
    player.click("New game");
    player.run_seconds(1);
    assert!(player.resource::<CoachAnswers>().hint.answer().is_none() && !player.shows("square"));
    assert_eq!(player.count::<MarkSprite>(), 0);
}

#[test]
fn analysis_is_off_until_asked_for_and_tells_proofs_from_estimates() {
    let mut player = two_people();
    player.play(&[0, 1, 4, 8]);
    assert!(!player.shows("Win in"));
    player.click("Analysis");
    player.wait_for_words("Win in 2");
    assert!(player.shows("all proved") && !player.shows("%"));
    // The words on a square do not get in the way of a click.
    player.play(&[6]);
    player.wait_for_words("Loss in 1");

    player.choose_game("Gomoku");
    player.wait_for_words("%");
    assert!(player.shows("estimates") && !player.shows("all proved"));
}

#[test]
fn the_move_list_goes_through_a_game_without_the_computer_playing_on() {
    let mut player = against(Opponent::Computer(Level::Best));
    player.play(&[0]);
    player.wait_for_computer();
    player.click("Moves");
    player.click("1. X top left");
    player.run_seconds(2);
    assert_eq!(player.board(), "X../.../...");
    player.click("Start");
    assert_eq!(player.count::<MarkSprite>(), 0);
    player.click("2. O centre");
    assert_eq!(player.board(), "X../.O./...");
}

#[test]
fn the_review_names_the_losing_move_and_offers_another_try() {
    let mut player = two_people();
    player.play(&[0, 1, 4, 8, 6, 3, 2]);
    player.wait_for_words("Move 2, O at top, threw it away.");
    player.click("Try again from there");
    assert_eq!(player.board(), "X../.../...");
    player.play(&[4]);
    assert_eq!(player.board(), "X../.O./...");
    assert!(!player.shows("threw"));
}

#[test]
fn a_finished_board_comes_to_life_and_what_was_there_comes_back() {
    let mut player = two_people();
    player.press(KeyCode::Digit1);
    player.run_seconds(1);
    let (before, speed) = (player.live(), player.resource::<Clock>().speed());
    player.press(KeyCode::Digit2);
    player.play(&[6, 1, 7, 5, 8]);
    let bring_to_life = |player: &mut Player| {
        // Wait for the review, whose button shifts this one sideways when it appears.
        player.wait_for_words("Try again from there");
        player.click("Bring it to life");
    };
    bring_to_life(&mut player);
    let glider = |moved: i64| {
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Cell::new(x + moved, y + moved)).into()
    };
    assert_eq!((player.screen(), player.live()), (Screen::Life, glider(0)));
    player.run_seconds(2);
    assert_eq!(player.live(), glider(1));

    player.click("Reset");
    player.press(KeyCode::Digit2);
    bring_to_life(&mut player);
    player.wait_for_words("Bring back");
    player.click("Bring back Gosper glider gun");
    assert_eq!((player.live(), player.generation_and_population().0), (before, 20));
    assert!(player.resource::<Clock>().speed() == speed && !player.shows("Bring back"));

    player.press(KeyCode::Digit2);
    bring_to_life(&mut player);
    player.wait_for_words("Bring back");
    player.click("Back to tic-tac-toe");
    assert_eq!((player.screen(), player.generation_and_population().0), (Screen::TicTacToe, 20));
}

#[test]
fn every_preset_is_played_to_its_end_and_keeps_its_own_score() {
    let mut player = against(Opponent::Computer(Level::Easy));
    let presets = [
        "4×4, 4 in a row",
        "5×5, 4 in a row",
        "Gomoku",
        "Four in a row",
        "Misère: a line loses",
        "Ultimate",
        "Classic",
    ];
    let mut tallies = Vec::new();
    for name in presets {
        player.choose_game(name);
        assert_eq!(
            (player.count::<BoardSquare>(), player.tally()),
            (player.session().rules().area(), ([0, 0], 0))
        );
        while let Some(square) = { player.session().position().legal_moves().next() } {
            player.click_at(player.place_of(square));
            assert!(player.session().position().mark_at(square).is_some(), "{name}: {square} was missed");
            player.wait_for_computer();
        }
        let is_draw = player.session().position().outcome() == Some(Outcome::Draw);
        assert_eq!(player.count::<WinningStroke>() == 0, is_draw);
        tallies.push(player.tally());
    }
    for (name, tally @ (wins, draws)) in presets.into_iter().zip(tallies) {
        player.choose_game(name);
        assert_eq!((player.tally(), wins[0] + wins[1] + draws), (tally, 1));
    }
}

#[test]
fn ultimate_takes_clicks_and_number_keys_only_in_the_boards_that_are_lit() {
    let mut player = two_people();
    player.choose_game("Ultimate");
    assert!(player.shows("Win three small boards in a line"));
    for key in [KeyCode::Numpad5, KeyCode::Numpad9] {
        player.press(key);
    }
    assert_eq!(player.session().game().moves(), [Square::new(3, 5)]);

    player.point_at(Vec2::ZERO);
    let world = player.app.world_mut();
    let colours: Vec<_> = world
        .query::<(&BoardSquare, &Sprite)>()
        .iter(world)
        .map(|(square, sprite)| (square.0, sprite.color))
        .collect();
    let lit = colours.iter().find(|(square, _)| *square == Square::new(0, 8)).unwrap().1;
    assert!(
        colours
            .iter()
            .all(|&(square, colour)| (colour == lit) == (small_boards::board_of(square) == Square::new(0, 2)))
    );

    player.play(&[0, 40]);
    player.press(KeyCode::Numpad1);
    assert_eq!(player.session().game().moves(), [Square::new(3, 5), Square::new(2, 6)]);
}

#[test]
fn any_board_can_be_set_up_and_the_game_it_replaced_can_be_had_back() {
    let mut player = two_people();
    player.play(&[4, 0]);
    player.choose_game("Another board…");
    let slider = player.control("Columns");
    player.click_at(Vec2::new(slider.max.x - 1.0, slider.center().y));
    player.click("Loses");
    player.click("Start");
    assert_eq!(player.session().rules(), Rules::new(3, 20, 3).unwrap().with_misere(true));
    assert_eq!(player.count::<BoardSquare>(), 60);
    player.click("Undo");
    assert_eq!(player.board(), "O../.X./...");

    // Once a game is begun, undoing all of it does not throw it away.
    player.click("New game");
    player.play(&[8]);
    for _ in 0..3 {
        player.press_with_ctrl(KeyCode::KeyZ);
    }
    player.click("Redo");
    assert_eq!(player.board(), ".../.../..X");
}

#[test]
fn the_best_level_is_called_unbeatable_only_where_it_is() {
    let mut player = against(Opponent::Computer(Level::Best));
    for (game, is_proved) in
        [("Classic", true), ("Gomoku", false), ("4×4, 4 in a row", true), ("Ultimate", false)]
    {
        player.choose_game(game);
        player.wait_for_strength();
        assert_eq!(
            (player.shows("Unbeatable"), player.shows("Strongest")),
            (is_proved, !is_proved),
            "{game}"
        );
    }
}

#[test]
fn a_long_think_does_not_land_in_another_game() {
    let mut player = against(Opponent::Computer(Level::Best));
    player.choose_game("Gomoku");
    player.play(&[112]);
    player.run_seconds(1);
    player.choose_game("Ultimate");
    player.play(&[40]);
    player.wait_for_computer();
    let moves = player.session().game().moves();
    assert!(moves.len() == 2 && small_boards::board_of(moves[1]) == Square::new(1, 1));
}

#[test]
fn going_back_to_the_mistake_marks_it_and_the_better_square() {
    let mut player = two_people();
    player.play(&[0, 1, 4, 8, 6, 3, 2]);
    player.wait_for_words("Move 2, O at top, threw it away. The centre square");
    player.click("Try again from there");
    for (word, square) in [("Mistake", Square::new(0, 1)), ("Better", Square::new(1, 1))] {
        let side = player.stage().height() / 3.0;
        assert!(
            Rect::from_center_size(player.place_of(square), Vec2::splat(side))
                .contains(player.label(word).center())
        );
    }
}

#[test]
fn help_gives_the_winning_rule_of_the_game_on_the_board() {
    let mut player = two_people();
    for (game, rule) in [
        ("Gomoku", "5 or more in a row wins"),
        ("Misère: a line loses", "3 in a row loses"),
        ("Classic", "fill a row"),
    ] {
        player.choose_game(game);
        player.press(KeyCode::F1);
        assert!(player.shows(&format!(
            "both be blocked. {}",
            if game == "Misère: a line loses" { "Whoever" } else { "The first" }
        )));
        assert!(player.shows(rule) && player.shows("fill a row") == (game == "Classic"));
        player.click("Close");
    }
}
