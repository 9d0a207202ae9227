//! A pattern being run one generation at a time, within limits, with the record of its population.

use super::{CELLS_A_GENERATION, MOST_CELLS, Pace, Unknown, squares::PhasedRule};
use crate::{
    life::{Bounds, Cell, Engine, LimitError, Pattern, Universe, limit::Memory},
    progress::Progress,
};

/// How many generations a survey keeps as lists of cells.
const MOST_SAVED: usize = 4;

pub(super) struct Run<'a> {
    pub start: Pattern,
    /// Of the start.
    pub bounds: Bounds,
    pub rule: PhasedRule,
    pub universe: Universe,
    /// At each time so far.
    populations: Vec<i64>,
    pub progress: &'a Progress,
    generations: u64,
    /// The sum of the populations so far.
    effort: u128,
    greatest_population: u128,
    memory: Memory,
}

impl<'a> Run<'a> {
    pub fn new(
        pattern: &Pattern,
        generations: u64,
        memory: Memory,
        progress: &'a Progress,
    ) -> Result<Self, Unknown> {
        if pattern.population() > MOST_CELLS {
            return Err(Unknown::Population(Pace::Unclear));
        }
        let mut start = pattern.clone();
        // Near the origin, places are exact as floating-point numbers.
        if let (None, Some(middle)) = (start.rule.grid, start.cells.bounds()?.map(Bounds::centre)) {
            start.cells = start.cells.moved((-middle.x).into(), (-middle.y).into());
        }
        let run = Self {
            bounds: start.cells.bounds()?.unwrap_or(Bounds::spanning(Cell::default(), Cell::default())),
            greatest_population: start.population(),
            rule: PhasedRule::of(&start),
            universe: load(&start, memory)?,
            populations: vec![start.population() as i64],
            start,
            progress,
            generations,
            effort: 0,
            memory,
        };
        run.spare().fits(1, 1)?;
        Ok(run)
    }

    /// What the cap leaves beside the run, the generations that are saved from it, and one snapshot.
    pub fn spare(&self) -> Memory {
        let engine = self.universe.engine_and_bytes().1;
        let saved = MOST_SAVED * self.greatest_population as usize;
        // While the record grows, it is there twice.
        let record = 2 * self.populations.capacity() * size_of::<i64>();
        self.memory
            .less(self.start.cells.nodes().bytes() + engine + engine / 2 + saved * size_of::<Cell>() + record)
    }

    pub fn time(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    pub fn population_at(&self, time: u64) -> i64 {
        self.populations[time as usize]
    }

    /// The limit that forbids another step, if any.
    pub fn limit(&self) -> Option<Unknown> {
        if self.universe.len() > MOST_CELLS {
            Some(Unknown::Population(self.pace()))
        } else if self.time() >= self.generations {
            Some(Unknown::Generations(self.generations, self.pace()))
        } else {
            (self.effort > u128::from(self.generations) * CELLS_A_GENERATION)
                .then(|| Unknown::Work(self.time(), self.pace()))
        }
    }

    /// By how the gain in population has grown over the last three doublings of time.
    pub fn pace(&self) -> Pace {
        let time = self.time() as usize;
        let Some(spans) = (time >= 256).then(|| [8, 4, 2, 1].map(|part| time / part * 7 / 8..time / part))
        else {
            return Pace::Unclear;
        };
        let means =
            spans.map(|span| self.populations[span.clone()].iter().sum::<i64>() as f64 / span.len() as f64);
        let [first, second, third] = [0, 1, 2].map(|at| means[at + 1] - means[at]);
        let is_power = |power: f64| {
            first > 0.0
                && [second / first, third / second].iter().all(|ratio| (ratio.log2() - power).abs() < 0.2)
        };
        [(1.0, Pace::Linear), (2.0, Pace::Quadratic)]
            .into_iter()
            .find_map(|(power, pace)| is_power(power).then_some(pace))
            .unwrap_or(Pace::Unclear)
    }

    pub fn step(&mut self) -> Result<(), Unknown> {
        if self.progress.is_cancelled() {
            return Err(Unknown::Cancelled);
        }
        self.universe.advance(1)?;
        self.effort += self.universe.len();
        self.populations.push(self.universe.len() as i64);
        self.greatest_population = self.greatest_population.max(self.universe.len());
        self.progress.set(self.time().max((self.effort / CELLS_A_GENERATION) as u64), self.generations);
        Ok(self.spare().fits(1, 1)?)
    }

    /// Ends the run, and frees its memory. Gives universes at the earlier `times`.
    pub fn rewind<const N: usize>(&mut self, times: [u64; N]) -> Result<[Universe; N], Unknown> {
        self.universe = Universe::new();
        // Each is left as much as a run is, for a snapshot of it.
        let memory = self.spare().divided_by(N + 1);
        let mut universes = times.map(|_| Universe::new());
        for (universe, time) in universes.iter_mut().zip(times) {
            *universe = load(&self.start, memory)?;
            self.advance(universe, time.into())?;
        }
        Ok(universes)
    }

    pub fn advance(&self, universe: &mut Universe, generations: u128) -> Result<(), Unknown> {
        universe.advance_watched(generations, self.progress)?.then_some(()).ok_or(Unknown::Cancelled)
    }

    /// The time after the last one before `end` at which `holds` fails.
    pub fn onset(end: u64, holds: impl Fn(u64) -> bool) -> u64 {
        (0..end).rev().find(|&time| !holds(time)).map_or(0, |time| time + 1)
    }

    /// What the population gains in the `period` after `time`.
    pub fn gain(&self, time: u64, period: u64) -> i64 {
        self.population_at(time + period) - self.population_at(time)
    }

    /// Whether it gains as much in the period after that. The gain may differ from one phase to the next, as
    /// it does when ever more ships swell and shrink in step.
    pub fn gains_evenly(&self, time: u64, period: u64) -> bool {
        self.gain(time, period) == self.gain(time + period, period)
    }

    /// The shortest period, up to `longest`, in which the population has gained evenly for the last `span`.
    pub fn population_period(&self, span: u64, longest: u64) -> Option<u64> {
        let (first, mut uneven) = (self.time() - span, self.time());
        (1..=longest).find(|&period| {
            // Whatever broke one period will most likely break the next, and at once.
            let last = self.time() - 2 * period;
            let suspects = [0, period, 2 * period].map(|back| uneven.saturating_sub(back).clamp(first, last));
            let mut times = suspects.into_iter().chain(first..=last);
            times
                .find(|&time| !self.gains_evenly(time, period))
                .map(|time| uneven = time + 2 * period)
                .is_none()
        })
    }
}

/// HashLife is of no use for one generation at a time.
fn load(pattern: &Pattern, memory: Memory) -> Result<Universe, Unknown> {
    let engine = if pattern.rule.grid.is_some() { Engine::Auto } else { Engine::Tiles };
    Ok(Universe::within(pattern, engine, memory)?)
}

pub(super) fn sorted_cells(pattern: &Pattern, memory: Memory) -> Result<Vec<Cell>, LimitError> {
    memory.fits(pattern.population(), size_of::<Cell>())?;
    let mut cells = Vec::with_capacity(pattern.population() as usize);
    cells.extend(pattern.cells());
    cells.sort_unstable();
    Ok(cells)
}
