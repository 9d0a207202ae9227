//! A benchmark, not run with the tests: memory over half an hour at top speed, with no renderer.
//! `docs/performance.md` gives the command.

use std::time::{Duration, Instant};

use super::frame_times::{at_top_speed, paced_frame};
use crate::life::limit::Memory;

#[test]
#[ignore = "a benchmark"]
fn memory_stays_within_the_cap_at_top_speed() {
    let (mut player, start) = (at_top_speed().0, Instant::now());
    player.resize(800.0, 600.0);
    while start.elapsed() < Duration::from_mins(30) {
        paced_frame(&mut player);
    }
    let status = std::fs::read_to_string("/proc/self/status").expect("it needs Linux");
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<usize>().ok());
    let (peak, cap) = (kilobytes.unwrap() * 1024, Memory::default().cap());
    println!(
        "generation {}, at most {} MB of {}",
        player.generation_and_population().0,
        peak / 1_000_000,
        cap / 1_000_000
    );
    assert!(peak < cap);
}
