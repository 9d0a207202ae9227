//! Object separation: splitting a pattern into the smallest groups of cells that would evolve in the same way
//! alone.
//!
//! Each cell starts in a group of its own, and the pattern is run. A cell that is alive, or is being born,
//! joins the groups of all its live neighbours (union-find). Groups that only share a dead neighbour are
//! joined only if one of them, left alone, would give a birth there that the other prevents. So a traffic
//! light is four blinkers, but a pulsar is one object.
//!
//! Under a Generations rule, a dying cell joins and is joined as a live one is. That puts it in the group of
//! any cell whose birth it blocks, and counts parts that touch as one object, as apgsearch does.

use std::array;

use hashbrown::HashSet;

use super::{
    Unknown,
    object::Objects,
    squares::{DEAD, Neighbourhood, PhasedRule, for_each_square, number_of},
    state_cell::StateCell,
};
use crate::{life::limit::Memory, progress::Progress};

/// The longest period that an object can have and still be separated from others.
pub(super) const MAX_WINDOW: u64 = 2048;
/// The limit on cells multiplied by generations, for work that follows each cell. It is an estimate, which
/// trades waiting against the periods that are found in a large pattern.
pub(super) const MAX_EFFORT: u64 = 20_000_000;
/// The window is never cut below this to save effort, so that all the common objects have time to repeat.
const MIN_WINDOW: u64 = 32;
/// The memory for each cell: three lists of cells with their groups, one of which may have twice the capacity
/// that it needs, and the disjoint sets.
const BYTES_PER_CELL: usize = 4 * size_of::<(StateCell, Group)>();

type Group = u32;

/// The groups of the live cells around a dead centre that stayed dead, and the rule's phase then.
type Encounter = (Neighbourhood, u8);

/// Union-find with path splitting. Each group points to one that it has joined, or to itself.
struct DisjointSets(Vec<Group>);

impl DisjointSets {
    /// Returns the representative of `group`.
    fn of(&mut self, mut group: Group) -> Group {
        while group != DEAD && self.0[group as usize] != group {
            let next = self.0[group as usize];
            (self.0[group as usize], group) = (self.0[next as usize], next);
        }
        group
    }

    /// Merges two groups. The lower number becomes the representative, so the order of joining does not
    /// matter.
    fn join(&mut self, first: Group, second: Group) -> Group {
        let (first, second) = (self.of(first), self.of(second));
        self.0[first.max(second) as usize] = first.min(second);
        first.min(second)
    }
}

/// Cells, each with its group.
#[derive(Clone, Default)]
pub(super) struct Groups {
    cells: Vec<StateCell>,
    groups: Vec<Group>,
}

impl Groups {
    /// Runs the sorted `cells` from the time `start`, and returns the generation `window` later, in groups.
    /// The run goes on for a second window, to see every interaction between those groups.
    pub fn of(
        cells: &[StateCell],
        start: u64,
        window: u64,
        rule: PhasedRule,
        memory: Memory,
        progress: &Progress,
    ) -> Result<Self, Unknown> {
        memory.fits(cells.len(), BYTES_PER_CELL)?;
        let mut sets = DisjointSets((0..cells.len() as Group).collect());
        let mut live = Self { cells: cells.to_vec(), groups: sets.0.clone() };
        let (mut midway, mut contacts) = (Self::default(), Vec::new());
        let mut distinct_contacts = 0;
        for time in start..start + 2 * window {
            if progress.is_cancelled() {
                return Err(Unknown::Cancelled);
            }
            if time == start + window {
                midway = live.clone();
            }
            live = live.next(time, rule, &mut sets, &mut contacts);
            if contacts.len() > 2 * distinct_contacts {
                contacts.sort_unstable();
                contacts.dedup();
                distinct_contacts = contacts.len();
            }
            let left = memory.less(contacts.capacity() * size_of::<Encounter>());
            left.fits(live.cells.len(), BYTES_PER_CELL)?;
        }
        drop(live);
        join_those_that_prevent_births(&mut sets, contacts, rule);

        let mut members: Vec<_> =
            midway.groups.into_iter().map(|group| sets.of(group)).zip(midway.cells).collect();
        members.sort_unstable();
        let (groups, cells) = members.into_iter().unzip();
        Ok(Self { cells, groups })
    }

