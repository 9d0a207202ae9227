//! The bar that long work shows on a terminal.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::progress::Progress;

/// Work that is over sooner shows no bar.
pub const PATIENCE: Duration = Duration::from_millis(700);

const NOTCHES: u64 = 1000;

pub fn new() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed}  {wide_msg}");
    ProgressBar::new(NOTCHES)
        .with_finish(ProgressFinish::AndClear)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()))
}

pub fn show(bar: &ProgressBar, share: f32) {
    bar.set_position((share * NOTCHES as f32) as u64);
}

/// Does `work`, with a bar for the progress that it reports.
pub fn watch<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    watch_while(&progress, || work(&progress))
}

pub fn watch_while<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    let (busy, over) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (mut bar, mut wait) = (None, PATIENCE);
            while over.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                show(bar.get_or_insert_with(new), progress.share());
                wait = PATIENCE / 4;
            }
        });
        let _busy = busy;
        work()
    })
}
