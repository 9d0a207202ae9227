//! The clock decides which generation is due. The tick has one steady rate, and the speed sets how many
//! generations each tick adds to those that are owed.

use bevy::prelude::*;

use super::speed::Speed;
use crate::life::{Pattern, ViewerScript};

pub const TICKS_PER_SECOND: u128 = 60;

/// At this many generations per tick or more, they fall due in powers of two, because HashLife needs a
/// separate step for each set bit of a count.
const ROUNDED_FROM: u128 = 1024;

#[derive(Resource, Default)]
pub struct Clock {
    /// In steps per second.
    speed: Speed,
    /// The step size minus one, so that the default is a step of one generation.
    skipped: u64,
    mode: Mode,
    /// Generations that are due, beyond the one on screen.
    owed: u128,
    /// The fraction that is not yet due, in sixtieths of a step, so that slow speeds add up exactly.
    remainder: u128,
    /// Whether time is held still for an edit. Otherwise a line would die before it was finished.
    is_held: bool,
    /// A generation at which running is to pause.
    pub stops_at: Option<u128>,
    /// Whether it has just paused there.
    pub has_stopped: bool,
    meter: Meter,
}

#[derive(Default)]
enum Mode {
    #[default]
    Paused,
    Running,
    Seeking(Seek),
}

/// A request to reach one generation as fast as possible, and pause there.
pub struct Seek {
    pub goal: u128,
    /// Where to run from, if not from the cells on screen.
    pub checkpoint: Option<Box<Pattern>>,
    /// Whether the goal has been seen before. The generations on the way are then not shown.
    pub is_replay: bool,
    /// Whether Play was pressed on the way.
    pub runs_after: bool,
}

/// Measures the generations per second that were achieved, over about half a second.
#[derive(Default)]
struct Meter {
    ticks: u128,
    generations: u128,
    rate: f64,
}

impl Meter {
    fn tick(&mut self) {
        // At the slowest speeds, measure for longer, until a generation has passed.
        if self.ticks >= TICKS_PER_SECOND / 2 && (self.generations > 0 || self.ticks > 3 * TICKS_PER_SECOND) {
            let rate = self.generations as f64 * TICKS_PER_SECOND as f64 / self.ticks as f64;
            *self = Self { rate, ..Self::default() };
        }
        self.ticks += 1;
    }
}

impl Clock {
    pub const MAX_STEP: u64 = ViewerScript::MAX_STEP;

    /// Returns the number of generations in one step.
    pub fn step_size(&self) -> u64 {
        self.skipped + 1
    }

    pub fn set_step_size(&mut self, size: u64) {
        self.skipped = size.clamp(1, Self::MAX_STEP) - 1;
        (self.owed, self.remainder) = (0, 0);
    }

    /// Returns the spacing of the generations that may be shown, counted back from the goal.
    pub(super) fn stride(&self) -> u128 {
        if self.seek().is_some() { 1 } else { self.step_size().into() }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        // Restart the count, so that a backlog from the higher speed is not worked off at the lower one.
        if self.is_running() && speed < self.speed {
            self.set_running(true);
        }
        self.speed = speed;
    }

    pub fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Running)
    }

    /// Plays or pauses. This also ends any seek, and forgets the generations that are owed.
    pub fn set_running(&mut self, is_running: bool) {
        let mode = if is_running { Mode::Running } else { Mode::Paused };
        let Self { speed, skipped, is_held, stops_at, .. } = *self;
        *self = Self { speed, skipped, mode, is_held, stops_at, ..default() };
    }

    /// Toggles Play. During a replay it takes effect at the goal, since the player means to play from the
    /// place that they chose on the timeline.
    pub fn play_or_pause(&mut self) {
        match &mut self.mode {
            Mode::Seeking(seek) if seek.is_replay => seek.runs_after ^= true,
            _ => self.set_running(!self.is_running()),
        }
    }

    /// Pauses, and makes one more step due.
    pub fn step(&mut self) {
        let size = self.step_size().into();
        match &mut self.mode {
            Mode::Seeking(seek) if seek.is_replay => return seek.goal = seek.goal.saturating_add(size),
            Mode::Paused => {}
            _ => self.set_running(false),
        }
        self.owed += size;
    }

    pub fn start_seek(&mut self, seek: Seek) {
        self.set_running(false);
        self.mode = Mode::Seeking(seek);
    }

    pub fn seek(&self) -> Option<&Seek> {
        if let Mode::Seeking(seek) = &self.mode { Some(seek) } else { None }
    }

    /// Returns the generation that the player chose on the timeline, if the cells have not yet reached it.
    pub fn replay_goal(&self) -> Option<u128> {
        self.seek().filter(|seek| seek.is_replay).map(|seek| seek.goal)
    }

    /// Holds time still for an edit. The edit changes the cells on screen, so a replay is abandoned, and any
    /// other seek must continue from those cells and not from a checkpoint.
    pub fn hold(&mut self) {
        self.is_held = true;
        match &mut self.mode {
            Mode::Seeking(seek) if seek.is_replay => self.set_running(false),
            Mode::Seeking(seek) => seek.checkpoint = None,
            _ => {}
        }
    }

    pub fn release(&mut self) {
        self.is_held = false;
    }

    pub fn is_idle(&self) -> bool {
        self.is_held || (matches!(self.mode, Mode::Paused) && self.owed == 0)
    }

    pub fn achieved_rate(&self) -> f64 {
        self.meter.rate
    }

    /// Returns the generation that is due when `shown` is on screen, or `None` if the count would overflow.
    pub(super) fn goal(&self, shown: u128) -> Option<u128> {
        match self.seek() {
            _ if self.is_held => Some(shown),
            Some(seek) => Some(seek.goal),
            None => {
                let stop = self.stops_at.filter(|&stop| self.is_running() && shown < stop);
                Some(shown.checked_add(self.owed)?.min(stop.unwrap_or(u128::MAX)))
            }
        }
    }

    pub(super) fn tick(&mut self) {
        self.meter.tick();
        let rate = self.speed.generations_per_second();
        // Limit the backlog to about a second's worth, or a pattern that was slow for a while would race to
        // catch up.
        if self.is_running() && self.owed < rate.max(2) * self.stride() {
            let each_tick = rate / TICKS_PER_SECOND;
            let unit = if each_tick < ROUNDED_FROM { 1 } else { 1 << each_tick.ilog2() };
            self.remainder += rate;
            self.owed += self.remainder / (unit * TICKS_PER_SECOND) * unit * self.stride();
            self.remainder %= unit * TICKS_PER_SECOND;
        }
    }

    /// Records that the generation on screen has changed from `before` to `now`.
    pub(super) fn note_shown(&mut self, before: u128, now: u128) {
        let passed = now.saturating_sub(before);
        self.owed = self.owed.saturating_sub(passed);
        self.meter.generations += passed;
        match &mut self.mode {
            Mode::Seeking(seek) if seek.goal == now => {
                self.mode = if seek.runs_after { Mode::Running } else { Mode::Paused }
            }
            Mode::Seeking(seek) => seek.checkpoint = None,
            Mode::Running if passed > 0 && self.stops_at == Some(now) => {
                self.set_running(false);
                self.has_stopped = true;
            }
            _ => {}
        }
    }
}
