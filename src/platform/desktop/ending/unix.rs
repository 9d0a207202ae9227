//! Handles the Unix signals that ask the program to end: Ctrl+C in the terminal, `kill`, and logging out.

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};

/// Makes each request to end call `quit` on another thread. `_save` is for systems that do not wait for the
/// program to quit, and Unix does wait.
pub fn listen(quit: impl Fn() + Send + Sync + 'static, _save: impl Fn() -> bool + Send + Sync + 'static) {
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up)) else { return };
    std::thread::spawn(move || {
        for (earlier, signal) in signals.forever().enumerate() {
            // A second Ctrl+C ends the program immediately. Other signals do not, because logging out can
            // send several.
            if earlier > 0 && signal == SIGINT {
                emulate_default_handler(signal).ok();
            }
            quit();
        }
    });
}

/// Returns whether `signal` is being ignored, as `SIGHUP` is under `nohup`. Installing a handler would undo
/// that. This reads `/proc`, so it returns `false` on systems other than Linux.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals >> (signal - 1) & 1 == 1)
}
