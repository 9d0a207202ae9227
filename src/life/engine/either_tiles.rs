//! Runs the small tiles or the large ones, whichever has less to do for the pattern as it is.

use super::{
    Activity, Engine, Stepper,
    circuit::Circuit,
    forward_to_inner, has_passed,
    small_tiles::{self, SmallTiles},
    tiles::Tiles,
    vectors::Instructions,
};
use crate::{
    life::{Bounds, Cell, LimitError, Pattern, Rule, cell_set::CellSet, limit::Memory},
    platform::Instant,
};

/// The generations before the first review. Each later one comes after a quarter as many again as there have been.
const FIRST_REVIEW: u128 = 32;
/// A change of size must promise to be this many times as fast.
const MARGIN: f64 = 1.2;
/// From this population on, it matters that the small tiles take three times the memory where cells are dense.
const MANY_CELLS: u128 = 100_000;

enum Size {
    Small(Box<SmallTiles>),
    Large(Box<Tiles>),
}

pub(super) struct EitherTiles {
    size: Size,
    rule: Rule,
    /// With which a rule whose background flashes is loaded again.
    generation: u128,
    /// Generations since loading, and how many of them there will be at the next review.
    age: u128,
    next_review: u128,
    memory: Memory,
    threads: Option<usize>,
}

impl EitherTiles {
    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        // At first, all that is alive is awake.
        let (leaves, blocks) = (pattern.cells.sum_over_leaves(|_| 1), pattern.cells.block_count());
        Ok(Self {
            size: Size::load(pattern, leaves <= 6 * blocks, memory)?,
            rule: pattern.rule,
            generation: pattern.generation,
            age: 0,
            next_review: FIRST_REVIEW,
            memory,
            threads: None,
        })
    }

    fn inner(&self) -> &dyn Stepper {
        match &self.size {
            Size::Small(tiles) => &**tiles,
            Size::Large(tiles) => &**tiles,
        }
    }

    fn inner_mut(&mut self) -> &mut dyn Stepper {
        match &mut self.size {
            Size::Small(tiles) => &mut **tiles,
            Size::Large(tiles) => &mut **tiles,
        }
    }

    /// Moves the cells to the other size, and tells whether they fitted there.
    pub fn switch(&mut self) -> bool {
        let pattern = Pattern {
            cells: self.snapshot(),
            rule: self.rule,
            generation: self.generation.wrapping_add(self.age),
            ..Pattern::default()
        };
        let meanwhile = self.memory.less(self.bytes() + pattern.cells.nodes().bytes());
        let Ok(other) = Size::load(&pattern, matches!(self.size, Size::Large(_)), meanwhile) else {
            return false;
        };
        self.size = other;
        self.set_memory(self.memory);
        self.set_threads(self.threads);
        true
    }

    /// About how many nanoseconds a generation takes with the small tiles, and with the large.
    fn costs(&self, Activity { small, large }: Activity) -> [f64; 2] {
        let rule_cost = Circuit::unless_conway([self.rule.table()]).map(|[circuit]| circuit.cost() as f64);
        let (each_small, each_large, least_for_thread) =
            rule_cost.map_or((10.0, 55.0, 256), |cost| (12.0 + 0.1 * cost, 55.0 + 1.4 * cost, 64));
        let each_large = each_large * if Instructions::best().has_wide_vectors() { 0.45 } else { 1.0 };
        let cores = self.threads.unwrap_or_else(super::pool::cores);
        let threads = |most: usize| most.clamp(1, cores) as f64;
        [
            small as f64 * each_small
                / threads(small_tiles::max_threads(small, rule_cost.is_some())).powf(0.6),
            60.0 + large as f64 * each_large / threads(large / least_for_thread).powf(0.8),
        ]
    }

    fn review(&mut self, remaining: &mut u128) -> Result<(), LimitError> {
        let before = *remaining;
        let activity = match &mut self.size {
            Size::Small(tiles) => Ok(Some(tiles.activity())),
            // Those next to a change are awake too.
            Size::Large(tiles) => tiles
                .measure_activity(remaining)
                .map(|found| found.map(|found| Activity { small: found.small * 5 / 4, ..found })),
        };
        self.age += before - *remaining;
        self.next_review = self.age.saturating_add((self.age / 4).max(FIRST_REVIEW));
        let Some([small, large]) = activity?.map(|activity| self.costs(activity)) else { return Ok(()) };
        let is_small = matches!(self.size, Size::Small(_));
        let (own, other, dense_bytes_per_cell) = if is_small { (small, large, 6) } else { (large, small, 3) };
        let is_dense = self.population() > MANY_CELLS.max(self.bytes() as u128 / dense_bytes_per_cell);
        // It is taken to go on as it is for as long again, or to the end of what was asked if that is longer.
        let gain = (own - MARGIN * other) * (*remaining as f64).clamp(self.age as f64, 4.0 * self.age as f64);
        // A switch costs some nanoseconds for each byte.
        let pays = gain > 3.0 * self.bytes() as f64;
        if (is_dense && is_small) || (!is_dense && pays) {
            self.switch();
        }
        Ok(())
    }
}

impl Size {
    fn load(pattern: &Pattern, is_small: bool, memory: Memory) -> Result<Self, LimitError> {
        Ok(if is_small {
            Self::Small(SmallTiles::load(pattern, memory)?.into())
        } else {
            Self::Large(Tiles::load(pattern, memory)?.into())
        })
    }
}

impl Stepper for EitherTiles {
    forward_to_inner!();

    fn set_memory(&mut self, memory: Memory) {
        self.memory = memory;
        self.inner_mut().set_memory(memory);
    }

    fn set_threads(&mut self, threads: Option<usize>) {
        self.threads = threads;
        self.inner_mut().set_threads(threads);
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        while *remaining > 0 {
            let asked = (self.next_review.saturating_sub(self.age)).min(*remaining);
            let mut left = asked;
            let result = self.inner_mut().advance(&mut left, deadline);
            (*remaining, self.age) = (*remaining - (asked - left), self.age + (asked - left));
            result?;
            if self.age >= self.next_review && *remaining > 0 {
                self.review(remaining)?;
            }
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
