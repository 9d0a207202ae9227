//! The main loop of a study, which runs a pattern until it is recognised. The parent module has an overview.

use super::{
    DEFAULT_GENERATIONS, Findings, GrowthRate, Motion, PatternKind, Question, Statistics, Unknown,
    collisions::{self, Risk},
    conclude, cycle, growth, leaps, least_common_multiple, naming, populations,
    recurrence::SavedGeneration,
    run::Run,
    separate,
    squares::PhasedRule,
    state_cell,
};
use crate::life::{Engine, Lattice, LimitError, Limits, Pattern, Universe, rule::MAX_PASSIVE_MARK};

/// The generation at this time stays saved for the rest of the run. It is an estimate of a time that is after
/// most patterns have started to repeat, and that still leaves most of the usual limit.
const LATE: u64 = 1 << 14;
/// Before this time, a gun is recognised only from its populations, which also show when it began.
const EARLY: u64 = 1 << 11;

/// Studies `pattern`. Work that is stopped never gives an answer, since a check may have been cut short.
pub(super) fn answer(pattern: &Pattern, question: Question, limits: &Limits) -> Result<Findings, Unknown> {
    let findings = study_ignoring_idle_marks(pattern, question, limits);
    match LimitError::check(&limits.stop_signal()) {
        Ok(()) => findings,
        Err(LimitError::Deadline) => Err(Unknown::Deadline),
        Err(_) => Err(Unknown::Cancelled),
    }
}

/// Studies a History or Super pattern as a two-state one, unless its marks affect its live cells.
fn study_ignoring_idle_marks(
    pattern: &Pattern,
    question: Question,
    limits: &Limits,
) -> Result<Findings, Unknown> {
    let unmarked = pattern.unmarked();
    let findings = study_exactly(&unmarked, question, limits)?;
    if !pattern.rule.family.has_marks()
        || pattern.cells.state_counts().iter().all(|count| count.0 <= MAX_PASSIVE_MARK)
    {
        return Ok(findings);
    }
    // A boundary mark kills the cells that touch it, but most only frame a pattern. Run it both ways to see.
    let period = findings.motion.map_or(0, |motion| motion.period);
    let [with, without] = [pattern, &unmarked].map(|start| {
        let mut universe = Universe::within(start, Engine::Auto, limits.memory)?.with_threads(limits.threads);
        let generations = findings.generation - start.generation + u128::from(period);
        universe.advance_watched(generations, &limits.stop_signal())?;
        Ok::<_, LimitError>((universe.len(), universe.bounds()))
    });
    if with? == without? { Ok(findings) } else { study_exactly(pattern, question, limits) }
}

fn study_exactly(pattern: &Pattern, question: Question, limits: &Limits) -> Result<Findings, Unknown> {
    let has_objects = PhasedRule::can_step(pattern.rule.family);
    if question.wants_census && !has_objects {
        return Err(Unknown::NoCensus);
    }
    let run = Run::new(pattern, question.generations, limits)?;
    let survey = |run| Survey {
        run,
        question,
        window: 8,
        next_search: 0,
        saved: Vec::new(),
        saved_bounds: SavedGeneration::default(),
        bounds_period: None,
        start_period: None,
    };
    let mut findings = if has_objects { survey(run).finish()? } else { cycle::find(run)? };
    if let (false, PatternKind::StillLife | PatternKind::Oscillator | PatternKind::Spaceship, Some(motion)) =
        (question.wants_census, findings.kind, findings.motion)
    {
        findings.statistics = Statistics::of(pattern, findings.generation, motion, limits);
    }
    findings.start = pattern.generation;
    findings.is_hexagonal = pattern.rule.family.lattice() == Lattice::Hexagonal;
    findings.generation = findings.generation.saturating_add(pattern.generation);
    findings.name = findings.name.or_else(|| naming::name_of_start(pattern));
    Ok(findings)
}

/// The state of a study under a rule whose objects can be separated.
struct Survey {
    run: Run,
    question: Question,
    /// The shortest time for which objects are watched. It doubles each time that it proves too short.
    window: u64,
    /// The time at which to look for a gun or a puffer again.
    next_search: u64,
    /// The generations for Brent's cycle detection. The last is replaced at each power of two, and so comes
    /// to lie within any cycle. The others stay, to catch periods that are nearly as long as the limit.
    saved: Vec<SavedGeneration>,
    /// The cells that were within the pattern's starting bounds at the last save. Their return suggests a
    /// gun.
    saved_bounds: SavedGeneration,
    /// How long those cells took to return.
    bounds_period: Option<u64>,
    /// When the starting cells were first all back, which is the last hint of a gun to be tried. It catches a
    /// gun that swells far beyond its starting bounds, and stands still within them meanwhile.
    start_period: Option<u64>,
}

