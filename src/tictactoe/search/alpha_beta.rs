//! Alpha-beta search for k in a row on a large board.
//!
//! # Idea
//!
//! This is negamax with alpha-beta pruning, in its principal variation search form, with iterative
//! deepening, a transposition table and late move reductions. A 15x15 board has too many moves to search in
//! full, so the search is selective, and follows threats furthest. A *threat* is a line that lacks one mark,
//! and a *fork* is a move that makes two.
//!
//! | The player to move | Moves tried | Depth spent |
//! |---|---|---|
//! | Can complete a line or fork, or faces two threats | None: the result is known | |
//! | Faces one threat | The block | None |
//! | Faces a fork next move | Those that spoil it, or make a threat | Half a ply |
//! | Is free | The [`BREADTH`] most promising | One ply |
//!
//! When the depth runs out, a quiescence search looks for a win by an unbroken run of threats (in gomoku, a
//! *victory by continuous fours*). Failing that, the position is scored by the weights of the open windows
//! that [`ThreatBoard`] keeps up to date.
//!
//! When every move is to be rated, each is first tested for a longer win or loss by [`ForcedWins`].
//!
//! # Layout
//!
//! A score is an `i32`, always from the side of the player to move:
//!
//! ```text
//!  -WIN       -PROVED      HOPELESS          0                    PROVED        WIN
//!    |-----------|------------|--------[-----+-----]----------------|------------|
//!    proved loss              |         evaluations                   proved win
//!    (plies - WIN)            every move tried loses,               (WIN - plies)
//!                             but some were not tried
//! ```
//!
//! The table maps a position's Zobrist hash to bounds on its score, the depth searched, and its best move.
//!
//! # Invariants
//!
//! - A score beyond `PROVED` is a proof, barring a collision of 64-bit hashes. A node that left moves out
//!   never scores below `HOPELESS`, so pruning cannot invent a loss, nor therefore a win for the other side.
//! - A proved score counts plies from its own node, not from the root, so table entries are valid anywhere.
//! - Every move played on the board is taken back, even when the budget runs out.
//!
//! # Example
//!
//! ```text
//!      4 5 6 7 8     Five in a row, with X to move.
//!  7   O X X X a
//!  8   . . . . b
//!  9   . . . . X
//! 10   . . . . X
//! ```
//!
//! X tries `a`, which makes four in row 7. O's only candidate is the block in column 9, which costs no
//! depth. Then `b` is a fork: it makes four in column 8, open at both ends. The position before `b` thus
//! scores `WIN - 3` with no search, and the position before `a` scores `WIN - 5`: a proved win, found in the
//! first iteration.
//!
//! # Tuning
//!
//! The breadths, weights and thresholds are estimates, and were not measured one by one.
//! `docs/performance.md` has the results of matches played with all of them together.

use std::{cmp::Reverse, time::Duration};

use hashbrown::HashMap;
use rand::{Rng, RngExt};

use super::{
    Effort,
    candidates::{Candidates, PLY},
    forced_wins::ForcedWins,
    threat_board::{SquareIndex, ThreatBoard},
};
use crate::tictactoe::{
    Level, Position, Square, Value,
    budget::{Budget, OutOfBudget},
    rating::{Rating, Ratings},
};

/// The score of a win, less one for each ply that it takes.
const WIN: i32 = 1_000_000;
/// Scores at least this far from zero are proved wins or losses. No game lasts 1,000 plies.
const PROVED: i32 = WIN - 1000;
/// The score when every move that was tried loses, but some were not tried.
const HOPELESS: i32 = -WIN / 2;