    /// Returns the next generation, joining the groups that interact and recording the other `contacts`.
    fn next(
        &self,
        time: u64,
        rule: PhasedRule,
        sets: &mut DisjointSets,
        contacts: &mut Vec<Encounter>,
    ) -> Self {
        let is_seen: [bool; 9] =
            array::from_fn(|bit| bit == 4 || rule.tables.iter().any(|table| table.depends_on(1 << bit)));
        let mut next = Self {
            cells: Vec::with_capacity(self.cells.len()),
            groups: Vec::with_capacity(self.cells.len()),
        };
        for_each_square(&self.cells, |cell, indices| {
            let square: Neighbourhood = array::from_fn(|bit| match indices[bit] {
                index if index != DEAD && is_seen[bit] => sets.of(self.groups[index as usize]),
                _ => DEAD,
            });
            let state = rule.next_state(&self.cells, indices, time);
            let mut present = square.into_iter().filter(|&group| group != DEAD);
            let Some(first) = present.next() else { return };
            let mut others = present.filter(|&group| group != first);
            if state > 0 || square[4] != DEAD {
                let group = others.fold(first, |joined, other| sets.join(joined, other));
                if state > 0 {
                    next.cells.push(StateCell { cell, state });
                    next.groups.push(group);
                }
            } else if others.next().is_some() {
                let is_dying =
                    |bit: usize| square[bit] != DEAD && self.cells[indices[bit] as usize].state > 1;
                let alive = array::from_fn(|bit| if is_dying(bit) { DEAD } else { square[bit] });
                contacts.push((alive, (time % rule.phase_count()) as u8));
            }
        });
        next
    }

    /// Returns the cells of each group, sorted.
    pub fn iter(&self) -> impl Iterator<Item = &[StateCell]> {
        let mut rest = &self.cells[..];
        self.groups.chunk_by(|a, b| a == b).filter_map(move |group| rest.split_off(..group.len()))
    }
}

/// Joins each group that would give a birth if it were alone to a neighbour that prevents it, until none is
/// left.
fn join_those_that_prevent_births(sets: &mut DisjointSets, mut contacts: Vec<Encounter>, rule: PhasedRule) {
    contacts.sort_unstable();
    let fertile = |square: Neighbourhood, time: u8| {
        let gives_birth = move |&group: &Group| {
            rule.at(time.into()).is_alive_next(number_of(square, |other| other == group))
        };
        square.into_iter().filter(gives_birth)
    };
    loop {
        let dependent: HashSet<Group> = contacts
            .iter()
            .flat_map(|&(square, time)| fertile(square.map(|group| sets.of(group)), time))
            .collect();
        if dependent.is_empty() {
            return;
        }
        for &(square, time) in &contacts {
            let square = square.map(|group| sets.of(group));
            let Some(group) = fertile(square, time).next() else { continue };
            // A neighbour that could not stand alone either is the likeliest partner.
            let others = square.into_iter().filter(|&other| other != DEAD && other != group);
            if let Some(partner) = others.min_by_key(|other| !dependent.contains(other)) {
                sets.join(group, partner);
            }
        }
    }
}

/// Returns the window nearest to `window` that the limits on effort allow for these `cells`.
pub(super) fn affordable(window: u64, cells: &[StateCell]) -> u64 {
    window.min(MAX_WINDOW).min((MAX_EFFORT / cells.len().max(1) as u64).max(MIN_WINDOW)).max(4)
}

/// Returns the objects that the sorted `cells` form at the time `start`, if all of them repeat within
/// `window`.
pub(super) fn objects(
    cells: &[StateCell],
    start: u64,
    window: u64,
    rule: PhasedRule,
    memory: Memory,
    progress: &Progress,
) -> Result<Option<Objects>, Unknown> {
    let memory = memory.less(size_of_val(cells));
    let groups = Groups::of(cells, start, window, rule, memory, progress)?;
    let left = memory.less(cells.len() * BYTES_PER_CELL);
    let objects = Objects::of(groups.iter(), start + window, rule, window, left)?;
    // Objects that formed during the window would be joined through their common past, so they must all have
    // been there at the start.
    Ok(objects.filter(|objects| {
        let mut earlier: Vec<StateCell> = objects.at(start).take(cells.len() + 1).collect();
        earlier.sort_unstable();
        earlier == cells
    }))
}
