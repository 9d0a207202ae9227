//! The clauses that tie a cell to its neighbourhood in the generation before.
//!
//! A rule that only counts neighbours is stated through counts of *dominoes*: pairs of adjacent cells, each with two
//! literals, "at least one is alive" and "both are". The dominoes lie on a fixed tiling of the plane, so each is
//! shared by several neighbourhoods, and what the solver learns about it serves them all. The picture is mirrored
//! for cells in odd columns or rows.
//!
//! ```text
//!    d  a a       a, b and c are dominoes
//!    c  *  e      * is the cell itself, and d and e are single cells
//!    c  b b
//! ```
//!
//! Of nine ways of grouping the cells that were tried, this was the fastest, and 1.4 times as fast as none. Any other
//! rule has each cell in a group of its own.
//!
//! Either way, the clauses are all the *prime implicates*: each rules out a largest box of counts that contradicts
//! the rule. With all of them, unit propagation finds every consequence that one neighbourhood has.

use batsat::Lit;

use super::formula::Formula;
use crate::life::{
    Cell,
    rule::{CENTRE, Table},
};

/// Cells by their offsets from the middle, which are counted together.
type Group = &'static [(i64, i64)];

const DOMINOES: &[Group] =
    &[&[(0, 0)], &[(0, 1), (1, 1)], &[(0, -1), (1, -1)], &[(-1, 0), (-1, 1)], &[(-1, -1)], &[(1, 0)]];
const SINGLES: &[Group] = &[
    &[(-1, -1)],
    &[(0, -1)],
    &[(1, -1)],
    &[(-1, 0)],
    &[(0, 0)],
    &[(1, 0)],
    &[(-1, 1)],
    &[(0, 1)],
    &[(1, 1)],
];

/// The ranges of a group's count. A group of one cell has the first three. Each range that is not a single count
/// comes after the two that it is the union of, which are given by their indices.
const RANGES: [(usize, usize, Option<[usize; 2]>); 6] = [
    (0, 0, None),
    (1, 1, None),
    (0, 1, Some([0, 1])),
    (2, 2, None),
    (1, 2, Some([1, 3])),
    (0, 2, Some([2, 3])),
];

pub(super) struct RuleClauses {
    groups: &'static [Group],
    /// Each literal is an index, and whether it is negated. The indices run through the literals of each group's
    /// count, and then the cell in the next generation.
    clauses: Vec<Vec<(usize, bool)>>,
}

impl RuleClauses {
    pub fn of(table: Table) -> Self {
        let only_counts = (0..512_u16).all(|square| {
            let lowest_neighbours = (1 << (square & !CENTRE).count_ones()) - 1_u16;
            let alike = (lowest_neighbours & (CENTRE - 1))
                | (lowest_neighbours & !(CENTRE - 1)) << 1
                | (square & CENTRE);
            table.is_alive_next(square) == table.is_alive_next(alike)
        });
        let groups = if only_counts { DOMINOES } else { SINGLES };
        let sizes: Vec<usize> = groups.iter().map(|group| group.len()).chain([1]).collect();
        let is_contradiction = |counts: &[usize]| {
            let alive = groups.iter().zip(counts).flat_map(|(group, &count)| &group[..count]);
            let square = alive.map(|(x, y)| 256_u16 >> (3 * (y + 1) + x + 1)).sum();
            table.is_alive_next(square) != (counts[groups.len()] == 1)
        };
        Self { groups, clauses: prime_implicates(&sizes, is_contradiction) }
    }

    /// Requires `next` to be what becomes of `cell`, where `at` gives the literal of each cell now.
    pub fn add_to(&self, formula: &mut Formula, cell: Cell, at: impl Fn(Cell, &Formula) -> Lit, next: Lit) {
        let is_mirrored = i64::from(self.groups.len() == DOMINOES.len());
        let [across, down] = [cell.x, cell.y].map(|place| 1 - 2 * (place & is_mirrored));
        let mut literals = Vec::with_capacity(10);
        for group in self.groups {
            let of = |index: usize| at(cell.moved(group[index].0 * across, group[index].1 * down), formula);
            if group.len() == 1 {
                literals.push(of(0));
            } else {
                let domino = [of(0), of(1)];
                literals.extend(formula.count_of(domino));
            }
        }
        literals.push(next);
        for clause in &self.clauses {
            formula.add(
                clause
                    .iter()
                    .map(|&(index, is_negated)| if is_negated { !literals[index] } else { literals[index] }),
            );
        }
    }
}

/// Returns a clause for each largest box of counts in which every point `is_contradiction`. A box has one of the
/// [`RANGES`] for each group, and is numbered with those as its digits.
fn prime_implicates(sizes: &[usize], is_contradiction: impl Fn(&[usize]) -> bool) -> Vec<Vec<(usize, bool)>> {
    // For each group: the weight of its digit, and the number of its ranges.
    let (mut digits, mut boxes) = (Vec::new(), 1);
    for size in sizes {
        digits.push((boxes, 3 * size));
        boxes *= 3 * size;
    }
    let ranges_of =
        |number: usize| digits.iter().map(move |&(weight, base)| (weight, base, number / weight % base));

    let mut is_ruled_out = Vec::with_capacity(boxes);
    for number in 0..boxes {
        let halves = ranges_of(number).find_map(|(weight, _, range)| {
            Some(RANGES[range].2?.map(|half| number - (range - half) * weight))
        });
        is_ruled_out.push(match halves {
            Some([first, second]) => is_ruled_out[first] && is_ruled_out[second],
            None => {
                is_contradiction(&ranges_of(number).map(|(_, _, range)| RANGES[range].0).collect::<Vec<_>>())
            }
        });
    }
    let can_grow = |number: usize| {
        ranges_of(number).any(|(weight, base, range)| {
            let is_wider =
                |&other: &usize| RANGES[other].0 <= RANGES[range].0 && RANGES[other].1 >= RANGES[range].1;
            (range + 1..base).filter(is_wider).any(|other| is_ruled_out[number + (other - range) * weight])
        })
    };
    let clause_against = |number: usize| {
        let (mut clause, mut first) = (Vec::new(), 0);
        for (&size, (_, _, range)) in sizes.iter().zip(ranges_of(number)) {
            // The literal `first + n` says that the count is more than `n`.
            let (low, high, _) = RANGES[range];
            clause.extend((low > 0).then(|| (first + low - 1, true)));
            clause.extend((high < size).then_some((first + high, false)));
            first += size;
        }
        clause
    };
    (0..boxes).filter(|&number| is_ruled_out[number] && !can_grow(number)).map(clause_against).collect()
}
