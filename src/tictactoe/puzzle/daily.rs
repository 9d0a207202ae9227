//! The puzzle of the day, found by playing random games seeded with the date.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::Puzzle;
use crate::tictactoe::{Position, Rules, Value, budget::Budget, solver::Solver};

/// Returns the puzzle for `day`, counted from 1 January of year 1 as day 1, or `None` if `budget` ends first.
///
/// The puzzle is a 5x5 position with only one quickest win. From day to day, the win takes two, three and
/// four turns in rotation.
pub fn of_day(day: u64, budget: &Budget) -> Option<Puzzle> {
    let (mut rng, turns) = (Xoshiro256PlusPlus::seed_from_u64(day), 2 + (day % 3) as u16);
    let plies = 2 * turns - 1;
    loop {
        let mut position = Position::new(Rules::new(5, 5, 4).ok()?);
        while let Some(&square) = position.legal_moves().collect::<Vec<_>>().choose(&mut rng) {
            let solution = Solver::new(&position, budget.clone()).ok()?.solution_within(plies).ok()?;
            if solution.value() == Some(Value::Win(plies)) && solution.best_moves().len() == 1 {
                return Some(Puzzle { start: position, turns: Some(turns) });
            }
            position = position.play(square).ok()?;
        }
        budget.check().ok()?;
    }
}
