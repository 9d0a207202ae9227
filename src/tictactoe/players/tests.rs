//! Tests of the computer players' strength, and of the proofs that the search reports.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::tictactoe::{Outcome, Rules, Variant, rating::Rating, solve};

const PLENTY: Duration = Duration::from_hours(1);

/// Returns every move that some seed could make the best level play.
fn tie_breaks(position: &Position) -> Vec<Square> {
    by_solver(position, Level::Best, Solver::TO_THE_END, &Budget::default()).unwrap()
}

/// Walks every line of play, and returns the best level's chance of beating a random player.
fn walk(position: &Position, unbeatable: Mark, seen: &mut HashMap<Position, f64>) -> f64 {
    if let Some(outcome) = position.outcome() {
        assert_ne!(outcome, Outcome::Win(unbeatable.other()), "lost at {position}");
        return f64::from(outcome == Outcome::Win(unbeatable));
    }
    if let Some(&chance) = seen.get(position) {
        return chance;
    }
    let moves = if position.to_move() == Some(unbeatable) {
        let (moves, fastest) = (tie_breaks(position), solve(position, PLENTY).unwrap().best_moves());
        assert!(
            !moves.is_empty() && moves.iter().all(|square| fastest.contains(square)),
            "dawdles at {position}"
        );
        moves
    } else {
        position.legal_moves().collect()
    };
    let total: f64 =
        moves.iter().map(|&square| walk(&position.play(square).unwrap(), unbeatable, seen)).sum();
    seen.insert(position.clone(), total / moves.len() as f64);
    seen[position]
}

#[test]
fn unbeatable_never_loses_and_sets_the_best_traps() {
    let percent = |side| format!("{:.1}", 100.0 * walk(&Position::default(), side, &mut HashMap::new()));
    assert_eq!(Mark::BOTH.map(percent), ["99.5", "91.6"]);
}

#[test]
fn seeds_reach_every_tie_break_and_nothing_else() {
    for text in [".../.../...", ".../.X./...", "X../.O./..X"] {
        let position = text.parse().unwrap();
        let played: HashSet<_> =
            (0..40).filter_map(|seed| choose_move(&position, Level::Best, PLENTY, seed)).collect();
        assert!(played.len() > 1, "no variety at {text}");
        assert_eq!(played, tie_breaks(&position).into_iter().collect());
    }
}

#[test]
fn no_level_puts_off_a_win_or_overlooks_a_threat() {
    let mut pending = vec![Position::default()];
    let mut seen = HashSet::new();
    while let Some(position) = pending.pop() {
        if position.outcome().is_some() || !seen.insert(position.clone()) {
            continue;
        }
        pending.extend(position.legal_moves().map(|square| position.play(square).unwrap()));
        let solution = solve(&position, PLENTY).unwrap();
        for level in Level::ALL {
            let square = choose_move(&position, level, PLENTY, seen.len() as u64).unwrap();
            let value = solution.moves().iter().find(|&&(found, _)| found == square).unwrap().1;
            if solution.value() == Some(Value::Win(1)) || value == Value::Loss(2) {
                assert_eq!(Some(value), solution.value(), "{level:?} at {position}");
            }
        }
    }
    assert_eq!(seen.len(), 4520);
}

#[test]
fn no_move_is_offered_in_a_finished_game() {
    for text in ["XOX/XOO/OXX", "XXX/OO./..."] {
        for level in Level::ALL {
            assert_eq!(choose_move(&text.parse().unwrap(), level, PLENTY, 0), None);
        }
    }
}

#[test]
fn each_level_clearly_outscores_the_one_below() {
    const GAMES: u64 = 600;
    for pair in Level::ALL.windows(2) {
        let (mut won, mut lost) = (0, 0);
        for game in 0..GAMES {
            let stronger = Mark::BOTH[game as usize % 2];
            let mut position = Position::default();
            for ply in 0.. {
                let Some(mover) = position.to_move() else { break };
                let level = pair[usize::from(mover == stronger)];
                position =
                    position.play(choose_move(&position, level, PLENTY, game * 9 + ply).unwrap()).unwrap();
            }
            won += u64::from(position.outcome() == Some(Outcome::Win(stronger)));
            lost += u64::from(position.outcome() == Some(Outcome::Win(stronger.other())));
        }
        println!("{:?} against {:?}: won {won}, lost {lost} of {GAMES}", pair[1], pair[0]);
        assert!(won > 2 * lost && won - lost > GAMES / 6, "{pair:?}: won {won}, lost {lost}");
    }
}

fn gomoku(crosses: &[(u8, u8)], noughts: &[(u8, u8)]) -> Position {
    let mut position = Position::new(Rules::new(15, 15, 5).unwrap());
    for turn in 0..crosses.len() + noughts.len() {
        let (row, col) = [crosses, noughts][turn % 2][turn / 2];
        position = position.play(Square::new(row, col)).unwrap();
    }
    position
}

#[test]
fn on_a_large_board_every_level_wins_and_blocks_even_with_no_time() {
    let crosses = [(7, 3), (7, 4), (7, 6), (7, 7)];
    let noughts = [(0, 0), (0, 14), (14, 0), (14, 14)];
    for level in Level::ALL {
        for position in [gomoku(&crosses, &noughts), gomoku(&crosses, &noughts[..3])] {
            assert_eq!(
                choose_move(&position, level, Duration::ZERO, 1),
                Some(Square::new(7, 5)),
                "{level:?}"
            );
        }
    }
}

