//! Telling the player what has happened: notices, the progress of jobs, sound, celebrations and achievements.

pub mod achievements;
pub mod celebration;
pub mod cue;
mod job_cards;
mod notice_popup;
pub mod sound;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        notice_popup::plugin,
        job_cards::plugin,
        cue::plugin,
        achievements::plugin,
        sound::plugin,
        celebration::plugin,
    ));
}
