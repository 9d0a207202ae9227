//! `ninefold hunt` runs soups and counts what they leave, and `ninefold soup` writes one of those soups.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use clap::Args;
use ninefold::{
    Progress,
    internal::{
        count,
        platform::{self, Instant},
        wording::{counted, grouped, one_line, warn},
    },
    life::{
        Engine, Limits, Rule,
        hunt::{Find, Haul, HaulError, Hauls, Recipe, Symmetry},
    },
};
use serde::Serialize;

use super::{Failure, output::OutputArguments, progress_bar};

const USUAL_SOUPS: u64 = 100_000;
/// The time between two saves of the haul, and so the most work that a crash or `kill -9` can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct Arguments {
    /// The text that the soups are made from [default: the haul's, or a random one]
    #[arg(long, value_name = "TEXT", value_parser = parse_seed)]
    seed: Option<String>,
    /// How many soups there are to be in all [default: 100,000 more]
    #[arg(long, value_name = "N", value_parser = parse_soups)]
    soups: Option<u64>,
    /// A two-state or Generations rule [default: the haul's, or B3/S23]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// As on Catagolue, such as `C1`, `C2_4`, `D8_1` or, for hexagons, `C6` [default: the haul's, or C1]
    #[arg(long, value_name = "S")]
    symmetry: Option<Symmetry>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keep the counts in this file, and go on from those that it has
    #[arg(short, long, value_name = "HAUL")]
    output: Option<PathBuf>,
    /// Run no soups, but add these hauls together
    #[arg(long, value_name = "HAUL", num_args = 1.., conflicts_with_all = ["seed", "soups", "rule", "symmetry"])]
    add: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct SoupArguments {
    /// The seed that the hunt reported
    #[arg(value_parser = parse_seed)]
    seed: String,
    /// The soup's number
    #[arg(value_parser = parse_soups)]
    number: u64,
    /// The hunt's rule [default: B3/S23]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// The hunt's symmetry [default: C1]
    #[arg(long, value_name = "S")]
    symmetry: Option<Symmetry>,
    #[command(flatten)]
    output: OutputArguments,
}

fn parse_seed(text: &str) -> Result<String, &'static str> {
    let is_plain = text == one_line(text).trim() && (1..=1000).contains(&text.len());
    is_plain
        .then(|| text.to_owned())
        .ok_or("a seed is one line of up to 1,000 bytes, with no space at either end")
}

fn parse_soups(text: &str) -> Result<u64, &'static str> {
    count::parse(text)?.try_into().ok().filter(|&soups| soups <= Haul::MAX_SOUPS).ok_or("the limit is 2^60")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut hauls = match &arguments.output {
        Some(path) => Hauls::open_or_new(path).map_err(failure_about(path))?,
        None => Hauls::new(),
    };
    if arguments.add.is_empty() {
        arguments.hunt(&mut hauls)?;
    } else {
        for path in &arguments.add {
            Hauls::open(path).and_then(|other| hauls.merge(&other)).map_err(failure_about(path))?;
        }
        arguments.save(&mut hauls)?;
    }
    super::print(&Report::of(&hauls), arguments.json)
}

pub fn soup(arguments: &SoupArguments) -> Result<(), Failure> {
    let recipe = with_options(&Recipe::new(&arguments.seed), arguments.rule.as_deref(), arguments.symmetry)?;
    let soup = recipe.soup(arguments.number);
    arguments.output.or_standard_output()?.write(&soup, &soup, Engine::Auto, Limits::new())
}

/// Returns `recipe` with the rule and the symmetry that were given, if they go together.
fn with_options(recipe: &Recipe, rule: Option<&str>, symmetry: Option<Symmetry>) -> Result<Recipe, Failure> {
    let rule = rule
        .map_or(Ok(recipe.rule()), str::parse::<Rule>)
        .map_err(|error| Failure::about("--rule", error))?;
    let (symmetry, choices) = (symmetry.unwrap_or(recipe.symmetry()), Symmetry::of_rule(rule));
    if !choices.contains(&symmetry) {
        let names = choices.iter().map(Symmetry::to_string).collect::<Vec<_>>().join(", ");
        return Err(Failure::about(
            rule,
            format!("the rule does not have the symmetry {symmetry}, only {names}"),
        ));
    }
    Ok(recipe.clone().with_rule(rule).with_symmetry(symmetry))
}

