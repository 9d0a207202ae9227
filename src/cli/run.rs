//! `ninefold run`: advances a pattern and reports on it.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, ValueEnum};
use ninefold::{
    internal::{count, wording::grouped},
    life::{Bounds, Engine, Format, LimitError, Limits, Pattern, Picture, Universe},
};
use serde::Serialize;

use super::{Failure, patterns::PatternArguments, progress_bar};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    pattern: PatternArguments,
    /// How many generations to advance, such as 1000, 1,000, 1e9 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: u128,
    /// How to compute; all engines give the same cells
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// The most threads to use; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// Write the result as .rle, .cells, .lif or .mc, gzipped if .gz follows, or as a .png, or
    /// the run as a .gif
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
        let limits = self.pattern.limits();
        if let Some(threads) = self.threads { limits.with_threads(threads.into()) } else { limits }
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    arguments.output.as_deref().map_or(Ok(()), check_output)?;
    let start = arguments.pattern.read()?;
    let universe = (arguments.generations > 0).then(|| advance(&start, arguments)).transpose();
    let universe = universe.map_err(|error| arguments.pattern.refusal(error))?;
    let (generation, population, bounds) = match &universe {
        Some(universe) => (universe.generation(), universe.len(), universe.bounds()),
        None => (start.generation(), start.population(), start.bounds()),
    };
    // The tile engines check the coordinate limit only now and then, so a run can end just past it.
    if bounds.is_some_and(|bounds| {
        !bounds.top_left().is_within_limit() || !bounds.bottom_right().is_within_limit()
    }) {
        return Err(arguments.pattern.refusal(LimitError::Coordinates));
    }
    let has_states = start.rule().state_count() > 2;
    let end = universe.filter(|_| has_states || arguments.output.is_some());
    let end = end.map_or_else(|| start.clone(), |universe| universe.to_pattern().with_notes_of(&start));
    if let Some(path) = &arguments.output {
        write(path, &start, &end, arguments).map_err(|error| Failure::about(path.display(), error))?;
    }
    let states = has_states.then(|| end.state_counts());
    let report = Report { generation, population, bounds, rule: start.rule().to_string(), states };
    super::print(&report, arguments.json)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Checks the output's name and folder, so that a mistake is reported before a long run.
fn check_output(path: &Path) -> Result<(), Failure> {
    let is_picture = has_extension(path, "png") || has_extension(path, "gif");
    if !is_picture && let Err(error) = Format::of_path(path) {
        return Err(Failure::about(path.display(), format_args!("{error}, or .png or .gif for a picture")));
    }
    if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
        return Err(Failure::about(path.display(), "there is no such folder"));
    }
    Ok(())
}

fn write(
    path: &Path,
    start: &Pattern,
    end: &Pattern,
    arguments: &Arguments,
) -> Result<(), Box<dyn std::error::Error>> {
    let (pattern, picture) = if has_extension(path, "png") {
        (end, Picture::png())
    } else if has_extension(path, "gif") {
        (start, Picture::gif(end.generation() - start.generation()))
    } else {
        if let Some(loss) = end.save_within(path, &arguments.limits())? {
            super::warn(format_args!("{}: {loss}", path.display()));
        }
        return Ok(());
    };
    Ok(progress_bar::watch(arguments.limits(), |limits| {
        pattern.save_picture_within(path, picture, arguments.engine(), limits)
    })?)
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
