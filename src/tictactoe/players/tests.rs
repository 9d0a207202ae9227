use std::collections::{HashMap, HashSet};

use super::*;
use crate::tictactoe::{Mark, Outcome, Value, solve};

const PLENTY: Duration = Duration::from_hours(1);

/// Every move that any seed could make Unbeatable play.
fn tie_breaks(position: &Position) -> Vec<Square> {
    candidates(position, Level::Best, Solver::TO_THE_END, &Budget::default()).unwrap()
}

/// Walks every line of play, and gives the chance that Unbeatable wins if the opponent plays at random.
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
