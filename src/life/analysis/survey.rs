//! Running a pattern until it is recognised, and then finding when it became what it is.

use hashbrown::{HashMap, HashSet};

use super::{
    Findings, Kind, Motion, Pace, Question, USUAL_GENERATIONS, Unknown, census,
    collisions::{self, Risk},
    growth, leaps, least_common_multiple,
    naming::{self, Symmetries},
    object::{Object, Objects},
    populations,
    recurrence::SavedGeneration,
    run::{Run, sorted_cells},
    separate,
};
use crate::{
    life::{Cell, LimitError, Pattern, limit::Memory, rule::Grid},
    progress::Progress,
};

/// The longest period of an object among others.
const LONGEST_WINDOW: u64 = 2048;
/// Bounds the cells times the generations that are followed one cell at a time.
const MOST_EFFORT: u64 = 20_000_000;
/// However many cells there are, all the common objects are given time to repeat.
const LEAST_WINDOW: u64 = 32;
/// A generation that is late enough to be past most patterns' start, and leaves most of the limit.
const LATE: u64 = 1 << 14;
/// Until this generation, guns are told by their populations alone, which also show when they began.
const EARLY: u64 = 1 << 11;

pub(crate) fn study(
    pattern: &Pattern,
    question: Question,
    memory: Memory,
    progress: &Progress,
) -> Result<Findings, Unknown> {
    let run = Run::new(pattern, question.generations, memory, progress)?;
    let mut findings = Survey { run, question, window: 8, next_search: 0, bounds_period: None }.finish()?;
    findings.generation = findings.generation.saturating_add(pattern.generation);
    findings.name = findings.name.or_else(|| naming::name_of_start(pattern));
    Ok(findings)
}

