//! The computer's choice of move.

#[cfg(test)]
mod tests;

use std::time::Duration;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    Level, Mark, Position, Square, Value, analysis,
    budget::Budget,
    search::{self, Effort},
    solver::Solver,
};

impl Level {
    /// How many plies ahead it sees on this turn. One's own fork wins in 3, and the opponent's in 4.
    fn sight(self, rng: &mut impl Rng) -> u16 {
        match self {
            Self::Easy => 2,
            Self::Medium => 3 + u16::from(rng.random_bool(0.4)),
            Self::Hard => 5 + u16::from(rng.random_bool(0.5)),
            Self::Best => Solver::TO_THE_END,
        }
    }
}

/// The move that `level` plays, unless the game is over. It thinks for about `time_limit` at most.
/// Moves that it rates alike are chosen among by `seed`.
///
/// ```
/// use std::time::Duration;
///
/// use ninefold::tictactoe::{Level, Square, choose_move};
///
/// let position = "XX./O../...".parse()?;
/// let block = choose_move(&position, Level::Best, Duration::from_secs(1), 7);
/// assert_eq!(block, Some(Square::new(0, 2)));
/// # Ok::<(), ninefold::tictactoe::PositionError>(())
/// ```
pub fn choose_move(position: &Position, level: Level, time_limit: Duration, seed: u64) -> Option<Square> {
    choose_within(position, level, &Budget::of(time_limit), seed)
}

pub(crate) fn choose_within(position: &Position, level: Level, budget: &Budget, seed: u64) -> Option<Square> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let Some(moves) = by_solver(position, level, level.sight(&mut rng), budget) else {
        let ratings = search::rate(position, Effort::Play(level), budget, seed);
        return ratings.first().map(|&(square, _)| square);
    };
    // Past the first level, people like the squares that many lines pass through.
    let appeal = |&square: &Square| match level {
        Level::Medium if !position.rules().is_misere() => {
            position.rules().lines_through(square).count().pow(2).max(1)
        }
        _ => 1,
    };
    moves.choose_weighted(&mut rng, appeal).ok().copied()
}

/// The moves that look best to a player who sees `sight` plies ahead, if the solver can tell.
fn by_solver(position: &Position, level: Level, sight: u16, budget: &Budget) -> Option<Vec<Square>> {
    // On a larger board, seeing no danger is too little to choose a move by.
    if level != Level::Best && position.rules().area() > 16 {
        return None;
    }
    let mut solver = analysis::solver_for(position, budget)?;
    let solution = solver.solution_within(sight).ok()?;
    Some(if level == Level::Best { solver.trickiest_moves(&solution) } else { solution.best_moves() })
}

/// The marks as which [`Level::Best`], given the time to solve each move, is proved never to lose.
pub(crate) fn unbeatable_sides(opening: Position, budget: &Budget) -> Vec<Mark> {
    let solver = opening.rules().is_small().then(|| Solver::new(&opening, budget.without_deadline()).ok());
    match solver.flatten().and_then(|mut solver| solver.solution().ok()?.value()).zip(opening.to_move()) {
        Some((Value::Win(_), first)) => vec![first],
        Some((Value::Draw, _)) => Mark::BOTH.into(),
        Some((Value::Loss(_), first)) => vec![first.other()],
        None => Vec::new(),
    }
}
