//! The coach: hints that give a reason, and reviews that find the decisive mistake of a game.

mod hint;
pub(crate) mod names;
mod review;
#[cfg(test)]
mod tests;
mod threats;

pub use self::{
    hint::{Hint, hint},
    names::square_name,
    review::{Blunder, Review, review},
};