struct Survey<'a> {
    run: Run<'a>,
    question: Question,
    /// The least for which objects are watched. It doubles each time that it proves too short.
    window: u64,
    /// When to look for an engine again.
    next_search: u64,
    /// How long the cells within the pattern's first bounds last took to come back.
    bounds_period: Option<u64>,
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
        // Brent's cycle detection: the last moves on at each power of two, and so comes to lie within any cycle.
        // The others stay, for periods nearly as long as the limit.
        let mut saved = vec![SavedGeneration::new(&self.run.start.cells, 0)?];
        let mut saved_bounds = SavedGeneration::default();
        let mut next_review = 64;
        loop {
            let (time, universe) = (self.run.time(), &self.run.universe);
            if universe.is_empty() {
                return Ok(findings(Kind::Dies, time, None, Ok(Vec::new())));
            }
            if time % self.run.rule.phase_count() == 0 {
                if let Some(motion) =
                    saved.iter_mut().find_map(|generation| generation.recurs_in(universe, time))
                {
                    return self.conclude_cycle(motion);
                }
                if let Some(period) = saved_bounds.is_back_in(universe, time) {
                    (self.bounds_period, saved_bounds) = (Some(period), SavedGeneration::default());
                }
            }
            if time > 1 && time.is_power_of_two() {
                let cells = universe.to_pattern().cells;
                saved.truncate(if time > LATE { 2 } else { 1 });
                saved.push(SavedGeneration::new(&cells, time)?);
                if time >= EARLY {
                    saved_bounds =
                        SavedGeneration::new(&cells.cropped(self.run.bounds, self.run.spare())?, time)?;
                }
            }
            let limit = self.run.limit();
            // Objects' courses are known only on the plane. A grid must repeat as a whole.
            if (time >= next_review || limit.is_some()) && self.run.start.rule.grid.is_none() {
                next_review = time + time / 4;
                if let Some(findings) = self.review(limit.is_some())? {
                    return Ok(findings);
                }
            }
            if time == 128
                && self.is_worth_leaping()
                && let Some(motion) = leaps::period(&self.run)?
            {
                let cells = sorted_cells(&self.run.start, self.run.spare())?;
                return self.periodic(cells, 0, motion, Err(Unknown::Inseparable));
            }
            limit.map_or_else(|| self.run.step(), Err)?;
        }
    }

    /// A signal could hardly cross such a pattern and come back within the usual limit. A lower limit asks
    /// for a quick answer, and a census needs each generation.
    fn is_worth_leaping(&self) -> bool {
        let Question { generations, wants_census } = self.question;
        let extent = self.run.bounds.width.max(self.run.bounds.height);
        !wants_census && generations >= USUAL_GENERATIONS && extent > USUAL_GENERATIONS / 8
    }

    fn review(&mut self, is_last: bool) -> Result<Option<Findings>, Unknown> {
        let (run, time) = (&self.run, self.run.time());
        let is_level = |&period: &u64| run.populations.gain(time - period, period) == 0;
        let long_period = run.populations.period(time / 2, 3.0);
        if let Some(period) = long_period.or_else(|| run.populations.period(time / 8, 3.0)).filter(is_level)
            && let Some(findings) = self.try_separating(least_common_multiple(period, 4))?
        {
            return Ok(Some(findings));
        }
        if (time >= self.next_search || is_last)
            && let Some(findings) = self.try_engines(long_period)?
        {
            return Ok(Some(findings));
        }
        // Objects of many periods can take too long to repeat together.
        if is_last && self.run.universe.len() < 20_000 { self.try_separating(256) } else { Ok(None) }
    }

    fn try_engines(&mut self, population_period: Option<u64>) -> Result<Option<Findings>, Unknown> {
        let (run, time) = (&self.run, self.run.time());
        let grows = |&period: &u64| run.populations.gain(time - period, period) > 0;
        let conclusion = |motion: Motion, onset: u64| {
            let kind = if motion.moves() { Kind::Puffer } else { Kind::Gun };
            Ok(Some(findings(kind, onset, Some(motion), Err(Unknown::Grows))))
        };
        if let Some(period) =
            population_period.or_else(|| run.populations.period(time / 8 * 7, 2.25)).filter(grows)
        {
            self.next_search = time + time / 2;
            // An engine that flips or turns gives the same populations two or four times in each period.
            for times in [1, 2, 4] {
                let longer = times * least_common_multiple(period, run.rule.phase_count());
                if let Some(motion) = growth::engine(run, longer)? {
                    let onset = populations::onset(time - 2 * period, |earlier| {
                        run.populations.gains_evenly(earlier, period)
                    });
                    return conclusion(motion, onset);
                }
            }
        }
        // The ships of a gun can have so long a period that its population takes far longer than it to repeat.
        if let Some(period) = self.bounds_period.take().filter(|_| run.populations.pace() != Pace::Quadratic)
            && let Some(motion) = growth::engine(run, period)?.filter(|motion| !motion.moves())
        {
            return conclusion(motion, growth::onset_of_gun(run, motion)?);
        }
        Ok(None)
    }

    fn affordable(window: u64, cells: &[Cell]) -> u64 {
        window.min(LONGEST_WINDOW).min((MOST_EFFORT / cells.len().max(1) as u64).max(LEAST_WINDOW)).max(4)
    }

    fn try_separating(&mut self, window: u64) -> Result<Option<Findings>, Unknown> {
        let (run, time) = (&self.run, self.run.time());
        let cells = sorted_cells(&run.universe.to_pattern(), run.spare())?;
        let window = Self::affordable(window.max(self.window), &cells);
        let objects = separate::objects(&cells, time, window, run.rule, run.spare(), run.progress)?;
        drop(cells);
        match objects.map(|objects| (collisions::risk(&objects, time + 2 * window, 2 * window), objects)) {
            Some((None, objects)) => return self.conclude_objects(&objects).map(Some),
            Some((Some(Risk::Collision), _)) => {}
            Some((Some(Risk::UnseenPhases), _)) | None => self.window = 2 * self.window.min(window),
        }
        Ok(None)
    }

    /// The pattern has settled at the first time from which it is just its objects on their courses.
    fn conclude_objects(&mut self, objects: &Objects) -> Result<Findings, Unknown> {
        let run = &mut self.run;
        let mut totals = HashMap::<u64, Vec<i64>>::new();
        for (object, places) in &objects.kinds {
            let period = object.motion.period;
            let totals = totals.entry(period).or_insert_with(|| vec![0; period as usize]);
            (0..)
                .zip(totals)
                .for_each(|(time, total)| *total += (places.len() * object.at(time).len()) as i64);
        }
        let population =
            |time: u64| totals.values().map(|totals| totals[time as usize % totals.len()]).sum::<i64>();
        let mut onset = populations::onset(run.time(), |time| run.populations.at(time) == population(time));
        let [mut universe] = run.rewind([onset])?;
        while !objects.at(onset).all(|cell| universe.contains(cell)) {
            run.advance(&mut universe, 1)?;
            onset += 1;
        }

        let census = Ok(census::count(objects, run.rule));
        let (first, first_places) = (objects.kinds[0].0.motion, &objects.kinds[0].1);
        let period = totals.keys().fold(1, |all, &period| least_common_multiple(all, period));
        let is_one_thing = (objects.kinds.len() == 1 && first_places.len() == 1)
            || (onset == 0
                && period < 1 << 40
                && objects.kinds.iter().all(|(other, _)| other.motion.has_velocity_of(first)));
        if !is_one_thing {
            return Ok(findings(Kind::Settles, onset, None, census));
        }
        let laps = (period / first.period) as i64;
        let motion = Motion { period, dx: first.dx * laps, dy: first.dy * laps };
        let pattern = universe.to_pattern();
        drop(universe);
        self.periodic(sorted_cells(&pattern, self.run.spare())?, onset, motion, census)
    }

    fn conclude_cycle(&mut self, motion: Motion) -> Result<Findings, Unknown> {
        let (run, period) = (&mut self.run, motion.period);
        let mut onset = populations::onset(run.time() - period, |time| {
            run.populations.at(time) == run.populations.at(time + period)
        });
        let [mut universe, mut later] = run.rewind([onset, onset + period])?;
        while SavedGeneration::new(&universe.to_pattern().cells, 0)?.recurs_in(&later, period).is_none() {
            run.advance(&mut universe, 1)?;
            run.advance(&mut later, 1)?;
            onset += 1;
        }
        drop(later);
        let cells = sorted_cells(&universe.to_pattern(), run.spare().divided_by(2))?;
        drop(universe);
        let needs_census = self.question.wants_census || onset > 0;
        let census = if needs_census { self.census_of_cycle(&cells, onset, period)? } else { None };
        if onset > 0 && census.as_ref().is_some_and(|census| census.len() > 1 || census[0].count > 1) {
            return Ok(findings(Kind::Settles, onset, None, census.ok_or(Unknown::Inseparable)));
        }
        self.periodic(cells, onset, motion, census.ok_or(Unknown::Inseparable))
    }

    fn census_of_cycle(
        &self,
        cells: &[Cell],
        time: u64,
        period: u64,
    ) -> Result<Option<Vec<census::Tally>>, Unknown> {
        let run = &self.run;
        // A cycle on a grid is long because gliders go round it, not because its objects are slow.
        let memory = run.spare().less(size_of_val(cells));
        let (cells, window) = match run.start.rule.grid {
            Some(grid) => (unrolled(cells, grid, memory)?, period.min(60)),
            None => (cells.to_vec(), period),
        };
        let window = Self::affordable(window, &cells);
        let objects = separate::objects(&cells, time, window, run.rule, memory, run.progress)?;
        Ok(objects.map(|objects| census::count(&objects, run.rule)))
    }

    fn periodic(
        &self,
        cells: Vec<Cell>,
        onset: u64,
        motion: Motion,
        census: Result<Vec<census::Tally>, Unknown>,
    ) -> Result<Findings, Unknown> {
        let (rule, mut memory) = (self.run.rule, self.run.spare());
        // On a grid, what is one object on the plane is described as it is there.
        let whole = if motion.period.saturating_mul(cells.len() as u64) < MOST_EFFORT / 10 {
            let cells = if let Some(grid) = self.run.start.rule.grid {
                unrolled(&cells, grid, memory)?
            } else {
                cells
            };
            Object::within(cells, onset, rule, motion.period, &mut memory)?
        } else {
            None
        };
        let motion = whole.as_ref().map_or(motion, |whole| whole.motion);
        let apgcode = whole.map(|whole| Symmetries::of(rule).apgcode(&whole, rule));
        Ok(Findings {
            name: apgcode.as_deref().and_then(naming::name_of_code),
            apgcode,
            ..findings(motion.periodic_kind(), onset, Some(motion), census)
        })
    }
}

/// The cells, sorted, with any cluster that a torus's edge cuts through put together on one side.
fn unrolled(cells: &[Cell], grid: Grid, memory: Memory) -> Result<Vec<Cell>, LimitError> {
    memory.fits(cells.len(), 5 * size_of::<Cell>())?;
    let (mut unplaced, mut placed) = (cells.iter().copied().collect::<HashSet<Cell>>(), Vec::new());
    for &seed in cells {
        if unplaced.remove(&seed) {
            placed.extend(seed.cluster(3, |near| unplaced.remove(&grid.wrapped_if_torus(near))));
        }
    }
    placed.sort_unstable();
    Ok(placed)
}
