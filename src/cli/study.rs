//! `ninefold identify` and `ninefold census`: two reports on one study of a pattern.

use std::fmt;

use clap::Args;
use serde::Serialize;

use super::{Failure, patterns::PatternArguments, progress_bar};
use crate::{
    count,
    life::analysis::{self, Findings, Kind, Question, Statistics, Unknown},
    wording::{capitalised, grouped},
};

/// The population of each generation is kept.
const MAX_GENERATIONS: u128 = 100_000_000;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    pattern: PatternArguments,
    /// How many generations to try before answering "unknown"
    #[arg(long, value_name = "N", default_value_t = analysis::USUAL_GENERATIONS, value_parser = parse_limit)]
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
    /// Also gives the generation that the pattern starts at.
    fn study(&self, wants_census: bool) -> Result<(u128, Result<Findings, Unknown>), Failure> {
        let (pattern, question) = (self.pattern.read()?, Question { generations: self.limit, wants_census });
        match progress_bar::watch(|progress| {
            analysis::study(&pattern, question, self.pattern.memory(), progress)
        }) {
            Err(Unknown::Limit(error)) => Err(self.pattern.refusal(error)),
            answer => Ok((pattern.generation(), answer)),
        }
    }
}

#[derive(Default, Serialize)]
struct Identity {
    #[serde(serialize_with = "kind_or_unknown")]
    kind: Option<Kind>,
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

#[expect(clippy::ref_option, clippy::trivially_copy_pass_by_ref, reason = "serde passes the field so")]
fn kind_or_unknown<S: serde::Serializer>(kind: &Option<Kind>, serializer: S) -> Result<S::Ok, S::Error> {
    match kind {
        Some(kind) => kind.serialize(serializer),
        None => serializer.serialize_str("unknown"),
    }
}

pub fn identify(arguments: &Arguments) -> Result<(), Failure> {
    let identity = match arguments.study(false)? {
        (start, Ok(findings)) => Identity {
            sentence: findings.sentence(start),
            kind: Some(findings.kind),
            period: findings.motion.map(|motion| motion.period),
            dx: findings.motion.map(|motion| motion.dx),
            dy: findings.motion.map(|motion| motion.dy),
            generation: Some(findings.generation),
            apgcode: findings.apgcode,
            name: findings.name,
            statistics: findings.statistics,
            reason: None,
        },
        (_, Err(why)) => Identity {
            sentence: format!("Unknown: {why}."),
            reason: Some(why.to_string()),
            ..Identity::default()
        },
    };
    super::print(&identity, arguments.json)
}

impl fmt::Display for Identity {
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
struct Census {
    generation: Option<u128>,
    objects: Option<Vec<Objects>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct Objects {
    apgcode: String,
    name: Option<String>,
    count: usize,
}

pub fn census(arguments: &Arguments) -> Result<(), Failure> {
    let census =
        match arguments.study(true)?.1.and_then(|findings| Ok((findings.generation, findings.census?))) {
            Ok((generation, tallies)) => {
                let objects = tallies.into_iter().map(|tally| Objects {
                    apgcode: tally.apgcode,
                    name: tally.name,
                    count: tally.count,
                });
                Census { generation: Some(generation), objects: Some(objects.collect()), reason: None }
            }
            Err(why) => Census { generation: None, objects: None, reason: Some(why.to_string()) },
        };
    super::print(&census, arguments.json)
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((generation, objects)) = self.generation.zip(self.objects.as_ref()) else {
            return write!(f, "Unknown: {}.", self.reason.as_deref().unwrap_or_default());
        };
        write!(
            f,
            "At generation {}{}",
            grouped(generation),
            if objects.is_empty() { ", nothing is left." } else { ":" }
        )?;
        objects.iter().try_for_each(|Objects { apgcode, name, count }| {
            write!(f, "\n{:>8}  {:<24}{apgcode}", grouped(count), name.as_deref().unwrap_or_default())
        })
    }
}
