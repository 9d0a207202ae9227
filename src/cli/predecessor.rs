//! `ninefold predecessor`: finds a pattern that becomes a given one.

use std::{fmt, path::PathBuf, time::Duration};

use clap::Args;
use ninefold::{
    Progress,
    internal::{
        platform::{self, Instant},
        wording::counted,
    },
    life::search::{Search, SearchError, Verdict},
};
use serde::Serialize;

use super::{
    Failure, STANDARD_INPUT, inputs,
    output::{OutputArguments, report_stream},
    patterns::PatternArguments,
    progress_bar,
};

#[derive(Args)]
pub struct Arguments {
    /// The pattern to arrive at: a file or an apgcode, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    pattern: PatternArguments,
    /// How far outside the pattern's bounds the predecessor may reach [default: one more than N]
    #[arg(long, value_name = "M")]
    margin: Option<u32>,
    /// How many generations to go back
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    generations: u32,
    /// How long to search, in milliseconds
    #[arg(long, value_name = "T", default_value_t = 30_000)]
    time_ms: u32,
    /// Use the time that is left to look for fewer cells
    #[arg(long)]
    fewest: bool,
    #[command(flatten)]
    output: OutputArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    /// `None` if the time ran out.
    found: Option<bool>,
    population: Option<u128>,
    /// With `--fewest`, whether it is proved that no predecessor has fewer cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest: Option<bool>,
    #[serde(skip)]
    margin: u32,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { file, pattern, generations, .. } = arguments;
    let (output, name) = (arguments.output.named()?, inputs::name_of(file));
    pattern.check(file == STANDARD_INPUT)?;
    let target = inputs::open(file).and_then(|input| pattern.read(input, file, &name));
    let target = target.map_err(|failure| failure.concerning(&name))?;
    let margin = arguments.margin.unwrap_or(generations.saturating_add(1));
    let mut search =
        Search::predecessor(&target, *generations, margin).map_err(|error| Failure::about(&name, error))?;
    let verdict = solve(&mut search, arguments).map_err(|error| Failure::about(&name, error))?;

    if let Some((output, best)) = output.as_ref().zip(search.best()) {
        output.write_predecessor(best, *generations, pattern.limits())?;
    }
    let report = Report {
        found: (verdict != Verdict::OutOfTime).then_some(verdict == Verdict::Found),
        population: search.best().map(ninefold::life::Pattern::population),
        fewest: (arguments.fewest && verdict == Verdict::Found).then_some(search.has_fewest()),
        margin,
    };
    super::print_to(&mut *report_stream(output.as_ref()), &report, arguments.json)
}

/// `Ctrl+C` ends the search as the deadline does, so that the best so far is still written.
fn solve(search: &mut Search, arguments: &Arguments) -> Result<Verdict, SearchError> {
    let (progress, start, time) =
        (Progress::new(), Instant::now(), Duration::from_millis(arguments.time_ms.into()));
    let limits = arguments.pattern.limits().with_deadline(start + time).with_progress(&progress);
    platform::on_interrupt(move || progress.cancel());
    progress_bar::show_while(
        || start.elapsed().div_duration_f32(time).min(1.0),
        || {
            let verdict = search.find(&limits)?;
            if arguments.fewest
                && let Err(error) = search.minimise(&limits)
            {
                super::warn(format_args!("The search for fewer cells has ended: {error}."));
            }
            Ok(verdict)
        },
    )
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.found, self.population) {
            (_, Some(cells)) => {
                let proof = if self.fewest == Some(true) { ", the fewest within the margin" } else { "" };
                write!(f, "Found a predecessor of {}{proof}.", counted(cells as u64, "cell"))
            }
            (Some(_), _) => write!(f, "There is no predecessor within a margin of {}.", self.margin),
            (None, _) => write!(f, "Unknown: the time ran out."),
        }
    }
}
