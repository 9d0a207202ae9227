//! Recognising a gun or a puffer by finding its *engine*: the part that repeats and causes the growth.
//!
//! Seen from an engine, each period brings back everything except the far ends of what it has made. So the
//! distance from the engine to the nearest cell that is not back, its *clearance*, grows for ever. With a
//! wrong period or velocity, the clearance stops growing.
//!
//! A trail of debris has a growing clearance too, so there is a second test. The pattern is cut in two around
//! the candidate: a true engine grows by itself, and the rest does not grow without it.

use std::cmp::Reverse;

use hashbrown::{HashMap, HashSet};

use super::{
    Motion, Unknown,
    object::shape_of,
    pick,
    run::Run,
    separate::Groups,
    state_cell::{self, StateCell},
};
use crate::life::{Bounds, Cell, Engine, Pattern, cell_set::CellSet, limit::Memory};

/// No engine is sought in a larger pattern. These three constants are estimates, which trade the time of a
/// search against the risk of a wrong or a missed answer.
const MAX_CELLS: u128 = 1_000_000;
/// A motion is a candidate only once its clearance is this many cells.
const MIN_CLEARANCE: u64 = 32;
/// A candidate is watched for at least twice this many generations.
const MIN_SPAN: u64 = 1 << 13;

/// Returns the motion of the pattern's engine, if it has one that repeats after `period`. The motion has the
/// engine's shortest period.
pub(super) fn engine(run: &Run, period: u64) -> Result<Option<Motion>, Unknown> {
    if run.universe.len() > MAX_CELLS {
        return Ok(None);
    }
    // A third each for a universe, for the generations that are kept, and for comparing them.
    let search = EngineSearch { run, memory: run.spare().divided_by(3) };
    let first = search.lap(run.snapshot()?, period)?;
    let mut candidates = Vec::new();
    for motion in search.likely_motions(&first, period)? {
        let clearance = search.clearance(&first, motion)?;
        if clearance >= MIN_CLEARANCE {
            let area = search.area_around(&first.now, motion, clearance);
            candidates.push(Candidate { motion, clearance, area });
        }
    }
    // Most wrong candidates fail a short trial, which costs no more than the run so far. But it spans too
    // few of a very long period for the swelling and shrinking of the spaceships to average out.
    let [short, long] = [run.time() / 2, run.time().max(MIN_SPAN)].map(|span| span.next_multiple_of(period));
    if candidates.is_empty()
        || (short < long && period < MIN_SPAN / 4 && search.trial(&first, &candidates, short)?.is_none())
    {
        return Ok(None);
    }
    let Some((last, motion)) = search.trial(&first, &candidates, long)? else { return Ok(None) };
    search.shortest(last, motion).map(Some)
}

/// Returns the first time from which a gun repeats, by binary search.
pub(super) fn onset_of_gun(run: &Run, motion: Motion) -> Result<u64, Unknown> {
    let search = EngineSearch { run, memory: run.spare().divided_by(3) };
    let is_back = |time: u64| {
        let lap = search.lap(search.after(&run.start, time)?, motion.period)?;
        Ok::<_, Unknown>(search.clearance(&lap, motion)? > 0)
    };
    let (mut early, mut late) = (0, if is_back(0)? { 0 } else { run.time() });
    while early + 1 < late {
        let middle = early.midpoint(late);
        *(if is_back(middle)? { &mut late } else { &mut early }) = middle;
    }
    Ok(late)
}

/// A generation, and the one a period after it.
struct Lap {
    now: Pattern,
    later: Pattern,
}

/// A motion that an engine may have, and the area that would hold that engine.
struct Candidate {
    motion: Motion,
    clearance: u64,
    area: Bounds,
}

struct EngineSearch<'a> {
    run: &'a Run,
    memory: Memory,
}

