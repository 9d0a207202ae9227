//! Teaching: hints with reasons, the review of a game, and puzzles.

mod hint;
pub(crate) mod names;
mod puzzle;
mod review;
#[cfg(test)]
mod tests;
mod threats;

pub(crate) use self::{
    hint::{Hint, hint},
    puzzle::puzzle,
    review::{Review, review},
};
