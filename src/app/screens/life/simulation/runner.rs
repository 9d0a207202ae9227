//! The owner of the engine behind the live cells. The engine is unloaded, ready for the next tick, or away on
//! a leap.

use std::{
    mem,
    panic::{self, AssertUnwindSafe},
    time::Duration,
};

use bevy::prelude::*;

use super::leap::{Leap, MAX_STEP, Reached};
use crate::{
    app::runtime::job::Jobs,
    life::{Engine, LimitError, Pattern, Universe},
    platform::Instant,
};

/// An engine that uses at most `SMALL_BYTES` is stepped within the tick, for at most `TIME_PER_TICK`. An
/// engine checks its deadline only now and then, so only a small one can be trusted not to overrun it by
/// much.
const SMALL_BYTES: usize = 1 << 20;
const TIME_PER_TICK: Duration = Duration::from_millis(2);

/// The generation that an engine has reached, if it has one to report, and any error that stopped it.
pub(super) type Outcome = (Option<Reached>, Result<(), LimitError>);

#[derive(Resource, Default)]
pub struct EngineRunner {
    state: State,
    /// The lineage of the live cells that the engine was loaded from.
    lineage: u64,
    /// A cancelled leap that may still be loading its engine, since loading cannot be interrupted.
    abandoned: Option<Leap>,
    /// The engine that last ran, and the bytes that it uses.
    pub engine_and_bytes: Option<(Engine, usize)>,
}

#[derive(Default)]
enum State {
    #[default]
    Unloaded,
    Ready(Universe),
    Leaping(Leap),
}

impl EngineRunner {
    pub fn leap(&self) -> Option<&Leap> {
        if let State::Leaping(leap) = &self.state { Some(leap) } else { None }
    }

    /// Unloads the engine if the cells that it was loaded from have been replaced.
    pub(super) fn follow_lineage(&mut self, lineage: u64, jobs: &Jobs) {
        if self.lineage != lineage {
            (self.lineage, self.engine_and_bytes) = (lineage, None);
            self.unload(jobs);
        }
    }

    fn unload(&mut self, jobs: &Jobs) {
        match mem::take(&mut self.state) {
            State::Unloaded => {}
            State::Ready(universe) => jobs.drop_in_background(universe),
            State::Leaping(leap) => {
                leap.job.cancel();
                self.abandoned = Some(leap);
            }
        }
    }

    /// Returns the leap's latest report and any error, and takes the engine back if the leap is over.
    pub(super) fn collect(&mut self, jobs: &Jobs) -> Outcome {
        self.abandoned.take_if(|leap| leap.job.is_over());
        let Some(leap) = self.leap() else { return (None, Ok(())) };
        let (is_over, latest) = (leap.job.is_over_or_cancelled(), leap.take_latest());
        if !is_over {
            return (latest, Ok(()));
        }
        let result = leap.job.take().transpose();
        self.unload(jobs);
        (latest, result.map(|universe| self.state = universe.map_or(State::Unloaded, State::Ready)))
    }

    /// Runs from `start` towards the later `goal`: on this thread if that is quick, and otherwise on a leap.
    pub(super) fn advance(&mut self, start: &Pattern, goal: u128, is_seek: bool, jobs: &Jobs) -> Outcome {
        let mut universe = match mem::take(&mut self.state) {
            State::Leaping(leap) => {
                leap.aim_at(goal, is_seek);
                self.state = State::Leaping(leap);
                return (None, Ok(()));
            }
            State::Ready(universe) if (start.generation..=goal).contains(&universe.generation()) => {
                Some(universe)
            }
            State::Ready(universe) => {
                jobs.drop_in_background(universe);
                None
            }
            // Wait for the abandoned leap to end, or each stroke on a large running pattern would load
            // another copy.
            State::Unloaded if self.abandoned.is_some() && start.cells.nodes().bytes() > SMALL_BYTES => {
                return (None, Ok(()));
            }
            State::Unloaded => None,
        };
        let (mut reached, mut result) = (None, Ok(()));
        if let Some(small) = universe.as_mut().filter(|universe| universe.engine_and_bytes().1 <= SMALL_BYTES)
        {
            let began = Instant::now();
            small.set_max_step((!is_seek).then_some(MAX_STEP));
            let step =
                || small.advance_until(goal - small.generation(), Some(began + TIME_PER_TICK)).map(drop);
            match panic::catch_unwind(AssertUnwindSafe(step)) {
                Ok(outcome) => (reached, result) = (Some(Reached::by(small, began.elapsed())), outcome),
                // The window must survive an engine's panic. A leap tries a new engine, and reports if that
                // fails too.
                Err(_) => universe = None,
            }
        }
        self.state = match universe {
            Some(universe) if reached.is_some() && (result.is_err() || universe.generation() == goal) => {
                State::Ready(universe)
            }
            _ => State::Leaping(Leap::start(universe, start.clone(), goal, is_seek, jobs)),
        };
        (reached, result)
    }
}
