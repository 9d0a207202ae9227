//! Plays a short, soft tune for each [`Cue`]. The tunes are synthesised from sine waves, so there are no
//! sound files.

use std::{f32::consts::TAU, time::Duration};

use bevy::prelude::*;

use super::cue::Cue;
use crate::{
    app::{Phase, ui::Settings},
    platform::{Voice, sound},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play_cues.after(Phase::Present).run_if(resource_exists::<Speaker>));
}

/// The function that plays a sound. Tests replace it, and without this resource the app is silent.
#[derive(Resource)]
pub struct Speaker(pub Box<dyn Fn(Voice) + Send + Sync>);

impl Default for Speaker {
    fn default() -> Self {
        Self(Box::new(sound::play))
    }
}

/// The shortest time between two drawing sounds. Without it, a fast stroke would buzz.
const MIN_DRAWING_INTERVAL: Duration = Duration::from_millis(70);

/// The seconds from one star to the next, in both the tune and the animation.
pub const STAR_INTERVAL: f32 = 0.22;

#[derive(Clone, Copy)]
struct Tune {
    /// The pitch of each note, in semitones from the C above middle C (523.25 Hz).
    notes: &'static [i8],
    /// The seconds from the start of one note to the start of the next.
    interval: f32,
    /// The seconds that a note takes to die away.
    decay: f32,
    volume: f32,
}

impl Tune {
    fn of(cue: Cue) -> Self {
        let tune = |notes, interval, decay, volume| Self { notes, interval, decay, volume };
        match cue {
            Cue::Mark => tune(&[-5], 0.0, 0.12, 0.16),
            Cue::Drawing => tune(&[12], 0.0, 0.04, 0.05),
            Cue::Friend => tune(&[7, 12], 0.12, 0.5, 0.14),
            Cue::Win => tune(&[0, 4, 7, 12], 0.08, 0.45, 0.1),
            Cue::Loss => tune(&[-5, -8, -12], 0.13, 0.4, 0.1),
            Cue::Stars(count) => tune(&[7, 12, 16][..count.into()], STAR_INTERVAL, 0.5, 0.12),
            Cue::Chapter(_) => tune(&[0, 4, 7, 12, 7, 12, 16, 19], 0.11, 0.6, 0.09),
        }
    }

    /// Returns the amplitude at `time` seconds from the start, or `None` once the tune has ended.
    fn sample(self, time: f32) -> Option<f32> {
        let note = |(index, &pitch): (usize, &i8)| {
            let age = time - index as f32 * self.interval;
            let phase = TAU * 523.25 * (f32::from(pitch) / 12.0).exp2() * age;
            // The envelope rises over 5 ms and decays to exactly zero, because a jump at either end would
            // click.
            let envelope = (age / 0.005).clamp(0.0, 1.0) * (1.0 - age / self.decay).clamp(0.0, 1.0).powi(3);
            envelope * (phase.sin() + 0.2 * (2.0 * phase).sin())
        };
        let length = self.interval * (self.notes.len() - 1) as f32 + self.decay;
        (time < length).then(|| self.volume * self.notes.iter().enumerate().map(note).sum::<f32>())
    }
}

pub fn voice_of(cue: Cue) -> Voice {
    let tune = Tune::of(cue);
    Box::new(move |time| tune.sample(time))
}

fn play_cues(
    mut cues: MessageReader<Cue>,
    mut next_drawing_sound: Local<Duration>,
    speaker: Res<Speaker>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    for &cue in cues.read().filter(|_| !settings.muted) {
        if cue == Cue::Drawing {
            if time.elapsed() < *next_drawing_sound {
                continue;
            }
            *next_drawing_sound = time.elapsed() + MIN_DRAWING_INTERVAL;
        }
        speaker.0(voice_of(cue));
    }
}
