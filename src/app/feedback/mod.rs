//! Tells the player what has happened.
//!
//! - `notice_popup` shows the errors and other messages that any layer adds to `runtime::Notices`.
//! - `job_cards` shows the progress of slow background jobs.
//! - A screen writes a [`cue::Cue`] when something notable happens. [`sound`] plays a tune for it, and
//!   [`celebration`] draws confetti and stars.
//! - [`achievements`] stores what the player has completed.

pub mod achievements;
pub mod celebration;
pub mod cue;
mod job_cards;
mod notice_popup;
pub mod sound;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_message::<cue::Cue>();
    app.add_plugins((
        notice_popup::plugin,
        job_cards::plugin,
        achievements::plugin,
        sound::plugin,
        celebration::plugin,
    ));
}
