//! Ctrl+C in the terminal, `kill` and logging out.

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};

/// From now on a request to end calls `quit`, on another thread. Where a system will not wait for that, it
/// calls `save`.
pub fn listen(quit: impl Fn() + Send + Sync + 'static, _save: impl Fn() -> bool + Send + Sync + 'static) {
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up)) else { return };
    std::thread::spawn(move || {
        for (earlier, signal) in signals.forever().enumerate() {
            // A second Ctrl+C is from someone who will not wait. Logging out can send several signals.
            if earlier > 0 && signal == SIGINT {
                emulate_default_handler(signal).ok();
            }
            quit();
        }
    });
}

/// As a hang-up is under `nohup`, which a handler would undo. Only Linux is asked.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals >> (signal - 1) & 1 == 1)
}
