//! Lists every way in which a part can hit a target, and what each leaves.
//!
//! Both must repeat, and they must differ in velocity. Over their common period, the part moves by some *stride*
//! relative to the target. A collision is fixed by the part's phase, its *lane* across the stride, and its place within
//! one stride. Waiting for one period of the target turns each such placement into another with the same outcome, so
//! only the first of each cycle is kept.

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use crate::{
    life::{
        Bounds, Cell, LimitError, Pattern,
        analysis::{self, Motion, Question, Unknown},
        format::as_text,
        limit::Memory,
        motion::least_common_multiple,
    },
    progress::Progress,
    wording::{capitalised, counted, grouped},
};

/// How far from the part the target may be.
pub(super) const MAX_DISTANCE: i64 = 200;
/// The most collisions to try, and how long each is given to settle.
const MAX_PLACEMENTS: usize = 2000;
const MAX_GENERATIONS: u64 = 6000;
/// Cells that are this far apart, or nearer, share a neighbour.
pub(super) const REACH: i64 = 2;
/// Objects that are this near to each other are one target.
const TARGET_REACH: i64 = 6;
const MAX_CELLS: usize = 2000;

/// Some cells to add to the pattern, and what comes of that.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Placement {
    #[serde(with = "as_text")]
    pub cells: Pattern,
    /// The cells to take away first, to make room.
    #[serde(with = "as_text")]
    pub replaced: Pattern,
    #[serde(with = "as_text")]
    pub picture: Pattern,
    pub title: String,
    pub detail: String,
}

/// Why no placements can be listed.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum PlacementError {
    #[error("select just the one part that is to move: a spaceship, a still life or a short oscillator")]
    Part,
    #[error("there is nothing within {MAX_DISTANCE} cells to collide with")]
    NoTarget,
    #[error(
        "the nearest thing must be a still life, a short oscillator or a spaceship, of up to {} cells",
        grouped(MAX_CELLS)
    )]
    Target,
    #[error("the two do not move towards each other, so they never meet")]
    SameVelocity,
    #[error("they can meet in more than the limit of {} ways", grouped(MAX_PLACEMENTS))]
    TooMany,
    #[error("select a glider or another small spaceship first")]
    NoShip,
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// Something that repeats, with each of its phases.
struct Periodic {
    phases: Vec<Pattern>,
    motion: Motion,
}

impl Periodic {
    fn of(pattern: &Pattern) -> Option<Self> {
        let motion = analysis::motion_of(pattern)?;
        let phases = (0..motion.period).map(|time| Some(pattern.after(time.into()).ok()?.with_generation(0)));
        Some(Self { phases: phases.collect::<Option<_>>()?, motion })
    }

    /// Returns the rectangle that holds every phase.
    fn envelope(&self) -> Option<Bounds> {
        self.phases.iter().filter_map(Pattern::bounds).reduce(Bounds::union)
    }
}

/// Returns the collisions of `part` with the objects of `pattern` that are nearest to it, the cleanest first: those
/// that leave the fewest objects, and then those that are over soonest. Any whose start is taken by another object is
/// left out.
pub(crate) fn find(
    pattern: &Pattern,
    part: &Pattern,
    progress: &Progress,
) -> Result<Vec<Placement>, PlacementError> {
    let pattern = pattern.unmarked().with_generation(0);
    let part = Pattern { cells: part.live(), ..Pattern::new(pattern.rule) };
    let (place, part) = part.bounds().zip(Periodic::of(&part)).ok_or(PlacementError::Part)?;
    let target = nearest_target(&pattern, place)?;
    let starts = placements(&part, &target)?;
    progress.set(0, starts.len() as u64);
    let mut found = Vec::new();
    for (cells, time_to_pass) in starts.into_iter().take_while(|_| !progress.is_cancelled()) {
        progress.add(1);
        if let Some(bounds) = cells.bounds()
            && !pattern.cropped(bounds.grown(REACH))?.is_empty()
        {
            continue;
        }
        let both = target.phases[0].union(&cells)?;
        if both.after(time_to_pass)?
            != target.phases[0].after(time_to_pass)?.union(&cells.after(time_to_pass)?)?
        {
            found.push(outcome(cells, &both, progress)?);
        }
    }
    found.sort_by_key(|&(mess, _)| mess);
    Ok(found.into_iter().map(|(_, placement)| placement).collect())
}

/// Returns just these `cells` of `pattern`, in their states.
pub(super) fn part_of(pattern: &Pattern, cells: Vec<Cell>) -> Option<Pattern> {
    Pattern::new(pattern.rule)
        .with_states(cells.into_iter().map(|cell| (cell, pattern.cells.state(cell))))
        .ok()
}

