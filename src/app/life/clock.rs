//! Time in Life. The tick has one steady rate, and speed is how many generations each tick owes.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{LiveCells, document::Editor};
use crate::{
    app::{Phase, Screen, pace::Pace, ui::Notices},
    wording::grouped,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND as f64));
    app.init_resource::<Clock>().init_resource::<FrameDeadline>();
    app.add_systems(FixedUpdate, advance_live_cells.run_if(in_state(Screen::Life)));
    app.add_systems(First, reset_deadline);
    app.add_systems(Update, ask_for_frames.in_set(Phase::Present).run_if(in_state(Screen::Life)));
}

const TICKS_A_SECOND: u128 = 60;

/// How long stepping may take in one frame, however many ticks that frame holds.
const BUDGET: Duration = Duration::from_millis(11);

/// A place on the scale of speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Speed {
    /// Generations a second. The last is more than any pattern that changes can reach. It still
    /// has an end, since a pattern that has settled would take any number at once, and it is an
    /// odd number each tick so that blinkers go on blinking.
    const RATES: [u128; 13] =
        [1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, 3000, 10_000, 999_999 * TICKS_A_SECOND];
    /// Slow enough to follow a few cells by eye.
    pub const GENTLE: Self = Self(1);
    pub const FASTEST: Self = Self(Self::RATES.len() - 1);

    pub fn at_notch(notch: usize) -> Self {
        Self(notch.min(Self::FASTEST.0))
    }

    pub fn notch(self) -> usize {
        self.0
    }

    pub fn label(self) -> String {
        if self == Self::FASTEST {
            "Fastest".to_owned()
        } else {
            format!("{}/s", grouped(Self::RATES[self.0]))
        }
    }
}

#[derive(Resource)]
pub struct Clock {
    pub speed: Speed,
    is_running: bool,
    /// In sixtieths of a generation, so that slow speeds add up exactly.
    owed: u128,
}

impl Default for Clock {
    fn default() -> Self {
        Self { speed: Speed(4), is_running: true, owed: 0 }
    }
}

impl Clock {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
        self.owed = 0;
    }

    /// Pauses, and owes one more generation.
    pub fn step(&mut self) {
        if self.is_running {
            self.set_running(false);
        }
        self.owed += TICKS_A_SECOND;
    }

    /// Lets one tick pass, and tells how many generations are due.
    fn tick(&mut self) -> u128 {
        if self.is_running {
            // Debts older than a quarter of a second are forgiven, or a pattern that was slow for
            // a while would race to catch up.
            let rate = Speed::RATES[self.speed.0];
            let most = (rate * TICKS_A_SECOND / 4).max(TICKS_A_SECOND + rate);
            self.owed = (self.owed + rate).min(most);
        }
        self.owed / TICKS_A_SECOND
    }
}

/// Set by the first tick of a frame that has work to do.
#[derive(Resource, Default)]
struct FrameDeadline(Option<Instant>);

fn advance_live_cells(
    mut cells: ResMut<LiveCells>,
    mut clock: ResMut<Clock>,
    mut deadline: ResMut<FrameDeadline>,
    editor: Res<Editor>,
    mut notices: ResMut<Notices>,
) {
    // Time waits for the pencil, or a line would die before it was drawn.
    if editor.is_in_stroke() {
        return;
    }
    let due = clock.tick();
    if due == 0 {
        return;
    }
    let deadline = *deadline.0.get_or_insert_with(|| Instant::now() + BUDGET);
    match cells.advance_until(due, Some(deadline)) {
        Ok(done) => clock.owed -= done * TICKS_A_SECOND,
        Err(error) => {
            clock.set_running(false);
            notices.report(&format!("Life has paused: {error}."));
        }
    }
}

fn reset_deadline(mut deadline: ResMut<FrameDeadline>) {
    deadline.0 = None;
}

fn ask_for_frames(clock: Res<Clock>, mut pace: ResMut<Pace>) {
    if clock.is_running || clock.owed > 0 {
        pace.keep_moving();
    }
}
