//! Reads and encodes apgcodes, the names that Catagolue gives to objects. The glider is `xq4_153`:
//!
//! ```text
//! 1 5 3
//! O O O    bit 0
//! . . O    bit 1
//! . O .    bit 2
//! ```
//!
//! The prefix says what the object is: `xs` and the population for a still life, or `xp` (oscillator) or `xq`
//! (spaceship) and the period. After the underscore come the cells, in *extended Wechsler format*. Each
//! base-32 digit is a column of five cells, with the lowest bit on top, and `z` starts the next strip of five
//! rows. `w` and `x` stand for two and three empty columns, and `y` followed by a base-36 digit `n` for
//! `n + 4`. A rule may follow a slash, as in Catagolue's URLs.
//!
//! Under a Generations rule the cells are spelled in several *layers*, joined by underscores, which share
//! their top left corner. The first has the live cells, and the second the dying ones. The rest are the bits,
//! lowest first, of how many more states each dying cell has to pass through. An empty layer is `0`, and is
//! left out if it is last. So `xq1_03_3/g3b2s` is two live cells with two dying ones to their left.

use std::collections::BTreeMap;

use super::{Cause, Detection, Line, Notes, Reader};
use crate::{
    bits::set_bits,
    life::{Bounds, Cell, Pattern, Rule, cell_set::CellSetBuilder, limit::Memory, rule::Family},
};

/// Also accepts the `ov`, `zz` and `yl` codes, which encode no cells, so that the reader can explain that.
pub(super) fn could_be_code(line: &str) -> bool {
    line.split_once('_').is_some_and(|(prefix, _)| {
        let kind = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
        matches!(kind, "ov" | "zz") || (matches!(kind, "xs" | "xp" | "xq" | "yl") && kind != prefix)
    })
}

pub(super) fn recognise(head: &[Line], memory: Memory) -> Option<Detection> {
    let first = head.iter().position(|line| could_be_code(&line.text))?;
    let reader =
        ApgcodeReader { notes: Notes::default(), cells: CellSetBuilder::new(memory), has_code: false };
    Some(Detection::new(head[first].number, head.len() - first, reader))
}

struct ApgcodeReader {
    notes: Notes,
    cells: CellSetBuilder,
    has_code: bool,
}

/// Returns the layers that a cell is in, as a bit set, when it has `state` in a rule with this many `states`.
fn layers_of(state: u8, states: u16) -> u16 {
    if state == 1 { 0b01 } else { (states - 1 - u16::from(state)) << 2 | 0b10 }
}

/// Reverses [`layers_of`]. Returns `None` if no state is in exactly these `layers`.
fn state_of(layers: u16, states: u16) -> Option<u8> {
    match layers {
        0b01 => Some(1),
        _ if layers & 0b11 == 0b10 && layers >> 2 < states - 2 => Some((states - 1 - (layers >> 2)) as u8),
        _ => None,
    }
}

/// Returns the cells that `code` spells, with their states, under a two-state or Generations rule with this
/// many `states`. Returns `None` if it is not a valid code.
pub fn cells_of(code: &str, states: u16) -> Option<Vec<(Cell, u8)>> {
    decode(code, states).ok()
}

fn decode(code: &str, states: u16) -> Result<Vec<(Cell, u8)>, Cause> {
    const NO_SUCH_STATE: &str = "the apgcode's layers give a cell a state that its rule does not have";
    let (prefix, spelling) =
        code.split_once('_').filter(|_| code.starts_with('x')).ok_or(Cause::Malformed(
            "this apgcode names a kind of growth and does not spell out cells; only xs, xp and xq codes do",
        ))?;
    if states == 2 && spelling.contains('_') {
        return Err(Cause::Malformed(
            "an apgcode with several layers needs a Generations rule after a slash, as in xq1_03_3/g3b2s",
        ));
    }
    let mut bits = Vec::new();
    for (layer, columns) in (0..).zip(spelling.split('_')) {
        let bit = 1_u16.checked_shl(layer).ok_or(Cause::Malformed(NO_SUCH_STATE))?;
        bits.extend(decode_layer(columns)?.into_iter().map(|cell| (cell, bit)));
    }
    bits.sort_unstable();
    let mut cells = Vec::new();
    for own in bits.chunk_by(|a, b| a.0 == b.0) {
        let state = state_of(own.iter().map(|&(_, bit)| bit).sum(), states);
        cells.push((own[0].0, state.ok_or(Cause::Malformed(NO_SUCH_STATE))?));
    }
    if prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(cells.len())) {
        return Err(Cause::Malformed("the apgcode does not have as many cells as its prefix says"));
    }
    Ok(cells)
}

