//! The review of a game: who stood better after each move, every mistake, and the one that decided the game.

use std::{fmt, time::Duration};

use super::{
    analyses::{Analyses, HOPELESS},
    names,
};
use crate::tictactoe::{Budget, Game, Mark, Outcome, Position, Rating, Rules, Square, analyse};

/// A move is a mistake if it costs this much of a point. An estimate: it is half of the step from a draw to a loss,
/// and is more than estimates differ by chance.
const MISTAKE_COST: f32 = 0.25;

/// What the coach makes of a game, as far as its positions have been analysed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// X's expected score at the start and after each move, from 0 to 1, or `None` where there is no analysis.
    pub scores: Vec<Option<f32>>,
    /// The mistakes of both players, in the order in which they were made.
    pub mistakes: Vec<Mistake>,
    /// The verdict. It is `None` until the analysis has got far enough back from the end of the game.
    pub summary: Option<Summary>,
}

/// The coach's verdict on a game. It displays as a sentence or two.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Summary {
    /// This mistake decided the game. It is the loser's last or, if nobody lost, the last of all.
    Turned(Mistake),
    /// This player could not have saved the game at any point.
    LostFromStart(Mark),
    /// A draw in which it is proved that nobody missed a win.
    Flawless,
    /// Neither a mistake nor its absence could be shown.
    Unclear,
}

/// A move that threw away a win, a draw, or much of the player's chances. It displays as two sentences.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The number of moves that came before the mistake.
    pub after: usize,
    /// The player who made the mistake.
    pub mover: Mark,
    /// The square that was played.
    pub played: Square,
    /// The square that should have been played.
    pub better: Square,
    rules: Rules,
    /// The rating of the better move.
    missed: Rating,
    /// Whether the move that was played is proved to lose.
    is_fatal: bool,
}

/// Analyses every position of `game` for up to `time_each`, and reviews it.
///
/// ```
/// use std::time::Duration;
///
/// use ninefold::tictactoe::{Rules, coach, record::Record};
///
/// let record = Record::parse("a3 b3 b2 c1 a1 a2 c3", Rules::CLASSIC)?;
/// assert_eq!(
///     coach::review(record.game(), Duration::from_secs(1)).summary.unwrap().to_string(),
///     "Move 2, O at top, threw it away. The centre square would have held the draw."
/// );
/// # Ok::<(), ninefold::tictactoe::record::RecordError>(())
/// ```
pub fn review(game: &Game, time_each: Duration) -> Review {
    let mut analyses = Analyses::default();
    for position in game.positions() {
        analyses.insert(position.clone(), analyse(position, &Budget::of(time_each)));
    }
    analyses.back_up(game);
    Review::of(game, &analyses)
}

impl Review {
    /// Reviews `game` from the `analyses` that there are so far, which lets a program show a review as it grows.
    ///
    /// ```
    /// use ninefold::tictactoe::{Budget, Rules, analyse, coach::{Analyses, Review}, record::Record};
    ///
    /// let game = Record::parse("a3 a2 b3 b2 c1 c2", Rules::CLASSIC)?.game().clone();
    /// let mut analyses = Analyses::default();
    /// while let Some(index) = Review::of(&game, &analyses).next_to_analyse() {
    ///     let position = &game.positions()[index];
    ///     analyses.insert(position.clone(), analyse(position, &Budget::default()));
    ///     analyses.back_up(&game);
    /// }
    /// assert_eq!(Review::of(&game, &analyses).mistakes.last().unwrap().after, 4);
    /// # Ok::<(), ninefold::tictactoe::record::RecordError>(())
    /// ```
    pub fn of(game: &Game, analyses: &Analyses) -> Self {
        let mistake = |(after, (position, &played)): (usize, (&Position, &Square))| {
            let (ratings, mover, rules) = (analyses.get(position)?, position.to_move()?, position.rules());
            let &(better, missed) = ratings.first()?;
            let is_fatal = ratings.iter().any(|rated| rated.0 == played && rated.1.is_proved_loss());
            analyses.is_mistake(position, played)?.then_some(Mistake {
                after,
                mover,
                played,
                better,
                rules,
                missed,
                is_fatal,
            })
        };
        let mut review = Self {
            scores: game.positions().iter().map(|position| score_of_x(position, analyses)).collect(),
            mistakes: game.positions().iter().zip(game.moves()).enumerate().filter_map(mistake).collect(),
            summary: None,
        };
        review.summary = review.summarise(game, analyses);
        review
    }

    /// Returns the index of the latest position that has not been analysed, or `None` if the review is complete.
    pub fn next_to_analyse(&self) -> Option<usize> {
        self.scores.iter().rposition(Option::is_none)
    }

    fn summarise(&self, game: &Game, analyses: &Analyses) -> Option<Summary> {
        let loser = game.final_outcome().and_then(Outcome::winner).map(Mark::other);
        let decisive = self.mistakes.iter().rfind(|mistake| loser.is_none_or(|loser| loser == mistake.mover));
        if self.next_to_analyse() > decisive.map(|mistake| mistake.after) {
            return None;
        }
        let is_proved = |position: &Position| {
            let proofs =
                analyses.get(position).into_iter().flatten().filter(|rated| rated.1.proved().is_some());
            proofs.count() == position.legal_moves().count()
        };
        Some(match (decisive, loser) {
            (Some(mistake), _) => Summary::Turned(mistake.clone()),
            _ if game.final_outcome().is_none() || !game.positions().iter().all(is_proved) => {
                Summary::Unclear
            }
            (None, Some(loser)) => Summary::LostFromStart(loser),
            (None, None) => Summary::Flawless,
        })
    }
}

fn score_of_x(position: &Position, analyses: &Analyses) -> Option<f32> {
    if let Some(outcome) = position.outcome() {
        return Some(Rating::of_last_move(outcome, Mark::X).score());
    }
    let score = analyses.get(position)?.first()?.1.score();
    Some(if position.setup.turn == Mark::X { score } else { 1.0 - score })
}

impl Analyses {
    /// Returns whether playing `square` in `position` is a mistake, or `None` if that move has no rating.
    pub fn is_mistake(&self, position: &Position, square: Square) -> Option<bool> {
        let ratings = self.get(position)?;
        let (best, actual) = (ratings.first()?.1, ratings.iter().find(|rated| rated.0 == square)?.1);
        let gives_up_hope = actual.score() < HOPELESS && best.score() >= 2.0 * HOPELESS;
        Some(best.score() - actual.score() >= MISTAKE_COST || gives_up_hope)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turned(mistake) => mistake.fmt(f),
            Self::LostFromStart(loser) => {
                write!(f, "No move threw it away: against best play, {loser} loses from the start.")
            }
            Self::Flawless => f.write_str("Well played: neither side let a win slip."),
            Self::Unclear => f.write_str("The coach found no move that clearly threw it away."),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { after, mover, rules, missed, .. } = *self;
        let (played, better) =
            (names::square_name(rules, self.played), names::square_as_subject(rules, self.better));
        write!(
            f,
            "Move {}, {mover} {} {played}, ",
            after + 1,
            if rules.has_gravity() { "in" } else { "at" }
        )?;
        match missed.proved() {
            _ if missed.is_proved_win() => write!(f, "threw away a win. {better} would have won."),
            Some(_) => write!(f, "threw it away. {better} would have held the draw."),
            None if self.is_fatal => write!(f, "loses by force. {better} looks better."),
            None => write!(f, "was probably a mistake. {better} looks better."),
        }
    }
}
