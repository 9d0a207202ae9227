//! Reading and writing the cells of the current layer.

use std::fmt::Write;

use crate::{
    life::{Bounds, Cell, LimitError, Pattern},
    script::{
        arguments::{Arguments, Reply, reply, reply_rectangle},
        cell_list::{CellList, Transform},
        cells::Cells,
        error::{Error, Result},
        session::{Command, Session},
    },
};

pub const COMMANDS: &[Command] = &[
    ("new", |session, arguments| {
        let (name, empty) = (arguments.or::<String>("")?, Pattern::new(session.cells().rule()));
        session.layer().replace(if name.is_empty() { empty } else { empty.with_name(&name) }, None);
        reply(())
    }),
    ("getrect", |session, _| reply_rectangle(session.cells().extent()?)),
    ("getcell", |session, arguments| {
        let cell = arguments.cell()?;
        session.cells().check(cell, 0)?;
        reply(session.cells().state(cell)?)
    }),
    ("setcell", |session, arguments| {
        session.cells().set(arguments.cell()?, arguments.next()?).and_then(reply)
    }),
    ("getcells", |session, arguments| match arguments.next()? {
        Some(area) => reply(session.cells().list(area)?),
        None => reply(CellList::default()),
    }),
    ("putcells", put_cells),
    ("hash", hash),
    ("_setcells", |session, arguments| {
        let (numbers, cells) = (arguments.next::<Vec<i64>>()?, session.cells());
        numbers
            .as_chunks()
            .0
            .iter()
            .try_for_each(|&[x, y, state]| cells.set(Cell::new(x, y), state as u8))?;
        reply(())
    }),
    ("_tile", tile),
    // Replies with `None` if there are more cells than the argument.
    ("_all_cells", |session, arguments| {
        let is_worth_it = session.cells().count()? <= arguments.next::<i64>()?.unsigned_abs().into();
        let list = is_worth_it.then(|| CellList::of(session.cells().pattern()?)).transpose()?;
        reply(list.map(|list| CellList { has_states: true, ..list }))
    }),
];

/// How a cell that is put down combines with the one that is there.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    And,
    Copy,
    Or,
    Xor,
    Not,
}

impl Mode {
    pub fn read(arguments: &mut Arguments) -> Result<Self> {
        let index = arguments.name("mode", &["and", "copy", "or", "xor", "not"])?;
        Ok([Self::And, Self::Copy, Self::Or, Self::Xor, Self::Not][index])
    }
}

impl Cells {
    pub(super) fn list(&mut self, area: Bounds) -> Result<CellList> {
        CellList::of(&self.pattern()?.cropped(area)?)
    }

    /// Puts down the cells of `list`, or none of them if any is not allowed. Cells that are not listed stay as
    /// they are, even in the modes `And` and `Copy`.
    pub(super) fn put(&mut self, list: &CellList, mode: Mode) -> Result<()> {
        list.cells.iter().try_for_each(|&(cell, state)| self.check(cell, state))?;
        let highest = (self.rule().runnable_states() - 1) as u8;
        for &(cell, state) in &list.cells {
            let new = match mode {
                Mode::Or if state == 0 => continue,
                Mode::Or | Mode::Copy => state,
                Mode::Not if list.has_states => highest - state,
                Mode::Not => 0,
                Mode::And => state * u8::from(self.state(cell)? == state),
                Mode::Xor => match self.state(cell)? {
                    old if old ^ state > highest => old,
                    old => old ^ state,
                },
            };
            self.set(cell, new)?;
        }
        Ok(())
    }
}

fn put_cells(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let list = arguments.next::<CellList>()?.transformed(Transform::read(arguments)?)?;
    let mode = if arguments.0.len() > 0 { Mode::read(arguments)? } else { Mode::Or };
    session.cells().put(&list, mode).and_then(reply)
}

/// Scripts keep tables of these values, so they must be exactly Golly's.
fn hash(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let area = arguments.next::<Option<Bounds>>()?.ok_or_else(|| Error::refused("the rectangle is empty"))?;
    let list = session.cells().list(area)?;
    let numbers = list.cells.iter().flat_map(|&(cell, state)| {
        let numbers = [cell.y.wrapping_sub(area.y), cell.x.wrapping_sub(area.x), state.into()];
        numbers.into_iter().take(2 + usize::from(list.has_states))
    });
    reply(numbers.fold(31_415_962_i32, |hash, number| hash.wrapping_mul(1_000_003) ^ number as i32))
}

/// Replies with the states in a square, in reading order and in hexadecimal.
fn tile(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (corner, side) = (arguments.cell()?, i64::from(arguments.next::<u8>()?));
    corner.x.max(corner.y).checked_add(side).ok_or(LimitError::Coordinates)?;
    let (cells, mut text) = (session.cells(), String::new());
    for cell in (0..side * side).map(|index| Cell::new(corner.x + index % side, corner.y + index / side)) {
        match cells.state(cell)? {
            0 => text.push_str("00"),
            state => write!(text, "{state:02x}").map_err(Error::refused)?,
        }
    }
    reply(text)
}
