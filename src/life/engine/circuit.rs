//! Any rule as bitwise logic, so that it too runs on whole vectors of cells.
//!
//! Most of a rule is settled by counting, which adders do cheaply. Where squares with the same count
//! have different fates, a decision diagram picks out the *exceptions*: a list of steps, each looking
//! at one of the nine cells, or a bit of their count, to choose between two earlier results.
//! It needs to be right only for those
//! counts, which keeps it short: none for Life-like rules, and about 140 for the most tangled.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use fearless_simd::prelude::*;

use super::gates::{add, select};
use crate::life::rule::{CENTRE, Table};

/// An answer for each number of live cells in the square, with a dead and with a live centre.
type ByCount<T> = [[T; 2]; 10];

const INPUTS: usize = 9 + 3;

#[derive(Clone, Copy)]
struct Step {
    /// One of the nine cells in reading order, or after those a bit of their count.
    cell: usize,
    /// Results 0 and 1 are all dead and all alive, and the steps' own follow.
    if_dead: usize,
    if_alive: usize,
    /// Whether anything but the next step uses the result.
    is_kept: bool,
}

#[derive(Clone)]
pub(super) struct Circuit {
    usual: ByCount<bool>,
    has_exceptions: ByCount<bool>,
    /// The last result is set for the exceptions.
    steps: Vec<Step>,
}

impl Circuit {
    pub fn new(table: Table) -> Self {
        let class = |square: u16| (square.count_ones() as usize, usize::from(square & CENTRE != 0));
        let mut votes: ByCount<[u32; 2]> = Default::default();
        for square in 0..512 {
            let (count, centre) = class(square);
            votes[count][centre][usize::from(table.is_alive_next(square))] += 1;
        }
        let usual = votes.map(|both| both.map(|[dead, alive]| alive > dead));
        let has_exceptions = votes.map(|both| both.map(|[dead, alive]| dead > 0 && alive > 0));
        let of_class = |answers: ByCount<bool>| {
            Table::from_fn(|square| answers[class(square).0][class(square).1]).words()
        };

        let (fates, usual_fates) = (table.words(), of_class(usual));
        let diagram = Diagram {
            wanted: std::array::from_fn(|word| fates[word] ^ usual_fates[word]),
            cells: std::array::from_fn(|cell| {
                let bit = |square: u16| {
                    if cell < 9 { u32::from(square >> (8 - cell)) } else { square.count_ones() >> (cell - 9) }
                };
                Table::from_fn(|square| bit(square) & 1 == 1).words()
            }),
            results: vec![[0; 8], [u64::MAX; 8]],
            steps: Vec::new(),
        };
        let matters = of_class(has_exceptions);
        let steps_for = |order: &[usize]| {
            let mut diagram = diagram.clone();
            diagram.decide(matters, order);
            diagram.steps
        };
        // The order in which cells are looked at changes the length, so move each to its best place.
        let mut order = vec![11, 10, 9, 4, 1, 7, 3, 5, 0, 8, 2, 6];
        for cell in (0..INPUTS).cycle().take(2 * INPUTS) {
            order.retain(|&other| other != cell);
            let with_cell_at = |place: usize| [&order[..place], &[cell], &order[place..]].concat();
            order =
                (0..INPUTS).map(with_cell_at).min_by_key(|order| steps_for(order).len()).unwrap_or_default();
        }
        let mut steps = steps_for(&order);

        if let Some(last) = steps.last_mut() {
            last.is_kept = true;
        }
        Self { usual, has_exceptions, steps }
    }

    /// The circuit for vectors like `zero`, `N` at a time.
    #[inline(always)]
    pub fn on<S: Simd, V: SimdInt<S>, const N: usize>(&self, zero: V) -> Wired<'_, V, N> {
        let masks =
            |answers: ByCount<bool>| answers.map(|both| both.map(|answer| if answer { !zero } else { zero }));
        let mut results = vec![[!zero; N]; self.steps.len() + 2];
        results[0] = [zero; N];
        Wired {
            usual: masks(self.usual),
            has_exceptions: masks(self.has_exceptions),
            steps: &self.steps,
            results,
        }
    }
}

/// A set of 3x3 squares, one bit for each.
type Squares = [u64; 8];

#[derive(Clone)]
struct Diagram {
    wanted: Squares,
    /// The squares in which each input is set.
    cells: [Squares; INPUTS],
    results: Vec<Squares>,
    steps: Vec<Step>,
}

