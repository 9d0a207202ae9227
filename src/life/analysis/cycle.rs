//! Identifying a pattern under a rule for which objects cannot be separated, such as Larger than Life or a
//! rule file. Only a repetition of the whole pattern is detected.

use std::convert::Infallible;

use super::{Findings, Motion, PatternKind, Unknown, run::Run};
use crate::life::{Bounds, Cell, Rule, Universe, rule::Grid};

/// The estimated cost of a comparison, relative to a step under a two-state rule. A circuit's
/// population never changes, so such a pattern pays for a comparison in every generation.
const COST_OF_COMPARISON: u128 = 100;

/// One generation, as runs of cells whose positions are relative to its top left corner.
struct Snapshot {
    time: u64,
    population: u128,
    corner: Cell,
    runs: Vec<(Cell, u64, u8)>,
}

impl Snapshot {
    fn of(universe: &Universe, time: u64) -> Result<Self, Unknown> {
        let (cells, mut runs) = (universe.to_pattern().cells, Vec::new());
        let corner = cells.bounds()?.map_or(Cell::default(), Bounds::top_left);
        let Ok(()) = cells.for_each_run::<Infallible>(&mut |start, length, state| {
            let offset = Cell::new(start.x.wrapping_sub(corner.x), start.y.wrapping_sub(corner.y));
            runs.push((offset, length, state));
            Ok(())
        });
        Ok(Self { time, population: universe.len(), corner, runs })
    }

    /// Returns the motion between the two, if `later` is the same pattern under `rule`, perhaps translated.
    fn recurs_in(&self, later: &Self, rule: Rule) -> Option<Motion> {
        let (dx, dy) =
            (later.corner.x.wrapping_sub(self.corner.x), later.corner.y.wrapping_sub(self.corner.y));
        // On a grid, a pattern can move only along an unbounded side, whose size is 0.
        let (width, height) = rule.grid.map_or((0, 0), Grid::size);
        let can_move = (width == 0 || dx == 0) && (height == 0 || dy == 0);
        let is_same =
            can_move && rule.family.is_invariant_under_shift(dx.into(), dy.into()) && later.runs == self.runs;
        let period = later.time - self.time;
        // Where the background flashes, the same stored cells mean the opposite at the other parity.
        let is_in_phase = period.is_multiple_of(2) || !rule.family.has_flashing_background();
        (is_same && is_in_phase).then_some(Motion { period, dx, dy })
    }
}

/// Finds a cycle by Brent's algorithm. The start is saved too, so that a pattern that repeats from the start
/// is recognised after one period.
pub(super) fn find(mut run: Run) -> Result<Findings, Unknown> {
    let (mut saved, rule) = (vec![Snapshot::of(&run.universe, 0)?], run.start.rule);
    let motion = loop {
        if run.universe.is_empty() && !rule.family.fills_space() {
            return Ok(Findings::new(PatternKind::Dies, run.time(), None, Ok(Vec::new())));
        }
        run.limit().map_or(Ok(()), Err)?;
        run.step()?;
        if saved.iter().any(|saved| saved.population == run.universe.len()) {
            run.charge(COST_OF_COMPARISON);
            let now = Snapshot::of(&run.universe, run.time())?;
            if let Some(motion) = saved.iter().find_map(|saved| saved.recurs_in(&now, rule)) {
                break motion;
            }
        }
        if run.time().is_power_of_two() {
            saved.truncate(1);
            run.spare().fits(run.universe.len(), 3 * size_of::<(Cell, u64, u8)>())?;
            saved.push(Snapshot::of(&run.universe, run.time())?);
        }
    };
    let ([mut earlier, mut later], mut onset) = (run.rewind([0, motion.period])?, 0);
    while earlier.len() != later.len()
        || Snapshot::of(&earlier, 0)?.recurs_in(&Snapshot::of(&later, motion.period)?, rule).is_none()
    {
        run.advance(&mut earlier, 1)?;
        run.advance(&mut later, 1)?;
        onset += 1;
    }
    Ok(Findings::new(motion.periodic_kind(), onset, Some(motion), Err(Unknown::NoCensus)))
}
