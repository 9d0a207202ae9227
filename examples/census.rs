//! Says what a pattern is, and counts the objects that it leaves. With no file, it studies the acorn.
//!
//! `cargo run --no-default-features --example census -- [FILE]`

use std::{
    env,
    error::Error,
    process::ExitCode,
    time::{Duration, Instant},
};

use ninefold::life::{Limits, Pattern};

fn study() -> Result<(), Box<dyn Error>> {
    let pattern = match env::args_os().nth(1) {
        Some(path) => Pattern::open(path)?,
        None => "#N Acorn\nbo$3bo$2o2b3o!".parse()?,
    };
    for notice in pattern.notices() {
        eprintln!("{notice}");
    }

    let limits = Limits::new().with_megabytes(1000).with_deadline(Instant::now() + Duration::from_mins(1));
    let findings = pattern.identify_within(1_000_000, &limits)?;
    println!("{}: {findings}", pattern.name().unwrap_or("The pattern"));

    for tally in pattern.census_within(1_000_000, &limits)?.objects {
        println!("{:>6}  {:<20}{}", tally.count, tally.name.unwrap_or_default(), tally.apgcode);
    }
    Ok(())
}

fn main() -> ExitCode {
    study().map_or_else(
        |error| {
            eprintln!("census: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
