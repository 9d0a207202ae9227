//! Analyses positions in the background, one at a time, and builds the review of a game from the results.

use super::thinking::RateMoves;
use crate::{
    app::runtime::{cached_answer::CachedAnswer, job::Jobs},
    tictactoe::{
        Game, Position,
        coach::{Analyses, Review},
    },
};

/// How much of a game to analyse. A large board takes a second for each move.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// From the end, back as far as the move that decided it.
    Summary,
    WholeGame,
}

#[derive(Default)]
pub struct Analyst {
    analyses: Analyses,
    task: CachedAnswer<RateMoves>,
    reviewed: Option<(Game, Review)>,
}

impl Analyst {
    /// Works on `position` if that has no analysis yet, and otherwise on the review of `game`. Call this on every
    /// frame.
    pub fn work(&mut self, position: Option<&Position>, game: Option<&Game>, extent: Extent, jobs: &Jobs) {
        if self.reviewed.as_ref().map(|(reviewed, _)| reviewed.positions()) != game.map(Game::positions) {
            self.update_review(game);
        }
        let wanted = self.next_position(position, extent);
        self.task.ask(wanted.clone().map(RateMoves), jobs);
        if let Some((analysed, ratings)) = wanted.zip(self.task.answer()) {
            self.analyses.insert(analysed, ratings.clone());
            self.update_review(game);
            self.task.ask(self.next_position(position, extent).map(RateMoves), jobs);
        }
    }

    fn update_review(&mut self, game: Option<&Game>) {
        self.reviewed = game.map(|game| {
            self.analyses.back_up(game);
            (game.clone(), Review::of(game, &self.analyses))
        });
    }

    fn next_position(&self, urgent: Option<&Position>, extent: Extent) -> Option<Position> {
        let of_review = || {
            let (game, review) = self.reviewed.as_ref()?;
            let index =
                review.next_to_analyse().filter(|_| extent == Extent::WholeGame || review.summary.is_none());
            game.positions().get(index?)
        };
        urgent.filter(|position| self.analyses.get(position).is_none()).or_else(of_review).cloned()
    }

    pub fn analyses(&self) -> &Analyses {
        &self.analyses
    }

    /// Returns the review as far as it has got, if there is a game to review.
    pub fn review(&self) -> Option<&Review> {
        self.reviewed.as_ref().map(|(_, review)| review)
    }

    pub fn has_failed(&self) -> bool {
        self.task.has_failed()
    }

    /// Ends the search that is running or has failed. The next [`Self::work`] starts it again.
    pub fn stop(&mut self) {
        self.task = CachedAnswer::default();
    }
}
