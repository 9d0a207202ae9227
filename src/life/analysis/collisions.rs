//! Deciding whether objects that have kept apart so far always will.
//!
//! Objects with the same motion never meet, so they are put in one class. For each two classes, *sweep and
//! prune* projects the objects across the direction of their relative motion, and only pairs whose
//! projections overlap (that are in the same *lane*) are compared exactly.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{
    Motion, least_common_multiple,
    object::{Object, Objects},
};
use crate::life::Cell;

/// Two cells that are this far apart, or nearer, share a neighbour. The fraction allows for rounding errors.
const REACH: f64 = 2.001;

/// Why the objects cannot yet be called settled.
#[derive(Debug, PartialEq)]
pub(super) enum Risk {
    Collision,
    /// Two neighbours have not yet been seen in every combination of their phases.
    UnseenPhases,
}

/// Returns `None` if the objects will never interact. `watched` is the number of generations before `now` for
/// which they are known to have kept apart.
pub(super) fn risk(objects: &Objects, now: u64, watched: u64) -> Option<Risk> {
    let mut classes = BTreeMap::<Motion, Vec<(Trajectory, &[Cell])>>::new();
    for (object, places) in &objects.kinds {
        classes.entry(object.motion).or_default().push((Trajectory::of(object, now), places));
    }
    let mut risk = None;
    for (motion, class) in &classes {
        for (other, other_class) in classes.range(..motion) {
            let gain =
                |own: i64, others: i64| i128::from(own * other.period as i64 - others * motion.period as i64);
            let (right, down) = (gain(motion.dx, other.dx), gain(motion.dy, other.dy));
            if (right, down) != (0, 0) {
                if any_meet([lanes(class, [right, down], 1), lanes(other_class, [right, down], -1)]) {
                    return Some(Risk::Collision);
                }
            } else if least_common_multiple(motion.period, other.period) > watched
                && any_meet([strips(class), strips(other_class)])
            {
                risk = Some(Risk::UnseenPhases);
            }
        }
    }
    risk
}

/// A bounding box that moves at a constant velocity and always contains an object. For each axis it holds the
/// low edge, the high edge and the speed.
pub(super) struct Trajectory([(f64, f64, f64); 2]);

impl Trajectory {
    pub fn of(object: &Object, now: u64) -> Self {
        let (across, down) = object.motion.velocity();
        let mut axes = [across, down].map(|speed| (f64::MAX, f64::MIN, speed));
        for later in 0..object.motion.period {
            let Some(bounds) = object.bounds_at(now + later) else { continue };
            let ends = [(bounds.x, bounds.bottom_right().x), (bounds.y, bounds.bottom_right().y)];
            for ((low, high, speed), (first, last)) in axes.iter_mut().zip(ends) {
                *low = low.min(first as f64 - *speed * later as f64);
                *high = high.max(last as f64 - *speed * later as f64);
            }
        }
        Self(axes)
    }

    /// Returns the number of generations until this course, starting from `place`, first comes near enough to
    /// `other` to share a neighbour, if it ever does. This is a swept test of axis-aligned bounding boxes.
    #[inline]
    pub fn meeting(&self, place: Cell, other: &Self, other_place: Cell) -> Option<f64> {
        let offset = |of: fn(Cell) -> i64| of(other_place).saturating_sub(of(place)) as f64;
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for (axis, offset) in [offset(|cell| cell.x), offset(|cell| cell.y)].into_iter().enumerate() {
            let ((low, high, speed), (other_low, other_high, other_speed)) = (self.0[axis], other.0[axis]);
            // On this axis they are near while this box has gained between `min_gain` and `max_gain` on the
            // other.
            let (min_gain, max_gain) = (offset + other_low - high - REACH, offset + other_high - low + REACH);
            let gain = speed - other_speed;
            if gain.abs() > 1e-12 {
                from = (min_gain / gain).min(max_gain / gain).max(from);
                until = (min_gain / gain).max(max_gain / gain).min(until);
            } else if min_gain > 0.0 || max_gain < 0.0 {
                return None;
            }
        }
        (from <= until).then_some(from)
    }

    /// Returns the two edges on each axis, widened so that they overlap those of any box that is within
    /// reach.
    fn ends(&self) -> [[i128; 2]; 2] {
        self.0
            .map(|(low, high, _)| [(low - REACH / 2.0).floor() as i128, (high + REACH / 2.0).ceil() as i128])
    }
}

/// An object, and its projection on the line of the sweep.
struct Projected<'a> {
    span: RangeInclusive<i128>,
    course: &'a Trajectory,
    place: Cell,
}

/// Projects a class across the direction in which one class gains on the other. Of identical objects in one
/// lane only the hindmost is kept, since it meets whatever the others do. `sign` is 1 for the class that
/// gains, and -1 for the other.
fn lanes<'a>(class: &'a [(Trajectory, &[Cell])], [right, down]: [i128; 2], sign: i128) -> Vec<Projected<'a>> {
    let lane = |x: i128, y: i128| x * down - y * right;
    let lane_of = |place: &Cell| lane(place.x.into(), place.y.into());
    let mut projected = Vec::new();
    for (course, places) in class {
        let [columns, rows] = course.ends();
        let mut corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| lane(columns[x], rows[y]));
        corners.sort_unstable();
        let mut places = places.to_vec();
        places.sort_unstable_by_key(|at| {
            (lane_of(at), sign * (i128::from(at.x) * right + i128::from(at.y) * down))
        });
        places.dedup_by_key(|place| lane_of(place));
        projected.extend(places.into_iter().map(|place| Projected {
            span: lane_of(&place) + corners[0]..=lane_of(&place) + corners[3],
            course,
            place,
        }));
    }
    projected
}

/// Projects a class for comparison with another of the same velocity. The plane is cut into vertical strips,
/// which are laid end to end along one line.
fn strips<'a>(class: &'a [(Trajectory, &[Cell])]) -> Vec<Projected<'a>> {
    const WIDTH_BITS: u32 = 6;
    let mut projected = Vec::new();
    for (course, places) in class {
        let [[left, right], [top, bottom]] = course.ends();
        for &place in *places {
            let (x, y) = (i128::from(place.x), i128::from(place.y));
            projected.extend(((x + left) >> WIDTH_BITS..=(x + right) >> WIDTH_BITS).map(|strip| Projected {
                span: (strip << 64) + y + top..=(strip << 64) + y + bottom,
                course,
                place,
            }));
        }
    }
    projected
}

/// Returns whether any object on the first side meets any on the second.
fn any_meet(sides: [Vec<Projected>; 2]) -> bool {
    let mut sweep: Vec<(usize, &Projected)> =
        (0..2).flat_map(|side| sides[side].iter().map(move |object| (side, object))).collect();
    sweep.sort_unstable_by_key(|(_, object)| object.span.start());
    let mut open: [Vec<&Projected>; 2] = Default::default();
    sweep.into_iter().any(|(side, object)| {
        open[side].push(object);
        open[1 - side].retain(|other| other.span.end() >= object.span.start());
        open[1 - side]
            .iter()
            .any(|other| object.course.meeting(object.place, other.course, other.place).is_some())
    })
}
