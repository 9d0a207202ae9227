//! Play on boards that are too large to solve.

mod alpha_beta;
mod monte_carlo;
mod nested;
mod options;
mod windows;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Level, Position, budget::Budget, rating::Ratings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Find the move that this level would play. The ratings of the others may be missing or rough.
    Play(Level),
    /// Rate every move that is worth a look.
    Survey,
}

/// Gives at least one move unless the game is over, however little time there is.
pub(super) fn rate(position: &Position, effort: Effort, budget: &Budget, seed: u64) -> Ratings {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    if position.outcome().is_some() {
        Ratings::new()
    } else if position.rules().is_ultimate() {
        monte_carlo::rate(position, effort, budget, rng)
    } else {
        alpha_beta::rate(position, effort, budget, rng)
    }
}
