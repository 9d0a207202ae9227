//! Ctrl+C in the terminal, `kill` and logging out all quit as the Quit button does, with nothing lost.

use std::{
    io::{self, IsTerminal},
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
    // Under `nohup` there is no terminal, and a hang-up must stay ignored.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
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
