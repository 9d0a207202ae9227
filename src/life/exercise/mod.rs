//! Lessons and challenges: a fixed pattern, an area to mark in, and a goal.

#[cfg(test)]
mod every_answer;
mod goal;
mod pictures;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::Deserialize;

use self::pictures::{Scene, Shape};
pub use self::{
    goal::{Failure, Goal, Trial},
    pictures::{Cells, pattern_of},
};
use super::Cell;
use crate::course::Course;

pub static LESSONS: LazyLock<Course<Exercise>> =
    LazyLock::new(|| Course::from_asset(include_str!("../../../assets/courses/lessons.json")));
pub static CHALLENGES: LazyLock<Course<Exercise>> =
    LazyLock::new(|| Course::from_asset(include_str!("../../../assets/courses/challenges.json")));

#[derive(Deserialize)]
pub struct Exercise {
    pub title: String,
    /// What to do, in a sentence or two.
    pub task: String,
    /// The first of the hints.
    pub hint: String,
    /// What is said once it is done.
    pub moral: Option<String>,
    pub goal: Goal,
    /// A second goal, for a task that asks for more than one thing. It is judged once the first is met.
    also: Option<Goal>,
    /// The most marks that may be made.
    pub budget: Option<usize>,
    /// A lesson has none, and is simply done.
    pub par: Option<Par>,
    pub scene: Scene,
    /// The cells that the goal speaks of.
    #[serde(default)]
    pub target: Shape,
    /// What each mark puts down, round the origin. Without one, a mark adds or removes one cell.
    pub piece: Option<Shape>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Par {
    pub counts: Measure,
    pub two_stars: u64,
    pub three_stars: u64,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Marks,
    Generations,
}

impl Exercise {
    /// The cells that a mark at `cell` stands for.
    pub fn cells_of(&self, mark: Cell) -> Cells {
        match &self.piece {
            Some(piece) => piece.0.iter().map(|cell| cell.moved(mark.x, mark.y)).collect(),
            None => [mark].into(),
        }
    }

    /// The generation that is run.
    pub fn start(&self, marks: &Cells) -> Cells {
        let marked: Cells = marks.iter().flat_map(|&mark| self.cells_of(mark)).collect();
        match (self.goal, &self.piece) {
            (Goal::Answer { .. }, _) => self.scene.live.clone(),
            (_, Some(_)) => &self.scene.live | &marked,
            (_, None) => &self.scene.live ^ &marked,
        }
    }

    pub fn try_out(&self, marks: &Cells) -> Trial {
        let start = self.start(marks);
        let trial = self.goal.try_out(&start, &self.target.0, marks);
        let second = self
            .also
            .filter(|_| trial.failure.is_none())
            .map(|goal| goal.try_out(&start, &self.target.0, marks));
        second.filter(|second| second.failure.is_some()).unwrap_or(trial)
    }

    /// What stars are given for.
    pub fn score(&self, marks: &Cells, trial: &Trial) -> u64 {
        match self.par {
            Some(Par { counts: Measure::Generations, .. }) => trial.generations,
            _ => marks.len() as u64,
        }
    }

    /// Whether `score` is as good as `other`, or better.
    pub fn matches(&self, score: u64, other: u64) -> bool {
        if matches!(self.goal, Goal::Lasts { .. }) { score >= other } else { score <= other }
    }

    /// None for a failure.
    pub fn stars(&self, marks: &Cells, trial: &Trial) -> u8 {
        let reached = |par: u64| u8::from(self.matches(self.score(marks, trial), par));
        let more = self.par.map_or(0, |par| reached(par.two_stars) + reached(par.three_stars));
        if trial.failure.is_some() { 0 } else { 1 + more }
    }
}
