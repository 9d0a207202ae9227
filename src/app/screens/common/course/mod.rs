//! What the three courses (lessons, challenges and puzzles) share.
//!
//! A course is a list of *items*, grouped in chapters, and a [`Track`] identifies one course. This module
//! moves between items and records progress. It writes [`ItemOpened`] to tell a screen which item to show,
//! and the screen writes [`StarsEarned`] when the player completes that item.

pub mod contents;
mod place;
mod track;

pub use self::{
    place::{CourseCommand, CurrentItems, ItemOpened, StarsEarned, TODAY, plugin},
    track::Track,
};
