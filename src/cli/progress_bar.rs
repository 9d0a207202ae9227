//! The bar that long work shows on a terminal.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ninefold::{Progress, life::Limits};

/// Work that finishes sooner than this shows no bar.
pub const PATIENCE: Duration = Duration::from_millis(700);

const STEPS: u64 = 1000;

pub fn new() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed}  {wide_msg}");
    ProgressBar::new(STEPS)
        .with_finish(ProgressFinish::AndClear)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()))
}

pub fn show(bar: &ProgressBar, share: f32) {
    bar.set_position((share * STEPS as f32) as u64);
}

/// Calls `work` with `limits` that report to a progress bar.
pub fn watch<T>(limits: Limits, work: impl FnOnce(&Limits) -> T) -> T {
    let progress = Progress::new();
    show_while(|| progress.share(), || work(&limits.with_progress(&progress)))
}

/// Calls `work`, while another thread polls `share` and shows it as a bar.
pub fn show_while<T>(share: impl Fn() -> f32 + Send, work: impl FnOnce() -> T) -> T {
    // Nothing is sent. Dropping the sender wakes the thread, even if the work panics.
    let (busy, over) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (mut bar, mut wait) = (None, PATIENCE);
            while over.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                show(bar.get_or_insert_with(new), share());
                wait = PATIENCE / 4;
            }
        });
        let _busy = busy;
        work()
    })
}
