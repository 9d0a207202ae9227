//! Which generation is due. The tick has one steady rate, and speed is what each tick adds.

use bevy::prelude::*;

use super::speed::Speed;
use crate::life::Pattern;

pub const TICKS_PER_SECOND: u128 = 60;

/// From this many generations a tick, they fall due in powers of two: HashLife would need a separate step
/// for each binary digit of any other number.
const ROUNDED_FROM: u128 = 1024;

#[derive(Resource, Default)]
pub struct Clock {
    /// In steps a second.
    speed: Speed,
    /// The generations between one that is shown and the next.
    skipped: u64,
    mode: Mode,
    /// Generations that are due, beyond the one on screen.
    owed: u128,
    /// What is not yet due, in sixtieths of a generation, so that slow speeds add up exactly.
    remainder: u128,
    /// Time waits for an edit, or a line would die before it was drawn.
    is_held: bool,
    meter: Meter,
}

#[derive(Default)]
enum Mode {
    #[default]
    Paused,
    Running,
    Seeking(Seek),
}

/// Going to one generation as fast as can be, and pausing there.
pub struct Seek {
    pub goal: u128,
    /// Where to run from, if not from the cells on screen.
    pub checkpoint: Option<Box<Pattern>>,
    /// Whether the goal has been seen before. The generations on the way are then not shown.
    pub is_replay: bool,
    /// Whether Play was pressed on the way.
    pub runs_after: bool,
}

/// Generations a second, as achieved over the last half second.
#[derive(Default)]
struct Meter {
    ticks: u128,
    generations: u128,
    rate: f64,
}

impl Meter {
    fn tick(&mut self) {
        // At the slowest speeds it takes longer to see anything.
        if self.ticks >= TICKS_PER_SECOND / 2 && (self.generations > 0 || self.ticks > 3 * TICKS_PER_SECOND) {
            *self = Self {
                rate: self.generations as f64 * TICKS_PER_SECOND as f64 / self.ticks as f64,
                ..Self::default()
            };
        }
        self.ticks += 1;
    }
}

impl Clock {
    pub const MAX_STEP: u64 = 1 << 48;

    /// In generations.
    pub fn step_size(&self) -> u64 {
        self.skipped + 1
    }

    pub fn set_step_size(&mut self, size: u64) {
        self.skipped = size.clamp(1, Self::MAX_STEP) - 1;
        (self.owed, self.remainder) = (0, 0);
    }

    /// A generation on the way is shown only if the goal is a multiple of this ahead.
    pub(super) fn stride(&self) -> u128 {
        if self.seek().is_some() { 1 } else { self.step_size().into() }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        // What a higher speed has left owing must not be paid at the lower one.
        if self.is_running() && speed.notch() < self.speed.notch() {
            self.set_running(true);
        }
        self.speed = speed;
    }

    pub fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Running)
    }

    /// Also ends any seek.
    pub fn set_running(&mut self, is_running: bool) {
        let mode = if is_running { Mode::Running } else { Mode::Paused };
        *self = Self { speed: self.speed, skipped: self.skipped, mode, is_held: self.is_held, ..default() };
    }

    /// The player means to play from where they went on the timeline, even if the cells are not there yet.
    pub fn play_or_pause(&mut self) {
        match &mut self.mode {
            Mode::Seeking(seek) if seek.is_replay => seek.runs_after ^= true,
            _ => self.set_running(!self.is_running()),
        }
    }

    /// Pauses, and owes one more step.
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

    /// Where the player last went on the timeline, if the cells are not there yet.
    pub fn replay_goal(&self) -> Option<u128> {
        self.seek().filter(|seek| seek.is_replay).map(|seek| seek.goal)
    }

    /// An edit is made to the cells on screen, so a seek can go on only from them.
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

    /// The generation that is due when `shown` is on screen, unless the count would overflow.
    pub(super) fn goal(&self, shown: u128) -> Option<u128> {
        match self.seek() {
            _ if self.is_held => Some(shown),
            Some(seek) => Some(seek.goal),
            None => shown.checked_add(self.owed),
        }
    }

    pub(super) fn tick(&mut self) {
        self.meter.tick();
        let rate = self.speed.generations_per_second();
        // No more than a second is owed, or a pattern that was slow for a while would race to catch up.
        if self.is_running() && self.owed < rate.max(2) * self.stride() {
            let each_tick = rate / TICKS_PER_SECOND;
            let unit = if each_tick < ROUNDED_FROM { 1 } else { 1 << each_tick.ilog2() };
            self.remainder += rate;
            self.owed += self.remainder / (unit * TICKS_PER_SECOND) * unit * self.stride();
            self.remainder %= unit * TICKS_PER_SECOND;
        }
    }

    /// To be told when the generation on screen has changed.
    pub(super) fn note_shown(&mut self, before: u128, now: u128) {
        let passed = now.saturating_sub(before);
        self.owed = self.owed.saturating_sub(passed);
        self.meter.generations += passed;
        match &mut self.mode {
            Mode::Seeking(seek) if seek.goal == now => {
                self.mode = if seek.runs_after { Mode::Running } else { Mode::Paused }
            }
            Mode::Seeking(seek) => seek.checkpoint = None,
            _ => {}
        }
    }
}
