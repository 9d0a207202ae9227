//! Carries out the `RLE` and `PASTE` commands of a script, which build a pattern from parts:
//!
//! ```text
//! [[ RLE glider bo$2bo$3o! PASTE glider 20 0 PASTE glider[2] 40 0 FLIPX ]]
//! ```
//!
//! A paste that has been carried out is removed from the comments. Otherwise it would be carried out again
//! when the pattern had been saved and was read back.

use hashbrown::HashMap;

use super::{
    parser::{CellCommand, MAX_LABELS, Parser},
    words::{self, MAX_WORDS},
};
use crate::{
    life::{
        Engine, Limits, Orientation, PasteMode, Pattern, Universe,
        format::{Cause, rle},
        limit::Memory,
    },
    progress::{self, unwatched},
    wording::grouped,
};

const MAX_COMMANDS: usize = 2000;
/// The limit on the cells of one part, at any of its generations.
const MAX_CELLS: u128 = 100_000;
/// The limits on the generations that parts are advanced by, and on the cells that are handled, in all.
const MAX_GENERATIONS: u64 = 10_000;
const MAX_WORK: u128 = 10_000_000;
const TOO_MUCH: Cause = Cause::Malformed(
    "its script passes a limit: 2,000 RLE and PASTE commands, 100,000 cells in a part, and 10,000 generations or 10 million cells in all",
);

/// Adds the cells that the script of `pattern` pastes at the start, and notices about what it cannot do.
pub async fn apply(mut pattern: Pattern, memory: Memory) -> Result<Pattern, Cause> {
    let comments = pattern.comments.clone();
    let words = words::split(&comments);
    if words.is_empty() {
        return Ok(pattern);
    }
    let corner = pattern.script_frame().corner;
    let parser = Parser::run(&words, pattern.script_frame());
    if parser.cell_commands.len() > MAX_COMMANDS {
        return Err(TOO_MUCH);
    }
    let mut builder = PartBuilder { blank: Pattern::new(pattern.rule), memory, ..PartBuilder::default() };
    builder.blank.rule.grid.take_if(|_| !pattern.rule.family.fills_space());
    let mut skipped: Vec<String> = parser.unsupported.iter().map(|&name| name.to_owned()).collect();
    let mut edits = Vec::new();
    for command in &parser.cell_commands {
        let modes = [
            ("OR", PasteMode::Or),
            ("COPY", PasteMode::Copy),
            ("XOR", PasteMode::Xor),
            ("AND", PasteMode::And),
        ];
        let mode = modes.into_iter().find(|&(name, _)| name == command.mode);
        match (builder.part(command).await?, command.defines, mode) {
            (None, ..) => skipped.push(format!("{} {:.20}", command.words[0].text, command.source)),
            (Some(part), Some(name), _) => _ = builder.named.insert(name.to_owned(), part),
            (Some(_), None, None) => skipped.push(format!("PASTEMODE {:.20}", command.mode)),
            (Some(part), None, Some((_, mode))) => {
                let cells = part.cells.moved(corner.x.into(), corner.y.into());
                pattern = pattern.pasted(&Pattern { cells, ..part }, mode)?;
                memory.fits(pattern.cells.nodes().bytes(), 1)?;
                edits.extend(command.words.iter().map(|word| (word.place.clone(), String::new())));
            }
        }
        progress::yield_now().await;
    }
    pattern.comments = words::edited(&comments, edits);

    skipped.sort_unstable();
    skipped.dedup();
    skipped.truncate(5);
    let notices = [
        (
            !skipped.is_empty(),
            format!("Its script would also change the cells by {}, which was not done.", skipped.join(", ")),
        ),
        (
            words.len() == MAX_WORDS,
            format!("Its script is read only up to the limit of {} words.", grouped(MAX_WORDS)),
        ),
        (parser.has_too_many_labels, format!("Only its first {} labels are shown.", grouped(MAX_LABELS))),
    ];
    pattern.notices.extend(notices.into_iter().filter_map(|(applies, notice)| applies.then_some(notice)));
    Ok(pattern)
}

/// Makes the cells that commands stand for, and counts the work against the limits.
#[derive(Default)]
struct PartBuilder {
    /// An empty pattern under the rule.
    blank: Pattern,
    memory: Memory,
    named: HashMap<String, Pattern>,
    generations: u64,
    work: u128,
}

impl PartBuilder {
    /// Returns the cells of `command`, advanced, turned and moved, or `None` if it names none.
    async fn part(&mut self, command: &CellCommand<'_>) -> Result<Option<Pattern>, Cause> {
        let (source, generations) = command.source.split_once('[').unwrap_or((&command.source, "0]"));
        let Some(Ok(generations)) = generations.strip_suffix(']').map(str::parse::<u64>) else {
            return Ok(None);
        };
        let mut part = match self.named.get(source) {
            Some(part) => part.clone(),
            None => match rle::read_rows(source, self.blank.rule, Memory::megabytes(64)) {
                Ok(cells) => Pattern { cells, ..self.blank.clone() },
                Err(Cause::Limit(_)) => return Err(TOO_MUCH),
                Err(_) => return Ok(None),
            },
        };
        self.generations = self.generations.saturating_add(generations);
        self.charge(part.cells.population())?;
        if generations > 0 {
            let mut universe =
                Universe::with_limits(&part, Engine::Auto, &Limits { memory: self.memory, ..Limits::new() })?;
            for _ in 0..generations {
                universe.advance(1)?;
                self.charge(universe.len())?;
                progress::yield_now().await;
            }
            part.cells = universe.to_pattern().cells;
        }
        if let Some(number) = command.transformation {
            part.cells = unwatched(async |progress| {
                part.cells.reoriented(Orientation::numbered(number as u8), progress).await
            })?;
        }
        part.cells = part.cells.moved(command.offset.0.into(), command.offset.1.into());
        part.cells.bounds()?;
        Ok(Some(part))
    }

    fn charge(&mut self, cells: u128) -> Result<(), Cause> {
        self.work += cells;
        let is_within = cells <= MAX_CELLS && self.work <= MAX_WORK && self.generations <= MAX_GENERATIONS;
        if is_within { Ok(()) } else { Err(TOO_MUCH) }
    }
}
