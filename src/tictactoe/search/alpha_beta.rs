//! Looking ahead on a large board, furthest along the lines where threats leave little choice.
//!
//! Quiet positions try only their most promising moves. A loss counts as proved only where no move
//! was left out, so every win or loss that the search reports is real.

use std::cmp::Reverse;

use hashbrown::HashMap;
use rand::{Rng, RngExt};

use super::{
    Effort,
    options::{Options, PLY},
    windows::{Index, Windows},
};
use crate::tictactoe::{
    Level, Position, Square, Value,
    budget::{Budget, Spent},
    rating::{Rating, Ratings},
};

/// The score of a win, less one for each ply that it takes.
const WIN: i32 = 1_000_000;
const PROVED: i32 = WIN - 1000;
/// The score when every move that was tried loses, but some were not tried.
const HOPELESS: i32 = -WIN / 2;

const BREADTH: usize = 12;
const ROOT_BREADTH: usize = 24;
/// How many forcing moves in a row are tried when the depth is spent.
const MAX_CHAIN: u32 = 6;
const MAX_ENTRIES: usize = 3_000_000;

pub(super) fn rate(position: &Position, effort: Effort, budget: &Budget, rng: &mut impl Rng) -> Ratings {
    let mut search =
        Search { board: Windows::of(position), budget: budget.clone(), table: HashMap::new(), nodes: 0 };
    let scored = match effort {
        Effort::Play(Level::Easy) => search.by_instinct(0.35, 4.0, rng),
        Effort::Play(Level::Medium) => search.by_instinct(0.85, 1.8, rng),
        Effort::Play(Level::Hard) => search.deepen(2 * PLY, false, rng),
        Effort::Play(Level::Best) => search.deepen(i32::MAX, false, rng),
        Effort::Survey => search.deepen(i32::MAX, true, rng),
    };
    let squares: Vec<Square> = position.rules().squares().collect();
    scored.into_iter().map(|(index, score)| (squares[index], rating(score))).collect()
}

fn rating(score: i32) -> Rating {
    let plies = (WIN - score.abs()) as u16;
    match score {
        PROVED.. => Rating::found(Value::Win(plies)),
        _ if score <= -PROVED => Rating::found(Value::Loss(plies)),
        _ => Rating::Estimate(1.0 / (1.0 + (-score as f32 / 400.0).exp())),
    }
}

#[derive(Clone, Copy)]
struct Entry {
    depth: i32,
    at_least: i32,
    at_most: i32,
    best: Index,
}

struct Search {
    board: Windows,
    budget: Budget,
    table: HashMap<u64, Entry>,
    nodes: u32,
}

fn score_of(value: Value) -> i32 {
    match value {
        Value::Win(plies) => WIN - i32::from(plies),
        Value::Draw => 0,
        Value::Loss(plies) => i32::from(plies) - WIN,
    }
}

/// The score of a move that leaves the opponent with `score`.
fn one_ply_earlier(score: i32) -> i32 {
    -score + if score.abs() >= PROVED { score.signum() } else { 0 }
}

/// The inverse of [`one_ply_earlier`], for the bounds of a search.
fn one_ply_later(score: i32) -> i32 {
    -score - if score.abs() >= PROVED { score.signum() } else { 0 }
}

