//! Checks the duel's rules against Life's reference, and its balance by self-play.

use std::collections::HashSet;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{Board, Strength, TURNS, best_move, opening::random_opening};
use crate::{
    life::{Cell, reference},
    tictactoe::{Mark, Outcome, Square},
};

fn cell(square: Square) -> Cell {
    Cell::new(square.col.into(), square.row.into())
}

#[test]
fn a_turn_is_a_move_and_a_generation_of_the_reference_in_which_most_parents_decide() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..40 {
        let mut board = random_opening(rng);
        while let Some(mover) = board.to_move() {
            let played = Board::squares().choose(rng).unwrap();
            let moved = |square| match board.mark_at(square) {
                mark if square != played => mark,
                Some(_) => None,
                None => Some(mover),
            };
            let live: HashSet<Cell> =
                Board::squares().filter(|&square| moved(square).is_some()).map(cell).collect();
            let next = board.play(played);
            for square in Board::squares() {
                let parents = Board::squares()
                    .filter(|&other| reference::neighbours(cell(square)).contains(&cell(other)));
                let majority = || {
                    if parents.filter(|&parent| moved(parent) == Some(Mark::X)).count() > 1 {
                        Mark::X
                    } else {
                        Mark::O
                    }
                };
                let expected =
                    reference::fate(&live, cell(square)).then(|| moved(square).unwrap_or_else(majority));
                assert_eq!(next.mark_at(square), expected, "{square} after {played} on {board}");
            }
            board = next;
        }
    }
}

#[test]
fn openings_are_mirrored_and_differ_and_can_be_read_back() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let texts: HashSet<String> = (0..50).map(|_| random_opening(rng).to_string()).collect();
    assert!(texts.len() > 45);
    assert!(texts.iter().all(|text| {
        let turned: String =
            text.replace('X', "x").replace('O', "X").replace('x', "O").chars().rev().collect();
        turned == *text && Board::parse_opening(text).is_ok_and(|board| board.to_string() == *text)
    }));
    for spoilt in ["", "X", &random_opening(rng).to_string().replacen('O', ".", 1)] {
        assert_eq!(Board::parse_opening(spoilt).ok(), None, "{spoilt}");
    }
}

#[test]
fn a_side_with_no_marks_loses_and_otherwise_the_larger_wins_in_the_end() {
    let blocks =
        |top: &str, bottom: &str| format!("{top}/{top}/{}{bottom}/{bottom}", "........../".repeat(6));
    let mut board = Board::parse_opening(&blocks("XX........", "........OO")).unwrap();
    // A lone mark dies at once, and changes nothing.
    for _ in 0..2 * TURNS {
        assert_eq!(board.outcome(), None);
        board = board.play(Square::new(5, 5));
    }
    assert_eq!(board.outcome(), Some(Outcome::Draw));

    let row = |marks: &str| format!("........../{marks}/{}", "........../".repeat(6));
    let blinkers = Board::parse_opening(&(row("XXX.......") + ".......OOO/..........")).unwrap();
    assert_eq!(blinkers.play(best_move(blinkers)).outcome(), Some(Outcome::Win(Mark::X)));
}

/// Returns the share of decided games that the first of `players` wins, and the games' lengths, sorted.
fn series(players: [Strength; 2], games: u64, swaps_sides: bool) -> (f64, Vec<u8>) {
    let (mut wins, mut lengths) = ([0, 0], Vec::new());
    for game in 0..games {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(game);
        let player = |mark: Mark| mark as usize ^ usize::from(swaps_sides && game % 2 == 1);
        let mut board = random_opening(rng);
        while let Some(mover) = board.to_move() {
            board = board.play(players[player(mover)].choose(board, rng));
        }
        if let Some(Outcome::Win(winner)) = board.outcome() {
            wins[player(winner)] += 1;
        }
        lengths.push(TURNS - board.turns_left());
    }
    lengths.sort_unstable();
    (f64::from(wins[0]) / f64::from(wins[0] + wins[1]), lengths)
}

/// `NINEFOLD_GAMES=4000 cargo test self_play -- --nocapture` prints the figures in the manual.
#[test]
fn in_self_play_the_sides_are_even_and_each_level_beats_the_one_below() {
    use Strength::{Easy, Hard, Medium, Tough, Tricky};
    let asked = std::env::var("NINEFOLD_GAMES").ok().map(|games| games.parse().unwrap());
    // The slower levels play so few games by default that their shares are only good to a few points.
    let noise = if asked.is_some() { 0.0 } else { 0.04 };
    for (players, games, wanted) in [
        ([Easy, Easy], 1000, 0.45..=0.55),
        ([Medium, Medium], 1000, 0.45..=0.55),
        ([Hard, Hard], 0, 0.45..=0.55),
        ([Medium, Easy], 1000, 0.7..=0.9),
        ([Tricky, Medium], 400, 0.7..=0.9 + noise),
        ([Tough, Tricky], 200, 0.7..=0.9 + noise),
        ([Hard, Tough], 100, 0.7..=0.9 + noise),
    ] {
        let games = asked.unwrap_or(games);
        if games > 0 {
            let (share, turns) = series(players, games, players[0] != players[1]);
            let quartiles = [1, 2, 3].map(|quarter| turns[turns.len() * quarter / 4]);
            println!("{players:?}: {:.1}%, with quartiles of {quartiles:?} turns", 100.0 * share);
            assert!(wanted.contains(&share), "{players:?}: {share}");
        }
    }
}
