//! The fixed tick, which advances the cells in the time that the rest of a frame leaves.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{
    LiveCells,
    clock::{Clock, TICKS_A_SECOND},
    document::Editor,
};
use crate::app::{Phase, Screen, pace::Pace, ui::Notices};

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND as f64));
    app.init_resource::<Clock>().init_resource::<FrameTime>();
    app.add_systems(FixedUpdate, advance_live_cells.run_if(in_state(Screen::Life)));
    app.add_systems(First, begin_frame).add_systems(Last, end_frame);
    app.add_systems(Update, ask_for_frames.in_set(Phase::Present).run_if(in_state(Screen::Life)));
}

/// Stepping gets what the rest of a frame leaves of this, however many ticks the frame holds. The
/// remainder of a sixtieth of a second is for work that cannot be stopped at once.
const FRAME: Duration = Duration::from_millis(13);
const LEAST_BUDGET: Duration = Duration::from_millis(5);

#[derive(Resource, Default)]
struct FrameTime {
    start: Option<Instant>,
    /// Set by the first tick of a frame that has work to do.
    deadline: Option<Instant>,
    stepping: Duration,
    /// About the most that all else has lately taken.
    rest: Duration,
}

fn advance_live_cells(
    mut cells: ResMut<LiveCells>,
    mut clock: ResMut<Clock>,
    mut frame: ResMut<FrameTime>,
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
) {
    // Time waits for the pencil, or a line would die before it was drawn.
    if editor.is_in_change() || clock.is_idle() {
        return;
    }
    let before = cells.generation();
    if clock.tick() {
        let (start, budget) = (Instant::now(), FRAME.saturating_sub(frame.rest).max(LEAST_BUDGET));
        let deadline = *frame.deadline.get_or_insert(start + budget);
        // Until a generation is complete there is nothing new to draw.
        if let Err(error) =
            clock.pay_and_record(cells.bypass_change_detection(), editor.history_mut(), deadline)
        {
            clock.set_running(false);
            notices.report(&format!("Life has paused: {error}."));
        }
        frame.stepping += start.elapsed();
    }
    clock.note_tick(cells.generation() - before);
    if cells.generation() != before {
        cells.set_changed();
    }
}

fn begin_frame(mut frame: ResMut<FrameTime>) {
    *frame = FrameTime { start: Some(Instant::now()), rest: frame.rest, ..default() };
}

fn end_frame(mut frame: ResMut<FrameTime>) {
    let rest =
        frame.start.map_or(Duration::ZERO, |start| start.elapsed().saturating_sub(frame.stepping)).min(FRAME);
    // It rises quickly and falls slowly, since a late frame shows and a little idleness does not.
    frame.rest = if rest > frame.rest { (frame.rest + rest) / 2 } else { (frame.rest * 15 + rest) / 16 };
}

fn ask_for_frames(clock: Res<Clock>, mut pace: ResMut<Pace>) {
    if !clock.is_idle() {
        pace.keep_moving();
    }
}
