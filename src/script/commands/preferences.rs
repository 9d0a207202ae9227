//! Golly's options, colours and cursors. They describe Golly's window, so here they are only checked and
//! remembered: scripts set them, read them back, and restore them when they end.

use std::{env::consts::OS, ops::RangeInclusive};

use crate::script::{
    arguments::{Arguments, Reply, reply},
    error::{Error, Result},
    layer::ALGORITHMS,
    session::{Command, Session},
};

pub const COMMANDS: &[Command] = &[
    ("getoption", |session, arguments| reply(option(session, arguments)?.1)),
    ("setoption", |session, arguments| {
        let (name, old, range) = option(session, arguments)?;
        let value = arguments.next::<i64>()?.clamp(*range.start(), *range.end());
        session.preferences.options.insert(name, value);
        reply(old)
    }),
    ("getcolor", |session, arguments| reply(*colour(session, arguments)?)),
    ("setcolor", |session, arguments| {
        let colour = colour(session, arguments)?;
        reply(std::mem::replace(colour, [arguments.next()?, arguments.next()?, arguments.next()?]))
    }),
    ("getcolors", state_colours),
    ("setcolors", set_state_colours),
    ("getcursor", |session, _| reply(CURSORS[session.preferences.cursor])),
    ("setcursor", |session, arguments| {
        reply(
            CURSORS[std::mem::replace(&mut session.preferences.cursor, arguments.name("cursor", &CURSORS)?)],
        )
    }),
    ("os", |_, _| match OS {
        "windows" => reply("Windows"),
        "macos" => reply("Mac"),
        _ => reply("Linux"),
    }),
];

const CURSORS: [&str; 6] = ["Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"];

/// The options that are on or off, by how they start. Those that Golly has retired are included.
const SWITCHES: [&str; 2] = [
    "autofit fullscreen hashing hyperspeed showallstates showcellborders showexact showhashinfo showicons \
     showlayerbar showoverlay showscripts showtimeline smartscale stacklayers swapcolors syncviews tilelayers",
    "restoreview savexrle showboldlines showeditbar showfiles showgrid showpatterns showpopulation showprogress \
     showscrollbars showstatusbar showtoolbar switchlayers synccursors",
];

/// The other options, each with its first value and its range.
const NUMBERS: [(&str, i64, RangeInclusive<i64>); 5] = [
    ("boldspacing", 10, 2..=1000),
    ("maxdelay", 2000, 0..=5000),
    ("mindelay", 250, 0..=5000),
    ("opacity", 50, 1..=100),
    ("showbuttons", 1, 0..=4),
];

/// Reads an option's name, and returns it with its value and its range.
fn option(
    session: &mut Session,
    arguments: &mut Arguments,
) -> Result<(&'static str, i64, RangeInclusive<i64>)> {
    let wanted: String = arguments.next()?;
    let switches = (0..)
        .zip(SWITCHES)
        .flat_map(|(first, names)| names.split_whitespace().map(move |name| (name, first, 0..=1)));
    let drawing_state = ("drawingstate", 1, 0..=i64::from(session.cells().rule().state_count()) - 1);
    let (name, first, range) =
        (switches.chain(NUMBERS).chain([drawing_state]).find(|(name, ..)| *name == wanted))
            .ok_or_else(|| Error::refused(format_args!("there is no option {wanted:.60?}")))?;
    Ok((name, session.preferences.options.get(name).map_or(first, |&value| value.min(*range.end())), range))
}

fn colour<'a>(session: &'a mut Session, arguments: &mut Arguments) -> Result<&'a mut [u8; 3]> {
    let names = [&["border", "paste", "select", "deadcells", "livecells"][..], &ALGORITHMS].concat();
    Ok(session.preferences.colours.entry(names[arguments.name("colour", &names)?]).or_insert([128; 3]))
}

/// Replies with `state, red, green, blue` for one state, or with -1 for each.
fn state_colours(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (wanted, layer) = (arguments.or::<i64>(-1)?, session.layer());
    let colours = (0..=u8::MAX).zip(layer.cells.rule().colours());
    let list: Vec<u8> = (colours.filter(|&(state, _)| wanted == -1 || wanted == i64::from(state)))
        .flat_map(|(state, usual)| {
            [state].into_iter().chain(*layer.settings.colours.get(&state).unwrap_or(&usual))
        })
        .collect();
    if list.is_empty() { Err(crate::life::LimitError::State.into()) } else { reply(list) }
}

/// The list is empty for the usual colours, two colours for a gradient, or else `state, red, green, blue` any
/// number of times, where the state -1 stands for all but 0.
fn set_state_colours(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (numbers, layer) = (arguments.next::<Vec<i64>>()?, session.layer());
    let (last, colours) = (i64::from(layer.cells.rule().state_count()) - 1, &mut layer.settings.colours);
    let mut set = |state: i64, colour: [i64; 3]| {
        let is_valid = (0..=last).contains(&state) && colour.iter().all(|part| (0..256).contains(part));
        is_valid.then(|| _ = colours.insert(state as u8, colour.map(|part| part as u8)))
    };
    let outcome = match (&numbers[..], numbers.as_chunks()) {
        ([], _) => {
            layer.settings.colours.clear();
            Some(())
        }
        (ends @ [_, _, _, _, _, _], _) => (1..=last).try_for_each(|state| {
            let share = (state - 1) as f64 / (last - 1).max(1) as f64;
            set(
                state,
                [0, 1, 2]
                    .map(|part| (ends[part] as f64 * (1.0 - share) + ends[part + 3] as f64 * share) as i64),
            )
        }),
        (_, (entries, [])) => entries.iter().try_for_each(|&[state, red, green, blue]| {
            let mut states = if state == -1 { 1..=last } else { state..=state };
            states.try_for_each(|state| set(state, [red, green, blue]))
        }),
        _ => None,
    };
    outcome
        .ok_or_else(|| Error::refused("the list is not of states and colours from 0 to 255"))
        .and_then(reply)
}
