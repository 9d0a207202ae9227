//! `ninefold identify` and `ninefold census`: what a pattern is, and which objects it leaves.

use std::{fmt, io};

use clap::Args;
use ninefold::{
    internal::{
        count,
        wording::{capitalised, grouped},
    },
    life::{
        Limits, Pattern,
        analysis::{self, MAX_GENERATIONS, PatternKind, Statistics, Tally, Unknown},
    },
};
use serde::Serialize;

use super::{
    Failure,
    inputs::{InputArguments, Report},
    progress_bar,
};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputArguments,
    /// How many generations to try before answering "unknown"
    #[arg(long, value_name = "N", default_value_t = analysis::DEFAULT_GENERATIONS, value_parser = parse_limit)]
    limit: u64,
}

fn parse_limit(text: &str) -> Result<u64, String> {
    match count::parse(text)? {
        limit if (1..=MAX_GENERATIONS.into()).contains(&limit) => Ok(limit as u64),
        _ => Err(format!("the limit is from 1 to {}", grouped(MAX_GENERATIONS))),
    }
}

impl Arguments {
    /// Calls `study` on each pattern, and prints the `report` of its answer. A limit on memory or coordinates is
    /// a failure, but any other reason for having no answer is part of the report.
    fn study<T, R: Report>(
        &self,
        study: fn(&Pattern, u64, &Limits) -> Result<T, Unknown>,
        report: fn(Result<T, Unknown>) -> R,
    ) -> Result<(), Failure> {
        let answer = |pattern: &Pattern| match progress_bar::watch(self.inputs.pattern.limits(), |limits| {
            study(pattern, self.limit, limits)
        }) {
            Err(Unknown::Limit(error)) => Err(Failure::refused(error)),
            answer => Ok(report(answer)),
        };
        self.inputs.for_each(&mut io::stdout(), || Ok(()), answer)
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
    arguments.study(Pattern::identify_within, |answer| match answer {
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
    })
}

impl fmt::Display for IdentifyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)?;
        if f.alternate() {
            let [apgcode, name] = [&self.apgcode, &self.name].map(|text| text.as_deref().unwrap_or_default());
            return write!(f, "\t{apgcode}\t{name}");
        }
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
    arguments.study(Pattern::census_within, |answer| match answer {
        Ok(census) => {
            let count_of = |Tally { apgcode, name, count, .. }| ObjectCount { apgcode, name, count };
            let objects = census.objects.into_iter().map(count_of).collect();
            CensusReport { generation: Some(census.generation), objects: Some(objects), reason: None }
        }
        Err(why) => CensusReport { generation: None, objects: None, reason: Some(why.to_string()) },
    })
}

impl fmt::Display for CensusReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((generation, objects)) = self.generation.zip(self.objects.as_ref()) else {
            return write!(f, "Unknown: {}.", self.reason.as_deref().unwrap_or_default());
        };
        if f.alternate() {
            let counts: Vec<_> =
                objects.iter().map(|object| format!("{} {}", object.count, object.apgcode)).collect();
            return write!(f, "generation {generation}\t{}", counts.join(", "));
        }
        let ending = if objects.is_empty() { ", nothing is left." } else { ":" };
        write!(f, "At generation {}{ending}", grouped(generation))?;
        let names = super::column_width(objects.iter().filter_map(|object| object.name.as_ref()));
        objects.iter().try_for_each(|ObjectCount { apgcode, name, count }| {
            write!(f, "\n{:>8}  {:names$}{apgcode}", grouped(count), name.as_deref().unwrap_or_default())
        })
    }
}
