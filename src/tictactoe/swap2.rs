//! The swap2 opening, which takes away the first player's advantage in gomoku.
//!
//! The *opener* places X, O and X. The other player then takes either side, or adds an O and an X and leaves the
//! choice of side to the opener. O moves next. An opener who makes one side better will have to play the other.
//!
//! ```
//! use std::time::Duration;
//!
//! use ninefold::tictactoe::{Budget, Position, Rules, swap2};
//!
//! let budget = || Budget::of(Duration::from_millis(50));
//! let mut position = Position::new(Rules::GOMOKU);
//! for square in swap2::open(&position, &budget(), 7) {
//!     position = position.play(square)?;
//! }
//! println!("I take {}.", swap2::choose_side(&position, &budget()));
//! # Ok::<(), ninefold::tictactoe::IllegalMove>(())
//! ```

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    Budget, Level, Mark, Position, Square,
    search::{self, Effort},
};

/// The number of marks that the opener places.
pub const OPENING_MARKS: usize = 3;
/// The number of marks on the board if the other player adds two.
pub const EXTENDED_MARKS: usize = 5;

/// How many random openings are compared. An estimate: more would be searched less deeply each.
const OPENINGS_TRIED: u32 = 8;

/// Returns X, O and X for the `empty` board: the most even of a few random openings.
///
/// # Panics
///
/// Panics unless the board is empty and the game [is gomoku](super::Rules::is_gomoku).
pub fn open(empty: &Position, budget: &Budget, seed: u64) -> [Square; OPENING_MARKS] {
    let (rules, rng) = (empty.rules(), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
    assert!(rules.is_gomoku() && empty.marks().next().is_none(), "swap2 starts a game of gomoku");
    let rated = (0..OPENINGS_TRIED).map(|tried| {
        // The marks lie within a block of 5x5, so that they bear on each other.
        let (top, left) = (rng.random_range(0..=rules.rows() - 5), rng.random_range(0..=rules.columns() - 5));
        let block: Vec<Square> =
            (0..25).map(|index| Square::new(top + index / 5, left + index % 5)).collect();
        let squares: [Square; OPENING_MARKS] =
            block.sample_array(rng).expect("the block has more than three squares");
        let position = squares.iter().try_fold(empty.clone(), |position, &square| position.play(square));
        let score =
            movers_score(&position.expect("the squares differ"), &budget.share(OPENINGS_TRIED - tried));
        ((score - 0.5).abs(), squares)
    });
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some openings were tried").1
}

/// Returns the side that looks better in `position`. It searches until `budget` ends, so give that a deadline.
pub fn choose_side(position: &Position, budget: &Budget) -> Mark {
    if movers_score(position, budget) >= 0.5 { position.setup.turn } else { position.setup.turn.other() }
}

/// The search favours whoever has its last ply, so this is the mean of its views before and after the best move.
fn movers_score(position: &Position, budget: &Budget) -> f32 {
    let best =
        |position, budget| search::rate(position, Effort::Play(Level::Best), budget, 0).first().copied();
    let half = budget.half();
    let Some((square, rating)) = best(position, &half) else { return 0.5 };
    let after = position.play(square).expect("the search plays legal moves");
    best(&after, budget)
        .map_or(rating.score(), |(_, reply)| f32::midpoint(rating.score(), 1.0 - reply.score()))
}
