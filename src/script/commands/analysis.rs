//! The commands that Golly lacks. Each takes a cell list, or else the whole of the current layer.

use serde::Serializer;
use serde_json::json;

use crate::{
    life::{
        Pattern,
        analysis::{DEFAULT_GENERATIONS, Unknown},
    },
    script::{
        arguments::{Arguments, Reply, reply},
        cell_list::CellList,
        error::{Error, Result},
        session::{Command, Session},
    },
};

pub const COMMANDS: &[Command] = &[
    ("apgcode", |session, arguments| reply(subject(session, arguments)?.apgcode())),
    ("identify", identify),
    ("census", census),
];

fn subject(session: &mut Session, arguments: &mut Arguments) -> Result<Pattern> {
    match arguments.optional::<CellList>()? {
        Some(list) => list.to_pattern(session.cells().rule()),
        None => session.cells().pattern().cloned(),
    }
}

fn generation_limit(arguments: &mut Arguments) -> Result<u64> {
    let limit = arguments.or::<i64>(DEFAULT_GENERATIONS as i64)?;
    Ok((limit.max(1) as u64).min(crate::life::analysis::MAX_GENERATIONS))
}

/// Separates the reasons for having no answer, which a search expects, from those that should end it.
fn unless_failed<T>(answer: std::result::Result<T, Unknown>) -> Result<std::result::Result<T, Unknown>> {
    match answer {
        Err(Unknown::Cancelled) => Err(Error::Stopped),
        Err(Unknown::Limit(error)) => Err(error.into()),
        Err(why @ Unknown::NoCensus) => Err(Error::refused(why)),
        answer => Ok(answer),
    }
}

fn identify(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let pattern = subject(session, arguments)?;
    let answer = unless_failed(pattern.identify_within(generation_limit(arguments)?, &session.limits))?;
    let (findings, motion) =
        (answer.as_ref().ok(), answer.as_ref().ok().and_then(|findings| findings.motion));
    reply(json!({
        "kind": findings.map_or(json!("unknown"), |findings| json!(findings.kind)),
        "period": motion.map(|motion| motion.period),
        "dx": motion.map(|motion| motion.dx),
        "dy": motion.map(|motion| motion.dy),
        "generation": findings.map(|findings| (findings.generation - pattern.generation()) as u64),
        "apgcode": findings.map(|findings| &findings.apgcode),
        "name": findings.map(|findings| &findings.name),
        "text": answer.as_ref().map_or_else(|why| format!("Unknown: {why}."), ToString::to_string),
    }))
}

/// Replies with the count of each apgcode, the commonest first, or with `None` if the pattern does not settle.
fn census(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let pattern = subject(session, arguments)?;
    let answer = unless_failed(pattern.census_within(generation_limit(arguments)?, &session.limits))?;
    let Ok(census) = answer else { return reply(()) };
    let mut text = Vec::new();
    let counts = census.objects.iter().map(|tally| (&tally.apgcode, tally.count));
    serde_json::Serializer::new(&mut text).collect_map(counts).map_err(Error::refused)?;
    String::from_utf8(text).map_err(Error::refused)
}
