//! Threads, and their share of the processor.

use std::time::Duration;

/// Lets the window's threads go before this one, and those that it starts, when the cores are full.
pub fn lower_thread_priority() {
    // Elsewhere this call would apply to the whole process.
    #[cfg(target_os = "linux")]
    rustix::process::nice(4).ok();
}

/// A clock for comparing costs. On Linux it stands still while this thread is kept waiting for a core.
pub fn thread_time() -> Duration {
    cfg_select! {
        target_os = "linux" => {
            rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
        }
        _ => {
            static START: std::sync::LazyLock<super::Instant> = std::sync::LazyLock::new(super::Instant::now);
            START.elapsed()
        }
    }
}
