//! How many generations are owed. The tick has one steady rate, and speed is what each tick adds.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::speed::Speed;
use crate::life::{LimitError, Universe, history::History};

pub const TICKS_A_SECOND: u128 = 60;

/// A stride that takes less is too short.
const QUICK: Duration = Duration::from_millis(3);

const FIRST_STRIDE: u128 = 16;
/// A stride that has shown nothing for this many ticks is too long.
const PATIENCE: u32 = 12;

#[derive(Resource)]
pub struct Clock {
    pub speed: Speed,
    is_running: bool,
    /// In sixtieths of a generation, so that slow speeds add up exactly.
    owed: u128,
    /// The most that is asked for at once. HashLife shows nothing until a leap is over, so this
    /// grows while leaps are quick and shrinks when they are not.
    stride: u128,
    ticks_on_stride: u32,
    /// The generations that Go to generation is covering.
    journey: Option<Range<u128>>,
    /// If the journey is to a generation that has been seen, how many more ticks it may go unshown.
    brief_ticks: Option<u32>,
    meter: Meter,
}

/// Generations a second, as achieved over the last half second.
#[derive(Default)]
struct Meter {
    ticks: u128,
    generations: u128,
    rate: f64,
}

impl Meter {
    fn record(&mut self, generations: u128) {
        self.ticks += 1;
        self.generations += generations;
        // At the slowest speeds it takes longer to see anything.
        if self.ticks >= TICKS_A_SECOND / 2 && (generations > 0 || self.ticks > 2 * TICKS_A_SECOND) {
            *self = Self {
                rate: self.generations as f64 * TICKS_A_SECOND as f64 / self.ticks as f64,
                ..Self::default()
            };
        }
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            speed: Speed::USUAL,
            is_running: false,
            owed: 0,
            stride: FIRST_STRIDE,
            ticks_on_stride: 0,
            journey: None,
            brief_ticks: None,
            meter: Meter::default(),
        }
    }
}

impl Clock {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Also ends any journey.
    pub fn set_running(&mut self, is_running: bool) {
        *self = Self { speed: self.speed, is_running, ..Self::default() };
    }

    /// Pauses, and owes one more generation.
    pub fn step(&mut self) {
        if self.is_running || self.journey.is_some() {
            self.set_running(false);
        }
        self.owed += TICKS_A_SECOND;
    }

    /// Covers `generations` as fast as can be, and pauses at their end.
    pub fn travel(&mut self, generations: Range<u128>, is_replay: bool) {
        self.set_running(false);
        self.brief_ticks = is_replay.then_some(TICKS_A_SECOND as u32 / 2);
        self.journey = Some(generations).filter(|generations| !generations.is_empty());
    }

    pub fn journey(&self) -> Option<&Range<u128>> {
        self.journey.as_ref()
    }

    /// Whether the cells are on their way from a checkpoint.
    pub fn is_in_replay(&self) -> bool {
        self.journey.is_some() && self.brief_ticks.is_some()
    }

    /// Whether they should be there too soon for the way to be shown.
    pub fn is_in_brief_replay(&self) -> bool {
        self.is_in_replay() && self.brief_ticks != Some(0)
    }

    /// From now on, the way from the checkpoint is shown.
    pub fn stop_hiding_replay(&mut self) {
        self.brief_ticks = self.brief_ticks.and(Some(0));
    }

    /// The generation that the canvas stands for.
    pub fn generation_shown(&self, universe: &Universe) -> u128 {
        if self.is_in_brief_replay() { self.generation_wanted(universe) } else { universe.generation() }
    }

    /// Where the player last went on the timeline.
    pub fn generation_wanted(&self, universe: &Universe) -> u128 {
        self.journey
            .as_ref()
            .filter(|_| self.is_in_replay())
            .map_or(universe.generation(), |journey| journey.end)
    }

    pub fn note_tick(&mut self, generations: u128) {
        self.meter.record(generations);
    }

    pub fn achieved_rate(&self) -> f64 {
        self.meter.rate
    }

    pub fn is_idle(&self) -> bool {
        !self.is_running && self.owed == 0 && self.journey.is_none()
    }

    /// Lets one tick pass, and tells whether a generation is due.
    pub fn tick(&mut self) -> bool {
        self.brief_ticks = self.brief_ticks.map(|ticks| ticks.saturating_sub(1));
        if self.is_running {
            // Debts older than a quarter of a second are forgiven, or a pattern that was slow for
            // a while would race to catch up.
            let rate = self.speed.generations_a_second();
            let most = (rate * TICKS_A_SECOND / 4).max(TICKS_A_SECOND + rate);
            self.owed = (self.owed + rate).min(most);
        }
        self.owed >= TICKS_A_SECOND || self.journey.is_some()
    }

    pub fn pay_and_record(
        &mut self,
        universe: &mut Universe,
        history: &mut History,
        deadline: Instant,
    ) -> Result<(), LimitError> {
        history.keep_up(universe);
        let start = Instant::now();
        let paid = self.pay(universe, deadline);
        history.note(universe.generation(), start.elapsed());
        paid
    }

    fn pay(&mut self, universe: &mut Universe, deadline: Instant) -> Result<(), LimitError> {
        if let Some(goal) = self.journey.as_ref().map(|journey| journey.end) {
            universe.advance_until(goal - universe.generation(), Some(deadline))?;
            self.journey.take_if(|_| universe.generation() == goal);
            return Ok(());
        }
        // At high speeds the odd generations wait for a later tick, since HashLife would need a
        // separate step for each of their binary digits.
        let due = self.owed / TICKS_A_SECOND;
        let least = if due < 1024 { 1 } else { (1 << due.ilog2()).min(self.stride) };
        loop {
            let (asked, start) =
                (((self.owed / TICKS_A_SECOND) / least * least).min(self.stride), Instant::now());
            let done = universe.advance_until(asked, Some(deadline))?;
            self.owed -= done * TICKS_A_SECOND;
            if done == self.stride && self.ticks_on_stride == 0 && start.elapsed() < QUICK {
                self.stride *= 2;
            }
            self.ticks_on_stride = if done == 0 { self.ticks_on_stride + 1 } else { 0 };
            if self.ticks_on_stride > PATIENCE {
                (self.stride, self.ticks_on_stride) = ((self.stride / 4).max(1), 0);
            }
            if self.owed < least * TICKS_A_SECOND || Instant::now() >= deadline {
                return Ok(());
            }
        }
    }
}
