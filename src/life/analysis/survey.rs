//! Running a pattern until it is recognised, and then finding when it became what it is.

use hashbrown::{HashMap, HashSet};

use super::{
    Findings, Kind, Motion, Question, Unknown, census, growth, least_common_multiple,
    naming::{self, Symmetries},
    object::Object,
    recurrence::SavedGeneration,
    run::{Run, cells_of},
    separate::{self, Risk},
};
use crate::{
    life::{Cell, Pattern, limit::Memory, rule::Grid},
    progress::Progress,
};

/// The longest period of an object among others.
const LONGEST_WINDOW: u64 = 2048;
/// Bounds the cells times the generations that are followed one cell at a time.
const MOST_EFFORT: u64 = 20_000_000;

pub(crate) fn study(
    pattern: &Pattern,
    question: Question,
    memory: Memory,
    progress: &Progress,
) -> Result<Findings, Unknown> {
    let run = Run::new(pattern, question.generations, memory, progress)?;
    let mut findings = Survey { run, wants_census: question.wants_census, window: 8 }.finish()?;
    findings.generation = findings.generation.saturating_add(pattern.generation);
    findings.name = findings.name.or_else(|| naming::name_of_start(pattern));
    Ok(findings)
}

struct Survey<'a> {
    run: Run<'a>,
    wants_census: bool,
    /// The least for which objects are watched. It doubles each time that it proves too short.
    window: u64,
}

fn findings(
    kind: Kind,
    time: u64,
    motion: Option<Motion>,
    census: Result<Vec<census::Tally>, Unknown>,
) -> Findings {
    Findings { kind, generation: time.into(), motion, apgcode: None, name: None, census }
}