#[test]
fn a_win_by_a_chain_of_fours_is_found_and_proved() {
    // The four at (7, 8) must be blocked, and then (8, 8) or (6, 8) makes an open four.
    let position =
        gomoku(&[(7, 5), (7, 6), (7, 7), (9, 8), (10, 8)], &[(7, 4), (0, 0), (0, 14), (14, 0), (14, 14)]);
    let (square, rating) = search::rate(&position, Effort::Play(Level::Best), &Budget::default(), 0)[0];
    assert_eq!((square, rating.proved()), (Square::new(7, 8), Some(Value::Win(5))));
}

fn play_out(rules: Rules, crosses: Level, noughts: Level, seed: u64) -> Vec<Position> {
    let mut positions = vec![Position::new(rules)];
    for ply in 0.. {
        let position = &positions[ply];
        let level = [crosses, noughts][ply % 2];
        let Some(square) = choose_move(position, level, PLENTY, 400 * seed + ply as u64) else { break };
        positions.push(position.play(square).unwrap());
    }
    positions
}

#[test]
fn the_levels_keep_their_order_in_the_larger_games() {
    for rules in
        [Rules::new(5, 5, 4).unwrap(), Rules::new(11, 11, 5).unwrap(), Rules::ULTIMATE, Rules::FOUR_IN_A_ROW]
    {
        for pair in Level::ALL[..3].windows(2) {
            let (mut won, mut lost) = (0, 0);
            for game in 0..30 {
                let end = play_out(rules, pair[1 - game % 2], pair[game % 2], game as u64).pop().unwrap();
                let (outcome, stronger) = (end.outcome().unwrap(), Mark::BOTH[game % 2]);
                won += u32::from(outcome == Outcome::Win(stronger));
                lost += u32::from(outcome == Outcome::Win(stronger.other()));
            }
            println!("{rules:?}: {:?} against {:?}: won {won}, lost {lost} of 30", pair[1], pair[0]);
            assert!(won > 2 * lost, "{rules:?}, {pair:?}: won {won}, lost {lost}");
        }
    }
}

#[test]
fn what_the_search_calls_proved_the_solver_confirms() {
    let mut proofs = 0;
    for (seed, misere) in (0..40).zip([false, false, false, true].into_iter().cycle()) {
        let rules = Rules::new(5, 4 + u8::from(!misere), 4 - u8::from(misere)).unwrap().with_misere(misere);
        for position in play_out(rules, Level::Easy, Level::Easy, seed).iter().skip(7) {
            let truth = solve(position, PLENTY).unwrap();
            for effort in [Effort::Play(Level::Hard), Effort::RateAll] {
                let ratings = search::rate(position, effort, &Budget::of(Duration::from_millis(2)), seed);
                for &(square, rating) in
                    ratings.iter().take(if effort == Effort::RateAll { usize::MAX } else { 1 })
                {
                    let exact = truth.moves().iter().find(|found| found.0 == square).unwrap().1;
                    proofs += usize::from(rating.proved().is_some());
                    match (rating, exact) {
                        (Rating::Estimate(_), _) => {}
                        (Rating::Within(Value::Win(bound)), Value::Win(plies))
                        | (Rating::Within(Value::Loss(bound)), Value::Loss(plies)) => assert!(plies <= bound),
                        _ => assert_eq!(rating, Rating::Exact(exact), "{position} at {square}"),
                    }
                }
            }
        }
    }
    assert!(proofs > 100, "only {proofs} proofs");
}

#[test]
fn unbeatable_is_claimed_only_for_a_side_that_cannot_be_made_to_lose() {
    let sides = |side, k, first| {
        unbeatable_sides(&Position::opening(Rules::new(side, side, k).unwrap(), first), &Budget::default())
    };
    assert_eq!([sides(3, 3, Mark::X), sides(5, 4, Mark::O)], [Mark::BOTH; 2]);
    assert_eq!(Mark::BOTH.map(|first| sides(4, 3, first)), [[Mark::X], [Mark::O]]);
    assert_eq!(sides(15, 5, Mark::X), []);
    assert_eq!(
        unbeatable_sides(&Position::opening(Rules::FOUR_IN_A_ROW, Mark::O), &Budget::default()),
        [Mark::O]
    );
    assert_eq!(unbeatable_sides(&Position::new(Rules::ULTIMATE), &Budget::default()), []);
}

#[test]
fn the_threat_search_agrees_with_the_solver_about_short_wins_even_if_longer_runs_do_not_count() {
    let mut proofs = 0;
    for (seed, variant) in (0..8).zip([Variant::Standard, Variant::Exact].into_iter().cycle()) {
        let rules = Rules::new(3, 6, 3 + (seed as u8 / 2) % 2).unwrap().with_variant(variant);
        for position in play_out(rules, Level::Easy, Level::Easy, seed)
            .iter()
            .skip(4)
            .filter(|found| found.outcome().is_none())
        {
            let expected = Solver::new(position, Budget::default()).unwrap().solution_within(7).unwrap();
            assert_eq!(
                search::values_within(position, 7, &Budget::default()).unwrap(),
                expected.moves(),
                "{position}"
            );
            proofs += expected.moves().iter().filter(|found| found.1 != Value::Draw).count();
        }
    }
    assert!(proofs > 50, "only {proofs} proofs");
}
