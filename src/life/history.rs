//! Rewinding to any generation since the last edit.
//!
//! Life cannot be run backwards, so an earlier generation is reached by running forward from a *checkpoint*
//! before it. When there are too many checkpoints they are thinned, so that they are dense near the present
//! generation and sparse far from it.

use std::{ops::RangeInclusive, time::Duration};

use super::{Pattern, limit::Memory};

/// The running time between two checkpoints. It is an estimate of the longest replay that a user does not
/// notice.
const EFFORT_PER_CHECKPOINT: Duration = Duration::from_millis(40);

/// These two limits are estimates, which trade memory against the time that a long rewind takes.
const MAX_CHECKPOINTS: usize = 200;
const MAX_BYTES: usize = 256 << 20;

/// The checkpoints of one run.
pub(crate) struct History {
    /// Sorted by generation. The first is the pattern as it was last edited, and is never dropped.
    checkpoints: Vec<Pattern>,
    /// The latest generation that has been seen since that edit.
    furthest: u128,
    /// How long the pattern has run since the last checkpoint.
    effort: Duration,
    max_bytes: usize,
}

impl Default for History {
    fn default() -> Self {
        Self::new(Pattern::default())
    }
}

impl History {
    pub fn new(origin: Pattern) -> Self {
        Self::within(origin, MAX_BYTES.min(Memory::default().cap() / 8))
    }

    pub fn within(origin: Pattern, max_bytes: usize) -> Self {
        Self { furthest: origin.generation, checkpoints: vec![origin], effort: Duration::ZERO, max_bytes }
    }

    pub fn origin(&self) -> &Pattern {
        &self.checkpoints[0]
    }

    /// Returns the generations that can be visited: from the last edit to the latest one seen since.
    pub fn span(&self) -> RangeInclusive<u128> {
        self.origin().generation..=self.furthest
    }

    /// Returns the latest checkpoint that is not after `generation`, or else the first.
    pub fn checkpoint_for(&self, generation: u128) -> &Pattern {
        &self.checkpoints[self.index_after(generation).saturating_sub(1)]
    }

    /// Records that `pattern` has been reached, after running for `effort` since the previous call. It
    /// becomes a checkpoint if one is due.
    pub fn note(&mut self, pattern: &Pattern, effort: Duration) {
        self.furthest = self.furthest.max(pattern.generation);
        self.effort += effort;
        if self.effort >= EFFORT_PER_CHECKPOINT {
            self.add_checkpoint(pattern.clone());
        }
    }

    /// Ends the span at `generation`.
    pub fn forget_after(&mut self, generation: u128) {
        self.checkpoints.truncate(self.index_after(generation).max(1));
        self.furthest = self.furthest.min(generation).max(self.origin().generation);
    }

    /// Adds `pattern`, a later generation, as a checkpoint.
    pub fn add_checkpoint(&mut self, pattern: Pattern) {
        let now = pattern.generation;
        (self.furthest, self.effort) = (self.furthest.max(now), Duration::ZERO);
        if self.checkpoint_for(now).generation != now {
            self.checkpoints.insert(self.index_after(now), pattern);
        }
        while self.checkpoints.len() > MAX_CHECKPOINTS || self.bytes() > self.max_bytes {
            self.checkpoints.remove(self.least_useful(now));
        }
    }

    /// Returns the memory that the checkpoints use. The first is not counted, because Undo and Reset share
    /// it.
    pub fn bytes(&self) -> usize {
        self.checkpoints[1..].iter().map(bytes).sum()
    }

    fn index_after(&self, generation: u128) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.generation <= generation)
    }

    /// Returns the index of the checkpoint whose removal leaves the smallest gap, relative to its distance
    /// from the generation `now`.
    fn least_useful(&self, now: u128) -> usize {
        let generation =
            |index: usize| self.checkpoints.get(index).map_or(self.furthest, Pattern::generation);
        let loss = |index: usize| {
            (generation(index + 1) - generation(index - 1)) as f64
                / (generation(index).abs_diff(now) as f64 + 1.0)
        };
        (1..self.checkpoints.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(1)
    }
}

fn bytes(pattern: &Pattern) -> usize {
    pattern.cells.nodes().bytes()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::life::{Cell, Engine, Universe};

    #[test]
    fn going_back_gives_exactly_the_cells_that_were_there_within_the_budget() {
        const BUDGET: usize = 30_000;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let live = |universe: &Universe| universe.to_pattern().cells().collect::<HashSet<Cell>>();
        for (engine, rule) in
            [(Engine::Tiles, "Life"), (Engine::HashLife, "Life"), (Engine::Auto, "B017/S01:T70,60")]
        {
            let origin = Pattern::soup(60, 60, 0.4, &mut rng).with_rule(rule.parse().unwrap()).unwrap();
            let mut universe = Universe::from_pattern(&origin, engine).unwrap();
            let (mut history, mut seen) = (History::within(origin, BUDGET), vec![live(&universe)]);
            for _ in 0..500 {
                universe.advance(1).unwrap();
                seen.push(live(&universe));
                history.note(&universe.to_pattern(), Duration::from_hours(1));
                assert!(history.bytes() <= BUDGET);
            }
            let gap = |generation: u128| generation - history.checkpoint_for(generation).generation;
            assert!(
                history.span() == (0..=500) && gap(499) < 20 && (0..500).all(|at| gap(at) < 400),
                "{rule}"
            );
            for goal in (0..40).map(|_| rng.random_range(0..=500)) {
                let mut again = Universe::from_pattern(history.checkpoint_for(goal), engine).unwrap();
                again.advance(gap(goal)).unwrap();
                assert!(live(&again) == seen[goal as usize], "{engine:?} at {goal}");
            }
        }
    }
}
