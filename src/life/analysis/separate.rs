//! Taking a pattern apart into the smallest pieces that would evolve the same by themselves.
//!
//! Each cell starts as its own group, and the pattern is run. A cell joins the groups that it touches
//! or was born of. Groups that are merely near each other are joined only if one of them, left alone,
//! would give a birth that the other prevents. So a traffic light is four blinkers.

use hashbrown::{HashMap, HashSet};

use super::{
    Unknown, least_common_multiple,
    object::{Object, PhasedRule},
};
use crate::{
    life::{Bounds, Cell},
    progress::Progress,
};

type Group = u32;
const DEAD: Group = Group::MAX;

/// The group of each cell of a 3x3 square, in the order of the bits of its number.
type Square = [Group; 9];

fn number_of(square: Square, counts: impl Fn(Group) -> bool) -> u16 {
    (0..9).map(|bit| u16::from(square[bit] != DEAD && counts(square[bit])) << bit).sum()
}

/// Union-find, with path splitting: for each group, one that it has joined, or itself.
struct DisjointSets(Vec<Group>);

impl DisjointSets {
    fn of(&mut self, mut group: Group) -> Group {
        while group != DEAD && self.0[group as usize] != group {
            let next = self.0[group as usize];
            (self.0[group as usize], group) = (self.0[next as usize], next);
        }
        group
    }

    /// The lower always leads, so the result does not depend on the order of joining.
    fn join(&mut self, first: Group, second: Group) -> Group {
        let (first, second) = (self.of(first), self.of(second));
        self.0[first.max(second) as usize] = first.min(second);
        first.min(second)
    }
}

/// The groups that `cells`, at the time `start`, have become after `window` generations. It is as long
/// again before the groups are final.
pub(super) fn groups(
    cells: &[Cell],
    start: u64,
    window: u64,
    rule: PhasedRule,
    progress: &Progress,
) -> Result<Vec<Vec<Cell>>, Unknown> {
    let mut sets = DisjointSets((0..cells.len() as Group).collect());
    let mut live: Vec<(Cell, Group)> = cells.iter().copied().zip(0..).collect();
    let (mut midway, mut contacts) = (Vec::new(), HashSet::<(Square, u64)>::new());
    let mut squares = HashMap::<Cell, Square>::new();
    let is_seen = [0, 1, 2, 3, 4, 5, 6, 7, 8]
        .map(|bit| bit == 4 || rule.tables.iter().any(|table| table.depends_on(1 << bit)));
    for time in start..start + 2 * window {
        if progress.is_cancelled() {
            return Err(Unknown::Cancelled);
        }
        if time == start + window {
            midway.clone_from(&live);
        }
        for (cell, group) in live.drain(..) {
            let group = sets.of(group);
            for (bit, neighbour) in cell.around(1).enumerate().filter(|&(bit, _)| is_seen[bit]) {
                squares.entry(neighbour).or_insert([DEAD; 9])[bit] = group;
            }
        }
        let table = rule.at(time);
        for (cell, square) in squares.drain() {
            let lives = table.is_alive_next(number_of(square, |_| true));
            let mut present = square.into_iter().filter(|&group| group != DEAD);
            let Some(first) = present.next() else { continue };
            let mut others = present.filter(|&group| group != first);
            if lives || square[4] != DEAD {
                let group = others.fold(first, |joined, other| sets.join(joined, other));
                live.extend(lives.then_some((cell, group)));
            } else if others.next().is_some() {
                contacts.insert((square, time % rule.phase_count()));
            }
        }
    }
    join_those_that_prevent_births(&mut sets, contacts.into_iter().collect(), rule);

    let mut members: Vec<(Group, Cell)> =
        midway.into_iter().map(|(cell, group)| (sets.of(group), cell)).collect();
    members.sort_unstable();
    Ok(members
        .chunk_by(|a, b| a.0 == b.0)
        .map(|group| group.iter().map(|&(_, cell)| cell).collect())
        .collect())
}

