//! The coach: hints that give a reason, and reviews that find the mistakes of a game.

mod analyses;
mod hint;
pub(crate) mod names;
mod review;
#[cfg(test)]
mod tests;
mod threats;

pub use self::{
    analyses::Analyses,
    hint::{Hint, explain, hint},
    names::square_name,
    review::{Mistake, Review, Summary, review},
};
