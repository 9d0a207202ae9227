//! Making cell lists from text and from each other, without touching the layer.

use crate::{
    life::{Engine, Pattern, Universe},
    script::{
        arguments::{Arguments, Reply, reply},
        cell_list::{CellList, Transform},
        error::{Error, Result},
        session::{Command, Session},
    },
};

pub const COMMANDS: &[Command] = &[
    ("parse", |_, arguments| {
        reply(parse(&arguments.next::<String>()?)?.transformed(Transform::read(arguments)?)?)
    }),
    ("transform", |_, arguments| {
        reply(arguments.next::<CellList>()?.transformed(Transform::read(arguments)?)?)
    }),
    ("join", |_, arguments| {
        let (first, second) = (arguments.next::<CellList>()?, arguments.next::<CellList>()?);
        let has_states = first.has_states || second.has_states;
        reply(CellList { cells: [first.cells, second.cells].concat(), has_states })
    }),
    ("evolve", evolve),
];

/// Reads the rows of RLE, or a picture in `.` and `*`. Unlike a file, the text has no rule, keeps its empty
/// margins, and may have anything between its symbols, so it is put in order before it goes to the reader.
fn parse(text: &str) -> Result<CellList> {
    let is_header_or_comment = |line: &&str| line.starts_with('#') || line.contains('=');
    let lines = text.lines().map(str::trim).filter(|line| !is_header_or_comment(line));
    let rows: String = if lines.clone().any(|line| line.contains('*')) {
        let rows =
            lines.map(|line| line.matches(['.', '*']).collect::<String>()).filter(|row| !row.is_empty());
        rows.collect::<Vec<_>>().join("$").replace('.', "b").replace('*', "o")
    } else {
        let symbols = lines.flat_map(str::chars).take_while(|&symbol| symbol != '!');
        symbols
            .filter(|symbol| matches!(symbol, '0'..='9' | '$' | '.' | 'b' | 'o'..='y' | 'A'..='X'))
            .collect()
    };
    let has_states = rows.contains(|symbol| matches!(symbol, '.' | 'p'..='y' | 'A'..='X'));
    let file = format!("x = 0, y = 0, rule = {}\n{rows}!", if has_states { "//256" } else { "B3/S23" });
    CellList::of(&file.parse::<Pattern>().map_err(Error::refused)?)
}

fn evolve(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let pattern = arguments.next::<CellList>()?.to_pattern(session.cells().rule())?;
    let generations = u128::try_from(arguments.next::<i128>()?)
        .map_err(|_| Error::refused("the number of generations is negative"))?;
    let mut universe = Universe::with_limits(&pattern, Engine::Auto, &session.limits)?;
    universe.advance(generations)?;
    reply(CellList::of(&universe.to_pattern())?)
}