fn failure_about(path: &Path) -> impl Fn(HaulError) -> Failure {
    move |error| Failure::about(path.display(), error)
}

impl Arguments {
    /// Returns the recipe that the options ask for. What they leave out is taken from the last of the
    /// `hauls`.
    fn recipe(&self, hauls: &Hauls) -> Result<Recipe, Failure> {
        let last =
            hauls.iter().last().map_or_else(|| Recipe::new(Recipe::random_seed()), |(last, _)| last.clone());
        let recipe = Recipe::new(self.seed.as_deref().unwrap_or(last.seed()));
        with_options(
            &recipe.with_rule(last.rule()).with_symmetry(last.symmetry()),
            self.rule.as_deref(),
            self.symmetry,
        )
    }

    fn hunt(&self, hauls: &mut Hauls) -> Result<(), Failure> {
        let (recipe, progress) = (self.recipe(hauls)?, Progress::new());
        let store = |hauls: &mut Hauls, haul| {
            hauls.insert(recipe.clone(), haul).map_err(|error| Failure::Refused(error.to_string()))
        };
        let soups_in = |hauls: &Hauls| hauls.get(&recipe).map_or(0, |haul| haul.soups);
        let unfit = |why| Failure::about(recipe.rule(), why);
        store(hauls, Haul::default())?;
        recipe.check(&progress).map_err(unfit)?;
        // Saving now finds out before the work if the file cannot be written.
        self.save(hauls)?;

        let interrupted = progress.clone();
        platform::on_interrupt(move || interrupted.cancel());
        let mut limits = Limits::new().with_progress(&progress);
        if let Some(threads) = self.threads {
            limits = limits.with_threads(threads.into());
        }
        let first = soups_in(hauls);
        let end = self.soups.unwrap_or(first.saturating_add(USUAL_SOUPS).min(Haul::MAX_SOUPS));
        // Each batch runs until the next save, and reports its share of the soups that were left when it
        // began.
        let left = AtomicU64::new(end.saturating_sub(first));
        let share =
            || 1.0 - (1.0 - progress.share()) * left.load(Relaxed) as f32 / end.saturating_sub(first) as f32;
        let mut has_warned = false;
        progress_bar::show_while(share, || {
            while let done = soups_in(hauls)
                && done < end
                && !progress.is_cancelled()
            {
                left.store(end - done, Relaxed);
                let limits = limits.clone().with_deadline(Instant::now() + SAVE_INTERVAL);
                let mut haul = hauls.get(&recipe).cloned().unwrap_or_default();
                haul.add(&recipe.run(done..end, &limits).map_err(unfit)?);
                store(hauls, haul)?;
                let is_shared = soups_in(&self.save(hauls)?) > done;
                if is_shared && !std::mem::replace(&mut has_warned, true) {
                    warn(
                        "Another hunt is running the same soups into this haul. With its own --seed, each would add new ones.",
                    );
                }
            }
            Ok::<_, Failure>(())
        })?;
        if progress.is_cancelled() {
            let advice = if self.output.is_some() {
                "The same command goes on from there."
            } else {
                "With -o HAUL, a later run could go on."
            };
            warn(format_args!("Stopped after {}. {advice}", counted(soups_in(hauls), "soup")));
        }
        Ok(())
    }

    /// Merges `hauls` with the output file, if there is one, and returns what that held before.
    fn save(&self, hauls: &mut Hauls) -> Result<Hauls, Failure> {
        let Some(path) = &self.output else { return Ok(Hauls::new()) };
        hauls.merge_with_file(path).map_err(failure_about(path))
    }
}

