//! Ctrl+C in the terminal, `kill` and logging out all quit as the Quit button does, with nothing lost.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use bevy::prelude::*;
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::pace::Alarm;

pub fn plugin(app: &mut App) {
    let hang_up = (!is_hang_up_ignored()).then_some(SIGHUP);
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up)) else { return };
    let (is_asked, alarm) = (Arc::<AtomicBool>::default(), app.world().resource::<Alarm>().clone());
    let asking = Arc::clone(&is_asked);
    thread::spawn(move || {
        for signal in &mut signals {
            // A second Ctrl+C is from someone who will not wait. Logging out can send several signals.
            if asking.swap(true, Ordering::Relaxed) && signal == SIGINT {
                emulate_default_handler(signal).ok();
            }
            alarm.ring();
        }
    });
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        exit.write_batch(is_asked.load(Ordering::Relaxed).then_some(AppExit::Success));
    });
}

/// As it is under `nohup`, which a handler would undo. Only Linux is asked.
fn is_hang_up_ignored() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals >> (SIGHUP - 1) & 1 == 1)
}
