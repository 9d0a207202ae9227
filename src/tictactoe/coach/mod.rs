//! Teaching: hints with reasons, and the review of a game.

mod hint;
pub(crate) mod names;
mod review;
#[cfg(test)]
mod tests;
mod threats;

pub(crate) use self::{
    hint::{Hint, hint},
    review::{Review, review},
};
