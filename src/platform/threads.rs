//! Thread priority.

/// Lowers the priority of this thread and of those that it starts, so that the window stays responsive when
/// every core is busy. It does nothing except on Linux.
pub fn lower_thread_priority() {
    // On other systems `nice` would apply to the whole process.
    #[cfg(target_os = "linux")]
    rustix::process::nice(4).ok();
}
