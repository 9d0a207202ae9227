//! A store of analysed positions. A timed search answers differently each time, so the hint, the analysis and the
//! review agree only because they all read the same ratings from here.

use hashbrown::HashMap;

use crate::tictactoe::{Game, Position, Rating, Ratings, Square, rating::sort_best_first};

/// The store is emptied at this size, which is several times the longest game. A memory bound, of about 3 MB.
const MAX_POSITIONS: usize = 4000;

/// An estimate this close to 0 or 1 is taken to settle the game.
pub(super) const HOPELESS: f32 = 0.05;

/// The results of [`analyse`](crate::tictactoe::analyse), by position. [`Review::of`](super::Review::of) has an example.
#[derive(Clone, Debug, Default)]
pub struct Analyses(HashMap<Position, Ratings>);

impl Analyses {
    /// Returns the ratings of the moves in `position`, best first, if it has been analysed.
    pub fn get(&self, position: &Position) -> Option<&Ratings> {
        self.0.get(position)
    }

    /// Stores the `ratings` of `position`.
    pub fn insert(&mut self, position: Position, ratings: Ratings) {
        if self.0.len() >= MAX_POSITIONS {
            self.0.clear();
        }
        self.0.insert(position, ratings);
    }

    /// Passes what is known about each position of `game` back to the move that led to it, from the end. The later
    /// search saw one ply further, and the earlier one may not have rated the move at all.
    pub fn back_up(&mut self, game: &Game) {
        for (pair, &square) in game.positions().windows(2).zip(game.moves()).rev() {
            let (before, after) = (&pair[0], &pair[1]);
            let hindsight = match after.outcome() {
                Some(outcome) => Some(Rating::of_last_move(outcome, before.setup.turn)),
                None => self.get(after).and_then(|replies| rating_before(after, replies)),
            };
            if let Some((ratings, hindsight)) = self.0.get_mut(before).zip(hindsight) {
                revise(ratings, square, hindsight);
            }
        }
    }
}

/// Returns the rating of the move that led to `position`, from the ratings of the `replies` to it.
fn rating_before(position: &Position, replies: &Ratings) -> Option<Rating> {
    let &(_, best) = replies.first()?;
    // Unless the best reply wins, a proof needs one for every reply, and on a large board few are even rated.
    let proofs = replies.iter().filter(|rated| rated.1.proved().is_some()).count();
    let is_proved = best.is_proved_win() || proofs == position.legal_moves().count();
    let rating = best.one_ply_earlier();
    Some(if is_proved { rating } else { Rating::Estimate(rating.score().min(0.99)) })
}

/// Estimates from different searches are not comparable, so one replaces another only if it settles the game.
fn revise(ratings: &mut Ratings, square: Square, hindsight: Rating) {
    let is_decisive = hindsight.proved().is_some() || (hindsight.score() - 0.5).abs() > 0.5 - HOPELESS;
    match ratings.iter().position(|rated| rated.0 == square) {
        Some(place) if is_decisive && ratings[place].1.proved().is_none() => ratings[place].1 = hindsight,
        Some(_) => {}
        None if is_decisive => ratings.push((square, hindsight)),
        None => {
            let best = ratings.first().map_or(1.0, |rated| rated.1.score());
            ratings.push((square, Rating::Estimate(hindsight.score().min(best))));
        }
    }
    sort_best_first(ratings);
}