/// How many moves are tried in a quiet position. More would overlook less, but reach less deep.
const BREADTH: usize = 12;
/// The breadth at the root, where an overlooked move costs most.
const ROOT_BREADTH: usize = 24;
/// The longest run of threats that the quiescence search follows. More would slow every leaf.
const MAX_CHAIN: u32 = 6;
/// When all moves are rated, forced wins are looked for up to this many plies. Time usually ends sooner.
const MAX_FORCED_PLIES: u16 = 30;
/// Losses within this many plies are so cheap to find that they are looked for even beside a win.
const SHORT_LOSS: u16 = 6;
/// Once a move is proved to win, the others matter little, and get only this much longer.
const TIME_AFTER_A_WIN: Duration = Duration::from_millis(100);
/// The transposition table is cleared at this size. A memory bound: it then takes about 140 MB.
const MAX_ENTRIES: usize = 3_000_000;

pub(super) fn rate(position: &Position, effort: Effort, budget: &Budget, rng: &mut impl Rng) -> Ratings {
    let mut search = AlphaBeta {
        board: ThreatBoard::of(position),
        budget: budget.clone(),
        table: HashMap::new(),
        nodes: 0,
    };
    let scored = match effort {
        Effort::Play(Level::Easy) => search.choose_without_search(0.35, 4.0, rng),
        Effort::Play(Level::Medium) => search.choose_without_search(0.85, 1.8, rng),
        Effort::Play(Level::Hard) => search.iterative_deepening(2 * PLY, false, rng),
        Effort::Play(Level::Best) => search.iterative_deepening(i32::MAX, false, rng),
        Effort::RateAll => search.iterative_deepening(i32::MAX, true, rng),
    };
    let squares: Vec<Square> = position.rules().squares().collect();
    scored.into_iter().map(|(index, score)| (squares[index], rating(score))).collect()
}

/// Converts a score to a rating. A logistic curve, whose scale is an estimate, maps evaluations to chances.
fn rating(score: i32) -> Rating {
    let plies = (WIN - score.abs()) as u16;
    match score {
        PROVED.. => Rating::found(Value::Win(plies)),
        _ if score <= -PROVED => Rating::found(Value::Loss(plies)),
        _ => Rating::Estimate(1.0 / (1.0 + (-score as f32 / 400.0).exp())),
    }
}

#[derive(Clone, Copy)]
struct TableEntry {
    depth: i32,
    lower_bound: i32,
    upper_bound: i32,
    best: SquareIndex,
}

struct AlphaBeta {
    board: ThreatBoard,
    budget: Budget,
    table: HashMap<u64, TableEntry>,
    nodes: u32,
}

fn score_of(value: Value) -> i32 {
    match value {
        Value::Win(plies) => WIN - i32::from(plies),
        Value::Draw => 0,
        Value::Loss(plies) => i32::from(plies) - WIN,
    }
}

/// Returns the score of a move that leaves the opponent with `score`.
fn one_ply_earlier(score: i32) -> i32 {
    -score + if score.abs() >= PROVED { score.signum() } else { 0 }
}

/// Inverts [`one_ply_earlier`], to pass the alpha-beta window down to the next ply.
fn one_ply_later(score: i32) -> i32 {
    -score - if score.abs() >= PROVED { score.signum() } else { 0 }
}

