//! Ctrl+C in the terminal, `kill` and logging out.

/// From now on these signals call `quit`, on another thread, and do not end the program.
#[cfg(unix)]
pub fn on_quit_signal(quit: impl Fn() + Send + 'static) {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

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

#[cfg(not(unix))]
pub fn on_quit_signal(_quit: impl Fn() + Send + 'static) {}

/// As a hang-up is under `nohup`, which a handler would undo. Only Linux is asked.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals >> (signal - 1) & 1 == 1)
}
