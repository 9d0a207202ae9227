//! `ninefold hunt`: runs soups, and counts what they leave.

use std::{collections::BTreeMap, fmt, path::PathBuf, sync::Arc, time::Duration};

use clap::Args;
use serde::Serialize;

use super::{
    Failure,
    hauls::{self, Hauls, add, read},
    progress_bar,
};
use crate::{
    count,
    life::{
        self, Rule,
        analysis::hunt::{Find, Haul, Recipe, Symmetry},
    },
    platform::{self, Instant},
    progress::Progress,
    wording::{counted, grouped, one_line, warn},
};

const USUAL_SOUPS: u64 = 100_000;
/// The most work that a crash or `kill -9` can cost.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct Arguments {
    /// The text that the soups are made from [default: the haul's, or a random one]
    #[arg(long, value_name = "TEXT", value_parser = parse_seed)]
    seed: Option<String>,
    /// How many soups there are to be in all [default: 100,000 more]
    #[arg(long, value_name = "N", value_parser = parse_soups)]
    soups: Option<u64>,
    /// A rule with two states [default: the haul's, or B3/S23]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// As on Catagolue, such as `C1`, `C2_4`, `D2_+1` or `D8_1` [default: the haul's, or C1]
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
    let mut hauls = arguments.output.as_deref().map_or(Ok(Vec::new()), |path| read(path, true))?;
    if arguments.add.is_empty() {
        arguments.hunt(&mut hauls)?;
    } else {
        for path in &arguments.add {
            for haul in read(path, false)? {
                add(&mut hauls, haul).map_err(|cause| Failure::about(path.display(), cause))?;
            }
        }
        arguments.save(&mut hauls)?;
    }
    super::print(&Report::of(&hauls), arguments.json)
}

impl Arguments {
    fn hunt(&self, hauls: &mut Hauls) -> Result<(), Failure> {
        let last = hauls.last().map(|(recipe, _)| recipe);
        let rule = self
            .rule
            .as_deref()
            .map(str::parse::<Rule>)
            .transpose()
            .map_err(|error| Failure::about("--rule", error))?;
        let recipe = Recipe {
            seed: self
                .seed
                .clone()
                .or(last.map(|last| last.seed.clone()))
                .unwrap_or_else(Recipe::random_seed),
            rule: rule.or(last.map(|last| last.rule)).unwrap_or_default(),
            symmetry: self.symmetry.or(last.map(|last| last.symmetry)).unwrap_or_default(),
        };
        let place = add(hauls, (recipe.clone(), Haul::default())).map_err(Failure::Refused)?;
        let progress = Arc::<Progress>::default();
        recipe.check(&progress).map_err(|why| Failure::about(recipe.rule, why))?;
        // A file that cannot be written is found out before the work.
        self.save(hauls)?;

        let interrupted = Arc::clone(&progress);
        platform::on_interrupt(move || interrupted.cancel());
        let (first, threads) = (hauls[place].1.soups, self.threads.map_or_else(life::cores, usize::from));
        let end = self.soups.unwrap_or(first.saturating_add(USUAL_SOUPS).min(Haul::MAX_SOUPS));
        progress.set(0, end.saturating_sub(first));
        let mut has_rival = false;
        progress_bar::watch_while(&progress, || {
            while let done = hauls[place].1.soups
                && done < end
                && !progress.is_cancelled()
            {
                let deadline = Instant::now() + SAVE_INTERVAL;
                hauls[place].1.add(&recipe.hunt_until(done..end, threads, Some(deadline), &progress));
                let own_soups = hauls[place].1.soups;
                let is_shared =
                    self.save(hauls)?.iter().any(|(its, haul)| *its == recipe && haul.soups > done);
                progress.add(hauls[place].1.soups - own_soups);
                if is_shared && !std::mem::replace(&mut has_rival, true) {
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
            warn(format_args!("Stopped after {}. {advice}", counted(hauls[place].1.soups, "soup")));
        }
        Ok(())
    }

    /// Gives what the file had before.
    fn save(&self, hauls: &mut Hauls) -> Result<Hauls, Failure> {
        self.output.as_deref().map_or(Ok(Vec::new()), |path| hauls::merge_with_file(hauls, path))
    }
}

#[derive(Serialize)]
struct Report<'a> {
    /// The first.
    seed: &'a str,
    soups: u64,
    objects: Vec<Object<'a>>,
    rule: String,
    symmetry: Symmetry,
    longest_lived: Vec<Lifespan<'a>>,
    set_aside: u64,
    first_set_aside: Vec<Soup<'a>>,
}

#[derive(Clone, Copy, Serialize)]
struct Soup<'a> {
    soup: Option<u64>,
    /// Only if it is not the report's.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<&'a str>,
}

#[derive(Serialize)]
struct Object<'a> {
    apgcode: &'a str,
    name: Option<String>,
    count: u64,
    #[serde(flatten)]
    soup: Soup<'a>,
}

