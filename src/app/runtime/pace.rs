//! How often frames are drawn. Unless a system asks for more, the window sleeps until an event.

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
    app.init_resource::<Pace>().init_resource::<Waker>();
    app.add_systems(First, stay_awake_after_events);
    app.add_systems(First, drop_renderers_time.before(TimeSystems));
    app.add_systems(Last, set_update_mode);
}

/// The time between frames at [`Pace::request_slow_frames`].
pub const SLOW_FRAME: Duration = Duration::from_millis(125);

/// A frame that takes longer than this is keeping the processor busy, and not waiting for the display.
const QUICK_FRAME: Duration = Duration::from_millis(17);

/// A slice that is under way, and one that is in line.
const WAIT_FOR_JOBS: Duration = Duration::from_millis(30);

/// A click takes this many frames to become a command, a change of state, a layout and a picture.
const SETTLING_FRAMES: u8 = 5;

/// Of those, the frames that do not wait even for a job's sake: one for a click, and one for its command.
const URGENT_FRAMES: u8 = 2;

/// Requests lapse, so a system that needs frames asks on each one.
#[derive(Resource)]
#[expect(clippy::struct_excessive_bools, reason = "each stands alone")]
pub struct Pace {
    frames_to_settle: u8,
    wants_slow_frames: bool,
    is_drawing_less: bool,
    /// How long a frame takes when one follows straight on another, as a moving average.
    frame_time: Duration,
    /// Whether the next frame has to wait for slices of a job, which `frame_time` must not be blamed for.
    pub waits_for_jobs: bool,
    was_continuous: bool,
    /// On macOS a covered window is not held to the display's rate, and would spin.
    is_covered: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            frames_to_settle: SETTLING_FRAMES,
            wants_slow_frames: false,
            is_drawing_less: false,
            frame_time: QUICK_FRAME,
            waits_for_jobs: false,
            was_continuous: false,
            is_covered: false,
        }
    }
}

impl Pace {
    /// Something is moving, or has just changed.
    pub fn request_frames(&mut self) {
        self.frames_to_settle = SETTLING_FRAMES;
    }

    /// Something changes a few times a second.
    pub fn request_slow_frames(&mut self) {
        self.wants_slow_frames = true;
    }

    /// A job needs all of the processor that it can get, so what is not urgent is drawn less often.
    pub fn draw_less_often(&mut self) {
        self.is_drawing_less = true;
    }

    /// The time between frames that leaves most of the processor to a job, even if frames are drawn in software.
    pub fn frame_interval(&self) -> Duration {
        QUICK_FRAME + 6 * self.frame_time.saturating_sub(QUICK_FRAME)
    }
}

/// Wakes the window from another thread.
#[derive(Resource, Clone)]
pub struct Waker {
    is_woken: Arc<AtomicBool>,
    /// There is none in the tests.
    event_loop: Option<winit::event_loop::EventLoopProxy<WinitUserEvent>>,
}

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        let event_loop = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        Self { is_woken: Arc::default(), event_loop }
    }
}

impl Waker {
    /// For as many frames as a change takes to settle.
    pub fn wake(&self) {
        self.is_woken.store(true, Ordering::Relaxed);
        self.wake_for_one_frame();
    }

    pub fn wake_for_one_frame(&self) {
        if let Some(event_loop) = &self.event_loop {
            // It fails only when the window has closed.
            event_loop.send_event(WinitUserEvent::WakeUp).ok();
        }
    }
}

/// One frame is not enough: what an event changes is laid out and drawn in the frames after it.
fn stay_awake_after_events(
    mut pace: ResMut<Pace>,
    mut events: MessageReader<WindowEvent>,
    waker: Res<Waker>,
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

/// Bevy would date a frame by the end of the one before. A sleep would then pass in the frame after the key
/// that ended it, and a pattern would jump ahead as it starts to play.
fn drop_renderers_time(times: Option<Res<TimeReceiver>>) {
    times.iter().flat_map(|times| times.0.try_iter()).for_each(drop);
}

pub fn set_update_mode(mut pace: ResMut<Pace>, mut commands: Commands, time: Res<Time<Real>>) {
    if pace.was_continuous {
        // One frame that was held up must not slow those after it.
        let wait = if pace.waits_for_jobs { WAIT_FOR_JOBS } else { Duration::ZERO };
        let latest = time.delta().saturating_sub(wait).min(3 * pace.frame_time.max(QUICK_FRAME));
        pace.frame_time = (3 * pace.frame_time + latest) / 4;
    }
    let min_frames = if pace.is_drawing_less { SETTLING_FRAMES - URGENT_FRAMES + 1 } else { 0 };
    pace.was_continuous = pace.frames_to_settle > min_frames && !pace.is_covered;
    let wait = match *pace {
        Pace { frames_to_settle: 0, wants_slow_frames: false, .. } => Duration::from_hours(1),
        Pace { is_drawing_less: true, .. } => SLOW_FRAME.max(2 * pace.frame_interval()),
        _ => SLOW_FRAME,
    };
    // A wake-up asks for a redraw, which is a window event. Reacting to both would draw two frames.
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
