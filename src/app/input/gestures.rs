//! Turns mouse, trackpad and touch events into one stream of [`Gesture`] messages.
//!
//! Every event is read in order, instead of polling the pointer once per frame, because a fast stroke can
//! bend, or begin and end, within one frame.

use std::time::Duration;

use bevy::{
    input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowEvent,
};

use crate::app::Phase;

pub fn plugin(app: &mut App) {
    app.add_message::<Gesture>().add_systems(Update, read_events.before(Phase::Input));
}

/// The magnification for one notch of the wheel.
const ZOOM_PER_NOTCH: f64 = 1.3;
const PIXELS_PER_NOTCH: f32 = 50.0;
/// Sideways scrolling shows that the device is a trackpad. All scrolling is then treated as a swipe, until
/// it pauses for this long.
const SWIPE_PAUSE: Duration = Duration::from_millis(400);

/// A finger that has moved no further than this may still become a tap, or the first finger of a pinch.
const TAP_DISTANCE: f32 = 10.0;
/// If a second finger lands while a stroke is shorter than this, the stroke is cancelled as the start of a
/// pinch.
const STRAY_DISTANCE: f32 = 80.0;

/// Something that the pointer did. Positions are in the window's logical pixels.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Move(Vec2),
    /// The mouse has left the window.
    Leave,
    Press(Contact),
    Release(Contact),
    /// Ends a finger's stroke in place of `Release`. Whatever the stroke did should be undone.
    Cancel,
    /// Pans the picture by `pan`, and then magnifies it by `zoom` about the point `at`.
    View {
        pan: Vec2,
        zoom: f64,
        at: Vec2,
    },
}

/// The mouse button or the finger that is pressed or released.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    Mouse(MouseButton),
    /// A finger or a pen.
    Finger,
}

impl Contact {
    pub fn is_primary(self) -> bool {
        matches!(self, Self::Mouse(MouseButton::Left) | Self::Finger)
    }
}

#[derive(Default)]
struct Mouse {
    position: Option<Vec2>,
    down: Vec<MouseButton>,
    swipes_until: Duration,
}

impl Mouse {
    /// Interprets a scroll event: a wheel zooms, and a trackpad pans. Most systems report a trackpad's
    /// pinch as scrolling with `Ctrl`, so that zooms too.
    fn scroll(&mut self, wheel: &MouseWheel, has_ctrl: bool, scale: f32, now: Duration) -> Option<Gesture> {
        let (amount, at) = (Vec2::new(wheel.x, wheel.y), self.position?);
        let is_pixels = wheel.unit == MouseScrollUnit::Pixel;
        let pixels = if is_pixels { amount / scale } else { amount * PIXELS_PER_NOTCH };
        let is_swipe = !has_ctrl && (is_pixels || wheel.x != 0.0 || now < self.swipes_until);
        Some(if is_swipe {
            self.swipes_until = if is_pixels { now } else { now + SWIPE_PAUSE };
            Gesture::View { pan: pixels, zoom: 1.0, at }
        } else {
            let zoom = ZOOM_PER_NOTCH.powf((pixels.y / PIXELS_PER_NOTCH).into());
            Gesture::View { pan: Vec2::ZERO, zoom, at }
        })
    }
}

#[derive(Default)]
struct Fingers {
    /// The id and the position of each finger, in the order in which they landed.
    down: Vec<(u64, Vec2)>,
    stroke: Stroke,
}

/// The state of a one-finger stroke.
#[derive(Clone, Copy, Default)]
enum Stroke {
    /// There is no stroke, and none can begin until every finger has been lifted.
    #[default]
    Inactive,
    /// One finger is down but has hardly moved, so no press has been reported yet.
    Waiting { start: Vec2 },
    /// The press has been reported, and the finger has travelled `length` so far.
    Pressed { length: f32 },
}

