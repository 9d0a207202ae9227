//! Using HashLife to look far beyond the limit on generations, for a period that is a power of two. Very
//! large engineered spaceships and oscillators often have such a period.

use std::time::Duration;

use super::{Motion, Unknown, recurrence::SavedGeneration, run::Run};
use crate::{life::Engine, platform::Instant};

/// HashLife's cost cannot be predicted from generations or cells, so this is the one limit that is a time. It
/// is an estimate of how long a user will wait.
const MAX_SEARCH: Duration = Duration::from_secs(7);
const MAX_PERIOD: u64 = 1 << 40;

/// Returns the motion at the first power of two at which the pattern is as it began. That is the true period,
/// since each of its divisors has been tried.
pub(super) fn period(run: &Run) -> Result<Option<Motion>, Unknown> {
    let end = Instant::now() + MAX_SEARCH;
    let Ok(mut universe) = run.load(&run.start, Engine::HashLife, run.spare()) else {
        return Ok(None);
    };
    let mut start = SavedGeneration::new(&run.start.cells, 0)?;
    let is_steady =
        |population: u128| population.abs_diff(run.start.population()) < run.start.population() / 2;
    let (mut time, mut goal) = (0, 1);
    while goal <= MAX_PERIOD && is_steady(universe.len()) && Instant::now() < end {
        if run.progress.is_cancelled() {
            return Err(Unknown::Cancelled);
        }
        let pause = run.progress.clamp_to_deadline(Instant::now() + Duration::from_millis(100));
        let Ok(done) = universe.advance_until((goal - time).into(), Some(pause)) else { break };
        time += done as u64;
        if time == goal {
            if let Some(motion) = start.recurs_in(&universe, time) {
                return Ok(Some(motion));
            }
            goal *= 2;
        }
    }
    Ok(None)
}
