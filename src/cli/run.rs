//! `ninefold run`: advances a pattern and reports on it.

use std::{fmt, io, path::PathBuf};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Failure, count, input};
use crate::{
    life::{self, Bounds, Engine, Pattern, Universe},
    wording::grouped,
};

#[derive(Args)]
pub struct Arguments {
    /// An RLE file, or - for standard input
    file: PathBuf,
    /// How many generations to advance, such as 1000, 1,000, 1e9 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: u128,
    /// How to compute; all engines give the same cells
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Tiles,
    Reference,
}

#[derive(Serialize)]
struct Report {
    generation: u128,
    population: u128,
    bounds: Option<Rectangle>,
    rule: &'static str,
}

#[derive(Serialize)]
struct Rectangle {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let path = &arguments.file;
    let name = input::name_of(path);
    let pattern =
        if path == input::STANDARD_INPUT { Pattern::read(io::stdin()) } else { Pattern::open(path) };
    let pattern = pattern.map_err(|error| Failure::about(&name, error))?;
    let engine = match arguments.engine {
        EngineName::Auto => Engine::Auto,
        EngineName::Tiles => Engine::Tiles,
        EngineName::Reference => Engine::Reference,
    };

    let mut universe =
        Universe::from_pattern(&pattern, engine).map_err(|error| Failure::about(&name, error))?;
    universe.advance(arguments.generations).map_err(|error| {
        Failure::about(&name, format!("at generation {}, {error}", grouped(universe.generation())))
    })?;

    let report = Report {
        generation: universe.generation(),
        population: universe.len(),
        bounds: universe.bounds().map(|Bounds { x, y, width, height }| Rectangle { x, y, width, height }),
        rule: life::RULE,
    };
    super::print(&report, arguments.json)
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