impl Fingers {
    fn read(&mut self, touch: &TouchInput) -> Vec<Gesture> {
        let (to, before) = (touch.position, self.span());
        let place = self.down.iter().position(|&(id, _)| id == touch.id);
        let press = |start| vec![Gesture::Move(start), Gesture::Press(Contact::Finger)];
        let (release, stroke) = (Gesture::Release(Contact::Finger), std::mem::take(&mut self.stroke));
        match (touch.phase, place) {
            (TouchPhase::Started, _) => {
                self.down.retain(|&(id, _)| id != touch.id);
                self.down.push((touch.id, to));
                match stroke {
                    Stroke::Pressed { length } => {
                        return vec![if length < STRAY_DISTANCE { Gesture::Cancel } else { release }];
                    }
                    _ if self.down.len() == 1 => self.stroke = Stroke::Waiting { start: to },
                    _ => {}
                }
            }
            (_, None) => self.stroke = stroke,
            (TouchPhase::Moved, Some(place)) => {
                let from = std::mem::replace(&mut self.down[place].1, to);
                match (stroke, before.zip(self.span())) {
                    (_, Some(((was_at, was_apart), (at, apart)))) => {
                        let zoom = (apart / was_apart).into();
                        return vec![Gesture::View { pan: at - was_at, zoom, at }];
                    }
                    (Stroke::Waiting { start }, _) if start.distance(to) > TAP_DISTANCE => {
                        self.stroke = Stroke::Pressed { length: start.distance(to) };
                        return [press(start), vec![Gesture::Move(to)]].concat();
                    }
                    (Stroke::Pressed { length }, _) => {
                        self.stroke = Stroke::Pressed { length: length + from.distance(to) };
                        return vec![Gesture::Move(to)];
                    }
                    _ => self.stroke = stroke,
                }
            }
            (phase, Some(place)) => {
                self.down.remove(place);
                match (stroke, phase) {
                    (Stroke::Waiting { start }, TouchPhase::Ended) => {
                        return [press(start), vec![release]].concat();
                    }
                    (Stroke::Pressed { .. }, TouchPhase::Ended) => return vec![release],
                    (Stroke::Pressed { .. }, _) => return vec![Gesture::Cancel],
                    _ => {}
                }
            }
        }
        Vec::new()
    }

    /// Returns the midpoint of the first two fingers, and the distance between them.
    fn span(&self) -> Option<(Vec2, f32)> {
        let [(_, first), (_, second)] = *self.down.first_chunk()?;
        Some((first.midpoint(second), first.distance(second).max(1.0)))
    }
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    mut gestures: MessageWriter<Gesture>,
    mut mouse: Local<Mouse>,
    mut fingers: Local<Fingers>,
    keys: Res<ButtonInput<KeyCode>>,
    window: Single<&Window>,
    time: Res<Time<Real>>,
) {
    for event in events.read() {
        gestures.write_batch(match event {
            WindowEvent::CursorMoved(moved) => vec![Gesture::Move(*mouse.position.insert(moved.position))],
            WindowEvent::CursorLeft(_) if mouse.down.is_empty() => {
                mouse.position = None;
                vec![Gesture::Leave]
            }
            &WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                mouse.down.push(input.button);
                vec![Gesture::Press(Contact::Mouse(input.button))]
            }
            &WindowEvent::MouseButtonInput(input) => {
                mouse.down.retain(|&button| button != input.button);
                vec![Gesture::Release(Contact::Mouse(input.button))]
            }
            // Release all buttons on losing focus, because a release over another window is never reported.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                mouse.down.drain(..).map(|button| Gesture::Release(Contact::Mouse(button))).collect()
            }
            WindowEvent::MouseWheel(wheel) => {
                let has_ctrl = keys.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight]);
                Vec::from_iter(mouse.scroll(wheel, has_ctrl, window.scale_factor(), time.elapsed()))
            }
            WindowEvent::PinchGesture(pinch) => {
                let zoom = f64::from(pinch.0).exp();
                Vec::from_iter(mouse.position.map(|at| Gesture::View { pan: Vec2::ZERO, zoom, at }))
            }
            WindowEvent::TouchInput(touch) => fingers.read(touch),
            _ => continue,
        });
    }
}