impl AlphaBeta {
    /// Chooses a move as a beginner would, for the lower levels. It notices forks with probability
    /// `fork_chance`, and otherwise takes the square with the best rank after dividing each rank by the
    /// square of a random factor of up to `noise`.
    fn choose_without_search(
        &mut self,
        fork_chance: f64,
        noise: f64,
        rng: &mut impl Rng,
    ) -> Vec<(SquareIndex, i32)> {
        match self.board.candidates(BREADTH, rng.random_bool(fork_chance)) {
            Candidates::Decided(square, value) => vec![(square, score_of(value))],
            Candidates::Moves { squares, .. } => {
                let rank = |place: usize| (place + 2) as f64 / rng.random_range(1.0..noise).powi(2);
                let ranked = (0..).map(rank).zip(squares);
                ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, square)| (square, 0)).into_iter().collect()
            }
        }
    }

    /// Searches one ply deeper each round until `max_depth` or the budget ends, and returns the moves best
    /// first. With `rates_all` each is searched with a full window; otherwise the scores after the first are
    /// only upper bounds.
    fn iterative_deepening(
        &mut self,
        max_depth: i32,
        rates_all: bool,
        rng: &mut impl Rng,
    ) -> Vec<(SquareIndex, i32)> {
        let mut squares = match self.board.candidates(ROOT_BREADTH, true) {
            Candidates::Decided(square, value) if !rates_all => return vec![(square, score_of(value))],
            Candidates::Decided(square, _) => vec![square],
            Candidates::Moves { squares, .. } => squares,
        };
        // Break ties at random, so that games differ.
        squares.sort_by_cached_key(|&square| (Reverse(self.board.priority(square)), rng.random::<u32>()));
        if rates_all {
            let others: Vec<SquareIndex> =
                self.board.most_promising(ROOT_BREADTH, |square| !squares.contains(&square)).0;
            squares.extend(others.into_iter().take(ROOT_BREADTH.saturating_sub(squares.len())));
        }
        let mut scored: Vec<(SquareIndex, i32)> = squares.into_iter().map(|square| (square, 0)).collect();

        let mut proved =
            if rates_all && !self.board.line_loses { self.extract_forced(&mut scored) } else { Vec::new() };

        let deepest = max_depth.min(PLY * self.board.empty_count as i32);
        for depth in (PLY..=deepest).step_by(PLY as usize) {
            let (mut next, mut best) = (Vec::new(), -WIN);
            for &(square, _) in &scored {
                let Ok(score) =
                    self.score_move(square, depth - PLY, if rates_all { -WIN } else { best }, WIN, 0)
                else {
                    break;
                };
                best = best.max(score);
                next.push((square, score));
            }
            // The previous best move is searched first, so even an unfinished round can improve on it.
            let is_finished = next.len() == scored.len();
            next.sort_by_key(|&(_, score)| Reverse(score));
            if is_finished || (!rates_all && best > HOPELESS) {
                // If every move seems to lose, keep the last round's order, whose best move holds out
                // longest.
                if best != HOPELESS || rates_all {
                    scored = next;
                }
            }
            let is_settled = |&(_, score): &(SquareIndex, i32)| score.abs() >= PROVED;
            let is_clear = if rates_all {
                scored.iter().all(is_settled)
            } else {
                scored.len() == 1 || is_settled(&scored[0])
            };
            if !is_finished || is_clear {
                break;
            }
        }
        if !proved.is_empty() {
            scored.append(&mut proved);
            scored.sort_by_key(|&(_, score)| Reverse(score));
        }
        scored
    }

    /// Spends up to half of the budget on finding the moves that win or lose by a run of threats, shortest runs
    /// first. Removes those from `moves`, and returns them with their scores.
    fn extract_forced(&mut self, moves: &mut Vec<(SquareIndex, i32)>) -> Vec<(SquareIndex, i32)> {
        let (budget, mut proved) = (self.budget.half(), Vec::new());
        let mut search = ForcedWins::new(&mut self.board, budget.clone(), false);
        for plies in (1..=MAX_FORCED_PLIES).take_while(|&plies| plies <= SHORT_LOSS || budget.check().is_ok())
        {
            moves.retain(|&(square, _)| {
                let found = search.test_move(square, plies).ok().flatten();
                proved.extend(found.map(|value| (square, score_of(value))));
                found.is_none()
            });
            if plies >= SHORT_LOSS && proved.iter().any(|&(_, score)| score > 0) {
                self.budget = self.budget.at_most(TIME_AFTER_A_WIN);
                break;
            }
        }
        proved
    }

    /// Plays `square`, searches the reply, and returns the score for the player who moved.
    fn score_move(
        &mut self,
        square: SquareIndex,
        depth: i32,
        alpha: i32,
        beta: i32,
        chain: u32,
    ) -> Result<i32, OutOfBudget> {
        if self.board.tally(self.board.turn, square).need_one > 0 {
            return Ok(score_of(if self.board.line_loses { Value::Loss(1) } else { Value::Win(1) }));
        }
        self.board.play(square);
        let score = self.search(depth, one_ply_later(beta), one_ply_later(alpha), chain);
        self.board.take_back(square);
        score.map(one_ply_earlier)
    }

    /// Returns the score of the current position. `chain` counts the threats made in the quiescence search.
    fn search(&mut self, depth: i32, alpha: i32, beta: i32, chain: u32) -> Result<i32, OutOfBudget> {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(128) {
            self.budget.check()?;
        }
        if self.board.empty_count == 0 {
            return Ok(0);
        }
        let entry = self.table.get(&self.board.hash).copied();
        match entry.filter(|entry| entry.depth >= depth) {
            Some(entry) if entry.lower_bound >= beta || entry.lower_bound == entry.upper_bound => {
                return Ok(entry.lower_bound);
            }
            Some(entry) if entry.upper_bound <= alpha => return Ok(entry.upper_bound),
            _ => {}
        }

        let (mut squares, is_complete, cost) =
            match self.board.candidates(if depth > 0 { BREADTH } else { 0 }, true) {
                Candidates::Decided(_, value) => return Ok(score_of(value)),
                Candidates::Moves { squares, is_complete, cost } => (squares, is_complete, cost),
            };
        if depth <= 0 && cost > 0 {
            return self.quiescence(beta, chain);
        }
        if let Some(place) = entry.and_then(|entry| squares.iter().position(|&square| square == entry.best)) {
            squares[..=place].rotate_right(1);
        }

        let (mut best, mut best_square) = (-WIN, squares[0]);
        for (place, square) in squares.into_iter().enumerate() {
            let floor = alpha.max(best);
            // Principal variation search: a later move gets a full search only if it beats the best so far
            // in a null-window search, which for the last moves is also shallower.
            let mut score = floor + 1;
            if place > 0 {
                let reduction = if place >= 4 && depth > 2 * PLY { PLY } else { 0 };
                score = self.score_move(square, depth - cost - reduction, floor, floor + 1, chain)?;
            }
            if score > floor {
                score = self.score_move(square, depth - cost, floor, beta, chain)?;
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
            let (lower_bound, upper_bound) =
                (if best > alpha { best } else { -WIN }, if best < beta { best } else { WIN });
            self.table
                .insert(self.board.hash, TableEntry { depth, lower_bound, upper_bound, best: best_square });
        }
        Ok(best)
    }

    /// Scores a position at the horizon: as a win if a run of threats forces one, and otherwise by its
    /// windows.
    fn quiescence(&mut self, beta: i32, chain: u32) -> Result<i32, OutOfBudget> {
        let (mover, other) = (self.board.turn, self.board.turn.other());
        if self.board.line_loses {
            let barred = |mark| self.board.finishing_squares(mark).count() as i32;
            let crowding = |mark| self.board.total(mark).weight / 8;
            return Ok(100 * (barred(other) - barred(mover)) + crowding(other) - crowding(mover));
        }
        // The player to move is given a third more, for the initiative.
        let evaluation = (self.board.total(mover).weight * 4 / 3 - self.board.total(other).weight)
            .clamp(HOPELESS / 2, -HOPELESS / 2);
        if evaluation < beta && chain < MAX_CHAIN && self.board.total(mover).need_two > 0 {
            // Try only threats that also lie in other promising windows, since the rest lead nowhere.
            let threats =
                self.board.empty_squares(mover).filter(|(_, tally)| tally.need_two > 0 && tally.weight > 130);
            for (square, _) in threats.take(3).collect::<Vec<_>>() {
                let score = self.score_move(square, 0, PROVED - 1, PROVED, chain + 1)?;
                if score >= PROVED {
                    return Ok(score);
                }
            }
        }
        Ok(evaluation)
    }
}
