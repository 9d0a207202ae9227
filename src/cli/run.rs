//! `ninefold run`: advances a pattern and reports on it.

use std::{
    fmt,
    fs::File,
    io,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::{Failure, input};
use crate::{
    count,
    life::{Bounds, Engine, Format, LimitError, Pattern, ReadError, Rule, Universe, format, limit::Memory},
    wording::grouped,
};

#[derive(Args)]
pub struct Arguments {
    /// A pattern file, or - for standard input
    file: PathBuf,
    /// How many generations to advance, such as 1000, 1,000, 1e9 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: u128,
    /// Run under this rule and not the file's, such as B36/S23, seeds or B3/S23:T100,100
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// How to compute; all engines give the same cells
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// The most threads to use; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// The most memory to use, in megabytes [default: a quarter of the machine's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,
    /// Write the result as .rle, .cells, .lif or .mc, gzipped if .gz follows
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Tiles,
    Hashlife,
    Reference,
}

#[derive(Serialize)]
struct Report {
    generation: u128,
    population: u128,
    bounds: Option<Rectangle>,
    rule: String,
}

#[derive(Serialize)]
struct Rectangle {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let memory = arguments.max_memory.map_or_else(Memory::default, |cap| Memory::megabytes(cap as usize));
    // Mistakes in the arguments are found before the work, which may be long.
    let rule = arguments
        .rule
        .as_deref()
        .map(str::parse::<Rule>)
        .transpose()
        .map_err(|error| Failure::about("--rule", error))?;
    if let Some(path) = &arguments.output {
        Format::of_path(path).map_err(|error| Failure::about(path.display(), error))?;
    }

    let name = input::name_of(&arguments.file);
    let mut pattern = read(arguments, memory).map_err(|error| Failure::about(&name, error))?;
    if let Some(rule) = rule {
        pattern = pattern.with_rule_within(rule, memory).map_err(|error| Failure::about(&name, error))?;
    }
    for notice in pattern.notices() {
        super::warn(format_args!("{name}: {notice}"));
    }
    if arguments.generations > 0 {
        pattern = advance(pattern, arguments, memory).map_err(|error| Failure::about(&name, error))?;
    }

    if let Some(path) = &arguments.output {
        let loss =
            format::save(&pattern, path, memory).map_err(|error| Failure::about(path.display(), error))?;
        if let Some(loss) = loss {
            super::warn(format_args!("{}: {loss}", path.display()));
        }
    }
    let bounds = pattern.cells.bounds().map_err(|error| Failure::about(&name, error))?;
    let report = Report {
        generation: pattern.generation(),
        population: pattern.population(),
        bounds: bounds.map(|Bounds { x, y, width, height }| Rectangle { x, y, width, height }),
        rule: pattern.rule().to_string(),
    };
    super::print(&report, arguments.json)
}

fn read(arguments: &Arguments, memory: Memory) -> Result<Pattern, ReadError> {
    if arguments.file == *input::STANDARD_INPUT {
        format::read(io::stdin().lock(), memory)
    } else {
        format::read(File::open(&arguments.file)?, memory)
    }
}

fn advance(pattern: Pattern, arguments: &Arguments, memory: Memory) -> Result<Pattern, String> {
    let engine = match arguments.engine {
        EngineName::Auto => Engine::Auto,
        EngineName::Tiles => Engine::Tiles,
        EngineName::Hashlife => Engine::HashLife,
        EngineName::Reference => Engine::Reference,
    };
    let mut universe = Universe::within(&pattern, engine, memory).map_err(|error| error.to_string())?;
    universe.set_threads(arguments.threads.map(usize::from));
    let advanced = advance_showing_progress(&mut universe, arguments.generations);
    advanced.map_err(|error| format!("at generation {}, {error}", grouped(universe.generation())))?;
    Ok(universe.to_pattern().with_notes_of(&pattern))
}

/// The bar appears only on a terminal, and only once the run has proved long.
fn advance_showing_progress(universe: &mut Universe, generations: u128) -> Result<(), LimitError> {
    const NOTCHES: u64 = 1000;
    let mut done = universe.advance_until(generations, Some(Instant::now() + Duration::from_millis(700)))?;
    if done == generations {
        return Ok(());
    }
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed}  {wide_msg}");
    let bar = ProgressBar::new(NOTCHES)
        .with_finish(ProgressFinish::AndClear)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()));
    while done < generations {
        bar.set_position((done as f64 / generations as f64 * NOTCHES as f64) as u64);
        bar.set_message(format!("generation {}", grouped(universe.generation())));
        done +=
            universe.advance_until(generations - done, Some(Instant::now() + Duration::from_millis(200)))?;
    }
    Ok(())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Generation  {}", grouped(self.generation))?;
        writeln!(f, "Population  {}", grouped(self.population))?;
        if let Some(Rectangle { x, y, width, height }) = self.bounds {
            writeln!(f, "Bounds      {} x {}, from ({x}, {y})", grouped(width), grouped(height))?;
        }
        write!(f, "Rule        {}", self.rule)
    }
}
