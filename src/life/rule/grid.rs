//! Bounded grids, with Golly's notation and its ways of joining edges. The grid follows a colon in a rule, as
//! in `B3/S23:T30,20`.
//!
//! | Notation | Grid | Edges |
//! |---|---|---|
//! | `P30,20` | Plane, 30 wide and 20 high | Everything outside is dead. |
//! | `T30,20` | Torus | Opposite edges are joined. |
//! | `T0,20` | Tube | A length of 0 is unbounded. |
//! | `T30+5,20` | Shifted torus | Crossing the top or bottom edge also moves 5 cells sideways. |
//! | `K30*,20` | Klein bottle | Like a torus, but crossing the top or bottom edge mirrors x. |
//! | `C30,20` | Cross-surface | Both pairs of edges are joined with a twist. |
//! | `S30` | Sphere | The top edge is joined to the left, and the bottom to the right. |
//!
//! Engines implement the joins with *ghost cells* (a halo): positions just outside the grid that mirror a
//! cell inside it. [`Grid::source_of`] maps a ghost to that cell. For example, on a 3x2 torus:
//!
//! ```text
//! f | d e f | d
//! --+-------+--
//! c | A B C | a      Capitals are the grid's cells,
//! f | D E F | d      and small letters are their ghosts.
//! --+-------+--
//! c | a b c | a
//! ```

use std::fmt;

use crate::life::{Bounds, COORDINATE_LIMIT, Cell};

const MAX_SIDE: i64 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Topology {
    Plane,
    Torus,
    Klein,
    CrossSurface,
    Sphere,
}

impl Topology {
    /// Each topology with its letter and its name, in the order of the enum.
    const ALL: [(Self, char, &str); 5] = [
        (Self::Plane, 'P', "plane"),
        (Self::Torus, 'T', "torus"),
        (Self::Klein, 'K', "Klein bottle"),
        (Self::CrossSurface, 'C', "cross-surface"),
        (Self::Sphere, 'S', "sphere"),
    ];
}

/// One dimension of a grid, and how the two edges that run along it are joined. For the width, those are the
/// top and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Side {
    /// The number of cells, or 0 if this dimension is unbounded.
    length: i64,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self, &'static str> {
        const MALFORMED: &str = "write its width and height, as in :T30,20";
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let length = size.trim_end_matches('*').parse::<u128>().map_err(|_| MALFORMED)?;
        let length = i64::try_from(length).ok().filter(|&length| length <= MAX_SIDE);
        let length = length.ok_or("a side is longer than the limit of 2,000,000,000")?;
        let shift = if shift.is_empty() { Ok(0) } else { shift.trim_end_matches('*').parse::<i64>() };
        Ok(Self { length, is_twisted: text.contains('*'), shift: shift.map_err(|_| MALFORMED)? })
    }

    fn first(self) -> i64 {
        if self.length == 0 { -COORDINATE_LIMIT } else { -(self.length / 2) }
    }

    fn last(self) -> i64 {
        if self.length == 0 { COORDINATE_LIMIT } else { self.first() + self.length - 1 }
    }

    /// Returns -1 if `at` is before the first cell, 1 if it is after the last, and otherwise 0.
    fn overshoot(self, at: i64) -> i64 {
        i64::from(at > self.last()) - i64::from(at < self.first())
    }

    fn wrap(self, at: i64) -> i64 {
        if self.length == 0 || self.overshoot(at) == 0 {
            at
        } else {
            self.first() + (at - self.first()).rem_euclid(self.length)
        }
    }

    /// Tiles the axis with copies of this side, and returns the offset of each copy that overlaps
    /// `from..=to`.
    fn laps(self, from: i64, to: i64) -> impl Iterator<Item = i64> {
        let lap = |at: i64| if self.length == 0 { 0 } else { (at - self.first()).div_euclid(self.length) };
        (lap(from)..=lap(to)).map(move |lap| lap * self.length)
    }

    /// Returns where the coordinate `at` along this side ends up after crossing one of its two edges.
    /// `direction` is -1 or 1 for the edge, or 0 if neither is crossed.
    fn cross(self, at: i64, direction: i64) -> i64 {
        match (direction, self.is_twisted) {
            (0, _) => at,
            // Golly shifts in this direction, although the diagram in its help shows the opposite one.
            (_, true) => self.first() + self.last() - at - self.shift,
            (_, false) => at + direction * self.shift,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.length, if self.is_twisted { "*" } else { "" })?;
        if self.shift == 0 { Ok(()) } else { write!(f, "{:+}", self.shift) }
    }
}

