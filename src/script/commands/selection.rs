//! The selection, and the clipboard.

use rand::RngExt;

use super::editing::Mode;
use crate::{
    life::{Bounds, Cell, LimitError, Pattern},
    script::{
        arguments::{Arguments, Reply, reply, reply_rectangle},
        cell_list::{CellList, MAX_CELLS, Transform},
        error::{Error, Result},
        layer::Layer,
        session::{Command, Session},
    },
    wording::grouped,
};

pub const COMMANDS: &[Command] = &[
    ("getselrect", |session, _| reply_rectangle(session.layer().settings.selection)),
    ("select", |session, arguments| {
        let (area, grid) = (arguments.next::<Option<Bounds>>()?, session.cells().rule().area());
        session.layer().settings.selection = area.and_then(|area| area.intersection(grid));
        reply(())
    }),
    ("shrink", |session, arguments| {
        let (removes_if_empty, layer) = (arguments.or::<bool>(false)?, session.layer());
        let area = layer.selection()?;
        let extent = layer.cells.pattern()?.cropped(area)?.extent();
        layer.settings.selection = extent.or((!removes_if_empty).then_some(area));
        reply(())
    }),
    ("clear", |session, arguments| clear(session.layer(), arguments.either()?)),
    ("randfill", fill_at_random),
    ("flip", flip),
    ("rotate", rotate),
    ("advance", advance),
    ("copy", |session, _| copy(session)),
    ("cut", |session, _| copy(session).and_then(|_| clear(session.layer(), false))),
    ("paste", paste),
    ("getclip", |session, _| {
        let (list, [width, height]) = clipboard(session)?;
        let cells = reply(list)?;
        Ok(format!("[{width},{height}{}{}", if cells == "[]" { "" } else { "," }, &cells[1..]))
    }),
    ("getclipstr", |session, _| reply(session.host.clipboard())),
    ("setclipstr", |session, arguments| {
        session.host.set_clipboard(arguments.next()?).map_err(Error::Refused).and_then(reply)
    }),
];

/// Returns the cells inside `area`, or those outside it.
fn part(pattern: &Pattern, area: Bounds, is_inside: bool) -> Result<Pattern> {
    Ok(if is_inside { pattern.cropped(area)? } else { pattern.without_area(area)? })
}

fn clear(layer: &mut Layer, is_outside: bool) -> Reply {
    let area = layer.selection()?;
    layer.cells.edit(|pattern| part(pattern, area, is_outside)).and_then(reply)
}

fn fill_at_random(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (percentage, layer) = (arguments.next::<i64>()?, session.layer());
    let area = layer.selection()?;
    if !(1..=100).contains(&percentage) {
        return Err(Error::refused("the percentage is from 1 to 100"));
    }
    if u128::from(area.width) * u128::from(area.height) > MAX_CELLS {
        return Err(Error::refused(format_args!("at most {} cells can be filled", grouped(MAX_CELLS))));
    }
    clear(layer, false)?;
    let (mut rng, last, states) = (rand::rng(), area.bottom_right(), layer.cells.rule().runnable_states());
    for cell in (area.y..=last.y).flat_map(|y| (area.x..=last.x).map(move |x| Cell::new(x, y))) {
        if rng.random_range(0..100) < percentage {
            layer.cells.set(cell, rng.random_range(1..states) as u8)?;
        }
    }
    reply(())
}

/// Multiplies the selected cells by `matrix`, about the selection's corner, and puts them in the area `to` at
/// `offset`. As in Golly, the cells are treated as squares under any rule.
fn reorient(layer: &mut Layer, matrix: [[i64; 2]; 2], offset: Cell, to: Bounds) -> Reply {
    let from = layer.selection()?;
    layer.cells.check(to.top_left(), 0).and(layer.cells.check(to.bottom_right(), 0))?;
    let list = layer.cells.list(from)?.transformed(Transform::translation(-from.x, -from.y))?;
    let list = list.transformed(Transform { offset, matrix })?;
    layer
        .cells
        .edit(|pattern| Ok(pattern.without_area(from)?.without_area(to)?.with_states(list.cells)?))?;
    layer.settings.selection = Some(to);
    reply(())
}

fn flip(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let area = session.layer().selection()?;
    let (matrix, offset) = if arguments.either()? {
        ([[1, 0], [0, -1]], Cell::new(area.x, area.bottom_right().y))
    } else {
        ([[-1, 0], [0, 1]], Cell::new(area.bottom_right().x, area.y))
    };
    reorient(session.layer(), matrix, offset, area)
}

