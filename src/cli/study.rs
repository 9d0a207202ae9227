//! `ninefold identify` and `ninefold census`: what a pattern is, and which objects it leaves.

use std::fmt;

use clap::Args;
use ninefold::{
    internal::{
        count,
        wording::{capitalised, grouped},
    },
    life::{
        Limits, Pattern,
        analysis::{self, PatternKind, Statistics, Tally, Unknown},
    },
};
use serde::Serialize;

use super::{Failure, patterns::PatternArguments, progress_bar};

/// The highest `--limit`. A study records the population of every generation, which bounds how many it can
/// run.
const MAX_GENERATIONS: u128 = 100_000_000;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    pattern: PatternArguments,
    /// How many generations to try before answering "unknown"
    #[arg(long, value_name = "N", default_value_t = analysis::DEFAULT_GENERATIONS, value_parser = parse_limit)]
    limit: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_limit(text: &str) -> Result<u64, String> {
    match count::parse(text)? {
        limit @ 1..=MAX_GENERATIONS => Ok(limit as u64),
        _ => Err(format!("the limit is from 1 to {}", grouped(MAX_GENERATIONS))),
    }
}

impl Arguments {
    /// Reads the pattern and calls `study` on it. A limit on memory or coordinates is a failure, but any
    /// other reason for having no answer is part of the report.
    fn study<T>(
        &self,
        study: fn(&Pattern, u64, &Limits) -> Result<T, Unknown>,
    ) -> Result<Result<T, Unknown>, Failure> {
        let pattern = self.pattern.read()?;
        match progress_bar::watch(self.pattern.limits(), |limits| study(&pattern, self.limit, limits)) {
            Err(Unknown::Limit(error)) => Err(self.pattern.refusal(error)),
            answer => Ok(answer),
        }
    }
}

#[derive(Default, Serialize)]
struct IdentifyReport {
    kind: Kind,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    generation: Option<u128>,
    apgcode: Option<String>,
    name: Option<String>,
    statistics: Option<Statistics>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    sentence: String,
}

/// The `kind` in the output of `--json`: the name of a [`PatternKind`], or `unknown`.
#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Unknown,
    #[serde(untagged)]
    Known(PatternKind),
}

pub fn identify(arguments: &Arguments) -> Result<(), Failure> {
    let identity = match arguments.study(Pattern::identify_within)? {
        Ok(findings) => IdentifyReport {
            sentence: findings.to_string(),
            kind: Kind::Known(findings.kind),
            period: findings.motion.map(|motion| motion.period),
            dx: findings.motion.map(|motion| motion.dx),
            dy: findings.motion.map(|motion| motion.dy),
            generation: Some(findings.generation),
            apgcode: findings.apgcode,
            name: findings.name,
            statistics: findings.statistics,
            reason: None,
        },
        Err(why) => IdentifyReport {
            sentence: format!("Unknown: {why}."),
            reason: Some(why.to_string()),
            ..IdentifyReport::default()
        },
    };
    super::print(&identity, arguments.json)
}

impl fmt::Display for IdentifyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)?;
        let names = [("Name", self.name.as_deref().map(capitalised)), ("apgcode", self.apgcode.clone())];
        let names = names.into_iter().filter_map(|(label, text)| Some((label, text?)));
        names
            .chain(self.statistics.iter().flat_map(Statistics::rows))
            .try_for_each(|(label, text)| write!(f, "\n{label:<8} {text}"))
    }
}

#[derive(Serialize)]
struct CensusReport {
    generation: Option<u128>,
    objects: Option<Vec<ObjectCount>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct ObjectCount {
    apgcode: String,
    name: Option<String>,
    count: usize,
}

pub fn census(arguments: &Arguments) -> Result<(), Failure> {
    let census = match arguments.study(Pattern::census_within)? {
        Ok(census) => {
            let count_of = |Tally { apgcode, name, count, .. }| ObjectCount { apgcode, name, count };
            let objects = census.objects.into_iter().map(count_of).collect();
            CensusReport { generation: Some(census.generation), objects: Some(objects), reason: None }
        }
        Err(why) => CensusReport { generation: None, objects: None, reason: Some(why.to_string()) },
    };
    super::print(&census, arguments.json)
}

impl fmt::Display for CensusReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((generation, objects)) = self.generation.zip(self.objects.as_ref()) else {
            return write!(f, "Unknown: {}.", self.reason.as_deref().unwrap_or_default());
        };
        let ending = if objects.is_empty() { ", nothing is left." } else { ":" };
        write!(f, "At generation {}{ending}", grouped(generation))?;
        objects.iter().try_for_each(|ObjectCount { apgcode, name, count }| {
            write!(f, "\n{:>8}  {:<24}{apgcode}", grouped(count), name.as_deref().unwrap_or_default())
        })
    }
}
