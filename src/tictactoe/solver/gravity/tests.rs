//! Checks the four in a row solver against the general one, and the book against published results.

use std::time::Duration;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{GravitySolver, book, search::Search, table::Table};
use crate::tictactoe::{
    Budget, Level, Mark, Outcome, Position, Rules, Value, Variant, analyse, choose_move_within,
    solver::{Solver, general::GeneralSolver},
};

/// Plays randomly, but without ending the game, until at most `empty` squares are left or every move would end it.
fn random_position(rules: Rules, empty: usize, rng: &mut impl Rng) -> Position {
    let mut position = Position::new(rules);
    while position.setup.empty_squares().count() > empty {
        let successors = position.legal_moves().map(|square| position.play(square).unwrap());
        let is_quiet =
            |next: &Position| next.legal_moves().all(|reply| next.play(reply).unwrap().outcome().is_none());
        let Some(next) = successors.filter(|next| next.outcome().is_none() && is_quiet(next)).choose(rng)
        else {
            break;
        };
        position = next;
    }
    position
}

#[test]
fn it_agrees_with_the_general_solver_on_boards_of_every_shape() {
    let (rng, mut compared) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for (rows, columns) in
        [(6, 7), (7, 8), (5, 4), (4, 8), (7, 3), (5, 6), (3, 5)].into_iter().cycle().take(210)
    {
        let rules = Rules::new(rows, columns, 4).unwrap().with_variant(Variant::Gravity);
        let position = random_position(rules, 11 + compared % 2, rng);
        if position.setup.empty_squares().count() > 12 {
            continue;
        }
        compared += 1;
        let solver = || GravitySolver::new(&position, Budget::default()).unwrap();
        let mut general = GeneralSolver::new(&position, Budget::default()).unwrap();
        for horizon in [3, 6, Solver::TO_THE_END] {
            assert_eq!(
                solver().root_values(horizon),
                general.root_values(horizon),
                "{position} within {horizon}"
            );
        }
        let (values, best) =
            (solver().root_values(Solver::TO_THE_END).unwrap(), solver().best_move().unwrap());
        assert!(values.contains(&(best, values.iter().map(|found| found.1).max().unwrap())), "{position}");
        assert!(
            solver()
                .value_ranges()
                .into_iter()
                .all(|(square, range)| values.contains(&(square, *range.start())))
        );
    }
    assert!(compared > 100, "only {compared} positions");
}

#[test]
fn the_book_has_the_published_result_of_each_first_move_and_is_small() {
    let mut ratings = analyse(&Position::new(Rules::FOUR_IN_A_ROW), &Budget::of(Duration::ZERO));
    ratings.sort_by_key(|rated| rated.0);
    let results: Vec<_> =
        ratings.iter().map(|rated| rated.1.proved().map(|value| value.cmp(&Value::Draw) as i8)).collect();
    assert_eq!(results, [-1, -1, 0, 1, 0, -1, -1].map(Some));
    assert!(book::TEXT.len() < 200_000);
}

#[test]
fn the_solver_confirms_the_deepest_entries_of_the_book() {
    let mut lines: Vec<&str> = book::TEXT.lines().map(|line| line.split_once(' ').unwrap().0).collect();
    lines.sort_by_key(|columns| std::cmp::Reverse(columns.len()));
    for columns in lines.into_iter().take(3) {
        let board = book::play_columns(columns).unwrap();
        let entry = book::look_up(&board).unwrap();
        let solve = |board| {
            let search = Search::new(Rules::FOUR_IN_A_ROW, Table::new(18), Budget::default());
            GravitySolver::without_book(board, search).prove_result().unwrap()
        };
        assert_eq!(solve(board.play(entry.bit)).reverse(), entry.result, "{columns}");
    }
}

#[test]
fn the_best_level_wins_whenever_it_starts() {
    for seed in 0..6 {
        let mut position = Position::new(Rules::FOUR_IN_A_ROW);
        while let Some(mover) = position.to_move() {
            let level = if mover == Mark::X { Level::Best } else { Level::Medium };
            position = position
                .play(choose_move_within(&position, level, &Budget::default(), seed).unwrap())
                .unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)), "{position}");
    }
}
