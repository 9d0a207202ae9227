//! The lessons and challenges of Life, and the judging of attempts at them.
//!
//! An [`Exercise`] shows a fixed pattern, and an area in which the player clicks cells. Each clicked cell is
//! a *mark*. The marks change the pattern, which is then run under Conway's rule and checked against a
//! [`Goal`]. The result is a [`AttemptResult`], which explains any failure. Exercises are data: see
//! `docs/courses.md` for the format of the files in `assets/courses`.

#[cfg(test)]
mod every_answer;
mod goal;
mod scene;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::Deserialize;

use self::scene::{ExerciseScene, ExerciseShape};
#[cfg(feature = "gui")]
pub use self::{goal::AttemptFailure, scene::pattern_of};
pub use self::{
    goal::{AttemptResult, Goal},
    scene::Cells,
};
use super::Cell;
use crate::course::Course;

pub static LESSONS: LazyLock<Course<Exercise>> =
    LazyLock::new(|| Course::from_asset(include_str!("../../../assets/courses/lessons.json")));
pub static CHALLENGES: LazyLock<Course<Exercise>> =
    LazyLock::new(|| Course::from_asset(include_str!("../../../assets/courses/challenges.json")));

/// One lesson or challenge.
#[derive(Deserialize)]
pub struct Exercise {
    pub title: String,
    /// The instructions, in a sentence or two.
    pub task: String,
    /// The first hint that is offered.
    pub hint: String,
    /// The conclusion that is shown once the exercise is solved.
    pub moral: Option<String>,
    pub goal: Goal,
    /// A second goal, for a task that asks for two things. It is checked only if the first is met.
    also: Option<Goal>,
    /// The maximum number of marks.
    pub budget: Option<usize>,
    /// The scores that earn extra stars. Lessons are not scored, and have none.
    pub par: Option<Par>,
    pub scene: ExerciseScene,
    /// The cells that the goal refers to, which are outlined in orange.
    #[serde(default)]
    pub target: ExerciseShape,
    /// The cells that each mark adds, relative to the mark. If this is `None`, a mark toggles one cell.
    pub piece: Option<ExerciseShape>,
}

/// The scores that a successful attempt needs for two and for three stars.
#[derive(Clone, Copy, Deserialize)]
pub struct Par {
    pub counts: ScoreUnit,
    pub two_stars: u64,
    pub three_stars: u64,
}

/// What a score counts.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScoreUnit {
    Marks,
    Generations,
}

impl Exercise {
    /// Returns the cells that a mark affects.
    pub fn cells_of(&self, mark: Cell) -> Cells {
        match &self.piece {
            Some(piece) => piece.0.iter().map(|cell| cell.moved(mark.x, mark.y)).collect(),
            None => [mark].into(),
        }
    }

    /// Returns the live cells of generation 0: the scene with the player's marks applied.
    pub fn start(&self, marks: &Cells) -> Cells {
        let marked: Cells = marks.iter().flat_map(|&mark| self.cells_of(mark)).collect();
        match (self.goal, &self.piece) {
            (Goal::Answer { .. }, _) => self.scene.live.clone(),
            (_, Some(_)) => &self.scene.live | &marked,
            (_, None) => &self.scene.live ^ &marked,
        }
    }

    /// Runs an attempt and judges it.
    pub fn judge(&self, marks: &Cells) -> AttemptResult {
        let start = self.start(marks);
        let judge = |goal: Goal| goal.judge(&start, &self.target.0, marks);
        let trial = judge(self.goal);
        let second = self.also.filter(|_| trial.failure.is_none()).map(judge);
        second.filter(|second| second.failure.is_some()).unwrap_or(trial)
    }

    /// Returns the score that is compared with [`Par`].
    pub fn score(&self, marks: &Cells, trial: &AttemptResult) -> u64 {
        match self.par {
            Some(Par { counts: ScoreUnit::Generations, .. }) => trial.generations,
            _ => marks.len() as u64,
        }
    }

    /// Returns whether `score` is at least as good as `other`. Lower is better, unless the goal is to last.
    pub fn matches(&self, score: u64, other: u64) -> bool {
        if matches!(self.goal, Goal::Lasts { .. }) { score >= other } else { score <= other }
    }

    /// Returns the stars that an attempt earns: 0 if it failed, and otherwise 1 to 3.
    pub fn stars(&self, marks: &Cells, trial: &AttemptResult) -> u8 {
        let reached = |par: u64| u8::from(self.matches(self.score(marks, trial), par));
        let more = self.par.map_or(0, |par| reached(par.two_stars) + reached(par.three_stars));
        if trial.failure.is_some() { 0 } else { 1 + more }
    }
}
