//! `ninefold run`: advances a pattern and reports on it.

use std::{collections::BTreeMap, fmt, time::Duration};

use clap::{Args, ValueEnum};
use ninefold::{
    internal::{count, wording::grouped},
    life::{Bounds, Engine, LimitError, Limits, Pattern, Universe},
};
use serde::Serialize;

use super::{
    Failure,
    inputs::InputArguments,
    output::{Output, OutputArguments, report_stream},
    progress_bar,
};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputArguments,
    /// How many generations to advance, such as 1000, 1,000, 1e9 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: u128,
    /// How to compute; all engines give the same cells
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// The most threads to use; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    #[command(flatten)]
    output: OutputArguments,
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
    bounds: Option<Bounds>,
    rule: String,
    /// The number of cells in each state but 0, if the rule has more than two states.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, u128>>,
}

impl Arguments {
    fn engine(&self) -> Engine {
        match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
            EngineName::Reference => Engine::Reference,
        }
    }

    fn limits(&self) -> Limits {
        let limits = self.inputs.pattern.limits();
        if let Some(threads) = self.threads { limits.with_threads(threads.into()) } else { limits }
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let output = arguments.output.named()?;
    let allows_many = || match &output {
        Some(output) if !output.takes_many() => {
            Err(Failure::refused("with many inputs, -o can only write RLE to -"))
        }
        _ => Ok(()),
    };
    let reports = &mut *report_stream(output.as_ref());
    arguments.inputs.for_each(reports, allows_many, |start| run_one(start, output.as_ref(), arguments))
}

fn run_one(start: &Pattern, output: Option<&Output>, arguments: &Arguments) -> Result<Report, Failure> {
    let universe = (arguments.generations > 0).then(|| advance(start, arguments)).transpose();
    let universe = universe.map_err(Failure::Refused)?;
    let (generation, population, bounds) = match &universe {
        Some(universe) => (universe.generation(), universe.len(), universe.bounds()),
        None => (start.generation(), start.population(), start.bounds()),
    };
    // The tile engines check the coordinate limit only now and then, so a run can end just past it.
    if bounds.is_some_and(|bounds| {
        !bounds.top_left().is_within_limit() || !bounds.bottom_right().is_within_limit()
    }) {
        return Err(Failure::refused(LimitError::Coordinates));
    }
    let has_states = start.rule().state_count() > 2;
    let end = universe.filter(|_| has_states || output.is_some());
    let end = end.map_or_else(|| start.clone(), |universe| universe.to_pattern().with_notes_of(start));
    output.map_or(Ok(()), |output| output.write(start, &end, arguments.engine(), arguments.limits()))?;
    let states = has_states.then(|| end.state_counts());
    Ok(Report { generation, population, bounds, rule: start.rule().to_string(), states })
}

fn advance(pattern: &Pattern, arguments: &Arguments) -> Result<Universe, String> {
    let mut universe = Universe::with_limits(pattern, arguments.engine(), &arguments.limits())
        .map_err(|error| error.to_string())?;
    let advanced = advance_showing_progress(&mut universe, arguments.generations);
    advanced.map_err(|error| format!("at generation {}, {error}", grouped(universe.generation())))?;
    Ok(universe)
}

fn advance_showing_progress(universe: &mut Universe, generations: u128) -> Result<(), LimitError> {
    let mut done = universe.advance_for(generations, progress_bar::PATIENCE)?;
    if done == generations {
        return Ok(());
    }
    let bar = progress_bar::new();
    while done < generations {
        progress_bar::show(&bar, done as f32 / generations as f32);
        bar.set_message(format!("generation {}", grouped(universe.generation())));
        done += universe.advance_for(generations - done, Duration::from_millis(200))?;
    }
    Ok(())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let Self { generation, population, rule, .. } = self;
            let Bounds { x, y, width, height } =
                self.bounds.unwrap_or(Bounds { x: 0, y: 0, width: 0, height: 0 });
            return write!(
                f,
                "generation {generation}\tpopulation {population}\t{width}x{height} from {x},{y}\t{rule}"
            );
        }
        writeln!(f, "Generation  {}", grouped(self.generation))?;
        writeln!(f, "Population  {}", grouped(self.population))?;
        if let Some(Bounds { x, y, width, height }) = self.bounds {
            writeln!(f, "Bounds      {} x {}, from ({x}, {y})", grouped(width), grouped(height))?;
        }
        write!(f, "Rule        {}", self.rule)?;
        self.states
            .iter()
            .flatten()
            .try_for_each(|(state, count)| write!(f, "\nState {state:<6}{}", grouped(count)))
    }
}