impl Survey<'_> {
    fn finish(mut self) -> Result<Findings, Unknown> {
        // Brent's cycle detection: the second moves on at each power of two, and so comes to lie within any cycle.
        let mut saved = [0; 2].map(|_| SavedGeneration::new(&self.run.universe, 0));
        let mut next_review = 64;
        loop {
            let (time, universe) = (self.run.time(), &self.run.universe);
            if universe.is_empty() {
                return Ok(findings(Kind::Dies, time, None, Ok(Vec::new())));
            }
            if time % self.run.rule.phase_count() == 0
                && let Some(motion) =
                    saved.iter_mut().find_map(|generation| generation.recurs_in(universe, time))
            {
                return self.conclude_cycle(motion);
            }
            if time > 1 && time.is_power_of_two() {
                saved[1] = SavedGeneration::new(universe, time);
            }
            let limit = self.run.limit();
            // Objects' courses are known only on the plane. A grid must repeat as a whole.
            if (time >= next_review || limit.is_some()) && self.run.start.rule.grid.is_none() {
                next_review = time + time / 4;
                if let Some(findings) = self.review(limit.is_some())? {
                    return Ok(findings);
                }
            }
            limit.map_or_else(|| self.run.step(), Err)?;
        }
    }

    fn review(&mut self, is_last: bool) -> Result<Option<Findings>, Unknown> {
        let (run, time) = (&self.run, self.run.time());
        let growth = |time: u64, period: u64| run.population_at(time + period) - run.population_at(time);
        let is_level = |&period: &u64| growth(time - period, period) == 0;
        let long_period = run.population_period(time / 2);
        if let Some(population_period) =
            long_period.or_else(|| run.population_period(time / 8)).filter(is_level)
        {
            return self.try_separating(least_common_multiple(population_period, 4));
        }
        // Until what it makes has had time to cross the pattern, that may yet hit something.
        let extent = run.start.cells.bounds()?.map_or(0, |bounds| bounds.width.max(bounds.height));
        if let Some(population_period) =
            long_period.filter(|&period| growth(time - period, period) > 0 && time / 8 > extent + 32)
            && let Some(motion) = growth::engine(run, population_period)?
        {
            let onset = Run::onset(time - population_period, |earlier| {
                growth(earlier, population_period) == growth(time - population_period, population_period)
            });
            let kind = if motion.moves() { Kind::Puffer } else { Kind::Gun };
            return Ok(Some(findings(kind, onset, Some(motion), Err(Unknown::Grows))));
        }
        // Objects of many periods can take too long to repeat together.
        if is_last && run.universe.len() < 20_000 { self.try_separating(256) } else { Ok(None) }
    }

    fn affordable(&self, window: u64) -> u64 {
        window.min(LONGEST_WINDOW).min(MOST_EFFORT / self.run.universe.len().max(1) as u64).max(4)
    }

    fn try_separating(&mut self, window: u64) -> Result<Option<Findings>, Unknown> {
        let (run, time, window) = (&self.run, self.run.time(), self.affordable(window.max(self.window)));
        let objects = separate::objects(&cells_of(&run.universe), time, window, run.rule, run.progress)?;
        match objects.map(|objects| (separate::risk(&objects, time + 2 * window, 2 * window), objects)) {
            Some((None, objects)) => return self.conclude_objects(&objects).map(Some),
            Some((Some(Risk::Collision), _)) => {}
            Some((Some(Risk::UnseenPhases), _)) | None => self.window = 2 * self.window.min(window),
        }
        Ok(None)
    }

    /// The pattern has settled at the first time from which it is just its objects on their courses.
    fn conclude_objects(&self, objects: &[Object]) -> Result<Findings, Unknown> {
        let run = &self.run;
        let mut totals = HashMap::<u64, Vec<i64>>::new();
        for object in objects {
            let period = object.motion.period;
            let totals = totals.entry(period).or_insert_with(|| vec![0; period as usize]);
            (0..).zip(totals).for_each(|(time, total)| *total += object.at(time).len() as i64);
        }
        let population =
            |time: u64| totals.values().map(|totals| totals[time as usize % totals.len()]).sum::<i64>();
        let mut onset = Run::onset(run.time(), |time| run.population_at(time) == population(time));
        let mut universe = run.universe_at(onset)?;
        while !objects.iter().all(|object| object.at(onset).all(|cell| universe.contains(cell))) {
            universe.advance(1)?;
            onset += 1;
        }

        let census = Ok(census::count(objects, run.rule));
        let first = objects[0].motion;
        let period = totals.keys().fold(1, |all, &period| least_common_multiple(all, period));
        let is_one_thing = objects.len() == 1
            || (onset == 0
                && period < 1 << 40
                && objects.iter().all(|other| other.motion.has_velocity_of(first)));
        if !is_one_thing {
            return Ok(findings(Kind::Settles, onset, None, census));
        }
        let laps = (period / first.period) as i64;
        let motion = Motion { period, dx: first.dx * laps, dy: first.dy * laps };
        Ok(self.periodic(cells_of(&universe), onset, motion, census))
    }

    fn conclude_cycle(&self, motion: Motion) -> Result<Findings, Unknown> {
        let (run, period) = (&self.run, motion.period);
        let mut onset = Run::onset(run.time() - period, |time| {
            run.population_at(time) == run.population_at(time + period)
        });
        let (mut universe, mut later) = (run.universe_at(onset)?, run.universe_at(onset + period)?);
        while SavedGeneration::new(&universe, 0).recurs_in(&later, period).is_none() {
            if run.progress.is_cancelled() {
                return Err(Unknown::Cancelled);
            }
            universe.advance(1)?;
            later.advance(1)?;
            onset += 1;
        }

        let cells = cells_of(&universe);
        let census =
            if self.wants_census || onset > 0 { self.census_of_cycle(&cells, onset, period)? } else { None };
        if onset > 0 && census.as_ref().is_some_and(|census| census.len() > 1 || census[0].count > 1) {
            return Ok(findings(Kind::Settles, onset, None, census.ok_or(Unknown::Inseparable)));
        }
        Ok(self.periodic(cells, onset, motion, census.ok_or(Unknown::Inseparable)))
    }

    fn census_of_cycle(
        &self,
        cells: &[Cell],
        time: u64,
        period: u64,
    ) -> Result<Option<Vec<census::Tally>>, Unknown> {
        let run = &self.run;
        // A cycle on a grid is long because gliders go round it, not because its objects are slow.
        let (cells, window) = match run.start.rule.grid {
            Some(grid) => (unrolled(cells, grid), period.min(60)),
            None => (cells.to_vec(), period),
        };
        let objects = separate::objects(&cells, time, self.affordable(window), run.rule, run.progress)?;
        Ok(objects.map(|objects| census::count(&objects, run.rule)))
    }

    fn periodic(
        &self,
        cells: Vec<Cell>,
        onset: u64,
        motion: Motion,
        census: Result<Vec<census::Tally>, Unknown>,
    ) -> Findings {
        let (rule, is_affordable) =
            (self.run.rule, motion.period.saturating_mul(cells.len() as u64) < MOST_EFFORT / 10);
        let cells = if let Some(grid) = self.run.start.rule.grid { unrolled(&cells, grid) } else { cells };
        // On a grid, what is one object on the plane is described as it is there.
        let whole = is_affordable.then(|| Object::of(cells, onset, rule, motion.period)).flatten();
        let motion = whole.as_ref().map_or(motion, |whole| whole.motion);
        let apgcode = whole.map(|whole| Symmetries::of(rule).apgcode(&whole, rule));
        Findings {
            name: apgcode.as_deref().and_then(naming::name_of_code),
            apgcode,
            ..findings(motion.periodic_kind(), onset, Some(motion), census)
        }
    }
}

/// The cells, with any cluster that a torus's edge cuts through put together on one side.
fn unrolled(cells: &[Cell], grid: Grid) -> Vec<Cell> {
    let (mut unplaced, mut placed) = (cells.iter().copied().collect::<HashSet<Cell>>(), Vec::new());
    for &seed in cells {
        if unplaced.remove(&seed) {
            placed.extend(seed.cluster(3, |near| unplaced.remove(&grid.wrapped_if_torus(near))));
        }
    }
    placed
}
