//! The fixed tick, which brings the live cells to the generation that is due.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    clock::{Clock, TICKS_PER_SECOND},
    leap::Reached,
    live_cells::LiveCells,
    runner::{EngineRunner, Outcome},
};
use crate::{
    app::{
        Phase, Screen,
        runtime::{Notices, job::Jobs, pace::FramePacer},
    },
    life::LimitError,
    wording::grouped,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND as f64));
    // Ticks are cheap, so let a frame of up to a second run all the ticks that it has missed.
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(1)));
    app.init_resource::<LiveCells>().init_resource::<Clock>().init_resource::<EngineRunner>();
    app.add_message::<Reached>();
    app.add_systems(FixedUpdate, advance_live_cells.run_if(in_state(Screen::Life)));
    app.add_systems(PreUpdate, show_leap);
    let systems = (begin_seek.run_if(in_state(Screen::Life)), watch_leap).chain();
    app.add_systems(Update, systems.after(Phase::Apply).before(Phase::Present));
}

/// A step or a replay that finishes within this time shows no progress card.
const BRIEF: Duration = Duration::from_millis(100);

#[derive(SystemParam)]
struct Simulation<'w> {
    cells: ResMut<'w, LiveCells>,
    clock: ResMut<'w, Clock>,
    runner: ResMut<'w, EngineRunner>,
    reached: MessageWriter<'w, Reached>,
    notices: ResMut<'w, Notices>,
    jobs: Res<'w, Jobs>,
}

fn advance_live_cells(mut simulation: Simulation) {
    if !simulation.clock.is_idle() {
        simulation.clock.tick();
        simulation.advance();
    }
}

/// Collects a leap's report on every frame, because a frame that the leap asked for may have no tick.
fn show_leap(mut simulation: Simulation) {
    simulation.collect();
}

/// Starts a seek in the frame of its command, so that Step back need not wait for a tick.
fn begin_seek(mut simulation: Simulation) {
    if simulation.clock.seek().is_some() && !simulation.clock.is_idle() {
        simulation.advance();
    }
}

impl Simulation<'_> {
    fn advance(&mut self) {
        self.collect();
        let Self { cells, clock, runner, jobs, .. } = self;
        let start = clock.seek().and_then(|seek| seek.checkpoint.as_deref()).unwrap_or(cells);
        let outcome = match clock.goal(cells.generation) {
            Some(goal) if goal == cells.generation => return clock.note_shown(goal, goal),
            Some(goal) => runner.advance(start, goal, clock.seek().is_some(), jobs),
            None => (None, Err(LimitError::Generation)),
        };
        self.publish(outcome);
    }

    fn collect(&mut self) {
        self.runner.follow_lineage(self.cells.lineage(), &self.jobs);
        if self.runner.leap().is_some_and(|leap| leap.job.is_cancelled()) {
            self.clock.set_running(false);
        }
        if self.runner.leap().is_some_and(|leap| leap.job.take_failure()) {
            self.clock.set_running(false);
            self.notices.report("Life has paused, because its engine failed. Press Play to try again.");
        }
        let outcome = self.runner.collect(&self.jobs);
        self.publish(outcome);
    }

    /// Shows a generation that was reached. One past the goal is not shown, so that Pause takes effect at
    /// once.
    fn publish(&mut self, (reached, result): Outcome) {
        let shown = self.cells.generation;
        let goal = self.clock.goal(shown).unwrap_or(u128::MAX);
        if let Some(reached) = reached.filter(|reached| reached.pattern.generation <= goal) {
            let now = reached.pattern.generation;
            let is_on_step = (goal - now).is_multiple_of(self.clock.stride()) || result.is_err();
            if self.clock.replay_goal().map_or(now > shown && is_on_step, |goal| now == goal) {
                self.cells.move_to(&reached.pattern);
                self.clock.note_shown(shown, now);
            }
            self.runner.engine_and_bytes = Some(reached.engine_and_bytes);
            self.reached.write(reached);
        }
        if let Err(error) = result {
            self.clock.set_running(false);
            self.notices.report(&format!("Life has paused: {error}."));
        }
    }
}

/// Stops a leap that is no longer needed, shows the progress of a slow one, and sets the frame rate.
fn watch_leap(
    clock: Res<Clock>,
    cells: Res<LiveCells>,
    mut runner: ResMut<EngineRunner>,
    screen: Res<State<Screen>>,
    jobs: Res<Jobs>,
    mut pace: ResMut<FramePacer>,
) {
    runner.follow_lineage(cells.lineage(), &jobs);
    let is_wanted = *screen == Screen::Life && !clock.is_idle();
    match runner.leap() {
        Some(leap) if !is_wanted => leap.stop(),
        // A leap wakes the window itself when it has something to show, so frames need not be requested.
        Some(leap) => {
            leap.report_every(pace.frame_interval(), clock.stride());
            pace.draw_less_often();
            let is_go_to = clock.seek().is_some_and(|seek| !seek.is_replay);
            match clock.goal(cells.generation).filter(|_| !clock.is_running() && !leap.is_stopped()) {
                Some(goal) if is_go_to || leap.began.elapsed() > BRIEF => {
                    jobs.show(&leap.job, &format!("Going to generation {}…", grouped(goal)));
                }
                Some(_) => pace.request_slow_frames(),
                None => {}
            }
        }
        None if is_wanted => pace.request_frames(),
        None => {}
    }
}
