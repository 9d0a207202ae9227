//! Taking a pattern apart into the smallest pieces that would evolve the same by themselves.
//!
//! Each cell starts as its own group, and the pattern is run. A cell joins the groups that it touches
//! or was born of. Groups that are merely near each other are joined only if one of them, left alone,
//! would give a birth that the other prevents. So a traffic light is four blinkers.

use std::array;

use hashbrown::HashSet;

use super::{
    Unknown,
    object::Objects,
    squares::{DEAD, PhasedRule, Square, for_each_square, number_of},
};
use crate::{
    life::{Cell, limit::Memory},
    progress::Progress,
};

/// The longest period of an object among others.
pub(super) const MAX_WINDOW: u64 = 2048;
/// Bounds the cells times the generations that are followed one cell at a time.
pub(super) const MAX_EFFORT: u64 = 20_000_000;
/// However many cells there are, all the common objects are given time to repeat.
const MIN_WINDOW: u64 = 32;
/// For each cell: three lists of cells with their groups, one of which may be twice as long as it needs
/// to be, and the sets.
const BYTES_PER_CELL: usize = 4 * size_of::<(Cell, Group)>();

type Group = u32;

/// A square of groups whose dead centre stayed dead, and whether the time was odd.
type Contact = (Square, u8);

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

/// Cells, each with its group.
#[derive(Clone, Default)]
pub(super) struct Groups {
    cells: Vec<Cell>,
    groups: Vec<Group>,
}

impl Groups {
    /// What the sorted `cells`, at the time `start`, have become after `window` generations. It is as long
    /// again before the groups are final.
    pub fn of(
        cells: &[Cell],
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
            let left = memory.less(contacts.capacity() * size_of::<Contact>());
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

    fn next(
        &self,
        time: u64,
        rule: PhasedRule,
        sets: &mut DisjointSets,
        contacts: &mut Vec<Contact>,
    ) -> Self {
        let table = rule.at(time);
        let is_seen: [bool; 9] =
            array::from_fn(|bit| bit == 4 || rule.tables.iter().any(|table| table.depends_on(1 << bit)));
        let mut next = Self {
            cells: Vec::with_capacity(self.cells.len()),
            groups: Vec::with_capacity(self.cells.len()),
        };
        for_each_square(&self.cells, |centre, indices| {
            let square: Square = array::from_fn(|bit| match indices[bit] {
                index if index != DEAD && is_seen[bit] => sets.of(self.groups[index as usize]),
                _ => DEAD,
            });
            let lives = table.is_alive_next(number_of(square, |_| true));
            let mut present = square.into_iter().filter(|&group| group != DEAD);
            let Some(first) = present.next() else { return };
            let mut others = present.filter(|&group| group != first);
            if lives || square[4] != DEAD {
                let group = others.fold(first, |joined, other| sets.join(joined, other));
                next.cells.extend(lives.then_some(centre));
                next.groups.extend(lives.then_some(group));
            } else if others.next().is_some() {
                contacts.push((square, (time % rule.phase_count()) as u8));
            }
        });
        next
    }

    /// The cells of each group, sorted.
    pub fn iter(&self) -> impl Iterator<Item = &[Cell]> {
        let mut rest = &self.cells[..];
        self.groups.chunk_by(|a, b| a == b).filter_map(move |group| rest.split_off(..group.len()))
    }
}

fn join_those_that_prevent_births(sets: &mut DisjointSets, mut contacts: Vec<Contact>, rule: PhasedRule) {
    contacts.sort_unstable();
    let fertile = |square: Square, time: u8| {
        let gives_birth = move |&group: &Group| {
            rule.at(time.into()).is_alive_next(number_of(square, |other| other == group))
        };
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

/// As near to `window` as there is time for.
pub(super) fn affordable(window: u64, cells: &[Cell]) -> u64 {
    window.min(MAX_WINDOW).min((MAX_EFFORT / cells.len().max(1) as u64).max(MIN_WINDOW)).max(4)
}

/// The objects that the sorted `cells` are at the time `start`, if they are all periodic within `window`.
pub(super) fn objects(
    cells: &[Cell],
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
    // Objects that came to be during the window would be joined through their common past.
    Ok(objects.filter(|objects| {
        let mut earlier: Vec<Cell> = objects.at(start).take(cells.len() + 1).collect();
        earlier.sort_unstable();
        earlier == cells
    }))
}