/// A bounded grid. It is centred on the origin: its top left cell is at `(-(width / 2), -(height / 2))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    topology: Topology,
    across: Side,
    down: Side,
}

impl Grid {
    /// Parses the text after the colon in a rule. Returns `None` for the unbounded plane.
    pub fn parse(text: &str) -> Result<Option<Self>, &'static str> {
        let text: String = text.split_whitespace().collect();
        let Some(letter) = text.chars().next() else { return Ok(None) };
        let (topology, ..) = (Topology::ALL
            .into_iter()
            .find(|(_, known, _)| known.eq_ignore_ascii_case(&letter)))
        .ok_or("it begins with P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere)")?;
        let (mut across, mut down) = match text[1..].split_once(',') {
            Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
            None => {
                Side::parse(&text[1..]).map(|side| (side, Side { is_twisted: false, shift: 0, ..side }))?
            }
        };

        let (is_endless, is_klein) = (across.length == 0 || down.length == 0, topology == Topology::Klein);
        // As in Golly, a Klein bottle without a `*` or a shift is twisted on its second side.
        down.is_twisted |= is_klein && !across.is_twisted && across.shift == 0 && down.shift == 0;
        let shifted: Vec<Side> = [across, down].into_iter().filter(|side| side.shift != 0).collect();
        let twists = usize::from(across.is_twisted) + usize::from(down.is_twisted);
        let can_be_endless = matches!(topology, Topology::Plane | Topology::Torus);
        let can_shift = is_klein || (topology == Topology::Torus && !is_endless);
        let faults = [
            (is_endless && !can_be_endless, "only a plane or a torus can have an endless side"),
            (topology == Topology::Sphere && across.length != down.length, "a sphere's sides are equal"),
            (is_klein && twists != 1, "a Klein bottle has a * on one side, as in :K30*,20"),
            (!is_klein && twists > 0, "only a Klein bottle has a *"),
            (shifted.len() > 1, "only one side can be shifted"),
            (!shifted.is_empty() && !can_shift, "only a finite torus or a Klein bottle can be shifted"),
            (
                is_klein && shifted.iter().any(|side| !side.is_twisted || side.length % 2 == 1),
                "a Klein bottle can be shifted only on its twisted side, if that is even",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|&(is_found, _)| is_found) {
            return Err(fault);
        }
        for side in [&mut across, &mut down].into_iter().filter(|side| side.shift != 0) {
            side.shift = if is_klein { 1 } else { side.shift % side.length };
        }
        Ok((across.length > 0 || down.length > 0).then_some(Self { topology, across, down }))
    }

    /// Returns the grid's area. An unbounded dimension extends to the coordinate limit.
    pub fn bounds(self) -> Bounds {
        Bounds::spanning(
            Cell::new(self.across.first(), self.down.first()),
            Cell::new(self.across.last(), self.down.last()),
        )
    }

    /// Returns the width and the height, with 0 for an unbounded dimension.
    pub fn size(self) -> (i64, i64) {
        (self.across.length, self.down.length)
    }