impl Search {
    /// Plays without looking ahead, as people do at first. Forks are noticed with the chance
    /// `alertness`, and a square may seem up to `whim` times as good as it is.
    fn by_instinct(&mut self, alertness: f64, whim: f64, rng: &mut impl Rng) -> Vec<(Index, i32)> {
        match self.board.options(BREADTH, rng.random_bool(alertness)) {
            Options::Decided(square, value) => vec![(square, score_of(value))],
            Options::Moves { squares, .. } => {
                let rank = |place: usize| (place + 2) as f64 / rng.random_range(1.0..whim).powi(2);
                let ranked = (0..).map(rank).zip(squares);
                ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, square)| (square, 0)).into_iter().collect()
            }
        }
    }

    /// Searches ever deeper, and gives the moves in order of merit. With `rates_all` every score is
    /// the move's own; otherwise those after the first only show that they are no better.
    fn deepen(&mut self, max_depth: i32, rates_all: bool, rng: &mut impl Rng) -> Vec<(Index, i32)> {
        let mut squares = match self.board.options(ROOT_BREADTH, true) {
            Options::Decided(square, value) if !rates_all => return vec![(square, score_of(value))],
            Options::Decided(square, _) => vec![square],
            Options::Moves { squares, .. } => squares,
        };
        // Many squares look alike early on, and games should differ.
        squares.sort_by_cached_key(|&square| (Reverse(self.board.promise(square)), rng.random::<u32>()));
        if rates_all {
            let others: Vec<Index> =
                self.board.most_promising(ROOT_BREADTH, |square| !squares.contains(&square)).0;
            squares.extend(others.into_iter().take(ROOT_BREADTH.saturating_sub(squares.len())));
        }
        let mut scored: Vec<(Index, i32)> = squares.into_iter().map(|square| (square, 0)).collect();

        let deepest = max_depth.min(PLY * self.board.empties as i32);
        for depth in (PLY..=deepest).step_by(PLY as usize) {
            let (mut next, mut best) = (Vec::new(), -WIN);
            for &(square, _) in &scored {
                let Ok(score) =
                    self.try_move(square, depth - PLY, if rates_all { -WIN } else { best }, WIN, 0)
                else {
                    break;
                };
                best = best.max(score);
                next.push((square, score));
            }
            // The favourite is searched first, so even an unfinished round knows better.
            let is_finished = next.len() == scored.len();
            next.sort_by_key(|&(_, score)| Reverse(score));
            if is_finished || (!rates_all && best > HOPELESS) {
                // Once all seems lost, the order from before is what holds out longest.
                if best != HOPELESS || rates_all {
                    scored = next;
                }
            }
            let is_settled = |&(_, score): &(Index, i32)| score.abs() >= PROVED;
            let is_clear = if rates_all {
                scored.iter().all(is_settled)
            } else {
                scored.len() == 1 || is_settled(&scored[0])
            };
            if !is_finished || is_clear {
                break;
            }
        }
        scored
    }

    fn try_move(
        &mut self,
        square: Index,
        depth: i32,
        alpha: i32,
        beta: i32,
        chain: u32,
    ) -> Result<i32, Spent> {
        if self.board.tally(self.board.turn, square).need_one > 0 {
            return Ok(score_of(if self.board.is_misere { Value::Loss(1) } else { Value::Win(1) }));
        }
        self.board.play(square);
        let score = self.search(depth, one_ply_later(beta), one_ply_later(alpha), chain);
        self.board.take_back(square);
        score.map(one_ply_earlier)
    }

    /// `chain` counts the forcing moves made since the depth was spent.
    fn search(&mut self, depth: i32, alpha: i32, beta: i32, chain: u32) -> Result<i32, Spent> {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(128) {
            self.budget.check()?;
        }
        if self.board.empties == 0 {
            return Ok(0);
        }
        let entry = self.table.get(&self.board.hash).copied();
        match entry.filter(|entry| entry.depth >= depth) {
            Some(entry) if entry.at_least >= beta || entry.at_least == entry.at_most => {
                return Ok(entry.at_least);
            }
            Some(entry) if entry.at_most <= alpha => return Ok(entry.at_most),
            _ => {}
        }

        let (mut squares, is_complete, cost) =
            match self.board.options(if depth > 0 { BREADTH } else { 0 }, true) {
                Options::Decided(_, value) => return Ok(score_of(value)),
                Options::Moves { squares, is_complete, cost } => (squares, is_complete, cost),
            };
        if depth <= 0 && cost > 0 {
            return self.at_horizon(beta, chain);
        }
        if let Some(place) = entry.and_then(|entry| squares.iter().position(|&square| square == entry.best)) {
            squares[..=place].rotate_right(1);
        }

        let (mut best, mut best_square) = (-WIN, squares[0]);
        for (place, square) in squares.into_iter().enumerate() {
            let floor = alpha.max(best);
            // A later move must first show, in a cheaper search, that it could be the best.
            let mut score = floor + 1;
            if place > 0 {
                let saving = if place >= 4 && depth > 2 * PLY { PLY } else { 0 };
                score = self.try_move(square, depth - cost - saving, floor, floor + 1, chain)?;
            }
            if score > floor {
                score = self.try_move(square, depth - cost, floor, beta, chain)?;
            }
            if score > best {
                (best, best_square) = (score, square);
            }
            if best >= beta {
                break;
            }
        }
        if !is_complete {
            best = best.max(HOPELESS);
        }

        if depth > 0 {
            if self.table.len() >= MAX_ENTRIES {
                self.table.clear();
            }
            let (at_least, at_most) =
                (if best > alpha { best } else { -WIN }, if best < beta { best } else { WIN });
            self.table.insert(self.board.hash, Entry { depth, at_least, at_most, best: best_square });
        }
        Ok(best)
    }

    /// Looks for a win by one threat after another, and otherwise judges by appearances.
    fn at_horizon(&mut self, beta: i32, chain: u32) -> Result<i32, Spent> {
        let (mover, other) = (self.board.turn, self.board.turn.other());
        if self.board.is_misere {
            let barred = |mark| self.board.finishing_squares(mark).count() as i32;
            let crowding = |mark| self.board.total(mark).worth / 8;
            return Ok(100 * (barred(other) - barred(mover)) + crowding(other) - crowding(mover));
        }
        // Having the move is worth about a third more.
        let appearance = (self.board.total(mover).worth * 4 / 3 - self.board.total(other).worth)
            .clamp(HOPELESS / 2, -HOPELESS / 2);
        if appearance < beta && chain < MAX_CHAIN && self.board.total(mover).need_two > 0 {
            // A threat that is in no other good window leads to no second one.
            let threats =
                self.board.empty_squares(mover).filter(|(_, tally)| tally.need_two > 0 && tally.worth > 130);
            for (square, _) in threats.take(3).collect::<Vec<_>>() {
                let score = self.try_move(square, 0, PROVED - 1, PROVED, chain + 1)?;
                if score >= PROVED {
                    return Ok(score);
                }
            }
        }
        Ok(appearance)
    }
}
