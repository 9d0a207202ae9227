//! The computer players. Where the solver can cope, a level is a limit on how far it looks ahead. Elsewhere
//! the choice is left to the heuristic search.

#[cfg(test)]
mod tests;

use std::time::Duration;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    Level, Mark, Position, Square, Value, analysis,
    budget::Budget,
    search::{self, Effort},
    solver::{Solver, solve_within},
};

impl Level {
    /// Draws the number of plies that this level looks ahead for one move. Seeing one's own fork takes 3
    /// plies, and seeing the opponent's takes 4.
    ///
    /// The probabilities set the gaps between levels. In 600 seeded 3x3 games for each pair, Medium beat
    /// Easy 231–95, Hard beat Medium 198–61, and Best beat Hard 146–0; the test
    /// `each_level_clearly_outscores_the_one_below` prints these figures.
    fn horizon(self, rng: &mut impl Rng) -> u16 {
        match self {
            Self::Easy => 2,
            Self::Medium => 3 + u16::from(rng.random_bool(0.4)),
            Self::Hard => 5 + u16::from(rng.random_bool(0.5)),
            Self::Best => Solver::TO_THE_END,
        }
    }
}

/// Returns the move that `level` plays, or `None` if the game is over. It thinks for about `time_limit` at
/// most, and `seed` breaks ties between moves.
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
    choose_move_within(position, level, &Budget::of(time_limit), seed)
}

/// Chooses a move as [`choose_move`] does, within a [`Budget`] that another thread may cancel.
pub fn choose_move_within(position: &Position, level: Level, budget: &Budget, seed: u64) -> Option<Square> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let Some(moves) = by_solver(position, level, level.horizon(&mut rng), budget) else {
        let ratings = search::rate(position, Effort::Play(level), budget, seed);
        return ratings.first().map(|&(square, _)| square);
    };
    // Medium imitates a person's liking for squares that many lines pass through.
    let weight = |&square: &Square| match level {
        Level::Medium if !position.rules().line_loses() => {
            position.rules().shape.lines_through(square).count().pow(2).max(1)
        }
        _ => 1,
    };
    moves.choose_weighted(&mut rng, weight).ok().copied()
}

/// Returns the moves that look best `horizon` plies ahead, or `None` if the search must choose instead.
fn by_solver(position: &Position, level: Level, horizon: u16, budget: &Budget) -> Option<Vec<Square>> {
    // On a large board a short horizon rates nearly every move a draw, which would make play aimless.
    if level != Level::Best && position.rules().area() > 16 {
        return None;
    }
    let mut solver = analysis::solver_for(position, budget)?;
    if level == Level::Best {
        return solver.perfect_moves().ok();
    }
    Some(solver.solution_within(horizon).ok()?.best_moves())
}

/// Returns the sides as which [`Level::Best`], given unlimited time, is proved never to lose from `opening`.
/// The list is empty unless the game [is quickly solved](super::Rules::is_quickly_solved), or the board is empty
/// and [has an opening book](super::Rules::has_opening_book). The deadline of `budget` is ignored, but cancelling
/// it stops the proof.
pub fn unbeatable_sides(opening: &Position, budget: &Budget) -> Vec<Mark> {
    let (rules, Some(first)) = (opening.rules(), opening.to_move()) else { return Vec::new() };
    let value = if rules.is_quickly_solved() {
        solve_within(opening, &budget.without_deadline()).ok().and_then(|solution| solution.value())
    } else if rules.has_opening_book() && opening.marks().next().is_none() {
        // With no time to search, the ratings are the book's.
        analysis::analyse(opening, &Budget::of(Duration::ZERO))[0].1.proved()
    } else {
        None
    };
    match value {
        Some(Value::Win(_)) => vec![first],
        Some(Value::Draw) => Mark::BOTH.into(),
        Some(Value::Loss(_)) => vec![first.other()],
        None => Vec::new(),
    }
}
