//! What the lessons, the challenges and the puzzles share: the contents, the player's place, and what is earned.

pub mod contents;
mod place;
mod track;

pub use self::{
    place::{CourseCommand, Earned, Opened, Places, TODAY, plugin},
    track::Track,
};