impl EngineSearch<'_> {
    /// Returns the generations at each of the ascending `times` after `pattern`.
    fn ahead<const N: usize>(&self, pattern: &Pattern, times: [u64; N]) -> Result<[Pattern; N], Unknown> {
        let mut universe = self.run.load(pattern, Engine::Auto, self.memory)?;
        let mut patterns = times.map(|_| Pattern::default());
        for (time, then) in times.into_iter().zip(&mut patterns) {
            let elapsed = universe.generation() - pattern.generation;
            self.run.advance(&mut universe, u128::from(time) - elapsed)?;
            *then = universe.to_pattern();
            self.memory.fits(then.cells.nodes().bytes(), 8)?;
        }
        Ok(patterns)
    }

    fn after(&self, pattern: &Pattern, generations: u64) -> Result<Pattern, Unknown> {
        self.ahead(pattern, [generations]).map(|[later]| later)
    }

    fn lap(&self, now: Pattern, period: u64) -> Result<Lap, Unknown> {
        Ok(Lap { later: self.after(&now, period)?, now })
    }

    /// Returns up to eight motions to try: standing still, and the displacements that get the most votes from
    /// rare shapes that occur in both generations of `lap` (as in a Hough transform).
    fn likely_motions(&self, lap: &Lap, period: u64) -> Result<Vec<Motion>, Unknown> {
        let places_of_shapes = |pattern: &Pattern| {
            let cells = state_cell::sorted(&pattern.cells, self.memory)?;
            let groups =
                Groups::of(&cells, self.run.time(), 1, self.run.rule, self.memory, &self.run.progress)?;
            let mut places = HashMap::<Vec<StateCell>, Vec<Cell>>::new();
            groups.iter().for_each(|group| places.entry(shape_of(group)).or_default().push(group[0].cell));
            places.retain(|_, places| places.len() <= 8);
            Ok::<_, Unknown>(places)
        };
        let (now, later) = (places_of_shapes(&lap.now)?, places_of_shapes(&lap.later)?);
        let mut votes = HashMap::<_, _>::from([(Motion { period, dx: 0, dy: 0 }, usize::MAX)]);
        for (shape, from, to) in now.iter().filter_map(|(shape, from)| Some((shape, from, later.get(shape)?)))
        {
            for (from, to) in from.iter().flat_map(|from| to.iter().map(move |to| (from, to))) {
                if from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= period {
                    let count =
                        votes.entry(Motion { period, dx: to.x - from.x, dy: to.y - from.y }).or_default();
                    *count = count.saturating_add(shape.len());
                }
            }
        }
        let mut motions: Vec<_> = votes.into_iter().collect();
        motions.sort_unstable_by_key(|&(motion, votes)| (Reverse(votes), motion));
        Ok(motions.into_iter().take(8).map(|(motion, _)| motion).collect())
    }

    /// Returns the pattern's starting bounds, carried along by `motion` until the generation of `now`.
    fn frame(&self, now: &Pattern, motion: Motion) -> Bounds {
        let ((across, down), time) = (motion.velocity(), (now.generation - self.run.start.generation) as f64);
        self.run.bounds.moved((across * time) as i64, (down * time) as i64)
    }

    /// Returns the cells that differ between the generations of `lap`, with the later one moved back by
    /// `motion`, as two sets that do not overlap.
    fn differences(&self, lap: &Lap, motion: Motion) -> Result<[CellSet; 2], Unknown> {
        let (now, later) = (&lap.now.cells, &lap.later.cells.moved((-motion.dx).into(), (-motion.dy).into()));
        self.memory.fits(now.block_count() + later.block_count(), CellSet::BYTES_PER_BLOCK)?;
        let lost = if now.has_states() || later.has_states() {
            CellSet::from_cells(now.cells().filter(|&cell| now.state(cell) != later.state(cell)))?
        } else {
            now.difference(later)?
        };
        Ok([lost, later.difference(now)?])
    }

    fn clearance(&self, lap: &Lap, motion: Motion) -> Result<u64, Unknown> {
        let (frame, differences) = (self.frame(&lap.now, motion), self.differences(lap, motion)?);
        Ok(differences.iter().flat_map(CellSet::cells).map(|cell| frame.distance_to(cell)).min().unwrap_or(0))
    }

    /// Returns the frame, grown by most of its clearance. The edge is put where there are fewest cells, so
    /// that a cut there does not wreck a passing spaceship.
    fn area_around(&self, now: &Pattern, motion: Motion, clearance: u64) -> Bounds {
        const GAP: usize = 12;
        let frame = self.frame(now, motion);
        let mut counts = vec![0; clearance.min(1 << 12) as usize];
        for cell in now.cells() {
            counts.get_mut(frame.distance_to(cell) as usize).into_iter().for_each(|count| *count += 1);
        }
        // The nearer a cell is to the cut, the more it counts.
        let harm = |ring: &[usize]| (0..GAP).map(|at| ring[at] << (2 * at.min(GAP - 1 - at))).sum::<usize>();
        let rings = counts.windows(GAP).enumerate().skip(counts.len() / 2).rev();
        let margin = rings.min_by_key(|(_, ring)| harm(ring)).map_or(0, |(inner, _)| inner + GAP / 2 - 1);
        frame.grown(margin as i64)
    }

    /// Runs on for twice `span`. If the candidates that pass both tests account for all of the growth,
    /// returns the last lap and the motion of the candidate that makes the most.
    fn trial(
        &self,
        first: &Lap,
        candidates: &[Candidate],
        span: u64,
    ) -> Result<Option<(Lap, Motion)>, Unknown> {
        let period = (first.later.generation - first.now.generation) as u64;
        let [middle, later, last, latest] =
            self.ahead(&first.now, [span, span + period, 2 * span, 2 * span + period])?;
        let gain = |from: &Pattern, to: &Pattern| to.population().saturating_sub(from.population());
        let growth = gain(&middle, &last);
        let matches_growth = |other: u128| 4 * other.abs_diff(growth) < growth;
        if !matches_growth(gain(&first.now, &middle)) {
            return Ok(None);
        }
        let (middle, last) = (Lap { now: middle, later }, Lap { now: last, later: latest });
        let mut engines = Vec::new();
        for &Candidate { motion, clearance, area } in candidates {
            let (second, third) = (self.clearance(&middle, motion)?, self.clearance(&last, motion)?);
            if second <= clearance || third < second + (second - clearance).div_ceil(2) {
                continue;
            }
            let part = |cells: CellSet| Pattern { cells, ..first.now.clone() };
            let inside = part(first.now.cells.cropped(area, self.memory)?);
            if 10 * gain(&inside, &self.after(&inside, span)?) > growth {
                let outside = part(first.now.cells.without_area(area, self.memory)?);
                let [early, late] = self.ahead(&outside, [span, 2 * span])?;
                let made = growth.saturating_sub(gain(&early, &late));
                engines.extend((10 * made > growth).then_some((made, motion)));
            }
        }
        let explains_all = matches_growth(engines.iter().map(|(made, _)| made).sum());
        Ok(engines.into_iter().max().filter(|_| explains_all).map(|(_, motion)| (last, motion)))
    }

    /// Divides the period by each of its prime factors, for as long as everything near the engine repeats
    /// that soon.
    fn shortest(&self, lap: Lap, mut motion: Motion) -> Result<Motion, Unknown> {
        let area = self.frame(&lap.now, motion).grown((self.clearance(&lap, motion)? / 4 * 3) as i64);
        let (mut now, mut unfactored) = (lap.now, motion.period / self.run.rule.phase_count());
        let mut failed = 0;
        while let Some(prime) = (2..=unfactored).find(|factor| unfactored % factor == 0) {
            unfactored /= prime;
            let Some(shorter) = motion.divided_by(prime).filter(|_| prime != failed) else { continue };
            match self.back_after(now.clone(), shorter, area)? {
                Some(rest) => (now, motion) = (rest, shorter),
                None => failed = prime,
            }
        }
        Ok(motion)
    }

    /// If everything in `area` repeats with `motion`, apart from bystanding oscillators, returns the pattern
    /// without those bystanders.
    fn back_after(&self, now: Pattern, motion: Motion, area: Bounds) -> Result<Option<Pattern>, Unknown> {
        const MAX_STRAYS: usize = 1000;
        let strays_of = |now: &Pattern| {
            let differences = self.differences(&self.lap(now.clone(), motion.period)?, motion)?;
            let strays = differences.iter().flat_map(CellSet::cells).filter(|&cell| area.contains(cell));
            Ok::<Vec<Cell>, Unknown>(strays.take(MAX_STRAYS).collect())
        };
        let strays = strays_of(&now)?;
        if strays.is_empty() || strays.len() == MAX_STRAYS {
            return Ok(strays.is_empty().then_some(now));
        }
        let mut bystanders = HashSet::new();
        for stray in strays {
            if !stray.around(1).any(|cell| bystanders.contains(&cell)) {
                let cells = pick::object_at(&now, stray);
                let states: Vec<_> = cells.iter().map(|&cell| StateCell::in_set(&now.cells, cell)).collect();
                let object =
                    Pattern { generation: now.generation, ..state_cell::to_pattern(&states, now.rule)? };
                if !cells.is_empty()
                    && !pick::motion_of(&object).is_some_and(|own| own.has_velocity_of(motion))
                {
                    return Ok(None);
                }
                bystanders.extend(cells);
            }
        }
        let rest = Pattern { cells: now.cells.difference(&CellSet::from_cells(bystanders)?)?, ..now };
        Ok(strays_of(&rest)?.is_empty().then_some(rest))
    }
}
