//! The view. With no window, it is kept for an imaginary one.

use crate::{
    life::{Bounds, Cell, LimitError},
    script::{
        arguments::{Arguments, Reply, number_in, reply},
        error::{Error, Result},
        host::Camera,
        session::{Command, Session},
    },
};

/// The size of the view in pixels, when there is no window and the script has set none.
const USUAL_SIZE: [u32; 2] = [800, 600];
/// At this magnification, every cell is in one pixel or the next.
const MIN_MAGNIFICATION: i64 = -62;

pub const COMMANDS: &[Command] = &[
    ("update", |session, _| session.update().and_then(reply)),
    ("autoupdate", |session, arguments| {
        session.preferences.updates_by_itself = arguments.next()?;
        reply(())
    }),
    ("getpos", |session, arguments| {
        let (separated, Cell { x, y }) = (arguments.separator()?, session.layer().camera.centre);
        reply([separated(&x), separated(&y)])
    }),
    ("setpos", |session, arguments| {
        let centre = Cell::new(coordinate(arguments)?, coordinate(arguments)?);
        session.cells().check(centre, 0)?;
        session.layer().camera.centre = centre;
        reply(())
    }),
    ("getmag", |session, _| reply(magnification(session.layer().camera))),
    ("setmag", |session, arguments| {
        set_magnification(session, arguments.next()?);
        reply(())
    }),
    ("fit", |session, _| {
        let extent = session.cells().extent()?;
        fit(session, extent);
        reply(())
    }),
    ("fitsel", |session, _| {
        let area = session.layer().selection()?;
        fit(session, Some(area));
        reply(())
    }),
    ("visrect", is_visible),
    ("getview", |session, arguments| {
        let _layer = arguments.optional::<i64>()?;
        reply(size(session))
    }),
    // A script does not resize the user's window.
    ("setview", |session, arguments| {
        let Cell { x, y } = arguments.cell()?;
        session.preferences.view_size = Some([x, y].map(|side| side.clamp(1, u32::MAX.into()) as u32));
        reply(())
    }),
    ("getxy", |session, _| {
        let pointed = session.host.pointed().filter(|&cell| session.cells().check(cell, 0).is_ok());
        reply(pointed.map(|Cell { x, y }| format!("{x} {y}")).unwrap_or_default())
    }),
];

fn coordinate(arguments: &mut Arguments) -> Result<i64> {
    Ok(number_in(&arguments.next::<String>()?)?.try_into().map_err(|_| LimitError::Coordinates)?)
}

fn size(session: &Session) -> [u32; 2] {
    session.host.view_size().or(session.preferences.view_size).unwrap_or(USUAL_SIZE)
}

fn magnification(camera: Camera) -> i64 {
    (camera.scale.log2().round() as i64).min(Camera::MAX_MAGNIFICATION)
}

fn set_magnification(session: &mut Session, magnification: i64) {
    session.layer().camera.scale =
        (magnification.clamp(MIN_MAGNIFICATION, Camera::MAX_MAGNIFICATION) as f64).exp2();
}

/// Centres `area`, or else the origin, at the largest magnification that shows all of it.
pub(super) fn fit(session: &mut Session, area: Option<Bounds>) {
    let (area, [width, height]) = (area.unwrap_or(Bounds { x: 0, y: 0, width: 1, height: 1 }), size(session));
    // The extra cell allows for the middle of an even side being off centre.
    let scale =
        (f64::from(width) / (area.width + 1) as f64).min(f64::from(height) / (area.height + 1) as f64);
    session.layer().camera.centre = area.centre();
    set_magnification(session, scale.log2().floor() as i64);
}

fn is_visible(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let area = arguments.next::<Option<Bounds>>()?.ok_or_else(|| Error::refused("the rectangle is empty"))?;
    let ([width, height], Camera { centre, scale }) = (size(session), session.layer().camera);
    let is_within =
        |at: i64, middle: i64, side: u32| at.abs_diff(middle) as f64 * scale <= f64::from(side) / 2.0;
    let is_shown = |cell: Cell| is_within(cell.x, centre.x, width) && is_within(cell.y, centre.y, height);
    reply(u8::from(is_shown(area.top_left()) && is_shown(area.bottom_right())))
}

/// Does what a key that moves the view does. `name` is Golly's for it, and any other key is ignored.
pub(super) fn press_key(session: &mut Session, name: &str) -> Result<()> {
    const PIXELS_PER_ARROW: f64 = 80.0;
    let camera = session.layer().camera;
    let (Cell { x, y }, step) = (camera.centre, (PIXELS_PER_ARROW / camera.scale).ceil() as i64);
    let centre = match name {
        "left" => Cell::new(x.saturating_sub(step), y),
        "right" => Cell::new(x.saturating_add(step), y),
        "up" => Cell::new(x, y.saturating_sub(step)),
        "down" => Cell::new(x, y.saturating_add(step)),
        _ => camera.centre,
    };
    session.layer().camera.centre = if centre.is_within_limit() { centre } else { camera.centre };
    match name {
        "]" | "+" | "=" => set_magnification(session, magnification(camera) + 1),
        "[" | "-" => set_magnification(session, magnification(camera) - 1),
        "f" => {
            let extent = session.cells().extent()?;
            fit(session, extent);
        }
        _ => {}
    }
    if session.layer().camera == camera { Ok(()) } else { session.update() }
}