#[derive(Serialize)]
struct Lifespan<'a> {
    generations: u64,
    #[serde(flatten)]
    soup: Soup<'a>,
}

impl<'a> Report<'a> {
    /// There is at least one haul.
    fn of(hauls: &'a Hauls) -> Self {
        let Recipe { seed, rule, symmetry } = &hauls[0].0;
        let (mut objects, mut longest_lived, mut first_set_aside) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (recipe, haul) in hauls {
            let soup = |soup| Soup { soup, seed: Some(recipe.seed.as_str()).filter(|own| own != seed) };
            for (apgcode, find) in &haul.objects {
                let object = objects.entry(apgcode).or_insert_with(|| Object {
                    apgcode,
                    name: Find::name_of(apgcode),
                    count: 0,
                    soup: soup(find.soup),
                });
                object.count = object.count.saturating_add(find.count);
            }
            longest_lived.extend(
                haul.longest_lived
                    .iter()
                    .map(|&(generations, number)| Lifespan { generations, soup: soup(Some(number)) }),
            );
            first_set_aside.extend(haul.first_set_aside.iter().map(|&number| soup(Some(number))));
        }
        let mut objects: Vec<_> = objects.into_values().collect();
        objects.sort_by_key(|object| std::cmp::Reverse(object.count));
        longest_lived.sort_by_key(|lifespan| std::cmp::Reverse(lifespan.generations));
        longest_lived.truncate(10);
        let total =
            |of: fn(&Haul) -> u64| hauls.iter().map(|(_, haul)| of(haul)).fold(0, u64::saturating_add);
        let (soups, set_aside) = (total(|haul| haul.soups), total(|haul| haul.set_aside));
        Self {
            seed,
            soups,
            objects,
            rule: rule.to_string(),
            symmetry: *symmetry,
            longest_lived,
            set_aside,
            first_set_aside,
        }
    }
}

impl fmt::Display for Soup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seed = self.seed.map(|seed| format!(" of {}", one_line(seed))).unwrap_or_default();
        f.pad(&self.soup.map(|soup| format!("soup {soup}{seed}")).unwrap_or_default())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} of {} in {}, from the seed {}",
            counted(self.soups, "soup"),
            self.symmetry,
            self.rule,
            one_line(self.seed)
        )?;
        for Object { apgcode, name, count, soup } in &self.objects {
            write!(
                f,
                "\n{:>13}  {:<24}{soup:<16}{}",
                grouped(count),
                name.as_deref().unwrap_or_default(),
                one_line(apgcode)
            )?;
        }
        if let Some(Lifespan { generations, soup }) = self.longest_lived.first() {
            write!(f, "\nThe longest-lived is {soup}, at about {} generations.", grouped(generations))?;
        }
        if self.set_aside > 0 {
            let first: Vec<_> = self.first_set_aside.iter().take(5).map(Soup::to_string).collect();
            write!(
                f,
                "\nSet aside, for not settling: {}, from {}.",
                counted(self.set_aside, "soup"),
                first.join(", ")
            )?;
        }
        Ok(())
    }
}
