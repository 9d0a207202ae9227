//! Finds the total amount of memory, from which the default memory limit is derived.

/// Returns the machine's memory in bytes, or the container's (cgroup) limit if that is lower.
#[cfg(target_os = "linux")]
pub fn total_memory() -> Option<u64> {
    let first_number = |path| {
        std::fs::read_to_string(path).ok()?.split_whitespace().find_map(|word| word.parse::<u64>().ok())
    };
    let machine = first_number("/proc/meminfo")? * 1024;
    Some(first_number("/sys/fs/cgroup/memory.max").map_or(machine, |container| container.min(machine)))
}

/// Returns the machine's memory in bytes.
#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Linux")]
pub fn total_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory())
}

/// Returns a fixed estimate in bytes. A page cannot query the memory, and phones kill pages that use much
/// more.
#[cfg(target_family = "wasm")]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Linux")]
pub fn total_memory() -> Option<u64> {
    Some(1_200_000_000)
}
