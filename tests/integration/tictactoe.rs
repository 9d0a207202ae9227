//! The rules against published counts, and the solver against a plain minimax.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use ninefold::tictactoe::{
    Budget, IllegalMove, Level, Mark, Outcome, Position, Rules, SolveError, Square, Value, Variant,
    choose_move, coach, solve,
};
use proptest::prelude::*;

const PLENTY: Duration = Duration::from_hours(1);

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().map(|square| position.play(square).unwrap())
}

fn reachable(rules: Rules) -> Vec<Position> {
    let (mut pending, mut seen) = (vec![Position::new(rules)], HashSet::new());
    while let Some(position) = pending.pop() {
        if seen.insert(position.clone()) {
            pending.extend(successors(&position));
        }
    }
    seen.into_iter().collect()
}

/// Returns one game's contribution to the counts of X's wins, O's wins and draws.
fn tally(outcome: Outcome) -> [u32; 3] {
    [Some(Mark::X), Some(Mark::O), None].map(|winner| (outcome.winner() == winner).into())
}

fn add(a: [u32; 3], b: [u32; 3]) -> [u32; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[test]
fn positions_and_games_are_as_many_as_published() {
    fn games(position: &Position) -> [u32; 3] {
        position
            .outcome()
            .map_or_else(|| successors(position).map(|next| games(&next)).fold([0; 3], add), tally)
    }
    let positions = reachable(Rules::CLASSIC);
    assert_eq!(positions.len(), 5478);
    assert_eq!(positions.iter().filter_map(Position::outcome).map(tally).fold([0; 3], add), [626, 316, 16]);
    assert_eq!(games(&Position::default()), [131_184, 77_904, 46_080]);
}

#[test]
fn exactly_the_reachable_boards_are_accepted() {
    let reachable: HashMap<String, Position> =
        reachable(Rules::CLASSIC).into_iter().map(|position| (position.to_string(), position)).collect();
    for number in 0..3_usize.pow(9) {
        let row =
            |row: u32| (0..3).map(|col| ['.', 'X', 'O'][number / 3_usize.pow(3 * row + col) % 3]).collect();
        let text = [0, 1, 2].map::<_, String>(row).join("/");
        let parsed = text.parse::<Position>().ok();
        if text.matches('O').count() > text.matches('X').count() {
            let mirrored = text.replace('X', "o").replace('O', "X").replace('o', "O");
            assert_eq!(parsed.is_some(), reachable.contains_key(&mirrored), "{text}");
        } else {
            assert_eq!(parsed.as_ref(), reachable.get(&text), "{text}");
        }
    }
}

#[test]
fn a_game_that_o_began_is_solved_as_its_mirror_image() {
    for position in reachable(Rules::CLASSIC).iter().filter(|position| position.to_move() == Some(Mark::O)) {
        let text = position.to_string().replace('X', "o").replace('O', "x");
        let mirrored: Position = text.parse().unwrap();
        assert_eq!(mirrored.to_move(), Some(Mark::X), "{text}");
        assert_eq!(solve(&mirrored, PLENTY), solve(position, PLENTY), "{text}");
    }
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    for (text, reason) in [
        ("OO./.../...", "two marks ahead"),
        ("XXX/OO./OO.", "O has moved since"),
        ("XXX/OOO/...", "both have a line"),
        ("XXX/OO./O..", "O has moved since"),
        ("OOO/XX./XX.", "X has moved since"),
        ("XXX.O/OO.O./XXX.O", "no single move"),
        ("X../../...", "equally long"),
        ("X?./.../...", "'?'"),
        ("X........", "join the rows with /"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(reason), "{text} gave: {error}");
    }
}

#[test]
fn an_illegal_move_says_why() {
    let play =
        |text: &str, row, col| text.parse::<Position>().unwrap().play(Square::new(row, col)).unwrap_err();
    assert_eq!(play("X../.../...", 0, 0), IllegalMove::Taken);
    assert_eq!(play("X../.../...", 0, 3), IllegalMove::OffBoard);
    assert_eq!(play("XXX/OO./...", 2, 2), IllegalMove::GameOver);
}

fn minimax(position: &Position, memo: &mut HashMap<Position, Vec<(Square, Value)>>) -> Vec<(Square, Value)> {
    if let Some(known) = memo.get(position) {
        return known.clone();
    }
    let mut value_of = |square| {
        let next = position.play(square).unwrap();
        match next.outcome() {
            Some(Outcome::Draw) => Value::Draw,
            Some(outcome) if outcome.winner() == position.to_move() => Value::Win(1),
            Some(_) => Value::Loss(1),
            None => match minimax(&next, memo).into_iter().map(|(_, value)| value).max().unwrap() {
                Value::Win(plies) => Value::Loss(plies + 1),
                Value::Draw => Value::Draw,
                Value::Loss(plies) => Value::Win(plies + 1),
            },
        }
    };
    let values: Vec<_> = position.legal_moves().map(|square| (square, value_of(square))).collect();
    memo.insert(position.clone(), values.clone());
    values
}

#[test]
fn the_solver_agrees_with_minimax_on_every_3x3_position() {
    for misere in [false, true] {
        let mut memo = HashMap::new();
        for position in reachable(Rules::CLASSIC.with_misere(misere)) {
            assert_eq!(
                solve(&position, PLENTY).unwrap().moves(),
                minimax(&position, &mut memo),
                "{position}"
            );
        }
    }
}

#[test]
fn larger_boards_have_their_published_values() {
    for (rows, columns, k, value) in
        [(3, 4, 3, Value::Win(7)), (4, 4, 3, Value::Win(5)), (4, 4, 4, Value::Draw), (5, 5, 4, Value::Draw)]
    {
        let empty = Position::new(Rules::new(rows, columns, k).unwrap());
        assert_eq!(solve(&empty, PLENTY).unwrap().value(), Some(value), "{rows}x{columns}, {k} in a row");
    }
}

#[test]
fn the_solver_gives_up_at_its_limits() {
    let empty = |side, k| Position::new(Rules::new(side, side, k).unwrap());
    assert_eq!(solve(&empty(9, 5), PLENTY), Err(SolveError::TooLarge));
    assert_eq!(solve(&empty(8, 5), Duration::ZERO), Err(SolveError::OutOfTime));
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn the_solver_agrees_with_minimax_late_in_games_on_other_boards(
        (rows, columns, k) in (3_u8..8, 4_u8..8, 3_u8..6),
        misere: bool,
        choices in prop::collection::vec(any::<prop::sample::Index>(), 49),
    ) {
        let mut position = Position::new(Rules::new(rows, columns, k.min(columns)).unwrap().with_misere(misere));
        for choice in choices {
            let ongoing: Vec<Position> = successors(&position).filter(|next| next.outcome().is_none()).collect();
            if position.legal_moves().count() <= 9 || ongoing.is_empty() {
                break;
            }
            position = choice.get(&ongoing).clone();
        }
        prop_assume!(position.legal_moves().count() <= 10);
        prop_assert_eq!(&Position::parse(&position.to_string(), position.rules()).unwrap(), &position);
        let solution = solve(&position, PLENTY).unwrap();
        prop_assert_eq!(solution.moves(), minimax(&position, &mut HashMap::new()));
    }
}

#[test]
fn every_preset_is_stored_and_read_back_and_old_flags_keep_their_form() {
    for rules in Rules::presets() {
        assert_eq!(serde_json::from_value::<Rules>(serde_json::to_value(rules).unwrap()).unwrap(), rules);
    }
    assert_eq!(
        serde_json::to_string(&Rules::CLASSIC.with_misere(true)).unwrap(),
        r#"{"rows":3,"columns":3,"k":3,"misere":true,"ultimate":false}"#
    );
}

/// Plays each variant's first preset, and checks the solver against minimax near the end of the game.
#[test]
fn every_variant_is_played_explained_and_solved() {
    for &variant in Variant::ALL {
        let rules = Rules::presets().find(|rules| rules.variant() == variant).unwrap();
        let mut position = Position::new(rules);
        for seed in 0.. {
            let Some(square) = choose_move(&position, Level::Medium, PLENTY, seed) else { break };
            let hint = coach::hint(&position, &Budget::of(Duration::ZERO)).unwrap();
            assert_eq!(position.check(hint.square), Ok(()), "{position}: {hint}");
            if variant.is_solvable() && position.to_string().matches('.').count() <= 10 {
                assert_eq!(
                    solve(&position, PLENTY).unwrap().moves(),
                    minimax(&position, &mut HashMap::new())
                );
            }
            position = position.play(square).unwrap();
            assert_eq!(Position::parse(&position.to_string(), rules).unwrap().outcome(), position.outcome());
        }
    }
}

#[test]
fn six_in_a_row_wins() {
    let before = Position::parse("XXX.XX/....../OO.O.O/....../O.....", Rules::new(5, 6, 5).unwrap()).unwrap();
    let after = before.play(Square::new(0, 3)).unwrap();
    assert_eq!(after.outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(after.to_string().parse(), Ok(after));
}

fn move_sequences(position: &Position, depth: u32) -> usize {
    if depth == 1 {
        position.legal_moves().count()
    } else {
        successors(position).map(|next| move_sequences(&next, depth - 1)).sum()
    }
}

#[test]
fn ultimate_has_the_published_move_counts() {
    let counts = [1, 2, 3, 4, 5, 6].map(|depth| move_sequences(&Position::new(Rules::ULTIMATE), depth));
    assert_eq!(counts, [81, 720, 6336, 55_080, 473_256, 4_020_960]);
}

#[test]
#[ignore = "it takes a minute"]
fn ultimate_has_the_published_move_counts_to_depth_8() {
    assert_eq!(
        [7, 8].map(|depth| move_sequences(&Position::new(Rules::ULTIMATE), depth)),
        [33_782_544, 281_067_408]
    );
}

fn ultimate(rows: [&str; 9]) -> Position {
    Position::parse(&rows.join("/").replace(' ', ""), Rules::ULTIMATE).unwrap()
}

#[test]
fn in_ultimate_a_player_sent_to_the_board_just_won_may_play_in_any_other() {
    let empty = "... ... ...";
    let position = ultimate([".XX O.. O..", empty, empty, empty, empty, empty, empty, empty, empty]);
    let position = position.with_last_move(Square::new(0, 3)).unwrap();
    assert_eq!(position.play(Square::new(4, 4)), Err(IllegalMove::WrongBoard));
    let won = position.play(Square::new(0, 0)).unwrap();
    assert_eq!(won.legal_moves().count(), 8 * 9 - 2);
    assert_eq!(won.play(Square::new(1, 1)), Err(IllegalMove::WrongBoard));
}

#[test]
fn in_ultimate_no_move_left_is_a_draw_and_a_drawn_board_counts_for_nobody() {
    let empty = "... ... ...";
    let position = ultimate([
        "XXX XXX XOX",
        "... ... XOO",
        "... ... OX.",
        "OOO OOO XXX",
        empty,
        empty,
        "XXX OOO OOO",
        empty,
        empty,
    ]);
    assert_eq!(position.outcome(), None);
    let end = position.play(Square::new(2, 8)).unwrap();
    assert_eq!((end.outcome(), end.legal_moves().count()), (Some(Outcome::Draw), 0));
}

#[test]
fn where_exactly_five_win_six_do_not_and_no_level_takes_them_for_a_win() {
    let rules = Rules::new(5, 7, 5).unwrap().with_variant(Variant::Exact);
    let before = Position::parse("XXX.XX./......./OOOO..X/......./O.....O", rules).unwrap();
    assert_eq!(before.play(Square::new(0, 3)).unwrap().outcome(), None);
    for level in Level::ALL {
        assert_eq!(
            choose_move(&before, level, Duration::from_millis(20), 0),
            Some(Square::new(2, 4)),
            "{level:?}"
        );
    }
}
