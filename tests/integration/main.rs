//! The library through its public interface, and the program through its command line.
//! The tests are one binary, because every further binary would link Bevy again.

#![expect(clippy::unwrap_used, reason = "a helper's panic is its test's failure")]

mod analysis;
mod cli;
mod cli_hunt;
mod cli_tictactoe;
mod formats;
mod library;
mod life;
mod oracle;
mod posts;
mod rarer_rules;
mod rule_files;
mod rules;
mod scripts;
mod server;
mod shell;
mod states;
mod tictactoe;
mod typed;

use proptest::test_runner::{Config, RngSeed};

/// Returns a configuration for proptest that tries the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}
