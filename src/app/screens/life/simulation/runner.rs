//! The engine behind the live cells: not loaded, at hand, or away on a leap.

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

/// An engine of no more than this is stepped within the tick, for no longer than this. Whatever it does
/// between two looks at the clock is then short too.
const SMALL_BYTES: usize = 1 << 20;
const TIME_PER_TICK: Duration = Duration::from_millis(2);

#[derive(Resource, Default)]
pub struct Runner {
    state: State,
    /// Of the cells that the engine holds a generation of.
    lineage: u64,
    /// A leap that was given up, and may still be loading its engine, which cannot be interrupted.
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

impl Runner {
    pub fn leap(&self) -> Option<&Leap> {
        if let State::Leaping(leap) = &self.state { Some(leap) } else { None }
    }

    /// Gives up an engine whose cells have been replaced.
    pub(super) fn follow_lineage(&mut self, lineage: u64, jobs: &Jobs) {
        if self.lineage != lineage {
            (self.lineage, self.engine_and_bytes) = (lineage, None);
            self.unload(jobs);
        }
    }

    fn unload(&mut self, jobs: &Jobs) {
        match mem::take(&mut self.state) {
            State::Unloaded => {}
            State::Ready(universe) => jobs.discard(universe),
            State::Leaping(leap) => {
                leap.job.cancel();
                self.abandoned = Some(leap);
            }
        }
    }

    /// Gives what a leap has to show, and takes the engine back if the leap is over.
    pub(super) fn collect(&mut self, jobs: &Jobs) -> (Option<Reached>, Result<(), LimitError>) {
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

    /// Runs from `start` towards the later `goal`: here if that is quick, and otherwise in the background.
    pub(super) fn advance(
        &mut self,
        start: &Pattern,
        goal: u128,
        is_seek: bool,
        jobs: &Jobs,
    ) -> (Option<Reached>, Result<(), LimitError>) {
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
                jobs.discard(universe);
                None
            }
            // Each stroke on a large, running pattern would otherwise load it again beside the last.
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
                // The window must outlive an engine's panic. A leap tries a fresh engine, and reports if it fails too.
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