    /// Returns the name of the topology, such as "torus".
    pub fn kind(self) -> &'static str {
        Topology::ALL[self.topology as usize].2
    }

    /// Returns the cell that `ghost`, a position just outside the grid, mirrors. A plane has no ghosts.
    pub fn source_of(self, ghost: Cell) -> Option<Cell> {
        let Self { topology, across, down } = self;
        let (right, below) = (across.overshoot(ghost.x), down.overshoot(ghost.y));
        let nearest = Cell::new(ghost.x - right, ghost.y - below);
        Some(match topology {
            Topology::Plane => return None,
            Topology::CrossSurface | Topology::Sphere if right != 0 && below != 0 => nearest,
            Topology::Sphere => Cell::new(nearest.y, nearest.x),
            Topology::Torus | Topology::Klein | Topology::CrossSurface => {
                let twists_both = topology == Topology::CrossSurface;
                let joined = |side: Side| Side { is_twisted: side.is_twisted || twists_both, ..side };
                let (x, y) = (joined(across).cross(ghost.x, below), joined(down).cross(ghost.y, right));
                Cell::new(across.wrap(x), down.wrap(y))
            }
        })
    }

    /// Returns whether this is a torus without a shift.
    pub fn is_plain_torus(self) -> bool {
        self.topology == Topology::Torus && self.across.shift == 0 && self.down.shift == 0
    }

    /// Returns whether this is a plane, or a torus without a shift.
    pub fn is_plain(self) -> bool {
        self.topology == Topology::Plane || self.is_plain_torus()
    }

    /// Wraps `place` into the grid if this is a torus without a shift, and otherwise returns it unchanged.
    pub fn wrapped_if_torus(self, place: Cell) -> Cell {
        if self.is_plain_torus() {
            Cell::new(self.across.wrap(place.x), self.down.wrap(place.y))
        } else {
            place
        }
    }

    /// Returns the parts of `area` that are outside the grid, each paired with the area inside the grid that
    /// it mirrors. Unless the grid [is plain](Self::is_plain), `area` may extend only one cell beyond it.
    pub fn joined_parts(self, area: Bounds) -> Vec<(Bounds, Bounds)> {
        let (inside, last) = (self.bounds(), area.bottom_right());
        if self.topology == Topology::Plane || inside.union(area) == inside {
            return Vec::new();
        }
        if self.is_plain_torus() {
            let copies = self
                .down
                .laps(area.y, last.y)
                .flat_map(|down| self.across.laps(area.x, last.x).map(move |right| (right, down)));
            let parts = copies.filter(|&offset| offset != (0, 0)).filter_map(|(right, down)| {
                area.intersection(inside.moved(right, down)).map(|part| (part, part.moved(-right, -down)))
            });
            return parts.collect();
        }
        let across = (area.x..=last.x).flat_map(|x| [area.y, last.y].map(|y| Cell::new(x, y)));
        let down = (area.y + 1..last.y).flat_map(|y| [area.x, last.x].map(|x| Cell::new(x, y)));
        let ghosts = across.chain(down).filter(|&cell| !inside.contains(cell));
        let one = |cell| Bounds::spanning(cell, cell);
        ghosts.filter_map(|ghost| Some((one(ghost), one(self.source_of(ghost)?)))).collect()
    }

    /// Returns the ghost that mirrors `cell`. The cell must be on an edge, and `(right, below)` must be the
    /// unit step that leaves the grid across that edge.
    pub fn ghost_of(self, cell: Cell, (right, below): (i64, i64)) -> Option<Cell> {
        // Joins are symmetric, so the ghost lies just outside the cell that `cell` sees across the edge.
        let partner = self.source_of(Cell::new(cell.x + right, cell.y + below))?;
        let (right, below) =
            if self.topology == Topology::Sphere { (below, right) } else { (-right, -below) };
        Some(Cell::new(partner.x + right, partner.y + below))
    }

    /// Returns the four ghosts diagonally outside the corners, or none if a dimension is unbounded.
    pub fn corner_ghosts(self) -> impl Iterator<Item = Cell> {
        let ends =
            |side: Side| [side.first() - 1, side.last() + 1].into_iter().filter(move |_| side.length > 0);
        ends(self.across).flat_map(move |x| ends(self.down).map(move |y| Cell::new(x, y)))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Topology::ALL[self.topology as usize].1, self.across)?;
        if self.topology == Topology::Sphere { Ok(()) } else { write!(f, ",{}", self.down) }
    }
}
