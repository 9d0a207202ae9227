//! Thread priority, and a clock of the processor time that a thread has used.

use std::time::Duration;

/// Lowers the priority of this thread and of those that it starts, so that the window stays responsive when
/// every core is busy. It does nothing except on Linux.
#[cfg(feature = "gui")]
pub fn lower_thread_priority() {
    // On other systems `nice` would apply to the whole process.
    #[cfg(target_os = "linux")]
    rustix::process::nice(4).ok();
}

/// Reads a clock for comparing costs. On Linux it is the thread's CPU time, which stops while the thread
/// waits for a core. Elsewhere it is wall time.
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