/// Each of the `contacts` is a square, with its time, whose dead centre stayed dead.
fn join_those_that_prevent_births(
    sets: &mut DisjointSets,
    mut contacts: Vec<(Square, u64)>,
    rule: PhasedRule,
) {
    contacts.sort_unstable();
    let fertile = |square: Square, time: u64| {
        let gives_birth =
            move |&group: &Group| rule.at(time).is_alive_next(number_of(square, |other| other == group));
        square.into_iter().filter(gives_birth)
    };
    loop {
        let needy: HashSet<Group> = contacts
            .iter()
            .flat_map(|&(square, time)| fertile(square.map(|group| sets.of(group)), time))
            .collect();
        if needy.is_empty() {
            return;
        }
        for &(square, time) in &contacts {
            let square = square.map(|group| sets.of(group));
            let Some(group) = fertile(square, time).next() else { continue };
            // A neighbour that could not stand alone either is the likeliest partner.
            let others = square.into_iter().filter(|&other| other != DEAD && other != group);
            if let Some(partner) = others.min_by_key(|other| !needy.contains(other)) {
                sets.join(group, partner);
            }
        }
    }
}

/// The objects that `cells` are at the time `start`, if they are all periodic within `window`.
pub(super) fn objects(
    cells: &[Cell],
    start: u64,
    window: u64,
    rule: PhasedRule,
    progress: &Progress,
) -> Result<Option<Vec<Object>>, Unknown> {
    let groups = groups(cells, start, window, rule, progress)?.into_iter();
    let objects: Option<Vec<Object>> =
        groups.map(|group| Object::of(group, start + window, rule, window)).collect();
    // Objects that came to be during the window would be joined through their common past.
    Ok(objects.filter(|objects| {
        let earlier: HashSet<Cell> = objects.iter().flat_map(|object| object.at(start)).collect();
        earlier.len() == cells.len() && cells.iter().all(|cell| earlier.contains(cell))
    }))
}

/// Why objects that have kept apart so far may not always.
#[derive(PartialEq)]
pub(super) enum Risk {
    Collision,
    /// Two neighbours have not yet been seen in every combination of their phases.
    UnseenPhases,
}

/// `watched` is for how many generations before `now` the objects are known to have kept apart.
pub(super) fn risk(objects: &[Object], now: u64, watched: u64) -> Option<Risk> {
    let paths: Vec<Path> = objects.iter().map(|object| Path::of(object, now)).collect();
    let all = || objects.iter().map(|object| object.motion).zip(&paths);
    // Still lifes and blinkers, which are nearly all, need not be compared with each other.
    all().filter(|(motion, _)| motion.moves() || motion.period > 2).find_map(|(motion, path)| {
        all().find_map(|(other, other_path)| {
            if !motion.has_velocity_of(other) {
                return path.meets(other_path).then_some(Risk::Collision);
            }
            let is_unseen = least_common_multiple(motion.period, other.period) > watched;
            (is_unseen && path.meets(other_path)).then_some(Risk::UnseenPhases)
        })
    })
}

/// A box that moves evenly and always holds an object: for each axis, its two ends and its speed.
struct Path([(f64, f64, f64); 2]);

impl Path {
    fn of(object: &Object, now: u64) -> Self {
        let motion = object.motion;
        let mut axes =
            [motion.dx, motion.dy].map(|cells| (f64::MAX, f64::MIN, cells as f64 / motion.period as f64));
        for later in 0..motion.period {
            let Some(bounds) = Bounds::around(object.at(now + later)) else { continue };
            let ends = [(bounds.x, bounds.bottom_right().x), (bounds.y, bounds.bottom_right().y)];
            for ((low, high, speed), (first, last)) in axes.iter_mut().zip(ends) {
                *low = low.min(first as f64 - *speed * later as f64);
                *high = high.max(last as f64 - *speed * later as f64);
            }
        }
        Self(axes)
    }

    /// Whether the two ever come near enough to share a neighbour.
    fn meets(&self, other: &Self) -> bool {
        const REACH: f64 = 2.001;
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for ((low, high, speed), (other_low, other_high, other_speed)) in self.0.into_iter().zip(other.0) {
            // They are near while this one has gained between so much and so much on the other.
            let (least, most, gain) =
                (other_low - high - REACH, other_high - low + REACH, speed - other_speed);
            if gain.abs() > 1e-12 {
                from = (least / gain).min(most / gain).max(from);
                until = (least / gain).max(most / gain).min(until);
            } else if least > 0.0 || most < 0.0 {
                return false;
            }
        }
        from <= until
    }
}