fn nearest_target(pattern: &Pattern, place: Bounds) -> Result<Periodic, PlacementError> {
    let near = pattern.cropped(place.grown(MAX_DISTANCE))?;
    let nearest =
        near.cells().min_by_key(|&cell| (place.distance_to(cell), cell)).ok_or(PlacementError::NoTarget)?;
    let group = Cell::connected(vec![nearest], TARGET_REACH, |cell| pattern.cells.state(cell) != 0);
    // If the group does not repeat as a whole, as when a glider is passing, the one object still may.
    [group.take(MAX_CELLS + 1).collect(), analysis::object_at(pattern, nearest)]
        .into_iter()
        .find_map(|cells: Vec<Cell>| Periodic::of(&part_of(pattern, cells)?))
        .ok_or(PlacementError::Target)
}

/// Returns the part just short of the target in each way that might hit it, with a time by which it would be past.
fn placements(part: &Periodic, target: &Periodic) -> Result<Vec<(Pattern, u128)>, PlacementError> {
    let period = least_common_multiple(part.motion.period, target.motion.period);
    let travel =
        |motion: Motion| [motion.dx, motion.dy].map(|distance| distance * (period / motion.period) as i64);
    let stride: [i64; 2] =
        std::array::from_fn(|axis| travel(part.motion)[axis] - travel(target.motion)[axis]);
    // `along` is the axis on which the stride is longer.
    let along = usize::from(stride[1].abs() > stride[0].abs());
    let (across, length, sign) = (1 - along, stride[along].abs(), stride[along].signum());
    let (Some(own), Some(other), 1..) = (part.envelope(), target.envelope(), length) else {
        return Err(PlacementError::SameVelocity);
    };
    // The offsets of the part at which the two envelopes are within reach, on each axis.
    let ends = |area: Bounds| [[area.x, area.bottom_right().x], [area.y, area.bottom_right().y]];
    let touching = [0, 1].map(|axis| {
        [ends(other)[axis][0] - ends(own)[axis][1] - REACH, ends(other)[axis][1] - ends(own)[axis][0] + REACH]
    });
    let nearest = touching[along][usize::from(sign < 0)] - sign * (REACH + 1);
    let strides = (touching[along][1] - touching[along][0] + REACH + 1) / length + 2;
    let drift = stride[across] * strides;
    let lanes = touching[across][0] - drift.max(0)..=touching[across][1] - drift.min(0);

    let (mut seen, mut placements) = (HashSet::new(), Vec::new());
    for (lane, back, phase) in lanes.flat_map(|lane| {
        (0..length).flat_map(move |back| (0..part.motion.period).map(move |phase| (lane, back, phase)))
    }) {
        let mut offset = [0; 2];
        (offset[along], offset[across]) = (nearest - sign * back, lane);
        // The placement that this one becomes after each period of the target, moved back by whole strides.
        let later = (0..period / target.motion.period).map(|laps| {
            let time = phase + laps * target.motion.period;
            let moved = |axis: usize| {
                let [own, other] = [part.motion, target.motion].map(|motion| [motion.dx, motion.dy][axis]);
                offset[axis] + own * (time / part.motion.period) as i64 - other * laps as i64
            };
            let whole = (sign * (nearest - moved(along))).div_euclid(length);
            (
                time % part.motion.period,
                moved(along) + whole * stride[along],
                moved(across) + whole * stride[across],
            )
        });
        if later.min().is_some_and(|first| seen.insert(first)) {
            let cells = part.phases[phase as usize].moved(offset[0], offset[1])?;
            placements.push((cells, u128::from(period) * strides as u128));
        }
        if placements.len() > MAX_PLACEMENTS {
            return Err(PlacementError::TooMany);
        }
    }
    Ok(placements)
}

/// Runs a collision, and returns it with its number of objects and of generations.
fn outcome(
    cells: Pattern,
    both: &Pattern,
    progress: &Progress,
) -> Result<((usize, u128), Placement), PlacementError> {
    let question = Question { generations: MAX_GENERATIONS, wants_census: true };
    let (objects, generation, title, detail) =
        match analysis::study(both, question, Memory::default(), progress) {
            Ok(findings) => {
                let count = |tallies: &Vec<analysis::Tally>| tallies.iter().map(|tally| tally.count).sum();
                let detail = format!("After {}", counted(findings.generation as u64, "generation"));
                let objects = findings.census.as_ref().map_or(usize::MAX - 1, count);
                let title =
                    if objects == 0 { "Both vanish".to_owned() } else { capitalised(&findings.remains()) };
                (objects, findings.generation, title, detail)
            }
            Err(Unknown::Limit(error)) => return Err(error.into()),
            Err(_) => {
                let detail = format!("Within {}", counted(MAX_GENERATIONS, "generation"));
                (usize::MAX, MAX_GENERATIONS.into(), "It does not settle".to_owned(), detail)
            }
        };
    // Gliders that have flown far would shrink the rest of the picture to nothing.
    let scene = both.bounds().map_or(Bounds::EVERYWHERE, |bounds| bounds.grown(40));
    let (picture, replaced) = (both.after(generation)?.cropped(scene)?, Pattern::new(both.rule));
    Ok(((objects, generation), Placement { cells, replaced, picture, title, detail }))
}
