//! Running the pattern, and its generation, step, algorithm and rule.

use crate::{
    life::{LimitError, Pattern, Rule},
    script::{
        arguments::{Arguments, Reply, number_in, reply},
        cell_list::CellList,
        error::{Error, Result},
        layer::{ALGORITHMS, Step},
        session::{Command, Session},
    },
};

/// The largest base of a step, as in Golly.
const MAX_BASE: i64 = 2_000_000_000;

pub const COMMANDS: &[Command] = &[
    ("run", |session, arguments| run(session, arguments.next::<i128>()?.max(0) as u128)),
    ("step", |session, _| {
        let Step { base, exponent, .. } = session.layer().settings.step;
        let size = (base as u128).checked_pow(exponent.clamp(0, 128) as u32);
        run(session, size.ok_or(LimitError::Generation)?)
    }),
    ("reset", |session, _| {
        session.layer().reset();
        reply(())
    }),
    ("getstep", |session, _| reply(session.layer().settings.step.exponent)),
    ("setstep", |session, arguments| {
        session.layer().settings.step.exponent = arguments.next()?;
        reply(())
    }),
    ("getbase", |session, _| reply(session.layer().settings.step.base)),
    ("setbase", |session, arguments| {
        session.layer().settings.step.base = arguments.next::<i64>()?.clamp(2, MAX_BASE);
        reply(())
    }),
    ("getgen", |session, arguments| reply(arguments.separator()?(&session.cells().generation()))),
    ("setgen", set_generation),
    ("getpop", |session, arguments| reply(arguments.separator()?(&session.cells().count()?))),
    ("empty", |session, _| reply(u8::from(session.cells().count()? == 0))),
    ("numalgos", |_, _| reply(ALGORITHMS.len())),
    ("getalgo", |session, arguments| match arguments.0.len() {
        0 => reply(session.layer().settings.step.algorithm),
        _ => reply(ALGORITHMS[arguments.index("algorithm", ALGORITHMS.len(), None)?]),
    }),
    ("setalgo", |session, arguments| {
        // The two retired names stand for the last algorithm, which replaced them.
        let index = arguments.name("algorithm", &[&ALGORITHMS[..], &["RuleTable", "RuleTree"]].concat())?;
        let (algorithm, step) =
            (ALGORITHMS[index.min(ALGORITHMS.len() - 1)], &mut session.layer().settings.step);
        if step.algorithm != algorithm {
            *step = Step::of(algorithm);
        }
        reply(())
    }),
    ("getrule", |session, _| reply(session.cells().rule().to_string())),
    ("setrule", |session, arguments| {
        let text: String = arguments.next()?;
        let rule = if text.is_empty() { Ok(Rule::default()) } else { session.rule_sources().rule(&text) };
        set_rule(session, rule.map_err(Error::refused)?).and_then(reply)
    }),
    ("numstates", |session, _| reply(session.cells().rule().state_count())),
    ("getwidth", |session, _| reply(bounded(session.cells().rule().area().width))),
    ("getheight", |session, _| reply(bounded(session.cells().rule().area().height))),
];

fn run(session: &mut Session, generations: u128) -> Reply {
    session.layers[session.current].run(generations, &session.limits).and_then(reply)
}

/// Returns the length of a grid's side, or 0 if it is unbounded.
fn bounded(length: u64) -> u32 {
    length.try_into().unwrap_or(0)
}

/// A number with a sign counts from the present generation.
fn set_generation(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (text, layer) = (arguments.next::<String>()?, session.layer());
    let (now, number) = (layer.cells.generation(), number_in(&text)?);
    let base = if text.trim_start().starts_with(['+', '-']) { now } else { 0 };
    let generation = base.saturating_add_signed(number);
    if generation != now {
        layer.cells.edit(|pattern| Ok(pattern.clone().with_generation(generation)))?;
        layer.settings.start.take_if(|start| start.pattern.generation() >= generation);
    }
    reply(())
}

/// Changes the rule as Golly does: cells stay where they are or are dropped, and keep their states as far as the
/// new rule has them.
pub(super) fn set_rule(session: &mut Session, rule: Rule) -> Result<()> {
    let layer = session.layer();
    layer.settings.step = layer.settings.step.for_rule(rule);
    if layer.cells.rule() == rule {
        return Ok(());
    }
    layer.settings.colours.clear();
    layer.cells.edit(|pattern| {
        let kept = pattern.cropped(rule.area())?;
        if kept.rule().state_count() == 2 {
            return Ok(kept.with_rule(rule)?);
        }
        let highest = (rule.runnable_states() - 1) as u8;
        let states = CellList::of(&kept)?.cells.into_iter().map(|(cell, state)| (cell, state.min(highest)));
        Ok(Pattern::new(rule).with_generation(kept.generation()).with_states(states)?)
    })
}
