//! Frame pacing: decides when the next frame is drawn. Unless a system asks for more frames, the window
//! sleeps until the next event, so an idle game does not keep the processor busy.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    time::{TimeReceiver, TimeSystems},
    window::WindowEvent,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FramePacer>().init_resource::<WindowWaker>();
    app.add_systems(First, stay_awake_after_events);
    app.add_systems(First, discard_render_timestamps.before(TimeSystems));
    app.add_systems(Last, set_update_mode);
}

/// The time between frames after [`FramePacer::request_slow_frames`].
pub const SLOW_FRAME: Duration = Duration::from_millis(125);

/// One frame at 60 Hz. A frame that takes longer is limited by the processor, not by the display.
const FRAME_AT_60_HZ: Duration = Duration::from_millis(17);

/// An estimate of how long sliced jobs delay a frame: the slice that is running, and one that is queued.
const SLICED_JOBS_DELAY: Duration = Duration::from_millis(30);

/// The frames that are drawn after any change. A click needs several to become a command, a change of
/// state, a new layout and finally a picture.
const SETTLING_FRAMES: u8 = 5;

/// How many of the settling frames are drawn at once even while a job needs the processor: one for a click,
/// and one for its command.
const URGENT_FRAMES: u8 = 2;

/// Collects the requests for frames. A request soon lapses, so a system that animates repeats it on each
/// frame.
#[derive(Resource)]
#[expect(clippy::struct_excessive_bools, reason = "each stands alone")]
pub struct FramePacer {
    frames_to_settle: u8,
    wants_slow_frames: bool,
    is_drawing_less: bool,
    /// The duration of a frame when frames are drawn back to back, as an exponential moving average.
    frame_time: Duration,
    /// Whether sliced jobs will delay the next frame. That delay is left out of `frame_time`.
    pub waits_for_jobs: bool,
    was_continuous: bool,
    /// Whether the window is hidden behind others. macOS does not limit such a window to the display's
    /// refresh rate, so drawing continuously would spin.
    is_covered: bool,
}

impl Default for FramePacer {
    fn default() -> Self {
        Self {
            frames_to_settle: SETTLING_FRAMES,
            wants_slow_frames: false,
            is_drawing_less: false,
            frame_time: FRAME_AT_60_HZ,
            waits_for_jobs: false,
            was_continuous: false,
            is_covered: false,
        }
    }
}

impl FramePacer {
    /// Asks for frames at the full rate, because something is moving or has just changed.
    pub fn request_frames(&mut self) {
        self.frames_to_settle = SETTLING_FRAMES;
    }

    /// Asks for another frame within [`SLOW_FRAME`], for something that changes a few times a second.
    pub fn request_slow_frames(&mut self) {
        self.wants_slow_frames = true;
    }

    /// Lowers the frame rate, except in answer to input, to leave the processor to a job.
    pub fn draw_less_often(&mut self) {
        self.is_drawing_less = true;
    }

    /// Returns a time between frames that leaves most of the processor to a job, even with software
    /// rendering.
    pub fn frame_interval(&self) -> Duration {
        FRAME_AT_60_HZ + 6 * self.frame_time.saturating_sub(FRAME_AT_60_HZ)
    }
}

/// Wakes the window from another thread.
#[derive(Resource, Clone)]
pub struct WindowWaker {
    is_woken: Arc<AtomicBool>,
    /// `None` in tests, which have no event loop.
    event_loop: Option<winit::event_loop::EventLoopProxy<WinitUserEvent>>,
}

impl FromWorld for WindowWaker {
    fn from_world(world: &mut World) -> Self {
        let event_loop = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        Self { is_woken: Arc::default(), event_loop }
    }
}

impl WindowWaker {
    /// Wakes the window for enough frames to show the effects of a change.
    pub fn wake(&self) {
        self.is_woken.store(true, Ordering::Relaxed);
        self.wake_for_one_frame();
    }

    pub fn wake_for_one_frame(&self) {
        if let Some(event_loop) = &self.event_loop {
            // Sending fails only when the window has closed.
            event_loop.send_event(WinitUserEvent::WakeUp).ok();
        }
    }
}

/// Requests frames after each window event or wake-up. One frame is not enough, because what an event
/// changes is laid out and drawn in the frames after it.
fn stay_awake_after_events(
    mut pace: ResMut<FramePacer>,
    mut events: MessageReader<WindowEvent>,
    waker: Res<WindowWaker>,
) {
    if waker.is_woken.swap(false, Ordering::Relaxed) {
        pace.request_frames();
    }
    for event in events.read() {
        pace.request_frames();
        if let WindowEvent::WindowOccluded(event) = event {
            pace.is_covered = event.occluded;
        }
    }
}

/// Discards the timestamps that the renderer sends, so that Bevy reads the clock at the start of each
/// frame.
///
/// Bevy would otherwise date a frame by the end of the previous one. Time spent asleep would then be
/// counted in the frame after the key that ended the sleep, and a pattern would jump ahead as it starts to
/// play.
fn discard_render_timestamps(times: Option<Res<TimeReceiver>>) {
    times.iter().flat_map(|times| times.0.try_iter()).for_each(drop);
}

/// Tells winit when to draw the next frame, from the requests that were made during this one.
pub fn set_update_mode(mut pace: ResMut<FramePacer>, mut commands: Commands, time: Res<Time<Real>>) {
    if pace.was_continuous {
        // Limit the sample, so that one delayed frame does not slow down those after it.
        let wait = if pace.waits_for_jobs { SLICED_JOBS_DELAY } else { Duration::ZERO };
        let latest = time.delta().saturating_sub(wait).min(3 * pace.frame_time.max(FRAME_AT_60_HZ));
        pace.frame_time = (3 * pace.frame_time + latest) / 4;
    }
    let min_frames = if pace.is_drawing_less { SETTLING_FRAMES - URGENT_FRAMES + 1 } else { 0 };
    pace.was_continuous = pace.frames_to_settle > min_frames && !pace.is_covered;
    let wait = match *pace {
        FramePacer { frames_to_settle: 0, wants_slow_frames: false, .. } => Duration::from_hours(1),
        FramePacer { is_drawing_less: true, .. } => SLOW_FRAME.max(2 * pace.frame_interval()),
        _ => SLOW_FRAME,
    };
    // A wake-up also requests a redraw, which is a window event. Reacting to both would draw two frames.
    let resting = UpdateMode::Reactive {
        wait,
        react_to_device_events: false,
        react_to_user_events: false,
        react_to_window_events: true,
    };
    let mode = if pace.was_continuous { UpdateMode::Continuous } else { resting };
    commands.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    pace.frames_to_settle = pace.frames_to_settle.saturating_sub(1);
    (pace.wants_slow_frames, pace.is_drawing_less) = (false, false);
}
