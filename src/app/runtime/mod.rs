//! The services that every other layer relies on: the order of a frame, frame pacing, background jobs, storage
//! and the window. Nothing here draws.

pub mod cached_answer;
pub mod inbox;
pub mod job;
pub mod notices;
pub mod pace;
pub mod schedule;
pub mod storage;
pub mod task;
pub mod window;

use bevy::prelude::*;

pub use self::notices::Notices;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_plugins((schedule::plugin, pace::plugin, job::plugin, inbox::plugin, window::size::plugin));
}