/// The sum of the hauls, whose fields are the keys of `--json`.
#[derive(Default, Serialize)]
struct Report<'a> {
    /// The seed of the first haul.
    seed: &'a str,
    soups: u64,
    objects: Vec<Object<'a>>,
    rule: String,
    symmetry: Symmetry,
    longest_lived: Vec<Lifespan<'a>>,
    set_aside: u64,
    first_set_aside: Vec<SoupId<'a>>,
}

#[derive(Clone, Copy, Serialize)]
struct SoupId<'a> {
    soup: Option<u64>,
    /// Present only if it differs from the report's seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<&'a str>,
}

#[derive(Serialize)]
struct Object<'a> {
    apgcode: &'a str,
    name: Option<String>,
    count: u64,
    #[serde(flatten)]
    soup: SoupId<'a>,
}

#[derive(Serialize)]
struct Lifespan<'a> {
    generations: u64,
    #[serde(flatten)]
    soup: SoupId<'a>,
}

impl<'a> Report<'a> {
    fn of(hauls: &'a Hauls) -> Self {
        let (first, _) = hauls.iter().next().expect("a hunt makes a haul, and a haul file is never empty");
        let (seed, rule, symmetry) = (first.seed(), first.rule().to_string(), first.symmetry());
        let mut report = Self { seed, rule, symmetry, ..Self::default() };
        let mut objects = BTreeMap::new();
        for (recipe, haul) in hauls.iter() {
            report.soups = report.soups.saturating_add(haul.soups);
            report.set_aside = report.set_aside.saturating_add(haul.set_aside);
            let soup = |soup| SoupId { soup, seed: Some(recipe.seed()).filter(|&own| own != seed) };
            for (apgcode, find) in &haul.objects {
                let object = objects.entry(apgcode).or_insert_with(|| Object {
                    apgcode,
                    name: Find::name_of(apgcode, recipe.rule()),
                    count: 0,
                    soup: soup(find.soup),
                });
                object.count = object.count.saturating_add(find.count);
            }
            for &(generations, number) in &haul.longest_lived {
                report.longest_lived.push(Lifespan { generations, soup: soup(Some(number)) });
            }
            report.first_set_aside.extend(haul.first_set_aside.iter().map(|&number| soup(Some(number))));
        }
        report.objects = objects.into_values().collect();
        report.objects.sort_by_key(|object| std::cmp::Reverse(object.count));
        report.longest_lived.sort_by_key(|lifespan| std::cmp::Reverse(lifespan.generations));
        report.longest_lived.truncate(10);
        report
    }
}

impl fmt::Display for SoupId<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seed = self.seed.map(|seed| format!(" of {}", one_line(seed))).unwrap_or_default();
        f.pad(&self.soup.map(|soup| format!("soup {soup}{seed}")).unwrap_or_default())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (soups, seed) = (counted(self.soups, "soup"), one_line(self.seed));
        write!(f, "{soups} of {} in {}, from the seed {seed}", self.symmetry, self.rule)?;
        let names = super::column_width(self.objects.iter().filter_map(|object| object.name.as_ref()));
        let soups = super::column_width(self.objects.iter().map(|object| object.soup.to_string()));
        for Object { apgcode, name, count, soup } in &self.objects {
            let name = name.as_deref().unwrap_or_default();
            write!(f, "\n{:>13}  {name:names$}{soup:soups$}{}", grouped(count), one_line(apgcode))?;
        }
        if let Some(Lifespan { generations, soup }) = self.longest_lived.first() {
            write!(f, "\nThe longest-lived is {soup}, at about {} generations.", grouped(generations))?;
        }
        if self.set_aside > 0 {
            let first: Vec<_> = self.first_set_aside.iter().take(5).map(SoupId::to_string).collect();
            let soups = counted(self.set_aside, "soup");
            write!(f, "\nSet aside, for not settling: {soups}, from {}.", first.join(", "))?;
        }
        Ok(())
    }
}
