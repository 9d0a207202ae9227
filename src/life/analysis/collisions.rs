//! Whether objects that have kept apart so far always will.
//!
//! Objects with the same motion never meet. For each two motions, sweep and prune finds the pairs that
//! are in the same lane, and only those are compared.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{
    Motion, least_common_multiple,
    object::{Object, Objects},
};
use crate::life::{Bounds, Cell};

/// Two cells that are this far apart share a neighbour.
const REACH: f64 = 2.001;

#[derive(Debug, PartialEq)]
pub(super) enum Risk {
    Collision,
    /// Two neighbours have not yet been seen in every combination of their phases.
    UnseenPhases,
}

/// `watched` is for how many generations before `now` the objects are known to have kept apart.
pub(super) fn risk(objects: &Objects, now: u64, watched: u64) -> Option<Risk> {
    let mut classes = BTreeMap::<Motion, Vec<(Course, &[Cell])>>::new();
    for (object, places) in &objects.kinds {
        classes.entry(object.motion).or_default().push((Course::of(object, now), places));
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

/// A box that moves evenly and always holds an object: for each axis, its two ends and its speed.
pub(super) struct Course([(f64, f64, f64); 2]);

impl Course {
    pub fn of(object: &Object, now: u64) -> Self {
        let (across, down) = object.motion.velocity();
        let mut axes = [across, down].map(|speed| (f64::MAX, f64::MIN, speed));
        for later in 0..object.motion.period {
            let Some(bounds) = Bounds::around(object.at(now + later)) else { continue };
            let ends = [(bounds.x, bounds.bottom_right().x), (bounds.y, bounds.bottom_right().y)];
            for ((low, high, speed), (first, last)) in axes.iter_mut().zip(ends) {
                *low = low.min(first as f64 - *speed * later as f64);
                *high = high.max(last as f64 - *speed * later as f64);
            }
        }
        Self(axes)
    }

    /// If this course from `place`, and the `other` from its own, ever come near enough to share a neighbour:
    /// after how many generations that begins.
    #[inline]
    pub fn meeting(&self, place: Cell, other: &Self, other_place: Cell) -> Option<f64> {
        let offset = |of: fn(Cell) -> i64| of(other_place).saturating_sub(of(place)) as f64;
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for (axis, offset) in [offset(|cell| cell.x), offset(|cell| cell.y)].into_iter().enumerate() {
            let ((low, high, speed), (other_low, other_high, other_speed)) = (self.0[axis], other.0[axis]);
            // They are near while this one has gained between so much and so much on the other.
            let (least, most) = (offset + other_low - high - REACH, offset + other_high - low + REACH);
            let gain = speed - other_speed;
            if gain.abs() > 1e-12 {
                from = (least / gain).min(most / gain).max(from);
                until = (least / gain).max(most / gain).min(until);
            } else if least > 0.0 || most < 0.0 {
                return None;
            }
        }
        (from <= until).then_some(from)
    }

    /// For each axis, two ends that overlap those of any box within reach.
    fn ends(&self) -> [[i128; 2]; 2] {
        self.0
            .map(|(low, high, _)| [(low - REACH / 2.0).floor() as i128, (high + REACH / 2.0).ceil() as i128])
    }
}

/// An object, and its projection on the line of the sweep.
struct Projected<'a> {
    span: RangeInclusive<i128>,
    course: &'a Course,
    place: Cell,
}

/// Projects across the direction in which one class gains on another. Of equal objects in one lane, the
/// hindmost meets whatever the others do. `way` is 1 for the class that gains, and -1 for the other.
fn lanes<'a>(class: &'a [(Course, &[Cell])], [right, down]: [i128; 2], way: i128) -> Vec<Projected<'a>> {
    let lane = |x: i128, y: i128| x * down - y * right;
    let lane_of = |place: &Cell| lane(place.x.into(), place.y.into());
    let mut projected = Vec::new();
    for (course, places) in class {
        let [columns, rows] = course.ends();
        let mut corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| lane(columns[x], rows[y]));
        corners.sort_unstable();
        let mut places = places.to_vec();
        places.sort_unstable_by_key(|at| {
            (lane_of(at), way * (i128::from(at.x) * right + i128::from(at.y) * down))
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

/// For objects that keep their distances: cuts the plane into upright strips, and lays those end to end.
fn strips<'a>(class: &'a [(Course, &[Cell])]) -> Vec<Projected<'a>> {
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

/// Whether one of the first side meets one of the second.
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