impl Survey {
    fn finish(mut self) -> Result<Findings, Unknown> {
        self.saved.push(SavedGeneration::new(&self.run.start.cells, 0)?);
        let mut next_review = 64;
        loop {
            let (time, universe) = (self.run.time(), &self.run.universe);
            if universe.is_empty() {
                return Ok(Findings::new(PatternKind::Dies, time, None, Ok(Vec::new())));
            }
            if time % self.run.rule.phase_count() == 0 {
                if let Some(motion) =
                    self.saved.iter_mut().find_map(|generation| generation.recurs_in(universe, time))
                {
                    self.saved.clear();
                    return conclude::cycle(&mut self.run, motion, self.question.wants_census);
                }
                if let Some(period) = self.saved_bounds.is_back_in(universe, time) {
                    (self.bounds_period, self.saved_bounds) = (Some(period), SavedGeneration::default());
                }
                self.start_period = self.start_period.or_else(|| self.saved[0].is_back_in(universe, time));
            }
            if time > 1 && time.is_power_of_two() {
                self.save()?;
            }
            let limit = self.run.limit();
            // Objects' courses can be predicted only on the plane. On a grid, the whole pattern must repeat.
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
                let cells = state_cell::sorted(&self.run.start.cells, self.run.spare())?;
                return conclude::periodic(&self.run, cells, 0, motion, Err(Unknown::Inseparable));
            }
            limit.map_or_else(|| self.run.step(), Err)?;
        }
    }

    fn save(&mut self) -> Result<(), LimitError> {
        let (time, run) = (self.run.time(), &mut self.run);
        self.saved.truncate(if time > LATE { 2 } else { 1 });
        self.saved_bounds = SavedGeneration::default();
        run.saved_cells = self.saved.iter().map(SavedGeneration::population).sum();
        let cells = run.snapshot()?.cells;
        self.saved.push(SavedGeneration::new(&cells, time)?);
        run.saved_cells += cells.population() as usize;
        if time >= EARLY {
            let within = cells.cropped(run.bounds, run.spare())?;
            run.saved_cells += within.population() as usize;
            run.spare().fits(cells.nodes().bytes(), 1)?;
            self.saved_bounds = SavedGeneration::new(&within, time)?;
        }
        Ok(())
    }

    /// Returns whether the pattern is so wide that a signal could hardly cross it and return within the usual
    /// limit. A lower limit asks for a quick answer, and a census needs every generation, so neither leaps.
    fn is_worth_leaping(&self) -> bool {
        let Question { generations, wants_census } = self.question;
        let extent = self.run.bounds.width.max(self.run.bounds.height);
        !wants_census && generations >= DEFAULT_GENERATIONS && extent > DEFAULT_GENERATIONS / 8
    }

    /// Looks for a period in the populations, and checks the cells if there is one.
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
            && let Some(findings) = self.try_engines(long_period, is_last)?
        {
            return Ok(Some(findings));
        }
        // Objects with many different periods can take too long to repeat together, so try once without a
        // hint.
        if is_last && self.run.universe.len() < 20_000 { self.try_separating(256) } else { Ok(None) }
    }

    /// Tests whether the pattern is a gun or a puffer.
    fn try_engines(
        &mut self,
        population_period: Option<u64>,
        is_last: bool,
    ) -> Result<Option<Findings>, Unknown> {
        let (run, time) = (&self.run, self.run.time());
        let grows = |&period: &u64| run.populations.gain(time - period, period) > 0;
        let conclusion = |motion: Motion, onset: u64| {
            let kind = if motion.moves() { PatternKind::Puffer } else { PatternKind::Gun };
            Ok(Some(Findings::new(kind, onset, Some(motion), Err(Unknown::Grows))))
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
        // A gun's spaceships can have so long a period that the population repeats far later than the gun
        // does.
        for period in self.bounds_period.take().into_iter().chain(self.start_period.filter(|_| is_last)) {
            if run.populations.pace() != GrowthRate::Quadratic
                && let Some(motion) = growth::engine(run, period)?.filter(|motion| !motion.moves())
            {
                return conclusion(motion, growth::onset_of_gun(run, motion)?);
            }
        }
        Ok(None)
    }

    /// Tests whether the pattern is now objects, with periods up to about `window`, that will never meet.
    fn try_separating(&mut self, window: u64) -> Result<Option<Findings>, Unknown> {
        let (run, time) = (&self.run, self.run.time());
        let cells = state_cell::sorted(&run.snapshot()?.cells, run.spare())?;
        let window = separate::affordable(window.max(self.window), &cells);
        let objects = separate::objects(&cells, time, window, run.rule, run.spare(), &run.progress)?;
        drop(cells);
        match objects.map(|objects| (collisions::risk(&objects, time + 2 * window, 2 * window), objects)) {
            Some((None, objects)) => {
                self.saved.clear();
                return conclude::objects(&mut self.run, &objects).map(Some);
            }
            Some((Some(Risk::Collision), _)) => {}
            Some((Some(Risk::UnseenPhases), _)) | None => self.window = 2 * self.window.min(window),
        }
        Ok(None)
    }
}