impl Diagram {
    /// A result that is as wanted on the squares that matter, looking at cells in `order`.
    fn decide(&mut self, matters: Squares, order: &[usize]) -> usize {
        let is_right =
            |result: &Squares| (0..8).all(|word| (result[word] ^ self.wanted[word]) & matters[word] == 0);
        if let Some(known) = self.results.iter().position(is_right) {
            return known;
        }
        // With no cell left to look at, one square matters, and a constant was right.
        let (cell, alive) = (order[0], self.cells[order[0]]);
        let half = |is_alive: u64| std::array::from_fn(|word| matters[word] & (alive[word] ^ !is_alive));
        let (dead_half, alive_half): (Squares, Squares) = (half(0), half(u64::MAX));
        if dead_half == [0; 8] || alive_half == [0; 8] {
            return self.decide(matters, &order[1..]);
        }
        let (if_dead, if_alive) = (self.decide(dead_half, &order[1..]), self.decide(alive_half, &order[1..]));
        if if_dead == if_alive {
            return if_dead;
        }
        self.results.push(std::array::from_fn(|word| {
            self.results[if_dead][word] & !alive[word] | self.results[if_alive][word] & alive[word]
        }));
        let previous = self.results.len() - 2;
        for input in [if_dead, if_alive].into_iter().filter(|&input| input >= 2 && input != previous) {
            self.steps[input - 2].is_kept = true;
        }
        self.steps.push(Step { cell, if_dead, if_alive, is_kept: false });
        self.results.len() - 1
    }
}

pub(super) struct Wired<'a, V, const N: usize> {
    usual: ByCount<V>,
    has_exceptions: ByCount<V>,
    steps: &'a [Step],
    results: Vec<[V; N]>,
}

impl<V: Copy, const N: usize> Wired<'_, V, N> {
    /// Applies the rule. `cells` gives the `N` vectors at each of the nine places.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, cells: [&[V; N]; 9]) -> [V; N]
    where
        V: SimdInt<S>,
    {
        let mut next = *cells[4];
        let mut counts = [next; 4];
        for index in 0..N {
            let (above, middle, below) = (
                add(cells[0][index], cells[1][index], cells[2][index]),
                add(cells[3][index], cells[4][index], cells[5][index]),
                add(cells[6][index], cells[7][index], cells[8][index]),
            );
            let ((ones, carry), (twos, fours)) =
                (add(above.0, middle.0, below.0), add(above.1, middle.1, below.1));
            let count = [ones, carry ^ twos, fours ^ (carry & twos), fours & carry & twos];
            next[index] = look_up(&self.usual, cells[4][index], count);
            for (bits, bit) in counts.iter_mut().zip(count) {
                bits[index] = bit;
            }
        }
        if self.steps.is_empty() {
            return next;
        }

        // Most steps use the result before theirs, which stays in registers, and all dead.
        let mut latest = self.results[1];
        for (result, &Step { cell, if_dead, if_alive, is_kept }) in (2..).zip(self.steps) {
            let cell = if cell < 9 { cells[cell] } else { &counts[cell - 9] };
            if if_dead != result - 1 && if_alive != result - 1 {
                latest = self.results[if_dead.max(if_alive)];
            }
            // Of two different results, the one in hand is the later.
            let other = &self.results[if_dead.min(if_alive)];
            match (if_dead, if_alive) {
                (0, _) => {
                    for index in 0..N {
                        latest[index] &= cell[index]
                    }
                }
                (_, 0) => {
                    for index in 0..N {
                        latest[index] &= !cell[index]
                    }
                }
                _ if if_dead < if_alive => {
                    for index in 0..N {
                        latest[index] = select(cell[index], other[index], latest[index])
                    }
                }
                _ => {
                    for index in 0..N {
                        latest[index] = select(cell[index], latest[index], other[index])
                    }
                }
            }
            if is_kept {
                self.results[result] = latest;
            }
        }

        let exceptions = &self.results[self.steps.len() + 1];
        for index in 0..N {
            let count = [counts[0][index], counts[1][index], counts[2][index], counts[3][index]];
            next[index] ^= exceptions[index] & look_up(&self.has_exceptions, cells[4][index], count);
        }
        next
    }
}

/// The count is given as its four bits.
#[inline(always)]
fn look_up<S: Simd, V: SimdInt<S>>(
    answers: &ByCount<V>,
    centre: V,
    [ones, twos, fours, eights]: [V; 4],
) -> V {
    let pair = {
        #[inline(always)]
        |even: usize| {
            let ([dead, alive], [dead_odd, alive_odd]) = (answers[even], answers[even + 1]);
            select(ones, select(centre, dead, alive), select(centre, dead_odd, alive_odd))
        }
    };
    select(eights, select(fours, select(twos, pair(0), pair(2)), select(twos, pair(4), pair(6))), pair(8))
}
