//! Positions in which the player to move can force a win, but has to find how.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::tictactoe::{Position, Rules, Value, budget::Budget, solver::Solver};

/// Random games to look through on one board.
const ATTEMPTS: usize = 200;

/// A puzzle on the board of `rules`, or on the classic one if none turns up there within `budget`.
pub(crate) fn puzzle(rules: Rules, budget: &Budget, seed: u64) -> Option<Position> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let on_this_board = rules.is_small().then(|| find(rules, budget, &mut rng)).flatten();
    on_this_board.or_else(|| find(Rules::CLASSIC, &budget.without_deadline(), &mut rng))
}

fn find(rules: Rules, budget: &Budget, rng: &mut impl Rng) -> Option<Position> {
    // Short wins are far more common, so half the time they are passed over.
    let shortest = if rng.random() { 3 } else { 5 };
    for _ in 0..ATTEMPTS {
        let (mut position, mut found) = (Position::new(rules), Vec::new());
        while let Some(&square) = position.legal_moves().collect::<Vec<_>>().choose(rng) {
            position = position.play(square).ok()?;
            if is_puzzle(&position, shortest, budget) {
                found.push(position.clone());
            }
        }
        budget.check().ok()?;
        if let Some(position) = found.choose(rng) {
            return Some(position.clone());
        }
    }
    None
}

/// The win takes at least `shortest` plies, and most moves let it slip.
fn is_puzzle(position: &Position, shortest: u16, budget: &Budget) -> bool {
    let solver = Solver::new(position, budget.clone()).ok();
    solver.and_then(|mut solver| solver.solution().ok()).is_some_and(|solution| {
        let winning = solution.moves().iter().filter(|(_, value)| *value > Value::Draw).count();
        matches!(solution.value(), Some(Value::Win(plies)) if (shortest..=9).contains(&plies))
            && winning <= 3
            && 2 * winning < solution.moves().len()
    })
}