fn decode_layer(columns: &str) -> Result<Vec<Cell>, Cause> {
    let unexpected = |symbol| {
        Cause::Unexpected(symbol, "an apgcode has only digits and small letters after its underscore")
    };
    let mut digits =
        columns.chars().map(|c| c.to_digit(36).filter(|_| !c.is_uppercase()).ok_or_else(|| unexpected(c)));
    let (mut pen, mut cells) = (Cell::default(), Vec::new());
    while let Some(digit) = digits.next() {
        match digit? {
            // The digits 32 to 35 are `w`, `x`, `y` and `z`.
            32 => pen.x += 2,
            33 => pen.x += 3,
            34 => {
                let gap = digits.next().ok_or(Cause::Malformed("the apgcode is cut off after a y"))??;
                pen.x += 4 + i64::from(gap);
            }
            35 => pen = Cell::new(0, pen.y + 5),
            column => {
                cells.extend(set_bits(column.into()).map(|row| pen.moved(0, row as i64)));
                pen.x += 1;
            }
        }
    }
    Ok(cells)
}

impl Reader for ApgcodeReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        if self.has_code && line.is_continuation && !line.is_comment {
            return Err(Cause::Malformed("expected one apgcode, of at most 65,536 characters"));
        }
        if self.has_code {
            self.notes.add_trailing(line, false);
        } else if line.is_comment {
            self.notes.add_comment(line);
        } else {
            self.has_code = true;
            let (code, rule) = line.text.split_once('/').unwrap_or((&line.text, "Life"));
            self.notes.set_rule(rule, line)?;
            self.notes.pattern.name.get_or_insert_with(|| code.to_owned());
            // A rule that goes by a name may yet turn out to be a rule file, with other states.
            let states = match self.notes.pattern.rule.family {
                Family::Generations(_, states) if self.notes.pattern.pending_rule.is_none() => states,
                _ => 2,
            };
            for (cell, state) in decode(code, states)? {
                self.cells.add_states(cell, 1, self.notes.check_state(state.into())?)?;
            }
        }
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.has_code
    }

    fn finish(self: Box<Self>) -> Result<Pattern, Cause> {
        Ok(self.notes.with_cells(self.cells.build()?))
    }
}

/// Encodes `cells`, each with its state in a rule with this many `states`, as the part of an apgcode after
/// the prefix. The caller chooses the canonical phase and orientation.
pub fn spell(cells: impl Iterator<Item = (Cell, u8)> + Clone, states: u16) -> String {
    let Some(corner) = Bounds::around(cells.clone().map(|(cell, _)| cell)).map(Bounds::top_left) else {
        return "0".to_owned();
    };
    let mut layers = Vec::<Columns>::new();
    for (cell, state) in cells {
        let (x, y) = (cell.x - corner.x, cell.y - corner.y);
        for layer in set_bits(layers_of(state, states).into()) {
            layers.resize_with(layers.len().max(layer + 1), Columns::new);
            *layers[layer].entry((y / 5, x)).or_default() |= 1 << (y % 5);
        }
    }
    layers.into_iter().map(spell_layer).collect::<Vec<_>>().join("_")
}

/// The columns of five cells that are not empty, by their strip and their x.
type Columns = BTreeMap<(i64, i64), u32>;

fn spell_layer(columns: Columns) -> String {
    let digit = |value: i64| char::from_digit(value as u32, 36);
    let (mut code, mut pen) = (String::new(), (0, 0));
    code.extend(columns.is_empty().then_some('0'));
    for ((strip, x), column) in columns {
        while pen.0 < strip {
            code.push('z');
            pen = (pen.0 + 1, 0);
        }
        while pen.1 < x {
            let gap = (x - pen.1).min(39);
            code.push(['0', 'w', 'x', 'y'][gap.min(4) as usize - 1]);
            code.extend((gap >= 4).then(|| digit(gap - 4)).flatten());
            pen.1 += gap;
        }
        code.extend(digit(column.into()));
        pen.1 += 1;
    }
    code
}

/// Returns Catagolue's spelling of `rule`, such as `b3s23` or `g4b2s345`, or else the usual one if that would
/// not be read back as the same rule.
pub fn spell_rule(rule: Rule) -> String {
    let (states, family) = match rule.family {
        Family::Generations(table, states) => (format!("g{states}"), Family::Binary(table)),
        family => (String::new(), family),
    };
    let plain = states + &Rule { family, ..rule }.to_string().to_lowercase().replace('/', "");
    if plain.parse() == Ok(rule) { plain } else { rule.to_string() }
}

/// Returns `code` as text that can be read as a pattern. A code with several layers means nothing without its
/// `rule`, so that is put after it.
#[cfg(any(feature = "gui", test))]
pub fn readable(code: &str, rule: Rule) -> String {
    if code.matches('_').count() > 1 {
        format!("{code}/{}", spell_rule(Rule { grid: None, ..rule }))
    } else {
        code.to_owned()
    }
}
