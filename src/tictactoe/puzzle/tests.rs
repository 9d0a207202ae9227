//! Checks every puzzle against the solver.

use std::{collections::HashSet, time::Duration};

use super::{LADDER, Puzzle, Verdict, of_day};
use crate::tictactoe::{Position, Rules, Value, budget::Budget, coach, game::Game, solve};

fn values(position: &Position) -> crate::tictactoe::Solution {
    solve(position, Duration::from_mins(2)).unwrap()
}

/// Solves `puzzle` by following the hints, and checks that the best and worst wrong first moves are refuted.
fn check(name: &str, puzzle: &Puzzle) {
    let solution = values(&puzzle.start);
    let best = solution.value().unwrap();
    assert!(best >= Value::Draw, "{name}");
    assert_eq!(best.plies().map(|plies| plies.div_ceil(2)), puzzle.turns, "{name}");
    assert!(2 * solution.best_moves().len() < solution.moves().len(), "{name} is too easy to guess");

    let wrong = solution.moves().iter().filter(|(_, value)| *value < best);
    let extremes = [wrong.clone().min_by_key(|(_, value)| value), wrong.max_by_key(|(_, value)| value)];
    for &(square, value) in extremes.into_iter().flatten() {
        let mut game = Game::starting_at(puzzle.start.clone());
        game.play(square).unwrap();
        let response = puzzle.respond(&game, &Budget::default());
        assert!(matches!(response.verdict, Verdict::Refuted(_)), "{name}: {square}");
        let refutation = response.reply.map(|reply| {
            values(game.position()).moves().iter().find(|(square, _)| *square == reply).unwrap().1
        });
        assert!(
            refutation.is_none_or(|refutation| refutation.one_ply_earlier() == value),
            "{name}: {square}"
        );
    }

    let (mut game, mut verdict) = (Game::starting_at(puzzle.start.clone()), Verdict::RightSoFar);
    while verdict == Verdict::RightSoFar {
        game.play(coach::hint(game.position(), &Budget::default()).unwrap().square).unwrap();
        let response = puzzle.respond(&game, &Budget::default());
        response.reply.into_iter().for_each(|reply| game.play(reply).unwrap());
        verdict = response.verdict;
    }
    assert_eq!(verdict, Verdict::Solved, "{name}");
    assert_eq!(game.played() as u16, best.plies().unwrap_or(1), "{name}");
}

#[test]
fn every_puzzle_of_the_ladder_is_proved_and_wrong_moves_are_refuted() {
    let positions: HashSet<&Position> = LADDER.items.iter().map(|puzzle| &puzzle.start).collect();
    assert!(positions.len() >= 60);
    assert_eq!(positions.len(), LADDER.items.len());
    LADDER.named().filter(|(_, puzzle)| is_solvable(puzzle)).for_each(|(name, puzzle)| check(name, puzzle));
}

fn is_solvable(puzzle: &Puzzle) -> bool {
    !puzzle.start.rules().is_gomoku() && puzzle.start.rules().variant().is_solvable()
}

#[test]
fn the_larger_games_have_twenty_puzzles_each_with_one_answer() {
    let budget = Budget::default();
    for rules in [Rules::GOMOKU, Rules::ULTIMATE, Rules::FOUR_IN_A_ROW] {
        let puzzles: Vec<_> = LADDER.named().filter(|(_, puzzle)| puzzle.start.rules() == rules).collect();
        assert_eq!(puzzles.len(), 20);
        for (name, puzzle) in puzzles {
            let [answer] = puzzle.answers(&budget)[..] else { panic!("{name} does not have one answer") };
            let mut game = Game::starting_at(puzzle.start.clone());
            game.play(puzzle.start.legal_moves().find(|&square| square != answer).unwrap()).unwrap();
            assert!(matches!(puzzle.respond(&game, &budget).verdict, Verdict::Refuted(_)), "{name}");

            game.go_to(0);
            let mut verdict = Verdict::RightSoFar;
            while verdict == Verdict::RightSoFar {
                game.play(puzzle.hint(&game, &budget).unwrap().square).unwrap();
                let response = puzzle.respond(&game, &budget);
                response.reply.into_iter().for_each(|reply| game.play(reply).unwrap());
                verdict = response.verdict;
            }
            assert_eq!(
                (verdict, Some(game.played().div_ceil(2) as u16)),
                (Verdict::Solved, puzzle.turns),
                "{name}"
            );
        }
    }
}

#[test]
fn each_day_has_its_own_puzzle_which_is_the_same_for_everyone() {
    let puzzles: Vec<Puzzle> =
        (740_000..740_009).map(|day| of_day(day, &Budget::default()).unwrap()).collect();
    for puzzle in &puzzles {
        check(&puzzle.start.to_string(), puzzle);
    }
    assert_eq!(puzzles.iter().map(|puzzle| &puzzle.start).collect::<HashSet<_>>().len(), 9);
    // A new version of `rand` could choose differently, and two releases would then disagree.
    assert_eq!(puzzles[0].start.to_string(), "....O/..X../...O./...../.X...");
}
