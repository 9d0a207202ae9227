//! A small mixer that plays several sounds at once. If there is no audio device, sounds are silently dropped.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use crate::platform::types::Voice;

/// The device is closed once no sound has started for this long, so that an idle window uses no processor
/// time.
const IDLE_TIMEOUT: Duration = Duration::from_secs(3);
/// The limit on simultaneous sounds, so that they cannot pile up if the device stalls.
const MAX_VOICES: usize = 16;

struct Mixer {
    /// Each playing sound, with the number of its samples that have been played.
    voices: Vec<(Voice, u32)>,
    is_open: bool,
    /// Whether a sound has started since the last check for idleness.
    has_had_voice: bool,
}

fn mixer() -> MutexGuard<'static, Mixer> {
    static MIXER: Mutex<Mixer> =
        Mutex::new(Mixer { voices: Vec::new(), is_open: false, has_had_voice: false });
    MIXER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts playing a sound, without blocking.
pub fn play(voice: Voice) {
    let mut mixer = mixer();
    if mixer.voices.len() < MAX_VOICES {
        mixer.voices.push((voice, 0));
    }
    mixer.has_had_voice = true;
    if !std::mem::replace(&mut mixer.is_open, true) {
        thread::spawn(keep_device_open);
    }
}

fn keep_device_open() {
    let stream = device::open(next_sample);
    loop {
        let mut mixer = mixer();
        if stream.is_none() || !std::mem::take(&mut mixer.has_had_voice) {
            mixer.voices.clear();
            mixer.is_open = false;
            return;
        }
        drop(mixer);
        thread::sleep(IDLE_TIMEOUT);
    }
}

/// Returns the next mixed sample, at `rate` samples per second, and removes sounds that have ended.
fn next_sample(rate: u32) -> f32 {
    let mut sum = 0.0;
    mixer().voices.retain_mut(|(voice, played)| {
        *played += 1;
        voice(*played as f32 / rate as f32).inspect(|sample| sum += sample).is_some()
    });
    f32::clamp(sum, -1.0, 1.0)
}