/// The selection turns about its middle cell, which in an even side is the first of the middle two.
fn rotate(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let Bounds { x, y, width, height } = session.layer().selection()?;
    let shift = ((width - 1) / 2) as i64 - ((height - 1) / 2) as i64;
    let to = Bounds { x: x.saturating_add(shift), y: y.saturating_sub(shift), width: height, height: width };
    let (matrix, offset) = if arguments.either()? {
        ([[0, 1], [-1, 0]], Cell::new(to.x, to.bottom_right().y))
    } else {
        ([[0, -1], [1, 0]], Cell::new(to.bottom_right().x, to.y))
    };
    reorient(session.layer(), matrix, offset, to)
}

/// Runs one side of the selection's edge by itself. In each generation, the cells that cross the edge are lost.
fn advance(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (is_inside, generations) = (!arguments.either()?, arguments.next::<i64>()?);
    let (area, progress) = (session.layer().selection()?, session.progress.clone());
    session.cells().edit(|pattern| {
        let mut moving = part(pattern, area, is_inside)?;
        for _ in 0..generations {
            if progress.is_cancelled() {
                return Err(LimitError::Cancelled.into());
            }
            moving = part(&moving.after(1)?, area, is_inside)?;
        }
        Ok(part(pattern, area, !is_inside)?.union(&moving)?)
    })?;
    reply(())
}

fn copy(session: &mut Session) -> Reply {
    let area = session.layer().selection()?;
    let text = session.cells().pattern()?.area_as_rle(area).map_err(Error::refused)?;
    session.host.set_clipboard(text).map_err(Error::Refused).and_then(reply)
}

/// Returns the cells on the clipboard, measured from the corner of their rectangle, and its width and height. The
/// rectangle includes any empty margins that a header of RLE gives it.
fn clipboard(session: &mut Session) -> Result<(CellList, [u64; 2])> {
    let text = session.host.clipboard();
    let unplaced: Vec<_> = text.lines().map(str::trim).filter(|line| !line.starts_with("#CXRLE")).collect();
    let pattern =
        Pattern::read_within(unplaced.join("\n").as_bytes(), &session.rule_sources(), &session.limits)
            .map_err(|error| Error::refused(format_args!("the clipboard has no pattern: {error}")))?;
    let header = unplaced.iter().find(|line| line.starts_with('x') && line.contains('='));
    let declared = header.and_then(|header| {
        let mut sides = header.split(['=', ',']).filter_map(|field| field.trim().parse::<u32>().ok());
        let (width, height) = (sides.next()?, sides.next()?);
        // On a bounded grid, the reader has centred the rectangle.
        let is_centred = pattern.rule().is_bounded();
        let [x, y] = [width, height].map(|side| -i64::from(side / 2) * i64::from(is_centred));
        (width > 0 && height > 0).then_some(Bounds { x, y, width: width.into(), height: height.into() })
    });
    let Some(area) = declared.into_iter().chain(pattern.extent()).reduce(Bounds::union) else {
        return Ok((CellList::default(), [0; 2]));
    };
    Ok((
        CellList::of(&pattern)?.transformed(Transform::translation(-area.x, -area.y))?,
        [area.width, area.height],
    ))
}

/// Unlike `putcells`, a paste has a rectangle, in which the modes `And` and `Copy` also kill cells. What falls off
/// the grid is dropped.
fn paste(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (Cell { x, y }, mode) = (arguments.cell()?, Mode::read(arguments)?);
    let (list, [width, height]) = clipboard(session)?;
    let (cells, area) = (session.cells(), Bounds { x, y, width, height });
    cells.check(area.top_left(), 0)?;
    let (mut list, rule) = (list.transformed(Transform::translation(x, y))?, cells.rule());
    list.cells.retain(|&(cell, _)| rule.area().contains(cell));
    for (_, state) in &mut list.cells {
        *state = (*state).min((rule.runnable_states() - 1) as u8);
    }
    if let Mode::And | Mode::Copy = mode {
        let under = cells.pattern()?.clone();
        list.cells.retain(|&(cell, state)| matches!(mode, Mode::Copy) || under.state(cell) == state);
        cells.edit(|pattern| Ok(pattern.without_area(area)?.with_states(list.cells)?))?;
    } else {
        cells.put(&list, mode)?;
    }
    reply(())
}
